#include "world/device_link.h"

#include <algorithm>

#include "device/placement.h"
#include "effect/compiled_grid.h"
#include "model/diagnostics.h"
#include "world/birth_inputs.h"

namespace motes {
namespace {

/// A long catch-up asks after this many steps, to learn if the effect has ended.
constexpr int kStepsBetweenReports = 64;

std::array<double, 3> partsOf(const WorldPosition& position) { return {position.x, position.y, position.z}; }
WorldPosition toPosition(const std::array<double, 3>& parts) { return {parts[0], parts[1], parts[2]}; }

HostParticles hostParticlesOf(const EmitterState& state) {
  return {state.live.size(), state.counters,
          [&state](std::uint32_t chunk, std::uint32_t stream) { return &state.live.at(chunk * kChunkLanes, stream); }};
}

void emptyStoresOfDevice(Instance& instance, Pool& pool) {
  for (EmitterState& state : instance.emitterStates()) {
    if (state.onDevice) state.live.release(pool);
  }
}

}  // namespace

void DeleteDeviceLink::operator()(DeviceLink* link) const { delete link; }

bool DeviceLink::connect(WorldContext& world, Instance& instance, const std::shared_ptr<const CompiledEffect>& effect) {
  if (!asksForGpu(*effect, instance.backend)) return true;
  Placement placement =
      place(*effect, instance.backend, world.device ? world.device->whyUnusable() : "the world was given no GPU device",
            world.diagnostics);
  if (placement.isEmpty()) return true;
  auto part = world.device->create(effect, placement);
  if (!part) {
    for (const Diagnostic& problem : part.error().diagnostics) addOnce(problem, world.diagnostics);
    return false;
  }
  instance.device.reset(new DeviceLink(world, std::move(*part), std::move(placement)));
  instance.device->parameters_.resize(instance.parameters().size());
  instance.device->upload(instance);
  return true;
}

void DeviceLink::advance(Instance& instance, std::span<const BirthRun> runs, const Detail& detail, bool preview) {
  // Reactions may give births for as long as there are cells.
  if (!preview && (!runs.empty() || (placement_.grids && (instance.clock.window.begin < instance.clock.stopTime ||
                                                          holdsCells(instance))))) {
    areParametersSteady_ =
        !mayHaveParticles() || (areParametersSteady_ && std::ranges::equal(parameters_, instance.parameters()));
    std::ranges::copy(instance.parameters(), parameters_.begin());
    lastBirthStep_ = instance.clock.step;
  }
  if (!preview) lastStep_ = instance.clock.step;
  if (!preview && instance.clock.window.end <= instance.clock.stopTime) lastUnstoppedStep_ = lastStep_;
  describe(instance, runs, detail, preview);
  part_->advance(step_);
  areBoundsRequested_ = false;
  if (preview || ++stepsUnreported_ < kStepsBetweenReports) return;
  // A seek or a prewarm is no frame, so it may wait. That also keeps it from queueing minutes of work.
  receive(instance, !instance.clock.raisesSignals());
  requestReport(instance);
}

void DeviceLink::beginDrawing(const Instance& instance) {
  describe(instance, {}, {}, true);
  part_->beginDrawing(step_);
}

void DeviceLink::describe(const Instance& instance, std::span<const BirthRun> runs, const Detail& detail,
                          bool preview) {
  const CompiledEffect& effect = *instance.effect;
  const Window& window = instance.clock.window;
  const auto fromAnchor = [&](const Pose& pose) {
    return Transform{pose.position - instance.path.anchor, pose.rotation, pose.scale};
  };
  const auto secondsUntil = [&](Ticks end) {
    return static_cast<float>(toSeconds(std::max<Ticks>(end - window.begin, 1)));
  };
  const bool stops = window.moves && instance.clock.stopTime < window.end;
  step_.end = window.end;
  step_.to = fromAnchor(instance.poseBefore(0));
  step_.from = window.moves ? fromAnchor(instance.path.from) : step_.to;
  step_.spawnerTo = stops ? fromAnchor(instance.path.atStop) : step_.to;
  step_.seconds = secondsUntil(window.end);
  step_.spawnerSeconds = secondsUntil(stops ? instance.clock.stopTime : window.end);
  step_.seed = instance.seed;
  step_.isPreview = preview;
  step_.raisesSignals = !preview && instance.clock.raisesSignals();
  step_.uniforms = {instance.uniforms, effect.uniformCount};
  step_.colliders.clear();
  for (std::size_t i = 0; i < instance.colliders.size(); ++i) step_.colliders.push_back(sweptCollider(instance, i));
  step_.emitters.clear();
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    step_.emitters.push_back({static_cast<float>(birthShare(effect.emitters[i], instance, detail)),
                              longestLife(effect.emitters[i], instance, intervals_),
                              instance.emitters[i].counters.scheduled});
  }
  step_.births.clear();
  for (BirthRun run : runs) {
    thin(run, birthShare(effect.emitters[run.emitter], instance, detail));
    if (run.count() == 0) continue;
    const BirthInputs shared = sharedBirthInputs(effect.emitters[run.emitter], run);
    step_.births.push_back({.emitter = run.emitter,
                            .firstId = run.firstId,
                            .count = run.count(),
                            .shortLived = countShortLived(run, step_.emitters[run.emitter].longestLife),
                            .firstRemaining = run.firstRemaining,
                            .spacing = run.spacing,
                            .origin = loadVector(&shared[births::kOrigin]),
                            .sourceVelocity = loadVector(&shared[births::kSourceVelocity]),
                            .addedVelocity = loadVector(&shared[births::kAddedVelocity]),
                            .followsPath = run.source == BirthRun::Source::Spawner && window.moves,
                            .atEmitter = shared[births::kAtEmitter] != 0});
  }
}

