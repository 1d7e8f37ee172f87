// Writes PNG with libpng, for renders, bakes and imported textures. Pixels are sRGB, in four bytes each.
#pragma once

#include <cstdint>
#include <ostream>
#include <span>
#include <string>

struct png_struct_def;
struct png_info_def;

namespace motes::files {

enum class PngChannels { Rgb, Rgba };

/// Takes a row at a time, so that a large sheet is never whole in memory. A failure shows in the stream's state.
class PngEncoder {
 public:
  PngEncoder(std::ostream& stream, int width, int height, PngChannels channels);
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;
  ~PngEncoder();

  void addRow(const std::uint8_t* pixels);
  void finish();

 private:
  template <class Call>
  void attempt(const Call& call);

  std::ostream& stream_;
  png_struct_def* png_;
  png_info_def* info_;
};

/// The bytes of a whole file.
std::string encodePng(std::span<const std::uint8_t> pixels, int width, int height, PngChannels channels);

}  // namespace motes::files
