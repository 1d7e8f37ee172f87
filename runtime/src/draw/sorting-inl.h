// Into and out of the depth sort. kernels.cpp includes this once for each target, after chords-inl.h.

HWY_INLINE DepthSpan spanOf(F nearest, F farthest) {
  return {hn::GetLane(hn::MinOfLanes(Floats(), nearest)), hn::GetLane(hn::MaxOfLanes(Floats(), farthest))};
}

FoundDepths findDepths(const DepthRows& given, const Matrix& view, float bias, SortItem* items) {
  const hn::RebindToUnsigned<Floats> words;
  // A copy, which the compiler knows that no store can change.
  const DepthRows rows = given;
  const V backward{splat(view[2]), splat(view[6]), splat(view[10])};
  const F offset = splat(view[14]), none = splat(DepthSpan().nearest);
  // The first depth is one that ties with nothing.
  std::array<float, 1 + kBatchLanes + kWidth> paddedDepths;
  std::array<std::uint32_t, kBatchLanes + kWidth> records;
  paddedDepths[0] = DepthSpan().nearest;
  float* const depths = &paddedDepths[1];

  std::size_t count = 0;
  std::uint32_t record = rows.firstRecord;
  for (std::size_t chunk = 0; chunk < rows.counts.size(); record += rows.counts[chunk++]) {
    for (std::uint32_t lane = 0; lane < rows.counts[chunk]; lane += kWidth) {
      const auto valueOf = [&](const float* row) HWY_ATTR { return load(row + chunk * kChunkLanes + lane); };
      const F depth =
          hn::Neg(dot(backward, {valueOf(rows.x), valueOf(rows.y), valueOf(rows.z)}) + offset) - splat(bias);
      const M isSortable = hn::And(hn::FirstN(Floats(), rows.counts[chunk] - lane), hn::Abs(depth) < splat(1e30F));
      const M shows = hn::AndNot(valueOf(rows.width) == splat(0), isSortable);
      hn::StoreU(hn::Compress(depth, shows), Floats(), depths + count);
      hn::StoreU(hn::Compress(hn::Iota(words, 0) + hn::Set(words, record + lane), hn::RebindMask(words, shows)), words,
                 &records[count]);
      count += hn::CountTrue(Floats(), shows);
    }
  }

  F nearest = none, farthest = hn::Neg(none), nearestTie = nearest, farthestTie = farthest;
  for (std::size_t i = 0; i < count; i += kWidth) {
    const F depth = load(depths + i);
    const M isItem = hn::FirstN(Floats(), count - i), isTie = hn::And(isItem, depth == load(depths + i - 1));
    nearest = hn::Min(nearest, hn::IfThenElse(isItem, depth, nearest));
    farthest = hn::Max(farthest, hn::IfThenElse(isItem, depth, farthest));
    nearestTie = hn::Min(nearestTie, hn::IfThenElse(isTie, depth, nearestTie));
    farthestTie = hn::Max(farthestTie, hn::IfThenElse(isTie, depth, farthestTie));
    hn::StoreInterleaved2(hn::BitCast(words, depth), hn::LoadU(words, &records[i]), words, &items[i].key);
  }
  return {static_cast<std::uint32_t>(count), spanOf(nearest, farthest), spanOf(nearestTie, farthestTie)};
}

/// By the widest vectors that fit.
template <std::size_t kFloats>
HWY_INLINE void copyFloats(const float* from, float* to) {
  const hn::CappedTag<float, std::bit_floor(kFloats)> widest;
  constexpr std::size_t kCopied = hn::MaxLanes(widest);
  hn::StoreU(hn::LoadU(widest, from), widest, to);
  if constexpr (kCopied < kFloats) copyFloats<kFloats - kCopied>(from + kCopied, to + kCopied);
}

template <class Record>
HWY_INLINE void copyRecord(const Record& from, Record& to) {
  copyFloats<sizeof(Record) / sizeof(float)>(reinterpret_cast<const float*>(&from), reinterpret_cast<float*>(&to));
}

void copySprites(std::span<const std::uint32_t> order, SpriteArrays from, SpriteArrays to) {
  // The reads are all over memory, so many have to be on their way at once.
  constexpr std::size_t kFetchedAhead = 24;
  // Details are listed for a loop of their own, since a branch on the depth order can't be predicted.
  std::array<std::uint16_t, kCopiesInTask + kFetchedAhead> detailed;
  std::size_t detailCount = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (HWY_LIKELY(i + kFetchedAhead < order.size())) {
      const Sprite& coming = from.sprites[order[i + kFetchedAhead] & kIndexBits];
      prefetch(&coming.position);
      prefetch(&coming.color.a);
    }
    const std::uint32_t record = order[i];
    copyRecord(from.sprites[record & kIndexBits], to.sprites[i]);
    detailed[detailCount] = static_cast<std::uint16_t>(i);
    detailCount += (record & kDetailBit) != 0 ? 1 : 0;
  }
  std::fill_n(&detailed[detailCount], kFetchedAhead, 0);
  for (std::size_t i = 0; i < detailCount; ++i) {
    prefetch(from.details + (order[detailed[i + kFetchedAhead]] & kIndexBits));
    copyRecord(from.details[order[detailed[i]] & kIndexBits], to.details[detailed[i]]);
  }
}
