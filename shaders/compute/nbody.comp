// Gravity and charge, as in sim/solvers/nbody.cpp and field_sum.cpp. A define picks the job.
//
// A record's rows are its position and mass; its id, charge and softening; how it answers to the two fields and to a
// push; and its velocity and drag. Clusters are kept after the records, in the same form, with their spread instead
// of the softening.

#define CLUSTERS ARGUMENT(9)  // 0 for the direct sum.
#define FIRST_SOURCE ARGUMENT(10)
#define SUBSTEP ARGUMENT(11)  // From 1. It is 0 for the sum that is tried first, at the middle of the whole step.
#define SECONDS FLOAT(ARGUMENT(12))
#define VELOCITY_STREAMS uvec3(ARGUMENT(13), ARGUMENT(14), ARGUMENT(15))

// In Morton order. The last word is the record.
layout(std430, binding = kScratchBinding) buffer Order { uvec4 order[]; };
// The low corner, inverted, and the high one. They start as zeros.
layout(std430, binding = kSpareBinding) buffer Bounds { uint bounds[]; };
#define STIFFEST bounds[6]
#define SUBSTEPS bounds[7]         // 0 if the first sum will do.
#define LEAST_SOFTENING bounds[0]  // Squared. The bounds have been used by then.

// After the clusters come three rows for each particle: the sum, with its stiffness, and then the velocity and the
// distance that the substeps have added to its free flight.
#define WORK(i, row) records[(ROOM + kPoles * CLUSTERS) * RECORD_ROWS + kWorkRows * (i) + (row)]

bool isClustered() { return CLUSTERS > 0u && CLUSTERS < COUNT && SUBSTEPS <= 1u; }

#ifdef BOUND
void main() {
  FOR_EACH(i, COUNT) {
    vec3 position = RECORD(i, 0u).xyz;
    for (int k = 0; k < 6; ++k) {
      uint word = k < 3 ? ~ordered(position[k % 3]) : ordered(position[k % 3]);
      if (word > bounds[k]) atomicMax(bounds[k], word);
    }
  }
}
#endif

#ifdef KEY
uint mortonKey(uvec3 cell) {
  cell = (cell | cell << 16) & 0x030000ffu;
  cell = (cell | cell << 8) & 0x0300f00fu;
  cell = (cell | cell << 4) & 0x030c30c3u;
  cell = (cell | cell << 2) & 0x09249249u;
  return cell.x << 2 | cell.y << 1 | cell.z;
}

void main() {
  vec3 low = vec3(fromOrdered(~bounds[0]), fromOrdered(~bounds[1]), fromOrdered(~bounds[2]));
  vec3 size = vec3(fromOrdered(bounds[3]), fromOrdered(bounds[4]), fromOrdered(bounds[5])) - low;
  float side = max(max(size.x, size.y), max(size.z, 1e-30));
  FOR_EACH(i, COUNT) {
    uvec3 cell = uvec3((RECORD(i, 0u).xyz - low) / side * (1023.9 * 1024.0));
    uvec2 id = records[i * RECORD_ROWS + 1u].xy;
    order[i] = uvec4(mortonKey(cell >> 10 & 1023u), mortonKey(cell & 1023u), id.x ^ id.y, i);
  }
}
#endif

#ifdef CLUSTER
shared vec4 moments[GROUP];
shared float squares[GROUP];

// count * i / CLUSTERS, which 32 bits can't hold.
uint startOf(uint i) { return i == CLUSTERS ? COUNT : COUNT / CLUSTERS * i + COUNT % CLUSTERS * i / CLUSTERS; }

// A work group for each pole. It measures from its first particle, which keeps the sums small.
void main() {
  uint pole = groupIndex() % kPoles, cluster = groupIndex() / kPoles, lane = gl_LocalInvocationIndex;
  if (!isClustered() || cluster >= CLUSTERS) return;
  uint first = startOf(cluster), end = startOf(cluster + 1u);
  vec3 origin = RECORD(order[first].w, 0u).xyz;
  vec4 moment = vec4(0);
  float square = 0.0;
  for (uint i = first + lane; i < end; i += uint(GROUP)) {
    uint record = order[i].w;
    vec4 body = RECORD(record, 0u);
    float charge = RECORD(record, 1u).z;
    float weight = pole == 0u ? body.w : max(pole == 1u ? charge : -charge, 0.0);
    vec3 way = body.xyz - origin;
    moment += vec4(way, 1) * weight;
    square += dot(way, way) * weight;
  }
  moments[lane] = moment;
  squares[lane] = square;
  for (uint gap = uint(GROUP) / 2u; gap > 0u; gap /= 2u) {
    syncShared();
    if (lane < gap) {
      moments[lane] += moments[lane + gap];
      squares[lane] += squares[lane + gap];
    }
  }
  if (lane > 0u) return;
  float total = moments[0].w, share = total > 0.0 ? 1.0 / total : 0.0;
  vec3 centre = moments[0].xyz * share;
  float spread = kClusterSoftening * max(squares[0] * share - dot(centre, centre), 0.0);
  uint row = (ROOM + pole * CLUSTERS + cluster) * RECORD_ROWS;
  records[row] = WORD(vec4(origin + centre, pole == 0u ? total : 0.0));
  records[row + 1u] = WORD(vec4(0, 0, pole == 0u ? 0.0 : pole == 1u ? total : -total, spread));
}
#endif

#ifdef PULL
shared vec4 tile[GROUP];
shared vec2 charges[GROUP];  // With the spread.

