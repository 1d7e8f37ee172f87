// The loops that apply one operation to a batch. kernels.cpp includes this once for each target, after math-inl.h.

constexpr int kWidth = static_cast<int>(hn::MaxLanes(Floats()));

/// Where an operand lies in each chunk.
using ChunkStarts = std::array<float*, kBatchChunks>;

/// An operand, unpacked so that the loops keep it in registers.
struct Column {
  /// For one that is not in a page.
  Column(const BatchLayout& frame, Operand operand)
      : starts(frame.starts[static_cast<int>(operand.space)].data()), offset(operand.offset) {}
  explicit Column(const ChunkStarts& chunks) : starts(chunks.data()), offset(0) {}
  [[nodiscard]] float* of(int chunk) const { return starts[chunk] + offset; }

  float* const* starts;
  std::size_t offset;
};

/// For any operand. It may use `spare`.
HWY_NOINLINE Column columnOf(const BatchLayout& frame, Operand operand, ChunkStarts& spare) {
  if (!frame.isInPage(operand)) return {frame, operand};
  float* const row = frame.lanes(operand, 0);
  HWY_UNROLL(16)
  for (int chunk = 0; chunk < kBatchChunks; ++chunk) spare[chunk] = row + chunk * kChunkLanes;
  return Column(spare);
}

/// Bit n of `kSame` says that argument n has one value for the whole batch, which is then loaded only once.
template <unsigned kSame, std::size_t kArgument>
constexpr bool kIsSame = (kSame >> kArgument & 1U) != 0;

template <unsigned kSame, int kResults, bool kMayBeInPage, class Function, std::size_t... kArgument>
HWY_INLINE void eachChunk(const BatchLayout& frame, const Operand* operands, Function function,
                          std::index_sequence<kArgument...> /*arguments*/) {
  std::array<ChunkStarts, kResults + sizeof...(kArgument)> spares;
  const auto column = [&](std::size_t index) HWY_ATTR {
    return kMayBeInPage && frame.isInPage(operands[index]) ? columnOf(frame, operands[index], spares[index])
                                                           : Column(frame, operands[index]);
  };
  const Column first = column(0);
  const std::array<Column, 3> results = {first, kResults > 1 ? column(1) : first, kResults > 2 ? column(2) : first};
  const std::array<Column, sizeof...(kArgument)> arguments = {column(kResults + kArgument)...};
  const std::array<F, sizeof...(kArgument)> same = {
      (kIsSame<kSame, kArgument> ? hn::Load(Floats(), arguments[kArgument].of(0)) : splat(0))...};
  for (std::uint32_t rest = frame.activeChunks; rest != 0; rest &= rest - 1) {
    const int chunk = std::countr_zero(rest);
    const std::array<const float*, sizeof...(kArgument)> from = {arguments[kArgument].of(chunk)...};
    float* const to = results[0].of(chunk);
    HWY_UNROLL(2)
    for (int lane = 0; lane < kChunkLanes; lane += kWidth) {
      const auto value =
          function((kIsSame<kSame, kArgument> ? same[kArgument] : hn::Load(Floats(), from[kArgument] + lane))...);
      if constexpr (kResults == 1) {
        hn::Store(value, Floats(), to + lane);
      } else {
        for (int i = 0; i < kResults; ++i) hn::Store(value[i], Floats(), results[i].of(chunk) + lane);
      }
    }
  }
}

/// Not inlined, so that a small operation doesn't pay for the stack frame of a large one.
template <int kArguments, int kResults = 1, class Function>
HWY_NOINLINE void map(const BatchLayout& frame, const Operand* operands, Function function) {
  eachChunk<0, kResults, true>(frame, operands, function, std::make_index_sequence<kArguments>());
}

HWY_INLINE bool isRow(const BatchLayout& frame, Operand operand) {
  return operand.space == Space::Register || operand.space == Space::Hoisted ||
         (operand.space == Space::Stream && frame.streamsAreRows);
}

/// BatchLayout::lanes of the first chunk, sure to be inlined. A stream is never the same for a whole batch.
template <bool kMayBeStream = true>
HWY_INLINE float* firstLanes(const BatchLayout& frame, Operand operand) {
  if (kMayBeStream && frame.isInPage(operand))
    return frame.page.streams[operand.offset / kChunkLanes] + frame.page.firstLane;
  return frame.starts[static_cast<int>(operand.space)][0] + operand.offset;
}

/// Where all that varies lies in rows, as it always does with a page, one plain loop needs no pointer for each chunk.
template <unsigned kSame, class Function, std::size_t... kArgument>
HWY_NOINLINE void alongRows(const BatchLayout& frame, const Operand* operands, Function function,
                            std::index_sequence<kArgument...> arguments) {
  if (!isRow(frame, operands[0]) || !((kIsSame<kSame, kArgument> || isRow(frame, operands[1 + kArgument])) && ...)) {
    return eachChunk<kSame, 1, false>(frame, operands, function, arguments);
  }
  const std::array<const float*, sizeof...(kArgument)> from = {
      firstLanes<!kIsSame<kSame, kArgument>>(frame, operands[1 + kArgument])...};
  const std::array<F, sizeof...(kArgument)> same = {hn::Load(Floats(), from[kArgument])...};
  float* const to = firstLanes(frame, operands[0]);
  const std::size_t lanes = static_cast<std::size_t>(std::bit_width(frame.activeChunks)) * kChunkLanes;
  for (std::size_t chunk = static_cast<std::size_t>(std::countr_zero(frame.activeChunks)) * kChunkLanes; chunk < lanes;
       chunk += kChunkLanes) {
    HWY_UNROLL(4)
    for (int lane = 0; lane < kChunkLanes; lane += kWidth) {
      hn::Store(function((kIsSame<kSame, kArgument> ? same[kArgument]
                                                    : hn::Load(Floats(), from[kArgument] + chunk + lane))...),
                Floats(), to + chunk + lane);
    }
  }
}

/// A processor that runs the scalar kernels, or SSE4 where AVX2 was on offer, is too rare for so much code.
constexpr bool kIsTuned = kWidth > 1 && (HWY_TARGET & HWY_SSE4 & ~HWY_STATIC_TARGET) == 0;

/// For an operation that costs less than its loads: there is a loop for each choice of arguments that don't vary.
template <int kArguments, int kDecided = 0, unsigned kSame = 0, class Function>
HWY_INLINE void mapSmall(const BatchLayout& frame, const Operand* operands, Function function) {
  constexpr bool kAllAreSame = kSame + 1 == 1U << static_cast<unsigned>(kArguments);
  if constexpr (!kIsTuned || kAllAreSame) {
    map<kArguments>(frame, operands, function);
  } else if constexpr (kDecided == kArguments) {
    alongRows<kSame>(frame, operands, function, std::make_index_sequence<kArguments>());
  } else if (operands[1 + kDecided].space >= frame.firstSameSpace) {
    mapSmall<kArguments, kDecided + 1, kSame | 1U << static_cast<unsigned>(kDecided)>(frame, operands, function);
  } else {
    mapSmall<kArguments, kDecided + 1, kSame>(frame, operands, function);
  }
}
