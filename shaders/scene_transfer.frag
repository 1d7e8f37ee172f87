// Carries the game's scene into the frame that particles are drawn in, and their depth back out. A define picks a job.

uniform sampler2D uSource, uSceneDepth;
uniform float uFarthest;  // As a stored depth.

out vec4 fragment;

float sceneDepth(ivec2 offset) {
  return texelFetch(uSceneDepth, clamp(pixelInFrame() + offset, ivec2(0), textureSize(uSceneDepth, 0) - 1), 0).r;
}

#ifdef DECODE
uniform bool uStaysEncoded;
uniform bool uSourceDecodes;  // It is an sRGB texture.

void main() {
  vec4 stored = max(texelFetch(uSource, pixelInFrame(), 0), 0.0);
  if (uSourceDecodes) stored.rgb = toSrgb(stored.rgb);
  fragment = vec4(uStaysEncoded ? stored.rgb : fromSrgb(stored.rgb), min(stored.a, 1.0));
}
#endif

#ifdef FILL
uniform bool uHasDepth;
uniform bool uSpreadsDepth;  // One depth has to serve all of a pixel's samples.

// The lesser of the two slopes, since the other may be the step at an object's edge.
float slopeAlong(ivec2 axis, float depth) { return min(abs(sceneDepth(axis) - depth), abs(sceneDepth(-axis) - depth)); }

void main() {
  fragment = vec4(texelFetch(uScene, pixelInFrame(), 0).rgb, 0);
  float depth = uHasDepth ? sceneDepth(ivec2(0)) : uFarthest;
  // The farthest that the surface gets within the pixel, or it would hide half the samples of what lies flat on it.
  if (uSpreadsDepth) depth += (uFarthest - 0.5) * (slopeAlong(ivec2(1, 0), depth) + slopeAlong(ivec2(0, 1), depth));
  gl_FragDepth = saturate(depth);
}
#endif

#ifdef RETURN_DEPTH
void main() {
  float depth = texelFetch(uSource, pixelInFrame(), 0).r;
  if ((depth - sceneDepth(ivec2(0))) * (uFarthest - 0.5) >= 0.0) discard;
  fragment = vec4(0);
  gl_FragDepth = depth;
}
#endif
