// From a batch's columns to a record for each particle. kernels.cpp includes this once for each target.

using Fields = std::span<const std::uint32_t>;

HWY_INLINE const float* registersOf(const BatchLayout& frame) {
  return frame.starts[static_cast<int>(Space::Register)][0];
}

/// A field at a time.
float* interleavePlainly(const BatchLayout& frame, Fields fields, const LaneCounts& counts, float* records) {
  const std::size_t stride = fields.size();
  for (int chunk = 0; chunk < frame.chunkCount; ++chunk) {
    for (std::size_t field = 0; field < stride; ++field) {
      const float* from = registersOf(frame) + fields[field] + chunk * kChunkLanes;
      for (int lane = 0; lane < counts[chunk]; ++lane) records[lane * stride + field] = from[lane];
    }
    records += stride * counts[chunk];
  }
  return records;
}

#if HWY_TARGET == HWY_SCALAR

float* interleave(const BatchLayout& frame, Fields fields, const LaneCounts& counts, float* records,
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
HWY_INLINE std::array<G, 4> transposeBlocks(const std::uint32_t* fields, const float* lanes) {
  return transposeBlocks(Group(), hn::Load(Group(), lanes + fields[0]), hn::Load(Group(), lanes + fields[1]),
                         hn::Load(Group(), lanes + fields[2]), hn::Load(Group(), lanes + fields[3]));
}

#if HWY_MAX_BYTES > 16
/// Writes kGroup Sprites, which fit in the registers, as whole vectors and in order of address.
template <Writes kWrites>
HWY_INLINE void interleaveSprites(const std::uint32_t* fields, const float* lanes, float* records) {
  const std::array<std::array<G, 4>, 3> quads = {transposeBlocks(fields, lanes), transposeBlocks(fields + 4, lanes),
                                                 transposeBlocks(fields + 8, lanes)};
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
HWY_INLINE void interleaveGroup(const std::uint32_t* fields, const float* lanes, float* records) {
#if HWY_MAX_BYTES > 16
  if constexpr (kQuads == 3) return interleaveSprites<kWrites>(fields, lanes, records);
#endif
  constexpr int kStride = 4 * kQuads;
  const hn::Full128<float> block;
  const auto write = [block](auto quad, float* to) HWY_ATTR {
    kWrites == Writes::Streamed ? hn::Stream(quad, block, to) : hn::StoreU(quad, block, to);
  };
  HWY_UNROLL(7)
  for (int quad = 0; quad < kQuads; ++quad) {
    const std::array<G, 4> first = transposeBlocks(fields + 4 * quad, lanes);
    float* const to = records + 4 * quad;
#if HWY_MAX_BYTES == 16
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) write(first[i], to + i * kStride);
#else
    if (quad + 1 < kQuads) {
      const std::array<G, 4> second = transposeBlocks(fields + 4 * ++quad, lanes);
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
HWY_NOINLINE float* interleaveQuads(const BatchLayout& frame, const std::uint32_t* fields, const LaneCounts& counts,
                                    float* records) {
  constexpr int kStride = 4 * kQuads;
  constexpr int kFetchedAhead = 64 * kStride;
  const float* const registers = registersOf(frame);
  const int chunks = frame.chunkCount;
  float* const end = records + kStride * std::accumulate(counts.begin(), counts.begin() + chunks, 0);
  alignas(64) std::array<float, kGroup * kStride> last;
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const int count = counts[chunk];
    for (int lane = 0; lane < count; lane += kGroup) {
      HWY_UNROLL(14)
      for (int line = 0; kWrites == Writes::Cached && line < kGroup * kStride; line += kChunkLanes)
        prefetch(records + kFetchedAhead + line);
      // A group that isn't full may spill over the records that come next, but never past the end.
      const bool fits = end - records >= kGroup * kStride;
      interleaveGroup<kQuads, kWrites>(fields, registers + chunk * kChunkLanes + lane, fits ? records : last.data());
      const int floats = kStride * std::min(kGroup, count - lane);
      if (!fits) std::copy_n(last.begin(), floats, records);
      records += floats;
    }
  }
  return end;
}

float* interleave(const BatchLayout& frame, Fields fields, const LaneCounts& counts, float* records, Writes writes) {
  // The sizes of the draw list's records, and of a KeyedTable's rows.
  switch (fields.size()) {
    case 4: return interleaveQuads<1>(frame, fields.data(), counts, records);
    case 8: return interleaveQuads<2>(frame, fields.data(), counts, records);
    case 12:
      return writes == Writes::Streamed ? interleaveQuads<3, Writes::Streamed>(frame, fields.data(), counts, records)
                                        : interleaveQuads<3>(frame, fields.data(), counts, records);
    case 16: return interleaveQuads<4>(frame, fields.data(), counts, records);
    case 20: return interleaveQuads<5>(frame, fields.data(), counts, records);
    case 24: return interleaveQuads<6>(frame, fields.data(), counts, records);
    case 28: return interleaveQuads<7>(frame, fields.data(), counts, records);
    default: return interleavePlainly(frame, fields, counts, records);
  }
}

#endif
