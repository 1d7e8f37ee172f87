#include "effect/reach.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "effect/population.h"

namespace motes {
namespace {

/// Calls `visit(first, count)` for the uniforms that stay as they are while an instance is left alone.
template <class Visit>
void forEachSteadyUniform(const CompiledEffect& effect, Visit visit) {
  const auto parameters = static_cast<std::uint32_t>(effect.parameters.size());
  visit(uniforms::kScale, 1U);
  visit(uniforms::kOrigin, uniforms::kAnchor - uniforms::kOrigin);
  visit(uniforms::kParameters, 4 * parameters);
  for (const PointParameter& point : effect.points) visit(point.slot, point_slots::kSlots);
  if (effect.sweepSlot) visit(*effect.sweepSlot, sweep::kParameters + sweep::kParameterSlots * parameters);
}

/// What an effect's axes do to lengths, beyond its mean scale.
struct Stretch {
  float most = 1;
  bool isRigid = true;
};

Stretch stretchOf(std::span<const Interval> parts) {
  constexpr float kRounding = 1e-5F;
  const std::array boxes{IntervalBox::load(parts, 0), IntervalBox::load(parts, 3), IntervalBox::load(parts, 6)};
  float longest = 1, shortest = 1, sumOfSquares = 0;
  bool isSquare = true;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const float size = length(boxes[i].magnitude());
    longest = std::max(longest, size);
    shortest = std::min(shortest, size);
    sumOfSquares += size * size;
    isSquare = isSquare && length(boxes[i].halfSize()) < kRounding &&
               std::abs(dot(boxes[i].middle(), boxes[(i + 1) % 3].middle())) < kRounding;
  }
  if (!isSquare) return {std::max(std::sqrt(sumOfSquares), std::numbers::sqrt3_v<float>), false};
  return {longest, longest - shortest < kRounding};
}

IntervalBox widened(const IntervalBox& box) { return box.padded(box.halfSize() * 0.25F); }

}  // namespace

bool isReachPlanned(const CompiledEffect& effect) {
  return std::ranges::all_of(effect.emitters, [](const CompiledEmitter& emitter) { return emitter.reach.has_value(); });
}

ReachForecast::ReachForecast(std::pmr::memory_resource* memory)
    : uniforms_(memory),
      born_(memory),
      slots_(memory),
      streams_(memory),
      scratch_(memory),
      generation_(memory),
      children_(memory),
      renderers_(memory),
      drawn_(memory) {}

bool ReachForecast::areAlike(const CompiledEffect& effect, const float* uniforms, const float* others) {
  bool same = true;
  forEachSteadyUniform(effect, [&](std::uint32_t first, std::uint32_t count) {
    same = same && std::equal(uniforms + first, uniforms + first + count, others + first);
  });
  return same;
}

void ReachForecast::knowUniforms() {
  uniforms_.assign(effect_->uniformCount, {});
  forEachSteadyUniform(*effect_, [&](std::uint32_t first, std::uint32_t count) {
    std::transform(given_ + first, given_ + first + count, uniforms_.begin() + first, Interval::exactly);
  });
  // The draw programs then give the level world, from the anchor.
  uniforms_[uniforms::kZUp] = Interval::exactly(0);
  IntervalBox().store(uniforms_, uniforms::kWorldAnchor);
}

bool ReachForecast::run(const CompiledEffect& effect, const float* uniforms) {
  if (!isReachPlanned(effect)) return false;
  effect_ = &effect;
  given_ = uniforms;
  knowUniforms();
  const std::size_t count = effect.emitters.size();
  renderers_.clear();
  children_.assign(count, std::nullopt);
  for (std::size_t i = 0; i < count; ++i) {
    const CompiledEmitter& emitter = effect.emitters[i];
    for (const CompiledRenderer& renderer : emitter.renderers)
      renderers_.push_back({static_cast<int>(i), renderer.pointEmitter, &renderer});
    if (emitter.spawners.empty()) continue;
    const Vec3 inWorld =
        loadVector(uniforms + uniforms::kOrigin) + loadAxes(uniforms + uniforms::kBasis)(emitter.position);
    children_[i] = Births{{IntervalBox::at(emitter.local ? emitter.position : inWorld), {}}};
  }

  constexpr int kMostGenerations = 12;
  for (int depth = 0; std::ranges::any_of(children_, [](const auto& each) { return each.has_value(); }); ++depth) {
    if (depth == kMostGenerations) return false;
    generation_ = children_;
    children_.assign(count, std::nullopt);
    for (std::size_t i = 0; i < count; ++i) {
      if (generation_[i] && effect.emitters[i].enabled &&
          !followGeneration(static_cast<int>(i), *generation_[i], depth))
        return false;
    }
  }
  drawn_.assign(count, std::nullopt);
  for (const Renderer& renderer : renderers_) addDrawn(renderer);
  return true;
}

