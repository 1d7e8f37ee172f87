// The reference page, made from the catalog's declarations and the words of formulas.
#include <algorithm>

#include "authoring/formulas.h"
#include "authoring/model.h"
#include "authoring/text.h"
#include "cli/arguments.h"

namespace motes::cli {
namespace {

struct Chapter {
  Family family;
  std::string_view title, where;
};

constexpr Chapter kChapters[] = {
    {Family::Effect, "Effect", "The top of the file."},
    {Family::Parameter, "Parameters", "Members of the effect's `parameters`."},
    {Family::Emitter, "Emitter", "Items of the effect's `emitters`."},
    {Family::Attribute, "Attributes", "Members of an emitter's `attributes`."},
    {Family::Spawner, "Spawners", "Items of an emitter's `spawners`."},
    {Family::Shape, "Shapes", "An emitter's `shape`."},
    {Family::Initial, "Initial", "An emitter's `initial`."},
    {Family::Module, "Modules", "Items of an emitter's `modules`."},
    {Family::Solid, "Solids", "The `shape` of a module that particles hit or enter."},
    {Family::Key, "Keys", "Items of the `keys` of the module `targets`."},
    {Family::Event, "Events", "Items of an emitter's `events`."},
    {Family::Renderer, "Renderers", "Items of an emitter's `renderers`."},
    {Family::Slot, "Slots",
     "Parts of a renderer's [material](materials.md), each under the key of its name and with no `type`."},
    {Family::Link, "Link", "Items of the effect's `links`."},
    {Family::Grid, "Grid", "Items of the effect's `grids`."},
    {Family::Material, "Material", "Items of a grid's `materials`."},
    {Family::Reaction, "Reaction", "Items of a grid's `reactions`."},
    {Family::Fill, "Fill", "Items of a grid's `fills`."},
    {Family::Source, "Source", "Items of a grid's `sources`."},
    {Family::Drain, "Drain", "Items of a grid's `drains`."},
};

constexpr std::string_view kIntroduction = R"(# Reference

Every type, property and formula word. `motes reference` prints this page from the declarations in
`runtime/src/modules`, and `./run docs` writes it here. [The effect file](file-format.md) explains the forms of values.

A number, vector or colour may take any form, unless it is marked as fixed. Where no limit is given, it is ±1000000000.

)";

std::string code(std::string_view text) { return '`' + std::string(text) + '`'; }

std::string codeList(const std::vector<std::string>& words, const char* separator) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(code(word));
  return text;
}

std::string row(std::initializer_list<std::string> cells) {
  std::string text = "|";
  for (const std::string& cell : cells) {
    text += ' ';
    for (const char c : cell) text += c == '|' ? "\\|" : std::string(1, c);
    text += " |";
  }
  return text + '\n';
}

std::string limitsText(const PropertyDecl& property) {
  const bool hasMin = property.min != PropertyDecl{}.min, hasMax = property.max != PropertyDecl{}.max;
  std::string text = property.unitName.empty() ? "" : ", " + property.unitName;
  if (hasMin && hasMax) return text + ", " + numberText(property.min) + " to " + numberText(property.max);
  if (hasMin) text += ", at least " + numberText(property.min);
  if (hasMax) text += ", at most " + numberText(property.max);
  return text;
}

std::string typeText(const PropertyDecl& property) {
  constexpr const char* kTypes[] = {"number", "vec2", "vec3", "colour", "number, vector or colour"};
  const std::string type = (property.isWhole ? "whole " : "") + std::string(kTypes[static_cast<int>(property.type)]);
  switch (property.kind) {
    case PropertyKind::Flag: return "`true` or `false`";
    case PropertyKind::Integer: return "fixed whole number" + limitsText(property);
    case PropertyKind::Fixed: return "fixed " + type + limitsText(property);
    case PropertyKind::Varying: return type + limitsText(property);
    case PropertyKind::Choice: return codeList(property.choices, ", ");
    case PropertyKind::Emitter: return "an emitter's name";
    case PropertyKind::Playable: return "the name of an emitter or a link";
    case PropertyKind::File: return "a file's path";
    case PropertyKind::Bindings:
      if (property.nested == Family::Slot) return "an object with a path, or a `namedTexture` of Slots, for each name";
      return "an object with a value, or a texture's path, for each name";
    case PropertyKind::Grid: return "a grid's name";
    case PropertyKind::Material: return "a material's name, or `empty`";
    case PropertyKind::Texture: return "a texture's path, or `builtin:NAME`";
    case PropertyKind::Vectors: return "an FGA file's path, or `builtin:NAME`";
    case PropertyKind::Mesh: return "a mesh's path, or `builtin:NAME`";
    case PropertyKind::Points: return "a list of at least " + numberText(property.min) + " `[x, y, z]`";
    case PropertyKind::Nested:
    case PropertyKind::List:
      return (property.kind == PropertyKind::List ? "a list: see " : "see ") +
             std::string(std::ranges::find(kChapters, property.nested, &Chapter::family)->title);
    default: return "text";
  }
}

