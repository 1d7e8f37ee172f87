// A quad for each motes::Sprite, as in shaders/sprite.vert. A liquid's are drawn as separate drops.

void placeRibbon(inout Vertex vertex, View view, int firstRow, vec2 corner, float blend) {
  int row = firstRow + (int(vertex.mode.y) + int(corner.x > 0.0)) * kPointRows;
  vec4 middle = rowAt(row), side = rowAt(row + kPointSide), rest = rowAt(row + kPointFrame);
  vec3 across = view.rotation * side.xyz;
  float width = max(length(across), 1e-6);
  vertex.position = toView(view, middle.xyz) + across * (2.0 * corner.y);
  vertex.normal = towardsEye(view, vertex.position) + across * (1.5 * corner.y / width);
  vertex.uv = vec3(middle.w, -corner.y * width, width);
  vertex.erosion = side.w;
  vertex.tint = rowAt(row + kPointColor);
  vertex.surface = rowAt(row + kPointSurface);
  vertex.custom = rowAt(row + kPointSurface + 1);
  vertex.mode.y = rest.x;
  vertex.additive = additiveShare(blend, rest.y);
}

// A particle's orientation: radians about X, then Y, then Z.
mat3 rotationBy(vec3 angles) {
  vec3 s = sin(angles), c = cos(angles);
  return mat3(vec3(c.z, s.z, 0.0), vec3(-s.z, c.z, 0.0), vec3(0.0, 0.0, 1.0)) *
         mat3(vec3(c.y, 0.0, -s.y), vec3(0.0, 1.0, 0.0), vec3(s.y, 0.0, c.y)) *
         mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, c.x, s.x), vec3(0.0, -s.x, c.x));
}

Vertex placeVertex(View view, int copy, int index) {
  ivec4 places = ivec4(placesOf(copy));
  int record = places.x + 3 * indexOf(copy);
  vec4 place = rowAt(record), quad = rowAt(record + 1), upright = vec4(0.0), across = vec4(0.0);
  Vertex vertex = vertexOf(place.w, quad.w, copy);
  vec4 mode = rowAt(int(vertex.mode.x) + kModeRow), shape = rowAt(int(vertex.mode.x) + kShapeRow);
  vec2 corner = cornerOf(index) - 0.5;
  int facing = int(mode[kFacing]);
  if (facing == kRibbon) {
    placeRibbon(vertex, view, places.z, corner, mode[kBlend]);
    return vertex;
  }
  if ((int(mode[kFlags]) & kHasDetail) != 0) {
    int detail = places.y + 4 * indexOf(copy);
    upright = rowAt(detail);
    across = rowAt(detail + 1);
    vertex.surface = rowAt(detail + 2);
    vertex.custom = rowAt(detail + 3);
  }

  vec3 middle = toView(view, place.xyz), toEye = towardsEye(view, middle), axis = view.rotation * upright.xyz;
  vec3 right = vec3(1.0, 0.0, 0.0), up = vec3(0.0, 1.0, 0.0);
  float stretch = 0.0;
  if (facing == kPlane) {
    right = view.rotation * across.xyz;
    up = axis;
  } else if (facing == kAxis) {
    up = axis;
    right = normalizeOr(cross(up, toEye), right);
  } else if (facing == kEye) {
    right = normalizeOr(cross(axis, toEye), right);
    up = cross(toEye, right);
  } else if (facing == kVelocity) {
    vec3 seen = axis - toEye * dot(axis, toEye);
    stretch = length(seen);
    // The nudge stands a particle upright when it has never moved, or flies straight at the eye.
    right = normalizeOr(cross(seen / max(length(axis), 1e-20) + vec3(0.0, 1e-4, 0.0), toEye), right);
    up = cross(toEye, right);
  }

  vec2 size = sign(quad.xy) * max(abs(quad.xy), shape[kMinPixels] * view.pixelSize * (view.isOrthographic ? 1.0 : -middle.z));
  float sine = sin(quad.z), cosine = cos(quad.z);
  mat2 turn = mat2(vec2(cosine, sine), vec2(-sine, cosine));
  vec2 offset = turn * ((corner - vec2(shape[kPivotX], shape[kPivotY])) * size);
  vertex.position = middle + right * offset.x + up * offset.y;
  if (facing == kVelocity) {
    // However it is turned, it is stretched along its velocity, and `minPixels` counts that stretch.
    mat3 frame = mat3(right, up, toEye), tilt = rotationBy(across.xyz);
    vec2 shares = abs(vec2(tilt[0].y, tilt[1].y) * turn);
    float extent = dot(shares, abs(size)), stretched = max(dot(shares, abs(quad.xy)) + stretch, extent);
    vertex.position = middle + frame * (tilt * vec3(offset, 0.0) * vec3(1.0, extent > 1e-9 ? stretched / extent : 1.0, 1.0));
    right = frame * tilt[0];
    up = frame * tilt[1];
  }

  // Sliding along the lines of sight changes the depth and nothing else.
  if (view.isOrthographic) {
    vertex.position.z += shape[kCameraOffset];
  } else {
    vertex.position *= max(1.0 - shape[kCameraOffset] / max(length(middle), 1e-6), 0.25);
  }

  // A billboard stands for something round, so it is lit as a dome.
  vec2 lean = facing == kPlane ? vec2(0.0) : turn * (corner * sign(size)) * 2.5;
  vec3 face = cross(right, up);
  vertex.normal = (dot(face, toEye) < 0.0 ? -face : face) + right * lean.x + up * lean.y;
  vertex.uv = vec3(corner.x + 0.5, -corner.y, 1.0);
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
