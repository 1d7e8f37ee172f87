#include "effect/travel.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace motes {
namespace {

constexpr float kInfinity = Interval::kInfinity;

/// The most that can act on a particle in one direction.
struct Push {
  float acceleration = 0, drift = 0;
  Interval drag = Interval::exactly(0);
  float leastSpeed = -kInfinity;  ///< That a solid or a speed limit can leave it with at any time.
  float speedLimit = kInfinity;
};

/// The most that a particle has moved in one direction at any time, and its greatest speed that way.
struct Peak {
  float distance = 0, speed = 0;
};

/// Follows the fastest particle there could be, through v' = a - drag · v. Its speed only rises or only falls, so the
/// faster end of each slice of time bounds the whole slice.
Peak farthest(float startSpeed, const Push& push, float seconds) {
  constexpr int kSlices = 48;
  struct Slice {
    float decay, gain;
  };
  const float length = seconds / kSlices;
  const auto sliceWith = [&](float drag) {
    const float z = drag * length;
    return Slice{std::exp(-z), push.acceleration * (z > 1e-6F ? -std::expm1(-z) / drag : length)};
  };
  // The least drag keeps it fastest while it goes this way, and the most while it goes the other.
  const Slice onward = sliceWith(push.drag.low), back = sliceWith(push.drag.high);
  float speed = std::max(startSpeed, push.leastSpeed), distance = 0;
  Peak peak{0, speed};
  speed = std::min(speed, push.speedLimit);
  for (int i = 0; i < kSlices; ++i) {
    const Slice& slice = speed > 0 ? onward : back;
    float next = speed * slice.decay + slice.gain;
    // Where it turns round the drag changes, so it is taken to turn at the moment that leaves it fastest.
    if ((next > 0) != (speed > 0)) next = std::max(onward.gain, 0.F);
    next = std::min(std::max(next, push.leastSpeed), push.speedLimit);
    distance += (std::max(speed, next) + push.drift) * length;
    speed = next;
    peak = {std::max(peak.distance, distance), std::max(peak.speed, speed)};
  }
  return peak;
}

Interval negated(const Interval& a) { return Interval::between(-a.high, -a.low); }

/// The axis along which a vector surely lies.
std::optional<int> axisAlong(const IntervalBox& vector) {
  const auto isZero = [](const Interval& part) { return part.magnitude() == 0; };
  if (std::ranges::count_if(vector.axes, isZero) != 2) return std::nullopt;
  const auto found = std::ranges::find_if_not(vector.axes, isZero);
  return found->low > 0 || found->high < 0 ? std::optional(static_cast<int>(found - vector.axes.begin()))
                                           : std::nullopt;
}

struct SolidBounds {
  IntervalBox point, normal;
  float bounce = 0;
};

class Traveller {
 public:
  Traveller(const Journey& journey, const ReachPlan& plan, std::span<const Interval> outputs)
      : journey_(journey),
        plan_(plan),
        outputs_(outputs),
        acceleration_(IntervalBox::load(outputs, motion_outputs::kAcceleration)),
        pushes_(IntervalBox::load(outputs, motion_outputs::kPushes)),
        drift_(IntervalBox::load(outputs, motion_outputs::kDrift)),
        drag_(outputs[motion_outputs::kDrag]),
        speedLimit_(outputs[motion_outputs::kSpeedLimit].high) {}

  [[nodiscard]] std::optional<MotionBounds> bound() const {
    if (!acceleration_.isBounded() || !pushes_.isBounded() || !drift_.isBounded() || drag_.low < 0) return std::nullopt;
    std::optional<MotionBounds> motion = collides() ? amongSolids() : plan_.orbits ? inOrbit() : inFlight();
    if (!motion) return std::nullopt;
    // Between steps some of the forces wait, and within a step a bounce is found along straight lines.
    const Vec3 jolt = pushes_.magnitude() * (2 * journey_.stepSeconds);
    motion->velocity = motion->velocity.padded(jolt);
    motion->position = motion->position.padded(jolt * journey_.stepSeconds);
    return motion->position.isBounded() && motion->velocity.isBounded() ? motion : std::nullopt;
  }

