// Where a path first meets one of the colliders that the game sets. The path starts at `from`, measured from the
// collider's centre. One that starts inside and heads deeper hits at once.
//
// This is both C++, for world/casting.cpp, and GLSL, for shaders/compute/colliders.glsl. The part that differs is
// first.
#ifdef __cplusplus
using std::abs, std::max, std::min, std::sqrt;
constexpr RayHit kMiss;
constexpr Vec3 kZero{};
inline RayHit hitAt(float fraction, Vec3 normal) { return {fraction, normal}; }
inline Vec3 unitOrZero(Vec3 v) { return normalize(v); }
#else
#define inline
#define Vec3 vec3
#define RayHit vec4
#define hitAt vec4
const vec4 kMiss = vec4(1, 0, 0, 0);
const vec3 kZero = vec3(0);
#endif

inline RayHit hitPlane(Vec3 normal, Vec3 from, Vec3 path) {
  float height = dot(from, normal), fall = -dot(path, normal);
  return fall <= 0.F || height >= fall ? kMiss : hitAt(max(height / fall, 0.F), normal);
}

inline RayHit hitSphere(float radius, Vec3 from, Vec3 path) {
  float closing = -dot(from, path), outside = dot(from, from) - radius * radius;
  // From the nearest miss, which keeps its precision when the path is long and the ball is small.
  Vec3 miss = cross(from, path);
  float discriminant = dot(path, path) * (radius * radius) - dot(miss, miss);
  if (closing <= 0.F || discriminant < 0.F) return kMiss;
  float fraction = max(outside / (closing + sqrt(discriminant)), 0.F);
  return fraction < 1.F ? hitAt(fraction, unitOrZero(from + path * fraction)) : kMiss;
}

inline RayHit hitBox(const Vec3 axes[3], const float halves[3], Vec3 from, Vec3 path) {
  Vec3 entered = kZero, nearest = kZero;  // The normals of two faces.
  float entry = -1.F, exit = 1.F, clearance = -3e38F;
  bool passesBy = false;  // A return inside the loop would make shaders much slower to compile.
  for (int i = 0; i < 3; ++i) {
    float start = dot(from, axes[i]), travel = dot(path, axes[i]);
    if (abs(start) - halves[i] > clearance) {
      clearance = abs(start) - halves[i];
      nearest = axes[i] * (start < 0.F ? -1.F : 1.F);
    }
    if (travel == 0.F) {
      passesBy = passesBy || abs(start) > halves[i];
    } else {
      float side = travel > 0.F ? -1.F : 1.F, enters = (side * halves[i] - start) / travel;
      entered = enters > entry ? axes[i] * side : entered;
      entry = enters > entry ? enters : entry;
      exit = min(exit, (-side * halves[i] - start) / travel);
    }
  }
  if (passesBy) return kMiss;
  if (clearance <= 0.F) return dot(path, nearest) < 0.F ? hitAt(0.F, nearest) : kMiss;
  return entry >= 0.F && entry <= exit ? hitAt(entry, entered) : kMiss;
}
