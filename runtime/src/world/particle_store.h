// The particles of one emitter of one instance, packed into chunks from the pool.
#pragma once

#include <algorithm>
#include <cstdint>

#include "program/program.h"
#include "world/pool.h"

namespace motes {

/// It doesn't know its pool or its count of streams, because there is one for every emitter of every instance.
class ParticleStore {
 public:
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::uint32_t chunkCount() const { return (size_ + kChunkLanes - 1) / kChunkLanes; }
  [[nodiscard]] float* chunk(std::uint32_t place) const { return chunks_[place]; }
  [[nodiscard]] float* const* chunks() const { return chunks_; }
  [[nodiscard]] int lanesIn(std::uint32_t place) const {
    return static_cast<int>(std::min<std::uint32_t>(kChunkLanes, size_ - place * kChunkLanes));
  }
  /// A particle's first stream. Each of the others is kChunkLanes further on.
  [[nodiscard]] float* particle(std::uint32_t index) const {
    return chunks_[index / kChunkLanes] + index % kChunkLanes;
  }
  [[nodiscard]] float& at(std::uint32_t index, std::uint32_t stream) const {
    return particle(index)[stream * kChunkLanes];
  }
  [[nodiscard]] std::size_t bytes(std::uint32_t streams) const;

  /// Adds particles whose streams are not yet set, and returns how many the pool had room for.
  std::uint32_t grow(Pool& pool, std::uint32_t streams, std::uint32_t count);
  /// Adds particles from rows of kBatchLanes, one for each stream, and returns how many the pool had room for.
  std::uint32_t append(Pool& pool, std::uint32_t streams, const float* rows, std::uint32_t count);
  /// The last particle takes its place.
  void remove(std::uint32_t index, std::uint32_t streams) {
    const float* from = particle(--size_);
    float* to = particle(index);
    for (std::uint32_t at = 0; at < streams * kChunkLanes; at += kChunkLanes) to[at] = from[at];
  }
  /// Keeps the chunks, until `shrink`.
  void clear() { size_ = 0; }
  /// Gives back the chunks that hold nothing.
  void shrink(Pool& pool) {
    if (held_ > chunkCount() || (held_ == 0 && chunks_)) releaseUnused(pool);
  }

 private:
  void releaseUnused(Pool& pool);

  float** chunks_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t held_ = 0;  ///< Chunks.
  std::uint32_t tableSize_ = 0;
};

}  // namespace motes
