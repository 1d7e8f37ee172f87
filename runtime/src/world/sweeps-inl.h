// Paths against the colliders that the game sets. A path that starts inside one and heads deeper hits at once.
//
// This is both C++ and GLSL. world/casting.cpp and shaders/compute/colliders.glsl each define what it needs first.

// In these three, `from` is measured from the collider's centre.
inline RayHit hitPlane(Vec3 normal, Vec3 from, Vec3 path) {
  float height = dot(from, normal), fall = -dot(path, normal);
  return fall <= 0.F || height >= fall ? kMiss : hitAt(max(height / fall, 0.F), normal);
}

inline RayHit hitSphere(float radius, Vec3 from, Vec3 path) {
  float closing = -dot(from, path), outside = dot(from, from) - radius * radius;
  // From the nearest miss, which keeps its precision when the path is long and the ball is small.
  Vec3 miss = cross(from, path);
  float discriminant = dot(path, path) * (radius * radius) - dot(miss, miss);
  if (closing <= 0.F || discriminant < 0.F) return kMiss;
  float fraction = max(outside / (closing + sqrt(discriminant)), 0.F);
  return fraction < 1.F ? hitAt(fraction, unitOrZero(from + path * fraction)) : kMiss;
}

inline RayHit hitBox(ColliderIn box, Vec3 from, Vec3 path) {
  Mat3 axes = matrixOf(box.rotation);
  float halves[3] = {box.size.x / 2.F, box.size.y / 2.F, box.size.z / 2.F};
  Vec3 entered = kZero, nearest = kZero;  // The normals of two faces.
  float entry = -1.F, exit = 1.F, clearance = -3e38F;
  bool passesBy = false;  // A return inside the loop would make shaders much slower to compile.
  for (int i = 0; i < 3; ++i) {
    float start = dot(from, axes[i]), travel = dot(path, axes[i]);
    if (abs(start) - halves[i] > clearance) {
      clearance = abs(start) - halves[i];
      nearest = axes[i] * (start < 0.F ? -1.F : 1.F);
    }
    if (travel == 0.F) {
      passesBy = passesBy || abs(start) > halves[i];
    } else {
      float side = travel > 0.F ? -1.F : 1.F, enters = (side * halves[i] - start) / travel;
      entered = enters > entry ? axes[i] * side : entered;
      entry = enters > entry ? enters : entry;
      exit = min(exit, (-side * halves[i] - start) / travel);
    }
  }
  if (passesBy) return kMiss;
  if (clearance <= 0.F) return dot(path, nearest) < 0.F ? hitAt(0.F, nearest) : kMiss;
  return entry >= 0.F && entry <= exit ? hitAt(entry, entered) : kMiss;
}

// One axis of the way out of a box. On the box or in it, the nearest face gives the normal.
inline float wayOut(float gap, float widestGap, float offset) {
  float share = widestGap > 0.F ? max(gap, 0.F) : gap == widestGap ? 1.F : 0.F;
  return offset < 0.F ? -share : share;
}

// Its `fraction` is the distance from the surface.
inline RayHit clearanceOf(ColliderIn collider, Vec3 point) {
  Vec3 from = point - collider.position;
  if (collider.shape == kPlane) return hitAt(dot(from, collider.normal), collider.normal);
  if (collider.shape == kSphere) return hitAt(length(from) - collider.radius, unitOrZero(from));
  Mat3 axes = matrixOf(collider.rotation);
  Vec3 own = from * axes, beyond = absolute(own) - collider.size * 0.5F;
  float most = max(max(beyond.x, beyond.y), beyond.z);
  Vec3 way = {wayOut(beyond.x, most, own.x), wayOut(beyond.y, most, own.y), wayOut(beyond.z, most, own.z)};
  return hitAt(most > 0.F ? length(way) : most, axes * unitOrZero(way));
}

