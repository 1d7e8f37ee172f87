// Keyframes: which key is next, how a particle steers to its point of the shape, and what the matching gathers.
#include <algorithm>

#include "model/json.h"
#include "modules/solvers/planners.h"
#include "motes/module.h"

namespace motes::solvers {
namespace {

/// The key that its point belongs to, or -1. A newborn's own draw, not yet matched with the others', is a half more.
constexpr const char* kKey = "targets.key";
constexpr const char* kPoint = "targets.point";  // Within the key's shape.
constexpr const char* kPointColor = "targets.pointColor";
constexpr const char* kTint = "targets.tint";

/// The share of a step within which two times are one.
constexpr double kSlack = 0.02;
/// Other forces fade out over at most this many seconds before a key.
constexpr double kLongestFade = 0.4;

/// The part of the timeline that belongs to one key: the approach, the arrival at `time` and the hold until `end`.
struct Leg {
  BlockView key;
  int number;  ///< The key's index in the file.
  double time, end;
  double approach = 0;
};

/// In order of time.
std::vector<Leg> legsOf(const EmitterContext& emitter, const BlockView& block) {
  std::vector<Leg> legs;
  for (const BlockView& key : block.list("keys"))
    legs.push_back({key, static_cast<int>(legs.size()), key.number("time"), key.number("time") + key.number("hold")});
  std::ranges::sort(legs, {}, [](const Leg& leg) { return std::pair(leg.time, leg.number); });

  // In a loop, the start is also the end, so the particles must be on their way there by then.
  const double loop = emitter.compiled.loop ? toSeconds(emitter.compiled.duration) : 0;
  if (legs[0].time == 0 && loop > legs.back().time) legs.push_back({legs[0].key, legs[0].number, loop, loop});
  double free = 0;
  for (std::size_t i = 0; i < legs.size(); ++i) {
    Leg& leg = legs[i];
    if (i + 1 < legs.size() && leg.end >= legs[i + 1].time) leg.end = (leg.time + legs[i + 1].time) / 2;
    leg.approach = leg.key.has("approach") ? std::min(leg.key.number("approach"), leg.time - free) : leg.time - free;
    free = leg.end;
  }
  return legs;
}

/// Where a builder's time falls among the keys.
class Progress {
 public:
  Progress(ParticleBuilder& builder, const BlockView& block)
      : legs_(legsOf(builder.emitter(), block)),
        step_(builder.emitter().effect.stepSeconds),
        time_(*builder.variable("time")) {
    const CompiledEmitter& emitter = builder.emitter().compiled;
    if (emitter.loop && legs_.back().end > toSeconds(emitter.duration) - step_) {
      // A key at the end of a loop is met by the step in which the clock starts over.
      const Expr wraps = time_ < static_cast<float>(step_) - slack() && builder.age() > time_ + slack();
      time_ = select(wraps, time_ + static_cast<float>(toSeconds(emitter.duration)), time_);
    }
  }

  [[nodiscard]] const std::vector<Leg>& legs() const { return legs_; }
  [[nodiscard]] float slack() const { return static_cast<float>(step_ * kSlack); }

  /// What `of` gives for the present leg.
  [[nodiscard]] Expr pick(const std::function<Expr(const Leg&)>& of) const {
    Expr picked = of(legs_[0]);
    for (std::size_t i = 1; i < legs_.size(); ++i) picked = select(isPast(legs_[i - 1]), of(legs_[i]), picked);
    return picked;
  }
  [[nodiscard]] Expr secondsLeft() const {
    return pick([](const Leg& leg) { return static_cast<float>(leg.time); }) - time_;
  }
  /// The number of the key that the particles steer for or hold, or -1 while they are free.
  [[nodiscard]] Expr key() const {
    const Expr hasSetOut =
        secondsLeft() <= pick([](const Leg& leg) { return static_cast<float>(leg.approach); }) + slack();
    return select(hasSetOut && !isPast(legs_.back()),
                  pick([](const Leg& leg) { return static_cast<float>(leg.number); }), -1);
  }

 private:
  [[nodiscard]] Expr isPast(const Leg& leg) const {
    return time_ >= static_cast<float>(leg.end + step_ * (1 - kSlack));
  }

