// What the solvers' kernels share. gl/compute/gpu_solvers.cpp gives the arguments, and effect/solver_records.h the records.

#define EMITTER ARGUMENT(0)
#define STREAMS ARGUMENT(1)
#define ROOM ARGUMENT(2)  // No more than this many are alive.
#define POSITION_STREAMS uvec3(ARGUMENT(3), ARGUMENT(4), ARGUMENT(5))
#define PUSH_STREAMS uvec3(ARGUMENT(6), ARGUMENT(7), ARGUMENT(8))
#define COUNT min(TALLY(EMITTER, kAlive), ROOM)

layout(std430, binding = kRecordsBinding) buffer Records { uvec4 records[]; };
#define RECORD(i, row) FLOAT(records[(i) * RECORD_ROWS + (row)])

bool isFinite(vec3 v) { return all(lessThan(WORD(v) & 0x7fffffffu, uvec3(0x7f800000u))); }

// The value is in the effect's space.
void addTo(uint particle, uvec3 streams, vec3 value) {
  if (!IS_LOCAL) value = INSTANCE_AXES * value;
  for (int axis = 0; axis < 3; ++axis)
    PARTICLE(particle, streams[axis]) = WORD(FLOAT(PARTICLE(particle, streams[axis])) + value[axis]);
}
