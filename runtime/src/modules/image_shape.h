// The pixels of an image that particles can be born on.
#pragma once

#include <bitset>
#include <map>

#include "modules/packed_columns.h"
#include "motes/assets.h"

namespace motes {

/// One is shared by all of an effect's shapes that name the image.
class ImageShape {
 public:
  /// The columns of pixels(): a pixel's middle, in widths from the image's middle, and its linear colour.
  static constexpr std::size_t kPosition = 0, kColor = 2;

  /// After a failure, it holds the placeholder.
  explicit ImageShape(Result<Image> loaded);

  [[nodiscard]] const std::vector<Diagnostic>& errors() const { return errors_; }
  /// In widths of the image.
  [[nodiscard]] float pixelWidth() const { return pixelWidth_; }
  /// Those at least this opaque, in reading order. Thresholds that keep the same pixels share them.
  const PackedColumns& pixels(double threshold);

 private:
  [[nodiscard]] PackedColumns pack(std::size_t leastAlpha) const;

  std::vector<Diagnostic> errors_;
  float pixelWidth_ = 0;
  std::vector<float> xs_, ys_;                   ///< Of the columns and rows that are sampled.
  std::vector<std::uint8_t> samples_;            ///< Their pixels.
  std::bitset<256> alphas_;                      ///< Those that occur.
  std::map<std::size_t, PackedColumns> packed_;  ///< By the least alpha.
};

}  // namespace motes
