#include <algorithm>
#include <cmath>

#include "model/block_view.h"
#include "model/effect_file.h"
#include "model/reading.h"

namespace motes {
namespace {

constexpr std::string_view kEffectKeys[] = {"motes",    "$schema", "parameters", "values",
                                            "emitters", "links",   "grids",      "editor"};
constexpr std::string_view kGridKeys[] = {"materials", "reactions", "fills", "sources", "drains"};
constexpr std::string_view kEmitterKeys[] = {"attributes", "spawners", "shape",    "initial",
                                             "modules",    "events",   "renderers"};

/// Whether this is an effect that is worth reading further.
bool checkHeading(const Json& root, Report& report) {
  const JsonPointer top;
  const Json* version = root.find("motes");
  if (!version) {
    report.reject(top, R"(this is not a Motes effect, which is an object with the format version, "motes": 1)");
  } else if (const double* number = version->number(); !number || *number < 1 || std::floor(*number) != *number) {
    report.expected(top / "motes", "the format version, a whole number from 1", *version);
  } else if (*number > kFormatVersion) {
    report.reject(top / "motes", "format version " + numberText(*number) + " is newer than version " +
                                     std::to_string(kFormatVersion) + ", which this release reads; update Motes");
  }
  for (const auto& [key, limit] : {std::pair{"emitters", kMaxEmitters}, {"grids", kMaxGrids}, {"links", kMaxLinks}}) {
    const Json* list = root.find(key);
    if (report.errorCount() > 0 || !list || !list->array() || std::ssize(*list->array()) <= limit) continue;
    report.reject(top / key, std::to_string(list->array()->size()) + ' ' + key + " are more than the limit of " +
                                 std::to_string(limit));
  }
  return report.errorCount() == 0;
}

std::vector<std::string_view> sortedKeys(const Json* json) {
  std::vector<std::string_view> keys;
  if (!json || !json->object()) return keys;
  keys.reserve(json->object()->size());
  for (const JsonMember& member : *json->object()) keys.emplace_back(member.key);
  std::ranges::sort(keys);
  return keys;
}

/// The "name" of each item of these lists.
std::vector<std::string_view> sortedNames(const Json& root, std::initializer_list<std::string_view> keys) {
  std::vector<std::string_view> names;
  for (const std::string_view key : keys) {
    const Json* list = root.find(key);
    if (!list || !list->array()) continue;
    for (const Json& item : *list->array()) {
      if (const Json* name = item.find("name"); name && name->text()) names.emplace_back(*name->text());
    }
  }
  std::ranges::sort(names);
  return names;
}

DeclaredNames declaredNames(const Json& root) {
  return {sortedKeys(root.find("parameters")), sortedKeys(root.find("values")), sortedNames(root, {"emitters"}),
          sortedNames(root, {"emitters", "links"})};
}

class EffectReader {
 public:
  EffectReader(const Json& root, const Catalog& catalog, Report& report)
      : root_(root),
        catalog_(catalog),
        report_(report),
        names_(declaredNames(root)),
        blocks_(catalog, names_, report) {}

  EffectDesc read() {
    const JsonPointer top;
    EffectDesc effect{.settings = blocks_.read(root_, top, Family::Effect, kEffectKeys)};
    // First among the unknown keys, as it is in the canonical text.
    if (const Json* schema = root_.find("$schema")) {
      effect.settings.unknown.insert(effect.settings.unknown.begin(), {"$schema", printJson(*schema)});
    }
    effect.parameters = namedBlocks(root_, top, "parameters", Family::Parameter);

    const JsonPointer valuesPointer = top / "values";
    const PropertyDecl anyValue = declare::anyValue({}, {});
    for (const auto& [name, json] : members(root_, top, "values")) {
      effect.values.push_back({name, readValue(json, valuesPointer / name, anyValue, &names_, report_)});
    }

    const JsonPointer emittersPointer = top / "emitters";
    for (const Json& json : items(root_, top, "emitters")) {
      effect.emitters.push_back(emitter(json, emittersPointer / effect.emitters.size()));
    }

    effect.links = blocks(root_, top, "links", Family::Link);

    const JsonPointer gridsPointer = top / "grids";
    for (const Json& json : items(root_, top, "grids"))
      effect.grids.push_back(grid(json, gridsPointer / effect.grids.size()));

    if (const Json* json = root_.find("editor")) {
      if (auto editor = readEditor(*json)) {
        effect.editor = std::move(*editor);
      } else {
        effect.settings.unknown.push_back({"editor", printJson(*json)});
      }
    }
    return effect;
  }

