#include "world/batches.h"

namespace motes {
namespace {

constexpr std::size_t kFetchedAhead = 8;

}  // namespace

std::uint32_t BatchGroup::takeFromPage(const ChunkRange& range, std::uint32_t chunkIndex) {
  const std::uint32_t inPage = chunkIndex % kPageChunks;
  chunkCount_ = std::min(range.end - chunkIndex, kPageChunks - inPage);
  ownerCount_ = 1;
  page_ = {range.store->pageOf(chunkIndex), inPage * kChunkLanes};
  outgrowsCache_ = range.store->bytes() > kLargestCached;
  uniforms_[0] = range.instance->uniforms;
  instances_[0] = range.instance;
  indexShifts_[0] = chunkIndex * kChunkLanes;
  owners_.fill(0);
  counts_.fill(kChunkLanes);
  counts_[chunkCount_ - 1] = static_cast<std::uint8_t>(range.store->lanesIn(chunkIndex + chunkCount_ - 1));
  return chunkCount_;
}

void BatchGroup::takeNext(std::span<const ChunkRange>& ranges, std::uint32_t& chunkIndex) {
  // Copies, since a store to `counts_` could be to anything, as far as the compiler knows.
  const ChunkRange* from = ranges.data();
  const ChunkRange* const last = from + ranges.size() - 1;
  std::uint32_t next = chunkIndex, taken = 0, owner = 0;
  // With no loop, which couldn't be predicted. What is written past a range's end is overwritten by the next.
  const auto fillBytes = [](std::uint8_t* to, std::uint32_t byte) { std::memset(to, static_cast<int>(byte), 8); };
  while (owner < kPrologueLanes && taken < kMostChunks) {
    const ChunkRange range = *from;
    const ChunkRange& coming = *std::min(from + kFetchedAhead, last);
    prefetch(coming.store);
    prefetch(&coming.instance->uniforms);
    if (next < range.store->pagedChunks() && next < range.end) [[unlikely]] {
      if (taken > 0) break;
      chunkIndex = next + takeFromPage(range, next);
      ranges = {from + (chunkIndex == range.end ? 1 : 0), last + 1};
      if (chunkIndex == range.end && !ranges.empty()) chunkIndex = ranges[0].first;
      return;
    }
    if (const std::uint32_t count = std::min(range.end - next, kMostChunks - taken); count > 0) [[likely]] {
      float* const* const chunks = range.store->looseFrom(next);
      const auto lanesInLast = static_cast<std::uint8_t>(range.store->lanesIn(next + count - 1));
      uniforms_[owner] = range.instance->uniforms;
      prefetch(uniforms_[owner]);
      instances_[owner] = range.instance;
      indexShifts_[owner] = (next - taken) * kChunkLanes;
      chunks_[taken] = chunks[0];
      chunks_[taken + count / 2] = chunks[count / 2];
      chunks_[taken + count - 1] = chunks[count - 1];
      fillBytes(&owners_[taken], owner);
      fillBytes(&counts_[taken], kChunkLanes);
      if (count > 3) {
        for (std::uint32_t i = 0; i < count; ++i)
          chunks_[taken + i] = chunks[i], owners_[taken + i] = static_cast<std::uint8_t>(owner),
                          counts_[taken + i] = kChunkLanes;
      }
      taken += count;
      counts_[taken - 1] = lanesInLast;
      ++owner;
      next += count;
      if (next < range.end) break;
    }
    if (from++ == last) break;
    next = from->first;
  }
  std::fill_n(&chunks_[taken], kBatchChunks, nullptr);
  std::memset(&owners_[taken], 0, kBatchChunks);
  std::memset(&counts_[taken], 0, kBatchChunks);
  chunkCount_ = taken;
  ownerCount_ = owner;
  page_ = {};
  outgrowsCache_ = false;
  ranges = {from, last + 1};
  chunkIndex = next;
}

}  // namespace motes
