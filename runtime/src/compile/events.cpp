// The outputs by which a program tells the world of deaths and events.
#include <algorithm>
#include <optional>

#include "compile/drawn_state.h"
#include "compile/long_play.h"
#include "compile/step.h"
#include "compile/values.h"

namespace motes {
namespace {

struct Occurrences {
  Expr count = 0, ordinal = 0, remaining = 0, interval = 0;
  Expr position = vec({0, 0, 0}), stride = vec({0, 0, 0});
  Expr velocity = vec({0, 0, 0});
  std::optional<Expr> approach{};
  Expr normal = vec({0, 0, 0});
};

/// One for each multiple of `period` that a measure passes as it grows through the step.
Occurrences atMultiples(ParticleBuilder& drawn, const StepResult& step, const Expr& before, const Expr& after,
                        const Expr& period) {
  const Expr passed = floor(before / period);
  // Those past kMaxOccurrences don't occur, but their children are counted as dropped.
  const Expr count = clamp(floor(after / period) - passed, 0, static_cast<float>(kMaxCapacity));
  const Expr first = clamp(((passed + 1) * period - before) / (after - before), 0, 1);
  const Expr each = clamp(period / (after - before), 0, 1);
  const Expr path = drawn.position() - step.from;
  return {.count = count,
          .ordinal = passed,
          .remaining = step.span.seconds - first * step.lived,
          .interval = each * step.lived,
          .position = step.from + path * first,
          .stride = path * each,
          .velocity = drawn.velocity()};
}

bool wanders(const Value& value) {
  if (const auto* range = std::get_if<Range>(&value.form)) return std::ranges::any_of(range->ends, wanders);
  if (const auto* math = std::get_if<Math>(&value.form)) return std::ranges::any_of(math->operands, wanders);
  if (const auto* curve = std::get_if<Curve>(&value.form)) return std::ranges::any_of(curve->keys, wanders, &Key::y);
  return std::holds_alternative<Noise>(value.form);
}

/// A property with the random numbers of one occurrence. Those of occurrence 0 are the particle's own. So are those of
/// a named value, which other properties share, and of a noise, which would jump from track to track.
Expr valueAt(const Expr& ordinal, ParticleBuilder& builder, const BlockView& block, std::string_view name) {
  const Expr own = builder.value(block, name);
  if (isConstant(ordinal, 0) || rateOf(own) != Rate::Particle || wanders(block.value(name))) return own;
  constexpr std::uint32_t kOddStride = 0x9e3779b1U;
  const Expr id = builder.get(attributes::kId);
  ParticleBuilder again = builder;
  again.set(attributes::kId, vec({id[0], apply(Op::Advance, {id[1], ordinal, word(kOddStride)})}));
  again.remembered = builder.remembered;
  return again.value(block, name);
}

class EventOutputs {
 public:
  EventOutputs(ParticleBuilder& after, const StepResult& step, const ParticleBuilder* born)
      : after_(after), step_(step), drawn_(presented(after)) {
    if (born) born_ = presented(*born);
  }

  void append(EventPlan& event, const Expr& finite, std::vector<Expr>& outputs) {
    CompiledEvent& compiled = event.compiled;
    ParticleBuilder& builder = compiled.trigger == Trigger::Birth && born_ ? *born_ : drawn_;
    Occurrences found = occurrences(event, builder);
    if (event.trailTiles) found.velocity = tilesToPass(after_, *event.trailTiles, step_);
    const std::optional<BlockView>& block = event.block;
    const Expr ordinal = wrappedCount(found.ordinal);
    const bool repeats = compiled.trigger != Trigger::Collision || !builder.emitter().compiled.diesOnAnyContact;
    const Expr probability = block ? valueAt(repeats ? ordinal : 0, builder, *block, "probability") : 1;
    const Expr children = block ? valueAt(repeats ? ordinal : 0, builder, *block, "count") : 1;
    const Expr shallow = block ? builder.get(attributes::kDepth) < static_cast<float>(compiled.maxDepth) : 1;
    const Expr heading = compiled.inheritsNormal
                             ? directionOr(found.velocity, normalize(builder.vectorFromEffect(vec({0, 1, 0}))))
                             : vec({0, 0, 0});
    if (born_) {
      compiled.children = Estimate(children);
      compiled.probability = Estimate(probability);
    }

    outputs.insert(
        outputs.end(),
        {select(finite && shallow, found.count, 0), ordinal, probability, children, found.remaining, found.interval,
         found.position, found.stride, found.velocity, found.approach.value_or(found.velocity),
         select(dot(found.normal, found.normal), found.normal, heading),
         !block || block->flag("inheritColor") ? builder.get(attributes::kColor) : vec({1, 1, 1, 1}),
         !block || block->flag("inheritSize") ? builder.get(attributes::kSize) : 1});
  }

 private:
  Occurrences occurrences(EventPlan& event, ParticleBuilder& builder) {
    const Contact& contact = step_.contact;
    switch (event.compiled.trigger) {
      case Trigger::Birth:
        if (!born_) return {};
        return {.count = 1,
                .remaining = step_.span.seconds,
                .position = builder.position(),
                .velocity = builder.velocity()};
      case Trigger::Death:
        return {.count = step_.dead,
                .remaining = step_.span.seconds - step_.lived,
                .position = builder.position(),
                .velocity = builder.velocity(),
                .normal = select(contact.happens, contact.normal, 0)};
      case Trigger::Collision:
        return {.count = contact.happens,
                .ordinal = step_.span.ordinal,
                .remaining = contact.secondsLeft,
                .position = contact.position,
                .velocity = contact.rebound,
                .approach = contact.approach,
                .normal = contact.normal};
      case Trigger::Time: {
        const Expr interval = event.block ? builder.value(*event.block, "interval") : event.trailInterval;
        if (born_) event.compiled.interval = Estimate(interval);
        return atMultiples(builder, step_, step_.span.ageBefore, step_.endAge, interval);
      }
      default: {
        const Expr spacing = builder.value(*event.block, "spacing");
        if (born_) event.compiled.spacing = Estimate(spacing);
        return atMultiples(builder, step_, travelled()[0], travelled()[1], spacing);
      }
    }
  }

  /// Before and after the step.
  Expr travelled() {
    if (!travelled_) {
      const Expr before = after_.get(attributes::kTravelled);
      after_.set(attributes::kTravelled, before + length(after_.vectorToEffect(after_.position() - step_.from)));
      travelled_ = vec({before, after_.get(attributes::kTravelled)});
    }
    return *travelled_;
  }

  ParticleBuilder& after_;
  const StepResult& step_;
  ParticleBuilder drawn_;
  std::optional<ParticleBuilder> born_;
  std::optional<Expr> travelled_;
};

}  // namespace

std::vector<Expr> outcomes(ParticleBuilder& after, const StepResult& step, const Expr& nonFinite,
                           const ParticleBuilder* born) {
  std::vector<Expr> outputs = {step.dead || nonFinite, nonFinite};
  std::vector<EventPlan>& events = after.emitter().events;
  if (events.empty()) return outputs;
  outputs.push_back(after.get(attributes::kId));
  outputs.push_back(after.get(attributes::kDepth));
  EventOutputs builder(after, step, born);
  for (EventPlan& event : events) {
    if (after.graph().nodes().size() <= kMaxGraphNodes) builder.append(event, !nonFinite, outputs);
  }
  return outputs;
}

}  // namespace motes
