// One playing effect.
#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include "compile/clock.h"
#include "compile/compiled_effect.h"
#include "grid/grids.h"
#include "world/particle_store.h"
#include "world/pose.h"
#include "world/solid_motion.h"

namespace motes {

class DeviceLink;
struct DeleteDeviceLink {
  void operator()(DeviceLink* link) const;
};

/// Its count of births so far is floor(base + rate · ticks). A steady rate never touches `base`, so any number of
/// steps can be skipped with the same result.
struct SpawnerState {
  double base = 0, rate = 0;
  Ticks ticks = 0;
};

/// Aligned for std::atomic_ref, on 32-bit targets too.
struct alignas(8) Counters {
  std::uint64_t scheduled = 0;  ///< The next birth's `index`.
  std::uint64_t spawned = 0, dropped = 0, nonFinite = 0;
};

struct EmitterState {
  ParticleStore live;
  Counters counters;
  // Only while a step hands out the room.
  std::uint64_t requested = 0;
  std::uint32_t requests = 0, bornThisStep = 0;

  /// Born since the last step. They are only drawn, and the next step gives birth to them in earnest.
  ParticleStore preview;
  float seconds = 0;
  bool muted = false;
  std::uint8_t fieldSums = 1;  ///< Of `nbody` in the last step, which takes more for tight orbits.
  /// Its particles are on the GPU. Its stores are then empty, but during a ReadBack.
  bool onDevice = false;
  std::uint32_t aliveOnDevice = 0;  ///< As last reported.

  [[nodiscard]] std::uint32_t alive() const { return onDevice ? aliveOnDevice : live.size(); }
};

struct HandSpawn {
  int emitter = 0;
  std::uint32_t count = 0;
  std::uint64_t firstId = 0;
  Ticks time = 0;
  Place position{};
  Vec3 velocity{};
  bool atEmitter = false;  ///< The game gave no position, so a local emitter keeps its own.
};

/// The time that is being stepped or previewed: after `begin`, up to and including `end`.
struct Window {
  Ticks begin = 0, end = 0;
  bool moves = false;  ///< Whether Path::from and Path::to hold.
};

/// The game gives a pose once a frame, and steps fall anywhere among the frames.
struct Path {
  Pose target{};      ///< The latest from the game.
  Pose frameStart{};  ///< At `frameStartTime`.
  Pose atStep{};      ///< At the end of the last step.
  Pose atStop{};
  Ticks frameStartTime = 0;
  Vec3 velocity{};    ///< Through the last step.
  Pose from{}, to{};  ///< The ends of the window.
};

/// The most signals of one instance in one update.
inline constexpr std::uint64_t kMaxSignals = 65536;

/// What the next list of events must tell of an instance. It is kept here so that noting it needs no memory.
struct alignas(8) Notices {
  std::uint64_t signals = 0;  ///< All that were raised, so that those that are dropped can be counted.
  Ticks timeDropped = 0;
  Ticks finishedAt = 0;
};

/// What is left of the present update for an instance that is catching up. See catch_up.h.
struct Ration {
  std::int64_t lastOwedStep = -1;  ///< The steps up to this one are never dropped: they wait for a later update.
  std::int64_t freeSteps = 0, stepsTaken = 0;
  double work = 0;
  double batchShare = 1;  ///< Its part of what a batch costs before it has any particles.
};

/// Whether an instance alone will come to have more particles than Budget::particles.
enum class BudgetOutlook : std::uint8_t { Fits, MayOutgrow, Outgrows };

struct Instance {
  explicit Instance(std::pmr::memory_resource* memory) : handSpawns(memory), colliders(memory), colliderPaths(memory) {}

  // What every step reads comes first, to share cache lines.
  const CompiledEffect* effect = nullptr;  ///< Null while the slot is free.
  Ticks now = 0;
  double carry = 0;  ///< The part of a tick left over.
  double timeScale = 1;
  std::int64_t step = -1, targetStep = -1;
  std::size_t particles = 0;  ///< Trail points included.
  std::uint8_t group = 0;
  bool paused = false;
  bool moving = false;   ///< False promises that it and its solids are still, and that the uniforms hold its pose.
  bool resumed = false;  ///< Until the next update, a move is a teleport.
  bool finished = false;
  bool previewIsCurrent = false;
  bool needsCatchUpPlan = false;
  bool keep = false;

