// A strip of four corners that covers the viewport, or a part of it.

uniform vec4 uMargins;  // Left, bottom, right and top, as shares of the viewport.

out vec2 vScreen;

void main() {
  vScreen = mix(uMargins.xy, 1.0 - uMargins.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  gl_Position = vec4(vScreen * 2.0 - 1.0, 0, 1);
}
