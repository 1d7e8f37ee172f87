// Follows particle.frag. It finds the point of the scene that a pixel shows, and colours that if it is in the box.

uniform vec3 uDecal;
uniform float uDecalOffset;  // The material's `cameraOffset`.

flat in vec4 vBox;  // Its middle, and how much of it lies flat.
flat in mat3 vIntoBox;
flat in vec3 vBoxNormal;

vec3 sceneAt(vec2 pixels) {
  vec2 screen = screenPosition() + pixels / uViewport.zw;
  // Past the viewport's edge there is no neighbour, so it is made the worse of the two.
  if (screen != clamp(screen, 0.0, 1.0)) return vec3(1e9);
  return positionAt(screen, gapToScene(screen) - vPosition.z);
}

// Where the pixel's line of sight meets the decal's own plane.
vec3 onPlane() {
  vec3 start = positionAt(screenPosition(), 0.0), way = positionAt(screenPosition(), 1.0) - start;
  float closing = dot(way, vBoxNormal);
  return start + way * (abs(closing) < 1e-6 ? 1e6 : dot(vBox.xyz - start, vBoxNormal) / closing);
}

void main() {
  readSurface();
  float share = 1.0;
  gl_FragDepth = gl_FragCoord.z;
  if (uHasSceneDepth) {
    vPosition = vec3(0);
    vec3 here = sceneAt(vec2(0));
    vec3 across = tangentOf(sceneAt(vec2(-1, 0)), here, sceneAt(vec2(1, 0)));
    vec3 up = tangentOf(sceneAt(vec2(0, -1)), here, sceneAt(vec2(0, 1)));
    bool isFlat = textureLod(uSceneDepth, screenPosition(), 0.0).r == uFarthest ||
                  (vBox.w > 0.0 && abs((vIntoBox * (here - vBox.xyz)).z) >= 0.5);
    if (isFlat) {
      here = onPlane();
      across = up = vec3(0);
    }
    vec3 inBox = vIntoBox * (here - vBox.xyz), normal = normalizeOr(cross(across, up), vBoxNormal);
    vPosition = here;
    vNormal = dot(normal, towardsEye(here)) < 0.0 ? -normal : normal;
    vUv = vec3(inBox.x + 0.5, -inBox.y, 1);
    share = smoothstep(uDecal.z - 1e-4, uDecal.y, dot(vNormal, vBoxNormal)) * saturate(10.0 * (0.5 - abs(inBox.z)));
    if (isFlat) share = uProjection[2][3] == 0.0 || here.z < 0.0 ? vBox.w : 0.0;
    if (!all(lessThan(abs(inBox), vec3(0.5)))) share = 0.0;
    // So that what was drawn after the depth was copied hides it. The pixel's samples lie within a slope of its middle.
    gl_FragDepth = depthAt(-here.z - max(uDecalOffset, 1e-4 * abs(here.z)) - abs(across.z) - abs(up.z));
  }
  shadePixel();
  fragment = faded(fragment, share);
}
