// Follows particle.frag. It keeps the texture's u straight, and fades the ends of the arc.

in vec2 vRingU;
flat in vec2 vRingFades;

void main() {
  readSurface();
  float u = vUv.x = vRingU.x / vRingU.y;
  shadePixel();
  vec2 ends = clamp(vec2(u, 1.0 - u) / max(vRingFades, 1e-9), 0.0, 1.0);
  ends = mix(vec2(1), ends, greaterThan(vRingFades, vec2(0)));
  fragment = faded(fragment, ends.x * ends.y);
}
