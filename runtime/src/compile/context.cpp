#include "compile/context.h"

#include <algorithm>

#include "assets/mesh_geometry.h"
#include "assets/paths.h"
#include "base/hashing.h"
#include "program/growth.h"

namespace motes {
namespace {

std::vector<Attribute> builtinAttributes() {
  return {{"position", 3},
          {"velocity", 3},
          {"lifetime"},
          {"size"},
          {"scale", 3},
          {"color", 4},
          {"rotation"},
          {"orientation", 3},
          {"mass"},
          {"charge"},
          {.name = "id", .width = 2, .isWord = true},
          {.name = "birthStep", .isWord = true},
          {"birthOffset"},
          {.name = "index", .isKept = false},
          {.name = "depth", .isKept = false},
          {.name = "parent", .width = 2, .isWord = true, .isKept = false},
          {.name = "normal", .width = 3, .isKept = false},
          {.name = "travelled", .isKept = false},
          {.name = "jumps", .isWord = true, .isKept = false}};
}

}  // namespace

std::string_view idOf(const Block& settings) { return givenText(settings, settings.find("id") ? "id" : "name"); }

std::string emitterPointer(std::size_t emitter) { return "/emitters/" + std::to_string(emitter); }

bool EffectContext::isWithin(const EffectContext& file) const {
  return this == &file || (outer && outer->isWithin(file));
}

std::uint32_t EffectContext::linkLevel() const {
  return outer ? std::min(outer->linkLevel() + (outer->isPlayed ? 1 : 0), runs::kLinkLevels - 1) : 0;
}

bool EffectContext::plays(std::string_view name) const {
  return std::ranges::any_of(desc.emitters, [&](const EmitterDesc& emitter) {
    return std::ranges::any_of(emitter.events, [&](const Block& event) { return givenText(event, "play") == name; });
  });
}

std::optional<std::size_t> EffectContext::findEmitter(std::string_view name) const {
  const auto found = std::ranges::find(desc.emitters, name, &EmitterDesc::name);
  return found == desc.emitters.end() ? std::nullopt : std::optional<std::size_t>(found - desc.emitters.begin());
}

const EffectContext* EffectContext::findLinked(std::string_view name) const {
  const auto found = std::ranges::find(desc.links, name, [](const Block& each) { return givenText(each, "name"); });
  return found == desc.links.end() ? nullptr : linked[found - desc.links.begin()];
}

std::uint64_t EffectContext::keyOf(std::uint64_t own) const { return outer ? combine(key, own) : own; }

std::uint64_t EffectContext::emitterKey(std::size_t emitter) const {
  return hashText(std::string(idPrefix).append(idOf(desc.emitters[emitter].settings)));
}

CompiledEmitter& EffectContext::emitterAt(int emitter) const {
  const auto at = static_cast<std::size_t>(emitter), listed = compiled.emitters.size();
  return at < listed ? compiled.emitters[at] : shared.hiddenEmitters[at - listed];
}

std::string EffectContext::assetPath(std::string_view named) const {
  const std::string resolved = resolveAssetPath(path, named);
  // A game's own renderer hands a material's paths straight to its file hook.
  return files ? normalizePath(resolved) : resolved;
}

const MeshGeometry& EffectContext::mesh(const std::string& asset) {
  std::shared_ptr<const MeshGeometry>& geometry = shared.meshes[asset];
  if (!geometry) geometry = std::make_shared<MeshGeometry>(loadMeshGeometry(asset, files));
  return *geometry;
}

void EffectContext::report(Severity severity, std::string pointer, std::string cause, int column) {
  constexpr std::size_t kMostDiagnostics = 100;
  std::vector<Diagnostic>& diagnostics = shared.diagnostics;
  Diagnostic diagnostic{severity, path, std::move(pointer), 0, column, std::move(cause)};
  const bool full = diagnostics.size() >= kMostDiagnostics && (severity == Severity::Warning || failed());
  if (!full && std::ranges::find(diagnostics, diagnostic) == diagnostics.end()) {
    diagnostics.push_back(std::move(diagnostic));
  }
}

void EffectContext::warnOfAsset(const std::string& pointer, std::span<const Diagnostic> errors) {
  for (const Diagnostic& error : errors) report(Severity::Warning, pointer, error.file + ": " + error.cause);
}

bool EffectContext::failed() const {
  return std::ranges::count(shared.diagnostics, Severity::Error, &Diagnostic::severity) > 0;
}

int EffectContext::emitterIndex(std::string_view name) const {
  return static_cast<int>(firstEmitter + findEmitter(name).value_or(0));
}

std::vector<BlockView> EffectContext::enabledBlocks(const std::vector<Block>& blocks, Family family,
                                                    const std::string& pointer) const {
  std::vector<BlockView> views;
  std::map<std::string, int> turns;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const BlockView plain(catalog, family, blocks[i]);
    std::string kind = blocks[i].type;
    if (family == Family::Event) {
      kind = plain.text("on");
      if (const auto child = findEmitter(givenText(blocks[i], "emitter"))) kind += std::to_string(emitterKey(*child));
      if (const auto played = findEmitter(givenText(blocks[i], "play")))
        kind.append(" plays ").append(std::to_string(emitterKey(*played)));
      if (const EffectContext* played = findLinked(givenText(blocks[i], "play")))
        kind.append(" plays ").append(std::to_string(played->key));
    }
    // A disabled block keeps its turn, so that switching it off leaves the others' random numbers as they were.
    const int turn = turns[kind]++;
    if (!plain.flag("enabled")) continue;
    views.emplace_back(catalog, family, blocks[i], pointer + '/' + std::to_string(i),
                       plain.has("id") ? plain.text("id") : kind + '#' + std::to_string(turn));
  }
  return views;
}