 private:
  [[nodiscard]] bool collides() const { return !plan_.solidIsPlane.empty(); }

  /// What is left of a step after a bounce is integrated less exactly, as if with a little less drag.
  [[nodiscard]] float withSoftDrag(float value, float drag) const { return value / (1 + drag * journey_.stepSeconds); }

  /// Along an axis, or with a `sign` of -1 against it.
  [[nodiscard]] Push pushAlong(int axis, float sign) const {
    const auto facing = [&](const IntervalBox& box) { return sign > 0 ? box.axes[axis] : negated(box.axes[axis]); };
    Push push{facing(acceleration_).high, facing(drift_).high, drag_};
    if (speedLimit_ < kInfinity) push.leastSpeed = 0;
    if (!collides()) {
      push.speedLimit = speedLimit_;
      return push;
    }
    // Friction can stop it, and its own velocity is then what cancels the drift.
    push.leastSpeed = std::max(-facing(drift_).low, 0.F);
    push.drag.low = withSoftDrag(drag_.low, drag_.low);
    if (push.acceleration < 0) push.acceleration = withSoftDrag(push.acceleration, drag_.high);
    return push;
  }

  /// Each axis by itself.
  [[nodiscard]] MotionBounds inFlight() const {
    MotionBounds motion = journey_.birth;
    for (int axis = 0; axis < 3; ++axis) {
      Interval &position = motion.position.axes[axis], &velocity = motion.velocity.axes[axis];
      const Peak up = farthest(velocity.high, pushAlong(axis, 1), journey_.seconds);
      const Peak down = farthest(-velocity.low, pushAlong(axis, -1), journey_.seconds);
      position = Interval::between(position.low - down.distance, position.high + up.distance);
      velocity = Interval::between(-down.speed, up.speed);
    }
    return motion;
  }

  /// An orbit keeps the distance from its centre, so only the rest of the motion can add to that.
  [[nodiscard]] std::optional<MotionBounds> inOrbit() const {
    const std::span<const Interval> orbit = outputs_.subspan(motion_outputs::kCount, orbit_outputs::kCount);
    const IntervalBox centre = IntervalBox::load(orbit, orbit_outputs::kCentre);
    const Interval radial = orbit[orbit_outputs::kRadialSpeed];
    const float turning = orbit[orbit_outputs::kRadiansPerSecond].magnitude();
    if (!journey_.isRigid || !centre.isBounded() || !(turning + radial.magnitude() < 1e12F)) return std::nullopt;

    MotionBounds motion = inFlight();
    // It leaves alone the way along its axis.
    const std::optional<int> axis = axisAlong(IntervalBox::load(orbit, orbit_outputs::kAxis));
    const auto across = [&](IntervalBox box) {
      if (axis) box.axes[*axis] = Interval::exactly(0);
      return length(box.magnitude());
    };
    const Vec3 middle = centre.middle();
    const float wander = across(centre.shifted(middle * -1));
    const float outward = wander > 0 || !axis ? radial.magnitude() : std::max(radial.high, 0.F);
    const float speed = across(motion.velocity) + across(drift_) + outward + turning * wander;
    const float radius = across(journey_.birth.position.shifted(middle * -1)) + speed * journey_.seconds;
    IntervalBox position = IntervalBox::at(middle).padded(radius);
    if (axis) position.axes[*axis] = motion.position.axes[*axis];
    motion.position = position;
    return motion;
  }

