#include "bake/writers/png_file.h"

#include <png.h>

namespace motes::bake {

PngFile::Encoder::~Encoder() { png_destroy_write_struct(&png, &info); }

/// libpng reports an error by a long jump, so `call` must own nothing that has a destructor.
template <class Call>
void PngFile::attempt(const Call& call) {
  if (setjmp(png_jmpbuf(encoder_.png)) != 0) file_.fail("the PNG encoder failed");
  call();
  if (!stream_) file_.fail();
}

PngFile::PngFile(StagedFile file, int width, int height, const Watch& watch)
    : file_(std::move(file)), stream_(file_.open()), rowBytes_(std::size_t{4} * width), watch_(watch) {
  encoder_.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  encoder_.info = png_create_info_struct(encoder_.png);
  if (!encoder_.info) throw std::bad_alloc();
  const auto append = [](png_structp png, png_bytep bytes, std::size_t count) {
    static_cast<std::ofstream*>(png_get_io_ptr(png))
        ->write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
  };
  attempt([&] {
    png_set_write_fn(encoder_.png, &stream_, append, [](png_structp) {});
    png_set_IHDR(encoder_.png, encoder_.info, width, height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(encoder_.png, encoder_.info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(encoder_.png, encoder_.info);
  });
}

void PngFile::addRows(std::span<const std::uint8_t> pixels) {
  for (std::size_t start = 0; start < pixels.size(); start += rowBytes_) {
    watch_.poll();
    attempt([&] { png_write_row(encoder_.png, &pixels[start]); });
  }
}

void PngFile::finish() {
  attempt([&] { png_write_end(encoder_.png, nullptr); });
  file_.close(stream_);
}

}  // namespace motes::bake
