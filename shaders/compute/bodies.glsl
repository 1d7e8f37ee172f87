// The particles of a fluid or a heap through their substeps, as in sim/solvers/body_grid.cpp.

#define BUCKETS ARGUMENT(9)  // A power of two.
#define WHOLE_SECONDS FLOAT(ARGUMENT(10))
#define SECONDS FLOAT(ARGUMENT(11))
#define WALLS ARGUMENT(12)
#define IS_LAST (ARGUMENT(13) != 0u)
#define MAX_NEIGHBORS ARGUMENT(14)
#define ELAPSED FLOAT(ARGUMENT(15))  // Of the step.

// A solver's own numbers follow its Body: the first two share the id's row, and the rest are in this one.
const uint kOwnRow = kIdRow + 1u;

layout(std430, binding = kScratchBinding) buffer Bodies { uvec4 bodies[]; };
// By particle. The last of PUSHED is not 0 once it has been touched.
#define POSITION(i) bodies[i]
#define VELOCITY(i) bodies[ROOM + (i)]
#define PUSHED(i) bodies[2u * ROOM + (i)]
// By slot: a copy in the order of the buckets, which is all that a particle reads of the others.
#define NEAR_POSITION(slot) bodies[3u * ROOM + (slot)]     // With the reach.
#define NEAR_VELOCITY(slot) bodies[4u * ROOM + (slot)]  // With the particle.
#define NEAR_LAW(slot) bodies[5u * ROOM + (slot)]
#define NEAR_SHARES(slot) bodies[6u * ROOM + (slot)]

layout(std430, binding = kSpareBinding) buffer Grid { uint grid[]; };
#define LONGEST_REACH grid[0]  // It starts as 0.
#define SLOTS_TAKEN grid[1]
#define BUCKET_COUNT(bucket) grid[kGridHeaderWords + 2u * (bucket)]
#define BUCKET_START(bucket) grid[kGridHeaderWords + 2u * (bucket) + 1u]
#define ARRIVAL(i) grid[kGridHeaderWords + 2u * BUCKETS + (i)]  // Its turn in its bucket, which differs from run to run.
#define MEMBER(slot) grid[kGridHeaderWords + 2u * BUCKETS + ROOM + (slot)]

ivec3 cellOf(vec3 position) { return ivec3(clamp(floor(position / (2.002 * FLOAT(LONGEST_REACH))), -1e9, 1e9)); }

uint bucketOf(ivec3 cell) { return (mix32(uint(cell.y) + mix32(uint(cell.z))) + uint(cell.x)) & (BUCKETS - 1u); }

uvec2 idOf(uint particle) { return records[particle * RECORD_ROWS + kIdRow].xy; }

float reachOf(uint particle) { return RECORD(particle, kIdRow).z * REACH; }

float wallSpeed(uint particle, uint i) { return RECORD(particle, kWallSpeedsRow)[i]; }

vec4 wallAfter(uint particle, uint i, float elapsed) {
  return RECORD(particle, kWallRows + i) + vec4(0, 0, 0, wallSpeed(particle, i) * elapsed);
}

vec3 stoppedByWalls(uint particle, vec3 velocity, vec3 position, float elapsed) {
  for (uint i = 0u; i < WALLS; ++i) {
    vec4 wall = wallAfter(particle, i, elapsed);
    float room = max(dot(wall.xyz, position) - wall.w, 0.0);
    velocity += wall.xyz * max(wallSpeed(particle, i) - dot(wall.xyz, velocity) - room / SECONDS, 0.0);
  }
  return velocity;
}

void advance(uint particle, inout vec3 position, inout vec3 velocity, float driftSeconds, float forceSeconds) {
  float after = ELAPSED + driftSeconds;
  velocity = stoppedByWalls(particle, velocity, position, ELAPSED);
  position += velocity * driftSeconds;
  for (uint i = 0u; i < WALLS; ++i) {
    vec4 wall = wallAfter(particle, i, after);
    position += wall.xyz * max(wall.w - dot(wall.xyz, position), 0.0);
  }
  if (forceSeconds > 0.0)
    velocity = stoppedByWalls(particle, velocity + RECORD(particle, kAccelerationRow).xyz * forceSeconds, position, after);
  POSITION(particle) = WORD(vec4(position, 0));
  VELOCITY(particle) = WORD(vec4(velocity, 0));
}
