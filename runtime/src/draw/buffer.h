// Memory for records that are about to be overwritten.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

namespace motes::draw {

/// Unlike a vector it never fills what it adds, and vector stores may run `kSlack` records past its end.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  static constexpr std::size_t kSlack = 16;

  /// Keeps the records that were there.
  void resize(std::size_t size) {
    if (size > capacity_) {
      capacity_ = size + size / 2;
      Storage larger(static_cast<T*>(::operator new((capacity_ + kSlack) * sizeof(T), kAlignment)));
      if (size_ > 0) std::memcpy(larger.get(), storage_.get(), size_ * sizeof(T));
      storage_ = std::move(larger);
    }
    size_ = size;
  }
  /// Adds `count` records, and gives the place of the first.
  std::size_t grow(std::size_t count) {
    resize(size_ + count);
    return size_ - count;
  }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() const { return storage_.get(); }
  [[nodiscard]] std::span<T> span() const { return {data(), size_}; }
  T& operator[](std::size_t place) const { return data()[place]; }

 private:
  static constexpr std::align_val_t kAlignment{64};
  struct Free {
    void operator()(T* records) const { ::operator delete(records, kAlignment); }
  };
  using Storage = std::unique_ptr<T, Free>;

  Storage storage_;
  std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace motes::draw