void DeviceLink::shift(const Instance& instance, Vec3 offset) {
  requestReport(instance);  // The signals so far are measured from the old anchor.
  part_->shift(offset);
}

void DeviceLink::forgetReports(Instance& instance) {
  reportedAlive_ = 0;
  for (EmitterState& state : instance.emitterStates()) {
    state.aliveOnDevice = state.onDevice ? state.live.size() : 0;
    reportedAlive_ += state.aliveOnDevice;
  }
  lastStep_ = lastBirthStep_ = lastUnstoppedStep_ = reportedStep_ = -1;
  areParametersSteady_ = areBoundsRequested_ = false;
  bounds_.clear();
  lights_.clear();
}

void DeviceLink::removeParticles(Instance& instance) {
  part_->removeParticles();
  forgetReports(instance);
}

void DeviceLink::upload(Instance& instance) {
  for (std::size_t i = 0; i < placement_.emitters.size(); ++i) instance.emitters[i].onDevice = placement_.emitters[i];
  std::vector<HostParticles> emitters(placement_.emitters.size());
  std::ranges::transform(instance.emitterStates(), emitters.begin(), hostParticlesOf);
  part_->upload(emitters);
  if (placement_.grids) uploadGrids(instance);
  forgetReports(instance);
  emptyStoresOfDevice(instance, world_.pool);
}

void DeviceLink::requestReport(const Instance& instance, bool hasBounds) {
  stepsUnreported_ = 0;
  areBoundsRequested_ = hasBounds;
  part_->requestReport({lastStep_, partsOf(instance.path.anchor), partsOf(world_.space.shift), hasBounds});
}

void DeviceLink::receive(Instance& instance, bool wait) {
  while (const DeviceReport* report = part_->nextReport(wait)) takeIn(instance, *report);
}

void DeviceLink::takeIn(Instance& instance, const DeviceReport& report) {
  reportedStep_ = report.stamp.step;
  reportedAlive_ = instance.particles = 0;
  for (std::size_t i = 0; i < report.emitters.size(); ++i) {
    EmitterState& state = instance.emitters[i];
    if (state.onDevice) {
      const auto& [alive, counters] = report.emitters[i];
      state.counters = {state.counters.scheduled, counters.spawned, counters.dropped, counters.nonFinite};
      reportedAlive_ += state.aliveOnDevice = alive;
    }
    instance.particles += state.alive();
  }
  const std::uint64_t kept =
      std::min<std::uint64_t>(countSignals(instance, report.signalsRaised), report.signals.size());
  for (const DeviceReport::Signal& signal : std::span(report.signals).first(kept))
    raise(instance, report.stamp, signal);
  if (!report.stamp.hasBounds) return;
  reportedShift_ = toPosition(report.stamp.shift);
  fitsInMemory([&] {
    bounds_.assign(report.bounds.begin(), report.bounds.end());
    lights_.assign(report.lights.begin(), report.lights.end());
  });
}