  EmitterState* emitters = nullptr;  ///< These three share one block of the pool.
  SpawnerState* spawners = nullptr;
  float* uniforms = nullptr;
  bool isRationed = false;
  bool suspended = false;  ///< Budget::particles has no room for it, so it is neither stepped nor drawn.
  bool finishReported = false;
  Window window{};
  Notices notices{};
  Ticks stopTime = kNever;
  std::pmr::vector<HandSpawn> handSpawns;
  std::unique_ptr<DeviceLink, DeleteDeviceLink> device;  ///< Null unless a part of it is on the GPU.
  std::unique_ptr<GridSet, DeleteGrids> grids;           ///< Null if the effect has none.

  Handle handle{};
  Ration ration{};
  std::uint32_t seed = 0;
  std::uint32_t jumps = 0;  ///< Trails and ribbons never join what was born either side of one.
  int priority = 0;
  std::optional<Backend> backend{};  ///< The game's choice.
  std::uint64_t playOrder = 0;
  std::uint64_t spawnedByHand = 0;
  Ticks prewarm = 0;
  BudgetOutlook outlook = BudgetOutlook::Fits;  ///< Only while the particle budget is enforced.
  bool hasOwnPrewarm = false;                   ///< The game gave it, so a reload leaves it alone.
  Ticks silentUntil = -1;                       ///< What is prewarmed or sought raises no signals.
  Place anchor{};
  Path path{};
  std::pmr::vector<Collider> colliders;
  std::pmr::vector<ColliderPath> colliderPaths;  ///< Parallel to them while any moves, and otherwise empty.

  [[nodiscard]] std::span<EmitterState> emitterStates() const { return {emitters, effect->emitters.size()}; }
  [[nodiscard]] std::span<float> parameters() const {
    return {uniforms + uniforms::kParameters, 4 * effect->parameters.size()};
  }
  /// For each parameter, whether the game has set it. The others follow the file's defaults through a reload.
  [[nodiscard]] std::span<bool> parametersSet() const {
    return {reinterpret_cast<bool*>(uniforms + effect->uniformCount), effect->parameters.size()};
  }
  /// Whether the file has an emitter at that place.
  [[nodiscard]] bool hasEmitter(int emitter) const {
    return emitter >= 0 && static_cast<std::size_t>(emitter) < effect->emitterNames.size();
  }
  /// Trail points left out.
  [[nodiscard]] std::size_t visibleParticles() const;
  [[nodiscard]] Ticks endOfLastStep() const { return endOfStep(step, effect->stepRate); }
  /// Whether it has started and still owes whole steps, as during a long prewarm.
  [[nodiscard]] bool isBehind() const { return step >= 0 && step < targetStep; }

  /// Gets the block for an effect, with its parameters at their defaults. False if the host has no memory.
  bool attach(Pool& pool, const CompiledEffect& played, const WorldSpace& space);
  /// Gives back the particles and the block.
  void detach(Pool& pool);
  void removeParticles(Pool& pool);
  /// Clamps it to the parameter's limits. False for a wrong id or type, or a number that is not finite.
  bool setParameter(ParameterId parameter, const ParameterValue& value);
  /// Back to before its first step, where it now is.
  void rewind(Pool& pool, const WorldSpace& space);

  /// It has more to do, and will finish again.
  void revive() { finished = finishReported = false; }
  void teleport(const Pose& pose);
  /// A teleport of the game's, which counts among the `jumps` if it goes anywhere.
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
  [[nodiscard]] Pose poseBefore(double seconds) const;

 private:
  [[nodiscard]] Pose poseInFrame(Ticks time) const;
  void writePose(const Pose& pose, Vec3 velocity) const;
  void writeClocks(Ticks time) const;
  void followWithAnchor(const WorldSpace& space);
};

/// Seconds since the emitter's present loop began.
SplitNumber emitterClock(const CompiledEmitter& emitter, Ticks time);

}  // namespace motes
