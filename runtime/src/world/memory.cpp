#include "world/memory.h"

#include <algorithm>
#include <new>

#include "base/out_of_memory.h"

namespace motes {

void* LimitedResource::do_allocate(std::size_t bytes, std::size_t alignment) {
  const std::lock_guard lock(mutex_);
  if (bytes > limit_ - std::min(held_, limit_)) throw std::bad_alloc();
  void* block = upstream_->allocate(bytes, alignment);
  held_ += bytes;
  return block;
}

void LimitedResource::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  const std::lock_guard lock(mutex_);
  upstream_->deallocate(block, bytes, alignment);
  held_ -= bytes;
}

void WorldMemory::setLimit(std::size_t bytes) {
  host_.setLimit(bytes);
  limitPool();
}

void WorldMemory::limitPool() {
  const std::size_t withoutHeadroom = host_.limit() - host_.limit() / 16;
  pool_.setLimit(withoutHeadroom - std::min(heldOutsidePool_, withoutHeadroom));
}

void* WorldMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
  const std::lock_guard lock(mutex_);
  void* block = nullptr;
  const auto take = [&] { block = host_.allocate(bytes, alignment); };
  if (!fitsInMemory(take) && !(pool_.trim() && fitsInMemory(take))) {
    ++failures_;
    throw std::bad_alloc();
  }
  heldOutsidePool_ += bytes;
  limitPool();
  return block;
}

void WorldMemory::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  const std::lock_guard lock(mutex_);
  host_.deallocate(block, bytes, alignment);
  heldOutsidePool_ -= bytes;
  limitPool();
}

}  // namespace motes
