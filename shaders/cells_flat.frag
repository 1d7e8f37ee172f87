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

// What falls together keeps to every second row, which would show as stripes. So a drop is drawn two cells long, and
// half of all grains a cell behind.
bool lags(Cell cell) { return cell.isFalling && !cell.isTranslucent && (cell.motion == kLiquid || cell.shade % 2 == 1); }

vec4 premultiplied(Cell cell) { return vec4(cell.color.rgb * (1.0 + cell.glow), 1) * cell.color.a; }

void main() {
  ivec2 index = ivec2(min(vCell, uSize - 1.0));
  Cell cell = cellAt(index), below = cellAt(index - ivec2(0, 1)), above = cellAt(index + ivec2(0, 1));
  if (cell.isEmpty && lags(below)) {
    cell = below;
  } else if (above.isEmpty && lags(cell) && cell.motion != kLiquid) {
    cell = above;
  }
  if (cell.isTranslucent != uTranslucent) discard;

  vec4 color = premultiplied(cell);
  if (!cell.isTranslucent) {
    // A lit top and a shaded underside give heaps and walls a shape.
    color.rgb *= above.isTranslucent ? 1.18 : below.isTranslucent && !cell.isFalling ? 0.75 : 1.0;
  } else if (cell.motion == kGas || cell.isFalling) {
    // Gas is smoothed, and spray drawn out upright. Weights of 1, 2 and 1 cancel the stripes.
    vec4 sum = vec4(0);
    for (int i = 0; i < 9; ++i) {
      ivec2 offset = ivec2(i % 3, i / 3) - 1;
      Cell near = cellAt(index + offset);
      bool isSpray = near.isFalling && offset.x == 0;
      bool blurs = near.isTranslucent && (isSpray || (near.motion == kGas && (cell.motion == kGas || offset.x == 0)));
      sum += (blurs ? premultiplied(near) : color) * float((2 - abs(offset.x)) * (2 - abs(offset.y)));
    }
    color = sum / 16.0;
  } else if (above.motion == kGas) {
    color.rgb = color.rgb * 1.3 + 0.08 * color.a;
  }
  if (color.a <= 0.0) discard;
  color.rgb /= color.a;
  vec3 position = positionOf(vec3(vCell, 0)), normal = normalizeOr(uAlongZ, vec3(0, 0, 1));
  fragment = uDebugColor != vec4(0) ? uDebugColor : outputPixel(color, 0.0, 0.0, position, normal);
}
