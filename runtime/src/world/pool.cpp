#include "world/pool.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <new>
#include <span>

#include "base/heap.h"
#include "base/out_of_memory.h"

namespace motes {
namespace {

/// From this size on, the pool takes its slabs from the host a huge page at a time.
constexpr std::size_t kLargePool = kHugePageBytes;
constexpr std::size_t kSlabsInHugePage = kHugePageBytes / (Pool::kLine + Pool::kSlabBytes);

}  // namespace

/// The header of a slab. The slab's blocks follow it in memory.
struct alignas(Pool::kLine) Pool::Slab {
  std::size_t bytes = 0, blockBytes = 0;
  std::size_t fresh = 0;  ///< Where the blocks that have never been used begin.
  FreeBlock* free = nullptr;
  Slab* previous = nullptr;
  Slab* next = nullptr;
  std::uint32_t inUse = 0, sizeClass = 0;
  /// How many slabs came from the host in one piece with this one, if it is the first of them; otherwise 0.
  std::size_t leads = 0;

  std::byte* blocks() { return reinterpret_cast<std::byte*>(this + 1); }
  [[nodiscard]] std::size_t bytesFromHost() const { return leads > 1 ? kHugePageBytes : sizeof(Slab) + bytes; }
  [[nodiscard]] bool isFull() const { return !free && fresh + blockBytes > bytes; }
};

Pool::Pool(std::pmr::memory_resource* upstream) : upstream_(upstream), slabs_(upstream) {}

Pool::~Pool() {
  for (std::size_t i = 0; i < slabs_.size();) {
    Slab* first = slabs_[i];
    i += first->leads;
    upstream_->deallocate(first, first->bytesFromHost(), kLine);
  }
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
    if (!slab && addSpares(slabBytes, limit)) slab = takeSpare(slabBytes);
    if (!slab) return nullptr;
    *slab = {.bytes = slabBytes, .blockBytes = blockBytes, .sizeClass = sizeClass, .leads = slab->leads};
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
  Slab* slab = slabOf(block);
  if (slab->isFull()) link(withRoom_[slab->sizeClass], slab);
  slab->free = new (block) FreeBlock{slab->free};
  used_ -= slab->blockBytes;
  if (--slab->inUse > 0) return;
  unlink(withRoom_[slab->sizeClass], slab);
  link(spares_, slab);
}

void Pool::reserve(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  while (held_ < bytes && addSpares(kSlabBytes, limit_)) {
  }
}

bool Pool::trim() {
  const std::lock_guard lock(mutex_);
  const std::size_t before = held_;
  dropSpares();
  return held_ < before;
}

Pool::Slab* Pool::slabOf(const std::byte* block) const {
  // A binary search without branches, which a processor would guess wrong half of the time.
  Slab* const* first = slabs_.data();
  for (std::size_t count = slabs_.size(); count > 1; count -= count / 2)
    first += std::less_equal()(first[count / 2]->blocks(), block) ? count / 2 : 0;
  return *first;
}

Pool::Slab* Pool::takeSpare(std::size_t bytes) {
  Slab* slab = spares_;
  while (slab && slab->bytes != bytes) slab = slab->next;
  if (slab) unlink(spares_, slab);
  return slab;
}

bool Pool::addSpares(std::size_t bytes, std::size_t limit) {
  const auto add = [&](std::size_t count) {
    if (held_ + count * bytes > limit) return false;
    const Slab first{.bytes = bytes, .leads = count};
    std::byte* memory = nullptr;
    const bool fits = fitsInMemory([&] {
      if (slabs_.size() + count > slabs_.capacity()) slabs_.reserve(2 * slabs_.size() + count + 64);
      memory = static_cast<std::byte*>(upstream_->allocate(first.bytesFromHost(), kLine));
    });
    if (!fits) return false;
    const auto index = std::ranges::upper_bound(slabs_, memory, std::less(), &Slab::blocks) - slabs_.begin();
    slabs_.insert(slabs_.begin() + index, count, nullptr);
    for (std::size_t i = count; i-- > 0;) {
      Slab* slab = new (memory + i * (sizeof(Slab) + bytes)) Slab(i == 0 ? first : Slab{.bytes = bytes});
      link(spares_, slabs_[index + i] = slab);
    }
    held_ += count * bytes;
    return true;
  };
  return (bytes == kSlabBytes && held_ >= kLargePool && add(kSlabsInHugePage)) || add(1);
}

void Pool::dropSpares() {
  if (!spares_) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < slabs_.size();) {
    const std::span<Slab* const> piece(&slabs_[i], slabs_[i]->leads);
    i += piece.size();
    if (std::ranges::any_of(piece, &Slab::inUse)) {
      for (Slab* slab : piece) slabs_[kept++] = slab;
      continue;
    }
    for (Slab* slab : piece) unlink(spares_, slab);
    held_ -= piece.size() * piece[0]->bytes;
    upstream_->deallocate(piece[0], piece[0]->bytesFromHost(), kLine);
  }
  slabs_.resize(kept);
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
