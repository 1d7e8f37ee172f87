// One playing effect.
#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/keyed_table.h"
#include "effect/clock.h"
#include "effect/compiled_effect.h"
#include "world/grid/grids.h"
#include "world/particle_store.h"
#include "world/path.h"
#include "world/point_paths.h"
#include "world/rest.h"
#include "world/solid_motion.h"
#include "world/supply.h"

namespace motes {

class DeviceLink;
struct DeleteDeviceLink {
  void operator()(DeviceLink* link) const;
};

/// A spawner's count of births so far is floor(base + rate · ticks). A steady rate never touches `base`, so any number
/// of steps can be skipped with the same result.
struct SpawnerState {
  double base = 0, rate = 0;
  Ticks ticks = 0;
};

/// Its first cache line is all that a step with no births or a drawing with no preview reads.
struct alignas(Pool::kLine) EmitterState {
  ParticleStore live;
  // Only while a step hands out the room.
  std::uint64_t requested = 0;
  std::uint32_t requests = 0, bornThisStep = 0;
  float seconds = 0;
  bool muted = false;
  bool unseen = false;         ///< As Lifecycle::unseen, where other emitters may be in view.
  std::uint8_t fieldSums = 1;  ///< Of `nbody` in the last step, which takes more for tight orbits.
  /// Its particles are on the GPU. Its stores are then empty, except during a ReadBack.
  bool onDevice = false;
  std::uint32_t aliveOnDevice = 0;  ///< As last reported.
  bool hasPreview = false;          ///< False promises that `preview` is empty.

  /// Born since the last step. They are only drawn, and the next step gives birth to them in earnest.
  ParticleStore preview;
  Counters counters;

  [[nodiscard]] std::uint32_t alive() const { return onDevice ? aliveOnDevice : live.size(); }
};

struct SpawnRequest {
  int emitter = 0;
  std::uint32_t count = 0;
  std::uint64_t firstId = 0;
  Ticks time = 0;
  WorldPosition position{};
  Vec3 velocity{};
  bool atEmitter = false;  ///< The game gave no position, so a local emitter keeps its own.
};

/// The most signals of one instance in one update.
inline constexpr std::uint64_t kMaxSignals = 65536;

/// What the game has yet to be told of an instance, in events. It is kept here so that noting it needs no memory.
struct alignas(8) Notices {
  std::uint64_t signals = 0;  ///< All that were raised, so that those that are dropped can be counted.
  Ticks timeDropped = 0;
  Ticks finishedAt = 0;
};

struct Lifecycle {
  bool keep = false;       ///< It isn't freed when it finishes.
  bool suspended = false;  ///< Budget::particles has no room for it, so it is neither stepped nor drawn.
  bool finished = false, finishReported = false;
  bool asleep = false;  ///< Its clock runs on, and its steps are put off. See sleep.h.
  bool unseen = false;  ///< It is proven to be out of the present extraction's view.

  [[nodiscard]] bool isDrawn() const { return !suspended && !unseen; }
  /// The instance has more to do, and will finish again.
  void revive() { finished = finishReported = false; }
  /// True once for each time that it finishes.
  bool takeFinish() { return finished && !std::exchange(finishReported, true); }
};

/// The work that an instance may still spend on catching up in the present update. See catch_up.h.
class WorkAllowance {
 public:
  /// No limit.
  WorkAllowance() = default;
  /// The free steps are taken whatever they cost. `batchShare` is the instance's part of a batch's fixed cost.
  WorkAllowance(std::int64_t freeSteps, double work, double batchShare)
      : isLimited_(true), freeSteps_(freeSteps), work_(work), batchShare_(batchShare) {}

  [[nodiscard]] bool isLimited() const { return isLimited_; }
  [[nodiscard]] bool isSpent() const { return isLimited_ && stepsTaken_ >= freeSteps_ && work_ <= 0; }
  [[nodiscard]] std::int64_t stepsTaken() const { return stepsTaken_; }
  [[nodiscard]] double batchShare() const { return batchShare_; }

  void chargeStep(double work) {
    ++stepsTaken_;
    work_ -= work;
  }
  void spendFreeSteps() { stepsTaken_ = freeSteps_; }
  /// Leaves at least half of the free steps untaken.
  void refundFreeSteps() { stepsTaken_ = std::min(stepsTaken_, freeSteps_ / 2); }

 private:
  bool isLimited_ = false;
  std::int64_t freeSteps_ = 0, stepsTaken_ = 0;
  double work_ = 0, batchShare_ = 1;
};

struct alignas(Pool::kLine) Instance {
  explicit Instance(std::pmr::memory_resource* memory)
      : spawnRequests(memory),
        colliders(memory),
        colliderPaths(memory),
        textures(memory),
        supplies(memory),
        rest(memory) {}

  // What every step reads shares a few cache lines: from the flags that end `path` to the one that begins `allowance`.
  Path path{};
  const CompiledEffect* effect = nullptr;  ///< Null while the slot is free.
  Handle handle{};
  Lifecycle life{};
  std::uint8_t group = 0;
  bool previewIsCurrent = false;
  InstanceClock clock{};
  std::size_t particles = 0;         ///< Trail points included.
  EmitterState* emitters = nullptr;  ///< These four share one block of the pool with the run tables.
  SpawnerState* spawners = nullptr;
  PointPath* points = nullptr;  ///< Parallel to CompiledEffect::points, and null if there are none.
  float* uniforms = nullptr;
  std::pmr::vector<SpawnRequest> spawnRequests;
  std::unique_ptr<DeviceLink, DeleteDeviceLink> device;  ///< Null unless a part of it is on the GPU.
  std::unique_ptr<GridSet, DeleteGrids> grids;           ///< Null if the effect has none.
  WorkAllowance allowance{};

