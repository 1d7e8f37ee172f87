// A PNG that is written a band of rows at a time, so that a large sheet is never whole in memory.
#pragma once

#include <span>

#include "bake/progress.h"
#include "bake/writers/staged_file.h"

struct png_struct_def;
struct png_info_def;

namespace motes::bake {

class PngFile {
 public:
  PngFile(StagedFile file, int width, int height, const Watch& watch);

  /// Whole rows, of four bytes a pixel.
  void addRows(std::span<const std::uint8_t> pixels);
  void finish();

 private:
  struct Encoder {
    Encoder() = default;
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder();

    png_struct_def* png = nullptr;
    png_info_def* info = nullptr;
  };

  template <class Call>
  void attempt(const Call& call);

  StagedFile file_;
  std::ofstream stream_;
  std::size_t rowBytes_;
  const Watch& watch_;
  Encoder encoder_;
};

}  // namespace motes::bake
