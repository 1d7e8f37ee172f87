// Elementary functions from adds, multiplies and divides alone, so that every target gives the same bits.
// Each is a Taylor series after a range reduction.
// kernels.cpp includes this once for each target, inside that target's namespace. gl/compute/glsl_math.cpp prints it
// as GLSL, with the two files that build on it, so these may use only the parts of Highway that it has stand-ins for.

using Floats = hn::CappedTag<float, kChunkLanes>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using F = hn::Vec<Floats>;
using W = hn::Vec<Words>;

constexpr float kInfinity = std::numeric_limits<float>::infinity();

HWY_INLINE F splat(float value) { return hn::Set(Floats(), value); }
HWY_INLINE W splatWord(std::uint32_t value) { return hn::Set(Words(), value); }
HWY_INLINE W bitsOf(F value) { return hn::BitCast(Words(), value); }
HWY_INLINE F fromBits(W bits) { return hn::BitCast(Floats(), bits); }
HWY_INLINE F signedToFloat(W value) { return hn::ConvertTo(Floats(), hn::BitCast(Ints(), value)); }
/// Only for values that fit: targets differ on the rest.
HWY_INLINE W floatToSigned(F value) { return hn::BitCast(Words(), hn::ConvertTo(Ints(), value)); }

// Highway's own Min and Max treat NaN as the processor does.
HWY_INLINE F least(F a, F b) { return hn::IfThenElse(a < b, a, b); }
HWY_INLINE F most(F a, F b) { return hn::IfThenElse(a > b, a, b); }
/// NaN gives `low`.
HWY_INLINE F within(F a, float low, float high) {
#if defined(HWY_TARGET) && HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
  // These give the same in one instruction each. They would flush a denormal, which no caller can tell.
  return hn::Min(hn::Max(a, splat(low)), splat(high));
#else
  return least(most(a, splat(low)), splat(high));
#endif
}
HWY_INLINE F magnitude(F a) { return fromBits(hn::And(bitsOf(a), splatWord(0x7fffffffU))); }
/// Adding zero removes denormals and -0, on which targets differ.
HWY_INLINE F roundDown(F a) { return hn::Floor(a + splat(0)); }

template <class... Rest>
HWY_INLINE F series(F x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return splat(first);
  } else {
    return splat(first) + x * series(x, rest...);
  }
}

HWY_INLINE W mixWord(W x) {
  x = hn::Xor(x, hn::ShiftRight<16>(x)) * splatWord(kMixFirst);
  x = hn::Xor(x, hn::ShiftRight<15>(x)) * splatWord(kMixSecond);
  return hn::Xor(x, hn::ShiftRight<16>(x));
}

HWY_INLINE F negatedInLowerHalf(F value, W quadrant) {
  return fromBits(hn::Xor(bitsOf(value), hn::ShiftLeft<30>(hn::And(quadrant, splatWord(2)))));
}

HWY_INLINE std::array<F, 2> sinCos(F angle) {
  const F quarters = roundDown(within(angle, -1e9F, 1e9F) * splat(0.63661977F) + splat(0.5F));
  // A quarter turn in three pieces, the first two short enough that their products are exact.
  F rest = angle - quarters * splat(1.5703125F) - quarters * splat(4.8351287841796875e-4F);
  rest = within(rest - quarters * splat(3.1391647e-7F), -1, 1);
  const F square = rest * rest;
  const F sine = rest * series(square, 1, -1 / 6.F, 1 / 120.F, -1 / 5040.F, 1 / 362880.F);
  const F cosine = series(square, 1, -1 / 2.F, 1 / 24.F, -1 / 720.F, 1 / 40320.F);

  const W quadrant = floatToSigned(quarters);
  const auto odd = hn::RebindMask(Floats(), hn::TestBit(quadrant, splatWord(1)));
  return {negatedInLowerHalf(hn::IfThenElse(odd, cosine, sine), quadrant),
          negatedInLowerHalf(hn::IfThenElse(odd, sine, cosine), quadrant + splatWord(1))};
}

// ln 2 in two pieces, the first short enough that its products are exact.
constexpr float kLn2High = 0.693145751953125F;
constexpr float kLn2Low = 1.4286068e-6F;

HWY_INLINE F exponential(F x) {
  const F held = within(x, -87, 88);
  const F twos = roundDown(held * splat(1.44269504F) + splat(0.5F));
  const F rest = held - twos * splat(kLn2High) - twos * splat(kLn2Low);
  const F scale = fromBits(hn::ShiftLeft<23>(floatToSigned(twos) + splatWord(127)));
  const F value = scale * series(rest, 1, 1, 1 / 2.F, 1 / 6.F, 1 / 24.F, 1 / 120.F, 1 / 720.F, 1 / 5040.F);
  // Past the top, the product is infinite; for NaN, it is NaN.
  return hn::IfThenElse(x < splat(-87), splat(0), hn::IfThenElse(x <= splat(88), value, x * splat(kInfinity)));
}

HWY_INLINE F logarithm(F x) {
  // Splits x into a power of two and a factor between the square roots of a half and of two.
  const W shifted = bitsOf(x) + splatWord(0x3f800000U - 0x3f3504f3U);
  const F twos = signedToFloat(hn::ShiftRight<23>(shifted) - splatWord(127));
  const F factor = fromBits(hn::And(shifted, splatWord(0x007fffffU)) + splatWord(0x3f3504f3U));
  const F s = (factor - splat(1)) / (factor + splat(1));
  const F value =
      twos * splat(kLn2Low) + s * series(s * s, 2, 2 / 3.F, 2 / 5.F, 2 / 7.F, 2 / 9.F) + twos * splat(kLn2High);
  const F outside = hn::IfThenElse(x == splat(0), splat(-kInfinity), fromBits(splatWord(0x7fc00000U)));
  return hn::IfThenElse(x > splat(0), hn::IfThenElse(x < splat(kInfinity), value, x), outside);
}

HWY_INLINE F arcTangent(F y, F x) {
  const F across = magnitude(x), up = magnitude(y);
  const F longer = most(across, up);
  const F ratio = hn::IfThenElse(longer == splat(0), splat(0), least(up, across) / longer);
  const auto steep = ratio > splat(0.41421356F);
  const F t = hn::IfThenElse(steep, (ratio - splat(1)) / (ratio + splat(1)), ratio);
  F angle = t * series(t * t, 1, -1 / 3.F, 1 / 5.F, -1 / 7.F, 1 / 9.F, -1 / 11.F, 1 / 13.F, -1 / 15.F);
  angle = hn::IfThenElse(steep, angle + splat(0.78539816F), angle);
  angle = hn::IfThenElse(up > across, splat(1.57079633F) - angle, angle);
  angle = hn::IfThenElse(x < splat(0), splat(3.14159265F) - angle, angle);
  return hn::IfThenElse(y < splat(0), splat(0) - angle, angle);
}
