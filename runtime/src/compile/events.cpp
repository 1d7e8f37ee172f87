// The outputs by which a program tells the world of deaths and events.
#include <algorithm>
#include <numeric>
#include <optional>

#include "compile/drawn_state.h"
#include "compile/long_play.h"
#include "compile/run_layout.h"
#include "compile/run_source.h"
#include "compile/run_state.h"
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
  if (const auto* curve = std::get_if<Curve>(&value.form))
    return curve->randomStart || std::ranges::any_of(curve->keys, wanders, &Key::y);
  return std::holds_alternative<Noise>(value.form);
}

/// A property with the random numbers of one occurrence. Those of occurrence 0 are the particle's own. So are those of
/// a named value, which other properties share, and of a noise or a random start, which would jump about.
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

/// Between the two spaces of a placed emitter, as its effect stood at the first occurrence.
Occurrences inOtherSpace(const ParticleBuilder& builder, Occurrences found) {
  const ParticleBuilder then = builder.earlierBy(found.remaining / builder.emitter().effect.timeScale);
  const Frame& frame = then.frame();
  const bool isLocal = builder.emitter().compiled.local;
  const auto motion = [&](const Expr& own, const Expr& ofEffect) {
    return isLocal ? frame.basis(own) + ofEffect : frame.inverse(own - ofEffect);
  };
  found.position = isLocal ? frame.point(found.position) : frame.pointInside(found.position);
  found.stride = motion(found.stride, then.travel() * found.interval);
  found.velocity = motion(found.velocity, then.travel());
  if (found.approach) found.approach = motion(*found.approach, then.travel());
  found.normal = normalize((isLocal ? frame.inverse : frame.basis).transposed(found.normal));
  return found;
}

/// As the run's frame is kept.
Occurrences forRun(const ParticleBuilder& builder, const Run& run, Occurrences found) {
  const float timeScale = builder.emitter().effect.timeScale;
  const ParticleBuilder then = builder.earlierBy(found.remaining / timeScale);
  found.position = pointForRun(then, run, found.position);
  if (!isConstant(found.stride, 0))
    found.stride =
        velocityForRun(then, run, finiteOrZero(found.stride / found.interval)) * (found.interval / timeScale);
  found.velocity = velocityForRun(then, run, found.velocity);
  return found;
}

std::size_t widthOf(const std::vector<Expr>& outputs) {
  return std::accumulate(outputs.begin(), outputs.end(), std::size_t{0},
                         [](std::size_t sum, const Expr& output) { return sum + output.width(); });
}

