// Going on when an allocation fails.
#pragma once

#include <algorithm>
#include <memory_resource>
#include <new>
#include <span>
#include <vector>

#include "motes/result.h"

namespace motes {

/// Runs the work, and returns false if it ran out of memory on the way.
template <class Work>
bool fitsInMemory(Work&& work) {
  try {
    work();
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

/// Gives the work's Result, or an error if it ran out of memory.
template <class Work>
auto resultIfItFits(Work&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    Error error;  // It stays empty if there is no memory even for its words.
    fitsInMemory([&] { error.diagnostics.push_back({.cause = "there is not enough memory"}); });
    return error;
  }
}

/// With room to spare, so that a count that creeps up allocates only a few times.
template <class Item>
void reserveAmply(std::pmr::vector<Item>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(std::max(count, 2 * items.capacity()));
}

/// A list that refuses an item when it can't grow, where a vector would throw.
template <class Item>
class FallibleList {
 public:
  explicit FallibleList(std::pmr::memory_resource* memory) : items_(memory) {}

  [[nodiscard, gnu::always_inline]] bool add(const Item& item) {
    if (items_.size() == items_.capacity() && !grow()) return false;
    items_.push_back(item);
    return true;
  }
  /// Adds that many for the caller to fill in, or none.
  [[nodiscard]] bool extend(std::size_t count) {
    while (items_.size() + count > items_.capacity()) {
      if (!grow()) return false;
    }
    items_.resize(items_.size() + count);
    return true;
  }
  void truncate(std::size_t size) { items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(size), items_.end()); }
  void clear() {
    items_.clear();
    wasRefused_ = false;
  }
  /// Clears it, and gives its memory back.
  void release() {
    std::pmr::vector<Item>(items_.get_allocator()).swap(items_);
    wasRefused_ = false;
  }

  [[nodiscard]] std::span<Item> items() { return items_; }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  /// Whether it has refused an item since it was last cleared.
  [[nodiscard]] bool wasRefused() const { return wasRefused_; }

 private:
  /// After one failure it stops asking for memory, since a million failures would each take a microsecond to throw.
  bool grow() {
    wasRefused_ =
        wasRefused_ || !fitsInMemory([&] { items_.reserve(std::max<std::size_t>(2 * items_.capacity(), 4)); });
    return !wasRefused_;
  }

  std::pmr::vector<Item> items_;
  bool wasRefused_ = false;
};

}  // namespace motes
