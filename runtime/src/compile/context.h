// What the compiler knows while it works on one effect, and on one emitter of it.
#pragma once

#include <array>
#include <bitset>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "effect/compiled_effect.h"
#include "model/block_view.h"
#include "model/effect_file.h"
#include "motes/host.h"

namespace motes {

class ParticleBuilder;
class ImageShape;
struct MaterialPlan;
struct MeshGeometry;
struct Stride;

struct EffectContext {
  const EffectDesc& desc;
  const Catalog& catalog;
  const FileReader& files;
  CompiledEffect& compiled;
  std::deque<CompiledEmitter> hiddenEmitters{};
  std::vector<Diagnostic> diagnostics{};
  std::vector<bool> valueIsUsed{};
  /// Tables made from shapes and paths, by their block's pointer or their asset: each is built once for all programs.
  std::map<std::string, std::vector<Table>, std::less<>> tables{};
  // By path, so that an asset is read once, however many blocks name it.
  std::map<std::string, std::shared_ptr<const MeshGeometry>> meshes{};
  std::map<std::string, std::shared_ptr<ImageShape>> imageShapes{};
  std::map<std::string, std::shared_ptr<MaterialPlan>> materialPlans{};  ///< By their renderer's pointer.

  /// The path to read for an asset that the effect names.
  [[nodiscard]] std::string assetPath(std::string_view named) const;
  const MeshGeometry& mesh(const std::string& path);

  /// A block is compiled into several programs, so a repeat is left out.
  void report(Severity severity, std::string pointer, std::string cause, int column = 0);
  /// An asset that fails to load is only a warning, so that the effect still plays. `checkAssets` makes it an error.
  void warnOfAsset(const std::string& pointer, std::span<const Diagnostic> errors);
  [[nodiscard]] bool failed() const;
  [[nodiscard]] int emitterIndex(std::string_view name) const;
  /// The blocks of a list that are switched on, each with the key of its random numbers.
  [[nodiscard]] std::vector<BlockView> enabledBlocks(const std::vector<Block>& blocks, Family family,
                                                     const std::string& pointer) const;
};

/// The attributes that every particle has. A designer's own follow them.
namespace attributes {
enum : std::uint8_t {
  kPosition,
  kVelocity,
  kLifetime,
  kSize,
  kScale,
  kColor,
  kRotation,
  kOrientation,
  kMass,
  kCharge,
  kId,           ///< Two words.
  kBirthStep,    ///< A word. Ages are counted in whole steps, so they never drift.
  kBirthOffset,  ///< The age at the end of that step.
  // These are kept only if something reads them after the birth.
  kIndex,
  kDepth,
  kParent,  ///< Two words: the parent's id, or 0.
  kNormal,  ///< Of the shape, where it was born.
  kTravelled,
  kJumps,  ///< A word: how often the instance had jumped by its birth.
  kBuiltinCount,
};
}  // namespace attributes

struct Attribute {
  std::string name;
  int width = 1;
  bool isWord = false;
  bool isKept = true;
  std::optional<BlockView> declaration{};           ///< For a designer's own.
  std::function<Expr(ParticleBuilder&)> atBirth{};  ///< For a solver's, or a renderer's.

  // For each part.
  std::array<std::optional<std::uint32_t>, 4> constantAtBirth{};
  std::array<Interval, 4> intervalAtBirth{};
  std::array<bool, 4> changes{};
  std::array<std::optional<std::uint32_t>, 4> stream{};
  /// A part that grows has its coarse part in a second stream.
  std::array<Growth, 4> growth{};
  std::array<std::optional<std::uint32_t>, 4> coarseStream{};
};

/// An event of the file, or one that lays a trail's points.
struct EventPlan {
  CompiledEvent compiled;
  std::optional<BlockView> block{};
  float trailInterval = 0;
  std::optional<std::size_t> trailTiles{};  ///< See tilesOfTrail.
};

/// What the events that spawn into an emitter hand to its particles.
struct Inheritance {
  bool isTarget = false;
  bool color = false, size = false, normal = false;
  /// Whether they can be born where the instance is, and not only along the way of a parent in the world.
  bool followsInstance = false;
  /// The emitters whose events can lead to this one, directly or not. Each is its own ancestor.
  std::bitset<kMaxEmitters> ancestors{};
};

struct EmitterContext {
  EmitterContext(EffectContext& effectContext, const EmitterDesc& emitterDesc, std::string emitterPointer,
                 CompiledEmitter& result);

  /// An attribute of a stored particle. A part gets a stream here, on its first use, unless it is always the same.
  Expr stored(Graph& graph, std::size_t attribute);
  [[nodiscard]] std::optional<std::size_t> findCustomAttribute(std::string_view name) const;

  EffectContext& effect;
  const EmitterDesc& desc;
  std::string pointer;
  CompiledEmitter& compiled;
  BlockView settings, initial;
  std::vector<BlockView> modules;
  std::vector<EventPlan> events;
  std::vector<Attribute> attributes;
  Inheritance inherits;
  /// Set for the points of a trail, whose lifetime is the trail's and whose random numbers are their parent's.
  std::function<Expr(ParticleBuilder&)> trailLifetime;
  /// What each step does to the attributes of compile/drawn_state.h.
  std::vector<std::function<void(ParticleBuilder&, const Stride&)>> drawnUpdates;
  bool drifts = false;
  /// The attribute that holds SolverPass::push, if there is one.
  std::optional<std::size_t> push;
};

}  // namespace motes
