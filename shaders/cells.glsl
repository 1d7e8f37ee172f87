// What the shaders that draw grids share. Positions are in the camera's space, unless they are in cells.

uniform mat3 uViewRotation;
uniform vec3 uEye;
uniform mat4 uProjection;
uniform vec3 uOrigin, uAlongX, uAlongY, uAlongZ;
// A row for each material: its shades, and then its glow, its motion and whether it is translucent.
uniform sampler2D uLooks;

Cell cellOf(int shade, int material) {
  return decodeCell(shade, material, texelFetch(uLooks, ivec2(shade % kShades, material), 0),
                    texelFetch(uLooks, ivec2(kShades, material), 0));
}

Cell cellAt(ivec2 index);  // Of a 2D grid: see cells_flat.frag.

vec3 positionOf(vec3 cells) { return uOrigin + mat3(uAlongX, uAlongY, uAlongZ) * cells; }
