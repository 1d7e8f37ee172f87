// An effect, ready to play. Nothing changes it after the compiler has made it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/ticks.h"
#include "cpu/executable.h"
#include "effect/compiled_renderer.h"
#include "effect/compiled_supply.h"
#include "effect/inputs.h"
#include "effect/reach_plan.h"
#include "effect/solver_pass.h"
#include "motes/effect.h"
#include "program/estimate.h"

namespace motes {

struct CompiledGrid;

/// The most particles that one emitter can have.
inline constexpr std::uint32_t kMaxCapacity = 1U << 24U;

struct CompiledSpawner {
  enum class Kind : std::uint8_t { Rate, Burst, Distance };

  Kind kind = Kind::Rate;
  std::uint64_t firstId = 0;
  /// Particles a second, for each burst, or for each metre. With none, `amountProgram` gives it for each step or burst.
  std::optional<double> amount{};
  Executable amountProgram{};
  Estimate amountEstimate{};
  Ticks firstBurst = 0, interval = 0;
  /// Bursts in one loop. Endless ones get as many as fit before kNever.
  std::int64_t cycles = 1;
  /// Cycles with no interval between them make one burst, whose count is the sum of this many from `amountProgram`.
  std::int64_t draws = 1;
  /// Whether `amountProgram` reads uniforms::kClock, as it does for a link's animated values.
  bool readsClock = false;
};

enum class Trigger : std::uint8_t { Death, Birth, Collision, Time, Distance, Arrive };

struct CompiledEvent {
  Trigger trigger = Trigger::Death;
  std::uint64_t key = 0;
  int target = -1;  ///< The children's emitter, if it has any.
  std::string signal{};
  int maxDepth = 0;
  bool isRecursive = false;  ///< Whether its children can lead back to its own emitter.
  bool inheritsNormal = false;
  /// Its velocity is then no vector, but a trail's count of tiles and its particle's index: see compile/drawn_state.h.
  bool passesTiles = false;
  int grid = -1;  ///< Where it leaves a cell of `material`, if it does.
  CellMaterial material{};
  Estimate children{};  ///< For each occurrence.
  Estimate probability{};
  Estimate interval{};  ///< For Trigger::Time.
  Estimate spacing{};   ///< For Trigger::Distance.
  /// Whether its outputs are in the instance's effect and not in the world, and whether its children's inputs must be.
  /// A program in a run or a placed link converts for itself, and then both are false.
  bool isLocal = false, targetIsLocal = false;
  std::uint32_t firstPayload = 0;  ///< The output of the first of its target's CompiledEmitter::payload.
  bool waits = false;              ///< Its parent outlives its lifetime for as long as its run goes on.
  /// Set if it is a spawner within runs (see compile/run_source.h). Its times are then in its file's seconds.
  std::optional<CompiledSpawner> spawner{};
};

/// Outputs that go into one of the instance's tables: whether to post, a key of two words, and the table's columns.
struct Posting {
  std::uint32_t table = 0, firstOutput = 0;
};

/// Runs on an emitter's stored particles before each step.
struct RollCall {
  Executable program;
  Posting posting;
};

/// What, besides its lifetime, decides how long a particle lives.
struct Lifespan {
  bool isForever = false;
  bool waits = false;         ///< For the runs of its events.
  bool endsWithHost = false;  ///< It dies with the particle that its run is attached to.
  /// For a run's source: a stopped instance has it give no births, and doesn't wait for it to finish.
  bool pausesWhenStopped = false;

  [[nodiscard]] bool mayOutliveLifetime() const { return isForever || waits; }
};

/// For an emitter whose births the world must admit run by run. Its payload starts with the run's id.
struct CountsByRun {
  std::uint32_t capacity = kMaxCapacity;  ///< For each run.
  std::array<std::uint32_t, 2> id{};      ///< The streams of the run's.
  /// The streams of the index, its coarse part first, if a parent's children read theirs.
  std::optional<std::array<std::uint32_t, 2>> index{};
};

/// A stream that holds one axis of a position in the world, and so moves with the instance's anchor.
struct AnchoredStream {
  std::uint32_t stream = 0, axis = 0;
};

/// One number of a particle's state, by the name that hashes and snapshots know it by.
struct StateField {
  std::string name;
  std::optional<std::uint32_t> stream;  ///< With none, every particle has `constant`.
  std::uint32_t constant = 0;
  bool isWord = false;
  /// The coarse part of another field (see program/growth.h). It is 0 where a snapshot lacks it, and 0 is not hashed.
  bool isCoarse = false;
};

inline constexpr std::string_view kCoarseSuffix = ".coarse";
/// Starts the name of a field that only renderers read. It is saved, but not hashed.
inline constexpr std::string_view kDrawnPrefix = "drawn:";

struct CompiledEmitter {
  enum class Role : std::uint8_t { Particles, TrailPoints, RunSources };

