// A 2D grid, unlit. It is drawn twice: the opaque cells, which write depth, and then the others.

uniform sampler2D uCells;
uniform vec2 uSize;
uniform bool uTranslucent;
in vec2 vCell;
out vec4 fragment;

Cell cellAt(ivec2 index) {
  ivec2 bytes = ivec2(texelFetch(uCells, clamp(index, ivec2(0), ivec2(uSize) - 1), 0).rg * 255.0 + 0.5);
  return cellOf(bytes.x, bytes.y);
}

void main() {
  ivec2 index = ivec2(min(vCell, uSize - 1.0));
  CellColumn column = cellColumnAt(index);
  if (column.shown.isTranslucent != uTranslucent) discard;

  vec4 color = uTranslucent ? translucentCellColor(column, index) : opaqueCellColor(column);
  if (color.a <= 0.0) discard;
  color.rgb /= color.a;
  vec3 position = positionOf(vec3(vCell, 0)), normal = normalizeOr(uAlongZ, vec3(0, 0, 1));
  fragment = uDebugColor != vec4(0) ? uDebugColor : outputPixel(color, 0.0, 0.0, position, normal);
}
