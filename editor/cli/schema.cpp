// The JSON Schema, made from the catalog's declarations.
#include <map>

#include "authoring/model.h"
#include "authoring/text.h"
#include "cli/arguments.h"

namespace motes::cli {
namespace {

using Array = Json::Array;
using Object = Json::Object;

constexpr const char* kIdentifier = "^[A-Za-z_][A-Za-z0-9_]*$";

template <class Texts>
Json listOf(const Texts& texts) {
  return Array(std::begin(texts), std::end(texts));
}

Json described(std::string_view help, Json schema) {
  auto& members = std::get<Object>(schema.data);
  members.insert(members.begin(), JsonMember{"description", help});
  return schema;
}

Json ofType(const char* type) { return Object{{"type", type}}; }

Json arrayOf(const Json& item, double least, double most) {
  return Object{{"type", "array"}, {"items", item}, {"minItems", least}, {"maxItems", most}};
}

Json objectWith(const Array& required, const Object& properties) {
  return Object{{"type", "object"}, {"required", required}, {"properties", properties}};
}

/// What the constants of a value must be.
struct ValueRules {
  ValueType type = ValueType::Float;
  bool isLimited = false, isWhole = false;
  double min = 0, max = 0;

  [[nodiscard]] std::string name() const {
    constexpr const char* kTypes[] = {"float", "vec2", "vec3", "color", "any"};
    const std::string base = (isWhole ? "whole-" : "") + std::string(kTypes[static_cast<int>(type)]);
    return isLimited ? base + "_" + numberText(min) + "_" + numberText(max) : base;
  }
};

class SchemaWriter {
 public:
  explicit SchemaWriter(const Catalog& catalog) : catalog_(catalog) {}

  Json write() {
    Json schema = Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", "Motes effect"}};
    const Json body = block(*catalog_.find(Family::Effect), effectParts(), {"motes"});
    for (const JsonMember& member : *body.object()) schema.add(member.key, member.value);
    Json definitions = Object{};
    for (const auto& [name, definition] : definitions_) definitions.add(name, definition);
    schema.add("$defs", std::move(definitions));
    breakLongLines(schema, 160);
    return schema;
  }

 private:
  /// A reference to a definition, which is made on first use and may refer to itself.
  template <class Make>
  Json define(const std::string& name, const Make& make) {
    if (definitions_.emplace(name, Json()).second) definitions_[name] = make();
    return Object{{"$ref", "#/$defs/" + name}};
  }

  Object effectParts() {
    const Json emitter = define("emitter", [&] { return block(*catalog_.find(Family::Emitter), emitterParts()); });
    const Json grid = define("grid", [&] { return block(*catalog_.find(Family::Grid), gridParts()); });
    return {
        {"motes", described("The format version.", Object{{"const", kFormatVersion}})},
        {"$schema", described("Where a text editor finds this schema.", ofType("string"))},
        {"parameters", described("Values that the game sets for each instance.", byName(family(Family::Parameter)))},
        {"values", described("Values that properties and formulas share.", byName(value({.type = ValueType::Any})))},
        {"emitters", described("The sources of particles.", arrayOf(emitter, 0, kMaxEmitters))},
        {"links",
         described("Other effect files that play within this one.", arrayOf(family(Family::Link), 0, kMaxLinks))},
        {"grids", described("Boxes of falling sand.", arrayOf(grid, 0, kMaxGrids))},
        {"editor", described("Node places and notes, which never change playback.", Object{})},
    };
  }

  Object emitterParts() {
    const auto list = [&](Family members) { return Json(Object{{"type", "array"}, {"items", family(members)}}); };
    return {
        {"attributes", described("Values of your own that each particle carries.", byName(family(Family::Attribute)))},
        {"spawners", described("When particles are born.", list(Family::Spawner))},
        {"shape", described("Where particles are born. Without one, at a point.", family(Family::Shape))},
        {"initial", described("What particles are born with.", family(Family::Initial))},
        {"modules", described("What acts on particles as they live.", list(Family::Module))},
        {"events", described("What happens at moments of a particle's life.", list(Family::Event))},
        {"renderers", described("How particles are drawn.", list(Family::Renderer))},
    };
  }

