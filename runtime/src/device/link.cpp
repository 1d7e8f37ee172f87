#include "device/link.h"

#include <algorithm>

#include "draw/list_data.h"
#include "effect/compiled_grid.h"
#include "model/diagnostics.h"
#include "sim/grid/device_grid.h"
#include "world/world_state.h"

namespace motes {
namespace {

/// A long catch-up asks after this many steps, to learn if the effect has ended.
constexpr int kStepsBetweenReports = 64;

}  // namespace

void DeleteDeviceLink::operator()(DeviceLink* link) const { delete link; }

bool DeviceLink::connect(WorldState& world, Instance& instance, const std::shared_ptr<const CompiledEffect>& effect) {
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

DeviceLink::DeviceLink(WorldState& world, std::unique_ptr<DeviceInstance> part, Placement placement)
    : world_(world),
      part_(std::move(part)),
      placement_(std::move(placement)),
      parameters_(&world.memory),
      signals_(&world.memory),
      looks_(&world.memory),
      lights_(&world.memory) {}

void DeviceLink::advance(Instance& instance, std::span<const BirthRun> runs, const Detail& detail, bool preview) {
  // Reactions may give births for as long as there are cells.
  if (!preview &&
      (!runs.empty() || (placement_.grids && (instance.window.begin < instance.stopTime || holdsCells(instance))))) {
    areParametersSteady_ =
        !mayHaveParticles() || (areParametersSteady_ && std::ranges::equal(parameters_, instance.parameters()));
    std::ranges::copy(instance.parameters(), parameters_.begin());
    lastBirthStep_ = instance.step;
  }
  part_->advance(instance, runs, detail, preview);
  isLookedAt_ = false;
  if (preview || ++stepsUnreported_ < kStepsBetweenReports) return;
  // A seek or a prewarm is no frame, so it may wait. That also keeps it from queueing minutes of work.
  receive(instance, instance.window.end <= instance.silentUntil);
  requestReport(instance);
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
  lastBirthStep_ = reportedStep_ = -1;
  areParametersSteady_ = isLookedAt_ = false;
  looks_.clear();
  lights_.clear();
}

void DeviceLink::removeParticles(Instance& instance) {
  part_->removeParticles();
  forgetReports(instance);
}

void DeviceLink::upload(Instance& instance) {
  for (std::size_t i = 0; i < placement_.emitters.size(); ++i) instance.emitters[i].onDevice = placement_.emitters[i];
  part_->upload(instance);
  if (placement_.grids) uploadGrids(instance);
  forgetReports(instance);
  for (EmitterState& state : instance.emitterStates()) {
    if (!state.onDevice) continue;
    state.live.clear();
    state.live.shrink(world_.pool);
  }
}

void DeviceLink::requestReport(const Instance& instance, bool hasLooks) {
  stepsUnreported_ = 0;
  isLookedAt_ = hasLooks;
  part_->requestReport({lastBirthStep_, instance.anchor, world_.space.shift, hasLooks});
}

void DeviceLink::receive(Instance& instance, bool wait) {
  while (const DeviceReport* report = part_->nextReport(wait)) takeIn(instance, *report);
}

void DeviceLink::takeIn(Instance& instance, const DeviceReport& report) {
  reportedStep_ = report.stamp.lastBirthStep;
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
  if (!report.stamp.hasLooks) return;
  lookShift_ = report.stamp.shift;
  fitsInMemory([&] {
    looks_.assign(report.looks.begin(), report.looks.end());
    lights_.assign(report.lights.begin(), report.lights.end());
  });
}

void DeviceLink::raise(const Instance& instance, const Stamp& stamp, const DeviceReport::Signal& signal) {
  const WorldSpace& space = world_.space;
  const std::int64_t step = instance.step - (static_cast<std::uint32_t>(instance.step) - signal.step);
  const CompiledEffect& effect = *instance.effect;
  const std::size_t emitters = effect.emitters.size();
  const std::string& name = signal.emitter < emitters
                                ? effect.emitters[signal.emitter].events[signal.event].signal
                                : effect.grids[signal.emitter - emitters]->raisers[signal.event].signal;
  static_cast<void>(signals_.add(
      {{.type = Event::Type::Signal,
        .instance = instance.handle,
        .signal = name,
        .position = space.placeOut(stamp.anchor + signal.position),
        .velocity = space.vectorOut(signal.velocity),
        .normal = space.vectorOut(signal.normal),
        .seconds = toSeconds(endOfStep(step, instance.effect->stepRate) - instance.prewarm) - signal.remaining},
       signal.order}));
}

Vec3 DeviceLink::shiftSinceLook() const { return world_.space.vectorOut(world_.space.shift - lookShift_); }

DeviceReport::Look DeviceLink::look(std::size_t renderer) const {
  if (renderer >= looks_.size() || looks_[renderer].shown == 0) return {};
  DeviceReport::Look look = looks_[renderer];
  const Vec3 shift = shiftSinceLook();
  for (Bounds* box : {&look.places.bounds, &look.extents.bounds}) *box = {box->min + shift, box->max + shift};
  return look;
}

void DeviceLink::addLights(const draw::Frustum& frustum, DrawListData& list) const {
  for (Light light : lights_) {
    light.position = light.position + shiftSinceLook();
    if (frustum.sees({light.position, {light.radius, light.radius, light.radius}}))
      list.lights[list.lights.grow(1)] = light;
  }
}

std::span<Instance* const> linkedInstances(WorldState& world) {
  world.chosen.clear();
  if (!world.device) return {};
  for (Instance& instance : world.instances) {
    if (instance.device) world.chosen.push_back(&instance);
  }
  return world.chosen;
}

ReadBack::ReadBack(WorldState& world, Instance& instance) : world_(world), instance_(instance) {
  if (!instance.device) return;
  if (instance.device->placement().grids) awaitGrids(instance);
  // They are only passing through, so the budget doesn't count them.
  world.memory.setLimit(Budget::kUnlimited);
  fitsInMemory([&] { counters_ = instance.device->part().download(instance, world.pool); });
  world.memory.setLimit(world.budget.bytes);
  if (counters_.empty() && !instance.effect->emitters.empty()) {
    emptyStores();
    throw std::bad_alloc();
  }
  for (std::size_t i = 0; i < counters_.size(); ++i) {
    EmitterState& state = instance.emitters[i];
    if (!state.onDevice) continue;
    counters_[i].scheduled += state.counters.scheduled;
    std::swap(state.counters, counters_[i]);
  }
}

ReadBack::~ReadBack() {
  if (!instance_.device) return;
  for (std::size_t i = 0; i < counters_.size(); ++i) {
    if (instance_.emitters[i].onDevice) instance_.emitters[i].counters = counters_[i];
  }
  emptyStores();
}

void ReadBack::emptyStores() {
  for (EmitterState& state : instance_.emitterStates()) {
    if (!state.onDevice) continue;
    state.live.clear();
    state.live.shrink(world_.pool);
  }
}

std::vector<Diagnostic> World::takeDiagnostics() { return std::exchange(state_->diagnostics, {}); }

void World::synchronize() {
  for (Instance* instance : linkedInstances(*state_)) {
    fitsInMemory([&] {
      instance->device->receive(*instance, true);
      if (instance->device->placement().grids) awaitGrids(*instance);
    });
  }
}

}  // namespace motes
