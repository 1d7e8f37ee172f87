// A 2D grid's quad. It lies at the back of the cells, so that particles in the grid's plane are in front.

uniform vec2 uSize;
out vec2 vCell;

void main() {
  vCell = vec2(gl_VertexID & 1, gl_VertexID >> 1) * uSize;
  gl_Position = uProjection * vec4(positionOf(vec3(vCell, 0)), 1);
}