/// Children in a run are compiled before their parents, unless they lead back to them. Then they get every row.
const std::vector<std::uint8_t>& payloadRowsOf(CompiledEmitter& target) {
  if (target.payload) return *target.payload;
  std::vector<std::uint8_t>& rows = target.payload.emplace(target.isInRun ? std::size_t{runs::kCount} : 0);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

class EventOutputs {
 public:
  EventOutputs(ParticleBuilder& after, const StepResult& step, const ParticleBuilder* born)
      : after_(after), step_(step), drawn_(presented(after)) {
    if (born) born_ = presented(*born);
  }

  void append(EventPlan& event, const Expr& finite, std::vector<Expr>& outputs) {
    CompiledEvent& compiled = event.compiled;
    if (compiled.spawner) return appendSpawner(event, outputs);
    ParticleBuilder& builder = compiled.trigger == Trigger::Birth && born_ ? *born_ : drawn_;
    Occurrences found = occurrences(event, builder);
    const std::optional<BlockView>& block = event.block;
    const Expr ordinal = wrappedCount(found.ordinal);
    const bool repeats = compiled.trigger != Trigger::Collision || !builder.emitter().compiled.diesOnAnyContact;
    const Expr probability = block ? valueAt(repeats ? ordinal : 0, builder, *block, "probability") : 1;
    const Expr children = block ? valueAt(repeats ? ordinal : 0, builder, *block, "count") : 1;
    Expr fires = block ? finite && builder.get(attributes::kDepth) < static_cast<float>(compiled.maxDepth) : finite;
    // Or it would go on starting runs to wait for.
    if (compiled.waits && !born_) fires = fires && step_.span.ageBefore < builder.get(attributes::kLifetime);
    found.normal = select(dot(found.normal, found.normal), found.normal,
                          compiled.inheritsNormal ? headingOf(builder, found.velocity) : vec({0, 0, 0}));
    if (born_) {
      compiled.children = Estimate(children);
      compiled.probability = Estimate(probability);
    }
    const std::size_t firstOutput = outputs.size(), firstPayload = payloads_.size();
    if (event.route.run) {
      keepPayload(event, payloadForRun(builder, event, found.normal));
    } else if (compiled.target >= 0) {
      keepPayload(event, payloadForChild(builder));
    }
    found = forWorld(builder, event, found);
    if (compiled.passesTiles) found.velocity = forTrailPoints(event);
    appendOccurrences(found, select(fires, found.count, 0), ordinal, probability, children, outputs);
    outputs.push_back(!block || block->flag("inheritColor") ? builder.get(attributes::kColor) : vec({1, 1, 1, 1}));
    outputs.push_back(!block || block->flag("inheritSize") ? builder.get(attributes::kSize) : 1);
    // A step can't raise a birth, for one. Nothing need be worked out for what never occurs.
    if (!isConstant(found.count, 0)) return;
    for (const std::span unread :
         {std::span(outputs).subspan(firstOutput), std::span(payloads_).subspan(firstPayload)}) {
      for (Expr& output : unread) output = vectorOf(output.width(), [](int) { return Expr(0); });
    }
  }

  /// After all the events.
  void appendPayloadsAndPostings(const Expr& finite, std::vector<Expr>& outputs) {
    EmitterContext& emitter = after_.emitter();
    for (const auto& [event, first] : firstPayloads_)
      event->firstPayload = static_cast<std::uint32_t>(widthOf(outputs) + first);
    outputs.insert(outputs.end(), payloads_.begin(), payloads_.end());
    emitter.compiled.postings.clear();
    for (const EventPlan& event : emitter.events) {
      if (!event.posts) continue;
      emitter.compiled.postings.push_back({*event.route.run->hostTable, static_cast<std::uint32_t>(widthOf(outputs))});
      const std::vector<Expr> posting = hostPosting(drawn_, step_, event, finite, headingOf(drawn_, drawn_.velocity()));
      outputs.insert(outputs.end(), posting.begin(), posting.end());
    }
  }

 private:
  static Expr headingOf(const ParticleBuilder& builder, const Expr& velocity) {
    return directionOr(velocity, normalize(builder.vectorFromEffect(vec({0, 1, 0}))));
  }

  /// What a trail's points get in place of a velocity: its tiles, and then their parent's index if they read it.
  Expr forTrailPoints(const EventPlan& event) {
    const Expr tiles = event.trailTiles ? tilesToPass(after_, *event.trailTiles, step_) : vec({0, 0, 0});
    const StateField* index = after_.emitter().effect.emitterAt(event.compiled.target).findField("index");
    return vec({tiles[0], tiles[1], index && index->stream ? rolledOver(after_.get(attributes::kIndex)) : 0});
  }

  void appendSpawner(EventPlan& event, std::vector<Expr>& outputs) {
    const SpawnerBirths births = spawnerBirths(after_, step_, event);
    keepPayload(event, births.payload);
    appendOccurrences({.remaining = births.remaining}, births.count > 0, wrappedCount(births.ordinal), 1, births.count,
                      outputs);
    outputs.insert(outputs.end(), {vec({1, 1, 1, 1}), 1});
  }

  /// All of `occurrence::` up to the colour.
  void appendOccurrences(const Occurrences& found, const Expr& count, const Expr& ordinal, const Expr& probability,
                         const Expr& children, std::vector<Expr>& outputs) const {
    const float timeScale = after_.emitter().effect.timeScale;
    outputs.insert(outputs.end(), {count, ordinal, probability, children, found.remaining / timeScale,
                                   found.interval / timeScale, found.position, found.stride, found.velocity,
                                   found.approach.value_or(found.velocity) * timeScale, found.normal});
  }

  /// The world converts between an instance's two spaces. It knows nothing of the frames of runs and links.
  static Occurrences forWorld(const ParticleBuilder& builder, EventPlan& event, const Occurrences& found) {
    const EmitterContext& emitter = builder.emitter();
    CompiledEvent& compiled = event.compiled;
    if (event.route.run) return forRun(builder, *event.route.run, found);
    const bool targetIsLocal = compiled.target >= 0 && emitter.effect.emitterAt(compiled.target).local;
    if (emitter.isPlaced()) return targetIsLocal == emitter.compiled.local ? found : inOtherSpace(builder, found);
    compiled.isLocal = emitter.compiled.local;
    compiled.targetIsLocal = targetIsLocal;
    return found;
  }

  void keepPayload(EventPlan& event, const std::vector<Expr>& all) {
    firstPayloads_.emplace_back(&event.compiled, payloads_.size());
    for (const std::uint8_t row : payloadRowsOf(after_.emitter().effect.emitterAt(event.compiled.target)))
      payloads_.push_back(all[row]);
  }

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
      case Trigger::Arrive:
        return {.count = event.compiled.trigger == Trigger::Death ? step_.dead : step_.arrived,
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
        if (born_) event.compiled.interval = Estimate(interval / builder.emitter().effect.timeScale);
        return atMultiples(builder, stepAsDrawn(), step_.span.ageBefore, step_.endAge, interval);
      }
      default: {
        const Expr spacing = builder.value(*event.block, "spacing");
        if (born_) event.compiled.spacing = Estimate(spacing);
        return atMultiples(builder, stepAsDrawn(), travelled()[0], travelled()[1], spacing);
      }
    }
  }

  /// A particle that is drawn away from its position, as on a beam, set out from just as far away.
  StepResult stepAsDrawn() {
    StepResult step = step_;
    if (!areSame(drawn_.position(), after_.position())) step.from = step.from + (drawn_.position() - after_.position());
    return step;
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
  std::vector<Expr> payloads_;
  std::vector<std::pair<CompiledEvent*, std::size_t>> firstPayloads_;  ///< In `payloads_`.
};

}  // namespace

std::vector<Expr> outcomes(ParticleBuilder& after, const StepResult& step, const Expr& nonFinite,
                           const ParticleBuilder* born) {
  std::vector<Expr> outputs = {step.dead || nonFinite, nonFinite};
  std::vector<EventPlan>& events = after.emitter().events;
  if (events.empty()) return outputs;
  outputs.push_back(after.get(attributes::kId));
  // The world adds 1 for a child, and what a source gives is no child of it.
  outputs.push_back(after.get(attributes::kDepth) - (after.emitter().isSource() ? 1.F : 0.F));
  EventOutputs builder(after, step, born);
  for (EventPlan& event : events) {
    if (after.graph().nodes().size() <= kMaxGraphNodes) builder.append(event, !nonFinite, outputs);
  }
  builder.appendPayloadsAndPostings(!nonFinite, outputs);
  return outputs;
}

}  // namespace motes