  Object gridParts() {
    Object parts;
    for (const GridList& list : kGridLists) {
      parts.push_back({std::string(list.key), described(catalog_.find(list.family)->help,
                                                        Object{{"type", "array"}, {"items", family(list.family)}})});
    }
    return parts;
  }

  static Json byName(const Json& member) {
    return Object{
        {"type", "object"}, {"propertyNames", Object{{"pattern", kIdentifier}}}, {"additionalProperties", member}};
  }

  Json family(Family which) {
    constexpr const char* kNames[] = {"effect",   "parameter", "emitter", "attribute", "spawner", "shape", "initial",
                                      "module",   "solid",     "event",   "renderer",  "key",     "grid",  "material",
                                      "reaction", "fill",      "source",  "drain",     "link"};
    return define(kNames[static_cast<int>(which)], [&] {
      if (const BlockDecl* only = catalog_.find(which)) return block(*only);
      Array types, cases;
      for (const BlockDecl& declaration : catalog_.all()) {
        if (declaration.family != which) continue;
        types.emplace_back(declaration.type);
        const Json type = described(declaration.help, Object{{"const", declaration.type}});
        cases.emplace_back(Object{{"if", objectWith({"type"}, {{"type", type}})}, {"then", block(declaration)}});
      }
      Json schema = objectWith({"type"}, {{"type", described("Which kind it is.", Object{{"enum", types}})}});
      schema.add("allOf", std::move(cases));
      return schema;
    });
  }

  static Json texture() {
    return Object{
        {"anyOf",
         Array{ofType("string"),
               objectWith({"param"}, {{"param", described("A parameter of type texture.", ofType("string"))}})}}};
  }

  Json slot(const std::string& type) {
    return define("slot-" + type, [&] {
      const BlockDecl& declaration = *catalog_.find(Family::Slot, type);
      const Json whole = block(declaration);
      return declaration.find("texture") ? Json(Object{{"anyOf", Array{whole, texture()}}}) : whole;
    });
  }

  Json block(const BlockDecl& declaration, const Object& parts = {}, Array required = {}) {
    Object properties;
    properties.reserve(declaration.properties.size() + parts.size());
    for (const PropertyDecl& each : declaration.properties) {
      const std::string unit = each.unitName.empty() ? "" : " Unit: " + each.unitName + '.';
      Json schema = described(each.help + unit, takesTextureParameter(declaration, each) ? texture() : property(each));
      if (each.isRequired) {
        required.emplace_back(each.name);
      } else if (each.defaultValue) {
        schema.add("default", defaultOf(*each.defaultValue));
      }
      properties.push_back({each.name, std::move(schema)});
    }
    properties.insert(properties.end(), parts.begin(), parts.end());
    return described(declaration.help, objectWith(required, properties));
  }

  static Json defaultOf(const PropertyData& data) {
    if (const auto* flag = std::get_if<bool>(&data)) return *flag;
    if (const auto* integer = std::get_if<std::int64_t>(&data)) return static_cast<double>(*integer);
    if (const auto* text = std::get_if<std::string>(&data)) return *text;
    if (const auto* given = std::get_if<Value>(&data)) return parseJson(writeValue(*given), {})->root;
    if (const auto* inner = std::get_if<Block>(&data))
      return holdsOnlyTexture(*inner) ? Json(givenText(*inner, "texture")) : Json(Object{{"type", inner->type}});
    Json points = Array{};
    for (const Coordinates& point : std::get<std::vector<Coordinates>>(data)) points.append(listOf(point));
    return points;
  }

  Json property(const PropertyDecl& declared) {
    const ValueRules rules{declared.type, true, declared.isWhole, declared.min, declared.max};
    switch (declared.kind) {
      case PropertyKind::Flag: return ofType("boolean");
      case PropertyKind::Integer: return Object{{"type", "integer"}, {"minimum", rules.min}, {"maximum", rules.max}};
      case PropertyKind::Fixed: return constant(rules);
      case PropertyKind::Varying: return value(rules);
      case PropertyKind::Choice: return Object{{"enum", listOf(declared.choices)}};
      case PropertyKind::Points: return arrayOf(arrayOf(ofType("number"), 3, 3), declared.min, declared.max);
      case PropertyKind::Bindings:
        if (declared.nested == Family::Slot) return byName(slot("namedTexture"));
        return byName(Object{{"anyOf", Array{value({.type = ValueType::Any}), ofType("string")}}});
      case PropertyKind::Nested: return declared.nested == Family::Slot ? slot(declared.name) : family(declared.nested);
      case PropertyKind::List: return arrayOf(family(declared.nested), declared.min, declared.max);
      default: return ofType("string");
    }
  }