  Notices notices{};
  std::uint32_t seed = 0;
  int priority = 0;
  std::optional<Backend> backend{};  ///< The game's choice.
  std::uint64_t playOrder = 0;
  std::uint64_t userData = 0;
  std::uint64_t requestedParticles = 0;  ///< By World::spawn so far. Their ids follow from it.
  std::pmr::vector<Collider> colliders;
  std::pmr::vector<ColliderPath> colliderPaths;  ///< One for each collider while any moves, and otherwise empty.
  std::pmr::vector<std::pmr::string> textures;   ///< By parameter. Empty, or too few, where the game has set none.
  Supplies supplies;
  Rest rest;

  /// How many instances ahead a pass over thousands of them should call `prefetch`.
  static constexpr std::size_t kFetchedAhead = 16;
  /// Of what every step reads.
  void prefetch() const {
    const auto* const last = reinterpret_cast<const std::byte*>(&allowance);
    for (const auto* line = reinterpret_cast<const std::byte*>(&path.moving); line <= last; line += Pool::kLine)
      motes::prefetch(line);
  }
  [[nodiscard]] std::span<EmitterState> emitterStates() const { return {emitters, effect->emitters.size()}; }
  [[nodiscard]] std::span<KeyedTable> runTables() const {
    return {reinterpret_cast<KeyedTable*>(spawners + effect->spawnerCount), effect->tableColumns.size()};
  }
  [[nodiscard]] std::span<float> parameters() const {
    return {uniforms + uniforms::kParameters, 4 * effect->parameters.size()};
  }
  /// For each parameter, whether the game has set it. The others follow the file's defaults through a reload.
  [[nodiscard]] std::span<bool> parametersSet() const {
    return {reinterpret_cast<bool*>(uniforms + effect->uniformCount), effect->parameters.size()};
  }
  /// The path that a texture parameter has now.
  [[nodiscard]] std::string_view texture(std::size_t parameter) const {
    return parameter < textures.size() && !textures[parameter].empty() ? std::string_view(textures[parameter])
                                                                       : effect->parameters[parameter].fallback.texture;
  }
  /// Whether the file has an emitter of that index.
  [[nodiscard]] bool hasEmitter(int emitter) const {
    return emitter >= 0 && static_cast<std::size_t>(emitter) < effect->emitterNames.size();
  }
  /// The count of particles, without trail points and the sources of runs.
  [[nodiscard]] std::size_t visibleParticles() const;

  /// Gets the block for an effect, with its parameters at their defaults. False if the host has no memory.
  bool attach(Pool& pool, const CompiledEffect& played, const WorldSpace& space);
  /// Gives back the particles and the block.
  void detach(Pool& pool);
  void removeParticles(Pool& pool);
  /// Clamps the value to the parameter's limits. False for a wrong id or type, or a number that is not finite.
  bool setParameter(ParameterId parameter, const ParameterValue& value, const WorldSpace& space);
  /// Whether `setParameter` would leave its particles playing just as they do.
  [[nodiscard]] bool wouldPlayAlike(ParameterId parameter, const ParameterValue& value, const WorldSpace& space) const;
  /// Stops the spawners. It must be awake.
  void stop(Pool& pool);
  /// Goes back to before the first step, but keeps the present pose.
  void rewind(Pool& pool, const WorldSpace& space);

  /// Adds a frame to its clock, and returns whether it has steps to take.
  bool advanceClock(double seconds) {
    const Ticks before = clock.now;
    const bool wasCaughtUp = clock.step == clock.targetStep;
    if (path.moving) path.frameStartTime = before;
    clock.advance(seconds, life.finished);
    previewIsCurrent = previewIsCurrent && clock.now == before && wasCaughtUp;
    return clock.targetStep > clock.step && !life.suspended;
  }
  void teleport(const Pose& pose);
  /// A teleport of the game's, which counts among Path::jumps if it goes anywhere.
  void jump(const Pose& pose);
  /// Sets the window to the next step, and the uniforms to its end.
  void beginStep(const WorldSpace& space);
  /// Takes every step up to that one as done.
  void skipTo(std::int64_t lastSkipped);
  /// Sets the window to the time since the last step, and the uniforms to now.
  void beginPreview();
  /// Sets the uniforms to the end of the last step.
  void showLastStep();
  void writeAnchor(const WorldSpace& space) const;
  void writeSeed() const;

  /// Where it was, that long before the end of the window.
  [[nodiscard]] Pose poseBefore(double seconds) const { return path.poseBefore(clock.window, seconds); }

 private:
  void writePose(const Pose& pose, Vec3 velocity) const;
  void writeClocks(Ticks time) const;
  void followWithAnchor(const WorldSpace& space);
};

/// Seconds since the emitter's present loop began.
SplitNumber emitterClock(const CompiledEmitter& emitter, Ticks time);

}  // namespace motes
