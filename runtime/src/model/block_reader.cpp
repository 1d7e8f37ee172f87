#include <algorithm>
#include <cmath>

#include "model/block_view.h"
#include "model/formula_text.h"
#include "model/reading.h"

namespace motes {
namespace {

std::optional<PropertyData> readInteger(const Json& json, const JsonPointer& at, const PropertyDecl& property,
                                        Report& report) {
  constexpr double kLargestExact = 9007199254740992.0;
  const double* number = json.number();
  if (!number || std::floor(*number) != *number) {
    report.expected(at, "a whole number", json);
    return std::nullopt;
  }
  if (std::abs(*number) > kLargestExact) {
    report.expected(at, "a whole number from " + numberText(property.min) + " to " + numberText(property.max), json);
    return std::nullopt;
  }
  report.checkLimits(at, *number, property.min, property.max);
  return static_cast<std::int64_t>(*number);
}

void checkLength(const Json::Array& items, const JsonPointer& at, const PropertyDecl& property, const std::string& noun,
                 Report& report) {
  const auto count = static_cast<double>(items.size());
  if (count >= property.min && count <= property.max) return;
  report.error(at, "expected from " + numberText(property.min) + " to " + numberText(property.max) + ' ' + noun +
                       ", not " + numberText(count));
}

std::optional<PropertyData> readPoints(const Json& json, const JsonPointer& at, const PropertyDecl& property,
                                       Report& report) {
  const Json::Array* items = json.array();
  if (!items) {
    report.expected(at, "a list of places such as [[0, 0, 0], [1, 0, 0]]", json);
    return std::nullopt;
  }
  checkLength(*items, at, property, "places", report);
  const PropertyDecl coordinates{.kind = PropertyKind::Fixed, .type = ValueType::Vec3};
  std::vector<Coordinates> points;
  points.reserve(items->size());
  for (std::size_t i = 0; i < items->size(); ++i) {
    if (!(*items)[i].array()) {
      report.expected(at / i, "a list of three numbers", (*items)[i]);
      continue;
    }
    const auto parts = std::get<Constant>(readValue((*items)[i], at / i, coordinates, nullptr, report).form).parts;
    points.push_back({parts[0], parts[1], parts[2]});
  }
  return points;
}

std::optional<PropertyData> readList(const BlockReader& reader, const Json& json, const JsonPointer& at,
                                     const PropertyDecl& property, Report& report) {
  const Json::Array* items = json.array();
  if (!items) {
    report.expected(at, "a list", json);
    return std::nullopt;
  }
  checkLength(*items, at, property, property.name, report);
  std::vector<Block> blocks;
  blocks.reserve(items->size());
  for (std::size_t i = 0; i < items->size(); ++i) blocks.push_back(reader.read((*items)[i], at / i, property.nested));
  return blocks;
}

std::string cleanPath(std::string path) {
  constexpr std::string_view kBuiltin = "builtin:";
  std::ranges::replace(path, '\\', '/');
  return equalIgnoringCase(path.substr(0, kBuiltin.size()), kBuiltin) ? asciiLowerCase(path) : path;
}

std::optional<PropertyData> readBindings(const Json& json, const JsonPointer& at, const DeclaredNames& names,
                                         Report& report) {
  if (!json.object()) {
    report.expected(at, "an object with a key for each name", json);
    return std::nullopt;
  }
  const PropertyDecl anyValue = declare::anyValue({}, {});
  Block bindings;
  for (const auto& [name, given] : *json.object()) {
    const bool isPath = given.text() && !given.text()->starts_with('#');
    bindings.properties.push_back({name, isPath ? PropertyData(cleanPath(*given.text()))
                                                : readValue(given, at / name, anyValue, &names, report)});
  }
  return bindings;
}

}  // namespace

Block BlockReader::read(const Json& json, const JsonPointer& at, Family family, Names otherKeys) const {
  const BlockDecl* declaration = findDeclaration(json, at, family);
  return declaration ? readAs(json, at, *declaration, otherKeys) : Block{};
}

Block BlockReader::readAs(const Json& json, const JsonPointer& at, const BlockDecl& declaration,
                          Names otherKeys) const {
  const Family family = declaration.family;
  std::vector<std::string_view> keys(otherKeys.begin(), otherKeys.end());
  if (!declaration.type.empty() && family != Family::Slot) keys.emplace_back("type");
  for (const PropertyDecl& property : declaration.properties) keys.emplace_back(property.name);

  const std::size_t errorsBefore = report_.errorCount();
  Block block{.type = declaration.type};
  for (const JsonMember& member : *json.object()) {
    if (const PropertyDecl* property = declaration.find(member.key)) {
      auto data = takesTextureParameter(declaration, *property)
                      ? readTexture(member.value, at / member.key, *property)
                      : readProperty(member.value, at / member.key, *property);
      if (data) block.properties.push_back({member.key, std::move(*data)});
    } else if (std::ranges::find(keys, member.key) == keys.end()) {
      block.unknown.push_back(report_.unknownKey(at, member, keys));
    }
  }
  for (const PropertyDecl& property : declaration.properties) {
    if (property.isRequired && !json.find(property.name)) {
      report_.error(at, "the key " + inQuotes(property.name) + " is missing");
    }
  }
  // A check may rely on each property being valid by itself.
  if (declaration.check && report_.errorCount() == errorsBefore) {
    if (const auto validationError = declaration.check(BlockView(catalog_, family, block))) {
      report_.error(validationError->property.empty() ? at : at / validationError->property, validationError->cause);
    }
  }
  return block;
}

std::optional<PropertyData> BlockReader::readTexture(const Json& json, const JsonPointer& at,
                                                     const PropertyDecl& property) const {
  if (!json.find("param")) return readProperty(json, at, property);
  return readValue(json, at, declare::anyValue({}, {}), &names_, report_);
}

std::optional<PropertyData> BlockReader::readSlot(const Json& json, const JsonPointer& at,
                                                  std::string_view type) const {
  const BlockDecl& declaration = *catalog_.find(Family::Slot, type);
  const PropertyDecl* texture = declaration.find("texture");
  if (texture && (json.text() || json.find("param"))) {
    std::optional<PropertyData> data = readTexture(json, at, *texture);
    if (data) data = Block{.type = declaration.type, .properties = {{"texture", std::move(*data)}}};
    return data;
  }
  if (json.object()) return readAs(json, at, declaration, {});
  report_.expected(at, texture ? "a texture's path, or an object" : "an object", json);
  return std::nullopt;
}

std::optional<PropertyData> BlockReader::readNamedTextures(const Json& json, const JsonPointer& at) const {
  if (!json.object()) {
    report_.expected(at, "an object with a key for each name", json);
    return std::nullopt;
  }
  Block textures;
  for (const auto& [name, given] : *json.object()) {
    if (!isIdentifier(name)) report_.error(at / name, whyNotIdentifier(name));
    if (auto slot = readSlot(given, at / name, "namedTexture")) textures.properties.push_back({name, std::move(*slot)});
  }
  return textures;
}

const BlockDecl* BlockReader::findDeclaration(const Json& json, const JsonPointer& at, Family family) const {
  if (!json.object()) {
    report_.expected(at, "an object", json);
    return nullptr;
  }
  if (const BlockDecl* only = catalog_.find(family)) return only;
  std::vector<std::string_view> types;
  for (const BlockDecl& declaration : catalog_.all()) {
    if (declaration.family == family) types.emplace_back(declaration.type);
  }
  const Json* type = json.find("type");
  if (!type) {
    report_.reject(at, R"(the key "type" is missing)");
    return nullptr;
  }
  const auto choice = report_.choice(at / "type", "type", *type, types);
  return choice ? catalog_.find(family, types[*choice]) : nullptr;
}

std::optional<PropertyData> BlockReader::readProperty(const Json& json, const JsonPointer& at,
                                                      const PropertyDecl& property) const {
  switch (property.kind) {
    case PropertyKind::Flag:
      if (json.flag()) return *json.flag();
      report_.expected(at, "true or false", json);
      return std::nullopt;
    case PropertyKind::Integer: return readInteger(json, at, property, report_);
    case PropertyKind::Fixed:
    case PropertyKind::Varying: return readValue(json, at, property, &names_, report_);
    case PropertyKind::Choice: {
      const std::vector<std::string_view> choices(property.choices.begin(), property.choices.end());
      if (const auto choice = report_.choice(at, "choice", json, choices)) return property.choices[*choice];
      return std::nullopt;
    }
    case PropertyKind::Points: return readPoints(json, at, property, report_);
    case PropertyKind::Bindings:
      return property.nested == Family::Slot ? readNamedTextures(json, at) : readBindings(json, at, names_, report_);
    case PropertyKind::Nested:
      if (property.nested == Family::Slot) return readSlot(json, at, property.name);
      return read(json, at, property.nested);
    case PropertyKind::List: return readList(*this, json, at, property, report_);
    case PropertyKind::Text:
    case PropertyKind::Code:
    case PropertyKind::Emitter:
    case PropertyKind::Playable:
    case PropertyKind::File:
    case PropertyKind::Grid:
    case PropertyKind::Material:
    case PropertyKind::Painting:
    case PropertyKind::Texture:
    case PropertyKind::Vectors:
    case PropertyKind::Mesh: break;
  }
  const std::string* text = json.text();
  if (!text) {
    report_.expected(at, "text in quotes", json);
    return std::nullopt;
  }
  if (property.kind == PropertyKind::Emitter && !std::ranges::binary_search(names_.emitters, std::string_view(*text))) {
    report_.unknownName(at, "emitter", *text, names_.emitters);
  }
  if (property.kind == PropertyKind::Playable && !std::ranges::binary_search(names_.playables, std::string_view(*text)))
    report_.unknownName(at, "emitter or link", *text, names_.playables);
  const bool isPath = property.kind == PropertyKind::Texture || property.kind == PropertyKind::Mesh ||
                      property.kind == PropertyKind::Vectors || property.kind == PropertyKind::File;
  return isPath ? cleanPath(*text) : *text;
}

}  // namespace motes
