// The IR's larger operations, with the arithmetic of the cpu/*-inl.h files in the same order. GLSL's own
// sine and exponential are as loose as the driver likes.

#define INFINITY FLOAT(0x7f800000u)

// NaN gives `low`.
float within(float a, float low, float high) {
  precise float raised = a > low ? a : low;
  precise float held = raised < high ? raised : high;
  return held;
}

// GLSL lets a quotient or a root be some ulps off, and then floor(6 / 3) is 1. Where fma rounds once, a step of
// Newton's method puts that right.
#ifdef FUSED
bool isFinite(float a) { return (WORD(a) & 0x7f800000u) != 0x7f800000u; }

float quotient(float a, float b) {
  precise float rough = a / b;
  precise float better = rough + fma(-rough, b, a) / b;
  return isFinite(better) ? better : rough;
}

float root(float a) {
  precise float rough = sqrt(a);
  precise float better = rough + fma(-rough, rough, a) / (rough + rough);
  return isFinite(better) ? better : rough;
}
#else
#define quotient(a, b) ((a) / (b))
#define root(a) sqrt(a)
#endif

vec2 sinCos(float angle) {
  precise float quarters = floor(within(angle, -1e9, 1e9) * 0.63661977 + 0.5);
  precise float rest = angle - quarters * 1.5703125 - quarters * 4.8351287841796875e-4 - quarters * 3.1391647e-7;
  rest = within(rest, -1.0, 1.0);
  precise float s = rest * rest;
  precise float sine = rest * (1.0 + s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362880.0)))));
  precise float cosine = 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s * (1.0 / 40320.0))));
  uint quadrant = uint(int(quarters));
  vec2 sizes = (quadrant & 1u) != 0u ? vec2(cosine, sine) : vec2(sine, cosine);
  return FLOAT(WORD(sizes) ^ (uvec2(quadrant, quadrant + 1u) & 2u) << 30);
}

const float kLn2High = 0.693145751953125, kLn2Low = 1.4286068e-6;

float exponential(float x) {
  float held = within(x, -87.0, 88.0);
  precise float twos = floor(held * 1.44269504 + 0.5);
  precise float r = held - twos * kLn2High - twos * kLn2Low;
  precise float tail = 1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0 + r * (1.0 / 5040.0)));
  precise float value = FLOAT(uint(int(twos) + 127) << 23) * (1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * tail))));
  precise float result = x < -87.0 ? 0.0 : x <= 88.0 ? value : x * INFINITY;
  return result;
}

float logarithm(float x) {
  uint shifted = WORD(x) + (0x3f800000u - 0x3f3504f3u);
  float twos = float(int(shifted >> 23) - 127);
  float factor = FLOAT((shifted & 0x007fffffu) + 0x3f3504f3u);
  precise float s = quotient(factor - 1.0, factor + 1.0), q = s * s;
  precise float series = 2.0 + q * (2.0 / 3.0 + q * (2.0 / 5.0 + q * (2.0 / 7.0 + q * (2.0 / 9.0))));
  precise float value = twos * kLn2Low + s * series + twos * kLn2High;
  precise float result = x > 0.0 ? (x < INFINITY ? value : x) : FLOAT(x == 0.0 ? 0xff800000u : 0x7fc00000u);
  return result;
}

float arcTangent(float y, float x) {
  float across = abs(x), up = abs(y);
  float longer = across > up ? across : up;
  precise float ratio = longer == 0.0 ? 0.0 : quotient(up < across ? up : across, longer);
  bool steep = ratio > 0.41421356;
  precise float t = steep ? quotient(ratio - 1.0, ratio + 1.0) : ratio, s = t * t;
  precise float tail = 1.0 / 9.0 + s * (-1.0 / 11.0 + s * (1.0 / 13.0 + s * (-1.0 / 15.0)));
  precise float angle = t * (1.0 + s * (-1.0 / 3.0 + s * (1.0 / 5.0 + s * (-1.0 / 7.0 + s * tail))));
  angle = steep ? angle + 0.78539816 : angle;
  angle = up > across ? 1.57079633 - angle : angle;
  angle = x < 0.0 ? 3.14159265 - angle : angle;
  return y < 0.0 ? -angle : angle;
}

