// The orientation that a camera records beside a picture's pixels.
#pragma once

#include <string_view>

#include "motes/assets.h"

namespace motes::assets {

/// Turns and mirrors an image as the EXIF data in its JPEG, PNG or WebP file asks, if there is any.
Image upright(Image stored, std::string_view file);

}  // namespace motes::assets
