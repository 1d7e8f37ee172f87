#include "compile/homing.h"

#include "compile/motion.h"

namespace motes {
namespace {

/// Turning at 2 · speed · sin(angle off course) / distance just reaches a target, and anything less orbits it.
constexpr float kTurnGain = 2.2F;
/// A particle flies at least this many times as fast as its target, so that it always closes in.
constexpr float kChaseMargin = 1.25F;
/// The share of its speed that it may gain in a second for that. A target that jumps thus flings nothing.
constexpr float kChaseGrowth = 3;
/// A force bends the course by the velocity that it would give in this many seconds.
constexpr float kForceSeconds = 0.25F;
/// As slopes from the line of sight. The steepest is 63°, at which it still closes in at nearly half of its speed.
constexpr float kSteepestByForces = 0.5F, kSteepest = 2;
/// In seconds. Rounding must not leave a sliver of the time for another step.
constexpr float kDeadlineSlack = 1e-4F;
/// The seconds in which a particle that an obstacle has made late means to arrive.
constexpr float kOverdueSeconds = 0.1F;

/// A straight flight, from the particle's position.
struct Course {
  Expr travel, startVelocity, endVelocity, seconds;
  Expr isDue = 0;  ///< Its time is up, so it ends on the target's radius.
};

struct Sight {
  Expr offset, distance, direction;
};

/// How the arc and the forces turn the course away from the line of sight, as a slope across it.
Expr bendOf(const ParticleBuilder& builder, const Homing& homing, const Sight& sight, const Expr& speed) {
  const auto across = [&](const Expr& vector) { return vector - sight.direction * dot(vector, sight.direction); };
  const Expr push = across(builder.forces.acceleration * kForceSeconds + builder.forces.drift);
  return limited(across(limited(homing.arc, kSteepest)) + limited(push / max(speed, 1e-6F), kSteepestByForces),
                 kSteepest);
}

/// Turns one unit vector towards another, by at most an angle.
Expr turnedTowards(const Expr& heading, const Expr& wanted, const Expr& angle) {
  const Expr along = dot(heading, wanted), across = wanted - heading * along;
  // From dead astern it turns about Z, so that a flat effect stays flat.
  const Expr side =
      select(length(across) > 1e-4F, normalize(across), directionOr(cross(heading, vec({0, 0, 1})), vec({1, 0, 0})));
  const Expr turn = min(angle, kPi);
  return select(angle >= kPi || cos(turn) <= along, wanted, normalize(heading * cos(turn) + side * sin(turn)));
}

Course atSpeed(const ParticleBuilder& builder, const Homing& homing, const Sight& sight, const Flight& flight) {
  const float step = builder.emitter().effect.stepSeconds;
  const Expr present = length(flight.startVelocity);
  Expr speed = max(homing.speed,
                   min(length(homing.targetVelocity) * kChaseMargin, present * (1 + kChaseGrowth * flight.seconds)));
  if (builder.forces.speedLimit) speed = min(speed, *builder.forces.speedLimit);
  const Expr lead = limited(homing.targetVelocity, speed / kChaseMargin);
  // At 1 or more the target is within about two steps, and the particle goes straight for it.
  const Expr nearness = kTurnGain * step * (speed + length(lead)) / max(sight.distance, 1e-9F);

  // As the target sees it, the particle comes in along `approach`.
  const Expr bend = bendOf(builder, homing, sight, speed) * clamp(1 / max(nearness, 1e-9F) - 1, 0, 1);
  const Expr approach = normalize(sight.direction + bend), receding = dot(lead, approach);
  const Expr closing = sqrt(max(receding * receding + speed * speed - dot(lead, lead), 0)) - receding;
  const Expr wanted = directionOr(lead + approach * closing, approach);

  const Expr heading = directionOr(flight.startVelocity, wanted);
  const Expr offCourse = select(dot(heading, wanted) > 0, length(cross(heading, wanted)), 1);
  // One that is nearly at rest has no heading worth keeping.
  const Expr agility = max(speed / max(present, 1e-6F), 1);
  // On a bent course the line of sight itself swings round, and a particle that lagged behind it would circle.
  const Expr swing = length(cross(approach, sight.direction)) / kTurnGain;
  const Expr rate = max(homing.turnRate * agility, nearness * (offCourse + swing) / step);
  const Expr velocity = turnedTowards(heading, wanted, select(nearness >= 1, kPi, rate * flight.seconds)) * speed;
  return {velocity * flight.seconds, velocity, velocity, flight.seconds};
}

/// Follows the cubic that leaves with the present velocity and ends on the radius with no acceleration. Worked out
/// again a step later it is the same curve, so the path doesn't depend on the step rate.
Course byDeadline(const ParticleBuilder& builder, const Homing& homing, const Homing::Deadline& deadline,
                  const Sight& sight, const Flight& flight) {
  const Expr left = select(deadline.secondsLeft > 0, deadline.secondsLeft, min(deadline.wholeSeconds, kOverdueSeconds));
  const Expr isDue = left <= flight.seconds + kDeadlineSlack;
  const Expr seconds = min(flight.seconds, left), share = select(isDue, 1, seconds / left);
  const Expr offset = sight.offset + homing.targetVelocity * seconds;
  const Expr bend = bendOf(builder, homing, sight, sight.distance / left) *
                    (sight.distance * (1 - share) * min(left / deadline.wholeSeconds, 1));
  const Expr goal = offset * max(1 - homing.radius / max(length(offset), 1e-9F), 0) + bend;

  const Expr coasted = flight.startVelocity * left, miss = goal - coasted;
  return {coasted * share + miss * (0.5F * share * share * (3 - share)), flight.startVelocity,
          flight.startVelocity + miss * (1.5F * share * (2 - share) / left), seconds, isDue};
}

struct Entry {
  Expr happens, fraction;
};

/// Where a path from the origin first comes within a radius of a centre.
Entry entryOf(const Expr& path, const Expr& centre, const Expr& radius) {
  // However small the radius, rounding must not carry a long step past it.
  const Expr reach = max(radius, 1e-4F * length(path));
  const Expr closing = dot(centre, path), outside = dot(centre, centre) - reach * reach, miss = cross(centre, path);
  const Expr discriminant = dot(path, path) * (reach * reach) - dot(miss, miss);
  const Expr fraction = outside / (closing + sqrt(max(discriminant, 0)));
  const Expr enters = closing > 0 && discriminant >= 0 && fraction <= 1;
  return {outside <= 0 || enters, select(outside <= 0, 0, select(enters, fraction, 1))};
}

}  // namespace

Landing flyHome(ParticleBuilder& builder, const Homing& homing, const Flight& unsteered) {
  const Expr offset = homing.target - unsteered.from;
  const Sight sight{offset, length(offset), directionOr(offset, vec({0, 1, 0}))};
  const Course course = homing.deadline ? byDeadline(builder, homing, *homing.deadline, sight, unsteered)
                                        : atSpeed(builder, homing, sight, unsteered);
  const Entry entry = entryOf(course.travel - homing.targetVelocity * course.seconds, offset, homing.radius);
  const Flight steered{unsteered.from,
                       unsteered.from + course.travel * entry.fraction,
                       course.startVelocity,
                       mix(course.startVelocity, course.endVelocity, entry.fraction),
                       course.seconds * entry.fraction,
                       vec({0, 0, 0})};

  Landing landing = collide(builder, choose(homing.hasBegun, steered, unsteered));
  landing.arrived = homing.hasBegun && (entry.happens || course.isDue) && !landing.killed;
  if (!builder.obstacles.empty()) {
    // A solid may have turned it away on this last stretch. Resting on one moves it by no more than the margin.
    const Expr margin = 0.02F * homing.radius + builder.lengthFromEffect(2e-3F);
    landing.arrived = landing.arrived && length(landing.position - steered.to) <= margin;
  }
  const Expr unflown = select(homing.hasBegun, unsteered.seconds - steered.seconds, 0);
  landing.contact.secondsLeft = landing.contact.secondsLeft + unflown;
  landing.killed = landing.killed || landing.arrived;
  landing.secondsLeft = select(landing.killed, landing.secondsLeft + unflown, 0);
  return landing;
}

}  // namespace motes
