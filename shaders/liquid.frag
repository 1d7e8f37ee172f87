// Follows particle.frag. It draws one of a liquid's balls into one of the LiquidPainter's buffers.

// 1 for the nearest surface, and 2 for the sum of all. 3 draws it straight into the scene, where a driver can't make
// those buffers. 0 draws plain sprites, to debug.
uniform int uLiquidPass;
uniform vec3 uDrop;  // For 3: the cloudiness, the lighting and the highlight.

vec4 asDrop(vec3 color, float cover, vec3 normal) {
  float facing = dot(normal, uToSun), opacity = mix(0.25, 1.0, uDrop.x);
  color *= mix(vec3(1), uAmbient + uSun * (0.5 + 0.5 * facing), uDrop.y);
  color += uSun * uDrop.z * 0.005 * glint(normal, towardsEye(vPosition), uToSun, 0.4) * saturate(facing) / opacity;
  return outputPixel(vec4(color, cover * opacity), vAdditive, uDrop.y, vPosition, normal);
}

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
  if (uLiquidPass == 3) {
    float cover = smoothstep(0.0, 1.5, fragment.a * thickness / vRadius);
    fragment = asDrop(fragment.rgb / fragment.a, cover, vec3(fromMiddle.x, -fromMiddle.y, sqrt(inside)));
    return;
  }
  fragment = uLiquidPass == 1 ? vec4(-vPosition.z, vRadius, 0, 0) : fragment * thickness;
}
