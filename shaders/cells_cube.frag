flat in vec4 vLit;
flat in vec3 vGlow;
flat in vec4 vOpenness;
in vec2 vOnFace;
out vec4 fragment;

void main() {
  vec2 edges = mix(vOpenness.xz, vOpenness.yw, saturate(vOnFace.x));
  fragment = finished(vLit.rgb * mix(edges.x, edges.y, saturate(vOnFace.y)) + vGlow, vLit.a);
}