float productError(float a, float b) {
  float aHigh = FLOAT(WORD(a) & 0xfffff000u), bHigh = FLOAT(WORD(b) & 0xfffff000u);
  precise float aLow = a - aHigh, bLow = b - bHigh;
  precise float error = aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
  return error;
}

vec2 remainderOf(float x, float high, float low) {
  precise float count = trunc(quotient(x, high));
  precise float rest = x - count * high - productError(count, high) - count * low;
  return (WORD(rest) & 0x7f800000u) != 0x7f800000u ? vec2(count, rest) : vec2(0, x);
}

vec2 splitDifference(uint difference) { return vec2(ivec2(difference & ~1023u, difference & 1023u)); }

uint lowWordOf(float whole) {
  precise float upper = floor(whole / 65536.0), beyond = floor(whole / 4294967296.0);
  precise float high = upper - beyond * 65536.0, low = whole - upper * 65536.0;
  return (uint(within(high, 0.0, 65535.0)) << 16) + uint(within(low, 0.0, 65535.0));
}

struct NoiseCell {
  uvec4 near, far;  // The hashes of its corners, at the lower z and at the higher.
  vec3 offset, weight, weightSlope;
};

uvec4 mix32(uvec4 x) { return uvec4(mix32(x.x), mix32(x.y), mix32(x.z), mix32(x.w)); }

NoiseCell noiseCellAt(float x, float y, float z, uint origin) {
  const uvec3 kStrides = uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  vec3 held = vec3(within(x, -1e9, 1e9), within(y, -1e9, 1e9), within(z, -1e9, 1e9)), whole = floor(held);
  uvec3 steps = uvec3(ivec3(whole)) * kStrides;
  uvec4 corners = origin + 0x27d4eb2fu + steps.x + steps.y + steps.z + uvec4(0, kStrides.xy, kStrides.x + kStrides.y);
  precise vec3 t = held - whole;
  precise vec3 weight = t * t * t * (10.0 + t * (-15.0 + t * 6.0)), slope = t * t * (30.0 + t * (-60.0 + t * 30.0));
  return NoiseCell(mix32(corners), mix32(corners + kStrides.z), t, weight, slope);
}

// A sample is a gradient and then a value, 2^31 times too large.
vec4 cornerSample(uint bits, vec3 offset) {
  vec3 g = vec3(ivec3(bits, bits << 10, bits << 20));
  precise float value = g.x * offset.x + g.y * offset.y + g.z * offset.z;
  return vec4(g, value);
}

vec4 blendSamples(NoiseCell cell, int axis, vec4 a, vec4 b) {
  precise vec4 blended = a + (b - a) * cell.weight[axis];
  blended[axis] += (b.w - a.w) * cell.weightSlope[axis];
  return blended;
}

vec4 faceSample(NoiseCell cell, uvec4 bits, vec3 at) {
  return blendSamples(
      cell, 1, blendSamples(cell, 0, cornerSample(bits.x, at), cornerSample(bits.y, at - vec3(1, 0, 0))),
      blendSamples(cell, 0, cornerSample(bits.z, at - vec3(0, 1, 0)), cornerSample(bits.w, at - vec3(1, 1, 0))));
}

vec4 cellSample(NoiseCell cell, uint salt) {
  return blendSamples(cell, 2, faceSample(cell, cell.near * salt, cell.offset),
                      faceSample(cell, cell.far * salt, cell.offset - vec3(0, 0, 1)));
}

float perlin(float x, float y, float z, uint origin) {
  return within(cellSample(noiseCellAt(x, y, z, origin), 1u).w * (1.5 / 2147483648.0), -1.0, 1.0);
}

vec3 curl(float x, float y, float z, uint origin) {
  NoiseCell cell = noiseCellAt(x, y, z, origin);
  vec4 a = cellSample(cell, 1u), b = cellSample(cell, 0x2c1b3c6du), c = cellSample(cell, 0x297a2d39u);
  precise vec3 result = vec3(c.y - b.z, a.z - c.x, b.x - a.y) * (0.82 / 2147483648.0);
  return result;
}
