// Follows particle.frag. It keeps the texture's u straight, and fades the ends of the arc.

in vec2 vRingU;
flat in vec2 vRingFades;

void main() {
  readSurface();
  float u = vUv.x = vRingU.x / vRingU.y;
  plainMain();
  vec2 ends = vec2(u, 1.0 - u) / max(vRingFades, 1e-9);
  fragment = faded(fragment, (vRingFades.x > 0.0 ? saturate(ends.x) : 1.0) * (vRingFades.y > 0.0 ? saturate(ends.y) : 1.0));
}
