// The loop that applies one operation to a batch. kernels.cpp includes this once for each target, after math-inl.h.

constexpr int kWidth = static_cast<int>(hn::MaxLanes(Floats()));

/// An operand, unpacked so that the loops keep it in registers.
struct Column {
  Column(const Frame& frame, Operand operand)
      : starts(frame.starts[static_cast<int>(operand.space)].data()), offset(operand.offset) {}
  [[nodiscard]] float* of(int chunk) const { return starts[chunk] + offset; }

  float* const* starts;
  std::size_t offset;
};

/// Bit n of `kSame` says that argument n has one value for the whole batch, which is then loaded only once.
template <unsigned kSame, int kResults, class Function, std::size_t... kArgument>
HWY_INLINE void eachVector(const Frame& frame, const Operand* operands, Function function,
                           std::index_sequence<kArgument...> /*arguments*/) {
  const std::array<Column, 3> results = {Column(frame, operands[0]), Column(frame, operands[std::min(1, kResults - 1)]),
                                         Column(frame, operands[kResults - 1])};
  const std::array<Column, sizeof...(kArgument)> arguments = {Column(frame, operands[kResults + kArgument])...};
  const std::array<F, sizeof...(kArgument)> same = {
      ((kSame >> kArgument & 1U) != 0 ? hn::Load(Floats(), arguments[kArgument].of(0)) : splat(0))...};
  const int chunks = frame.chunkCount;
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const std::array<const float*, sizeof...(kArgument)> from = {arguments[kArgument].of(chunk)...};
    float* const to = results[0].of(chunk);
    HWY_UNROLL(2)
    for (int lane = 0; lane < kChunkLanes; lane += kWidth) {
      const auto value =
          function(((kSame >> kArgument & 1U) != 0 ? same[kArgument] : hn::Load(Floats(), from[kArgument] + lane))...);
      if constexpr (kResults == 1) {
        hn::Store(value, Floats(), to + lane);
      } else {
        for (int i = 0; i < kResults; ++i) hn::Store(value[i], Floats(), results[i].of(chunk) + lane);
      }
    }
  }
}

/// Not inlined, so that a small operation doesn't pay for the stack frame of a large one.
template <int kArguments, int kResults = 1, unsigned kSame = 0, class Function>
HWY_NOINLINE void map(const Frame& frame, const Operand* operands, Function function) {
  eachVector<kSame, kResults>(frame, operands, function, std::make_index_sequence<kArguments>());
}

/// For an operation that costs less than its loads: there is a loop for each choice of arguments that don't vary.
template <int kArguments, int kDecided = 0, unsigned kSame = 0, class Function>
HWY_INLINE void mapSmall(const Frame& frame, const Operand* operands, Function function) {
  constexpr unsigned kWithNext = kSame | 1U << static_cast<unsigned>(kDecided);
  constexpr bool kWouldBeAll = kWithNext + 1 == 1U << static_cast<unsigned>(kArguments);
  if constexpr (kDecided == kArguments || kWouldBeAll || kWidth == 1) {
    map<kArguments, 1, kSame>(frame, operands, function);
  } else if (operands[1 + kDecided].space >= frame.firstSameSpace) {
    mapSmall<kArguments, kDecided + 1, kWithNext>(frame, operands, function);
  } else {
    mapSmall<kArguments, kDecided + 1, kSame>(frame, operands, function);
  }
}
