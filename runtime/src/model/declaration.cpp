#include "model/declaration.h"

#include <algorithm>

namespace motes {

namespace declare {
namespace {

PropertyDecl make(PropertyKind kind, std::string_view name, PropertyData defaultValue, std::string_view help) {
  return {.name = std::string(name), .help = std::string(help), .kind = kind, .defaultValue = std::move(defaultValue)};
}

PropertyDecl varying(ValueType type, std::string_view name, std::array<double, 4> parts, std::string_view help) {
  PropertyDecl property = make(PropertyKind::Varying, name, Value{Constant{parts, std::max(widthOf(type), 1)}}, help);
  property.type = type;
  return property;
}

}  // namespace

PropertyDecl flag(std::string_view name, bool defaultValue, std::string_view help) {
  return make(PropertyKind::Flag, name, defaultValue, help);
}

PropertyDecl integer(std::string_view name, std::int64_t defaultValue, std::string_view help) {
  return make(PropertyKind::Integer, name, defaultValue, help);
}

PropertyDecl number(std::string_view name, double defaultValue, std::string_view help) {
  return varying(ValueType::Float, name, {defaultValue}, help);
}

PropertyDecl vec2(std::string_view name, std::array<double, 2> defaultValue, std::string_view help) {
  return varying(ValueType::Vec2, name, {defaultValue[0], defaultValue[1]}, help).slider(-1, 1);
}

PropertyDecl vec3(std::string_view name, Coordinates defaultValue, std::string_view help) {
  return varying(ValueType::Vec3, name, {defaultValue[0], defaultValue[1], defaultValue[2]}, help).slider(-10, 10);
}

PropertyDecl color(std::string_view name, std::array<double, 4> defaultValue, std::string_view help) {
  return varying(ValueType::Color, name, defaultValue, help).atLeast(0);
}

PropertyDecl anyValue(std::string_view name, std::string_view help) { return varying(ValueType::Any, name, {}, help); }

PropertyDecl choice(std::string_view name, std::initializer_list<std::string_view> choices, std::string_view help) {
  PropertyDecl property = make(PropertyKind::Choice, name, std::string(*choices.begin()), help);
  property.choices = {choices.begin(), choices.end()};
  return property;
}

PropertyDecl text(PropertyKind kind, std::string_view name, std::string_view defaultValue, std::string_view help) {
  return make(kind, name, std::string(defaultValue), help);
}

PropertyDecl bindings(std::string_view name, std::string_view help) {
  return make(PropertyKind::Bindings, name, Block{}, help).optional();
}

PropertyDecl points(std::string_view name, std::vector<Coordinates> defaultValue, std::string_view help) {
  return make(PropertyKind::Points, name, std::move(defaultValue), help).unit("m").limits(1, 1e6);
}

PropertyDecl nested(std::string_view name, Family family, std::string_view defaultType, std::string_view help) {
  PropertyDecl property = make(PropertyKind::Nested, name, Block{.type = std::string(defaultType)}, help);
  property.nested = family;
  return property;
}

PropertyDecl list(std::string_view name, Family family, Block first, std::string_view help) {
  PropertyDecl property = make(PropertyKind::List, name, std::vector<Block>{std::move(first)}, help);
  property.nested = family;
  return property.required();
}

}  // namespace declare

const PropertyDecl* BlockDecl::find(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &PropertyDecl::name);
  return found == properties.end() ? nullptr : &*found;
}

bool takesTextureParameter(const BlockDecl& block, const PropertyDecl& property) {
  return property.kind == PropertyKind::Texture &&
         (block.family == Family::Renderer || block.family == Family::Slot || block.type == "image");
}

void Catalog::add(BlockDecl declaration) {
  const Family family = declaration.family;
  if (family == Family::Spawner || family == Family::Module || family == Family::Event || family == Family::Renderer) {
    declaration.properties.push_back(declare::flag("enabled", true, "Off, it is kept in the file but does nothing."));
    declaration.properties.push_back(
        declare::text(
            PropertyKind::Text, "id", "",
            "Keys its random numbers. Without one, they follow its type and its turn among those of that type.")
            .optional());
  }
  declarations_.push_back(std::move(declaration));
}

const BlockDecl* Catalog::find(Family family, std::string_view type) const {
  const auto found = std::ranges::find_if(declarations_, [&](const BlockDecl& declaration) {
    return declaration.family == family && equalIgnoringCase(declaration.type, type);
  });
  return found == declarations_.end() ? nullptr : &*found;
}

}  // namespace motes
