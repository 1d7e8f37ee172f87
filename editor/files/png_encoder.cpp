#include "files/png_encoder.h"

#include <png.h>

#include <sstream>

namespace motes::files {

/// libpng reports an error by a long jump, so `call` must own nothing that has a destructor.
template <class Call>
void PngEncoder::attempt(const Call& call) {
  if (!stream_) return;
  if (setjmp(png_jmpbuf(png_)) != 0) return stream_.setstate(std::ios::badbit);
  call();
}

PngEncoder::PngEncoder(std::ostream& stream, int width, int height, PngChannels channels)
    : stream_(stream),
      png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr)),
      info_(png_create_info_struct(png_)) {
  if (!info_) stream.setstate(std::ios::badbit);
  const auto append = [](png_structp png, png_bytep bytes, std::size_t count) {
    static_cast<std::ostream*>(png_get_io_ptr(png))
        ->write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
  };
  attempt([&] {
    const bool hasAlpha = channels == PngChannels::Rgba;
    png_set_write_fn(png_, &stream_, append, [](png_structp) {});
    png_set_IHDR(png_, info_, width, height, 8, hasAlpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png_, info_);
    // Drops each pixel's fourth byte.
    if (!hasAlpha) png_set_filler(png_, 0, PNG_FILLER_AFTER);
  });
}

PngEncoder::~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

void PngEncoder::addRow(const std::uint8_t* pixels) {
  attempt([&] { png_write_row(png_, pixels); });
}

void PngEncoder::finish() {
  attempt([&] { png_write_end(png_, nullptr); });
}

std::string encodePng(std::span<const std::uint8_t> pixels, int width, int height, PngChannels channels) {
  std::ostringstream stream;
  PngEncoder encoder(stream, width, height, channels);
  for (std::size_t start = 0; start < pixels.size(); start += std::size_t{4} * width) encoder.addRow(&pixels[start]);
  encoder.finish();
  if (!stream) throw std::bad_alloc();
  return std::move(stream).str();
}

}  // namespace motes::files
