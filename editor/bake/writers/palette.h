// A picture in at most 255 colours and one clear one, as a GIF holds it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "stage/headless.h"

namespace motes::bake {

struct IndexedPicture {
  static constexpr std::uint8_t kClear = 255;

  std::vector<std::array<std::uint8_t, 3>> colors;
  std::vector<std::uint8_t> indices;
};

/// The commonest colour is kept exactly, so a background doesn't flicker. Straight alpha becomes an ordered dither,
/// which holds still from frame to frame.
IndexedPicture toIndexed(const stage::Picture& picture);
stage::Picture toPicture(const IndexedPicture& indexed, int width);

}  // namespace motes::bake
