// Evens out a liquid's surface along one direction, without running it into another that is nearer or farther.

uniform sampler2D uSurface;  // Distance and radius. The radius is 0 where there is none.
uniform vec2 uDirection;
uniform float uSmoothing;  // In radii.
uniform mat4 uProjection;

in vec2 vScreen;
out vec4 fragment;

const int kTaps = 8;  // On each side.

vec2 surfaceAt(vec2 pixel) {
  return texelFetch(uSurface, clamp(ivec2(pixel), ivec2(0), textureSize(uSurface, 0) - 1), 0).xy;
}

// Past an edge, whether there is nothing or a surface far behind, this surface is taken to curve away. Behind a
// nearer one, it is taken to go on level.
vec2 neighbourOf(vec2 here, vec2 offset, float range) {
  vec2 found = surfaceAt(gl_FragCoord.xy + offset), edge = vec2(here.x + here.y, here.y);
  if (found.y <= 0.0) return edge;
  return mix(found, found.x > here.x ? edge : here, smoothstep(0.75 * range, 2.0 * range, abs(found.x - here.x)));
}

// Between balls there are pinholes through to those behind. Each would leave a dimple of glints.
vec2 withoutPinhole(vec2 here, float pixels) {
  vec2 sum = vec2(0);
  float farthest = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec2 found = surfaceAt(gl_FragCoord.xy + pixels * (2.0 * vec2(i & 1, i >> 1) - 1.0));
    if (found.y <= 0.0) return here;
    farthest = i == 0 ? found.x : max(farthest, found.x);
    sum += found;
  }
  return mix(here, 0.25 * sum, smoothstep(0.2 * here.y, here.y, here.x - farthest));
}

void main() {
  vec2 here = surfaceAt(gl_FragCoord.xy);
  fragment = vec4(here, 0, 0);
  if (here.y <= 0.0) return;
  float pixelsInMetre = 0.5 * float(textureSize(uSurface, 0).y) * length(uProjection[1].xy) /
                        (uProjection * vec4(0, 0, -here.x, 1)).w;
  float reach = uSmoothing * here.y * pixelsInMetre, range = here.y * (1.0 + uSmoothing);
  here = withoutPinhole(here, ceil(0.15 * reach));
  vec2 sum = here;
  float total = 1.0;
  for (int tap = 1; tap <= kTaps; ++tap) {
    float pixels = round(float(tap) * max(reach / float(kTaps + 1), 1.0));
    if (pixels >= reach) break;
    vec2 a = neighbourOf(here, uDirection * pixels, range), b = neighbourOf(here, -uDirection * pixels, range);
    // It falls to nothing at the reach, so a tap that comes into play leaves no crease.
    float weight = 1.0 - pixels * pixels / (reach * reach);
    weight *= weight;
    sum += (a + b) * weight;
    total += 2.0 * weight;
  }
  fragment.xy = sum / total;
}
