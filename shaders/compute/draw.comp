// From particles to one renderer's records, as in draw/run_task.cpp and draw/extent.cpp. SPRITE, MESH, KNOT or LIGHT
// says which. OWN_ROWS rows of the outputs are the record, and a draw::Birth may follow.

#define DRAWS_LIVING (ARGUMENT(6) != 0u)
#define DRAWS_PREVIEWED (ARGUMENT(7) != 0u)

#define ROW(n) uvec4(outputs[4u * (n)], outputs[4u * (n) + 1u], outputs[4u * (n) + 2u], outputs[4u * (n) + 3u])

// Gives the record's middle and its reach along each axis, or false if it shows nothing.
bool measure(out vec3 middle, out vec3 reach) {
  middle = VEC3(outputs, 0u);
#if defined(SPRITE) && defined(IN_PLANE)
  vec4 shape = VEC4(outputs, 4u);
  vec3 up = VEC3(outputs, 12u), right = VEC3(outputs, 16u);
  float sine = sin(shape.z), cosine = cos(shape.z);
  vec3 across = (right * cosine + up * sine) * shape.x, along = (up * cosine - right * sine) * shape.y;
  middle -= across * PIVOT.x + along * PIVOT.y;
  reach = (abs(across) + abs(along)) * 0.5;
  return shape.x != 0.0;
#elif defined(SPRITE)
  vec2 size = abs(VEC3(outputs, 4u).xy);
#ifdef STRETCHES
  size.y += length(VEC3(outputs, 12u));
#endif
  reach = vec3(length(size * (0.5 + abs(PIVOT.xy))) + CAMERA_OFFSET * FLOAT(UNIFORM(kScaleSlot)));
  return size.x != 0.0;
#elif defined(MESH)
  mat3 axes = mat3(VEC3(outputs, 4u), VEC3(outputs, 8u), VEC3(outputs, 12u));
#ifdef FACES_CAMERA
  axes = mat3(unrotate(axes[0]), unrotate(axes[1]), unrotate(axes[2]));
#endif
  middle -= axes * PIVOT;
  for (uint i = 0u; i < 3u; ++i) {
    outputs[i] = WORD(middle[i]);
    for (uint axis = 0u; axis < 3u; ++axis) outputs[4u + 4u * axis + i] = WORD(axes[axis][i]);
  }
#ifdef FACES_CAMERA
  reach = vec3(length(vec3(length(axes[0]), length(axes[1]), length(axes[2])) * (abs(MESH_MIDDLE) + MESH_REACH)));
#else
  middle += axes * MESH_MIDDLE;
  reach = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * MESH_REACH;
#endif
  return axes[0] != vec3(0) || axes[1] != vec3(0);
#elif defined(KNOT)
  reach = vec3(length(VEC3(outputs, 4u)));
  return FLOAT(outputs[3]) != DEAD_KNOT;
#else
  reach = vec3(0);
  return FLOAT(outputs[3]) > 0.0;
#endif
}

void keep(float depth, vec3 middle, vec3 reach) {
  uint place;
#if defined(LIGHT)
  place = atomicAdd(ledger[kLightCount], 1u);
  for (uint word = 0u; word < 8u && place < kMostLights; ++word) ledger[LIGHTS + 8u * place + word] = outputs[word];
#elif defined(KNOT)
  if (ROOM == 0u || !takePlace(kKnotCount, place)) return;
  for (uint row = 0u; row < OWN_ROWS; ++row) records[place * OWN_ROWS + row] = ROW(row);
  items[place] = uvec4(outputs[23], outputs[22], ordered(FLOAT(outputs[3])), place);
#else
  if (ROOM == 0u || !isSeen(middle, reach) || !takePlace(kRecordCount, place)) return;
  for (uint row = 0u; row < OWN_ROWS; ++row) records[place * ROWS + row] = ROW(row);
  uvec4 birth = ROW(OWN_ROWS);
  if (IS_SORTED) items[place] = itemOf(depth, (NEWEST_INDEX_LAST ? birth.x : ~birth.x) & 0x7fffffffu, birth.y & 0x3fffffu, place);
#endif
}

void main() {
  uint alive = TALLY(EMITTER, kAlive), first = DRAWS_LIVING ? 0u : alive;
  FOR_EACH(i, alive + (DRAWS_PREVIEWED ? TALLY(EMITTER, kPreviewed) : 0u) - first) {
    runProgram(first + i);
    vec3 middle, reach;
    if (!measure(middle, reach)) continue;
    vec3 place = VEC3(outputs, 0u);
    float depth = depthOf(place) - SORT_BIAS;
    if (!(abs(depth) < 1e30)) continue;
    addToLook(place, depth, middle, reach);
    keep(depth, middle, reach);
  }
  reportLook();
}
