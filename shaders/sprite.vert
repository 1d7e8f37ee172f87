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
#endif

void passCorner(Corner corner) {
#if LEVEL > 0
  vPosition = corner.position;
  vNormal = corner.normal;
#endif
  vCoveredUv = vUv = corner.uv;
  gl_Position = uProjection * vec4(corner.position, 1);
}

#if LEVEL > 0
void placeRibbon(vec2 corner, float blend) {
  int row = (int(aShape.w) + int(corner.x > 0.0)) * kPointRows;
  vec4 middle = rowOf(uRibbonPoints, row), side = rowOf(uRibbonPoints, row + kPointSide);
  vec4 rest = rowOf(uRibbonPoints, row + kPointFrame);
  passCorner(ribbonCorner(toView(middle.xyz), uViewRotation * side.xyz, middle.w, corner.y, uProjection[2][3] == 0.0));
  vErosion = side.w;
  vTint = rowOf(uRibbonPoints, row + kPointColor);
  vSurface = rowOf(uRibbonPoints, row + kPointSurface);
  vCustom = rowOf(uRibbonPoints, row + kPointSurface + 1);
  vMode.w = rest.x;
  vAdditive = additiveShare(blend, rest.y);
}
#endif

void placeVertex() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
  int row = int(aPosition.w) * kMaterialRows;
  vec4 mode = passMaterial(row, aShape.w);
  vec4 shape = rowOf(uMaterials, row + kShapeRow);
  vec3 middle = toView(aPosition.xyz);
  float metresInPixel = 2.0 * (uProjection * vec4(middle, 1)).w / (abs(uProjection[1][1]) * uViewport.w);
  // At LEVEL 0 the facing stays a constant, so the compiler leaves the other facings out.
  Sprite sprite = Sprite(middle, aShape.xy, aShape.z, kFacingCamera, vec3(0), vec3(0),
                         vec2(shape[kPivotX], shape[kPivotY]), shape[kMinPixels] * metresInPixel, shape[kCameraOffset]);
  float mixed = 0.0;

#if LEVEL > 0
  sprite.facing = int(mode[kFacing]);
  if (sprite.facing == kRibbon) {
    placeRibbon(corner, mode[kBlend]);
    return;
  }
  bool detailed = (int(mode[kFlags]) & kHasDetail) != 0;
  vErosion = detailed ? aUp.w : 0.0;
  vSurface = detailed ? aSurface : vec4(0);
  vCustom = detailed ? aCustom : vec4(0);
  sprite.up = aUp.xyz;
  sprite.right = aRight.xyz;
  mixed = aRight.w;
#endif

  passCorner(spriteCorner(sprite, corner, uViewRotation, uProjection[2][3] == 0.0));
  vTint = aColor;
  vAdditive = additiveShare(mode[kBlend], mixed);
}
