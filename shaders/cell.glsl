// One cell of a grid. It is written in what Godot's shading language takes too.

struct Cell {
  vec4 color;
  float glow;
  int shade;
  int motion;
  bool isEmpty;
  bool isFalling;
  bool isTranslucent;
};

// `shade` and `material` are a motes::Cell. `look` has its material's glow, motion and whether it is translucent.
Cell decodeCell(int shade, int material, vec4 color, vec4 look) {
  return Cell(color, look.x, shade % kShades, int(look.y), material == 0, shade >= kShades, look.z > 0.0);
}
