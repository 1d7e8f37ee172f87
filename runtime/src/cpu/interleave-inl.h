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
  const hn::Full128<float> block;
  const auto write = [block](auto quad, float* to) HWY_ATTR {
    kWrites == Writes::Streamed ? hn::Stream(quad, block, to) : hn::StoreU(quad, block, to);
  };
  HWY_UNROLL(3)
  for (int quad = 0; quad < kQuads; ++quad) {
    const std::array<G, 4> blocks = transposeBlocks(fields + 4 * quad, lane);
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      float* const to = records + 4 * (quad + i * kQuads);
#if HWY_MAX_BYTES == 16
      write(blocks[i], to);
#else
      write(hn::LowerHalf(block, blocks[i]), to);
      write(hn::UpperHalf(block, blocks[i]), to + 16 * kQuads);
#endif
    }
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

/// Whether storing part of a vector costs no more than storing it all.
constexpr bool kStoresParts = kWidth == 16;

/// As much of a record as one vector holds. Many of its fields are constants, which need no transposing.
struct Tile {
  Tile(const BatchLayout& frame, std::span<const Operand> fields) : width(fields.size()) {
    places.fill(-1);
    rows.fill(frame.starts[static_cast<int>(Space::Register)][0]);
    for (std::size_t field = 0; field < width; ++field) {
      const float* const row = firstLanes<false>(frame, fields[field]);
      if (fields[field].space == Space::Constant) {
        storeWord(std::bit_cast<std::uint32_t>(*row), constants[field]);
      } else {
        rows[places[field] = rowCount++] = row;
      }
    }
  }

  alignas(64) std::array<float, kWidth> constants{};
  alignas(64) std::array<std::int32_t, kWidth> places;  ///< Each field's among `rows`, or -1.
  std::array<const float*, kWidth> rows;
  int rowCount = 0;
  std::size_t width;
};

/// For a tile of that many fours of rows. `end` is where it would lie in the record after the last.
template <int kQuads>
HWY_NOINLINE void interleaveTile(const Tile& tile, std::span<const std::uint8_t> counts, std::size_t stride, float* records, const float* end) {
  const F constants = hn::Load(Floats(), tile.constants.data());
  const auto places = hn::Load(Ints(), tile.places.data());
  const auto inBlock = hn::And(places, hn::Set(Ints(), 3)), quadOf = hn::ShiftRight<2>(places);
  const std::size_t width = tile.width;
  const std::array<const float*, kWidth> rows = tile.rows;
  alignas(64) std::array<float, 4 * kWidth> last;
  for (std::size_t chunk = 0; chunk < counts.size(); ++chunk) {
    const int count = counts[chunk];
    for (int first = 0; first < count; first += kWidth) {
      const auto load = [&](int row) HWY_ATTR { return hn::Load(Floats(), rows[row] + chunk * kChunkLanes + first); };
      std::array<std::array<F, 4>, kQuads> quads;
      HWY_UNROLL(4)
      for (int i = 0; i < kQuads; ++i) quads[i] = transposeBlocks(Floats(), load(4 * i), load(4 * i + 1), load(4 * i + 2), load(4 * i + 3));
      for (int lane = 0; lane < std::min(count - first, kWidth); lane += 4) {
        const auto picks = hn::IndicesFromVec(Floats(), inBlock + hn::Set(Ints(), lane));
        // Four records are written even if fewer are left. They may spill over those that come next, but not past the end.
        const bool fits = end >= records + 4 * stride;
        float* const to = fits ? records : last.data();
        const std::size_t step = fits ? stride : kWidth;
        HWY_UNROLL(4)
        for (int particle = 0; particle < 4; ++particle) {
          F record = constants;
          HWY_UNROLL(4)
          for (int i = 0; i < kQuads; ++i) {
            record = hn::IfThenElse(hn::RebindMask(Floats(), quadOf == hn::Set(Ints(), i)), hn::TableLookupLanes(quads[i][particle], picks), record);
          }
          kStoresParts ? hn::BlendedStore(record, hn::FirstN(Floats(), width), Floats(), to + particle * step) : hn::StoreU(record, Floats(), to + particle * step);
        }
        const int written = std::min(count - first - lane, 4);
        for (int i = 0; HWY_UNLIKELY(!fits) && i < written; ++i) std::copy_n(&last[i * kWidth], width, records + i * stride);
        records += written * stride;
      }
    }
  }
}

float* interleaveTiles(const BatchLayout& frame, std::span<const Operand> fields, const LaneCounts& counts, float* records) {
  constexpr int kMostQuads = kWidth / 4;
  constexpr std::array kByQuads = {interleaveTile<1>, interleaveTile<std::min(2, kMostQuads)>, interleaveTile<std::min(3, kMostQuads)>, interleaveTile<kMostQuads>};
  const std::span used = std::span(counts).first(frame.chunkCount);
  float* const end = records + fields.size() * std::reduce(used.begin(), used.end(), 0);
  for (std::size_t next = 0; next < fields.size(); next += kWidth) {
    // The last tile may overlap the one before it.
    const std::size_t first = kStoresParts ? next : std::min(next, fields.size() - kWidth);
    const Tile tile(frame, fields.subspan(first, std::min<std::size_t>(kWidth, fields.size() - first)));
    kByQuads[std::max(tile.rowCount - 1, 0) / 4](tile, used, fields.size(), records + first, end + first);
  }
  return end;
}

float* interleave(const BatchLayout& frame, std::span<const Operand> fields, const LaneCounts& counts, float* records,
                  Writes writes) {
  if (fields.size() == 4) return interleaveQuads<1>(frame, fields.data(), counts, records);
  if (fields.size() == 12 && writes == Writes::Streamed) return interleaveQuads<3, Writes::Streamed>(frame, fields.data(), counts, records);
  static const bool old = getenv("OLD12");
  if (fields.size() == 12 && (old || !kStoresParts)) return interleaveQuads<3>(frame, fields.data(), counts, records);
  return interleaveTiles(frame, fields, counts, records);
}

#endif