bool ReachForecast::followGeneration(int emitter, const Births& births, int depth) {
  const CompiledEmitter& compiled = effect_->emitters[emitter];
  const Stretch stretch = stretchOf(evaluate(compiled.reach->axes, {}));
  giveBirth(compiled, births, depth);
  const std::optional<MotionBounds> motion = travel(compiled, compiled.local || stretch.isRigid);
  return motion && addChildren(compiled, *motion, depth) && addFootprints(emitter, stretch.most);
}

// It follows world/birth_inputs.cpp.
void ReachForecast::giveBirth(const CompiledEmitter& emitter, const Births& births, int depth) {
  std::array<Interval, births::kRun> rows{};
  births.source.position.store(rows, births::kOrigin);
  births.source.velocity.store(rows, births::kSourceVelocity);
  IntervalBox().store(rows, births::kAddedVelocity);
  IntervalBox().padded(births.isTurned ? 1.001F : 0).store(rows, births::kNormal);
  const Axes axes = emitter.local ? Axes{} : loadAxes(given_ + uniforms::kBasis);
  std::uint32_t row = births::kBasis;
  for (const Vec3 axis : {axes.x, axes.y, axes.z})
    (births.isTurned ? IntervalBox().padded(1.001F * length(axis)) : IntervalBox::at(axis))
        .store(rows, std::exchange(row, row + 3));
  rows[births::kRemaining] = Interval::between(0, 1.001F * effect_->stepSeconds);
  rows[births::kSize] = births.size;
  rows[births::kDepth] = Interval::exactly(static_cast<float>(depth));
  rows[births::kAtEmitter] = Interval::exactly(depth == 0 ? 1 : 0);
  const std::span<const Interval> born = evaluate(emitter.reach->birth, rows);
  born_.assign(born.begin(), born.end());
  // A particle that is born with NaN dies.
  for (Interval& slot : born_) slot.maybeNan = !std::isfinite(slot.magnitude());
}

void ReachForecast::letAttributesChange(const ReachPlan& plan) {
  for (const std::uint32_t slot : plan.changedSlots) slots_[slot] = Interval::anyFinite();
  const std::span<const Interval> changed = evaluate(plan.changes, slots_);
  for (std::size_t i = 0; i < changed.size(); ++i)
    slots_[plan.changedSlots[i]] = hullOf(born_[plan.changedSlots[i]], changed[i]);
}

// Forces may depend on where particles are, so it guesses at that. If the forces within the guess can't take a
// particle out of it, then none ever leaves.
std::optional<MotionBounds> ReachForecast::travel(const CompiledEmitter& emitter, bool isRigid) {
  constexpr int kMostGuesses = 10;
  const ReachPlan& plan = *emitter.reach;
  const float step = effect_->stepSeconds * emitter.timeScale;
  const float seconds = std::max(born_[ReachPlan::kLifetime].high, 0.F) + static_cast<float>(kMarginSteps) * step;
  if (!(seconds < kMaxSeconds) || emitter.lifespan.mayOutliveLifetime() ||
      std::ranges::count(plan.changedSlots, ReachPlan::kLifetime) > 0)
    return std::nullopt;
  const Journey journey{
      {IntervalBox::load(born_, ReachPlan::kPosition), IntervalBox::load(born_, ReachPlan::kVelocity)},
      seconds,
      step,
      isRigid};
  age_ = Interval::between(0, seconds);
  slots_ = born_;
  const auto assume = [&](const MotionBounds& motion) {
    motion.position.store(slots_, ReachPlan::kPosition);
    motion.velocity.store(slots_, ReachPlan::kVelocity);
    letAttributesChange(plan);
  };
  MotionBounds guess = journey.birth;
  for (int round = 0; round < kMostGuesses; ++round) {
    assume(guess);
    const std::optional<MotionBounds> found = boundTravel(journey, plan, evaluate(plan.motion, slots_));
    if (!found) break;
    if (guess.position.contains(found->position) && guess.velocity.contains(found->velocity)) {
      assume(*found);
      return found;
    }
    guess = {widened(hullOf(guess.position, found->position)), widened(hullOf(guess.velocity, found->velocity))};
  }
  return std::nullopt;
}

