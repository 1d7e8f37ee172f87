// What the shaders that draw grids share. uFirstRows has the rows of runtime/godot/paint/grid_rows.h: the cells, the frame
// and the looks.

Cell cellOf(int shade, int material) {
  int row = int(uFirstRows.z) + material * (kShades + 1);
  return decodeCell(shade, material, rowAt(row + shade % kShades), rowAt(row + kShades));
}

vec4 frameRow(int row) { return rowAt(int(uFirstRows.y) + row); }
mat3 gridAxes(View view) { return view.rotation * mat3(frameRow(1).xyz, frameRow(2).xyz, frameRow(3).xyz); }
vec3 gridSize() { return frameRow(4).xyz; }
vec3 positionOf(View view, vec3 cells) { return toView(view, frameRow(0).xyz) + gridAxes(view) * cells; }

// Of a 2D grid.
Cell cellAt(ivec2 at) {
  ivec2 size = ivec2(gridSize().xy), inside = clamp(at, ivec2(0), size - 1);
  int index = inside.y * size.x + inside.x;
  int bytes = int(dot(rowAt(int(uFirstRows.x) + (index >> 2)), vec4(equal(ivec4(index & 3), ivec4(0, 1, 2, 3)))));
  return cellOf(bytes & 255, bytes >> 8);
}
