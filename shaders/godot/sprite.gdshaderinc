// A quad for each motes::Sprite, as in shaders/sprite.vert. A liquid's are drawn as separate drops.

void setCorner(inout Vertex vertex, Corner corner) {
  vertex.position = corner.position;
  vertex.normal = corner.normal;
  vertex.uv = corner.uv;
}

void placeRibbon(inout Vertex vertex, View view, int firstRow, vec2 corner, float blend) {
  int row = firstRow + (int(vertex.mode.y) + int(corner.x > 0.0)) * kPointRows;
  vec4 middle = rowAt(row), side = rowAt(row + kPointSide), rest = rowAt(row + kPointFrame);
  setCorner(vertex, ribbonCorner(toView(view, middle.xyz), view.rotation * side.xyz, middle.w, corner.y, view.isOrthographic));
  vertex.erosion = side.w;
  vertex.tint = rowAt(row + kPointColor);
  vertex.surface = rowAt(row + kPointSurface);
  vertex.custom = rowAt(row + kPointSurface + 1);
  vertex.mode.y = rest.x;
  vertex.additive = additiveShare(blend, rest.y);
}

Vertex placeVertex(View view, int copy, int index) {
  ivec4 firstRows = ivec4(firstRowsOf(copy));
  int record = firstRows.x + 3 * indexOf(copy);
  vec4 place = rowAt(record), quad = rowAt(record + 1), upright = vec4(0.0), across = vec4(0.0);
  Vertex vertex = vertexOf(place.w, quad.w, copy);
  vec4 mode = rowAt(int(vertex.mode.x) + kModeRow), shape = rowAt(int(vertex.mode.x) + kShapeRow);
  vec2 corner = cornerOf(index) - 0.5;
  int facing = int(mode[kFacing]);
  if (facing == kRibbon) {
    placeRibbon(vertex, view, firstRows.z, corner, mode[kBlend]);
    return vertex;
  }
  if ((int(mode[kFlags]) & kHasDetail) != 0) {
    int detail = firstRows.y + 4 * indexOf(copy);
    upright = rowAt(detail);
    across = rowAt(detail + 1);
    vertex.surface = rowAt(detail + 2);
    vertex.custom = rowAt(detail + 3);
  }

  vec3 middle = toView(view, place.xyz);
  float leastSize = shape[kMinPixels] * view.pixelSize * (view.isOrthographic ? 1.0 : -middle.z);
  Sprite sprite = Sprite(middle, quad.xy, quad.z, facing, upright.xyz, across.xyz, vec2(shape[kPivotX], shape[kPivotY]),
                         leastSize, shape[kCameraOffset]);
  setCorner(vertex, spriteCorner(sprite, corner, view.rotation, view.isOrthographic));
  vertex.tint = rowAt(record + 2);
  vertex.erosion = upright.w;
  vertex.additive = additiveShare(mode[kBlend], across.w);
  return vertex;
}

Pixel shadePixel(View view, Vertex vertex, Scene scene) {
  // Smoke and dust scatter light round to their far side.
  Pixel pixel = shadeMaterial(view, vertex, scene, 0.5);
#ifdef DROPS
  vec2 fromMiddle = 2.0 * vec2(vertex.uv.x - 0.5, -vertex.uv.y);
  float inside = max(1.0 - dot(fromMiddle, fromMiddle), 0.0), opacity = mix(0.25, 1.0, uSettings.x);
  pixel.color.a = smoothstep(0.0, 1.5, 2.0 * pixel.color.a * inside * inside) * opacity;
  pixel.normal = normalize(vec3(fromMiddle, sqrt(inside)));
  pixel.lighting = uSettings.y;
  pixel.response = vec4(0.5, 0.0, 0.5 * uSettings.z / opacity, 0.4);
#endif
  return pixel;
}
