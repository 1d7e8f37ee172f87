// A path through a grid, in units of cells, which it visits one at a time.
//
// This is both C++, in doubles, and GLSL, in floats. cast.cpp and shaders/compute/cells.glsl each define what it needs
// first.

// The cell that is `offset` cells along each axis from a point on the path.
inline Ints cellNear(Ints size, Reals from, Reals path, Real fraction, Real offset) {
  Ints cell = size;
  for (int i = 0; i < 3; ++i) cell[i] = int(clamp(from[i] + path[i] * fraction + offset, 0.0, Real(size[i] - 1)));
  return cell;
}

// `onFace` is kOnFace, in cells.
inline RayHit walkCells(GridIn grid, Ints size, Reals from, Reals path, Real onFace, bool sinks) {
  // Where the path entered the present cell, and along which axis. That is -1 for the cell in which it starts.
  Real fraction = 0.0, exit = 1.0;
  int axis = -1;
  for (int i = 0; i < 3; ++i) {
    if (!isfinite(from[i] + path[i]) || (path[i] == 0.0 && (from[i] < 0.0 || from[i] >= Real(size[i])))) return kMiss;
    if (path[i] == 0.0) continue;
    Real low = -from[i] / path[i], high = (Real(size[i]) - from[i]) / path[i];
    if (min(low, high) > fraction) {
      fraction = min(low, high);
      axis = i;
    }
    exit = min(exit, max(low, high));
  }
  if (fraction >= exit) return kMiss;

  Ints cell = cellNear(size, from, path, fraction, 0.0);
  bool isBuried = axis < 0 && isBlocked(grid, cell);
  for (int side = 1; side >= -1 && isBuried; side -= 2) {
    Ints beside = cellNear(size, from, path, fraction, Real(side) * onFace);
    isBuried = isBlocked(grid, beside);
    if (!isBuried) cell = beside;
  }
  // A buried particle sinks no deeper, and one that is thrown up from inside, as by a reaction, gets out.
  if (isBuried && sinks) return hitAt(0.F, kUp);

  while (isBuried || !isBlocked(grid, cell)) {
    axis = -1;
    fraction = 1.0;
    for (int i = 0; i < 3; ++i) {
      if (path[i] == 0.0) continue;
      Real crossing = (Real(cell[i] + (path[i] > 0.0 ? 1 : 0)) - from[i]) / path[i];
      if (crossing < fraction) {
        fraction = crossing;
        axis = i;
      }
    }
    if (axis < 0) return kMiss;
    cell[axis] += path[axis] > 0.0 ? 1 : -1;
    if (cell[axis] < 0 || cell[axis] >= size[axis]) return kMiss;
    isBuried = isBuried && isBlocked(grid, cell);
  }
  float facing = path[axis] > 0.0 ? -1.F : 1.F;
  Vec3 normal = {axis == 0 ? facing : 0.F, axis == 1 ? facing : 0.F, axis == 2 ? facing : 0.F};
  return hitAt(float(max(fraction, 0.0)), normal);
}
