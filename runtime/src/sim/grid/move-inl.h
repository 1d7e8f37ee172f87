// The rule of motion. move.cpp includes this once for each target, and gl/compute/glsl_math.cpp prints it as GLSL.
// NOLINTBEGIN(performance-unnecessary-value-param): only the printer's stand-in for a vector is dear to copy.

using Ints = hn::CappedTag<std::int32_t, 8>;
using Words = hn::RebindToUnsigned<Ints>;
/// For each block, one of its cells with that cell's traits.
using Cells = hn::Vec<Ints>;
using Mask = hn::Mask<Ints>;

HWY_INLINE Cells all(std::uint32_t bits) { return hn::Set(Ints(), static_cast<std::int32_t>(bits)); }
HWY_INLINE Cells part(Cells cells, std::uint32_t bits) { return hn::And(cells, all(bits)); }
HWY_INLINE Mask lacks(Cells cells, std::uint32_t bits) { return hn::Eq(part(cells, bits), hn::Zero(Ints())); }
HWY_INLINE Mask heavier(Cells a, Cells b) { return hn::Gt(part(a, kWeightBits), part(b, kWeightBits)); }
HWY_INLINE Mask fluid(Cells cells) { return lacks(cells, kFirmBit); }
HWY_INLINE Mask gas(Cells cells) { return lacks(cells, kMotionBits); }
HWY_INLINE Mask fixed(Cells cells) { return hn::Eq(part(cells, kMotionBits), all(kMotionBits)); }
HWY_INLINE Mask unless(Mask mask, Mask exception) { return hn::AndNot(exception, mask); }
HWY_INLINE Mask bears(Cells cells) { return unless(lacks(cells, kFallingBit), hn::Or(gas(cells), fixed(cells))); }

template <int kBits>
HWY_INLINE Cells shiftedDown(Cells words) {
  return hn::BitCast(Ints(), hn::ShiftRight<kBits>(hn::BitCast(Words(), words)));
}

HWY_INLINE Cells mixed(Cells words) {
  const auto times = [](Cells a, std::uint32_t b) HWY_ATTR {
    return hn::BitCast(Ints(), hn::Mul(hn::BitCast(Words(), a), hn::Set(Words(), b)));
  };
  words = times(hn::Xor(words, shiftedDown<16>(words)), kMixFirst);
  words = times(hn::Xor(words, shiftedDown<15>(words)), kMixSecond);
  return hn::Xor(words, shiftedDown<16>(words));
}

HWY_INLINE void swapWhere(Mask mask, Cells& a, Cells& b) {
  const Cells first = a;
  a = hn::IfThenElse(mask, b, a);
  b = hn::IfThenElse(mask, first, b);
}

struct Column {
  Cells top, bottom;
};

/// The rule for some blocks. Each move takes five bits of `random`.
struct Blocks {
  Cells random, tick;
  Mask couldChange;

  HWY_INLINE Cells draw() {
    const Cells bits = random;
    random = shiftedDown<5>(random);
    return bits;
  }

  template <int kSideAxes>
  HWY_INLINE void fall(Column& column) {
    auto& [top, bottom] = column;
    const Cells bits = draw();
    const Mask sinks =
        unless(hn::And(heavier(top, bottom), hn::Or(fluid(top), fluid(bottom))), hn::Or(fixed(top), fixed(bottom)));
    // Sinking through a liquid is slow. And on one tick in eight a grain may wait, so that a sheet of them comes apart.
    const Cells turn = hn::Add(hn::Add(part(top, kShadeBits), part(bottom, kShadeBits)), tick);
    const Mask waits = unless(hn::Or(hn::Not(gas(bottom)), lacks(turn, 7)), lacks(bits, 16));
    const Mask dragged =
        hn::Lt(hn::ShiftLeft<kDragShift>(part(bits, 15)), hn::Max(part(top, kDragBits), part(bottom, kDragBits)));
    // What rests on a falling cell falls too, and so doesn't slide off it.
    const Mask falls = unless(hn::Or(sinks, hn::Not(lacks(bottom, kFallingBit))), hn::Or(gas(top), fixed(top)));
    // A grain that lands should leave by its first block only half of the time, so that all sides are as likely. It
    // flows half as readily for each axis along which that block offers a side.
    const Cells flow = part(shiftedDown<kSideAxes>(part(top, kFlowBits)), kFlowBits);
    top = hn::IfThenElse(lacks(top, kFallingBit), top, hn::Or(part(top, ~kFlowBits), flow));
    top = hn::Or(part(top, ~kFallingBit), hn::IfThenElseZero(falls, all(kFallingBit)));
    swapWhere(unless(sinks, hn::Or(waits, dragged)), top, bottom);
    couldChange = hn::Or(couldChange, sinks);
  }

  /// The heavier top cell slides down into the other column or, as a fluid, spreads across to it. Across a corner
  /// only half of all cells slide, which makes a pile round, and none spreads.
  template <bool kAcrossCorner>
  HWY_INLINE void shift(Column& a, Column& b, Mask isOpen) {
    const Mask mirrored = heavier(b.top, a.top);
    swapWhere(mirrored, a.top, b.top);
    Cells below = hn::IfThenElse(mirrored, a.bottom, b.bottom);
    Mask free = hn::And(hn::And(heavier(a.top, b.top), fluid(b.top)), lacks(a.top, kFallingBit));
    if constexpr (kAcrossCorner) free = hn::And(hn::And(free, isOpen), lacks(a.top, 1));
    const Mask slides =
        unless(hn::And(free, hn::And(fluid(below), heavier(a.top, below))), hn::Or(gas(a.top), fixed(a.top)));
    const Mask moves = kAcrossCorner ? slides : hn::Or(slides, hn::And(free, fluid(a.top)));
    const Cells flow = part(hn::IfThenElse(lacks(a.top, kCellBits), b.top, a.top), kFlowBits);
    const Mask goes = hn::And(moves, hn::Lt(hn::ShiftLeft<kFlowShift>(part(draw(), 31)), flow));
    couldChange = hn::Or(couldChange, unless(moves, lacks(flow, kFlowBits)));

    swapWhere(hn::And(goes, slides), a.top, below);
    swapWhere(unless(goes, slides), a.top, b.top);
    swapWhere(mirrored, a.top, b.top);
    a.bottom = hn::IfThenElse(mirrored, below, a.bottom);
    b.bottom = hn::IfThenElse(mirrored, b.bottom, below);
  }

  HWY_INLINE void run(std::array<Column, 2>& columns) {
    for (Column& column : columns) fall<1>(column);
    shift<false>(columns[0], columns[1], couldChange);
  }

  /// The columns are in order of x, then z.
  HWY_INLINE void run(std::array<Column, 4>& columns) {
    const Cells more = mixed(random);
    for (Column& column : columns) fall<2>(column);
    // Half of the blocks try z before x.
    const Mask turned = lacks(random, 1);
    random = more;
    auto& [a, b, c, d] = columns;
    swapWhere(turned, b.top, c.top);
    swapWhere(turned, b.bottom, c.bottom);
    shift<false>(a, b, turned);
    shift<false>(c, d, turned);
    shift<false>(a, c, turned);
    shift<false>(b, d, turned);
    shift<true>(a, d, hn::And(fluid(b.top), fluid(c.top)));
    shift<true>(b, c, hn::And(fluid(a.top), fluid(d.top)));
    swapWhere(turned, b.top, c.top);
    swapWhere(turned, b.bottom, c.bottom);
  }
};
// NOLINTEND(performance-unnecessary-value-param)
