// Gravity and charge, as in solvers/nbody.cpp. A define picks the job.
//
// A record's rows are its place and mass; its id, charge and softening; and how it answers to the two fields.
// Clusters are kept after the records, in the same form, with their spread in place of the softening.

#define CLUSTERS ARGUMENT(9)  // 0 for the direct sum.
#define FIRST_SOURCE ARGUMENT(10)

// In Morton order. The last word is the record.
layout(std430, binding = kScratchBinding) buffer Order { uvec4 order[]; };
// The low corner, inverted, and the high one. They start as zeros.
layout(std430, binding = kSpareBinding) buffer Bounds { uint bounds[]; };

// The mass, the positive charge and the negative charge of a cluster each have a centre of their own.
const uint kPoles = 3u;

bool isClustered() { return CLUSTERS > 0u && CLUSTERS < COUNT; }

#ifdef BOUND
void main() {
  FOR_EACH(i, COUNT) {
    vec3 place = RECORD(i, 0u).xyz;
    for (int k = 0; k < 6; ++k) {
      uint word = k < 3 ? ~ordered(place[k % 3]) : ordered(place[k % 3]);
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
    memoryBarrierShared();
    barrier();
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
  if (groupIndex() * uint(GROUP) >= count) return;
  uint own = min(threadIndex(), count - 1u);
  vec3 place = RECORD(own, 0u).xyz, push = vec3(0);
  float softening = RECORD(own, 1u).w;
  vec2 coupling = RECORD(own, 2u).xy;
  bool clustered = isClustered();
  uint end = min(clustered ? CLUSTERS * (HAS_CHARGE ? kPoles : 1u) : count, FIRST_SOURCE + kSourcesInDispatch);
  for (uint first = FIRST_SOURCE; first < end; first += uint(GROUP)) {
    uint source = min(first + lane, end - 1u);
    source = clustered ? ROOM + source : order[source].w;
    tile[lane] = RECORD(source, 0u);
    charges[lane] = RECORD(source, 1u).zw * vec2(1, clustered ? 1 : 0);
    memoryBarrierShared();
    barrier();
    for (uint i = 0u, loaded = min(end - first, uint(GROUP)); i < loaded; ++i) {
      vec4 body = tile[i];
      vec2 charge = charges[i];
      vec3 way = body.xyz - place;
      float inverse = inversesqrt(dot(way, way) + softening + charge.y);
      float strength = coupling.x * body.w + (HAS_CHARGE ? coupling.y * charge.x : 0.0);
      push += way * inverse * (strength * inverse * inverse);
    }
    barrier();
  }
  if (threadIndex() < count && isFinite(push)) addTo(own, PUSH_STREAMS, push);
}
#endif
