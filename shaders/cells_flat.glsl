// The colours of a 2D grid. It is written in what Godot's shading language takes too, and needs `cellAt`.

// The cell that is drawn at an index, and those under and over that index.
struct CellColumn {
  Cell shown;
  Cell below;
  Cell above;
};

// What falls together keeps to every second row, which would show as stripes. So a drop is drawn two cells long, and
// half of all grains a cell behind.
bool lags(Cell cell) { return cell.isFalling && !cell.isTranslucent && (cell.motion == kLiquid || cell.shade % 2 == 1); }

CellColumn cellColumnAt(ivec2 index) {
  Cell cell = cellAt(index);
  Cell below = cellAt(index - ivec2(0, 1));
  Cell above = cellAt(index + ivec2(0, 1));
  if (cell.isEmpty && lags(below)) {
    cell = below;
  } else if (above.isEmpty && lags(cell) && cell.motion != kLiquid) {
    cell = above;
  }
  return CellColumn(cell, below, above);
}

vec4 premultiplied(Cell cell) { return vec4(cell.color.rgb * (1.0 + cell.glow), 1.0) * cell.color.a; }

// A lit top and a shaded underside give heaps and walls a shape.
vec4 opaqueCellColor(CellColumn column) {
  vec4 color = premultiplied(column.shown);
  color.rgb *= column.above.isTranslucent ? 1.18 : (column.below.isTranslucent && !column.shown.isFalling ? 0.75 : 1.0);
  return color;
}

// Premultiplied.
vec4 translucentCellColor(CellColumn column, ivec2 index) {
  Cell cell = column.shown;
  vec4 color = premultiplied(cell);
  if (cell.motion == kGas || cell.isFalling) {
    // Gas is smoothed, and spray drawn out upright. Weights of 1, 2 and 1 cancel the stripes.
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++) {
      ivec2 offset = ivec2(i % 3, i / 3) - 1;
      Cell near = cellAt(index + offset);
      bool isSpray = near.isFalling && offset.x == 0;
      bool blurs = near.isTranslucent && (isSpray || (near.motion == kGas && (cell.motion == kGas || offset.x == 0)));
      sum += (blurs ? premultiplied(near) : color) * float((2 - abs(offset.x)) * (2 - abs(offset.y)));
    }
    color = sum / 16.0;
  } else if (column.above.motion == kGas) {
    color.rgb = color.rgb * 1.3 + 0.08 * color.a;
  }
  return color;
}
