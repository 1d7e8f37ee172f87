// Lines break by the count of properties and keys, never by the length of a value, so that changing one number
// changes one line.
#include <algorithm>
#include <cmath>
#include <set>

#include "model/color.h"
#include "model/effect_file.h"
#include "model/json.h"
#include "model/value_text.h"

namespace motes {
namespace {

constexpr std::size_t kMaxMembersOnALine = 4;
constexpr std::size_t kMaxKeysOnALine = 6;
constexpr std::size_t kUnknownValueWidth = 100;

Json tall(Json json) {
  json.multiline = true;
  return json;
}

Json numbers(std::span<const double> parts) { return Json::Array(parts.begin(), parts.end()); }

/// Where an unknown key from the file has the name of one already written, two lists or two objects are joined.
/// Anything else gets an underscore after its key: "size" becomes "size_".
void addBeside(Json& object, std::string key, Json value) {
  Json::Object& members = std::get<Json::Object>(object.data);
  const auto known = std::ranges::find(members, key, &JsonMember::key);
  if (known != members.end() && known->value.array() && value.array()) {
    for (const Json& item : *value.array()) known->value.append(item);
  } else if (known != members.end() && known->value.object() && value.object()) {
    for (const JsonMember& member : *value.object()) addBeside(known->value, member.key, member.value);
  } else {
    while (object.find(key)) key += '_';
    object.add(key, std::move(value));
  }
}

void addUnknown(Json& object, std::span<const UnknownKey> unknown) {
  if (unknown.empty()) return;
  std::set<std::string> taken;
  for (const JsonMember& member : *object.object()) taken.insert(member.key);
  for (const UnknownKey& key : unknown) {
    const bool isTaken = !taken.insert(key.name).second;
    if (isTaken && key.name == "$schema") continue;  // Written first, and so met twice.
    Result<JsonDocument> parsed = parseJson(key.json, {});
    Json value = parsed ? std::move(parsed->root) : Json(key.json);
    breakLongLines(value, kUnknownValueWidth);
    isTaken ? addBeside(object, key.name, std::move(value)) : object.add(key.name, std::move(value));
  }
}

Json toJson(const Value& value);

Json toJson(const Constant& constant) {
  if (constant.hex) {
    // A colour that has been edited past what hex can say is written as numbers.
    std::string hex = hexFromColor(constant.parts);
    const auto isNear = [](double a, double b) { return std::abs(a - b) < 1e-6; };
    if (std::ranges::equal(*colorFromHex(hex), constant.parts, isNear)) return hex;
  }
  if (constant.width == 1) return constant.parts[0];
  return numbers(std::span(constant.parts).first(static_cast<std::size_t>(constant.width)));
}

Json toJson(const Range& range) { return Json::Object{{"min", toJson(range.ends[0])}, {"max", toJson(range.ends[1])}}; }

Json toJson(const Curve& curve) {
  Json keys = Json::Array{};
  keys.multiline = curve.keys.size() > kMaxKeysOnALine;
  for (const Key& key : curve.keys) {
    Json item = Json::Array{key.x, toJson(key.y)};
    if (key.ease != Ease::Linear || key.tangents) item.append(nameOf(key.ease));
    if (key.tangents) {
      item.append(key.tangents->in);
      item.append(key.tangents->out);
    }
    keys.append(std::move(item));
  }
  Json json = Json::Object{};
  json.add(curve.gradient ? "gradient" : "curve", std::move(keys));
  if (curve.over != Curve{}.over) json.add("over", nameOf(curve.over));
  if (curve.repeats) json.add("repeat", true);
  if (curve.randomStart) json.add("randomStart", true);
  return json;
}

Json toJson(const ParameterRef& reference) { return Json::Object{{"param", reference.name}}; }

Json toJson(const ValueRef& reference) { return Json::Object{{"ref", reference.name}}; }

Json toJson(const Formula& formula) { return Json::Object{{"expr", formula.text}}; }

Json toJson(const Noise& noise) {
  Json json = Json::Object{{"noise", Json::Array{toJson(noise.ends[0]), toJson(noise.ends[1])}}};
  if (noise.frequency != Noise{}.frequency) json.add("frequency", noise.frequency);
  if (noise.over != Noise{}.over) json.add("over", nameOf(noise.over));
  return json;
}

Json toJson(const Math& math) {
  return Json::Object{{"math", nameOf(math.op)}, {"a", toJson(math.operands[0])}, {"b", toJson(math.operands[1])}};
}

Json toJson(const Value& value) {
  Json json = std::visit([](const auto& form) { return toJson(form); }, value.form);
  if (json.object()) addUnknown(json, value.unknown);
  return json;
}

void addUnlessEmpty(Json& owner, std::string_view key, Json json) {
  json.multiline = true;
  if (json.array() ? !json.array()->empty() : !json.object()->empty()) owner.add(key, std::move(json));
}

Json toJson(const EditorDesc& editor) {
  const auto positions = [](const std::vector<NodePosition>& nodes) {
    Json all = Json::Object{};
    for (const NodePosition& node : nodes) all.add(node.name, Json::Array{node.x, node.y});
    return all;
  };
  Json notes = Json::Array{};
  for (const Note& note : editor.notes) {
    Json item = Json::Object{
        {"text", note.text}, {"position", Json::Array{note.x, note.y}}, {"size", Json::Array{note.width, note.height}}};
    addUnknown(item, note.unknown);
    notes.append(std::move(item));
  }
  Json json = Json::Object{};
  addUnlessEmpty(json, "emitters", positions(editor.emitters));
  addUnlessEmpty(json, "values", positions(editor.values));
  addUnlessEmpty(json, "parameters", positions(editor.parameters));
  addUnlessEmpty(json, "grids", positions(editor.grids));
  addUnlessEmpty(json, "links", positions(editor.links));
  addUnlessEmpty(json, "notes", std::move(notes));
  addUnknown(json, editor.unknown);
  return json;
}

class EffectWriter {
 public:
  explicit EffectWriter(const Catalog& catalog) : catalog_(catalog) {}

