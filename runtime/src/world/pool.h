// The world's memory for particles. It grows to its high-water mark, so a steady frame allocates nothing.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <limits>
#include <memory_resource>
#include <mutex>
#include <vector>

namespace motes {

/// Hands out blocks of whole cache lines from slabs. A slab serves one size until it is empty again. Any thread may
/// allocate and release.
class Pool {
 public:
  static constexpr std::size_t kLine = 64;
  static constexpr std::size_t kSlabBytes = 32768;

  explicit Pool(std::pmr::memory_resource* upstream);
  ~Pool();
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  /// Null if it would take the pool past its limit, or the host has no more.
  std::byte* tryAllocate(std::size_t bytes) { return allocate(bytes, limit_.load(std::memory_order_relaxed)); }
  /// Ignores the limit. Null if the host has no more.
  std::byte* allocate(std::size_t bytes, std::size_t limit = std::numeric_limits<std::size_t>::max());
  void release(std::byte* block);

  void setLimit(std::size_t bytes) { limit_ = bytes; }
  void reserve(std::size_t bytes);
  /// Gives the empty slabs back, and returns whether there were any to give.
  bool trim();
  [[nodiscard]] std::size_t heldBytes() const { return held_; }
  [[nodiscard]] std::size_t usedBytes() const { return used_; }

 private:
  struct Slab;
  struct FreeBlock {
    FreeBlock* next;
  };
  /// Whole lines up to 64 of them, and then powers of two.
  static constexpr std::size_t kSizeClasses = 64 + 40;

  [[nodiscard]] Slab* slabOf(const std::byte* block) const;
  Slab* takeSpare(std::size_t bytes);
  /// Gets one slab or more from the host, unless that would pass the limit.
  bool addSpares(std::size_t bytes, std::size_t limit);
  void dropSpares();
  static void link(Slab*& list, Slab* slab);
  static void unlink(Slab*& list, Slab* slab);

  std::pmr::memory_resource* upstream_;
  std::mutex mutex_;
  std::pmr::vector<Slab*> slabs_;  ///< In order of address.
  std::array<Slab*, kSizeClasses> withRoom_{};
  Slab* spares_ = nullptr;
  std::size_t held_ = 0, used_ = 0;
  std::atomic<std::size_t> limit_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace motes
