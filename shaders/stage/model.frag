// A model's base colour, under the sun, the sky and the effect's lights.

uniform sampler2D uBaseColor;
uniform vec3 uToSun, uSun, uAmbient;

in vec3 vPosition, vNormal;
in vec2 vUv;
in vec4 vColor;

void main() {
  vec4 base = vColor * texture(uBaseColor, vUv);
  // Both sides are drawn, and this is the normal of the one that is seen.
  vec3 face = normalizeOr(cross(dFdx(vPosition), dFdy(vPosition)), vec3(0, 1, 0));
  if (base.a < 0.5) discard;
  vec3 normal = normalizeOr(vNormal, face);
  if (dot(normal, face) < 0.0) normal = -normal;
  vec3 light = uAmbient * (0.75 + 0.25 * normal.y) + uSun * saturate(dot(normal, uToSun));
  fragment = encoded(base.rgb * (light + 0.5 * pointLights(vPosition, normal)));
}