  std::string name{};
  Role role = Role::Particles;
  std::string file{}, pointer{};  ///< Where it is declared, for diagnostics.
  std::uint32_t fileIndex = 0;    ///< 0 for the outermost file. A linked one comes after the file that links it.
  std::uint64_t key = 0;
  /// Identifies the emitter across a rename. It is `key` or, for a trail's points, `key` combined with the trail's.
  std::uint64_t identity = 0;
  /// The index by which the game knows it: its own or, for a hidden emitter, that of the one that it serves. An emitter
  /// that plays in several kinds of run has a hidden copy for each but the first.
  int owner = 0;
  bool enabled = true;
  bool local = false;
  Vec3 position{};      ///< In the outermost effect. It is 0 for one that moves, whose spawn program adds the rest.
  float timeScale = 1;  ///< Its file's seconds for each of the instance's. Ages and velocities are in the former.
  bool isInRun = false, isCarried = false;  ///< See RunKind.
  std::vector<int> hosts{};                 ///< The emitters that its runs are attached to.
  bool hasCapacity = true;                  ///< False if the file leaves it to settleCapacities.
  std::uint32_t capacity = 0;
  std::uint32_t reservation = 0;  ///< Its capacity on a GPU, where all of it takes memory from the start.
  /// The most births in one step of particles that are sure to die within it, and so take no room.
  std::uint32_t mostShortLived = 0;
  Ticks delay = 0, duration = kNever;
  bool loop = false;
  Quality quality = Quality::Low;
  std::optional<Vec2> lod{};
  Backend backend = Backend::Cpu;
  /// The feature that keeps this emitter off the GPU, such as "a chain", for the warning. Empty if there is none.
  std::string_view needsCpu{};

  std::vector<CompiledSpawner> spawners{};
  std::uint32_t firstSpawner = 0;  ///< Among all the effect's.
  std::vector<CompiledEvent> events{};
  std::vector<CompiledRenderer> renderers{};

  std::vector<StateField> fields{};  ///< In order of name.
  std::uint32_t streamCount = 0;
  std::uint32_t clockSlot = 0;  ///< The coarse part. The fine one follows.
  std::uint32_t turnPeriod = 1;
  bool readsIndex = false;

  /// Gives birth, advances by the rest of the step, and writes every stream.
  Executable spawn{};
  Executable update{};
  /// Finds the events between the last step and the moment being drawn. It writes nothing.
  Executable lookAhead{};
  Executable inspect{};
  std::vector<SolverPass> passes{};
  /// For passes in a run or a placed link: it gives a solvers::FrameRecord.
  std::optional<Executable> solverFrames{};
  /// The rows of `runs::` that each birth must be given. None until the compiler knows them.
  std::optional<std::vector<std::uint8_t>> payload{};
  std::vector<Posting> postings{};  ///< Of the spawn, update and look-ahead programs alike.
  std::optional<RollCall> rollCall{};
  std::optional<CountsByRun> countsByRun{};
  std::vector<AnchoredStream> anchored{};

  Estimate lifetime{};  ///< In the instance's seconds.
  Lifespan lifespan{};
  bool mayDieEarly = false;
  bool diesOnAnyContact = false;
  std::optional<ReachPlan> reach{};

  [[nodiscard]] const StateField* findField(std::string_view field) const;
};

struct AssetUse {
  std::string path;  ///< Ready for the FileReader.
  std::string pointer;
  bool isMesh = false, isVectorField = false;
  std::string file{};  ///< That has the pointer.
};

struct PointParameter {
  std::uint32_t parameter = 0;  ///< Its index among all the parameters.
  std::uint32_t slot = 0;       ///< The first of its uniforms. See `point_slots` in inputs.h.
};

struct CompiledEffect {
  std::string name{}, path{};
  std::uint64_t fingerprint = 0, simulationHash = 0;  ///< See fingerprint.h.
  std::uint32_t seed = 0;
  int stepRate = 60;
  float stepSeconds = 0;
  Ticks prewarm = 0;
  float scale = 1;
  double timeScale = 1;
  bool blendsInGamma = false;
  /// When the last spawner is done: kNever if one is endless, or if there is none and only the game can spawn.
  Ticks end = kNever;

  std::vector<ParameterInfo> parameters{};
  std::vector<Interval> parameterLimits{};
  std::vector<std::uint32_t> gradientSlots{};  ///< For each parameter that is a gradient: see gradient_parameter.h.
  std::vector<PointParameter> points{};
  /// Those of the files, and then the hidden ones.
  std::vector<CompiledEmitter> emitters{};
  std::vector<std::string> emitterNames{};    ///< Only those of the files.
  std::vector<int> stepOrder{};               ///< Of all emitters. Hosts come before the runs that follow them.
  std::vector<std::uint32_t> tableColumns{};  ///< For each of the tables that an instance has.
  /// For each of those, the first that is posted just the same, as when one particle hosts several runs. The CPU fills
  /// only that one.
  std::vector<std::uint32_t> tablesToRead{};
  std::vector<GridInfo> gridInfos{};
  std::vector<std::shared_ptr<const CompiledGrid>> grids{};  ///< Parallel to them.
  std::size_t gridCells = 0;                                 ///< Of them all.
  std::vector<std::string> linkedFiles{};
  std::vector<AssetUse> assets{};
  std::vector<CompiledSupply> supplies{};
  std::vector<Diagnostic> warnings{};

  std::uint32_t uniformCount = 0, spawnerCount = 0;
  std::optional<std::uint32_t> sweepSlot{};      ///< See `sweep` in inputs.h.
  std::vector<std::uint32_t> sweptParameters{};  ///< The indices of parameters that move or shape a solid.
  bool readsClocks = false;
  bool castsRays = false;
  bool hasSolvers = false;
  bool raisesSignals = false;
  /// The same effect with the game's world in place of each collider that has `useWorld`; null if none has. Only a
  /// world with a ray caster plays it, so the others pay nothing for rays.
  std::shared_ptr<const CompiledEffect> withWorld{};
  const CompiledEffect* loaded = nullptr;  ///< In a `withWorld`: the effect that owns it, which is what the game knows.

  [[nodiscard]] std::optional<ParameterId> findParameter(std::string_view wanted) const;
  /// Four numbers for each, as an instance holds them.
  [[nodiscard]] std::vector<float> defaultParameters() const;
};

}  // namespace motes
