// One of a bake's PNG files, written a band of rows at a time.
#pragma once

#include "bake/progress.h"
#include "bake/writers/staged_file.h"
#include "files/png_encoder.h"

namespace motes::bake {

class PngFile {
 public:
  PngFile(StagedFile file, int width, int height, const Watch& watch)
      : file_(std::move(file)),
        stream_(file_.open()),
        encoder_(stream_, width, height, files::PngChannels::Rgba),
        rowBytes_(std::size_t{4} * width),
        watch_(watch) {}

  /// Whole rows, of four bytes a pixel.
  void addRows(std::span<const std::uint8_t> pixels) {
    for (std::size_t start = 0; start < pixels.size(); start += rowBytes_) {
      watch_.poll();
      encoder_.addRow(&pixels[start]);
      if (!stream_) file_.fail();
    }
  }

  void finish() {
    encoder_.finish();
    file_.close(stream_);
  }

 private:
  StagedFile file_;
  std::ofstream stream_;
  files::PngEncoder encoder_;
  std::size_t rowBytes_;
  const Watch& watch_;
};

}  // namespace motes::bake
