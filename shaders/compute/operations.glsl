// The helpers of printed programs. The larger operations are printed too: see gl/compute/glsl_math.cpp.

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