  [[nodiscard]] Json effect(const EffectDesc& desc) const {
    Json json = tall(Json::Object{});
    const auto schema = std::ranges::find(desc.settings.unknown, "$schema", &UnknownKey::name);
    if (schema != desc.settings.unknown.end()) addUnknown(json, {&*schema, 1});
    json.add("motes", kFormatVersion);
    addProperties(json, desc.settings, Family::Effect);
    addUnlessEmpty(json, "parameters", namedBlocks(desc.parameters, Family::Parameter));
    Json values = Json::Object{};
    for (const NamedValue& value : desc.values) values.add(value.name, toJson(value.value));
    addUnlessEmpty(json, "values", std::move(values));
    Json emitters = tall(Json::Array{});
    for (const EmitterDesc& each : desc.emitters) emitters.append(emitter(each));
    if (!desc.emitters.empty() || desc.links.empty()) json.add("emitters", std::move(emitters));
    addUnlessEmpty(json, "links", blocks(desc.links, Family::Link));
    Json grids = Json::Array{};
    for (const GridDesc& each : desc.grids) grids.append(grid(each));
    addUnlessEmpty(json, "grids", std::move(grids));
    addUnlessEmpty(json, "editor", toJson(desc.editor));
    addUnknown(json, desc.settings.unknown);
    return json;
  }

 private:
  [[nodiscard]] Json emitter(const EmitterDesc& desc) const {
    Json json = tall(Json::Object{});
    addProperties(json, desc.settings, Family::Emitter);
    addUnlessEmpty(json, "attributes", namedBlocks(desc.attributes, Family::Attribute));
    addUnlessEmpty(json, "spawners", blocks(desc.spawners, Family::Spawner));
    if (desc.shape) json.add("shape", block(*desc.shape, Family::Shape));
    addUnlessEmpty(json, "initial", block(desc.initial, Family::Initial));
    addUnlessEmpty(json, "modules", blocks(desc.modules, Family::Module));
    addUnlessEmpty(json, "events", blocks(desc.events, Family::Event));
    addUnlessEmpty(json, "renderers", blocks(desc.renderers, Family::Renderer));
    addUnknown(json, desc.settings.unknown);
    return json;
  }

  [[nodiscard]] Json grid(const GridDesc& desc) const {
    Json json = tall(Json::Object{});
    addProperties(json, desc.settings, Family::Grid);
    for (const auto& [family, key, list] : kGridLists) addUnlessEmpty(json, key, blocks(desc.*list, family));
    addUnknown(json, desc.settings.unknown);
    return json;
  }

  [[nodiscard]] Json blocks(const std::vector<Block>& list, Family family) const {
    Json json = Json::Array{};
    for (const Block& each : list) json.append(block(each, family));
    return json;
  }

  [[nodiscard]] Json namedBlocks(const std::vector<NamedBlock>& list, Family family) const {
    Json json = Json::Object{};
    for (const NamedBlock& each : list) json.add(each.name, block(each.block, family));
    return json;
  }

  [[nodiscard]] Json block(const Block& desc, Family family) const {
    const BlockDecl* slot = family == Family::Slot ? catalog_.find(family, desc.type) : nullptr;
    if (slot && slot->isWrittenAsPath && holdsOnlyTexture(desc)) return data(desc.properties[0].data, family);
    Json json = Json::Object{};
    if (!desc.type.empty() && !slot) json.add("type", desc.type);
    addProperties(json, desc, family);
    addUnknown(json, desc.unknown);
    json.multiline = json.object()->size() > kMaxMembersOnALine;
    return json;
  }

  void addProperties(Json& json, const Block& desc, Family family) const {
    const BlockDecl* declaration = catalog_.find(family, desc.type);
    if (declaration) {
      for (const PropertyDecl& declared : declaration->properties) {
        if (const Property* given = desc.find(declared.name)) json.add(given->name, data(given->data, declared.nested));
      }
    }
    for (const Property& given : desc.properties) {
      if (!declaration || !declaration->find(given.name))
        json.add(given.name, data(given.data, family == Family::Slot ? family : Family::Solid));
    }
  }

  [[nodiscard]] Json data(const PropertyData& given, Family nested) const {
    if (const auto* flag = std::get_if<bool>(&given)) return *flag;
    if (const auto* integer = std::get_if<std::int64_t>(&given)) return static_cast<double>(*integer);
    if (const auto* text = std::get_if<std::string>(&given)) return *text;
    if (const auto* value = std::get_if<Value>(&given)) return toJson(*value);
    if (const auto* inner = std::get_if<Block>(&given)) return block(*inner, nested);
    if (const auto* list = std::get_if<std::vector<Block>>(&given)) return tall(blocks(*list, nested));
    Json points = Json::Array{};
    for (const Coordinates& point : std::get<std::vector<Coordinates>>(given)) points.append(numbers(point));
    points.multiline = points.array()->size() > kMaxKeysOnALine;
    return points;
  }

  const Catalog& catalog_;
};

}  // namespace

std::string writeValue(const Value& value) { return printJson(toJson(value)); }

std::string writeEffect(const EffectDesc& effect, const Catalog& catalog) {
  return printJson(EffectWriter(catalog).effect(effect)) + '\n';
}

}  // namespace motes
