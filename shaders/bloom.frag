// One step down or up the bloom's pyramid.

uniform sampler2D uSource;
uniform vec2 uStep;        // Between taps.
uniform float uThreshold;  // Negative on all but the first step.
uniform vec2 uPixel;       // One of the target's, as a share of its size.
uniform bool uIsOverScene;

out vec4 fragment;

vec3 aboveThreshold(vec3 color) {
  float peak = max(max(color.r, color.g), max(color.b, 1e-4));
  // A knee eases the bloom in, and a ceiling keeps one hot pixel from flickering as a ball of light.
  float knee = 0.5 * uThreshold + 1e-4, eased = clamp(peak - uThreshold + knee, 0.0, 2.0 * knee);
  return color * min(max(eased * eased / (4.0 * knee), peak - uThreshold), 40.0) / peak;
}

vec3 tap(float x, float y) {
  vec2 at = gl_FragCoord.xy * uPixel + uStep * vec2(x, y);
  vec4 color = textureLod(uSource, at, 0.0);
  if (uThreshold < 0.0) return color.rgb;
  color = clamp(color, 0.0, 6e4);
  vec3 glow = aboveThreshold(color.rgb);
  return uIsOverScene ? max(glow - aboveThreshold(lightOfScene(color, textureLod(uScene, at, 0.0).rgb)), 0.0) : glow;
}

void main() {
  vec3 corners = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
  fragment = vec4(0.25 * corners, 1);
}
