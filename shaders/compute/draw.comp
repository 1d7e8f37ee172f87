// From particles to one renderer's records, as in draw/run_task.cpp and draw/extent.cpp. SPRITE, MESH, CONTROL_POINT or LIGHT
// says which. OWN_ROWS rows of the outputs are the record, and a draw::Birth may follow.

#define DRAWS_LIVING (ARGUMENT(6) != 0u)
#define DRAWS_PREVIEWED (ARGUMENT(7) != 0u)

// Gives the record's middle and its reach along each axis, or false if it shows nothing.
bool measure(out vec3 middle, out vec3 reach) {
  middle = VEC3(outputs, 0u);
#if defined(SPRITE) && defined(IN_PLANE)
  vec4 shape = VEC4(outputs, kSpriteSize);
  vec3 up = VEC3(outputs, kSpriteUp), right = VEC3(outputs, kSpriteRight);
  float sine = sin(shape.z), cosine = cos(shape.z);
  vec3 across = (right * cosine + up * sine) * shape.x, along = (up * cosine - right * sine) * shape.y;
  middle -= across * PIVOT.x + along * PIVOT.y;
  reach = (abs(across) + abs(along)) * 0.5;
#ifdef IS_DECAL
  reach += abs(cross(right, up)) * (0.5 * DECAL_DEPTH * min(abs(shape.x), abs(shape.y)));
#endif
  return shape.x != 0.0;
#elif defined(SPRITE)
  vec2 size = abs(VEC3(outputs, kSpriteSize).xy);
#ifdef STRETCHES
  bool isTurned = FLOAT(outputs[kSpriteSize + 2u]) != 0.0 || VEC3(outputs, kSpriteRight) != vec3(0);
  if (isTurned) size = vec2(length(size));
  size += vec2(isTurned, 1) * length(VEC3(outputs, kSpriteUp));
#endif
  reach = vec3(length(size * (0.5 + abs(PIVOT.xy))) + CAMERA_OFFSET * FLOAT(UNIFORM(kScaleSlot)));
  return size.x != 0.0;
#elif defined(MESH)
  mat3 axes = mat3(VEC3(outputs, kMeshX), VEC3(outputs, kMeshY), VEC3(outputs, kMeshZ));
#ifdef FACES_CAMERA
  axes = mat3(unrotate(axes[0]), unrotate(axes[1]), unrotate(axes[2]));
#endif
#ifdef SWINGS
#ifdef STANDS_ON_Y
  axes = mat3(axes[0], axes[2], -axes[1]);
#endif
  float mirror = determinant(axes) < 0.0 ? -1.0 : 1.0;
  vec3 side = cross(uIsOrthographic ? unrotate(vec3(0, 0, 1)) : uEye - middle, axes[2]);
  if (dot(side, side) > 1e-20) {
    side = normalize(side);
    axes[1] = normalize(cross(axes[2], side)) * length(axes[1]);
    axes[0] = side * (length(axes[0]) * mirror);
  }
#ifdef STANDS_ON_Y
  axes = mat3(axes[0], -axes[2], axes[1]);
#endif
#endif
  middle -= axes * PIVOT;
  for (uint i = 0u; i < 3u; ++i) {
    outputs[i] = WORD(middle[i]);
    for (uint axis = 0u; axis < 3u; ++axis) outputs[uvec3(kMeshX, kMeshY, kMeshZ)[axis] + i] = WORD(axes[axis][i]);
  }
#if defined(FACES_CAMERA) || defined(SWINGS)
  reach = vec3(length(vec3(length(axes[0]), length(axes[1]), length(axes[2])) * (abs(MESH_MIDDLE) + MESH_REACH)));
#else
  middle += axes * MESH_MIDDLE;
  reach = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * MESH_REACH;
#endif
  return axes[0] != vec3(0) || axes[1] != vec3(0);
#elif defined(CONTROL_POINT)
  reach = vec3(length(VEC3(outputs, 4u * kSideRow)));
  return FLOAT(outputs[kControlOrder]) != DEAD_CONTROL_POINT;
#else
  reach = vec3(0);
  return FLOAT(outputs[kLightRadius]) > 0.0;
#endif
}

void keep(float depth, vec3 middle, vec3 reach) {
  uint index;
#if defined(LIGHT)
  index = atomicAdd(counterBuffer[kLightCount], 1u);
  for (uint word = 0u; word < kLightWords && index < kMostLights; ++word)
    counterBuffer[LIGHTS + kLightWords * index + word] = outputs[word];
#elif defined(CONTROL_POINT)
  if (ROOM == 0u || !takeIndex(kControlPointCount, index)) return;
  for (uint row = 0u; row < OWN_ROWS; ++row) records[index * OWN_ROWS + row] = UVEC4(outputs, 4u * row);
  items[index] = uvec4(HAS_FIXED_TILES ? 0u : outputs[kControlStrand + 1u], outputs[kControlStrand], ordered(FLOAT(outputs[kControlOrder])), index);
#else
  if (ROOM == 0u || !isSeen(middle, reach) || !takeIndex(kRecordCount, index)) return;
  for (uint row = 0u; row < OWN_ROWS; ++row) records[index * ROWS + row] = UVEC4(outputs, 4u * row);
  uvec4 birth = UVEC4(outputs, 4u * OWN_ROWS);
  if (IS_SORTED)
    items[index] = itemOf(depth, (NEWEST_INDEX_LAST ? birth.x : ~birth.x) & 0x7fffffffu, birth.y & 0x3fffffu, index);
#endif
}

void main() {
  uint alive = TALLY(EMITTER, kAlive), first = DRAWS_LIVING ? 0u : alive;
  FOR_EACH(i, alive + (DRAWS_PREVIEWED ? TALLY(EMITTER, kPreviewed) : 0u) - first) {
    runProgram(first + i);
    vec3 middle, reach;
    if (!measure(middle, reach)) continue;
    reach += VERTEX_OFFSET * FLOAT(UNIFORM(kScaleSlot));
    vec3 position = VEC3(outputs, 0u);
    float depth = depthOf(position) - SORT_BIAS;
    if (!(abs(depth) < 1e30)) continue;
    addToBounds(position, depth, middle, reach);
    keep(depth, middle, reach);
  }
  reportBounds();
}
