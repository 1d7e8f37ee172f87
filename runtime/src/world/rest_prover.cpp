#include "world/rest_prover.h"

#include <algorithm>

#include "base/out_of_memory.h"
#include "world/horizon.h"
#include "world/routine.h"

namespace motes {
namespace {

/// Each takes about as long as ten steps of its instance. One that is placed like the last needs none.
constexpr int kProofsInTurn = 8;

}  // namespace

ReachBox placeBox(const ReachBox& box, const Instance& instance, const WorldSpace& space) {
  const Vec3 middle = space.positionOut(instance.path.anchor + box.middle);
  // Far from the origin, floats round what is drawn and the camera's planes alike.
  const float rounding = 4e-6F * length(middle);
  return {middle, absolute(space.vectorOut(box.halfSize)) + Vec3{rounding, rounding, rounding}};
}

void placeBounds(Instance& instance, const WorldSpace& space) {
  const std::span<const ReachBox> boxes = instance.rest.emitterBoxes;
  IntervalBox all = IntervalBox::at(boxes[0].middle);
  for (const ReachBox& box : boxes) all = hullOf(all, IntervalBox::around(box.middle, box.halfSize));
  instance.rest.box = placeBox({all.middle(), all.halfSize()}, instance, space);
}

void RestProver::beginTurn() {
  lastProven_ = nullptr;
  proofsLeft_ = kProofsInTurn;
}

void RestProver::beginSettling(Instance& instance) {
  Rest& rest = instance.rest;
  rest.stage = Rest::Stage::Settling;
  rest.dueStep = instance.clock.step;
  if (rest.isPristine) return;
  // The living may have been born under other parameters, and their children are born where they take them.
  const std::optional<Horizon> horizon = findHorizon(instance, population_);
  if (horizon) rest.dueStep += longestLifetime(instance) + horizon->steps;
  if (!horizon) rest.stage = Rest::Stage::Unbounded;
}

void RestProver::findBounds(Instance& instance) {
  Rest& rest = instance.rest;
  rest.stage = Rest::Stage::Unbounded;
  if (!reach_.run(*instance.effect, instance.uniforms)) return;
  // One that draws nothing gets the instance's position.
  rest.emitterBoxes.assign(instance.effect->emitters.size(), {instance.path.target.position - instance.path.anchor});
  for (std::size_t i = 0; i < rest.emitterBoxes.size(); ++i) {
    if (const std::optional<IntervalBox>& box = reach_.drawnBy(i))
      rest.emitterBoxes[i] = {box->middle(), box->halfSize()};
  }
  const std::optional<Routine> routine = findRoutine(instance, population_);
  rest.routine = routine.value_or(Routine{});
  rest.stage = routine ? Rest::Stage::Sleepy : Rest::Stage::Bounded;
}

void RestProver::prove(Instance& instance, const WorldSpace& space) {
  Rest& rest = instance.rest;
  if (!isLeftAlone(instance) || instance.clock.step < instance.clock.targetStep) return;
  if (!isReachPlanned(*instance.effect)) rest.stage = Rest::Stage::Unbounded;
  if (rest.stage == Rest::Stage::Changed) beginSettling(instance);
  if (rest.stage != Rest::Stage::Settling || instance.clock.step < rest.dueStep) return;

  const bool isLikeLast = lastProven_ && lastProven_->effect == instance.effect &&
                          ReachForecast::areAlike(*instance.effect, instance.uniforms, lastProven_->uniforms);
  if (!isLikeLast && proofsLeft_ == 0) return;
  const auto copyLast = [&] {
    rest.emitterBoxes = lastProven_->rest.emitterBoxes;
    rest.routine = lastProven_->rest.routine;
    rest.stage = lastProven_->rest.stage;
  };
  proofsLeft_ -= isLikeLast ? 0 : 1;
  if (!fitsInMemory([&] { isLikeLast ? copyLast() : findBounds(instance); })) {
    rest.stage = Rest::Stage::Unbounded;
    return;
  }
  lastProven_ = &instance;
  if (rest.isBounded()) placeBounds(instance, space);
}

}  // namespace motes
