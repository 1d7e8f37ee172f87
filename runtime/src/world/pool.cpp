#include "world/pool.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <new>

namespace motes {

void* LockedResource::do_allocate(std::size_t bytes, std::size_t alignment) {
  const std::lock_guard lock(mutex_);
  return upstream_->allocate(bytes, alignment);
}

void LockedResource::do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) {
  const std::lock_guard lock(mutex_);
  upstream_->deallocate(memory, bytes, alignment);
}

/// Its blocks follow it in memory.
struct alignas(Pool::kLine) Pool::Slab {
  std::size_t bytes = 0, blockBytes = 0;
  std::size_t fresh = 0;  ///< Where the blocks that have never been used begin.
  FreeBlock* free = nullptr;
  Slab* previous = nullptr;
  Slab* next = nullptr;
  std::uint32_t inUse = 0, sizeClass = 0;

  std::byte* blocks() { return reinterpret_cast<std::byte*>(this + 1); }
  [[nodiscard]] bool isFull() const { return !free && fresh + blockBytes > bytes; }
};

Pool::Pool(std::pmr::memory_resource* upstream) : upstream_(upstream), slabs_(upstream) {}

Pool::~Pool() {
  for (Slab* slab : slabs_) upstream_->deallocate(slab, sizeof(Slab) + slab->bytes, kLine);
}

std::byte* Pool::allocate(std::size_t bytes, std::size_t limit) {
  const std::size_t lines = std::max<std::size_t>((bytes + kLine - 1) / kLine, 1);
  const std::size_t blockBytes = (lines <= 64 ? lines : std::bit_ceil(lines)) * kLine;
  const auto sizeClass = static_cast<std::uint32_t>(lines <= 64 ? lines - 1 : 57 + std::bit_width(lines - 1));

  const std::lock_guard lock(mutex_);
  Slab* slab = withRoom_[sizeClass];
  if (!slab) {
    const std::size_t slabBytes = std::max(blockBytes, kSlabBytes);
    slab = takeSpare(slabBytes);
    if (!slab && held_ + slabBytes > limit) dropSpares();
    if (!slab && held_ + slabBytes <= limit) slab = addSlab(slabBytes);
    if (!slab) return nullptr;
    *slab = {.bytes = slabBytes, .blockBytes = blockBytes, .sizeClass = sizeClass};
    link(withRoom_[sizeClass], slab);
  }

  std::byte* block = reinterpret_cast<std::byte*>(slab->free);
  if (block) {
    slab->free = slab->free->next;
  } else {
    block = slab->blocks() + slab->fresh;
    slab->fresh += blockBytes;
  }
  ++slab->inUse;
  used_ += blockBytes;
  if (slab->isFull()) unlink(withRoom_[sizeClass], slab);
  return block;
}

void Pool::release(std::byte* block) {
  if (!block) return;
  const std::lock_guard lock(mutex_);
  Slab* slab = *(std::ranges::upper_bound(slabs_, block, std::less(), [](Slab* each) { return each->blocks(); }) - 1);
  if (slab->isFull()) link(withRoom_[slab->sizeClass], slab);
  slab->free = new (block) FreeBlock{slab->free};
  used_ -= slab->blockBytes;
  if (--slab->inUse > 0) return;
  unlink(withRoom_[slab->sizeClass], slab);
  link(spares_, slab);
}

void Pool::reserve(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  while (held_ < bytes && held_ + kSlabBytes <= limit_) {
    Slab* slab = addSlab(kSlabBytes);
    if (!slab) return;
    link(spares_, slab);
  }
}

void Pool::trim() {
  const std::lock_guard lock(mutex_);
  dropSpares();
}

Pool::Slab* Pool::takeSpare(std::size_t bytes) {
  Slab* slab = spares_;
  while (slab && slab->bytes != bytes) slab = slab->next;
  if (slab) unlink(spares_, slab);
  return slab;
}

Pool::Slab* Pool::addSlab(std::size_t bytes) {
  try {
    if (slabs_.size() == slabs_.capacity()) slabs_.reserve(2 * slabs_.size() + 64);
    Slab* slab = new (upstream_->allocate(sizeof(Slab) + bytes, kLine)) Slab{.bytes = bytes};
    slabs_.insert(std::ranges::upper_bound(slabs_, slab, std::less()), slab);
    held_ += bytes;
    return slab;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void Pool::dropSpares() {
  if (!spares_) return;
  std::erase_if(slabs_, [](const Slab* slab) { return slab->inUse == 0; });
  while (Slab* slab = spares_) {
    spares_ = slab->next;
    held_ -= slab->bytes;
    upstream_->deallocate(slab, sizeof(Slab) + slab->bytes, kLine);
  }
}

void Pool::link(Slab*& list, Slab* slab) {
  slab->previous = nullptr;
  slab->next = list;
  if (list) list->previous = slab;
  list = slab;
}

void Pool::unlink(Slab*& list, Slab* slab) {
  (slab->previous ? slab->previous->next : list) = slab->next;
  if (slab->next) slab->next->previous = slab->previous;
}

}  // namespace motes
