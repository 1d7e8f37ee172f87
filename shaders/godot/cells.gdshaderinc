// What the shaders that draw grids share. uPlaces has the rows of runtime/godot/paint/grid_rows.h: the cells, the frame
// and the looks.

struct Cell {
  vec4 color;
  float glow;
  int shade;
  int motion;
  bool isEmpty;
  bool isFalling;
  bool isTranslucent;
};

Cell cellOf(int shade, int material) {
  int row = int(uPlaces.z) + material * (kShades + 1);
  vec4 look = rowAt(row + kShades);
  return Cell(rowAt(row + shade % kShades), look.x, shade % kShades, int(look.y), material == 0, shade >= kShades, look.z > 0.0);
}

vec4 frameRow(int row) { return rowAt(int(uPlaces.y) + row); }
mat3 gridAxes(View view) { return view.rotation * mat3(frameRow(1).xyz, frameRow(2).xyz, frameRow(3).xyz); }
vec3 gridSize() { return frameRow(4).xyz; }
vec3 positionOf(View view, vec3 cells) { return toView(view, frameRow(0).xyz) + gridAxes(view) * cells; }
