// Vectors of lanes. kernels.cpp includes this once for each target, inside that target's namespace.
//
// Targets differ in what Min and Max make of a NaN, so a lane that may hold one is masked out before it is used.

using Floats = hn::CappedTag<float, kLanes>;
using F = hn::Vec<Floats>;
using M = hn::Mask<Floats>;

constexpr std::size_t kWidth = hn::MaxLanes(Floats());

HWY_INLINE F splat(float value) { return hn::Set(Floats(), value); }
HWY_INLINE F zero() { return hn::Zero(Floats()); }
HWY_INLINE F only(M mask, F value) { return hn::IfThenElseZero(mask, value); }
HWY_INLINE bool none(M mask) { return hn::AllFalse(Floats(), mask); }

struct V {
  F x, y, z;
};

HWY_INLINE V splat(Vec3 v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE V zeros() { return {zero(), zero(), zero()}; }
HWY_INLINE V operator+(const V& a, const V& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE V operator-(const V& a, const V& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE V operator*(const V& a, F s) { return {a.x * s, a.y * s, a.z * s}; }
HWY_INLINE F dot(const V& a, const V& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE F length(const V& a) { return hn::Sqrt(dot(a, a)); }
HWY_INLINE V only(M mask, const V& a) { return {only(mask, a.x), only(mask, a.y), only(mask, a.z)}; }

/// Shortened to `most`, if it is longer.
HWY_INLINE V atMost(const V& a, F most) {
  const F size = length(a);
  return a * hn::IfThenElse(size > most, most / size, splat(1));
}

HWY_INLINE F load(Columns from, std::size_t column, std::size_t row) { return hn::LoadU(Floats(), from[column] + row); }
HWY_INLINE V loadVector(Columns from, std::size_t column, std::size_t row) {
  return {load(from, column, row), load(from, column + 1, row), load(from, column + 2, row)};
}

/// One row's, in every lane.
HWY_INLINE F spread(Columns from, std::size_t column, std::size_t row) { return splat(from[column][row]); }
HWY_INLINE V spreadVector(Columns from, std::size_t column, std::size_t row) { return splat(from.vector(column, row)); }

HWY_INLINE void store(F value, Columns to, std::size_t column, std::size_t row) {
  hn::StoreU(value, Floats(), to[column] + row);
}
HWY_INLINE void store(const V& value, Columns to, std::size_t column, std::size_t row) {
  store(value.x, to, column, row);
  store(value.y, to, column + 1, row);
  store(value.z, to, column + 2, row);
}

/// Writes no row from `end` on: another thread may be at work there.
HWY_NOINLINE void storeUpTo(F value, Columns to, std::size_t column, std::size_t row, std::size_t end) {
  std::array<float, kLanes> lanes;
  hn::StoreU(value, Floats(), lanes.data());
  for (std::size_t i = 0; i < kWidth && row + i < end; ++i) to[column][row + i] = lanes[i];
}
HWY_INLINE void storeUpTo(const V& value, Columns to, std::size_t column, std::size_t row, std::size_t end) {
  storeUpTo(value.x, to, column, row, end);
  storeUpTo(value.y, to, column + 1, row, end);
  storeUpTo(value.z, to, column + 2, row, end);
}

/// Of the wall whose columns start at `first`, so many seconds into the step.
HWY_INLINE F wallOffset(Columns from, std::size_t first, std::size_t row, F elapsed) {
  return load(from, first + wall::kOffset, row) + load(from, first + wall::kSpeed, row) * elapsed;
}

/// The nearest position outside the walls whose columns start at `first`.
HWY_INLINE V outsideWalls(V position, Columns from, std::size_t first, int walls, std::size_t row, F elapsed) {
  for (; walls > 0; --walls, first += wall::kCount) {
    const V normal = loadVector(from, first + wall::kNormal, row);
    const F depth = wallOffset(from, first, row, elapsed) - dot(normal, position);
    position = position + normal * only(depth > zero(), depth);
  }
  return position;
}
