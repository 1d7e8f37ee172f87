// Comes before mesh.vert, whose vertex it works out from a motes::RingShape.

layout(location = 7) in vec4 aRadii;    // With the start.
layout(location = 8) in vec4 aHeights;  // With the sweep.
layout(location = 9) in vec4 aOuterColor;
layout(location = 10) in vec4 aMiddleColor;
layout(location = 11) in vec4 aInnerColor;
layout(location = 12) in vec4 aFades;
layout(location = 13) in vec2 aUv;

out vec2 vRingU;  // u times the radius, and the radius. Their ratio runs straight across a tapering piece.
flat out vec2 vRingFades;

vec3 aVertex, aNormal;
vec4 aVertexColor;

void shapeRing() {
  int circle = int(aUv.y * 2.0 + 0.5), outer = max(circle - 1, 0), inner = min(circle + 1, 2);
  float angle = aRadii.w + aUv.x * aHeights.w;
  vec3 outwards = vec3(cos(angle), 0, -sin(angle));
  aVertex = outwards * aRadii[circle] + vec3(0, aHeights[circle], 0);
  vec2 slope = vec2(aRadii[outer] - aRadii[inner], aHeights[outer] - aHeights[inner]);
  if (slope == vec2(0)) slope = vec2(aRadii[0] - aRadii[2], aHeights[0] - aHeights[2]);
  aNormal = normalizeOr(vec3(0, slope.x, 0) - outwards * slope.y, vec3(0, 1, 0));
  aVertexColor = circle == 0 ? aOuterColor : circle == 1 ? aMiddleColor : aInnerColor;
  vRingU = vec2(aUv.x, 1) * max(aRadii[circle], 1e-4);
  vRingFades = aFades.xy;
}
