#include "world/batches.h"

namespace motes {
namespace {

constexpr std::size_t kFetchedAhead = 6;

/// Copied, because GCC 12 calls memset to fill even so few bytes.
constexpr LaneCounts kFull = [] {
  LaneCounts counts{};
  counts.fill(kChunkLanes);
  return counts;
}();

}  // namespace

std::uint32_t SourcedBatch::takeFromPage(const ChunkRange& range, std::uint32_t chunkIndex) {
  const std::uint32_t inPage = chunkIndex % kPageChunks;
  const auto count = std::min<std::uint32_t>({kBatchChunks, range.end - chunkIndex, kPageChunks - inPage});
  size = static_cast<int>(count);
  page = {range.store->pageOf(chunkIndex), inPage * kChunkLanes};
  isMixed = false;
  outgrowsCache = range.store->bytes() > kLargestCached;
  uniforms.fill(range.instance->uniforms);
  instances.fill(range.instance);
  counts = kFull;
  counts[count - 1] = static_cast<std::uint8_t>(range.store->lanesIn(chunkIndex + count - 1));
  for (std::uint32_t i = 0; i < kBatchChunks; ++i) chunkIndices[i] = chunkIndex + i;
  return count;
}

void SourcedBatch::takeNext(std::span<const ChunkRange>& ranges, std::uint32_t& chunkIndex) {
  // Copies, since a store to `counts` could be to anything, as far as the compiler knows.
  std::span<const ChunkRange> rest = ranges;
  std::uint32_t next = chunkIndex, taken = 0;
  page = {};
  counts = kFull;
  while (taken < kBatchChunks && !rest.empty()) {
    const ChunkRange range = rest[0];
    // What a range leads to is fetched a link at a time, each well before it is followed.
    if (rest.size() > 2 * kFetchedAhead) {
      prefetch(rest[2 * kFetchedAhead].store);
      prefetch(&rest[2 * kFetchedAhead].instance->uniforms);
      rest[kFetchedAhead].store->prefetchTable();
    }
    if (next < range.end) {
      if (next < range.store->pagedChunks()) {
        if (taken > 0) break;
        ranges = rest;
        chunkIndex = next + takeFromPage(range, next);
        return;
      }
      const std::uint32_t end = std::min(range.end, next + kBatchChunks - taken);
      const float* const shared = range.instance->uniforms;
      prefetch(shared);
      prefetch(shared + kChunkLanes);
      prefetch(shared + 2 * kChunkLanes);
      for (float* const* chunk = range.store->looseFrom(next); next < end; ++next, ++taken) {
        chunks[taken] = *chunk++;
        uniforms[taken] = shared;
        instances[taken] = range.instance;
        chunkIndices[taken] = next;
      }
      counts[taken - 1] = static_cast<std::uint8_t>(range.store->lanesIn(end - 1));
      if (next < range.end) break;
    }
    rest = rest.subspan(1);
    if (!rest.empty()) next = rest[0].first;
  }
  size = static_cast<int>(taken);
  // An instance's ranges are neighbours.
  isMixed = taken > 0 && uniforms[0] != uniforms[taken - 1];
  ranges = rest;
  chunkIndex = next;
}

}  // namespace motes