// A thread for each particle. The group loads a tile of sources at a time, and each of its threads then sums them all.
void main() {
  uint count = COUNT, lane = gl_LocalInvocationIndex;
  if (groupIndex() * uint(GROUP) >= count || SUBSTEP > SUBSTEPS) return;
  uint own = min(threadIndex(), count - 1u);
  vec3 position = RECORD(own, 0u).xyz;
  vec4 sum = FIRST_SOURCE == 0u ? vec4(0) : FLOAT(WORK(own, 0u));
  float softening = max(RECORD(own, 1u).w, SUBSTEP > 0u ? FLOAT(LEAST_SOFTENING) : 0.0);
  vec2 coupling = RECORD(own, 2u).xy;
  bool clustered = isClustered();
  uint end = min(clustered ? CLUSTERS * (HAS_CHARGE ? kPoles : 1u) : count, FIRST_SOURCE + kSourcesInDispatch);
  for (uint first = FIRST_SOURCE; first < end; first += uint(GROUP)) {
    uint source = min(first + lane, end - 1u);
    source = clustered ? ROOM + source : order[source].w;
    tile[lane] = RECORD(source, 0u);
    charges[lane] = RECORD(source, 1u).zw * vec2(1, clustered ? 1 : 0);
    syncShared();
    for (uint i = 0u, loaded = min(end - first, uint(GROUP)); i < loaded; ++i) {
      vec4 body = tile[i];
      vec2 charge = charges[i];
      vec3 way = body.xyz - position;
      float inverse = inversesqrt(dot(way, way) + softening + charge.y);
      vec2 strengths = coupling * vec2(body.w, HAS_CHARGE ? charge.x : 0.0) * (inverse * inverse);
      sum.xyz += way * inverse * (strengths.x + strengths.y);
      if (dot(way, way) > 0.0) sum.w += (abs(strengths.x) + abs(strengths.y)) * inverse;
    }
    barrier();
  }
  if (threadIndex() >= count) return;
  WORK(own, 0u) = WORD(sum);
  if (SUBSTEP == 0u && WORD(sum.w) > STIFFEST) atomicMax(STIFFEST, WORD(sum.w));
}
#endif

#ifdef PLAN
shared vec2 totals[GROUP];
shared vec3 extremes[GROUP];  // Of the two couplings, and of minus the softening.

// One work group decides on the substeps, and sums in the sorted order so that every run decides alike.
void main() {
  uint count = COUNT, lane = gl_LocalInvocationIndex;
  if (FLOAT(STIFFEST) * SECONDS * SECONDS <= kSmoothOrbit * min(float(count) / kCrowdOfBodies, 1.0)) return;
  totals[lane] = vec2(0);
  extremes[lane] = vec3(0, 0, -3e38);
  for (uint i = lane; i < count; i += uint(GROUP)) {
    uint record = order[i].w;
    totals[lane] += vec2(RECORD(record, 0u).w, abs(RECORD(record, 1u).z));
    extremes[lane] = max(extremes[lane], vec3(abs(RECORD(record, 2u).xy), -RECORD(record, 1u).w));
  }
  syncShared();
  if (lane > 0u) return;
  for (uint i = 1u; i < uint(GROUP); ++i) {
    totals[0] += totals[i];
    extremes[0] = max(extremes[0], extremes[i]);
  }
  float pull = max(dot(totals[0], extremes[0].xy), 0.0), softening = sqrt(-extremes[0].z);
  float needed = ceil(SECONDS * sqrt(pull / softening / kSmoothOrbit) / softening);
  if (!(needed > 1.0)) return;
  float substeps = min(needed, float(clamp(kOrbitWork / count, 1u, kMostOrbitSubsteps))), seconds = SECONDS / substeps;
  SUBSTEPS = uint(substeps);
  LEAST_SOFTENING = WORD(pow(pull * seconds * seconds / kTightestOrbit, 2.0 / 3.0));
}
#endif

#ifdef ADVANCE
// Follows each sum. It applies that, and then moves on to the middle of the next substep, or answers after the last.
void main() {
  if (SUBSTEP > SUBSTEPS) return;
  FOR_EACH(i, COUNT) {
    vec3 pull = FLOAT(WORK(i, 0u).xyz);
    if (SUBSTEPS == 0u) {
      if (isFinite(pull)) addTo(i, PUSH_STREAMS, pull);
      continue;
    }
    float seconds = SECONDS / float(SUBSTEPS), drag = RECORD(i, 3u).w, kept = 1.0 / (1.0 + drag * seconds);
    vec3 position = RECORD(i, 0u).xyz, coasting = RECORD(i, 3u).xyz, gain = vec3(0), detour = vec3(0);
    if (SUBSTEP == 0u) {
      position += coasting * ((seconds - SECONDS) / 2.0);
    } else {
      coasting *= kept;
      gain = (FLOAT(WORK(i, 1u).xyz) + (isFinite(pull) ? pull : vec3(0)) * seconds) * kept;
      detour = FLOAT(WORK(i, 2u).xyz) + gain * seconds;
      position += (coasting + gain) * seconds;
    }
    records[i * RECORD_ROWS].xyz = WORD(position);
    records[i * RECORD_ROWS + 3u].xyz = WORD(coasting);
    WORK(i, 1u).xyz = WORD(gain);
    WORK(i, 2u).xyz = WORD(detour);
    if (SUBSTEP < SUBSTEPS) continue;

    detour -= gain * (seconds / 2.0);
    float coast = RECORD(i, 2u).z, travel = RECORD(i, 2u).w, decay = 1.0 - drag * coast;
    vec3 kick = (detour * coast - gain * travel) / (coast * coast - decay * travel), push = (gain - kick * decay) / coast;
    if (!isFinite(kick + push)) continue;
    addTo(i, VELOCITY_STREAMS, kick);
    addTo(i, PUSH_STREAMS, push);
  }
}
#endif
