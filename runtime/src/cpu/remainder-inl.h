// Exact arithmetic on large whole numbers, for program/range_reduction.h.
// kernels.cpp includes this once for each target, after math-inl.h.

/// Dekker's product: halves of 12 bits multiply exactly.
HWY_INLINE F productError(F a, F b) {
  const W upper = splatWord(0xfffff000U);
  const F aHigh = fromBits(hn::And(bitsOf(a), upper)), bHigh = fromBits(hn::And(bitsOf(b), upper));
  const F aLow = a - aHigh, bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

HWY_INLINE std::array<F, 2> remainderOf(F x, F high, F low) {
  // Towards zero, so that a period longer than x leaves it alone.
  const F ratio = x / high, size = roundDown(magnitude(ratio));
  const F count = hn::IfThenElse(ratio < splat(0), splat(0) - size, size);
  const F rest = x - count * high - productError(count, high) - count * low;
  const auto isFinite = magnitude(rest) < splat(kInfinity);
  return {hn::IfThenElseZero(isFinite, count), hn::IfThenElse(isFinite, rest, x)};
}

HWY_INLINE std::array<F, 2> splitDifference(W difference) {
  const W fine = hn::And(difference, splatWord(1023));
  return {signedToFloat(difference - fine), signedToFloat(fine)};
}

/// A whole number of any size, modulo 2^32.
HWY_INLINE W lowWordOf(F whole) {
  const F upper = roundDown(whole * splat(0x1p-16F)), beyond = roundDown(whole * splat(0x1p-32F));
  const auto half = [](F all, F above) HWY_ATTR { return floatToSigned(within(all - above * splat(65536), 0, 65535)); };
  return hn::ShiftLeft<16>(half(upper, beyond)) + half(whole, upper);
}
