#include "paint/row_texture.h"

#include <new>

namespace motes::godot {
namespace {

/// The server takes only whole textures, so spare room costs time in each frame. One that stays too large for this many
/// frames shrinks.
constexpr int kPatience = 8;

}  // namespace

void RowTexture::resize(std::size_t rows) {
  const Object old = texture_.image();
  const std::size_t height = std::min(rows + kWidth, kMostRows) / kWidth;
  texture_.allocate(kWidth, static_cast<int>(height), WritableTexture::Format::RgbaFloat);
  std::copy_n(rows_, used_, reinterpret_cast<Row*>(texture_.bytes()));
  rows_ = reinterpret_cast<Row*>(texture_.bytes());
  capacity_ = height * kWidth;
}

std::span<Row> RowTexture::allocate(std::size_t count) {
  if (count > kMostRows - used_) throw std::bad_alloc();
  if (!rows_ && capacity_ > 0) rows_ = reinterpret_cast<Row*>(texture_.bytes());
  if (used_ + count > capacity_) resize((used_ + count) * 5 / 4);
  return {rows_ + std::exchange(used_, used_ + count), count};
}

void RowTexture::upload() {
  if (used_ == 0) return;
  sparseUploads_ = used_ + used_ / 16 + 4 * kWidth < capacity_ ? sparseUploads_ + 1 : 0;
  if (sparseUploads_ > kPatience) resize(used_ + used_ / 64 + kWidth);
  texture_.upload();
  rows_ = nullptr;
  used_ = 0;
}

}  // namespace motes::godot
