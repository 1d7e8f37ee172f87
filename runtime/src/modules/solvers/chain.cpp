// A chain's attributes, the smooth aim of its tip, and what its pass gathers.
#include "compile/long_play.h"
#include "modules/solvers/planners.h"
#include "modules/spline.h"
#include "motes/module.h"
#include "program/range_reduction.h"

namespace motes::solvers {
namespace {

constexpr const char* kAlong = "along";
constexpr const char* kChain = "chain";
/// 0 when newborn, 1 once the pass has laid it out, and 2 once its aim starts from there.
constexpr const char* kLinked = "chain.linked";
// These are in the effect's space.
constexpr const char* kHome = "chain.home";
constexpr const char* kAim = "chain.aim";
constexpr const char* kAimVelocity = "chain.aimVelocity";
constexpr const char* kTravelled = "chain.travelled";

Expr goalOf(Stage& stage, const BlockView& block) {
  if (block.text("tip") == "goal") return stage.value(block, "goal");
  const Spline path(stage, block);
  Expr share = get(stage, kTravelled) + finiteOrZero(stage.value(block, "speed") * stage.dt() / path.length());
  share = path.closed() ? fract(share) : clamp(share, -1, 1);
  set(stage, kTravelled, share);
  return path.at(share + stage.value(block, "start")) + stage.value(block, "offset");
}

/// A critically damped spring, solved exactly, so that a goal that jumps changes neither place nor velocity at once.
void followGoal(Stage& stage, const BlockView& block) {
  const Expr goal = tamed(goalOf(stage, block));
  const Expr rate = 4 / max(tamed(stage.value(block, "response")), 1e-3F);
  const Expr away = get(stage, kAim) - goal, velocity = get(stage, kAimVelocity);
  const Expr lead = (velocity + away * rate) * stage.dt(), decay = exp(-rate * stage.dt());
  const Expr isAiming = get(stage, kLinked) > 1;
  set(stage, kAim, select(isAiming, goal + (away + lead) * decay, stage.pointToEffect(stage.position())));
  set(stage, kAimVelocity, select(isAiming, (velocity - lead * rate) * decay, 0));
}

}  // namespace

void addChainAttributes(EmitterContext& emitter, const BlockView& block) {
  const float count = block.has("count") ? static_cast<float>(block.integer("count")) : 0;
  const auto zero = [](Stage&) { return Expr(0); };
  const auto birthplace = [](Stage& stage) { return stage.pointToEffect(stage.position()); };
  addAttribute(emitter, kChain, 1, false,
               [count](Stage& stage) { return count > 0 ? floor(stage.get(attributes::kIndex) / count) : 0; });
  addAttribute(emitter, kAlong, 1, true, [count](Stage& stage) {
    return count > 0 ? mod(stage.get(attributes::kIndex), count) / (count - 1) : 0;
  });
  addAttribute(emitter, kLinked, 1, true, zero);
  if (!block.has("root")) addAttribute(emitter, kHome, 3, false, birthplace);
  if (block.text("tip") == "path") addAttribute(emitter, kTravelled, 1, true, zero);
  if (block.text("tip") == "free") return;
  addAttribute(emitter, kAim, 3, true, birthplace);
  addAttribute(emitter, kAimVelocity, 3, true, [](Stage&) { return vec({0, 0, 0}); });
}

void applyChain(Stage& stage, const BlockView& block, Phase phase) {
  if (phase == Phase::Appearance) {
    stage.set(attributes::kSize, stage.get(attributes::kSize) * (1 - stage.value(block, "taper") * get(stage, kAlong)));
  }
  if (phase != Phase::Constraint) return;
  if (block.text("tip") != "free") followGoal(stage, block);
  set(stage, kLinked, select(get(stage, kLinked) > 0, 2, 0));
}

void planChain(Stage& stage, const BlockView& block, SolverPass& pass) {
  EmitterContext& emitter = stage.emitter();
  const auto value = [&](std::string_view name) { return tamed(stage.value(block, name)); };
  pass.substeps = static_cast<int>(block.integer("substeps"));
  pass.isPinned = block.flag("pinned");
  pass.hasSprings = block.text("links") == "spring";
  pass.hasGoal = block.text("tip") != "free";
  addStreams(emitter, kAlong, pass.state);
  addStreams(emitter, kLinked, pass.state);

  const Expr root = block.has("root") ? value("root") : tamed(get(stage, kHome));
  const Expr aim = pass.hasGoal ? tamed(get(stage, kAim)) : vec({0, 0, 0});
  const auto tugAt = [&](float along, const Expr& place, const Expr& otherwise) {
    const Expr isHeld = get(stage, kLinked) > 0 && equal(get(stage, kAlong), along);
    return select(isHeld, stage.pointFromEffect(place) - stage.position(), otherwise);
  };
  Expr tug = vec({0, 0, 0});
  if (pass.hasGoal) tug = tugAt(1, aim, tug);
  if (pass.isPinned) tug = tugAt(0, root, tug);

  std::vector<Expr> record = bodyRecord(stage, pass, tug);
  const TwoParts index = splitInTwo(stage.get(attributes::kIndex));
  record.insert(record.end(),
                {wrappedCount(get(stage, kChain)), index.fine, root, max(value("length"), 1e-6F), aim,
                 get(stage, kLinked), directionOr(value("direction"), vec({0, 1, 0})), max(value("stiffness"), 1e-3F),
                 value("damping"), value("straighten"), value("grip"), index.coarse});
  record.push_back(vec({tamed(stage.vectorToEffect(stage.velocityOfEffect())), 0}));
  pass.gather = gatherProgram(stage, record);
  emitter.compiled.needsCpu = "a chain";
}

}  // namespace motes::solvers
