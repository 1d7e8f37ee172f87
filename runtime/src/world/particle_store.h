// The particles of one emitter of one instance, in blocks from the pool.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/prefetch.h"
#include "cpu/executable.h"
#include "world/pool.h"

namespace motes {

/// Whole pages come first, and loose chunks hold the rest, so a small store has no page and a large one little slack.
/// A store keeps no pointer to its pool, because there is one for every emitter of every instance.
class ParticleStore {
 public:
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::uint32_t chunkCount() const { return (size_ + kChunkLanes - 1) / kChunkLanes; }
  /// The chunks before this one are parts of pages.
  [[nodiscard]] std::uint32_t pagedChunks() const { return pages_ * kPageChunks; }
  /// The page that holds a chunk: where each of its streams starts.
  [[nodiscard]] float* const* pageOf(std::uint32_t chunkIndex) const {
    return table_ + kPageChunks + chunkIndex / kPageChunks * streams_;
  }
  /// A chunk that is in no page, and those after it. In each, one stream follows another.
  [[nodiscard]] float* const* looseFrom(std::uint32_t chunkIndex) const {
    return table() + (chunkIndex - pagedChunks());
  }
  [[nodiscard]] int lanesIn(std::uint32_t chunkIndex) const {
    return static_cast<int>(std::min<std::uint32_t>(kChunkLanes, size_ - chunkIndex * kChunkLanes));
  }
  [[nodiscard]] float& at(std::uint32_t index, std::uint32_t stream) const {
    const std::uint32_t chunkIndex = index / kChunkLanes;
    return chunkIndex < pagedChunks() ? pageOf(chunkIndex)[stream][index % kPageLanes]
                                      : (*looseFrom(chunkIndex))[stream * kChunkLanes + index % kChunkLanes];
  }
  void prefetchParticle(std::uint32_t index) const {
    visitStreams(index, [&](auto streamOf) {
      for (std::uint32_t stream = 0; stream < streams_; ++stream) prefetch(streamOf(stream));
    });
  }
  [[nodiscard]] std::size_t bytes() const {
    return std::size_t{held_} * streams_ * sizeof(Lanes) + tableSize_ * sizeof(float*);
  }

  /// Adds particles whose streams are not yet set, and returns how many the pool had room for.
  std::uint32_t grow(Pool& pool, std::uint32_t streams, std::uint32_t count);
  /// Adds particles from rows kRowStride apart, one for each stream, and returns how many the pool had room for.
  std::uint32_t append(Pool& pool, std::uint32_t streams, const float* rows, std::uint32_t count);
  /// The last particle fills the gap.
  void remove(std::uint32_t index) {
    visitStreams(--size_, [&](auto from) {
      visitStreams(index, [&](auto to) {
        for (std::uint32_t stream = 0; stream < streams_; ++stream) *to(stream) = *from(stream);
      });
    });
  }
  /// Keeps the memory, until `shrink`.
  void clear() { size_ = 0; }
  /// Gives back the chunks and pages that hold nothing.
  void shrink(Pool& pool) {
    if (held_ > chunkCount() || (held_ == 0 && tableSize_ > 0)) releaseUnused(pool);
  }
  /// Removes the particles, and gives their memory back.
  void release(Pool& pool) {
    clear();
    shrink(pool);
  }

 private:
  /// Gives `visit` a function from a stream to the particle's address in it.
  template <class Visit>
  void visitStreams(std::uint32_t index, Visit visit) const {
    if (const std::uint32_t chunkIndex = index / kChunkLanes; chunkIndex < pagedChunks()) {
      visit([page = pageOf(chunkIndex), lane = index % kPageLanes](std::size_t stream) { return page[stream] + lane; });
    } else {
      visit([first = *looseFrom(chunkIndex) + index % kChunkLanes](std::size_t stream) {
        return first + stream * kChunkLanes;
      });
    }
  }
  bool addChunk(Pool& pool);
  bool gatherIntoPage(Pool& pool);
  bool makeRoomInTable(Pool& pool, std::uint32_t entries);
  void releaseUnused(Pool& pool);

  /// The loose chunks and, from kPageChunks on, the streams of each page.
  [[nodiscard]] float* const* table() const { return tableSize_ > 0 ? table_ : few_.data(); }

  /// Most stores are tiny. Until one outgrows `few_` it has no table, which saves a wait for memory in every pass.
  union {
    std::array<float*, 2> few_{};
    float** table_;
  };
  std::uint32_t size_ = 0;
  std::uint32_t held_ = 0;  ///< Chunks, those of pages included.
  std::uint32_t tableSize_ = 0;
  std::uint16_t pages_ = 0, streams_ = 0;
};

}  // namespace motes
