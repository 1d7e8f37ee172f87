#include "model/effect_desc.h"

#include <algorithm>
#include <utility>

namespace motes {

const Property* Block::find(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? nullptr : &*found;
}

Property* Block::find(std::string_view name) { return const_cast<Property*>(std::as_const(*this).find(name)); }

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

std::string_view givenText(const Block& block, std::string_view property) {
  const Property* given = block.find(property);
  const auto* text = given ? std::get_if<std::string>(&given->data) : nullptr;
  return text ? std::string_view(*text) : std::string_view();
}

bool holdsOnlyTexture(const Block& slot) {
  return slot.properties.size() == 1 && slot.properties[0].name == "texture" && slot.unknown.empty();
}

std::string_view EmitterDesc::name() const { return givenText(settings, "name"); }
std::string_view GridDesc::name() const { return settings.find("name") ? givenText(settings, "name") : "grid"; }

}  // namespace motes
