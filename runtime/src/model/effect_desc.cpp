#include "model/effect_desc.h"

#include <algorithm>

namespace motes {

const Property* Block::find(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? nullptr : &*found;
}

Property* Block::find(std::string_view name) {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? nullptr : &*found;
}

void Block::set(Property property) {
  if (Property* present = find(property.name)) {
    *present = std::move(property);
  } else {
    properties.push_back(std::move(property));
  }
}

void Block::erase(std::string_view name) {
  std::erase_if(properties, [&](const Property& property) { return property.name == name; });
}

bool operator==(const Block& a, const Block& b) {
  return a.type == b.type && a.unknown == b.unknown && std::ranges::is_permutation(a.properties, b.properties);
}

std::string_view EmitterDesc::name() const {
  const Property* property = settings.find("name");
  const auto* text = property ? std::get_if<std::string>(&property->data) : nullptr;
  return text ? std::string_view(*text) : std::string_view();
}

std::string_view GridDesc::name() const {
  const Property* property = settings.find("name");
  const auto* text = property ? std::get_if<std::string>(&property->data) : nullptr;
  return text ? std::string_view(*text) : "grid";
}

}  // namespace motes
