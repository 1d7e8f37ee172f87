// One substep of a fluid or of contacts, as in sim/solvers/pairs-inl.h, with a thread for each slot. Contacts take two
// dispatches, of which COUNTS is the first.

// The particle that is acted on, and the sums.
uint self;
vec4 position, law;
vec3 velocity, kick, nudge, flow;
float weights, limit;
vec2 counted;

vec3 jitter(uint slot) {
  uvec2 id = idOf(NEAR_VELOCITY(slot).w);
  return 2.0 * vec3(unitOf(combine(id, uvec2(0))), unitOf(combine(id, uvec2(1, 0))), unitOf(combine(id, uvec2(2, 0)))) - 1.0;
}

vec3 atMost(vec3 v, float most) {
  float size = length(v);
  return size > most ? v * (most / size) : v;
}

#ifdef FLUID
bool isCounting;

void meet(uint other, vec3 way, float reach) {
  float squared = dot(way, way);
  if (squared >= limit) return;
  counted.x += 1.0;
  if (isCounting) return;
  vec4 both = law + FLOAT(NEAR_LAW(other));
  float rest = reach / kFluidRange, gap = sqrt(squared);
  float u = min(rest / gap, kMostCrowding), u2 = u * u, u6 = u2 * u2 * u2, shape = u6 * u * (1.0 - u6);
  float pull = shape > 0.0 ? shape * both.x : max(shape * both.y, (gap - rest) * kStiffest / (SECONDS * SECONDS));
  kick += way * (pull / gap);
  float weight = max(min(u2, 1.0) - 1.0 / (kFluidRange * kFluidRange), 0.0) * both.z;
  flow += (FLOAT(NEAR_VELOCITY(other).xyz) - velocity) * weight;
  weights += weight;
}
#else
void meet(uint other, vec3 way, float reach) {
  vec4 theirs = FLOAT(NEAR_LAW(other)), both = law + theirs;
  float gap = length(way), overlap = reach - gap;
  vec3 normal = way / gap, approach = velocity - FLOAT(NEAR_VELOCITY(other).xyz);
  float closing = dot(approach, normal);
  bool isImpact = closing * kImpactSubsteps * SECONDS > overlap && closing > both.z * kImpactFall * WHOLE_SECONDS;
#ifdef COUNTS
  counted += vec2(isImpact, 1);
#else
  vec3 least = min(FLOAT(NEAR_SHARES(self).xyz), FLOAT(NEAR_SHARES(other).xyz));
  float share = theirs.w / both.w * (isImpact ? least.x : least.y);
  float sprung = isImpact ? 0.0 : min(overlap, least.z);
  float press = max(closing + (isImpact ? closing * both.x : sprung * kSpringiness / SECONDS), 0.0);
  kick -= (normal * press + atMost(0.5 * (approach - normal * closing), press * both.y)) * share;
  nudge -= normal * ((overlap - sprung) * share);
#endif
}
#endif

// Of a crowd it takes an even sample, which keeps the cost linear.
void meetAll() {
  ivec3 home = cellOf(position.xyz);
  for (int k = 0; k < 27; ++k) {
    ivec3 cell = home + ivec3(k % 3, k / 3 % 3, k / 9) - 1;
    uint bucket = bucketOf(cell), first = BUCKET_START(bucket), count = BUCKET_COUNT(bucket);
    for (uint other = first, stride = count / CROWD + 1u; other < first + count; other += stride) {
      vec4 there = FLOAT(NEAR_POSITION(other));
      vec3 way = there.xyz - position.xyz;
      float reach = position.w + there.w;
      // Two of the cells may share a bucket.
      if (other == self || dot(way, way) >= reach * reach || cellOf(there.xyz) != cell) continue;
      if (dot(way, way) == 0.0) way = kParting * (jitter(other) * there.w - jitter(self) * position.w);
      meet(other, way, reach);
    }
  }
}

void findKick() {
#ifdef FLUID
  // With a cap, it first halves its way to the distance within which there are no more.
  float high = 16.0 * position.w * position.w, low = high * kNearestShare;
  for (int left = MAX_NEIGHBORS > 0u ? int(kHalvings) : 0; left >= 0; --left) {
    isCounting = left > 0;
    limit = isCounting ? sqrt(low) * sqrt(high) : MAX_NEIGHBORS > 0u ? low : 3e38;
    counted.x = 0.0;
    meetAll();
    high = counted.x > float(MAX_NEIGHBORS) ? limit : high;
    low = counted.x > float(MAX_NEIGHBORS) ? low : limit;
  }
  kick = atMost(kick + flow / max(weights * kViscousMargin * SECONDS, 1.0), law.w) * SECONDS;
#else
  meetAll();
  nudge = atMost(nudge, position.w);
#endif
}

// As responseFor in sim/solvers/workspace.cpp.
void respond(uint particle, vec3 end, vec3 pushed) {
  vec4 start = RECORD(particle, kPositionRow);
  vec3 shift = end - start.xyz - (RECORD(particle, kVelocityRow).xyz + velocity) * (0.5 * WHOLE_SECONDS);
  for (uint i = 0u; i < WALLS; ++i) {
    vec4 wall = RECORD(particle, kWallRows + i);
    float room = max(dot(wall.xyz, start.xyz) - wall.w, 0.0);
    if (wallSpeed(particle, i) != 0.0)
      room -= RECORD(particle, kWallSpeedsRow).w * length(shift - wall.xyz * dot(wall.xyz, shift));
    shift += wall.xyz * max(-dot(wall.xyz, shift) - room, 0.0);
  }
  if (!isFinite(pushed / start.w + shift)) return;
  addTo(particle, PUSH_STREAMS, pushed / start.w);
  addTo(particle, POSITION_STREAMS, shift);
}

void main() {
  FOR_EACH(slot, COUNT) {
    self = slot;
    position = FLOAT(NEAR_POSITION(slot));
    law = FLOAT(NEAR_LAW(slot));
    velocity = FLOAT(NEAR_VELOCITY(slot).xyz);
    kick = nudge = flow = vec3(0);
    weights = 0.0;
    counted = vec2(0);
    findKick();
#ifdef COUNTS
    NEAR_SHARES(slot).xy = WORD(vec2(1, kRestShares) / max(counted, vec2(1, kFewContacts)));
#else
    uint particle = NEAR_VELOCITY(slot).w;
    vec4 pushed = FLOAT(PUSHED(particle)) + vec4(kick, dot(kick, kick) + dot(nudge, nudge));
    vec3 next = position.xyz + nudge;
    velocity += kick;
    advance(particle, next, velocity, IS_LAST ? SECONDS / 2.0 : SECONDS, IS_LAST ? 0.0 : SECONDS);
    PUSHED(particle) = WORD(pushed);
    if (IS_LAST && pushed.w > 0.0) respond(particle, next, pushed.xyz);
#endif
  }
}
