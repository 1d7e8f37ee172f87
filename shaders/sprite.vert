// One instance of a four-corner strip for each motes::Sprite.

layout(location = 0) in vec4 aPosition;  // Position, material.
layout(location = 1) in vec4 aShape;     // Width, height, rotation, frame.
layout(location = 2) in vec4 aColor;
#if LEVEL > 0
layout(location = 3) in vec4 aUp;     // With the erosion.
layout(location = 4) in vec4 aRight;  // With the additive share.
layout(location = 5) in vec4 aSurface;
layout(location = 6) in vec4 aCustom;

uniform RowTable uRibbonPoints;

void placeRibbon(vec2 corner, float blend) {
  int row = (int(aShape.w) + int(corner.x > 0.0)) * kPointRows;
  vec4 middle = rowOf(uRibbonPoints, row), side = rowOf(uRibbonPoints, row + kPointSide);
  vec4 rest = rowOf(uRibbonPoints, row + kPointFrame);
  vec3 across = uViewRotation * side.xyz;
  float width = max(length(across), 1e-6);
  vPosition = toView(middle.xyz) + across * (2.0 * corner.y);
  vNormal = towardsEye(vPosition) + across * (1.5 * corner.y / width);
  vCoveredUv = vUv = vec3(middle.w, -corner.y * width, width);
  vErosion = side.w;
  vTint = rowOf(uRibbonPoints, row + kPointColor);
  vSurface = rowOf(uRibbonPoints, row + kPointSurface);
  vCustom = rowOf(uRibbonPoints, row + kPointSurface + 1);
  vMode.w = rest.x;
  vAdditive = additiveShare(blend, rest.y);
  gl_Position = uProjection * vec4(vPosition, 1);
}

// A particle's orientation: radians about X, then Y, then Z.
mat3 rotationBy(vec3 angles) {
  vec3 s = sin(angles), c = cos(angles);
  return mat3(c.z, s.z, 0, -s.z, c.z, 0, 0, 0, 1) * mat3(c.y, 0, -s.y, 0, 1, 0, s.y, 0, c.y) *
         mat3(1, 0, 0, 0, c.x, s.x, 0, -s.x, c.x);
}
#endif

void placeVertex() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
  int row = int(aPosition.w) * kMaterialRows;
  vec4 mode = passMaterial(row, aShape.w);
  vec4 shape = rowOf(uMaterials, row + kShapeRow);
  vec3 middle = toView(aPosition.xyz);
  vec3 toEye = towardsEye(middle);
  vec3 right = vec3(1, 0, 0), up = vec3(0, 1, 0);
  vec2 size = aShape.xy;
  float mixed = 0.0, stretch = 0.0;

#if LEVEL > 0
  int facing = int(mode[kFacing]);
  if (facing == kRibbon) {
    placeRibbon(corner, mode[kBlend]);
    return;
  }
  bool detailed = (int(mode[kFlags]) & kHasDetail) != 0;
  vErosion = detailed ? aUp.w : 0.0;
  vSurface = detailed ? aSurface : vec4(0);
  vCustom = detailed ? aCustom : vec4(0);
  mixed = aRight.w;
  vec3 axis = uViewRotation * aUp.xyz;
  if (facing == kPlane) {
    right = uViewRotation * aRight.xyz;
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
    right = normalizeOr(cross(seen / max(length(axis), 1e-20) + vec3(0, 1e-4, 0), toEye), right);
    up = cross(toEye, right);
  }
#endif

  float metresInPixel = 2.0 * (uProjection * vec4(middle, 1)).w / (abs(uProjection[1][1]) * uViewport.w);
  size = sign(size) * max(abs(size), shape[kMinPixels] * metresInPixel);
  float sine = sin(aShape.z), cosine = cos(aShape.z);
  mat2 turn = mat2(cosine, sine, -sine, cosine);
  vec2 offset = turn * ((corner - vec2(shape[kPivotX], shape[kPivotY])) * size);
  vec3 position = middle + right * offset.x + up * offset.y;
#if LEVEL > 0
  if (facing == kVelocity) {
    // However it is turned, it is stretched along its velocity, and `minPixels` counts that stretch.
    mat3 frame = mat3(right, up, toEye), tilt = aRight.xyz == vec3(0) ? mat3(1) : rotationBy(aRight.xyz);
    vec2 shares = abs(vec2(tilt[0].y, tilt[1].y) * turn);
    float extent = dot(shares, abs(size)), stretched = max(dot(shares, abs(aShape.xy)) + stretch, extent);
    position = middle + frame * (tilt * vec3(offset, 0) * vec3(1, extent > 1e-9 ? stretched / extent : 1.0, 1));
    right = frame * tilt[0];
    up = frame * tilt[1];
  }
#endif

  // Sliding along the lines of sight changes the depth and nothing else.
  if (uProjection[2][3] == 0.0) {
    position.z += shape[kCameraOffset];
  } else {
    float distance = max(length(middle), 1e-6);
    position *= max(1.0 - shape[kCameraOffset] / distance, 0.25);
  }

  vTint = aColor;
  vCoveredUv = vUv = vec3(corner.x + 0.5, -corner.y, 1);
  vAdditive = additiveShare(mode[kBlend], mixed);
#if LEVEL > 0
  vPosition = position;
  // A billboard stands for something round, so it is lit as a dome.
  vec2 lean = facing == kPlane ? vec2(0) : turn * (corner * sign(size)) * 2.5;
  vec3 face = cross(right, up);
  vNormal = (dot(face, toEye) < 0.0 ? -face : face) + right * lean.x + up * lean.y;
#endif
  gl_Position = uProjection * vec4(position, 1);
}