void DeviceLink::raise(const Instance& instance, const Stamp& stamp, const DeviceReport::Signal& signal) {
  const WorldSpace& space = world_.space;
  const std::int64_t step = instance.clock.step - (static_cast<std::uint32_t>(instance.clock.step) - signal.step);
  const CompiledEffect& effect = *instance.effect;
  // The device counts the grids after the emitters.
  const bool isOfGrid = signal.emitter >= effect.emitters.size();
  const int grid = isOfGrid ? static_cast<int>(signal.emitter - effect.emitters.size()) : -1;
  const int emitter = isOfGrid ? -1 : effect.emitters[signal.emitter].owner;
  const std::string& name = isOfGrid ? effect.grids[grid]->raisers[signal.event].signal
                                     : effect.emitters[signal.emitter].events[signal.event].signal;
  static_cast<void>(signals_.add(
      {{.type = Event::Type::Signal,
        .instance = instance.handle,
        .signal = name,
        .position = space.positionOut(toPosition(stamp.anchor) + signal.position),
        .velocity = space.vectorOut(signal.velocity),
        .normal = space.vectorOut(signal.normal),
        .seconds = instance.clock.playedSeconds(endOfStep(step, instance.effect->stepRate), signal.remaining),
        .userData = instance.userData,
        .emitter = emitter,
        .grid = grid,
        .source = isOfGrid ? effect.gridInfos[grid].name : effect.emitterNames[emitter],
        .particle = signal.particle},
       signal.order}));
}

Vec3 DeviceLink::shiftSinceReport() const { return world_.space.vectorOut(world_.space.shift - reportedShift_); }

DeviceReport::RendererBounds DeviceLink::reportedBounds(std::size_t renderer) const {
  if (renderer >= bounds_.size() || bounds_[renderer].shown == 0) return {};
  DeviceReport::RendererBounds bounds = bounds_[renderer];
  const Vec3 shift = shiftSinceReport();
  for (Bounds* box : {&bounds.positions, &bounds.extents}) *box = {box->min + shift, box->max + shift};
  return bounds;
}

ReadBack::ReadBack(WorldContext& world, Instance& instance) : pool_(world.pool), instance_(instance) {
  if (!instance.device) return;
  if (instance.device->placement().grids) awaitGrids(instance);
  const DeviceScope scope(world.device);
  DeviceInstance& part = instance.device->part();
  // The particles are on the CPU only while this ReadBack lasts, so the byte budget doesn't count them.
  world.memory.setLimit(Budget::kUnlimited);
  const bool fits = fitsInMemory([&] {
    swapped_ = part.readCounts();
    for (std::size_t i = 0; i < swapped_.size(); ++i) {
      EmitterState& state = instance.emitters[i];
      if (!state.onDevice) continue;
      const std::uint32_t alive = swapped_[i].alive;
      if (state.live.grow(world.pool, instance.effect->emitters[i].streamCount, alive) < alive) throw std::bad_alloc();
      part.download(i, hostParticlesOf(state));
      swapped_[i].counters.scheduled += state.counters.scheduled;
    }
  });
  world.memory.setLimit(world.budget.bytes);
  if (!fits) {
    emptyStoresOfDevice(instance, pool_);
    throw std::bad_alloc();
  }
  swapCounters();
}

ReadBack::~ReadBack() {
  swapCounters();
  if (instance_.device) emptyStoresOfDevice(instance_, pool_);
}

void ReadBack::swapCounters() {
  for (std::size_t i = 0; i < swapped_.size(); ++i) {
    if (instance_.emitters[i].onDevice) std::swap(instance_.emitters[i].counters, swapped_[i].counters);
  }
}

}  // namespace motes
