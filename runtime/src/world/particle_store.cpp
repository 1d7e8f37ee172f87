#include "world/particle_store.h"

#include <cstring>

namespace motes {
namespace {

template <class T>
T* take(Pool& pool, std::size_t count) {
  return reinterpret_cast<T*>(pool.tryAllocate(count * sizeof(T)));
}

template <class T>
void giveBack(Pool& pool, T* block) {
  pool.release(reinterpret_cast<std::byte*>(block));
}

}  // namespace

std::uint32_t ParticleStore::grow(Pool& pool, std::uint32_t streams, std::uint32_t count) {
  streams_ = static_cast<std::uint16_t>(streams);
  while (held_ * kChunkLanes < size_ + count && addChunk(pool)) {
  }
  count = std::min(count, held_ * kChunkLanes - size_);
  size_ += count;
  return count;
}

bool ParticleStore::addChunk(Pool& pool) {
  if (held_ - pagedChunks() == kPageChunks && !gatherIntoPage(pool)) return false;
  const std::uint32_t loose = held_ - pagedChunks();
  if (!makeRoomInTable(pool, loose + 1)) return false;
  auto* const chunk = take<float>(pool, std::size_t{streams_} * kChunkLanes);
  if (!chunk) return false;
  (tableSize_ > 0 ? table_[loose] : few_[loose]) = chunk;
  ++held_;
  return true;
}

bool ParticleStore::gatherIntoPage(Pool& pool) {
  const std::uint32_t first = kPageChunks + pages_ * streams_;
  if (!makeRoomInTable(pool, first + streams_)) return false;
  float** page = table_ + first;
  for (std::uint32_t stream = 0; stream < streams_; ++stream) {
    page[stream] = take<float>(pool, kPageLanes);
    if (page[stream]) continue;
    while (stream > 0) giveBack(pool, page[--stream]);
    return false;
  }
  for (std::uint32_t chunk = 0; chunk < kPageChunks; ++chunk) {
    for (std::uint32_t stream = 0; stream < streams_; ++stream) {
      std::memcpy(page[stream] + chunk * kChunkLanes, table_[chunk] + stream * kChunkLanes, sizeof(Lanes));
    }
    giveBack(pool, table_[chunk]);
  }
  ++pages_;
  return true;
}

bool ParticleStore::makeRoomInTable(Pool& pool, std::uint32_t entries) {
  const std::uint32_t room = std::max<std::uint32_t>(tableSize_, std::tuple_size_v<decltype(few_)>);
  if (entries <= room) return true;
  const std::uint32_t larger = std::max({8U, 2 * tableSize_, entries});
  auto* grown = take<float*>(pool, larger);
  if (!grown) return false;
  std::copy_n(table(), room, grown);
  if (tableSize_ > 0) giveBack(pool, table_);
  table_ = grown;
  tableSize_ = larger;
  return true;
}

std::uint32_t ParticleStore::append(Pool& pool, std::uint32_t streams, const float* rows, std::uint32_t count) {
  std::uint32_t next = size_;
  count = grow(pool, streams, count);
  while (next < size_) {
    const std::uint32_t chunkIndex = next / kChunkLanes;
    std::uint32_t copied = 1;
    if (chunkIndex < pagedChunks()) {
      copied = std::min(size_ - next, kPageLanes - next % kPageLanes);
      for (std::uint32_t stream = 0; stream < streams; ++stream) {
        std::copy_n(rows + stream * kRowStride, copied, &at(next, stream));
      }
    } else if (float* to = &at(next, 0); next % kChunkLanes == 0 && size_ - next > 2) {
      copied = kChunkLanes;
      for (std::uint32_t stream = 0; stream < streams; ++stream) {
        std::memcpy(to + stream * kChunkLanes, rows + stream * kRowStride, sizeof(Lanes));
      }
    } else {
      for (std::uint32_t stream = 0; stream < streams; ++stream) to[stream * kChunkLanes] = rows[stream * kRowStride];
    }
    next += copied;
    rows += copied;
  }
  return count;
}

void ParticleStore::releaseUnused(Pool& pool) {
  while (held_ > std::max(chunkCount(), pagedChunks())) giveBack(pool, *looseFrom(--held_));
  for (; pages_ > 0 && pagedChunks() - kPageChunks >= chunkCount(); --pages_) {
    held_ -= kPageChunks;
    for (std::uint32_t stream = 0; stream < streams_; ++stream) giveBack(pool, pageOf(held_)[stream]);
  }
  if (held_ > 0 || tableSize_ == 0) return;
  giveBack(pool, table_);
  few_ = {};
  tableSize_ = 0;
}

}  // namespace motes
