// What the kernels that fill a batch share: the camera, and the batch's buffers.

layout(std140, binding = kViewBinding) uniform View {
  mat4 uView;
  vec4 uPlanes[6];
  vec3 uEye;
  bool uIsOrthographic;
};

// The records of motes/draw_list.h, as rows of four floats.
layout(std430, binding = kRecordsBinding) buffer Records { uvec4 records[]; };
// The keys by which they are sorted. The last word is the record's index.
layout(std430, binding = kScratchBinding) buffer Items { uvec4 items[]; };
// The indirect command, and then the count of control points.
layout(std430, binding = kCountsBinding) buffer Counts { uint counts[]; };

#define ROOM ARGUMENT(0)  // 0 when the bounds are all that is wanted.
#define ROWS ARGUMENT(1)
#define IS_SORTED (ARGUMENT(2) != 0u)
#define LIST_MATERIAL ARGUMENT(3)
#define BOUNDS ARGUMENT(4)  // Where the renderer's bounds start in the counter buffer.
#define SORT_BIAS FLOAT(ARGUMENT(5))

float depthOf(vec3 position) {
  precise float depth = -(uView[0].z * position.x + uView[1].z * position.y + uView[2].z * position.z + uView[3].z);
  return depth;
}

vec3 unrotate(vec3 v) { return v * mat3(uView); }

bool isSeen(vec3 middle, vec3 reach) {
  bool seen = true;
  for (int i = 0; i < 6; ++i) seen = seen && dot(uPlanes[i].xyz, middle) + uPlanes[i].w + dot(abs(uPlanes[i].xyz), reach) >= 0.0;
  return seen;
}

// Takes the next index of a count, unless there is no room.
bool takeIndex(uint count, out uint index) {
  index = atomicAdd(counts[count], 1u);
  if (index < ROOM) return true;
  atomicMin(counts[count], ROOM);
  return false;
}

// The farthest first. At equal depths it goes by material, and then by two numbers, of 31 bits and of 24.
uvec4 itemOf(float depth, uint major, uint minor, uint index) {
  return uvec4(~ordered(depth), min(LIST_MATERIAL, 511u) << 23 | major >> 8, major << 24 | minor & 0xffffffu, index);
}
