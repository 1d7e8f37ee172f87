// Lets a ring, decal or liquid say which point of its surface a pixel shows, before particle.frag colours it.

vec3 gPosition, gNormal, gUv;

void readSurface() {
  gPosition = vPosition;
  gNormal = vNormal;
  gUv = vUv;
}

#define vPosition gPosition
#define vNormal gNormal
#define vUv gUv

// Takes a share of a premultiplied colour. A cut-out has no shares, so it is cut at a half.
vec4 faded(vec4 color, float share) {
#ifdef CUTOUT
  if (share < 0.5) discard;
  return color;
#else
  if (share <= 0.0) discard;
  return color * share;
#endif
}
