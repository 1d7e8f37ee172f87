#include "world/batches.h"

namespace motes {
namespace {

constexpr std::size_t kFetchedAhead = 6;
/// The cache lines of the uniforms that every effect has.
constexpr int kUniformLines = (uniforms::kParameters + kChunkLanes - 1) / kChunkLanes;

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
  outgrowsCache = range.store->bytes() > kLargestCached;
  owners = {};
  uniforms[0] = range.instance->uniforms;
  instances[0] = range.instance;
  indexShifts[0] = chunkIndex * kChunkLanes;
  counts = kFull;
  counts[count - 1] = static_cast<std::uint8_t>(range.store->lanesIn(chunkIndex + count - 1));
  return count;
}

void SourcedBatch::takeNext(std::span<const ChunkRange>& ranges, std::uint32_t& chunkIndex) {
  // Copies, since a store to `counts` could be to anything, as far as the compiler knows.
  std::span<const ChunkRange> rest = ranges;
  std::uint32_t next = chunkIndex, taken = 0;
  std::uint8_t owner = 0;
  page = {};
  owners = {};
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
      const std::uint32_t count = std::min(range.end - next, kBatchChunks - taken);
      const float* const shared = uniforms[owner] = range.instance->uniforms;
      for (int line = 0; line < kUniformLines; ++line) prefetch(shared + line * kChunkLanes);
      instances[owner] = range.instance;
      indexShifts[owner] = (next - taken) * kChunkLanes;
      // The ends are copied first, so that for the usual one or two chunks no loop has to be predicted.
      float* const* const from = range.store->looseFrom(next);
      const auto take = [&](std::uint32_t i) {
        chunks[taken + i] = from[i];
        owners[taken + i] = owner;
      };
      take(0);
      take(count - 1);
      for (std::uint32_t i = 1; i + 1 < count; ++i) take(i);
      ++owner;
      taken += count;
      next += count;
      counts[taken - 1] = static_cast<std::uint8_t>(range.store->lanesIn(next - 1));
      if (next < range.end) break;
    }
    rest = rest.subspan(1);
    if (!rest.empty()) next = rest[0].first;
  }
  size = static_cast<int>(taken);
  ranges = rest;
  chunkIndex = next;
}

}  // namespace motes
