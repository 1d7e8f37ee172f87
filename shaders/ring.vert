// Comes before mesh.vert, whose vertex it works out from a motes::RingShape.

layout(location = 7) in vec4 aRadii;    // With the start.
layout(location = 8) in vec4 aHeights;  // With the sweep.
layout(location = 9) in vec4 aOuterColor;
layout(location = 10) in vec4 aMiddleColor;
layout(location = 11) in vec4 aInnerColor;
layout(location = 12) in vec4 aFades;
layout(location = 13) in vec2 aUv;

out vec2 vRingU;  // RingVertex.u
flat out vec2 vRingFades;

vec3 aVertex, aNormal;
vec4 aVertexColor;

void shapeRing() {
  RingVertex vertex = ringVertex(aRadii, aHeights, aUv);
  aVertex = vertex.position;
  aNormal = vertex.normal;
  aVertexColor = vertex.circle == 0 ? aOuterColor : vertex.circle == 1 ? aMiddleColor : aInnerColor;
  vRingU = vertex.u;
  vRingFades = aFades.xy;
}
