// Follows sprite.vert. With the scene's depth, the quad covers a decal's box on the screen in place of lying flat.

uniform bool uHasSceneDepth;
uniform sampler2D uSceneDepth;
uniform vec4 uDepthToDistance;
uniform vec3 uDecal;  // A motes::DecalSettings.

flat out vec4 vBox;  // Its middle, and how much of it lies flat, for want of a surface.
flat out mat3 vIntoBox;  // From an offset in the camera's space to the box's, where its sides are at -0.5 and 0.5.
flat out vec3 vBoxNormal;

// Whether the box has nothing in it to mark, as in a 2D game or on a pane that writes no depth. It is judged for the
// whole decal, so that one on a wall doesn't stick out past the edge. Debris, or a floor that crosses a side of the
// box, meets too few of the probes to count.
float flatShare(mat3 box) {
  float hits = 0.0;
  for (int i = 0; i < 25; ++i) {
    vec4 clip = uProjection * vec4(vBox.xyz + box * vec3(0.2 * vec2(i % 5 - 2, i / 5 - 2), 0), 1);
    if (clip.w <= 0.0) continue;
    vec2 screen = clamp(clip.xy / clip.w * 0.5 + 0.5, 0.0, 1.0);
    float depth = textureLod(uSceneDepth, screen, 0.0).r;
    if (depth == uFarthest) continue;
    float distance = (uDepthToDistance.x * depth + uDepthToDistance.y) / (uDepthToDistance.z * depth + uDepthToDistance.w);
    if (abs((vIntoBox * (positionAt(screen, distance) - vBox.xyz)).z) < 0.5) hits += i == 12 ? 4.0 : 1.0;
  }
  return 1.0 - smoothstep(5.0, 8.0, hits);
}

void coverBox() {
  vBoxNormal = uViewRotation * normalizeOr(cross(aRight.xyz, aUp.xyz), vec3(0, 1, 0));
  float depth = uDecal.x * min(abs(aShape.x), abs(aShape.y));
  mat3 box = decalBox(uViewRotation * aRight.xyz, uViewRotation * aUp.xyz, vBoxNormal * depth, aShape.xyz);
  vBox = vec4(toView(aPosition.xyz), 1);
  vIntoBox = depth > 0.0 ? inverse(box) : mat3(0);
  if (!uHasSceneDepth) return;
  vBox.w = flatShare(box);

  // The rectangle round its corners, and round the points where its edges pass the eye.
  const float kNearest = 1e-4;
  vec2 low = vec2(1), high = vec2(-1);
  for (int i = 0; i < 8 && depth > 0.0; ++i) {
    vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2) - 0.5;
    vec4 clip = uProjection * vec4(vBox.xyz + box * corner, 1);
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
