// Preparing an image for the atlas.
#pragma once

#include <vector>

#include "motes/assets.h"

namespace motes::gl {

enum class Content {
  Color,    ///< Premultiplied in linear light, so that filtering draws no dark fringe.
  Numbers,  ///< A normal map or the like: a shader reads back just what the file holds.
};

struct MipChain {
  int width = 0, height = 0;  ///< Of the picture, which lies in the top left corner of the first level.
  std::vector<Image> levels;  ///< sRGB, with sides that are powers of two. The last has a side of 1.
};

/// An image that is larger than `maxSide` is halved until it fits.
MipChain makeMipChain(Image image, Content content, int maxSide);

}  // namespace motes::gl
