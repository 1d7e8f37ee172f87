// The colliders that the game sets for an instance, as in world/casting.cpp. base/sweeps-inl.h comes before this.
// A hit is a fraction and then a normal.

vec4 hitBox(mat3 axes, vec3 halves, vec3 from, vec3 path) {
  return hitBox(vec3[](axes[0], axes[1], axes[2]), float[](halves.x, halves.y, halves.z), from, path);
}

vec3 colliderVelocityAt(uint at, vec3 point, float seconds) {
  if (inputs[at + kColliderMoves] == 0u) return vec3(0);
  vec3 velocity = VEC3(inputs, at + kColliderVelocity), growth = VEC3(inputs, at + kColliderGrowth);
  vec3 offset = point + velocity * seconds - VEC3(inputs, at + kColliderPosition);
  uint turn = at + kColliderTurning;
  vec3 turning = mat3(VEC3(inputs, turn), VEC3(inputs, turn + 3u), VEC3(inputs, turn + 6u)) * offset;
  float pace = 1.0 / max(seconds, 1e-6);
  if (inputs[at + kColliderShape] == kPlane || inputs[at + kColliderShape] == kSphere)
    return velocity + turning + unitOrZero(offset) * max(growth.x, -length(offset) * pace);
  mat3 axes = axesOf(VEC4(inputs, at + kColliderRotation));
  vec3 own = (offset + turning * seconds) * axes;
  return velocity + turning + axes * (max(growth, -abs(own) * pace) * mix(vec3(1), vec3(-1), lessThan(own, vec3(0))));
}

vec4 castAtColliders(vec3 start, vec3 to, float seconds, bool givesVelocity) {
  vec4 first = kMiss, motion = kMiss;
  for (uint at = 0u; at < uColliders * kColliderWords; at += kColliderWords) {
    vec3 carried = start + colliderVelocityAt(at, start, seconds) * seconds;
    vec3 from = carried - VEC3(inputs, at + kColliderPosition), path = to - carried;
    vec3 measures = VEC3(inputs, at + kColliderMeasures);
    uint shape = inputs[at + kColliderShape];
    vec4 hit = shape == kPlane    ? hitPlane(measures, from, path)
               : shape == kSphere ? hitSphere(measures.x, from, path)
                                  : hitBox(axesOf(VEC4(inputs, at + kColliderRotation)), measures, from, path);
    if (!(hit.x < first.x)) continue;
    first = hit;
    if (!givesVelocity) continue;
    vec3 velocity = colliderVelocityAt(at, mix(start, to, hit.x), seconds);
    motion = vec4(dot(colliderVelocityAt(at, start, seconds) - velocity, hit.yzw), velocity);
  }
  return givesVelocity ? motion : first;
}

vec4 velocityOfColliders(vec3 start, vec3 to, float seconds) {
  bool moves = false;
  for (uint at = 0u; at < uColliders * kColliderWords; at += kColliderWords)
    moves = moves || inputs[at + kColliderMoves] != 0u;
  return moves ? castAtColliders(start, to, seconds, true) : kMiss;
}

// A distance and then a normal.
vec4 clearanceOf(uint at, vec3 point) {
  vec3 from = point - VEC3(inputs, at + kColliderPosition), measures = VEC3(inputs, at + kColliderMeasures);
  if (inputs[at + kColliderShape] == kPlane) return vec4(dot(from, measures), measures);
  if (inputs[at + kColliderShape] == kSphere) return vec4(length(from) - measures.x, unitOrZero(from));
  mat3 axes = axesOf(VEC4(inputs, at + kColliderRotation));
  vec3 own = from * axes, beyond = abs(own) - measures;
  float most = max(beyond.x, max(beyond.y, beyond.z));
  vec3 way = (most > 0.0 ? max(beyond, 0.0) : vec3(equal(beyond, vec3(most)))) * mix(vec3(1), vec3(-1), lessThan(own, vec3(0)));
  return vec4(most > 0.0 ? length(way) : most, axes * unitOrZero(way));
}

vec4 nearestMover(vec3 point, float seconds) {
  vec4 nearest = kMiss;
  float least = 3e38;
  for (uint at = 0u; at < uColliders * kColliderWords; at += kColliderWords) {
    if (inputs[at + kColliderMoves] == 0u) continue;
    vec3 carry = colliderVelocityAt(at, point, seconds) * seconds;
    vec4 found = clearanceOf(at, point + carry);
    float left = found.x - dot(carry, found.yzw);
    if (left < least) nearest = vec4(0, found.yzw);
    least = min(least, left);
  }
  return nearest;
}
