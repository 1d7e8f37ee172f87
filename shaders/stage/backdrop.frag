// The sky or an image, and the ground. A variant may define IMAGE and LIGHTS.

uniform vec3 uZenith, uHorizon, uFloor, uLines;
uniform sampler2D uImage;
uniform vec2 uImageScale;
uniform bool uGround;
uniform float uReach;  // Metres over which the ground fades out.

// Lines a pixel wide that fade before they crowd.
float grid(vec2 position) {
  vec2 pixel = max(fwidth(position), 1e-6);
  vec2 lines = clamp(1.0 - abs(fract(position + 0.5) - 0.5) / pixel, 0.0, 1.0) * (1.0 - smoothstep(0.03, 0.3, pixel));
  return max(lines.x, lines.y);
}

void main() {
  vec3 origin, ray;
  castRay(origin, ray);
#ifdef IMAGE
  vec3 color = texture(uImage, (vec2(vScreen.x, 1.0 - vScreen.y) - 0.5) * uImageScale + 0.5).rgb;
#else
  vec3 color = mix(uHorizon, uZenith, smoothstep(0.0, 0.55, isOrthographic() ? 0.3 : ray.y));
#endif
  float depth = uDepthMapping.z;

  float height = origin.y - uGroundHeight;
  bool isEdgeOn = isOrthographic() && abs(ray.y) < 1e-4;
  float toGround = abs(ray.y) > 1e-4 ? -height / ray.y : -1.0;
  vec3 position = origin + ray * toGround;
  float riseInPixel = fwidth(origin.y) + fwidth(ray.y) * toGround;
  // Edge on there is no floor to see, so the grid stands upright, as a 2D effect needs it.
  vec2 cells = isEdgeOn ? vec2(abs(ray.z) > abs(ray.x) ? origin.x : origin.z, height) : position.xz;
  float lines = max(0.45 * grid(cells), grid(cells / 10.0));
  if (uGround && isEdgeOn) color = mix(color, uLines, 0.6 * lines);
  if (uGround && toGround > 0.0) {
    float solid = 1.0 - smoothstep(0.15, 1.0, length(position.xz - uEye.xz) / uReach);
    vec3 ground = mix(uFloor, uLines, lines);
#ifdef LIGHTS
    ground += (0.06 + 0.06 * lines) * pointLights(position, vec3(0, 1, 0));
#endif
    color = height > 0.0 ? mix(color, ground, solid) : mix(color, uLines, 0.5 * lines * solid);
    // A little low, so that a decal at the very height of the ground shows, in every sample of a pixel.
    float sunk = 0.002 + 0.0005 * toGround + 0.5 * riseInPixel;
    if (height > 0.0 && solid > 0.0) depth = storedDepth(position + ray * (sunk / -ray.y));
  }

  fragment = encoded(color);
  gl_FragDepth = depth;
}
