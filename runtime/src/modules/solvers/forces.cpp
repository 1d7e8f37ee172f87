// What gravity, fluids and contacts gather of each particle.
#include <algorithm>
#include <cmath>

#include "effect/solver_laws.h"
#include "modules/solvers/planners.h"

namespace motes::solvers {
namespace {

/// The tree's opening at an accuracy of 0. From 1 on, a node could stand in for particles that surround the one it
/// pulls.
constexpr double kWidestOpening = 0.98;
/// Of Body::acceleration, in what bodyRecord gives.
constexpr std::size_t kAccelerationIndex = 4;
/// A contact gives at most this many times what a ball falls in a substep. That bears a hundred or two of them.
constexpr float kMostLoad = 1000;
constexpr float kSecondsToFirm = 0.25F;

/// How a steady push of 1 m/s² moves a particle through the step, against its drag.
Flight unitPush(const ParticleBuilder::Forces& forces, const Span& span) {
  return integrate(0, 0, {.acceleration = 1, .drag = forces.drag, .drift = 0}, span.seconds);
}

double largest(const Expr& value) { return intervalOf(abs(value)).high; }

/// Enough for the law to hold as far as a tenth inside the resting distance.
int fluidSubsteps(const EmitterContext& emitter, const Expr& strength, const Expr& distance) {
  const double stiffness =
      double{kStiffnessOfLaw} * usualRange(emitter, strength).high / usualRange(emitter, distance).low;
  const double needed = emitter.effect.stepSeconds * std::sqrt(stiffness / kStiffest);
  constexpr int kWhenUnbounded = 4;
  return needed < 1e3 ? std::clamp(static_cast<int>(std::ceil(needed)), 2, 16) : kWhenUnbounded;
}

}  // namespace

std::vector<Expr> bodyRecord(const ParticleBuilder& particle, SolverPass& pass, const Expr& tug) {
  ParticleBuilder builder = particle;
  const Span span = wholeStep(builder);
  const Expr position = builder.position(), velocity = builder.velocity();
  const ParticleBuilder::Forces forces = findForces(builder, ParticleBuilder::Moment::Step, span, span.seconds);
  const Flight flight = integrate(position, velocity, forces, span.seconds), pushed = unitPush(forces, span);

  std::vector<Expr> record = {
      sanitised(builder.pointToEffect(position)),
      max(sanitised(pushed.endVelocity), 1e-9F),
      sanitised(builder.vectorToEffect(flight.startVelocity)),
      max(sanitised(builder.get(attributes::kMass)), 1e-9F),
      sanitised(builder.vectorToEffect(flight.endVelocity - flight.startVelocity) / span.seconds),
      sanitised(select(forces.drag > 0, pushed.to / pushed.endVelocity - span.seconds / 2, 0))};
  addWalls(builder, flight, tug, pass, record);
  record.push_back(builder.get(attributes::kId));
  return record;
}

void planNBody(ParticleBuilder& particle, const BlockView& block, SolverPass& pass) {
  ParticleBuilder builder = particle;
  const Span span = wholeStep(builder);
  // This also moves the builder to the middle of the step.
  const ParticleBuilder::Forces forces = findForces(builder, ParticleBuilder::Moment::Step, span, span.seconds);
  const Flight pushed = unitPush(forces, span);
  const Expr mass = max(sanitised(builder.get(attributes::kMass)), 1e-9F),
             charge = sanitised(builder.get(attributes::kCharge));
  const Expr gravity = sanitised(builder.value(block, "gravity")),
             electric = sanitised(builder.value(block, "electric"));
  const Expr softening = max(sanitised(builder.value(block, "softening")), 1e-6F);
  const Expr chargeCoupling = sanitised(-electric * charge / mass);
  pass.method = static_cast<NBodyMethod>(block.choice("method"));
  pass.opening = static_cast<float>(kWidestOpening * std::sqrt(1 - block.number("accuracy")));
  pass.clusters = static_cast<std::uint32_t>(block.integer("clusters"));
  pass.hasGravity = !isConstant(gravity, 0);
  pass.hasCharge = !isConstant(electric, 0) && !isConstant(charge, 0);
  const double sharpest = intervalOf(softening).low;
  const double pull = largest(gravity) * largest(mass) + largest(chargeCoupling) * largest(charge);
  pass.stiffestPair = static_cast<float>(std::min(pull / (sharpest * sharpest * sharpest), 1e30));
  pass.gather = gatherProgram(
      builder, {positionInEffect(builder), mass, builder.get(attributes::kId), charge, softening * softening, gravity,
                chargeCoupling, max(sanitised(pushed.endVelocity), 1e-9F), sanitised(pushed.to),
                sanitised(builder.vectorToEffect(builder.velocity())), max(sanitised(forces.drag), 0)});
  if (pass.method == NBodyMethod::Tree) builder.emitter().compiled.needsCpu = "tree gravity";
}

void planFluid(ParticleBuilder& builder, const BlockView& block, SolverPass& pass) {
  const auto value = [&](std::string_view name) { return sanitised(builder.value(block, name)); };
  const Expr strength = value("strength"), distance = max(value("distance"), 1e-4F), viscosity = value("viscosity");
  const Expr pull = strength * value("cohesion"), push = strength * value("repulsion");
  const Expr limit = block.has("maxAcceleration") ? value("maxAcceleration") : max(200, 4 * strength);
  pass.substeps = block.has("substeps") ? static_cast<int>(block.integer("substeps"))
                                        : fluidSubsteps(builder.emitter(), max(pull, push), distance);
  pass.maxNeighbors = block.has("maxNeighbors") ? static_cast<std::uint32_t>(block.integer("maxNeighbors")) : 0;
  pass.hasViscosity = !isConstant(viscosity, 0);
  std::vector<Expr> record = bodyRecord(builder, pass);
  record.insert(record.end(), {distance, sanitised(pull), sanitised(push), viscosity, sanitised(limit), 0});
  pass.gather = gatherProgram(builder, record);
}

void planContacts(ParticleBuilder& builder, const BlockView& block, SolverPass& pass) {
  const Expr friction = sanitised(builder.value(block, "friction"));
  pass.substeps = static_cast<int>(block.integer("substeps"));
  pass.hasFriction = !isConstant(friction, 0);
  std::vector<Expr> record = bodyRecord(builder, pass);
  // As wide as it is drawn, so that one that shrinks away gives up its room.
  ParticleBuilder drawn = presented(builder);
  const Expr radius = abs(sanitised(drawn.get(attributes::kSize))) * 0.5F;
  // Only weight needs a spring to bear it. Nor does a newborn get one, or those born inside one another would fly
  // apart.
  const float substep = builder.emitter().effect.stepSeconds / static_cast<float>(pass.substeps);
  const Expr give = min(length(record[kAccelerationIndex]) * (kMostLoad * substep * substep), radius / 2) *
                    smoothstep(kSecondsToFirm / 2, kSecondsToFirm, builder.age());
  record.insert(record.end(), {radius, sanitised(builder.value(block, "bounce")), friction, give, 0, 0});
  pass.gather = gatherProgram(builder, record);
}

}  // namespace motes::solvers
