// From linear light to the screen.

uniform sampler2D uSource, uBloom;
uniform float uBloomShare, uExposure;
uniform bool uToneMapping;
uniform bool uIsEncoded;  // The source is in sRGB already.

in vec2 vScreen;
out vec4 fragment;

// Leaves all but the brightest colours alone. Each channel rolls off by itself, so orange heats through yellow, and
// a little spills into the others, so that even a pure colour ends in white.
vec3 toneMap(vec3 color) {
  const float kShoulder = 0.7, kRoom = 1.0 - kShoulder;
  color += 0.035 * max(max(color.r, max(color.g, color.b)) - 1.0, 0.0);
  vec3 over = max(color - kShoulder, 0.0);
  return min(color, kShoulder) + kRoom * (1.0 - exp(-over / kRoom));
}

void main() {
  vec4 source = clamp(texelFetch(uSource, ivec2(vScreen * vec2(textureSize(uSource, 0))), 0), 0.0, 6e4);
  if (uIsEncoded) {
    fragment = source;
    return;
  }
  vec3 color = source.rgb;
  if (uBloomShare > 0.0) color += textureLod(uBloom, vScreen, 0.0).rgb * uBloomShare;
  color *= uExposure;
  // Dither hides the bands in dark glows.
  color = uToneMapping ? toSrgb(toneMap(color)) + (hash(vec3(gl_FragCoord.xy, 0)) - 0.5) / 255.0 : toSrgb(color);
  fragment = vec4(color, min(source.a, 1.0));
}
