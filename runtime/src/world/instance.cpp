#include "world/instance.h"

#include <algorithm>
#include <bit>

#include "base/hashing.h"
#include "base/out_of_memory.h"
#include "base/words.h"
#include "effect/gradient_parameter.h"
#include "world/device_link.h"
#include "world/run_tables.h"

namespace motes {
namespace {

/// Within this distance of its anchor, a float holds a particle's position to a tenth of a millimetre.
constexpr float kAnchorReach = 1024;

float asUniform(std::uint32_t word) { return std::bit_cast<float>(word); }

}  // namespace

SplitNumber emitterClock(const CompiledEmitter& emitter, Ticks time) {
  const Ticks local = std::max<Ticks>(time - emitter.delay, 0);
  return splitClock(emitter.loop ? local % emitter.duration : local);
}

std::size_t Instance::visibleParticles() const {
  std::size_t count = particles;
  for (std::size_t i = effect->emitterNames.size(); i < effect->emitters.size(); ++i)
    count -= effect->emitters[i].role == CompiledEmitter::Role::Particles ? 0 : emitters[i].alive();
  return count;
}

bool Instance::attach(Pool& pool, const CompiledEffect& played, const WorldSpace& space) {
  const std::size_t emitterBytes = played.emitters.size() * sizeof(EmitterState);
  const std::size_t spawnerBytes = played.spawnerCount * sizeof(SpawnerState);
  const std::size_t tableBytes = played.tableColumns.size() * sizeof(KeyedTable);
  const std::size_t pointBytes = played.points.size() * sizeof(PointPath);
  const std::size_t firstPoint = emitterBytes + spawnerBytes + tableBytes;
  std::byte* block = pool.allocate(firstPoint + pointBytes + played.uniformCount * sizeof(float) +
                                   played.parameters.size() * sizeof(bool));
  if (!block) return false;
  if (!played.grids.empty()) grids = makeGrids(played, spawnRequests.get_allocator().resource());
  if (!played.grids.empty() && !grids) {
    pool.release(block);
    return false;
  }
  effect = &played;
  clock.stepRate = played.stepRate;
  clock.effectTimeScale = played.timeScale;
  emitters = reinterpret_cast<EmitterState*>(block);
  spawners = reinterpret_cast<SpawnerState*>(block + emitterBytes);
  points = pointBytes > 0 ? reinterpret_cast<PointPath*>(block + firstPoint) : nullptr;
  uniforms = reinterpret_cast<float*>(block + firstPoint + pointBytes);
  std::uninitialized_value_construct_n(emitters, played.emitters.size());
  std::uninitialized_value_construct_n(spawners, played.spawnerCount);
  std::uninitialized_value_construct_n(uniforms, played.uniformCount);
  std::ranges::uninitialized_value_construct(parametersSet());
  for (std::size_t i = 0; i < played.tableColumns.size(); ++i)
    std::construct_at(&runTables()[i], KeyedTable{.stride = KeyedTable::strideFor(played.tableColumns[i])});

  uniforms[uniforms::kSlot] = asUniform(handle.index);
  uniforms[uniforms::kZUp] = space.up == UpAxis::Y ? 0 : space.up == UpAxis::Z ? 1 : -1;
  for (const CompiledSupply& supply : played.supplies)
    uniforms[supply.firstFlag + supply_flags::kIsStandIn] = uniforms[supply.firstFlag + supply_flags::kIsInEffect] = 1;
  writeDefaultParameters(played, uniforms);
  putPointsAtDefaults(*this, space.unitsPerMetre);
  return true;
}

void Instance::detach(Pool& pool) {
  device.reset();
  removeParticles(pool);
  pool.release(reinterpret_cast<std::byte*>(emitters));
  grids.reset();
  textures.clear();
  supplies.clear();
  effect = nullptr;
}

bool Instance::setParameter(ParameterId parameter, const ParameterValue& value, const WorldSpace& space) {
  using Type = ParameterValue::Type;
  const auto index = static_cast<std::size_t>(parameter);
  if (index >= effect->parameters.size() ||
      !std::ranges::all_of(value.values, [](float part) { return std::isfinite(part); })) {
    return false;
  }
  const Type type = effect->parameters[index].fallback.type;
  if (type == Type::Point && (value.type == Type::Vec3 || value.type == Type::Point)) {
    const std::optional<Pose> pose = space.poseIn({.position = loadVector(value.values)});
    if (!pose) return false;
    movePoint(*this, static_cast<std::uint32_t>(parameter), pose->position);
    parametersSet()[index] = true;
    return true;
  }
  if (value.type != type) return false;
  if (value.type == ParameterValue::Type::Gradient &&
      !writeGradient(value.gradient, uniforms + effect->gradientSlots[index]))
    return false;
  const auto keepTexture = [&] {
    textures.resize(effect->parameters.size());
    textures[index] = value.texture;
  };
  if (value.type == ParameterValue::Type::Texture && (value.texture.empty() || !fitsInMemory(keepTexture)))
    return false;
  const Interval limits = effect->parameterLimits[index];
  const std::size_t width = value.type == ParameterValue::Type::Float ? 1 : 4;
  for (std::size_t i = 0; i < width; ++i) {
    const float clamped = std::clamp(value.values[i], limits.low, limits.high);
    noteParameterChange(*this, 4 * index + i, clamped);
    parameters()[4 * index + i] = clamped;
  }
  parametersSet()[index] = true;
  return true;
}

bool Instance::wouldPlayAlike(ParameterId parameter, const ParameterValue& value, const WorldSpace& space) const {
  using Type = ParameterValue::Type;
  const auto index = static_cast<std::size_t>(parameter);
  if (index >= effect->parameters.size()) return true;
  const auto isSame = [](float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
  };
  switch (effect->parameters[index].fallback.type) {
    case Type::Texture: return true;
    case Type::Point: {
      const auto point = std::ranges::find(effect->points, index, &PointParameter::parameter) - effect->points.begin();
      return parametersSet()[index] && points[point].target == space.positionIn(loadVector(value.values));
    }
    case Type::Gradient: {
      std::array<float, kGradientSlots> slots{};
      return writeGradient(value.gradient, slots.data()) &&
             std::ranges::equal(slots, std::span(uniforms + effect->gradientSlots[index], kGradientSlots), isSame);
    }
    default: {
      const Interval limits = effect->parameterLimits[index];
      const std::size_t width = value.type == Type::Float ? 1 : 4;
      return std::ranges::equal(std::span(value.values).first(width), parameters().subspan(4 * index, width), isSame,
                                [&](float part) { return std::clamp(part, limits.low, limits.high); });
    }
  }
}

void Instance::removeParticles(Pool& pool) {
  for (EmitterState& emitter : emitterStates()) {
    emitter.live.release(pool);
    emitter.preview.release(pool);
  }
  releaseRunTables(*this, pool);
  if (device) device->removeParticles(*this);
  particles = 0;
  previewIsCurrent = false;
}

void Instance::stop(Pool& pool) {
  if (clock.stopTime != kNever) return;
  previewIsCurrent = false;
  clock.stopTime = clock.now;
  path.atStop = path.frameStart;
  // A suspended instance that is stopped would only come back to fade away.
  if (std::exchange(life.suspended, false)) removeParticles(pool);
}

void Instance::rewind(Pool& pool, const WorldSpace& space) {
  removeParticles(pool);
  for (EmitterState& emitter : emitterStates()) emitter.counters = {};
  std::fill_n(spawners, effect->spawnerCount, SpawnerState{});
  spawnRequests.clear();
  requestedParticles = 0;
  clock.rewind(effect->prewarm);
  life.revive();
  rest.isPristine = true;
  path.jumps = 0;
  path.frameStartTime = clock.now;
  path.anchor = path.target.position;
  writeAnchor(space);
  writeSeed();
  if (grids) rewindGrids(*this);
  if (device) device->upload(*this);
  teleport(path.target);
}

void Instance::teleport(const Pose& pose) {
  path.standAt(pose);
  previewIsCurrent = false;
  writePose(pose, {});
  settleSolids(*this);
  if (points) settlePoints(*this);
  settleSupplies(*this);
}

void Instance::jump(const Pose& pose) {
  if (pose != path.atStep || pose != path.atStop) ++path.jumps;
  teleport(pose);
}

void Instance::beginStep(const WorldSpace& space) {
  clock.window = {clock.endOfLastStep(), endOfStep(clock.step + 1, clock.stepRate), false};
  uniforms[uniforms::kStep] = asUniform(static_cast<std::uint32_t>(++clock.step));
  uniforms[uniforms::kAhead] = 0;
  if (effect->readsClocks) writeClocks(clock.window.end);
  if (path.moving) {
    rest.isPristine = false;
    clock.window.moves = path.beginStep(clock);
    writePose(path.atStep, path.velocity);
    const bool pointsMove = points && sweepPointsThroughStep(*this);
    const bool solidsMove = effect->sweepSlot && sweepSolidsThroughStep(*this);
    path.moving =
        pointsMove || solidsMove || clock.window.moves || path.to != path.target || path.frameStart != path.target;
  }
  const Vec3 strayed = loadVector(uniforms + uniforms::kOrigin);
  // Solvers magnify rounding, so a small instance of theirs needs positions as fine, for its size, as a whole one has.
  const float reach = kAnchorReach * (effect->hasSolvers ? std::clamp(uniforms[uniforms::kScale], 1e-4F, 1.F) : 1);
  if (dot(strayed, strayed) > reach * reach) followWithAnchor(space);
}

void Instance::followWithAnchor(const WorldSpace& space) {
  const Vec3 offset = path.atStep.position - path.anchor;
  if (device && !fitsInMemory([&] { device->shift(*this, offset); })) return;
  path.anchor = path.anchor + offset;
  for (std::size_t i = 0; i < effect->emitters.size(); ++i) {
    const ParticleStore& store = emitters[i].live;
    for (const auto [stream, axis] : effect->emitters[i].anchored) {
      const float shift = std::array{offset.x, offset.y, offset.z}[axis];
      for (std::uint32_t particle = 0; particle < store.size(); ++particle) store.at(particle, stream) -= shift;
    }
  }
  writeAnchor(space);
  writePose(path.atStep, path.velocity);
  showPointsAtStep(*this);
}

void Instance::skipTo(std::int64_t lastSkipped) {
  clock.step = lastSkipped;
  if (!path.moving) return;
  path.atStep = path.poseInFrame(clock.endOfLastStep(), clock.now);
  skipPoints(*this);
}

void Instance::beginPreview() {
  const Ticks shown = clock.isBehind() ? clock.endOfLastStep() : clock.now;
  clock.window = {clock.endOfLastStep(), shown, path.moving && path.atStep != path.target};
  uniforms[uniforms::kStep] = asUniform(static_cast<std::uint32_t>(clock.step));
  uniforms[uniforms::kAhead] = clock.step < 0 ? 0 : static_cast<float>(toSeconds(shown - clock.window.begin));
  if (effect->readsClocks) writeClocks(shown);
  if (!path.moving) return;
  const bool isSliver = 8 * uniforms[uniforms::kAhead] <= effect->stepSeconds;
  writePose(path.target, path.beginPreview(clock.window, isSliver));
  if (points) sweepPointsToNow(*this);
  if (effect->sweepSlot) sweepSolidsToNow(*this);
}

void Instance::showLastStep() {
  uniforms[uniforms::kStep] = asUniform(static_cast<std::uint32_t>(clock.step));
  uniforms[uniforms::kAhead] = 0;
  writeClocks(clock.endOfLastStep());
  writePose(path.atStep, path.velocity);
  showPointsAtStep(*this);
  previewIsCurrent = false;
}

void Instance::writePose(const Pose& pose, Vec3 velocity) const {
  const Vec3 scale = pose.scale;
  uniforms[uniforms::kJumps] = asUniform(path.jumps);
  uniforms[uniforms::kScale] = pose.meanScale();
  uniforms[uniforms::kHandedness] = ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0) ? -1 : 1;
  store(pose.position - path.anchor, uniforms + uniforms::kOrigin);
  store(pose.axes(), uniforms + uniforms::kBasis);
  store(pose.inverseAxes(), uniforms + uniforms::kInverse);
  store(velocity, uniforms + uniforms::kVelocity);
}

void Instance::writeClocks(Ticks time) const {
  const SplitNumber own = splitClock(std::max<Ticks>(time, 0));
  uniforms[uniforms::kClock] = own.coarse;
  uniforms[uniforms::kClock + 1] = own.fine;
  uniforms[uniforms::kStopped] = clock.stopTime < time ? 1 : 0;
  for (const CompiledEmitter& emitter : std::span(effect->emitters).first(effect->emitterNames.size())) {
    const SplitNumber seconds = emitterClock(emitter, time);
    uniforms[emitter.clockSlot] = seconds.coarse;
    uniforms[emitter.clockSlot + 1] = seconds.fine;
  }
}

void Instance::writeAnchor(const WorldSpace& space) const {
  store(path.anchor - WorldPosition{}, uniforms + uniforms::kAnchor);
  store(space.shifted(path.anchor), uniforms + uniforms::kWorldAnchor);
}

void Instance::writeSeed() const { storeWord(mix32(seed + 1), uniforms[uniforms::kSeed]); }

}  // namespace motes
