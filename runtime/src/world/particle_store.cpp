#include "world/particle_store.h"

#include <cstring>

namespace motes {

std::size_t ParticleStore::bytes(std::uint32_t streams) const {
  return std::size_t{held_} * streams * sizeof(Lanes) + tableSize_ * sizeof(float*);
}

std::uint32_t ParticleStore::grow(Pool& pool, std::uint32_t streams, std::uint32_t count) {
  while (held_ * kChunkLanes < size_ + count) {
    if (held_ == tableSize_) {
      const std::uint32_t larger = std::max<std::uint32_t>(8, 2 * tableSize_);
      auto* table = reinterpret_cast<float**>(pool.tryAllocate(larger * sizeof(float*)));
      if (!table) break;
      std::copy_n(chunks_, held_, table);
      pool.release(reinterpret_cast<std::byte*>(chunks_));
      chunks_ = table;
      tableSize_ = larger;
    }
    std::byte* chunk = pool.tryAllocate(streams * sizeof(Lanes));
    if (!chunk) break;
    chunks_[held_++] = reinterpret_cast<float*>(chunk);
  }
  count = std::min(count, held_ * kChunkLanes - size_);
  size_ += count;
  return count;
}

std::uint32_t ParticleStore::append(Pool& pool, std::uint32_t streams, const float* rows, std::uint32_t count) {
  std::uint32_t next = size_;
  count = grow(pool, streams, count);
  while (next < size_) {
    float* to = particle(next);
    const bool wholeChunk = next % kChunkLanes == 0 && size_ - next >= kChunkLanes;
    if (wholeChunk) {
      for (std::uint32_t stream = 0; stream < streams; ++stream) {
        std::memcpy(to + stream * kChunkLanes, rows + stream * kBatchLanes, sizeof(Lanes));
      }
    } else {
      for (std::uint32_t stream = 0; stream < streams; ++stream) to[stream * kChunkLanes] = rows[stream * kBatchLanes];
    }
    const std::uint32_t copied = wholeChunk ? kChunkLanes : 1;
    next += copied;
    rows += copied;
  }
  return count;
}

void ParticleStore::releaseUnused(Pool& pool) {
  while (held_ > chunkCount()) pool.release(reinterpret_cast<std::byte*>(chunks_[--held_]));
  if (held_ > 0) return;
  pool.release(reinterpret_cast<std::byte*>(chunks_));
  chunks_ = nullptr;
  tableSize_ = 0;
}

}  // namespace motes
