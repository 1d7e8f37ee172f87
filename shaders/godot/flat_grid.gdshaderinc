// A 2D grid, unlit, as in shaders/cells_flat.frag. It is drawn twice: the opaque cells, and then the others.

Vertex placeVertex(View view, int copy, int index) {
  Vertex vertex = blankVertex();
  vertex.uv = vec3(cornerOf(index) * gridSize().xy, 0.0);
  vertex.position = positionOf(view, vertex.uv);
  return vertex;
}

Cell cellAt(ivec2 place) {
  ivec2 size = ivec2(gridSize().xy), inside = clamp(place, ivec2(0), size - 1);
  int index = inside.y * size.x + inside.x;
  int bytes = int(dot(rowAt(int(uPlaces.x) + (index >> 2)), vec4(equal(ivec4(index & 3), ivec4(0, 1, 2, 3)))));
  return cellOf(bytes & 255, bytes >> 8);
}

// What falls together keeps to every second row, which would show as stripes. So a drop is drawn two cells long, and
// half of all grains a cell behind.
bool lags(Cell cell) { return cell.isFalling && !cell.isTranslucent && (cell.motion == kLiquid || cell.shade % 2 == 1); }

vec4 premultiplied(Cell cell) { return vec4(cell.color.rgb * (1.0 + cell.glow), 1.0) * cell.color.a; }

Pixel shadePixel(View view, Vertex vertex, Scene scene) {
  ivec2 place = ivec2(vertex.uv.xy);
  Cell cell = cellAt(place);
  Cell below = cellAt(place - ivec2(0, 1));
  Cell above = cellAt(place + ivec2(0, 1));
  if (cell.isEmpty && lags(below)) {
    cell = below;
  } else if (above.isEmpty && lags(cell) && cell.motion != kLiquid) {
    cell = above;
  }
  vec4 color = premultiplied(cell);
#ifdef CUTOUT
  // A lit top and a shaded underside give heaps and walls a shape.
  color.rgb *= above.isTranslucent ? 1.18 : (below.isTranslucent && !cell.isFalling ? 0.75 : 1.0);
  if (cell.isTranslucent) color = vec4(0.0);
#else
  if (cell.motion == kGas || cell.isFalling) {
    // Gas is smoothed, and spray drawn out upright. Weights of 1, 2 and 1 cancel the stripes.
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++) {
      ivec2 offset = ivec2(i % 3, i / 3) - 1;
      Cell near = cellAt(place + offset);
      bool isSpray = near.isFalling && offset.x == 0;
      bool blurs = near.isTranslucent && (isSpray || (near.motion == kGas && (cell.motion == kGas || offset.x == 0)));
      sum += (blurs ? premultiplied(near) : color) * float((2 - abs(offset.x)) * (2 - abs(offset.y)));
    }
    color = sum / 16.0;
  } else if (above.motion == kGas) {
    color.rgb = color.rgb * 1.3 + 0.08 * color.a;
  }
  if (!cell.isTranslucent) color = vec4(0.0);
#endif
  return plainPixel(vec4(color.rgb / max(color.a, 1e-5), color.a), vertex);
}
