// A game's allocator, which keeps count and can run out.
#pragma once

#include <algorithm>
#include <memory_resource>
#include <new>

#include "heap_hook.h"

namespace motes::test {

struct Arena final : std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (failures.takeTurn() || held + bytes > limit) throw std::bad_alloc();
    void* block = std::pmr::new_delete_resource()->allocate(bytes, alignment);
    held += bytes;
    peak = std::max(peak, held);
    return block;
  }
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    held -= bytes;
    std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  Failures failures;
  std::size_t held = 0, peak = 0, limit = SIZE_MAX;
};

}  // namespace motes::test