  [[nodiscard]] std::optional<MotionBounds> amongSolids() const {
    if (plan_.orbits) return std::nullopt;
    // One that is inside a solid is moved to its surface, so it may as well have been born there.
    IntervalBox start = journey_.birth.position;
    std::optional<SolidBounds> plane;
    for (std::size_t i = 0; i < plan_.solidIsPlane.size(); ++i) {
      const std::span<const Interval> own = outputs_.subspan(motion_outputs::kCount + i * solid_outputs::kCount);
      const SolidBounds solid{IntervalBox::load(own, solid_outputs::kPoint),
                              IntervalBox::load(own, solid_outputs::kNormal), own[solid_outputs::kBounce].high};
      if (!solid.point.isBounded() || own[solid_outputs::kAdvance].magnitude() != 0) return std::nullopt;
      if (solid.bounce > 1) return std::nullopt;
      if (!plan_.solidIsPlane[i]) {
        start = hullOf(start, solid.point);
      } else if (std::exchange(plane, solid) || length(solid.normal.halfSize()) > 1e-4F) {
        return std::nullopt;
      }
    }
    if (const std::optional<int> axis = plane ? axisAlong(plane->normal) : std::nullopt;
        axis && plan_.solidIsPlane.size() == 1)
      return overGround(*plane, *axis);
    if (drift_.magnitude() != Vec3{}) return std::nullopt;
    if (plane) {
      const Vec3 normal = plane->normal.middle();
      const IntervalBox depths = plane->point + IntervalBox::between(start.high() * -1, start.low() * -1);
      const float depth = dot(depths.middle(), normal) + dot(depths.halfSize(), absolute(normal));
      start = hullOf(start, start.shifted(normal * std::max(depth, 0.F)));
    }
    return inAnyDirection(start);
  }

  /// A bounce can turn a particle any way, but never speeds it up.
  [[nodiscard]] MotionBounds inAnyDirection(const IntervalBox& start) const {
    const float drag = withSoftDrag(drag_.low, drag_.low);
    const Push push{length(acceleration_.magnitude()), 0, Interval::exactly(drag)};
    const Peak peak = farthest(length(journey_.birth.velocity.magnitude()), push, journey_.seconds);
    return {start.padded(peak.distance), IntervalBox().padded(peak.speed)};
  }

  /// A plane across one axis only brakes the other two. Along its own, each bounce is like a birth on the plane.
  [[nodiscard]] MotionBounds overGround(const SolidBounds& plane, int axis) const {
    const float sign = plane.normal.axes[axis].low > 0 ? 1 : -1, seconds = journey_.seconds;
    const auto upright = [&](const Interval& a) { return sign > 0 ? a : negated(a); };
    const Interval born = upright(journey_.birth.position.axes[axis]), ground = upright(plane.point.axes[axis]);
    const Interval launch = upright(journey_.birth.velocity.axes[axis]), drift = upright(drift_.axes[axis]);
    const Push up = pushAlong(axis, sign), down = pushAlong(axis, -sign);
    const Peak rise = farthest(launch.high, up, seconds), fall = farthest(-launch.low, down, seconds);
    const float lowest = std::max(born.low - fall.distance, std::min(born.low, ground.low));

    float falling = fall.speed, top = 0;
    Peak rebound;
    // Falling from a lower top it lands more slowly, and so bounces to a lower top still.
    for (int round = 0; round < 4; ++round) {
      rebound = farthest(plane.bounce * std::max(falling - drift.low, 0.F) - drift.low, up, seconds);
      // One that is born under the ground sets out from it.
      top = std::max(std::max(born.high, ground.high) + rise.distance, ground.high + rebound.distance);
      if (drift.magnitude() != 0) break;
      const float thrown = std::max(-launch.low, 0.F), pull = std::max(down.acceleration, 0.F);
      const float landing = std::sqrt(thrown * thrown + 2 * pull * (top - lowest));
      falling = std::min(falling, landing + 2 * pull * journey_.stepSeconds);
    }
    MotionBounds motion = inFlight();
    motion.position.axes[axis] = upright(Interval::between(lowest, top));
    motion.velocity.axes[axis] = upright(Interval::between(-falling, std::max(rise.speed, rebound.speed)));
    return motion;
  }

  const Journey& journey_;
  const ReachPlan& plan_;
  std::span<const Interval> outputs_;
  IntervalBox acceleration_, pushes_, drift_;
  Interval drag_;
  float speedLimit_;
};

}  // namespace

std::optional<MotionBounds> boundTravel(const Journey& journey, const ReachPlan& plan,
                                        std::span<const Interval> outputs) {
  if (!journey.birth.position.isBounded() || !journey.birth.velocity.isBounded()) return std::nullopt;
  return Traveller(journey, plan, outputs).bound();
}

}  // namespace motes
