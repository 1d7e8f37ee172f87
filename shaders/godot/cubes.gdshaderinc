// One cube of a 3D grid: the three faces that are towards the eye, as in shaders/cells_cube.vert.

float covered(int near, ivec3 offset) { return float((near >> (13 + offset.x + 3 * offset.y + 9 * offset.z)) & 1); }

// Away from the neighbours: the slope of the heap, which the cube's own faces don't show.
vec3 slopeOf(int near) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 27; i++) sum -= vec3(ivec3(i % 3, (i / 3) % 3, i / 9) - 1) * float((near >> i) & 1);
  return sum;
}

float openness(int near, ivec3 outward, ivec3 u, ivec3 v) {
  float a = covered(near, outward + u), b = covered(near, outward + v);
  return 1.0 - 0.17 * (a + b + max(covered(near, outward + u + v), a * b));
}

Vertex placeVertex(View view, int copy, int index) {
  Vertex vertex = blankVertex();
  ivec4 cube = ivec4(rowAt(int(uPlaces.x) + copy));
  Cell cell = cellOf(cube.x >> 16, cube.y >> 16);
  int near = cube.w | ((cube.z >> 16) << 24);
  vec3 low = vec3(ivec3(cube.x & 65535, cube.y & 65535, cube.z & 65535)), size = min(vec3(frameRow(0).w), gridSize() - low);
  // What falls together keeps to every second layer. Drawing each a little behind its position hides that.
  bool isLoose = cell.isFalling && covered(near, ivec3(0, 1, 0)) + covered(near, ivec3(0, -1, 0)) == 0.0;
  if (isLoose && low.y + 2.0 * size.y <= gridSize().y) {
    if (cell.motion == kLiquid) size.y *= 2.0;
    if (cell.motion != kLiquid) low.y += size.y * float((cell.shade * 37) % kShades) / float(kShades);
  }

  mat3 axes = gridAxes(view);
  ivec3 across = ivec3(equal(ivec3(index >> 2), ivec3(0, 1, 2))), u = across.zxy, v = across.yzx;
  vec3 middle = positionOf(view, low + 0.5 * size);
  ivec3 outward = dot(towardsEye(view, middle), axes * vec3(across)) > 0.0 ? across : -across;
  if (covered(near, outward) > 0.0 && !(isLoose && cell.motion != kLiquid)) return vertex;
  vec2 onFace = cornerOf(index);
  vertex.position = middle + axes * (size * (0.5 * vec3(outward) + vec3(u) * (onFace.x - 0.5) + vec3(v) * (onFace.y - 0.5)));
  vertex.uv = vec3(onFace, 1.0);

  // Walls stay crisp, heaps are rounder, and a liquid is nearly smooth.
  float smoothing = cell.motion == kLiquid ? 0.5 : (cell.motion == kPowder ? 0.22 : 0.03);
  vertex.normal = axes * (vec3(outward) + smoothing * slopeOf(near) + vec3(0.0, cell.motion == kLiquid ? 1.5 : 0.0, 0.0));
  vertex.tint = cell.color;
  // A gas is a cloud of many cubes, one behind another.
  if (cell.motion == kGas && cell.isTranslucent) vertex.tint.a *= 0.6;
  vertex.surface = vec4(cell.motion == kGas ? 0.6 : (cell.isTranslucent ? 0.3 : 0.08), cell.glow, float(cell.motion == kLiquid), 0.0);
  vertex.custom = vec4(1.0);
  if (!cell.isTranslucent) {
    vertex.custom = vec4(openness(near, outward, -u, -v), openness(near, outward, u, -v), openness(near, outward, -u, v),
                         openness(near, outward, u, v));
  }
  return vertex;
}

Pixel shadePixel(View view, Vertex vertex, Scene scene) {
  vec2 edges = mix(vertex.custom.xz, vertex.custom.yw, saturate(vertex.uv.x));
  Pixel pixel = plainPixel(vec4(vertex.tint.rgb * mix(edges.x, edges.y, saturate(vertex.uv.y)), vertex.tint.a), vertex);
  pixel.emission = vertex.tint.rgb * vertex.surface.y;
  pixel.lighting = 1.0;
  pixel.response = vec4(vertex.surface.x, 0.0, 2.0 * vertex.surface.z, 0.45);
  return pixel;
}