 private:
  EmitterDesc emitter(const Json& json, const JsonPointer& at) {
    EmitterDesc result{.settings = blocks_.read(json, at, Family::Emitter, kEmitterKeys)};
    result.attributes = namedBlocks(json, at, "attributes", Family::Attribute);
    result.spawners = blocks(json, at, "spawners", Family::Spawner);
    if (const Json* shape = json.find("shape")) result.shape = blocks_.read(*shape, at / "shape", Family::Shape);
    if (const Json* initial = json.find("initial")) {
      result.initial = blocks_.read(*initial, at / "initial", Family::Initial);
    }
    result.modules = blocks(json, at, "modules", Family::Module);
    result.events = blocks(json, at, "events", Family::Event);
    result.renderers = blocks(json, at, "renderers", Family::Renderer);
    return result;
  }

  GridDesc grid(const Json& json, const JsonPointer& at) {
    GridDesc result{.settings = blocks_.read(json, at, Family::Grid, kGridKeys)};
    for (const auto& [family, key, list] : kGridLists) result.*list = blocks(json, at, key, family);
    return result;
  }

  std::vector<Block> blocks(const Json& owner, const JsonPointer& ownerPointer, std::string_view key, Family family) {
    const JsonPointer at = ownerPointer / key;
    std::vector<Block> result;
    for (const Json& json : items(owner, ownerPointer, key)) {
      result.push_back(blocks_.read(json, at / result.size(), family));
    }
    return result;
  }

  std::vector<NamedBlock> namedBlocks(const Json& owner, const JsonPointer& ownerPointer, std::string_view key,
                                      Family family) {
    const JsonPointer at = ownerPointer / key;
    std::vector<NamedBlock> result;
    for (const auto& [name, json] : members(owner, ownerPointer, key)) {
      const std::size_t errorsBefore = report_.errorCount();
      result.push_back({name, blocks_.read(json, at / name, family)});
      if (family == Family::Parameter && report_.errorCount() == errorsBefore) {
        checkParameter(BlockView(catalog_, family, result.back().block), at / name);
      }
    }
    return result;
  }

  void checkParameter(const BlockView& parameter, const JsonPointer& at) {
    if (parameter.declaration().find("default")->kind != PropertyKind::Fixed) return;
    const double defaultValue = parameter.number("default");
    const double min = parameter.has("min") ? parameter.number("min") : -HUGE_VAL;
    const double max = parameter.has("max") ? parameter.number("max") : HUGE_VAL;
    if (min > max) {
      report_.error(at / "min", "the minimum, " + numberText(min) + ", is above the maximum, " + numberText(max));
    } else {
      report_.checkLimits(at / "default", defaultValue, min, max);
    }
  }

  std::span<const Json> items(const Json& owner, const JsonPointer& at, std::string_view key) {
    const Json* json = owner.find(key);
    if (json && json->array()) return *json->array();
    if (json) report_.expected(at / key, "a list", *json);
    return {};
  }

  std::span<const JsonMember> members(const Json& owner, const JsonPointer& at, std::string_view key) {
    const Json* json = owner.find(key);
    if (json && json->object()) return *json->object();
    if (json) report_.expected(at / key, "an object with a key for each name", *json);
    return {};
  }

  const Json& root_;
  const Catalog& catalog_;
  Report& report_;
  DeclaredNames names_;
  BlockReader blocks_;
};

}  // namespace

EffectFile readEffect(std::string_view bytes, const std::string& path, const Catalog& catalog) {
  if (bytes.size() > kMaxFileBytes) {
    return {.diagnostics = {{.file = path, .cause = "the file is larger than the limit of 16 MiB"}}};
  }
  const Result<JsonDocument> document = parseJson(bytes, path);
  if (!document) return {.diagnostics = document.error().diagnostics};

  Report report(path);
  EffectFile file{.hasComments = document->hasComments};
  if (checkHeading(document->root, report)) {
    EffectDesc effect = EffectReader(document->root, catalog, report).read();
    checkNames(effect, report);
    checkGrids(effect, catalog, report);
    if (report.isAllKept()) file.effect = std::move(effect);
  }
  file.diagnostics = report.finish();
  return file;
}

}  // namespace motes
