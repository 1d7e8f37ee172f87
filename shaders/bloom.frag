// One step down or up the bloom's pyramid.

uniform sampler2D uSource;
uniform vec2 uStep;        // Between taps.
uniform float uThreshold;  // Negative on all but the first step.

in vec2 vScreen;
out vec4 fragment;

vec3 tap(float x, float y) {
  vec3 color = textureLod(uSource, vScreen + uStep * vec2(x, y), 0.0).rgb;
  if (uThreshold < 0.0) return color;
  color = clamp(color, 0.0, 6e4);
  float peak = max(max(color.r, color.g), max(color.b, 1e-4));
  // A knee eases the bloom in, and a ceiling keeps one hot pixel from flickering as a ball of light.
  float knee = 0.5 * uThreshold + 1e-4, eased = clamp(peak - uThreshold + knee, 0.0, 2.0 * knee);
  return color * min(max(eased * eased / (4.0 * knee), peak - uThreshold), 40.0) / peak;
}

void main() {
  vec3 corners = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
  fragment = vec4(0.25 * corners, 1);
}
