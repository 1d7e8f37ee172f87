// What the shaders that draw grids share. Positions are in the camera's space, unless they are in cells.

uniform mat3 uViewRotation;
uniform vec3 uEye;
uniform mat4 uProjection;
uniform vec3 uOrigin, uAlongX, uAlongY, uAlongZ;
// A row for each material: its shades, and then its glow, its motion and whether it is translucent.
uniform sampler2D uLooks;

struct Cell {
  vec4 color;
  float glow;
  int shade, motion;
  bool isEmpty, isFalling, isTranslucent;
};

Cell cellOf(int shade, int material) {
  vec4 look = texelFetch(uLooks, ivec2(kShades, material), 0);
  return Cell(texelFetch(uLooks, ivec2(shade % kShades, material), 0), look.x, shade % kShades, int(look.y),
              material == 0, shade >= kShades, look.z > 0.0);
}

vec3 positionOf(vec3 cells) { return uOrigin + mat3(uAlongX, uAlongY, uAlongZ) * cells; }
