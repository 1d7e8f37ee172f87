// From a batch's columns to a record for each particle. kernels.cpp includes this once for each target.

HWY_INLINE Row rowOf(const BatchLayout& frame, Operand operand) {
  return {firstLanes<false>(frame, operand), operand.space == Space::Register ? ~std::size_t{0} : 0};
}

/// A field at a time.
float* interleavePlainly(const BatchLayout& frame, std::span<const Operand> fields, const LaneCounts& counts,
                         float* records) {
  const std::size_t stride = fields.size();
  for (int chunk = 0; chunk < frame.chunkCount; ++chunk) {
    for (std::size_t field = 0; field < stride; ++field) {
      const float* from = rowOf(frame, fields[field]).from(chunk * kChunkLanes);
      for (int lane = 0; lane < counts[chunk]; ++lane) records[lane * stride + field] = from[lane];
    }
    records += stride * counts[chunk];
  }
  return records;
}

#if HWY_TARGET == HWY_SCALAR

float* interleave(const BatchLayout& frame, std::span<const Operand> fields, const LaneCounts& counts, float* records,
                  Writes /*writes*/) {
  return interleavePlainly(frame, fields, counts, records);
}

#else

/// Shuffles are cheap within a block of four lanes, so wider vectors than two blocks gain nothing.
using Group = hn::CappedTag<float, 8>;
using G = hn::Vec<Group>;
constexpr int kGroup = static_cast<int>(hn::MaxLanes(Group()));

/// Each block of result n holds the nth lane of that block of each argument.
template <class Tag, class V>
HWY_INLINE std::array<V, 4> transposeBlocks(Tag tag, V a, V b, V c, V d) {
  const hn::Repartition<std::uint64_t, Tag> pairs;
  const auto abLow = hn::BitCast(pairs, hn::InterleaveLower(tag, a, b));
  const auto abHigh = hn::BitCast(pairs, hn::InterleaveUpper(tag, a, b));
  const auto cdLow = hn::BitCast(pairs, hn::InterleaveLower(tag, c, d));
  const auto cdHigh = hn::BitCast(pairs, hn::InterleaveUpper(tag, c, d));
  return {hn::BitCast(tag, hn::InterleaveLower(pairs, abLow, cdLow)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, abLow, cdLow)),
          hn::BitCast(tag, hn::InterleaveLower(pairs, abHigh, cdHigh)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, abHigh, cdHigh))};
}

/// Takes four fields of a group of particles. Each block of result n then holds the fields of its nth particle.
HWY_INLINE std::array<G, 4> transposeBlocks(const Row* fields, std::size_t lane) {
  return transposeBlocks(Group(), hn::Load(Group(), fields[0].from(lane)), hn::Load(Group(), fields[1].from(lane)),
                         hn::Load(Group(), fields[2].from(lane)), hn::Load(Group(), fields[3].from(lane)));
}

#if HWY_MAX_BYTES > 16
/// Writes kGroup Sprites, which fit in the registers, as whole vectors and in order of address.
template <Writes kWrites>
HWY_INLINE void interleaveSprites(const Row* fields, std::size_t lane, float* records) {
  const std::array<std::array<G, 4>, 3> quads = {transposeBlocks(fields, lane),
                                                 transposeBlocks(fields + 4, lane),
                                                 transposeBlocks(fields + 8, lane)};
  const bool streams = kWrites == Writes::Streamed && reinterpret_cast<std::uintptr_t>(records) % sizeof(G) == 0;
  const auto write = [streams](G blocks, float* to)
                         HWY_ATTR { streams ? hn::Stream(blocks, Group(), to) : hn::StoreU(blocks, Group(), to); };
  HWY_UNROLL(6)
  for (int i = 0; i < 12; i += 2) {
    const G first = quads[i % 3][i / 3], second = quads[(i + 1) % 3][(i + 1) / 3];
    write(hn::ConcatLowerLower(Group(), second, first), records + 4 * i);
    write(hn::ConcatUpperUpper(Group(), second, first), records + 4 * (i + 12));
  }
}
#endif

/// Writes kGroup records of `kQuads` blocks each.
template <int kQuads, Writes kWrites>
HWY_INLINE void interleaveGroup(const Row* fields, std::size_t lane, float* records) {
#if HWY_MAX_BYTES > 16
  if constexpr (kQuads == 3) return interleaveSprites<kWrites>(fields, lane, records);
#endif
  constexpr int kStride = 4 * kQuads;
  const hn::Full128<float> block;
  const auto write = [block](auto quad, float* to) HWY_ATTR {
    kWrites == Writes::Streamed ? hn::Stream(quad, block, to) : hn::StoreU(quad, block, to);
  };
  HWY_UNROLL(7)
  for (int quad = 0; quad < kQuads; ++quad) {
    const std::array<G, 4> first = transposeBlocks(fields + 4 * quad, lane);
    float* const to = records + 4 * quad;
#if HWY_MAX_BYTES == 16
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) write(first[i], to + i * kStride);
#else
    if (quad + 1 < kQuads) {
      const std::array<G, 4> second = transposeBlocks(fields + 4 * ++quad, lane);
      HWY_UNROLL(4)
      for (int i = 0; i < 4; ++i) {
        hn::StoreU(hn::ConcatLowerLower(Group(), second[i], first[i]), Group(), to + i * kStride);
        hn::StoreU(hn::ConcatUpperUpper(Group(), second[i], first[i]), Group(), to + (i + 4) * kStride);
      }
      continue;
    }
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      write(hn::LowerHalf(block, first[i]), to + i * kStride);
      write(hn::UpperHalf(block, first[i]), to + (i + 4) * kStride);
    }
#endif
  }
}

template <int kQuads, Writes kWrites = Writes::Cached>
HWY_NOINLINE float* interleaveQuads(const BatchLayout& frame, const Operand* fields, const LaneCounts& counts,
                                    float* records) {
  constexpr int kStride = 4 * kQuads;
  std::array<Row, kStride> starts;
  for (int field = 0; field < kStride; ++field) starts[field] = rowOf(frame, fields[field]);
  const int chunks = frame.chunkCount;
  float* const end = records + kStride * std::accumulate(counts.begin(), counts.begin() + chunks, 0);
  alignas(64) std::array<float, kGroup * kStride> last;
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const int count = counts[chunk];
    for (int lane = 0; lane < count; lane += kGroup) {
      // A group that isn't full may spill over the records that come next, but never past the end.
      const bool fits = end - records >= kGroup * kStride;
      interleaveGroup<kQuads, kWrites>(starts.data(), chunk * kChunkLanes + lane, fits ? records : last.data());
      const int floats = kStride * std::min(kGroup, count - lane);
      if (!fits) std::copy_n(last.begin(), floats, records);
      records += floats;
    }
  }
  return end;
}

float* interleave(const BatchLayout& frame, std::span<const Operand> fields, const LaneCounts& counts, float* records,
                  Writes writes) {
  // The sizes of the draw list's large records.
  switch (fields.size()) {
    case 4: return interleaveQuads<1>(frame, fields.data(), counts, records);
    case 12:
      return writes == Writes::Streamed ? interleaveQuads<3, Writes::Streamed>(frame, fields.data(), counts, records)
                                        : interleaveQuads<3>(frame, fields.data(), counts, records);
    case 16: return interleaveQuads<4>(frame, fields.data(), counts, records);
    case 24: return interleaveQuads<6>(frame, fields.data(), counts, records);
    case 28: return interleaveQuads<7>(frame, fields.data(), counts, records);
    default: return interleavePlainly(frame, fields, counts, records);
  }
}

#endif