// It follows compile/events.cpp and world/raise_events.cpp.
bool ReachForecast::addChildren(const CompiledEmitter& parent, const MotionBounds& motion, int depth) {
  if (parent.events.empty()) return true;
  const IntervalBox drift = IntervalBox::load(evaluate(parent.reach->motion, slots_), motion_outputs::kDrift);
  const std::span<const Interval> drawn = evaluate(parent.reach->presented, slots_);
  const IntervalBox drawnPosition = IntervalBox::load(drawn, presented_outputs::kPosition);
  // A collision gives the particle's own place and rebound, and the other events give it as it is drawn.
  MotionBounds own{hullOf(motion.position, drawnPosition),
                   hullOf(motion.velocity + drift, IntervalBox::load(drawn, presented_outputs::kVelocity))};
  // One that is drawn elsewhere takes its last step's way along.
  if (!drawnPosition.contains(motion.position) || !motion.position.contains(drawnPosition))
    own.position = own.position.padded(motion.position.halfSize() * 2);
  if (!own.position.isBounded() || !own.velocity.isBounded()) return false;

  const Vec3 origin = loadVector(given_ + uniforms::kOrigin);
  const Axes basis = loadAxes(given_ + uniforms::kBasis), inverse = loadAxes(given_ + uniforms::kInverse);
  for (const CompiledEvent& event : parent.events) {
    if (event.target < 0 || depth >= event.maxDepth) continue;
    Births births{own, hullOf(drawn[presented_outputs::kSize], Interval::exactly(1)), event.inheritsNormal};
    // Only an event of the file may give 1 in place of the parent's size.
    if (effect_->emitters[event.target].role == CompiledEmitter::Role::TrailPoints)
      births.size = drawn[presented_outputs::kSize];
    if (event.isLocal && !event.targetIsLocal)
      births.source = {own.position.transformed(basis).shifted(origin), own.velocity.transformed(basis)};
    if (!event.isLocal && event.targetIsLocal)
      births.source = {own.position.shifted(origin * -1).transformed(inverse), own.velocity.transformed(inverse)};
    if (event.passesTiles) births.source.velocity = IntervalBox().padded(Interval::kLargest);
    std::optional<Births>& all = children_[event.target];
    all = !all ? births
               : Births{{hullOf(all->source.position, births.source.position),
                         hullOf(all->source.velocity, births.source.velocity)},
                        hullOf(all->size, births.size),
                        all->isTurned || births.isTurned};
  }
  return true;
}

bool ReachForecast::addFootprints(int emitter, float stretch) {
  streams_.clear();
  for (const std::optional<std::uint32_t>& slot : effect_->emitters[emitter].reach->slotOfStream)
    streams_.push_back(slot ? slots_[*slot] : Interval{});
  for (Renderer& renderer : renderers_) {
    if (renderer.emitter != emitter && renderer.pointEmitter != emitter) continue;
    const CompiledRenderer& compiled = *renderer.compiled;
    const DrawProgram& program = renderer.emitter == emitter ? compiled.program : compiled.pointProgram;
    if (!program.footprint) return false;
    const std::span<const Interval> outputs = evaluate(*program.footprint, streams_);
    const bool followsAxes = compiled.kind == CompiledRenderer::Kind::Mesh || compiled.material.facing == Facing::Plane;
    Footprint found{IntervalBox::load(outputs, 0), outputs[3].magnitude() * (followsAxes ? stretch : 1)};
    if (!found.centres.isBounded() || !(found.radius < 1e12F)) return false;
    if (renderer.footprint)
      found = {hullOf(found.centres, renderer.footprint->centres), std::max(found.radius, renderer.footprint->radius)};
    renderer.footprint = found;
  }
  return true;
}

void ReachForecast::addDrawn(const Renderer& renderer) {
  // Extraction rounds the scale of a material's lengths, by up to a tenth.
  constexpr float kRoundedScale = 1.12F;
  // For the rounding in many steps.
  constexpr float kShareOfSize = 0.01F, kShareOfDistance = 2e-3F, kLeastMetres = 0.01F;
  if (!renderer.footprint) return;
  const CompiledRenderer& compiled = *renderer.compiled;
  const auto& [centres, radius] = *renderer.footprint;
  const float scale = given_[uniforms::kScale];
  const float offsets = std::abs(compiled.material.cameraOffset) + std::abs(compiled.material.vertexOffset);
  // A smoothed strand bulges by less than a third of the way from one control point to the next.
  const float bulge = compiled.smoothing > 0 ? 2 * length(centres.halfSize()) / 3 : 0;
  IntervalBox box = centres.padded(radius + bulge + offsets * scale * compiled.linkScale * kRoundedScale);
  box = box.padded(length(box.halfSize()) * kShareOfSize + length(box.middle()) * kShareOfDistance +
                   scale * kLeastMetres);
  std::optional<IntervalBox>& drawn = drawn_[renderer.emitter];
  drawn = drawn ? hullOf(*drawn, box) : box;
}

}  // namespace motes
