// One cube of a 3D grid: the three faces that are towards the eye, as in shaders/cells_cube.vert.

Vertex placeVertex(View view, int copy, int index) {
  Vertex vertex = blankVertex();
  ivec4 cube = ivec4(rowAt(int(uFirstRows.x) + copy));
  Cell cell = cellOf(cube.x >> 16, cube.y >> 16);
  uint neighbours = uint(cube.w | ((cube.z >> 16) << 24));
  vec3 low = vec3(ivec3(cube.x & 65535, cube.y & 65535, cube.z & 65535));
  CubeBox box = cubeBox(cell, neighbours, low, frameRow(0).w, gridSize());

  mat3 axes = gridAxes(view);
  ivec3 across = ivec3(equal(ivec3(index >> 2), ivec3(0, 1, 2))), u = across.zxy, v = across.yzx;
  vec3 middle = positionOf(view, box.middle);
  ivec3 outward = dot(towardsEye(view, middle), axes * vec3(across)) > 0.0 ? across : -across;
  if (covered(neighbours, outward) > 0.0 && !box.isShifted) return vertex;
  vec2 onFace = cornerOf(index);
  vertex.position = middle + axes * (box.size * toCorner(outward, u, v, onFace));
  vertex.uv = vec3(onFace, 1.0);
  vertex.normal = axes * cubeNormal(cell, neighbours, outward);
  vertex.tint = vec4(cell.color.rgb, cubeAlpha(cell));
  vertex.surface = vec4(lightWrap(cell), cell.glow, float(cell.motion == kLiquid), 0.0);
  vertex.custom = cornerOpenness(cell, neighbours, outward, u, v);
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
