#include "gl/core/row_table.h"

#include <algorithm>
#include <bit>

namespace motes::gl {
namespace {

/// As in shaders/dialect.glsl.
constexpr int kRowsInLine = 1024;
constexpr std::size_t kLineBytes = kRowsInLine * RowTable::kRowBytes;

}  // namespace

std::size_t RowTable::mostBytes(const Api& gl) {
  const auto limit = static_cast<std::size_t>(gl.integer(gl.isEs ? kMaxTextureSize : kMaxTextureBufferSize));
  const std::size_t each = gl.isEs ? kLineBytes : kRowBytes;
  return std::min(limit, SIZE_MAX / each) * each;
}

void RowTable::bind(int unit) const { bindTexture(gl_, unit, gl_.isEs ? kTexture2D : kTextureBuffer, texture_); }

void RowTable::upload(int unit, std::span<const std::byte> rows) {
  if (!gl_.isEs) {
    gl_.BindBuffer(kArrayBuffer, buffer_);
    gl_.BufferData(kArrayBuffer, std::ssize(rows), rows.data(), kStreamDraw);
    return takeFrom(unit, buffer_, rows.size());
  }
  bind(unit);
  reserveLines(rows.size());
  fillLines(reinterpret_cast<std::uintptr_t>(rows.data()), rows.size());
}

void RowTable::takeFrom(int unit, Name buffer, std::size_t bytes) {
  bind(unit);
  if (!gl_.isEs) return gl_.TexBuffer(kTextureBuffer, kRgba32F, buffer);
  reserveLines(bytes);
  gl_.BindBuffer(kPixelUnpackBuffer, buffer);
  fillLines(0, bytes);
  gl_.BindBuffer(kPixelUnpackBuffer, 0);
}

void RowTable::reserveLines(std::size_t bytes) {
  if (lines_ > 0 && bytes <= lines_ * kLineBytes) return;
  lines_ = std::min(std::bit_ceil((bytes + kLineBytes - 1) / kLineBytes), mostBytes(gl_) / kLineBytes);
  gl_.TexImage2D(kTexture2D, 0, kRgba32F, kRowsInLine, static_cast<int>(lines_), 0, kRgba, kFloat, nullptr);
  for (const Enum filter : {kTextureMinFilter, kTextureMagFilter}) gl_.TexParameteri(kTexture2D, filter, kNearest);
}

void RowTable::fillLines(std::uintptr_t first, std::size_t bytes) const {
  const auto fill = [&](std::size_t line, std::size_t width, std::size_t height) {
    if (width == 0 || height == 0) return;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets so.
    const auto* rows = reinterpret_cast<const void*>(first + line * kLineBytes);
    gl_.TexSubImage2D(kTexture2D, 0, 0, static_cast<int>(line), static_cast<int>(width), static_cast<int>(height),
                      kRgba, kFloat, rows);
  };
  bytes = std::min(bytes, lines_ * kLineBytes);
  fill(0, kRowsInLine, bytes / kLineBytes);
  fill(bytes / kLineBytes, bytes % kLineBytes / kRowBytes, 1);
}

}  // namespace motes::gl