std::string defaultText(const PropertyDecl& property) {
  if (property.isRequired) return "required";
  if (!property.defaultValue) return "none";
  const PropertyData& data = *property.defaultValue;
  if (const auto* flag = std::get_if<bool>(&data)) return code(printJson(*flag));
  if (const auto* integer = std::get_if<std::int64_t>(&data)) return code(std::to_string(*integer));
  if (const auto* text = std::get_if<std::string>(&data)) return code(printJson(*text));
  if (const auto* value = std::get_if<Value>(&data)) return code(writeValue(*value));
  if (const auto* block = std::get_if<Block>(&data))
    return code(holdsOnlyTexture(*block) ? givenText(*block, "texture") : block->type);
  Json points = Json::Array{};
  for (const Coordinates& point : std::get<std::vector<Coordinates>>(data))
    points.append(Json::Array(point.begin(), point.end()));
  return code(printJson(points));
}

std::string propertyTable(const std::vector<const PropertyDecl*>& properties) {
  if (properties.empty()) return {};
  std::string text = "| Property | Takes | Default | Meaning |\n|---|---|---|---|\n";
  for (const PropertyDecl* property : properties) {
    std::string meaning = property->help;
    if (const auto& when = property->relevance) {
      meaning.append(" Only when ").append(code(when->property)).append(" is ").append(codeList(when->values, " or "));
      meaning += '.';
    }
    text += row({code(property->name), typeText(*property), defaultText(*property), meaning});
  }
  return text + '\n';
}

/// The properties that read the same in every type of a family, which are listed once.
std::vector<const PropertyDecl*> sharedProperties(const std::vector<const BlockDecl*>& types) {
  std::vector<const PropertyDecl*> shared;
  if (types.size() < 2) return shared;
  for (const PropertyDecl& property : types.front()->properties) {
    const auto hasIt = [&](const BlockDecl* type) {
      const PropertyDecl* own = type->find(property.name);
      return own && propertyTable({own}) == propertyTable({&property});
    };
    if (std::ranges::all_of(types, hasIt)) shared.push_back(&property);
  }
  return shared;
}

std::string chapterText(const Chapter& chapter, const Catalog& catalog) {
  std::vector<const BlockDecl*> types;
  for (const BlockDecl& declaration : catalog.all()) {
    if (declaration.family == chapter.family) types.push_back(&declaration);
  }
  const std::vector<const PropertyDecl*> shared = sharedProperties(types);
  std::string text = "## " + std::string(chapter.title) + "\n\n" + std::string(chapter.where);
  text += shared.empty() ? "\n\n" : " Every type has these properties:\n\n" + propertyTable(shared);
  for (const BlockDecl* type : types) {
    if (!type->type.empty()) text.append("### ").append(code(type->type)).append("\n\n");
    std::vector<const PropertyDecl*> own;
    for (const PropertyDecl& property : type->properties) {
      if (std::ranges::find(shared, property.name, &PropertyDecl::name) == shared.end()) own.push_back(&property);
    }
    text.append(type->help).append("\n\n").append(propertyTable(own));
  }
  return text;
}

Exit reference(const Arguments& arguments) {
  print(kIntroduction);
  for (const Chapter& chapter : kChapters) print(chapterText(chapter, arguments.catalog()));
  print("## Formula variables\n\n| Name | Type | Meaning |\n|---|---|---|\n");
  for (const FormulaWord& word : formulaVariables()) {
    print(row({code(word.name), std::string(word.signature), std::string(word.help)}));
  }
  print("\n## Formula functions\n\nAngles are in radians.\n\n| Function | Gives |\n|---|---|\n");
  for (const FormulaWord& word : formulaFunctions()) print(row({code(word.signature), std::string(word.help)}));
  return Exit::Done;
}

}  // namespace

Command referenceCommand() {
  return {.name = "reference",
          .files = Files::None,
          .summary = "Prints every type, property and formula word, as Markdown.",
          .example = "| less",
          .run = reference};
}

}  // namespace motes::cli
