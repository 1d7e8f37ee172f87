// What world/sweeps-inl.h needs, which follows this. The colliders lie at the start of `inputs`, as C++ has them.

struct Segment { vec3 from, to; };
struct Collider { uint shape; vec3 position, normal; float radius; vec3 size; vec4 rotation; };
struct SweptCollider { Collider end; vec3 velocity, growth; mat3 turning; bool moves; };

#define Mat3 mat3
#define Index uint
#define RayIn Segment
#define ColliderIn Collider
#define SweptIn SweptCollider
#define Colliders uint  // How many of them to look at.
#define countOf(colliders) colliders
#define matrixOf axesOf
#define absolute abs
const float kFarthest = 3e38;
const vec3 kZero = vec3(0);

SweptCollider sweptCollider(uint count, uint i) {
  uint at = i * kColliderWords, turn = at + kColliderTurning;
  Collider end = Collider(inputs[at + kColliderShape], VEC3(inputs, at + kColliderPosition),
                          VEC3(inputs, at + kColliderNormal), FLOAT(inputs[at + kColliderRadius]),
                          VEC3(inputs, at + kColliderSize), VEC4(inputs, at + kColliderRotation));
  return SweptCollider(end, VEC3(inputs, at + kColliderVelocity), VEC3(inputs, at + kColliderGrowth),
                       mat3(VEC3(inputs, turn), VEC3(inputs, turn + 3u), VEC3(inputs, turn + 6u)),
                       inputs[at + kColliderMoves] != 0u);
}

uint collidersIfAnyMoves() {
  bool moves = false;
  for (uint i = 0u; i < uColliders; ++i) moves = moves || inputs[i * kColliderWords + kColliderMoves] != 0u;
  return moves ? uColliders : 0u;
}
