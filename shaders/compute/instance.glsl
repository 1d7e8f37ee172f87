// One instance's state and inputs. gl/compute/layout.h has the other side, and gives the names that start with k.

struct Pose {
  vec4 position;  // From the anchor.
  vec4 rotation;
  vec4 scale;
};

layout(std140, binding = kStepBinding) uniform StepBlock {
  Pose uFrom, uTo, uSpawnerTo;
  float uWindowSeconds, uSpawnerSeconds, uStepSeconds;
  uint uSeed, uColliders;
  bool uIsPreview, uRaisesSignals;
  uvec4 uSlots[kMostSlots / 4u];
};
#define GIVEN_UNIFORM(slot) uSlots[(slot) / 4u][(slot) % 4u]
#define UNIFORM(slot) GIVEN_UNIFORM(slot)
#define UNIFORM_VECTOR(slot) FLOAT(uvec3(UNIFORM(slot), UNIFORM((slot) + 1u), UNIFORM((slot) + 2u)))
#define INSTANCE_AXES mat3(UNIFORM_VECTOR(kBasisSlot), UNIFORM_VECTOR(kBasisSlot + 3u), UNIFORM_VECTOR(kBasisSlot + 6u))

// In chunks, as on the CPU.
layout(std430, binding = kParticlesBinding) buffer Particles { uint particles[]; };
#define PARTICLE(index, stream) \
  particles[(index) / kChunkLanes * (kChunkLanes * STREAMS) + (index) % kChunkLanes + (stream) * kChunkLanes]

layout(std430, binding = kCountersBinding) buffer CounterBuffer { uint counterBuffer[]; };
#define TALLY(emitter, word) counterBuffer[kTallies + (emitter) * kTallyWords + (word)]
#define WIDE_TALLY(word) uvec2(TALLY(EMITTER, word), TALLY(EMITTER, (word) + 1u))

layout(std430, binding = kTablesBinding) readonly buffer Tables { uint tables[]; };
// The colliders, and then the runs of births that the CPU has scheduled.
layout(std430, binding = kInputsBinding) readonly buffer Inputs { uint inputs[]; };

void addToWideTally(uint emitter, uint word, uint amount) {
  if (atomicAdd(TALLY(emitter, word), amount) > ~amount) atomicAdd(TALLY(emitter, word + 1u), 1u);
}

vec3 unitOrZero(vec3 v) {
  float size = length(v);
  return size > 0.0 ? v / size : vec3(0);
}

// The rest is world/pose.cpp.

mat3 axesOf(vec4 q) {
  return mat3(1.0 - 2.0 * (q.y * q.y + q.z * q.z), 2.0 * (q.x * q.y + q.z * q.w), 2.0 * (q.x * q.z - q.y * q.w),
              2.0 * (q.x * q.y - q.z * q.w), 1.0 - 2.0 * (q.x * q.x + q.z * q.z), 2.0 * (q.y * q.z + q.x * q.w),
              2.0 * (q.x * q.z + q.y * q.w), 2.0 * (q.y * q.z - q.x * q.w), 1.0 - 2.0 * (q.x * q.x + q.y * q.y));
}

mat3 scaled(mat3 axes, vec3 scale) { return mat3(axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z); }
mat3 axesOf(Pose pose) { return scaled(axesOf(pose.rotation), pose.scale.xyz); }

mat3 inverseAxesOf(Pose pose) {
  vec3 scale = pose.scale.xyz;
  return transpose(scaled(axesOf(pose.rotation), mix(vec3(0), 1.0 / scale, greaterThanEqual(abs(scale) * kMaxScale, vec3(1)))));
}

Pose poseBetween(Pose from, Pose to, float fraction) {
  float t = clamp(fraction, 0.0, 1.0);
  float keep = dot(from.rotation, to.rotation) < 0.0 ? t - 1.0 : 1.0 - t;
  return Pose(from.position + (to.position - from.position) * t,
              from.rotation == to.rotation ? to.rotation : normalize(from.rotation * keep + to.rotation * t),
              from.scale + (to.scale - from.scale) * t);
}

Pose poseBefore(float seconds) { return poseBetween(uFrom, uTo, 1.0 - seconds / uWindowSeconds); }
Pose spawnerPose(float seconds) { return poseBetween(uFrom, uSpawnerTo, (uWindowSeconds - seconds) / uSpawnerSeconds); }

mat3 turnedUpTo(mat3 axes, vec3 up) {
  vec3 from = unitOrZero(axes[1]);
  vec4 halfway = vec4(cross(from, up), 1.0 + dot(from, up));
  return halfway.w < 1e-6 ? mat3(axes[0], -axes[1], -axes[2]) : axesOf(normalize(halfway)) * axes;
}
