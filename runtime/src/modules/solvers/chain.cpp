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

Expr goalOf(ParticleBuilder& builder, const BlockView& block) {
  if (block.text("tip") == "goal") return builder.value(block, "goal");
  const Spline path(builder, block);
  Expr share = get(builder, kTravelled) + finiteOrZero(builder.value(block, "speed") * builder.dt() / path.length());
  share = path.closed() ? fract(share) : clamp(share, -1, 1);
  set(builder, kTravelled, share);
  return path.at(share + builder.value(block, "start")) + builder.value(block, "offset");
}

/// A critically damped spring, solved exactly, so that a goal that jumps changes neither position nor velocity at once.
void followGoal(ParticleBuilder& builder, const BlockView& block) {
  const Expr goal = sanitised(goalOf(builder, block));
  const Expr rate = 4 / max(sanitised(builder.value(block, "response")), 1e-3F);
  const Expr away = get(builder, kAim) - goal, velocity = get(builder, kAimVelocity);
  const Expr lead = (velocity + away * rate) * builder.dt(), decay = exp(-rate * builder.dt());
  const Expr isAiming = get(builder, kLinked) > 1;
  set(builder, kAim, select(isAiming, goal + (away + lead) * decay, builder.pointToEffect(builder.position())));
  set(builder, kAimVelocity, select(isAiming, (velocity - lead * rate) * decay, 0));
}

}  // namespace

void addChainAttributes(EmitterContext& emitter, const BlockView& block) {
  const float count = block.has("count") ? static_cast<float>(block.integer("count")) : 0;
  const auto zero = [](ParticleBuilder&) { return Expr(0); };
  const auto birthPosition = [](ParticleBuilder& builder) { return builder.pointToEffect(builder.position()); };
  addAttribute(emitter, kChain, 1, false, [count](ParticleBuilder& builder) {
    return count > 0 ? floor(builder.get(attributes::kIndex) / count) : 0;
  });
  addAttribute(emitter, kAlong, 1, true, [count](ParticleBuilder& builder) {
    return count > 0 ? mod(builder.get(attributes::kIndex), count) / (count - 1) : 0;
  });
  addAttribute(emitter, kLinked, 1, true, zero);
  if (!block.has("root")) addAttribute(emitter, kHome, 3, false, birthPosition);
  if (block.text("tip") == "path") addAttribute(emitter, kTravelled, 1, true, zero);
  if (block.text("tip") == "free") return;
  addAttribute(emitter, kAim, 3, true, birthPosition);
  addAttribute(emitter, kAimVelocity, 3, true, [](ParticleBuilder&) { return vec({0, 0, 0}); });
}

void applyChain(ParticleBuilder& builder, const BlockView& block, Phase phase) {
  if (phase == Phase::Appearance) {
    builder.set(attributes::kSize,
                builder.get(attributes::kSize) * (1 - builder.value(block, "taper") * get(builder, kAlong)));
  }
  if (phase != Phase::Constraint) return;
  if (block.text("tip") != "free") followGoal(builder, block);
  set(builder, kLinked, select(get(builder, kLinked) > 0, 2, 0));
}

void planChain(ParticleBuilder& builder, const BlockView& block, SolverPass& pass) {
  EmitterContext& emitter = builder.emitter();
  const auto value = [&](std::string_view name) { return sanitised(builder.value(block, name)); };
  pass.substeps = static_cast<int>(block.integer("substeps"));
  pass.isPinned = block.flag("pinned");
  pass.hasSprings = block.text("links") == "spring";
  pass.hasGoal = block.text("tip") != "free";
  addStreams(emitter, kAlong, pass.state);
  addStreams(emitter, kLinked, pass.state);

  const Expr root = block.has("root") ? value("root") : sanitised(get(builder, kHome));
  const Expr aim = pass.hasGoal ? sanitised(get(builder, kAim)) : vec({0, 0, 0});
  const auto tugAt = [&](float along, const Expr& position, const Expr& otherwise) {
    const Expr isHeld = get(builder, kLinked) > 0 && equal(get(builder, kAlong), along);
    return select(isHeld, builder.pointFromEffect(position) - builder.position(), otherwise);
  };
  Expr tug = vec({0, 0, 0});
  if (pass.hasGoal) tug = tugAt(1, aim, tug);
  if (pass.isPinned) tug = tugAt(0, root, tug);

  std::vector<Expr> record = bodyRecord(builder, pass, tug);
  const TwoParts index = splitInTwo(builder.get(attributes::kIndex));
  record.insert(record.end(),
                {wrappedCount(get(builder, kChain)), index.fine, root, max(value("length"), 1e-6F), aim,
                 get(builder, kLinked), directionOr(value("direction"), vec({0, 1, 0})), max(value("stiffness"), 1e-3F),
                 value("damping"), value("straighten"), value("grip"), index.coarse});
  record.push_back(vec({sanitised(builder.vectorToEffect(builder.velocityOfEffect())), 0}));
  pass.gather = gatherProgram(builder, record);
  emitter.compiled.needsCpu = "a chain";
}

}  // namespace motes::solvers
