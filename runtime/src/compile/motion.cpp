#include "compile/motion.h"

#include <algorithm>

namespace motes {
namespace {

/// With nothing to press it down, a particle slower than this only touches.
constexpr float kSlowestImpact = 1e-4F;
/// Rounding can leave a slide this far under its surface.
constexpr float kGraze = 2e-5F;

/// The earliest hit, and what its obstacle does.
struct Meeting {
  Hit hit{0, 2, vec({0, 0, 0}), vec({0, 1, 0})};
  Expr obstacle = -1, bounce = 0, friction = 0, kills = 0, skin = 0;
};

/// The obstacles that a flight has already met in this step, or -1.
struct Met {
  Expr last = -1, earlier = -1;
};

/// The flight as seen by something that moves at a velocity, and that ends the step where it is given.
Flight relativeTo(const Expr& velocity, const Flight& flight) {
  return {flight.from + velocity * flight.seconds, flight.to,      flight.startVelocity - velocity,
          flight.endVelocity - velocity,           flight.seconds, flight.acceleration};
}

Meeting earliestMeeting(ParticleBuilder& builder, const Flight& flight, const Met& met) {
  Meeting best;
  std::vector<Expr> winners;
  for (std::size_t i = 0; i < builder.obstacles.size(); ++i) {
    const Obstacle& obstacle = builder.obstacles[i];
    const Expr index = static_cast<float>(i);
    Hit hit = obstacle.sweep(flight.from, flight.to, flight.seconds);
    if (!obstacle.solid.cast) {
      // All are convex, so the flight can't meet the last one again. A slide along the one before is no meeting.
      const Expr slides =
          equal(met.earlier, index) && dot(flight.to - hit.point, hit.normal) > builder.lengthFromEffect(-kGraze);
      hit.happens = hit.happens && !equal(met.last, index) && !slides;
    }
    const Expr wins = i == 0 ? Expr(1) : hit.happens && (!best.hit.happens || hit.fraction < best.hit.fraction);
    const auto take = [&](Expr& kept, const Expr& found) { kept = select(wins, found, kept); };
    take(best.hit.happens, hit.happens);
    take(best.hit.fraction, hit.fraction);
    take(best.hit.point, hit.point);
    take(best.hit.normal, hit.normal);
    take(best.hit.advance, hit.advance);
    take(best.obstacle, index);
    take(best.bounce, obstacle.bounce);
    take(best.friction, obstacle.friction);
    take(best.kills, obstacle.kills ? 1.F : 0.F);
    take(best.skin, obstacle.skin);
    winners.push_back(wins);
  }
  // Only for the earliest hit, so that solids that move alike share the work.
  const Expr where = mix(flight.from, flight.to, best.hit.fraction);
  Expr advance = 0;
  for (std::size_t i = 0; i < winners.size(); ++i)
    advance = select(winners[i], builder.obstacles[i].advance(best.hit, where, flight.seconds), advance);
  best.hit.advance = best.hit.advance + advance;
  return best;
}

bool hasCasts(const ParticleBuilder& builder) {
  return std::ranges::any_of(builder.obstacles, [](const Obstacle& each) { return each.solid.cast.has_value(); });
}

bool hasCorners(const ParticleBuilder& builder) { return builder.obstacles.size() > 1 || hasCasts(builder); }

struct Bounce {
  Flight onward;
  Expr isImpact, approach;
  Expr braking;  ///< By all the surfaces that it now slides on.
};

/// Meets the tangent plane where the parabola does, so that an elastic bounce keeps its height. `held` is the part
/// of the flight's acceleration that comes from a surface it already slides on, and `braked` is that one's friction.
Bounce bounceOff(const ParticleBuilder& builder, const Meeting& meeting, const Flight& flight, const Expr& held,
                 const Expr& braked) {
  const Expr& normal = meeting.hit.normal;
  const Expr gain = flight.endVelocity - flight.startVelocity;
  const Expr clearance = dot(flight.from - meeting.hit.point, normal);
  const Expr height = max(clearance, 0);
  const Expr climb = dot(flight.startVelocity, normal) * flight.seconds;
  const Expr bend = dot(gain, normal) * flight.seconds;
  const Expr root = sqrt(max(climb * climb - 2 * bend * height, 0));
  const Expr falling = climb < 0;
  const Expr slowest = builder.lengthFromEffect(kSlowestImpact);
  Expr crossing = select(falling, 2 * height / (root - climb), select(bend < 0, (climb + root) / -bend, 0));
  if (hasCorners(builder)) {
    // One that starts inside, and leaves or slides along, keeps all of its flight for the other solids to meet.
    const Expr keepsFlight = crossing > 1 || abs(climb) <= slowest * flight.seconds;
    crossing = select(meeting.hit.fraction, crossing, select(keepsFlight, 0, crossing));
  }
  const Expr share = clamp(crossing, 0, 1);

  const Expr approach = flight.startVelocity + gain * share;
  const Expr position =
      flight.from + normal * (height - clearance) + (flight.startVelocity + approach) * (0.5F * share * flight.seconds);
  const Expr outward = dot(approach, normal);
  // Unless the surface lies along the axes, rounding leaves a slide with a little speed away from it.
  const Expr touches = outward <= slowest && (falling || crossing <= 1);
  const Expr inward = select(touches, -outward, 0);

  // A bounce too small to outlast a few steps dies, and what falls within one step is no impact.
  const auto pressureOf = [&](const Expr& acceleration) { return max(-dot(acceleration, normal), 0); };
  const Expr pressure = max(pressureOf(flight.acceleration), pressureOf(flight.acceleration - held));
  const auto thresholdAfter = [&](const Expr& fall) { return fall + sqrt(2 * pressure * meeting.skin) + slowest; };
  const Expr fall = pressure * (1.5F * builder.emitter().effect.stepSeconds), threshold = thresholdAfter(fall);
  // One that falls as fast as it may has an impact, however low its limit.
  std::optional<Expr> most = builder.forces.speedLimit;
  const Expr isImpact = inward > thresholdAfter(most ? min(fall, 0.5F * *most) : fall);
  if (most) most = *most + length(builder.forces.drift);
  const Expr rebound = select(inward * meeting.bounce > threshold, inward * meeting.bounce, 0);
  const Expr rests = touches && !rebound;
  const Expr tangential = (approach - normal * outward) * (1 - select(isImpact, meeting.friction, 0));
  const Expr leaving = limited(tangential + normal * (outward + inward + rebound), most);

  const Expr seconds = flight.seconds * (1 - share);
  // A surface that it now leaves must stop holding it up, or it would gain energy at each crossing of a valley.
  const Expr liftsOff = dot(leaving, held) > slowest * length(held);
  const Expr pull = flight.acceleration - select(liftsOff, held, 0);
  const Expr support = select(rests, pressureOf(pull), 0);
  const Expr acceleration = pull + normal * support;
  const Expr free = (leaving + acceleration * seconds) / (1 + builder.forces.drag * seconds);
  // Sliding is braked in proportion to the pressure, so that it doesn't depend on the step rate.
  const Expr braking = meeting.friction * support + select(liftsOff || isImpact, 0, braked);
  const Expr arriving = limited(free * (1 - clamp(braking * seconds / length(free), 0, 1)), most);
  return {{position, position + (leaving + arriving) * (0.5F * seconds), leaving, arriving, seconds, acceleration},
          isImpact,
          approach,
          braking};
}

/// What is left of a flight that is caught between two solids: its part along the crease where they join.
Flight alongCrease(const Flight& flight, const Expr& crease) {
  const auto along = [&](const Expr& vector) { return crease * dot(vector, crease); };
  Flight slide = flight;
  slide.to = flight.from + along(flight.to - flight.from);
  slide.endVelocity = flight.startVelocity + along(flight.endVelocity - flight.startVelocity);
  return slide;
}

/// How the crease between two moving planes moves. Planes that all but face each other crush, and don't fling.
Expr velocityOfCrease(const Hit& one, const Hit& other) {
  const Expr facing = dot(one.normal, other.normal), across = other.normal - one.normal * facing;
  return one.normal * one.advance + across * ((other.advance - one.advance * facing) / max(dot(across, across), 0.01F));
}

Landing bounceAround(ParticleBuilder& builder, const Flight& whole) {
  Landing landing{whole.to, whole.endVelocity};
  // In a corner: two bounces, and after a third meeting it can only slide, so that nothing is pushed through.
  const int passes = hasCorners(builder) ? 3 : 1;
  Flight flight = whole;
  Met met;
  Expr braked = 0;
  Hit last{0, 0, vec({0, 0, 0}), vec({0, 0, 0})};
  for (int pass = 0; pass < passes; ++pass) {
    const Meeting meeting = earliestMeeting(builder, flight, met);
    const Expr meets = meeting.hit.happens && !landing.killed;
    // Only along the normal, so that the ground under a moving effect doesn't drag what has fallen on it.
    const Expr surface = meeting.hit.normal * meeting.hit.advance;
    const Expr held = pass == 0 ? vec({0, 0, 0}) : flight.acceleration - whole.acceleration;
    Bounce bounce = bounceOff(builder, meeting, relativeTo(surface, flight), held, braked);
    bounce.onward = relativeTo(-surface, bounce.onward);
    Expr stops = pass == 2 ? Expr(1) : meeting.kills;
    if (pass == 2 && !hasCasts(builder)) {
      bounce.onward = alongCrease(bounce.onward, normalize(cross(meeting.hit.normal, last.normal)));
      const Expr blocked = builder.obstacles.size() > 2
                               ? earliestMeeting(builder, bounce.onward, {meeting.obstacle, met.last}).hit.happens
                               : Expr(0);
      stops = meeting.kills || blocked;
    }
    bounce.onward.to = select(stops, bounce.onward.from, bounce.onward.to);
    if (pass == 2) {
      const bool isAnimated = std::ranges::any_of(builder.obstacles, &Obstacle::isAnimated);
      const Expr pushed = velocityOfCrease(meeting.hit, last) * select(meeting.kills, 0, bounce.onward.seconds);
      bounce.onward.to = select(isAnimated ? 1 : anythingMoves(builder), bounce.onward.to + pushed, bounce.onward.to);
    }
    bounce.onward.endVelocity = select(stops, bounce.onward.startVelocity, bounce.onward.endVelocity);

    Contact& contact = landing.contact;
    const Expr strikes = meets && (bounce.isImpact || meeting.kills);
    const auto take = [&](Expr& kept, const Expr& found) { kept = select(contact.happens, kept, found); };
    take(contact.position, bounce.onward.from);
    take(contact.normal, meeting.hit.normal);
    take(contact.approach, bounce.approach + surface);
    take(contact.rebound, bounce.onward.startVelocity);
    take(contact.secondsLeft, bounce.onward.seconds);
    contact.happens = contact.happens || strikes;

    const Expr dies = meets && meeting.kills;
    landing.secondsLeft = select(dies, bounce.onward.seconds, landing.secondsLeft);
    landing.killed = landing.killed || dies;
    flight = choose(meets, bounce.onward, flight);
    last = meeting.hit;
    braked = bounce.braking;
    met = {select(meets, meeting.obstacle, met.last), met.last};
  }
  landing.position = flight.to;
  landing.velocity = flight.endVelocity;
  return landing;
}

/// One box round all the solids that have an end stands for them, if there are several.
Expr mayMeetAny(ParticleBuilder& builder, const Flight& flight) {
  const auto isBounded = [](const Obstacle& obstacle) { return obstacle.bounds && !obstacle.isAnimated; };
  if (std::ranges::count_if(builder.obstacles, isBounded) < 2) return 1;
  std::optional<Corners> all;
  Expr meetsOther = 0;
  for (const Obstacle& obstacle : builder.obstacles) {
    if (!isBounded(obstacle)) {
      meetsOther = meetsOther || obstacle.sweep(flight.from, flight.to, flight.seconds).happens;
    } else {
      all = all ? Corners{min(all->low, obstacle.bounds->low), max(all->high, obstacle.bounds->high)} : obstacle.bounds;
    }
  }
  return meetsOther || mayReach(builder, *all, flight.from, flight.to, flight.seconds);
}

Landing landIf(const Expr& condition, const Landing& a, const Landing& b) {
  const auto pick = [&](Expr Landing::* part) { return selectSeldom(condition, a.*part, b.*part); };
  const auto ofContact = [&](Expr Contact::* part) {
    return selectSeldom(condition, a.contact.*part, b.contact.*part);
  };
  return {.position = pick(&Landing::position),
          .velocity = pick(&Landing::velocity),
          .contact = {ofContact(&Contact::happens), ofContact(&Contact::position), ofContact(&Contact::normal),
                      ofContact(&Contact::approach), ofContact(&Contact::rebound), ofContact(&Contact::secondsLeft)},
          .killed = pick(&Landing::killed),
          .secondsLeft = pick(&Landing::secondsLeft)};
}

}  // namespace

Flight choose(const Expr& condition, const Flight& a, const Flight& b) {
  const auto pick = [&](Expr Flight::* part) { return select(condition, a.*part, b.*part); };
  return {pick(&Flight::from),        pick(&Flight::to),      pick(&Flight::startVelocity),
          pick(&Flight::endVelocity), pick(&Flight::seconds), pick(&Flight::acceleration)};
}

Flight integrate(const Expr& position, const Expr& velocity, const ParticleBuilder::Forces& forces,
                 const Expr& seconds) {
  // With z = drag · t: first = (1 - exp(-z)) / z and second = (1 - first) / z. Near 0 they need their series.
  const Expr z = forces.drag * seconds;
  const Expr small = z < 0.25F;
  const Expr series = 0.5F + z * (-1 / 6.F + z * (1 / 24.F + z * (-1 / 120.F + z * (1 / 720.F))));
  const Expr decay = exp(-z);
  const Expr first = select(small, 1 - z * series, (1 - decay) / z);
  const Expr second = select(small, series, (1 - first) / z);

  const Expr coast = seconds * first;
  const Expr to =
      position + (velocity * coast + (forces.acceleration * (seconds * seconds * second) + forces.drift * seconds));
  const Expr endVelocity = velocity * decay + forces.acceleration * coast;
  return {position, to, velocity + forces.drift, endVelocity + forces.drift, seconds, forces.acceleration};
}

Flight integrateWithinLimit(const Expr& position, const Expr& velocity, const ParticleBuilder::Forces& forces,
                            const Expr& seconds) {
  if (!forces.speedLimit) return integrate(position, velocity, forces, seconds);
  const Expr& most = *forces.speedLimit;
  const Flight own = integrate(vec({0, 0, 0}), limited(velocity, most),
                               {.acceleration = forces.acceleration, .drag = forces.drag}, seconds);
  return {position,
          position + (limited(own.to, most * seconds) + forces.drift * seconds),
          own.startVelocity + forces.drift,
          limited(own.endVelocity, forces.speedLimitAtEnd) + forces.drift,
          seconds,
          forces.acceleration};
}

Expr limited(const Expr& vector, const std::optional<Expr>& most) {
  if (!most) return vector;
  const Expr size = length(vector);
  return vector * select(size > *most, *most / size, 1);
}

Landing collide(ParticleBuilder& builder, const Flight& flight) {
  const Landing untouched{flight.to, flight.endVelocity};
  if (builder.obstacles.empty()) return untouched;
  // Neither test changes a result. They let the particles that meet nothing, as most do, skip the work.
  const Expr isNear = mayMeetAny(builder, flight), meets = earliestMeeting(builder, flight, {}).hit.happens;
  return landIf(isNear, landIf(meets, bounceAround(builder, flight), untouched), untouched);
}

}  // namespace motes
