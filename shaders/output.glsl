// The last steps of every particle and grid: the game's shading, its fog, and what the target expects.
//
// A variant may define FOG, GAME_SHADING and CUTOUT. Positions and normals come in the camera's space.

uniform bool uEncodeGamma;
uniform vec4 uDebugColor;  // Replaces everything, unless it is all zeros.

#ifdef GAME_SHADING
struct MotesPixel {
  vec4 color;
  vec3 position, normal;
  float additive, lighting;
};
void motesShade(inout MotesPixel pixel);
#endif

#ifdef FOG
uniform vec3 uFogColor;
uniform vec4 uFog;  // The start, the loss for each metre, the density and the squared density.
uniform bool uFogIsRadial;
uniform bool uFogFadesAlpha;  // For the blends that only darken the scene.

// The share of a point's light that gets through the fog.
float leftByFog(vec3 position) {
  float depth = max((uFogIsRadial ? length(position) : -position.z) - uFog.x, 0.0), squared = depth * uFog.w;
  return saturate(1.0 - depth * uFog.y) * exp(-depth * uFog.z - squared * squared);
}

// Fog dims all of a particle's light, but lays its own colour only over the share that hides the scene: the scene
// that shows through has its fog already.
vec4 fogged(vec4 color, float additive, vec3 position) {
  float left = leftByFog(position);
  if (uFogFadesAlpha) return vec4(color.rgb, color.a * left);
  return vec4(mix(uFogColor * (1.0 - additive), color.rgb, left), color.a);
}
#endif

#ifdef CUTOUT
uniform bool uCoversSamples;  // Whether alpha picks the samples that are drawn.

// How much of the pixel lies inside the line of half alpha. The ramp is about a pixel wide. It closes as the whole
// texture shrinks to a few pixels, where alpha is all edge and a ramp would make the shape grow.
float coverage(float alpha) {
  float widest = 0.6 * (1.0 - smoothstep(1.0 / 24.0, 1.0 / 8.0, length(vec2(dFdx(vUv.x), dFdy(vUv.x)))));
  float width = max(min(fwidth(alpha), widest), 1e-4);
  float share = saturate((alpha - 0.4999) / width + 0.5);
  return uCoversSamples ? share : step(0.5, alpha);
}
#endif

// From a colour that is linear and not premultiplied, to what is blended.
vec4 outputPixel(vec4 color, float additive, float lighting, vec3 position, vec3 normal) {
#ifdef GAME_SHADING
  MotesPixel pixel = MotesPixel(color, position * uViewRotation + uEye, normal * uViewRotation, additive, lighting);
  motesShade(pixel);
  color = pixel.color;
  additive = pixel.additive;
#endif
  additive = saturate(additive);
  // Half floats overflow to infinity, which bloom would spread over the screen.
  color = clamp(color, vec4(0), vec4(1e4, 1e4, 1e4, 1));
#ifdef FOG
  color = fogged(color, additive, position);
#endif
  if (uEncodeGamma) color.rgb = toSrgb(color.rgb);
#ifdef CUTOUT
  color.a = coverage(color.a);
  if (color.a <= 0.0 && uDebugColor == vec4(0)) discard;
  return color;
#else
  return vec4(color.rgb, 1.0 - additive) * color.a;
#endif
}