  std::vector<Leg> legs_;
  double step_;
  Expr time_;
};

ShapeSample drawFrom(const ParticleBuilder& particle, const BlockView& key) {
  // Never as at birth, where a shape would take over the emitter's own count of turns.
  ParticleBuilder builder = particle;
  builder.moveTo(ParticleBuilder::Moment::Step, builder.age(), builder.time(), builder.dt());
  const BlockView shape = key.nested("shape");
  const ShapeSample sample = std::get<ShapeBehaviour>(shape.declaration().behaviour)(builder, shape);
  return {.position = sanitised(sample.position), .color = sanitised(sample.color * vec({1, 1, 1, 1}))};
}

/// In the effect's space.
Expr placed(const Expr& point, const Expr& position, const Expr& rotation) {
  return rotationByDegrees(rotation)(point) + position;
}

void warnOfClashes(const EmitterContext& emitter, const std::vector<Leg>& legs) {
  const auto warn = [&](const Leg& leg, std::string_view property, const std::string& cause) {
    emitter.effect.report(Severity::Warning, leg.key.pointerTo(property), cause);
  };
  for (std::size_t i = 0; i < legs.size(); ++i) {
    if (emitter.compiled.loop && toTicks(legs[i].time) > emitter.compiled.duration) {
      warn(legs[i], "time", "this key never comes: the emitter starts over before then");
    } else if (i > 0 && legs[i].time == legs[i - 1].time) {
      warn(legs[i], "time", "another key has the same time, and the particles can form only one");
    } else if (i > 0 && legs[i - 1].time + legs[i - 1].key.number("hold") >= legs[i].time) {
      warn(legs[i - 1], "hold",
           "this leaves no time to reach the key at " + numberText(legs[i].time) + " s, so it ends halfway there");
    }
  }
}

/// Follows the cubic from the particle's position and velocity to rest on its point, which is the path of least effort.
/// It is drawn afresh each step, so whatever the other forces have added is made good in the time that is left.
void steer(ParticleBuilder& builder, const BlockView& block) {
  const Progress progress(builder, block);
  const auto keyValue = [&](std::string_view name) {
    return progress.pick([&](const Leg& leg) { return sanitised(builder.value(leg.key, name)); });
  };
  const Expr goal = builder.pointFromEffect(placed(get(builder, kPoint), keyValue("position"), keyValue("rotation")));
  const Expr left = progress.secondsLeft(), dt = builder.dt(), carried = builder.velocityOfEffect();
  const Expr start = builder.stepStart + carried * dt, pace = builder.startVelocity - carried;
  const Expr seconds = max(left + dt, progress.slack());
  const Expr share = min(dt / seconds, 1), rest = 1 - share, way = goal - start;

  const Expr fade = progress.pick(
      [](const Leg& leg) { return static_cast<float>(std::clamp(leg.approach / 2, 1e-3, kLongestFade)); });
  const Expr freedom = smoothstep(0, fade, left) * builder.value(block, "freedom");
  const Expr position = start + way * (share * share * (3 - 2 * share)) + pace * (dt * rest * rest) +
                        (builder.position() - builder.stepStart - builder.startVelocity * dt) * freedom;
  const Expr velocity = carried + way * (6 * share * rest / seconds) + pace * (rest * (1 - 3 * share)) +
                        (builder.velocity() - builder.startVelocity) * freedom;

  const Expr key = progress.key(), own = get(builder, kKey);
  const Expr steers = key >= 0 && equal(floor(own), key), hasArrived = left <= progress.slack();
  // One that is held on a moving shape moves with it, and keeps that velocity when it is let go.
  const Expr wasHeld = left + dt <= progress.slack() && equal(own, key) && dt > progress.slack();
  const Expr held = carried + select(wasHeld, way / dt, 0);
  builder.set(attributes::kPosition, select(steers, select(hasArrived, goal, position), builder.position()));
  builder.set(attributes::kVelocity, select(steers, select(hasArrived, held, velocity), builder.velocity()));
  set(builder, kKey, select(key < 0, -1, select(steers && hasArrived, key, own)));
  if (findAttribute(builder.emitter(), kTint)) {
    const Expr blend = select(steers, select(hasArrived, 1, share), 0);
    set(builder, kTint, mix(get(builder, kTint), get(builder, kPointColor), blend));
  }
}

}  // namespace

void addTargetAttributes(EmitterContext& emitter, const BlockView& block) {
  const std::vector<Leg> legs = legsOf(emitter, block);
  warnOfClashes(emitter, legs);
  const auto ownDraw = [&block](Expr ShapeSample::* part) {
    return [&block, part](ParticleBuilder& builder) {
      return Progress(builder, block).pick([&](const Leg& leg) { return drawFrom(builder, leg.key).*part; });
    };
  };
  addAttribute(emitter, kKey, 1, true,
               [&block](ParticleBuilder& builder) { return Progress(builder, block).key() + 0.5F; });
  addAttribute(emitter, kPoint, 3, true, ownDraw(&ShapeSample::position));
  const auto hasColors = [](const Leg& leg) {
    const BlockView shape = leg.key.nested("shape");
    return shape.declaration().find("useColors") && shape.flag("useColors");
  };
  if (std::ranges::none_of(legs, hasColors)) return;
  addAttribute(emitter, kPointColor, 4, true, ownDraw(&ShapeSample::color));
  addAttribute(emitter, kTint, 4, true, [](ParticleBuilder&) { return vec({1, 1, 1, 1}); });
}

void applyTargets(ParticleBuilder& builder, const BlockView& block, Phase phase) {
  if (phase == Phase::Constraint) steer(builder, block);
  if (phase == Phase::Appearance && findAttribute(builder.emitter(), kTint))
    builder.set(attributes::kColor, builder.get(attributes::kColor) * get(builder, kTint));
}

void planTargets(ParticleBuilder& builder, const BlockView& block, SolverPass& pass) {
  EmitterContext& emitter = builder.emitter();
  addStreams(emitter, kKey, pass.state);
  addStreams(emitter, kPoint, pass.state);
  if (findAttribute(emitter, kPointColor)) addStreams(emitter, kPointColor, pass.state);

  const Expr key = Progress(builder, block).key();
  const Expr wanted = select(equal(get(builder, kKey), key), -1, key);
  pass.gather = gatherProgram(builder, {wanted, vec({0, 0, 0})});
  for (const BlockView& each : block.list("keys")) {
    const ShapeSample sample = drawFrom(builder, each);
    const Expr target = placed(sample.position, builder.value(each, "position"), builder.value(each, "rotation"));
    const Expr isWanted = equal(wanted, static_cast<float>(pass.samplers.size()));
    pass.samplers.push_back(
        gatherProgram(builder, {positionInEffect(builder), isWanted, sanitised(target), 0, builder.get(attributes::kId),
                                sample.position, sample.color, vec({0, 0, 0})}));
  }
  emitter.compiled.needsCpu = "a targets module";
}

}  // namespace motes::solvers
