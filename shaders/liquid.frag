// Follows particle.frag. It draws one of a liquid's balls into one of the LiquidPainter's buffers.

uniform int uLiquidPass;  // 1 for the nearest surface, and 2 for the sum of all. 0 draws plain sprites, to debug.

void main() {
  readSurface();
  vec2 fromMiddle = 2.0 * vec2(vUv.x - 0.5, vUv.y);
  float inside = 1.0 - dot(fromMiddle, fromMiddle);
  if (uLiquidPass != 0) vPosition.z += vRadius * sqrt(max(inside, 0.0));
  gl_FragDepth = uLiquidPass == 0 ? gl_FragCoord.z : depthAt(-vPosition.z);
  shadePixel();
  if (uLiquidPass == 0) return;

  // A ball thins out smoothly towards its edge, so that neighbours run together. Nothing behind the scene counts.
  float thickness = 2.0 * vRadius * inside * inside;
  if (uHasSceneDepth) thickness = min(thickness, gapToScene(screenPosition()));
  if (inside <= 0.0 || thickness <= 0.0 || fragment.a <= 0.002) discard;
  fragment = uLiquidPass == 1 ? vec4(-vPosition.z, vRadius, 0, 0) : fragment * thickness;
}
