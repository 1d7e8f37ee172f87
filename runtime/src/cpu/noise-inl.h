// Perlin noise and its curl. kernels.cpp includes this once for each target, after math-inl.h.

/// A position within its cell of the lattice.
struct Cell {
  std::array<W, 8> hashes;  ///< Of its corners; bit n of the index steps along axis n.
  std::array<F, 3> offset, weight, weightSlope;
};

HWY_INLINE Cell cellAt(F x, F y, F z, W origin) {
  const std::array<F, 3> position = {x, y, z};
  Cell cell;
  W corner = origin + splatWord(0x27d4eb2fU);
  HWY_UNROLL(3)
  for (int axis = 0; axis < 3; ++axis) {
    const F held = within(position[axis], -1e9F, 1e9F);
    const F whole = roundDown(held);
    const F t = held - whole;
    corner = corner + floatToSigned(whole) * splatWord(kNoiseStrides[axis]);
    cell.offset[axis] = t;
    cell.weight[axis] = t * t * t * series(t, 10, -15, 6);
    cell.weightSlope[axis] = t * t * series(t, 30, -60, 30);
  }
  HWY_UNROLL(8)
  for (std::uint32_t i = 0; i < 8; ++i) {
    const std::uint32_t step =
        (i & 1U) * kNoiseStrides[0] + (i >> 1U & 1U) * kNoiseStrides[1] + (i >> 2U) * kNoiseStrides[2];
    cell.hashes[i] = mixWord(corner + splatWord(step));
  }
  return cell;
}

/// A noise's value and its gradient, 2^31 times too large.
struct Sample {
  F value;
  std::array<F, 3> gradient;
};

HWY_INLINE F blend(F from, F to, F weight) { return from + (to - from) * weight; }

/// Blends the corners from `kFirst` on, along the axes below `kAxes`. Each `salt` gives a noise of its own.
template <int kAxes, int kFirst = 0>
HWY_INLINE Sample blendCorners(const Cell& cell, std::uint32_t salt) {
  if constexpr (kAxes == 0) {
    const W bits = salt == 1 ? cell.hashes[kFirst] : cell.hashes[kFirst] * splatWord(salt);
    const std::array<F, 3> g = {signedToFloat(bits), signedToFloat(hn::ShiftLeft<10>(bits)),
                                signedToFloat(hn::ShiftLeft<20>(bits))};
    const F x = (kFirst & 1) != 0 ? cell.offset[0] - splat(1) : cell.offset[0];
    const F y = (kFirst & 2) != 0 ? cell.offset[1] - splat(1) : cell.offset[1];
    const F z = (kFirst & 4) != 0 ? cell.offset[2] - splat(1) : cell.offset[2];
    return {g[0] * x + g[1] * y + g[2] * z, g};
  } else {
    constexpr int kAxis = kAxes - 1;
    const Sample a = blendCorners<kAxis, kFirst>(cell, salt);
    const Sample b = blendCorners<kAxis, kFirst + (1 << kAxis)>(cell, salt);
    const F weight = cell.weight[kAxis];
    Sample blended{blend(a.value, b.value, weight),
                   {blend(a.gradient[0], b.gradient[0], weight), blend(a.gradient[1], b.gradient[1], weight),
                    blend(a.gradient[2], b.gradient[2], weight)}};
    blended.gradient[kAxis] = blended.gradient[kAxis] + (b.value - a.value) * cell.weightSlope[kAxis];
    return blended;
  }
}

HWY_INLINE F perlin(F x, F y, F z, W origin) {
  // Scaled to use the whole range. The rare peak beyond it is cut off.
  return within(blendCorners<3>(cellAt(x, y, z, origin), 1).value * splat(1.5F * 0x1p-31F), -1, 1);
}

HWY_INLINE std::array<F, 3> curl(F x, F y, F z, W origin) {
  const Cell cell = cellAt(x, y, z, origin);
  const std::array<F, 3> a = blendCorners<3>(cell, 1).gradient;
  const std::array<F, 3> b = blendCorners<3>(cell, 0x2c1b3c6dU).gradient;
  const std::array<F, 3> c = blendCorners<3>(cell, 0x297a2d39U).gradient;
  const F scale = splat(0.82F * 0x1p-31F);  // Makes the root mean square of its length about 1.
  return {(c[1] - b[2]) * scale, (a[2] - c[0]) * scale, (b[0] - a[1]) * scale};
}