  static Json constant(const ValueRules& rules) {
    Json number = ofType(rules.isWhole ? "integer" : "number");
    if (rules.isLimited) {
      number.add("minimum", rules.min);
      number.add("maximum", rules.max);
    }
    if (rules.type == ValueType::Float) return number;
    const bool takesColor = rules.type == ValueType::Color || rules.type == ValueType::Any;
    const int least = rules.type == ValueType::Vec2 || rules.type == ValueType::Any ? 2 : 3;
    Array forms{number, arrayOf(number, least, takesColor ? 4 : least)};
    if (takesColor) forms.emplace_back(Object{{"type", "string"}, {"pattern", "^#([0-9A-Fa-f]{2}){3,4}$"}});
    return Object{{"anyOf", forms}};
  }

  Json value(const ValueRules& rules) {
    return define(rules.name(), [&] {
      const Json self = value(rules), operand = value({.type = rules.type});
      const Json over =
          define("over", [] { return described("What it runs along.", Object{{"enum", listOf(kOverNames)}}); });
      const auto keys = [&](std::string_view help, const Json& y) {
        const Json ease = define("ease", [] { return Json(Object{{"enum", listOf(kEaseNames)}}); });
        const Json x = ofType("number");
        const Json key =
            Object{{"type", "array"}, {"prefixItems", Array{x, y, ease, x, x}}, {"minItems", 2}, {"maxItems", 5}};
        return described(help, Object{{"type", "array"}, {"items", key}, {"minItems", 1}});
      };
      const Json repeat = described("Whether it starts over after its last key.", ofType("boolean"));
      const Json randomStart = described("Whether each particle starts at its own place in it.", ofType("boolean"));
      const Json frequency = described("Wanderings for each unit.", Object{{"type", "number"}, {"minimum", 0}});
      Array forms{
          constant(rules),
          objectWith({"min", "max"}, {{"min", described("One end of a range, drawn once for each particle.", self)},
                                      {"max", described("The other end.", self)}}),
          objectWith({"curve"}, {{"curve", keys("Keys [x, y], in order of x.", self)},
                                 {"over", over},
                                 {"repeat", repeat},
                                 {"randomStart", randomStart}}),
          objectWith({"noise"}, {{"noise", described("The two values that it wanders between.", arrayOf(self, 2, 2))},
                                 {"frequency", frequency},
                                 {"over", over}}),
          objectWith({"math", "a", "b"}, {{"math", described("The operation.", Object{{"enum", listOf(kMathOpNames)}})},
                                          {"a", described("The first operand.", operand)},
                                          {"b", described("The second operand.", operand)}}),
          namingForm("param", "A parameter's name."),
          namingForm("ref", "A named value's name."),
          namingForm("expr", "A formula."),
      };
      if (rules.type == ValueType::Color || rules.type == ValueType::Any) {
        const Json color = rules.type == ValueType::Color ? self : value({.type = ValueType::Color});
        forms.push_back(objectWith({"gradient"}, {{"gradient", keys("Keys [x, colour], in order of x.", color)},
                                                  {"over", over},
                                                  {"repeat", repeat},
                                                  {"randomStart", randomStart}}));
      }
      return Json(Object{{"anyOf", forms}});
    });
  }

  Json namingForm(const char* key, std::string_view help) {
    return define(key, [&] {
      return objectWith({key}, {{key, described(help, Object{{"type", "string"}, {"maxLength", kMaxFormulaLength}})}});
    });
  }

  const Catalog& catalog_;
  std::map<std::string, Json> definitions_;
};

Exit schema(const Arguments& arguments) {
  print(printJson(SchemaWriter(arguments.catalog()).write()) + '\n');
  return Exit::Done;
}

}  // namespace

Command schemaCommand() {
  return {.name = "schema",
          .files = Files::None,
          .summary = "Prints the JSON Schema of effect files, for text editors and other tools.",
          .example = "> effect.schema.json",
          .run = schema};
}

}  // namespace motes::cli
