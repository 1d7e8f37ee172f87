// The loops that apply one operation to a batch. kernels.cpp includes this once for each target, after math-inl.h.

constexpr int kWidth = static_cast<int>(hn::MaxLanes(Floats()));

/// Where an operand lies in each chunk.
using Places = std::array<float*, kBatchChunks>;

HWY_NOINLINE float* const* placesInPage(const Frame& frame, Operand stream, Places& places) {
  float* const row = frame.lanes(stream, 0);
  HWY_UNROLL(16)
  for (int chunk = 0; chunk < kBatchChunks; ++chunk) places[chunk] = row + chunk * kChunkLanes;
  return places.data();
}

/// An operand, unpacked so that the loops keep it in registers.
struct Column {
  Column(const Frame& frame, Operand operand, Places& spare)
      : starts(frame.starts[static_cast<int>(operand.space)].data()), offset(operand.offset) {
    if (!frame.isInPage(operand)) return;
    starts = placesInPage(frame, operand, spare);
    offset = 0;
  }
  [[nodiscard]] float* of(int chunk) const { return starts[chunk] + offset; }

  float* const* starts;
  std::size_t offset;
};

/// Bit n of `kSame` says that argument n has one value for the whole batch, which is then loaded only once.
template <unsigned kSame, std::size_t kArgument>
constexpr bool kIsSame = (kSame >> kArgument & 1U) != 0;

template <unsigned kSame, int kResults, class Function, std::size_t... kArgument>
HWY_INLINE void eachChunk(const Frame& frame, const Operand* operands, Function function,
                          std::index_sequence<kArgument...> /*arguments*/) {
  std::array<Places, kResults + sizeof...(kArgument)> spares;
  const auto column = [&](std::size_t place) { return Column(frame, operands[place], spares[place]); };
  const Column first = column(0);
  const std::array<Column, 3> results = {first, kResults > 1 ? column(1) : first, kResults > 2 ? column(2) : first};
  const std::array<Column, sizeof...(kArgument)> arguments = {column(kResults + kArgument)...};
  const std::array<F, sizeof...(kArgument)> same = {
      (kIsSame<kSame, kArgument> ? hn::Load(Floats(), arguments[kArgument].of(0)) : splat(0))...};
  const int chunks = frame.chunkCount;
  for (int chunk = 0; chunk < chunks; ++chunk) {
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
template <int kArguments, int kResults = 1, unsigned kSame = 0, class Function>
HWY_NOINLINE void map(const Frame& frame, const Operand* operands, Function function) {
  eachChunk<kSame, kResults>(frame, operands, function, std::make_index_sequence<kArguments>());
}

HWY_INLINE bool isRow(const Frame& frame, Operand operand) {
  return operand.space == Space::Register || (operand.space == Space::Stream && frame.streamsAreRows);
}

/// Frame::lanes of the first chunk, sure to be inlined. A stream is never the same for a whole batch.
template <bool kMayBeStream = true>
HWY_INLINE float* firstLanes(const Frame& frame, Operand operand) {
  if (kMayBeStream && frame.isInPage(operand))
    return frame.page.streams[operand.offset / kChunkLanes] + frame.page.firstLane;
  return frame.starts[static_cast<int>(operand.space)][0] + operand.offset;
}

/// Where all that varies lies in rows, one plain loop needs no pointer for each chunk.
template <unsigned kSame, class Function, std::size_t... kArgument>
HWY_NOINLINE void alongRows(const Frame& frame, const Operand* operands, Function function,
                            std::index_sequence<kArgument...> /*arguments*/) {
  if (!isRow(frame, operands[0]) || !((kIsSame<kSame, kArgument> || isRow(frame, operands[1 + kArgument])) && ...)) {
    return map<sizeof...(kArgument), 1, kSame>(frame, operands, function);
  }
  const std::array<const float*, sizeof...(kArgument)> from = {
      firstLanes<!kIsSame<kSame, kArgument>>(frame, operands[1 + kArgument])...};
  const std::array<F, sizeof...(kArgument)> same = {hn::Load(Floats(), from[kArgument])...};
  float* const to = firstLanes(frame, operands[0]);
  const std::size_t lanes = static_cast<std::size_t>(frame.chunkCount) * kChunkLanes;
  for (std::size_t chunk = 0; chunk < lanes; chunk += kChunkLanes) {
    HWY_UNROLL(4)
    for (int lane = 0; lane < kChunkLanes; lane += kWidth) {
      hn::Store(function((kIsSame<kSame, kArgument> ? same[kArgument]
                                                    : hn::Load(Floats(), from[kArgument] + chunk + lane))...),
                Floats(), to + chunk + lane);
    }
  }
}

/// For an operation that costs less than its loads: there is a loop for each choice of arguments that don't vary.
template <int kArguments, int kDecided = 0, unsigned kSame = 0, class Function>
HWY_INLINE void mapSmall(const Frame& frame, const Operand* operands, Function function) {
  constexpr unsigned kWithNext = kSame | 1U << static_cast<unsigned>(kDecided);
  constexpr bool kWouldBeAll = kWithNext + 1 == 1U << static_cast<unsigned>(kArguments);
  if constexpr (kWidth == 1) {
    map<kArguments>(frame, operands, function);
  } else if constexpr (kDecided == kArguments || kWouldBeAll) {
    alongRows<kSame>(frame, operands, function, std::make_index_sequence<kArguments>());
  } else if (operands[1 + kDecided].space >= frame.firstSameSpace) {
    mapSmall<kArguments, kDecided + 1, kWithNext>(frame, operands, function);
  } else {
    mapSmall<kArguments, kDecided + 1, kSame>(frame, operands, function);
  }
}
