// What the compiler knows while it works on one effect: of each of its files, and of one emitter.
#pragma once

#include <array>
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
struct MeshShape;
struct Stride;
struct VectorTables;

struct Run;

/// What all the files of one effect share.
struct Compilation {
  const Catalog& catalog;
  const FileReader& files;
  CompiledEffect& compiled;
  std::vector<Diagnostic> diagnostics{};
  std::deque<CompiledEmitter> hiddenEmitters{};  ///< The points of trails, which follow all others.
  bool hasWorld = false;                         ///< Whether this makes a CompiledEffect::withWorld.
  bool wantsWorld = false;                       ///< Whether a collider has `useWorld`.
  // By path, so that an asset is read once, however many blocks name it.
  std::map<std::string, std::shared_ptr<const MeshGeometry>> meshes{};
  std::map<std::string, std::shared_ptr<ImageShape>> imageShapes{};
  std::map<std::string, std::shared_ptr<const MeshShape>> meshShapes{};
  std::map<std::string, std::shared_ptr<const VectorTables>> vectorFields{};
};

/// The `id` of an emitter or a link or, without one, its name.
std::string_view idOf(const Block& settings);
std::string emitterPointer(std::size_t emitter);

/// One file of the effect, in one of the ways in which it is linked. Names, paths and pointers are that file's.
struct EffectContext {
  const EffectDesc& desc;
  const std::string& path;
  Compilation& shared;
  const Catalog& catalog = shared.catalog;
  const FileReader& files = shared.files;
  CompiledEffect& compiled = shared.compiled;
  std::vector<bool> valueIsUsed = std::vector<bool>(desc.values.size());
  /// Tables made from shapes and paths, by their block's pointer or their asset: each is built once for all programs.
  std::map<std::string, std::vector<Table>, std::less<>> tables{};
  std::map<std::string, std::shared_ptr<MaterialPlan>> materialPlans{};  ///< By their renderer's pointer.

  // The outermost file leaves all these as they are. Its own `scale` and `timeScale` are the world's business.
  EffectContext* outer = nullptr;
  std::optional<BlockView> link{};       ///< In the outer file.
  std::vector<EffectContext*> linked{};  ///< Parallel to EffectDesc::links. Null for one that is switched off.
  std::uint32_t index = 0;               ///< See CompiledEmitter::fileIndex.
  std::size_t firstEmitter = 0, firstGrid = 0;
  std::string prefix{};    ///< Of its emitters' names, such as "hit/".
  std::string idPrefix{};  ///< Likewise of their ids. A link whose id is empty adds nothing.
  std::uint64_t key = 0;   ///< Of its link, and of those above it.
  bool isPlayed = false;   ///< By an event of the outer file.
  bool isPlaced = false;   ///< Whether it or a file above it is moved, turned, scaled or retimed.
  float scale = 1;         ///< Its own.
  float fixedScale = 1;    ///< The mean of its scale within the outermost effect, leaving out what varies.
  float timeScale = 1;     ///< Its seconds for each of the instance's.
  float stepSeconds = 0;   ///< In its seconds.

  /// Whether it is that file, or is linked from it at any depth.
  [[nodiscard]] bool isWithin(const EffectContext& file) const;
  /// How many of the files above it are played by events, up to the last that runs keep track of.
  [[nodiscard]] std::uint32_t linkLevel() const;
  /// Whether an event names that emitter or link in its `play`. One that is switched off counts too, or switching it
  /// off would start what it plays.
  [[nodiscard]] bool plays(std::string_view name) const;
  [[nodiscard]] std::optional<std::size_t> findEmitter(std::string_view name) const;
  [[nodiscard]] const EffectContext* findLinked(std::string_view name) const;
  /// What keys the random numbers of an emitter, a grid or a link with that id.
  [[nodiscard]] std::uint64_t keyOf(std::uint64_t own) const;
  [[nodiscard]] std::uint64_t emitterKey(std::size_t emitter) const;
  /// Among all the effect's, the hidden ones included.
  [[nodiscard]] CompiledEmitter& emitterAt(int emitter) const;

  /// The path to read for an asset that the effect names.
  [[nodiscard]] std::string assetPath(std::string_view named) const;
  const MeshGeometry& mesh(const std::string& asset);

  /// A block is compiled into several programs, so a repeat is left out.
  void report(Severity severity, std::string pointer, std::string cause, int column = 0);
  /// An asset that fails to load is only a warning, so that the effect still plays. `checkAssets` makes it an error.
  void warnOfAsset(const std::string& pointer, std::span<const Diagnostic> errors);
  [[nodiscard]] bool failed() const;
  /// In CompiledEffect::emitters.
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

/// What one event of the file leads to, for one copy of its emitter (see run_layout.h).
struct EventRoute {
  int maxDepth = 0;
  bool isRecursive = false;
  std::optional<std::size_t> children{};  ///< The copy that it spawns into.
  const Run* run = nullptr;               ///< What it plays.
  std::uint32_t hostTag = 0;              ///< See kMaxHostTags.
};

/// An event of the file, one that lays a trail's points, or a spawner of a run's source. An event of the file becomes
/// one for each emitter that it starts, all with the same key, and so with the same chances and ids.
struct EventPlan {
  CompiledEvent compiled;
  std::optional<BlockView> block{};
  float trailInterval = 0;
  EventRoute route{};
  bool posts = false, waits = false;        ///< For the first of those that one event becomes.
  std::optional<std::size_t> trailTiles{};  ///< See tilesOfTrail.
};

/// What the events that spawn into an emitter hand to its particles.
struct Inheritance {
  bool isTarget = false;
  bool color = false, size = false, normal = false;
  /// Whether they can be born where the instance is, and not only along the way of a parent in the world.
  bool followsInstance = false;
};

struct EmitterContext {
  EmitterContext(EffectContext& effectContext, const EmitterDesc& emitterDesc, std::string emitterPointer,
                 CompiledEmitter& result);

  /// An attribute of a stored particle. A part gets a stream here, on its first use, unless it is always the same.
  Expr stored(Graph& graph, std::size_t attribute);
  [[nodiscard]] std::optional<std::size_t> findCustomAttribute(std::string_view name) const;
  [[nodiscard]] bool isSource() const { return compiled.role == CompiledEmitter::Role::RunSources; }
  /// Whether its effect stands anywhere but at the instance, or keeps another time.
  [[nodiscard]] bool isPlaced() const { return run || effect.isPlaced; }
  /// Of its spawners, in its file's seconds.
  [[nodiscard]] double duration() const { return settings.has("duration") ? settings.number("duration") : kMaxSeconds; }

  EffectContext& effect;
  const EmitterDesc& desc;
  std::string pointer;
  CompiledEmitter& compiled;
  BlockView settings, initial;
  std::vector<BlockView> modules;
  std::vector<EventPlan> events;
  std::vector<Attribute> attributes;
  Inheritance inherits;
  const Run* run = nullptr;
  bool spawns = false;           ///< Whether its own spawners run.
  bool hasFixedPosition = true;  ///< Whether CompiledEmitter::position says all.
  /// For each of `runs::` that a program reads from storage.
  std::array<std::optional<std::uint32_t>, runs::kShared> runStreams{};
  /// Set for a hidden emitter, which has no `initial`.
  std::function<Expr(ParticleBuilder&)> hiddenLifetime;
  /// What each step does to the attributes of compile/drawn_state.h.
  std::vector<std::function<void(ParticleBuilder&, const Stride&)>> drawnUpdates;
  bool drifts = false;
  /// The attribute that holds SolverPass::push, if there is one.
  std::optional<std::size_t> push;
};

}  // namespace motes
