// All the memory that a world takes from the game, kept within Budget::bytes.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <mutex>

#include "world/pool.h"

namespace motes {

/// Lets the game's resource be called from several jobs, one at a time, and refuses to go past a limit.
class LimitedResource final : public std::pmr::memory_resource {
 public:
  explicit LimitedResource(std::pmr::memory_resource* upstream) : upstream_(upstream) {}

  void setLimit(std::size_t bytes) { limit_ = bytes; }
  [[nodiscard]] std::size_t limit() const { return limit_; }
  [[nodiscard]] std::size_t heldBytes() const { return held_; }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::pmr::memory_resource* upstream_;
  std::mutex mutex_;
  std::size_t held_ = 0, limit_ = SIZE_MAX;
};

/// As a resource it serves everything but particles, which come from its pool: instances, cells, events and scratch.
/// Births stop a little short of the limit, so that the rest can still grow, and the rest takes back the pool's empty
/// slabs when it must.
class WorldMemory final : public std::pmr::memory_resource {
 public:
  explicit WorldMemory(std::pmr::memory_resource* upstream) : host_(upstream), pool_(&host_) {}

  [[nodiscard]] Pool& pool() { return pool_; }
  void setLimit(std::size_t bytes);
  /// The pool's included.
  [[nodiscard]] std::size_t heldBytes() const { return host_.heldBytes(); }
  /// How many allocations it has had to refuse, the pool's left out.
  [[nodiscard]] std::uint64_t failures() const { return failures_; }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
  void limitPool();

  LimitedResource host_;
  Pool pool_;
  std::mutex mutex_;
  std::size_t heldOutsidePool_ = 0;
  std::uint64_t failures_ = 0;
};

}  // namespace motes