// Newton's method, as in modules/collision.cpp.
inline RayHit hitBoxWithBall(ColliderIn box, Vec3 start, Vec3 path, float radius) {
  float fraction = 0.F;
  RayHit nearest = kMiss;
  bool goesOn = true;
  for (int left = 6; goesOn; --left) {
    nearest = clearanceOf(box, start + path * fraction);
    float gap = nearest.fraction - radius, closing = -dot(path, nearest.normal);
    goesOn = left > 0 && gap > 0.F && closing > 0.F && fraction < 1.F;
    fraction = goesOn ? min(fraction + gap / closing, 2.F) : fraction;
  }
  return fraction < 1.F && dot(path, nearest.normal) < 0.F ? hitAt(fraction, nearest.normal) : kMiss;
}

RayHit hitCollider(ColliderIn collider, RayIn ray, float radius) {
  Vec3 from = ray.from - collider.position, path = ray.to - ray.from;
  if (collider.shape == kPlane) return hitPlane(collider.normal, from - collider.normal * radius, path);
  if (collider.shape == kSphere) return hitSphere(collider.radius + radius, from, path);
  return radius > 0.F ? hitBoxWithBall(collider, ray.from, path, radius) : hitBox(collider, from, path);
}

// The speed that growth gives a point. What shrinks takes it no farther than the middle.
inline float outward(float growth, float gap, float seconds) { return max(growth, -gap / max(seconds, 1e-6F)); }
inline float along(float growth, float offset, float seconds) {
  return outward(growth, abs(offset), seconds) * (offset < 0.F ? -1.F : 1.F);
}

// Of a point that keeps its place beside the collider's surface, `seconds` before the end of the step.
inline Vec3 velocityAt(SweptIn swept, Vec3 point, float seconds) {
  Vec3 offset = point + swept.velocity * seconds - swept.end.position, turning = swept.turning * offset;
  if (swept.end.shape != kBox)
    return swept.velocity + turning + unitOrZero(offset) * outward(swept.growth.x, length(offset), seconds);
  Mat3 axes = matrixOf(swept.end.rotation);
  Vec3 own = (offset + turning * seconds) * axes;
  Vec3 grown = {along(swept.growth.x, own.x, seconds), along(swept.growth.y, own.y, seconds),
                along(swept.growth.z, own.z, seconds)};
  return swept.velocity + turning + axes * grown;
}

// Meets each where the step leaves it, from a start that has been carried along with it.
inline RayHit hitMoving(Colliders colliders, RayIn ray, float radius, float seconds, bool givesVelocity) {
  RayHit first = kMiss, motion = kMiss;
  for (Index i = 0U; i < countOf(colliders); ++i) {
    SweptCollider swept = sweptCollider(colliders, i);
    Segment carried = {swept.moves ? ray.from + velocityAt(swept, ray.from, seconds) * seconds : ray.from, ray.to};
    RayHit found = hitCollider(swept.end, carried, radius);
    if (!(found.fraction < first.fraction)) continue;
    first = found;
    if (!givesVelocity) continue;
    Vec3 velocity = velocityAt(swept, ray.from + (ray.to - ray.from) * found.fraction, seconds);
    motion = hitAt(dot(velocityAt(swept, ray.from, seconds) - velocity, found.normal), velocity);
  }
  return givesVelocity ? motion : first;
}

// By the distance that is left at the end of the step.
inline RayHit nearestMover(Colliders colliders, Vec3 point, float seconds) {
  RayHit nearest = kMiss;
  float least = kFarthest;
  for (Index i = 0U; i < countOf(colliders); ++i) {
    SweptCollider swept = sweptCollider(colliders, i);
    if (!swept.moves) continue;
    Vec3 carry = velocityAt(swept, point, seconds) * seconds;
    RayHit found = clearanceOf(swept.end, point + carry);
    float left = found.fraction - dot(carry, found.normal);
    if (left < least) nearest = hitAt(0.F, found.normal);
    least = min(least, left);
  }
  return nearest;
}