EmitterContext::EmitterContext(EffectContext& effectContext, const EmitterDesc& emitterDesc, std::string emitterPointer,
                               CompiledEmitter& result)
    : effect(effectContext),
      desc(emitterDesc),
      pointer(std::move(emitterPointer)),
      compiled(result),
      settings(effect.catalog, Family::Emitter, desc.settings, pointer),
      initial(effect.catalog, Family::Initial, desc.initial, pointer + "/initial", "initial"),
      modules(effect.enabledBlocks(desc.modules, Family::Module, pointer + "/modules")),
      attributes(builtinAttributes()) {
  for (const NamedBlock& own : desc.attributes) {
    const BlockView view(effect.catalog, Family::Attribute, own.block, pointer + "/attributes/" + own.name,
                         "attribute " + own.name);
    attributes.push_back(
        {.name = own.name, .width = widthOf(view.declaration().find("initial")->type), .declaration = view});
  }
}

Expr EmitterContext::stored(Graph& graph, std::size_t attribute) {
  Attribute& wanted = attributes[attribute];
  wanted.isKept = true;
  return vectorOf(wanted.width, [&](int i) {
    if (wanted.constantAtBirth[i] && !wanted.changes[i]) return word(*wanted.constantAtBirth[i]);
    if (!wanted.stream[i]) wanted.stream[i] = compiled.streamCount++;
    if (wanted.isWord) return graph.stream(*wanted.stream[i], {});
    // A particle whose state is not finite is never stored.
    const Interval born = wanted.changes[i] ? Interval{} : wanted.intervalAtBirth[i];
    const Interval bounds =
        Interval::between(std::max(born.low, -Interval::kLargest), std::min(born.high, Interval::kLargest));
    if (wanted.growth[i] == Growth::None) return graph.stream(*wanted.stream[i], bounds);
    if (!wanted.coarseStream[i]) wanted.coarseStream[i] = compiled.streamCount++;
    return joined(graph, {graph.stream(*wanted.coarseStream[i]), graph.stream(*wanted.stream[i])}, wanted.growth[i],
                  bounds);
  });
}

std::optional<std::size_t> EmitterContext::findCustomAttribute(std::string_view name) const {
  const auto found =
      std::ranges::find(attributes.begin() + attributes::kBuiltinCount, attributes.end(), name, &Attribute::name);
  return found == attributes.end() ? std::nullopt : std::optional<std::size_t>(found - attributes.begin());
}

}  // namespace motes
