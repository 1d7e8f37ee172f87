#include "base/heap.h"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace motes {

#ifdef __linux__

namespace {

class HugePageHeap final : public std::pmr::memory_resource {
  static std::size_t alignmentFor(std::size_t bytes, std::size_t wanted) {
    return bytes < kHugePageBytes ? wanted : kHugePageBytes;
  }

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    void* block = std::pmr::new_delete_resource()->allocate(bytes, alignmentFor(bytes, alignment));
    // Only a hint, so a refusal doesn't matter.
    if (bytes >= kHugePageBytes) madvise(block, bytes - bytes % kHugePageBytes, MADV_HUGEPAGE);
    return block;
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignmentFor(bytes, alignment));
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

std::pmr::memory_resource* heap() {
  // Never destroyed, since a game's own statics may hold a world.
  alignas(HugePageHeap) static std::byte room[sizeof(HugePageHeap)];
  static auto* const resource = new (room) HugePageHeap;
  return resource;
}

#else

std::pmr::memory_resource* heap() { return std::pmr::new_delete_resource(); }

#endif

}  // namespace motes
