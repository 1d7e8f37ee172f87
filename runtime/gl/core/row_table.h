// Rows of four floats, which a shader reads with `rowOf`: see shaders/dialect.glsl.
#pragma once

#include <cstddef>
#include <span>

#include "gl/core/objects.h"

namespace motes::gl {

/// A texture buffer or, since OpenGL ES 3.0 has none, a 2D texture that the rows fill line by line.
class RowTable {
 public:
  static constexpr std::size_t kRowBytes = 4 * sizeof(float);

  explicit RowTable(const Api& gl) : gl_(gl), buffer_(gl), texture_(gl) {}

  /// The most that a table can hold.
  static std::size_t mostBytes(const Api& gl);

  // Each replaces the contents, and binds the table to the unit.
  void upload(int unit, std::span<const std::byte> rows);
  /// From the start of a buffer, without passing through the CPU.
  void takeFrom(int unit, Name buffer, std::size_t bytes);

  void bind(int unit) const;

 private:
  /// `first` is an address or, with an unpack buffer bound, an offset.
  void fillLines(std::uintptr_t first, std::size_t bytes) const;
  void reserveLines(std::size_t bytes);

  const Api& gl_;
  Buffer buffer_;
  Texture texture_;
  std::size_t lines_ = 0;
};

}  // namespace motes::gl
