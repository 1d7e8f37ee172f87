// Doubles that are never negative, and whole numbers of up to 53 bits. Each result is rounded as the CPU rounds it.

#ifndef GL_ES
#define Double double
#define Whole double

Double unpackDouble(uvec2 bits) { return packDouble2x32(bits); }
Whole toWhole(uvec2 wide) { return double(wide.y) * 4294967296.0lf + double(wide.x); }
uint lowWord(Whole a) { return uint(a - floor(a / 4294967296.0lf) * 4294967296.0lf); }
Whole productOf(uint a, uint b) { return double(a) * double(b); }
Double toDouble(float number) { return double(number); }
float toFloat(Double a) { return float(a); }  // This and excessOf take Wholes too.

Double times(Double a, uint factor) {
  precise double product = a * double(factor);
  return product;
}

// a - b, or 0 if that is less.
Double excessOf(Double a, Double b) {
  precise double difference = a - b;
  return max(difference, 0.0lf);
}

// Halves go up.
Whole nearestWhole(Double a) { return floor(a + 0.5lf); }

// Gives the quotient, and leaves the remainder in `number`. The divisor must not be 0.
Whole divide(inout Whole number, Whole divisor) {
  Whole result = floor((number + 0.5lf) / divisor);
  number -= result * divisor;
  return result;
}

// The nearest float to a quotient.
float ratioOf(Whole number, uint divisor) { return float(number / double(divisor)); }

#else
// OpenGL ES has no doubles, so here is the same in integers. What is negative, or too small to be normal, becomes 0.

#define Whole uvec2

// `digits` times 2 to the power of `exponent`. Unless it is 0, the highest bit that is set is bit 62.
struct Double {
  uvec2 digits;
  int exponent;
};
const Double kZeroDouble = Double(uvec2(0), -4096);

int highestBit(uvec2 x) { return x.y != 0u ? 32 + findMSB(x.y) : findMSB(x.x); }
uvec2 difference64(uvec2 a, uvec2 b) { return subtract64(a, b.x) - uvec2(0, b.y); }

// By 0 to 63 bits. A shift by a word's whole width is undefined, hence the two steps.
uvec2 shiftedUp(uvec2 x, int bits) {
  int part = bits & 31;
  return bits >= 32 ? uvec2(0, x.x << part) : uvec2(x.x << part, x.y << part | x.x >> 1 >> (31 - part));
}

uvec2 shiftedDown(uvec2 x, int bits) {
  int part = bits & 31;
  return bits >= 32 ? uvec2(x.y >> part, 0) : uvec2(x.x >> part | x.y << 1 << (31 - part), x.y >> part);
}

// If anything is lost the last bit is set, which is all that rounding needs to know.
uvec2 stickyDown(uvec2 x, int bits) {
  bits = min(bits, 63);
  uvec2 kept = shiftedDown(x, bits);
  return kept | uvec2(shiftedUp(kept, bits) != x, 0);
}

// To the nearest 53 bits, and from a tie to the even one. `digits` must be below 2 to the power of 63.
Double rounded(uvec2 digits, int exponent) {
  if (digits == uvec2(0)) return kZeroDouble;
  int room = 62 - highestBit(digits);
  digits = shiftedUp(digits, room);
  digits = add64(digits, uvec2(0x1ffu + (digits.x >> 10 & 1u), 0)) & uvec2(~0x3ffu, ~0u);
  int carry = int(digits.y >> 31);
  return Double(shiftedDown(digits, carry), exponent - room + carry);
}

Double unpackDouble(uvec2 bits) {
  int biased = int(bits.y) >> 20;
  if (biased <= 0) return kZeroDouble;
  return Double(shiftedUp(uvec2(bits.x, bits.y & 0xfffffu | 0x100000u), 10), biased - 1085);
}

Double toDouble(float number) {
  int biased = floatBitsToInt(number) >> 23;
  if (biased <= 0) return kZeroDouble;
  return Double(uvec2(0, (WORD(number) & 0x7fffffu | 0x800000u) << 7), biased - 189);
}

float toFloat(Double a) {
  int biased = a.exponent + 189;
  uint top = a.digits.y | uint(a.digits.x != 0u);
  // The leading bit adds 1 to the exponent, and rounding up may carry another into it.
  return biased <= 0 ? 0.0 : FLOAT((uint(biased - 1) << 23) + ((top + 0x3fu + (top >> 7 & 1u)) >> 7));
}

Whole toWhole(uvec2 wide) { return wide; }
uint lowWord(Whole a) { return a.x; }
Whole productOf(uint a, uint b) { return multiply64(uvec2(a, 0), uvec2(b, 0)); }
float toFloat(Whole a) { return toFloat(rounded(a, 0)); }
Whole excessOf(Whole a, Whole b) { return less64(a, b) ? uvec2(0) : difference64(a, b); }

Double times(Double a, uint factor) {
  int room = 31 - max(findMSB(factor), 0);
  uvec2 low, high;
  umulExtended(a.digits.x, factor << room, low.y, low.x);
  umulExtended(a.digits.y, factor << room, high.y, high.x);
  return rounded(add64(high, uvec2(low.y, 0)) | uvec2(low.x != 0u, 0), a.exponent + 32 - room);
}

Double excessOf(Double a, Double b) {
  uvec2 taken = stickyDown(b.digits, max(a.exponent - b.exponent, 0));
  if (a.exponent < b.exponent || less64(a.digits, taken)) return kZeroDouble;
  return rounded(difference64(a.digits, taken), a.exponent);
}

Whole nearestWhole(Double a) {
  return shiftedDown(add64(shiftedDown(a.digits, clamp(-a.exponent - 1, 0, 63)), uvec2(1, 0)), 1);
}

Whole divide(inout Whole number, Whole divisor) {
  uvec2 result = uvec2(0);
  for (int bit = highestBit(number) - highestBit(divisor); bit >= 0; --bit) {
    uvec2 part = shiftedUp(divisor, bit);
    bool fits = !less64(number, part);
    if (fits) number = difference64(number, part);
    result = shiftedUp(result, 1) | uvec2(fits, 0);
  }
  return result;
}

float ratioOf(Whole number, uint divisor) {
  Double whole = rounded(number, 0);
  uvec2 digits = divide(whole.digits, uvec2(divisor, 0));
  return toFloat(rounded(digits | uvec2(whole.digits != uvec2(0), 0), whole.exponent));
}
#endif
