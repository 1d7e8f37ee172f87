// Follows sprite.vert. With the scene's depth, the quad covers a decal's box on the screen in place of lying flat.

uniform bool uHasSceneDepth;
uniform vec3 uDecal;  // A motes::DecalSettings.

flat out vec3 vBoxMiddle;
flat out mat3 vIntoBox;  // From an offset in the camera's space to the box's, where its sides are at -½ and ½.
flat out vec3 vBoxNormal;

void coverBox() {
  vec3 right = uViewRotation * aRight.xyz, up = uViewRotation * aUp.xyz;
  vBoxNormal = uViewRotation * normalizeOr(cross(aRight.xyz, aUp.xyz), vec3(0, 1, 0));
  float sine = sin(aShape.z), cosine = cos(aShape.z), depth = uDecal.x * min(abs(aShape.x), abs(aShape.y));
  mat3 box = mat3((right * cosine + up * sine) * aShape.x, (up * cosine - right * sine) * aShape.y, vBoxNormal * depth);
  vBoxMiddle = toView(aPosition.xyz);
  vIntoBox = depth > 0.0 ? inverse(box) : mat3(0);
  if (!uHasSceneDepth) return;

  // The rectangle round its corners, and round the points where its edges pass the eye.
  const float kNearest = 1e-4;
  vec2 low = vec2(1), high = vec2(-1);
  for (int i = 0; i < 8 && depth > 0.0; ++i) {
    vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2) - 0.5;
    vec4 clip = uProjection * vec4(vBoxMiddle + box * corner, 1);
    for (int axis = 0; axis < 3 && clip.w > kNearest; ++axis) {
      vec4 other = clip - uProjection * vec4(box[axis] * (2.0 * corner[axis]), 0);
      vec2 cut = clip.xy / clip.w;
      if (other.w < kNearest) cut = mix(clip.xy, other.xy, (clip.w - kNearest) / (clip.w - other.w)) / kNearest;
      low = min(low, min(cut, clip.xy / clip.w));
      high = max(high, max(cut, clip.xy / clip.w));
    }
  }
  low = max(low, -1.0);
  gl_Position = vec4(mix(low, max(min(high, 1.0), low), vec2(gl_VertexID & 1, gl_VertexID >> 1)), 0.5, 1);
}
