// What every compute kernel starts with. GROUP is its threads in a work group.

layout(local_size_x = GROUP) in;

// The words that Context::dispatch was given.
uniform uvec4 uArguments[6];
#define ARGUMENT(n) uArguments[int(n) / 4][int(n) % 4]

#define FLOAT(word) uintBitsToFloat(word)
#define WORD(number) floatBitsToUint(number)
#define VEC3(words, at) FLOAT(uvec3(words[at], words[(at) + 1u], words[(at) + 2u]))
#define UVEC4(words, at) uvec4(words[at], words[(at) + 1u], words[(at) + 2u], words[(at) + 3u])
#define VEC4(words, at) FLOAT(UVEC4(words, at))
#define WIDE(words, at) uvec2(words[at], words[(at) + 1u])
#define STORE_WIDE(words, at, wide) words[at] = (wide).x, words[(at) + 1u] = (wide).y
#define STORE_VEC3(words, at, vector) STORE_WIDE(words, at, WORD(vector)), words[(at) + 2u] = WORD((vector).z)
#define STORE_VEC4(words, at, vector) STORE_VEC3(words, at, vector), words[(at) + 3u] = WORD((vector).w)

// Groups come in rows, since only 65,535 are guaranteed along an axis. The last row may run past the work.
uint groupIndex() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
uint threadIndex() { return groupIndex() * uint(GROUP) + gl_LocalInvocationIndex; }
uint threadCount() { return gl_NumWorkGroups.x * gl_NumWorkGroups.y * uint(GROUP); }

// Covers any count with any number of threads, so the CPU needs only a guess at it.
#define FOR_EACH(i, count) for (uint i = threadIndex(), end = (count); i < end; i += threadCount())

// A binary search. It leaves `low` at the first `middle` below `high` for which the test fails, or at `high`.
#define SEARCH(low, high, test)       \
  while (low < high) {                \
    uint middle = (low + high) / 2u;  \
    bool passes = test;               \
    low = passes ? middle + 1u : low; \
    high = passes ? high : middle;    \
  }

void syncShared() {
  memoryBarrierShared();
  barrier();
}

// A word that sorts as the number does.
uint ordered(float number) {
  uint word = WORD(number);
  return word > 0x80000000u ? ~word : word | 0x80000000u;
}

float fromOrdered(uint word) { return FLOAT(word >= 0x80000000u ? word & 0x7fffffffu : ~word); }

// For the files that are both C++ and GLSL.
#define inline
#define Vec3 vec3
#define hitAt RayHit
struct RayHit { float fraction; vec3 normal; };
const RayHit kMiss = RayHit(1.0, vec3(0));
vec4 resultsOf(RayHit hit) { return vec4(hit.fraction, hit.normal); }

// The hashes of base/hashing.h. A 64-bit number is its low word and its high one.

uint mix32(uint x) {
  x = (x ^ (x >> 16)) * kMixFirst;
  x = (x ^ (x >> 15)) * kMixSecond;
  return x ^ (x >> 16);
}

uvec2 add64(uvec2 a, uvec2 b) {
  uint low = a.x + b.x;
  return uvec2(low, a.y + b.y + uint(low < a.x));
}

uvec2 subtract64(uvec2 a, uint b) { return uvec2(a.x - b, a.y - uint(a.x < b)); }
bool less64(uvec2 a, uvec2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

uvec2 multiply64(uvec2 a, uvec2 b) {
  uint high, low;
  umulExtended(a.x, b.x, high, low);
  return uvec2(low, high + a.x * b.y + a.y * b.x);
}

uvec2 xorShift64(uvec2 x, int bits) { return x ^ uvec2(x.x >> bits | x.y << (32 - bits), x.y >> bits); }

uvec2 mix64(uvec2 x) {
  x = multiply64(xorShift64(x, 30), kMix64First);
  x = multiply64(xorShift64(x, 27), kMix64Second);
  return xorShift64(x, 31);
}

uvec2 combine(uvec2 hash, uvec2 value) {
  return mix64(add64(multiply64(hash, kCombineFactor), add64(value, uvec2(1, 0))));
}

float unitOf(uvec2 hash) { return float(hash.y >> 8) * (1.0 / 16777216.0); }
