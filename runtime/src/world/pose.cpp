#include "world/pose.h"

#include <algorithm>

#include "effect/inputs.h"

namespace motes {
namespace {

/// Positions farther out can't be subtracted and scaled without overflow.
constexpr float kFarthest = 1e15F;

bool isWithin(Vec3 v, float limit) {
  return std::abs(v.x) <= limit && std::abs(v.y) <= limit && std::abs(v.z) <= limit;
}

float reciprocal(float scale) { return std::abs(scale) * kMaxScale >= 1 ? 1 / scale : 0; }

}  // namespace

Axes axesOf(Quat unit) {
  const auto [x, y, z, w] = unit;
  return {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
          {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
          {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
}

Axes Pose::axes() const {
  const Axes turned = axesOf(rotation);
  return {turned.x * scale.x, turned.y * scale.y, turned.z * scale.z};
}

Axes Pose::inverseAxes() const {
  const Axes turned = axesOf(rotation);
  const Axes rows{turned.x * reciprocal(scale.x), turned.y * reciprocal(scale.y), turned.z * reciprocal(scale.z)};
  return {{rows.x.x, rows.y.x, rows.z.x}, {rows.x.y, rows.y.y, rows.z.y}, {rows.x.z, rows.y.z, rows.z.z}};
}

std::optional<Quat> normalized(Quat rotation) {
  const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
  const double size = std::sqrt(x * x + y * y + z * z + w * w);
  if (!std::isfinite(size) || size == 0) return std::nullopt;
  const auto part = [&](double value) { return static_cast<float>(value / size); };
  return Quat{part(x), part(y), part(z), part(w)};
}

Pose scaled(Pose pose, float factor) {
  for (float* part : {&pose.scale.x, &pose.scale.y, &pose.scale.z})
    *part = std::clamp(*part * factor, -kMaxScale, kMaxScale);
  return pose;
}

Pose compose(const Pose& parent, const Pose& offset) {
  const Vec3 s = parent.scale;
  const auto sign = [](float a, float b) { return (a < 0) == (b < 0) ? 1.F : -1.F; };
  // A turn that is seen in a mirror has its axis reflected, and goes the other way.
  const Quat &p = parent.rotation, &q = offset.rotation;
  const Vec3 outer{p.x, p.y, p.z}, inner{q.x * sign(s.y, s.z), q.y * sign(s.z, s.x), q.z * sign(s.x, s.y)};
  const Vec3 axis = outer * q.w + inner * p.w + cross(outer, inner);
  WorldPosition position = parent.positionOf(offset.position - WorldPosition{});
  for (double* part : {&position.x, &position.y, &position.z})
    *part = std::clamp<double>(*part, -2 * kFarthest, 2 * kFarthest);
  return {position,
          normalized({axis.x, axis.y, axis.z, p.w * q.w - dot(outer, inner)}).value_or(p),
          {s.x * offset.scale.x, s.y * offset.scale.y, s.z * offset.scale.z}};
}

Pose interpolate(const Pose& from, const Pose& to, double fraction) {
  if (!(fraction > 0)) return from;
  if (fraction >= 1) return to;
  const WorldPosition &a = from.position, &b = to.position;
  const auto t = static_cast<float>(fraction);
  Pose between{{a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction, a.z + (b.z - a.z) * fraction},
               to.rotation,
               from.scale + (to.scale - from.scale) * t};
  if (from.rotation == to.rotation) return between;
  const Quat &p = from.rotation, &q = to.rotation;
  const float keep = p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w < 0 ? t - 1 : 1 - t;  // The shorter way round.
  between.rotation =
      normalized({p.x * keep + q.x * t, p.y * keep + q.y * t, p.z * keep + q.z * t, p.w * keep + q.w * t}).value_or(q);
  return between;
}

Axes turnedUpTo(const Axes& axes, Vec3 up) {
  const Vec3 from = normalize(axes.y);
  const Quat halfway{from.y * up.z - from.z * up.y, from.z * up.x - from.x * up.z, from.x * up.y - from.y * up.x,
                     1 + dot(from, up)};
  if (halfway.w < 1e-6F) return {axes.x, axes.y * -1, axes.z * -1};
  const Axes turn = axesOf(normalized(halfway).value_or(Quat{}));
  return {turn(axes.x), turn(axes.y), turn(axes.z)};
}

float lodShare(Vec2 lod, std::span<const WorldPosition> viewers, const WorldPosition& position, float scale) {
  if (viewers.empty()) return 1;
  float distance = INFINITY;
  for (const WorldPosition& viewer : viewers) distance = std::min(distance, length(viewer - position));
  distance /= scale;
  return distance <= lod.x ? 1 : distance < lod.y ? (lod.y - distance) / (lod.y - lod.x) : 0;
}

std::optional<Pose> WorldSpace::poseIn(const Transform& transform) const {
  const std::optional<Quat> rotation = normalized(transform.rotation);
  if (!rotation || !isWithin(transform.position, kFarthest) || !isWithin(transform.scale, kMaxScale))
    return std::nullopt;
  const Vec3 axis = vectorIn({rotation->x, rotation->y, rotation->z});
  const Vec3 scale = transform.scale;
  return Pose{positionIn(transform.position),
              {axis.x, axis.y, axis.z, rotation->w},
              up == UpAxis::Z ? Vec3{scale.x, scale.z, scale.y} : scale};
}

Transform WorldSpace::transformOut(const Pose& pose) const {
  const Vec3 axis = vectorOut({pose.rotation.x, pose.rotation.y, pose.rotation.z}), scale = pose.scale;
  return {positionOut(pose.position),
          {axis.x, axis.y, axis.z, pose.rotation.w},
          up == UpAxis::Z ? Vec3{scale.x, scale.z, scale.y} : scale};
}

}  // namespace motes
