flat in vec4 vLit;
flat in vec3 vGlow;
flat in vec4 vOpenness;
flat in vec3 vNormal;
in vec2 vOnFace;
in vec3 vPosition;
out vec4 fragment;

void main() {
  vec2 edges = mix(vOpenness.xz, vOpenness.yw, saturate(vOnFace.x));
  vec3 color = vLit.rgb * mix(edges.x, edges.y, saturate(vOnFace.y)) + vGlow;
  fragment = uDebugColor != vec4(0) ? uDebugColor : outputPixel(vec4(color, vLit.a), 0.0, 1.0, vPosition, vNormal);
}
