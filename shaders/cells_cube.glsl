// The shape and shading of one cube of a 3D grid, in cells. It is written in what Godot's shading language takes too.
//
// `neighbours` is that of a motes::Cube. A face points `outward`, and `u` and `v` are the axes along it.

// 1 if the neighbour at that offset hides the face between them, and otherwise 0.
float covered(uint neighbours, ivec3 offset) {
  return float((neighbours >> uint(13 + offset.x + 3 * offset.y + 9 * offset.z)) & 1u);
}

struct CubeBox {
  vec3 middle;
  vec3 size;
  bool isShifted;  // It is off the lattice, so no neighbour hides a face of it.
};

// What falls together keeps to every second layer. Drawing each a little behind its position hides that.
CubeBox cubeBox(Cell cell, uint neighbours, vec3 lowest, float cubeSize, vec3 wholeSize) {
  vec3 low = lowest, size = min(vec3(cubeSize), wholeSize - lowest);
  bool isLoose = cell.isFalling && covered(neighbours, ivec3(0, 1, 0)) + covered(neighbours, ivec3(0, -1, 0)) == 0.0;
  if (isLoose && low.y + 2.0 * size.y <= wholeSize.y) {
    if (cell.motion == kLiquid) size.y *= 2.0;
    if (cell.motion != kLiquid) low.y += size.y * float((cell.shade * 37) % kShades) / float(kShades);
  }
  return CubeBox(low + 0.5 * size, size, isLoose && cell.motion != kLiquid);
}

// From the cube's middle, as shares of its size. `onFace` is 0 or 1 each way.
vec3 toCorner(ivec3 outward, ivec3 u, ivec3 v, vec2 onFace) {
  return 0.5 * vec3(outward) + vec3(u) * (onFace.x - 0.5) + vec3(v) * (onFace.y - 0.5);
}

float countBits(uint bits) {
  uint pairs = bits - ((bits >> 1u) & 0x55555555u);
  uint nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
  return float((((nibbles + (nibbles >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u);
}

// Away from the neighbours: the slope of the heap, which the cube's own faces don't show.
vec3 slopeOf(uint neighbours) {
  uint left = 0x1249249u, low = 0x1c0e07u, back = 0x1ffu;
  return vec3(countBits(neighbours & left) - countBits(neighbours & (left << 2u)),
              countBits(neighbours & low) - countBits(neighbours & (low << 6u)),
              countBits(neighbours & back) - countBits(neighbours & (back << 18u)));
}

// Not of unit length. Walls stay crisp, heaps are rounder, and a liquid is nearly smooth.
vec3 cubeNormal(Cell cell, uint neighbours, ivec3 outward) {
  float smoothing = cell.motion == kLiquid ? 0.5 : (cell.motion == kPowder ? 0.22 : 0.03);
  return vec3(outward) + smoothing * slopeOf(neighbours) + vec3(0.0, cell.motion == kLiquid ? 1.5 : 0.0, 0.0);
}

// How far light wraps round to its far side, from 0 to 1.
float lightWrap(Cell cell) { return cell.motion == kGas ? 0.6 : (cell.isTranslucent ? 0.3 : 0.08); }

// A gas is a cloud of many cubes, one behind another.
float cubeAlpha(Cell cell) { return cell.motion == kGas && cell.isTranslucent ? cell.color.a * 0.6 : cell.color.a; }

float openness(uint neighbours, ivec3 outward, ivec3 u, ivec3 v) {
  float a = covered(neighbours, outward + u), b = covered(neighbours, outward + v);
  return 1.0 - 0.17 * (a + b + max(covered(neighbours, outward + u + v), a * b));
}

// Ambient occlusion: the share of light that reaches each of the face's four corners.
vec4 cornerOpenness(Cell cell, uint neighbours, ivec3 outward, ivec3 u, ivec3 v) {
  if (cell.isTranslucent) return vec4(1.0);
  return vec4(openness(neighbours, outward, -u, -v), openness(neighbours, outward, u, -v),
              openness(neighbours, outward, -u, v), openness(neighbours, outward, u, v));
}
