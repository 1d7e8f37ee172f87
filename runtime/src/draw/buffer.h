// Memory for records that are about to be overwritten.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <new>
#include <span>
#include <type_traits>

namespace motes::draw {

/// Unlike a vector it never fills what it adds, and it starts on a cache line.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit Buffer(std::pmr::memory_resource* memory) : memory_(memory) {}
  ~Buffer() { release(); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  /// Keeps the records that were there.
  void resize(std::size_t size) {
    if (size > capacity_) reallocate(size + size / 2);
    size_ = size;
  }
  /// Adds `count` records, and gives the index of the first.
  std::size_t grow(std::size_t count) {
    resize(size_ + count);
    return size_ - count;
  }
  void add(const T& record) {
    const std::size_t index = grow(1);
    records_[index] = record;
  }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() const { return records_; }
  [[nodiscard]] std::span<T> span() const { return {records_, size_}; }
  T& operator[](std::size_t index) const { return records_[index]; }
  /// The start of a run, which may be empty and at the end.
  [[nodiscard]] T* from(std::size_t index) const { return records_ + index; }

 private:
  static constexpr std::size_t kAlignment = 64;
  static constexpr std::size_t kRecordBytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression): it may be a pointer.

  [[gnu::noinline]] void reallocate(std::size_t capacity) {
    if (capacity > PTRDIFF_MAX / kRecordBytes) throw std::bad_alloc();  // Within reach on 32 bits.
    T* larger = static_cast<T*>(memory_->allocate(capacity * kRecordBytes, kAlignment));
    std::copy_n(records_, size_, larger);
    release();
    records_ = larger;
    capacity_ = capacity;
  }
  void release() {
    if (records_) memory_->deallocate(static_cast<void*>(records_), capacity_ * kRecordBytes, kAlignment);
  }

  std::pmr::memory_resource* memory_;
  T* records_ = nullptr;
  std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace motes::draw
