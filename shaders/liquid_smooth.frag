// Evens out a liquid's surface along one direction, without running it into another that is nearer or farther.

uniform sampler2D uSurface;  // Distance and radius. The radius is 0 where there is none.
uniform vec2 uDirection;
uniform float uSmoothing;  // In radii.
uniform mat4 uProjection;

in vec2 vScreen;
out vec4 fragment;

const int kTaps = 8;  // On each side.

vec2 surfaceAt(vec2 pixel) { return texelFetch(uSurface, clamp(ivec2(pixel), ivec2(0), textureSize(uSurface, 0) - 1), 0).xy; }

void main() {
  vec2 here = surfaceAt(gl_FragCoord.xy);
  fragment = vec4(here, 0, 0);
  if (here.y <= 0.0) return;
  float pixelsInMetre = 0.5 * float(textureSize(uSurface, 0).y) * length(uProjection[1].xy) / (uProjection * vec4(0, 0, -here.x, 1)).w;
  float reach = uSmoothing * here.y * pixelsInMetre, range = here.y * (1.0 + uSmoothing);
  vec2 sum = here;
  float total = 1.0;
  for (int tap = 1; tap <= kTaps; ++tap) {
    float pixels = round(float(tap) * max(reach / float(kTaps), 1.0));
    if (pixels > reach + 0.5) break;
    // Taps go in pairs, so that a slope is never pulled one way.
    vec2 a = surfaceAt(gl_FragCoord.xy + uDirection * pixels), b = surfaceAt(gl_FragCoord.xy - uDirection * pixels);
    if (a.y <= 0.0) a = vec2(here.x + here.y, here.y);
    if (b.y <= 0.0) b = vec2(here.x + here.y, here.y);
    float weight = exp(-2.5 * pixels * pixels / (reach * reach));
    weight *= 1.0 - smoothstep(range, 2.0 * range, max(abs(a.x - here.x), abs(b.x - here.x)));
    sum += (a + b) * weight;
    total += 2.0 * weight;
  }
  fragment.xy = sum / total;
}
