// When a Godot node emits, and how one sets another off.
#include <algorithm>

#include "import/core/text.h"
#include "import/godot/particles.h"

namespace motes::foreign::godot {
namespace {

enum class SubEmitterMode { Off, Constant, AtEnd, AtCollision, AtStart };

/// How many particles a slot has held on average, once this share of its cycle has passed, if each lives from
/// `shortest` to 1 of a cycle and the next starts at once. The nth term is the chance that n lives have ended.
double birthsInSlot(double passed, double shortest) {
  double births = 1, factorial = 1;
  for (int n = 1; n < 12 && n * shortest < passed; ++n) {
    factorial *= n;
    births += std::pow((passed - n * shortest) / (1 - shortest), n) / factorial;
  }
  return births;
}

/// A CPU node's stream refills a slot as soon as its particle dies. The slot still starts afresh in each cycle, which
/// cuts short whichever particle it then holds. So births come faster, and each draws how far on its slot is.
void addRefillingStream(const EmitterDraft& draft, double amount, double cycle, double shortest) {
  std::vector<Key> birthsByTime, timeByBirths = {{1, Term(cycle).value}};
  const int pieces = shortest < 0.5 ? 4 : 1;
  for (int i = 0; i <= pieces; ++i) {
    const double passed = std::lerp(shortest, 1.0, static_cast<double>(i) / pieces),
                 births = birthsInSlot(passed, shortest);
    birthsByTime.push_back({passed * cycle, Term(births).value});
    timeByBirths.push_back({births, Term((1 - passed) * cycle).value});
  }
  const Term births = foreign::curveOf(std::move(birthsByTime), Over::Time);
  draft.addSpawner("burst", {{"count", std::min(amount, 1.0)}});
  draft.addSpawner("rate", {{"rate", births * (amount / cycle)}});
  const Term turn = draft.share("turnInSlot", between(0, 1) * births);
  const Term left = draft.remember("slotTimeLeft", readAt(foreign::curveOf(std::move(timeByBirths)), turn));
  // A shorter lifetime would squeeze its curves. So it dies above a plane, which stands far overhead until then.
  const Term ceiling = formula("vec3(0, age < {} ? 1e6 : -1e6, 0)", {left});
  draft.desc().modules.push_back(blockOf("kill", {{"position", ceiling}, {"where", "outside"}}));
}

void listSubEmitterLosses(const Particles& parent, const Particles& child, SubEmitterMode mode) {
  const EmitterDraft& draft = parent.draft;
  if (mode == SubEmitterMode::AtEnd) {
    draft.approximate("sub_emitter_amount_at_end",
                      "they come once, where Godot 4.6 emits on both of the last two steps");
  }
  if (mode == SubEmitterMode::AtCollision && parent.collision() == Collision::Bounce) {
    draft.approximate("sub_emitter_amount_at_collision", "they come at each impact, and not on each step of contact");
  }
  if (parent.settings.number("preprocess") > 0) {
    draft.approximate("preprocess with a sub-emitter", "the sub-emitter plays during it too");
  }
  // Godot hands over the parent's numbers, whatever space they are in, and turns a kept velocity with the child's node.
  const auto spaceOf = [](const Particles& each) { return each.isLocal ? each.transform : Affine(1); };
  const auto agree = [](const Affine& a, const Affine& b) { return isNear(a[0], b[0]) && isNear(a[1], b[1]); };
  if (!agree(spaceOf(parent), spaceOf(child)) || !isNear(spaceOf(parent)[kOrigin], spaceOf(child)[kOrigin])) {
    draft.approximate("a sub-emitter in another space than its parent's", "its particles start where the parent is");
  }
  const bool isCarried = parent.has("orbit_velocity") || parent.has("radial_velocity") ||
                         parent.process.find("directional_velocity_curve");
  if (child.keepsVelocity &&
      (isCarried || parent.isLimited() || !(child.isLocal || agree(child.transform, Affine(1))))) {
    draft.approximate("sub_emitter_keep_velocity", "a child starts just as its parent is seen to move");
  }
}

}  // namespace

void convertBirths(const Particles& particles) {
  const Object& settings = particles.settings;
  const EmitterDraft& draft = particles.draft;
  const double amount = std::trunc(settings.number("amount", 8));
  if (amount < 0 || amount > 16'777'216)
    throw ImportError("amount must be from 0 to 16,777,216, not " + numberText(amount));
  const double cycle = std::clamp(settings.number("lifetime", 1) / particles.pace, 0.001, 1e6);
  const double shortest = 1 - std::clamp(particles.process.number("lifetime_randomness"), 0.0, 1.0);
  draft.setInitial({"lifetime", particles.drawn(cycle * shortest, cycle)});
  if (particles.isChild) return draft.set({"capacity", amount});

  const bool once = settings.flag("one_shot");
  const double share = std::clamp(settings.number("amount_ratio", 1), 0.0, 1.0);
  const double window = cycle * (1 - std::clamp(settings.number("explosiveness"), 0.0, 1.0));
  const double count = std::round(amount * share);
  if (window > 0 && settings.number("randomness") > 0) draft.lose("randomness, the jitter of birth times");
  // With more explosiveness than about half a step, a dead particle waits for its slot's turn.
  if (!particles.isGpu && shortest < 1 && window > cycle / 2 && cycle - window < 0.5 / particles.stepsPerSecond()) {
    if (once) draft.set({"duration", cycle});
    return addRefillingStream(draft, amount, cycle, shortest);
  }
  if (window == cycle && !once) {
    draft.addSpawner("burst", {{"count", share > 0 ? std::min(amount, 1.0) : 0}});
    return draft.addSpawner("rate", {{"rate", amount * share / cycle}});
  }
  draft.set({"duration", cycle});
  draft.set({"loop", !once});
  constexpr double kClosestBursts = 0.001;
  if (window < kClosestBursts || count < 2) return draft.addSpawner("burst", {{"count", count}});
  const double group = std::ceil(kClosestBursts * count / window), groups = std::floor(count / group);
  draft.addSpawner("burst", {{"count", group}, {"cycles", groups}, {"interval", window * group / count}});
  const double lastTime = window * group * groups / count;
  draft.addSpawner("burst", {{"count", count - group * groups}, {"time", std::min(lastTime, cycle - kClosestBursts)}});
}

void convertSubEmitter(const Particles& parent, Particles& child) {
  const Object& process = parent.process;
  const auto mode = static_cast<SubEmitterMode>(process.whole("sub_emitter_mode"));
  Block event = blockOf("", {{"emitter", child.draft.name()}});
  double count = 1;
  if (mode == SubEmitterMode::Constant) {
    // At most one comes in a step.
    const double frequency =
        std::min(process.number("sub_emitter_frequency", 4) * parent.pace, parent.stepsPerSecond());
    event.set(Setting("on", "time"));
    event.set(Setting("interval", 1 / std::max(frequency, 1e-6)));
  } else {
    const std::string moment = mode == SubEmitterMode::AtEnd         ? "end"
                               : mode == SubEmitterMode::AtCollision ? "collision"
                                                                     : "start";
    event.set(Setting("on", moment == "end" ? "death" : moment == "start" ? "birth" : moment));
    count = process.whole("sub_emitter_amount_at_" + moment, 1);
  }
  // The child's amount_ratio thins them out. Where that leaves a fraction, whole births are left to chance.
  const double kept = count * std::clamp(child.settings.number("amount_ratio", 1), 0.0, 1.0);
  event.set(Setting("count", std::ceil(kept)));
  Term probability = kept > 0 ? kept / std::ceil(kept) : 1;
  // One that vanishes on contact hasn't reached its end.
  if (mode == SubEmitterMode::AtEnd && parent.collision() == Collision::Vanish) {
    probability = probability * formula("age >= lifetime");
  }
  event.set(Setting("probability", probability));
  parent.draft.desc().events.push_back(std::move(event));
  child.isChild = true;
  child.keepsVelocity = process.flag("sub_emitter_keep_velocity");
  listSubEmitterLosses(parent, child, mode);
}

/// An effect has one prewarm, so those that want less of it wait.
void convertPreprocess(const std::vector<Particles>& all, Conversion& conversion) {
  const auto preprocessOf = [](const Particles& each) {
    // Godot 4 leaves speed_scale out of it.
    const double seconds = each.settings.number("preprocess") / (each.isGodot3 ? 1 : each.pace);
    return each.isChild ? 0 : std::clamp(seconds, 0.0, 1e6);
  };
  double longest = 0;
  for (const Particles& each : all) longest = std::max(longest, preprocessOf(each));
  conversion.result.effect.settings.set(Setting("prewarm", longest));
  for (const Particles& each : all) {
    if (!each.isChild) each.draft.set({"delay", longest - preprocessOf(each)});
  }
}

}  // namespace motes::foreign::godot
