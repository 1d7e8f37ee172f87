// DirectDraw Surfaces, which Effekseer plays as textures and Qt can't read.
#pragma once

#include <string_view>

#include "motes/assets.h"

namespace motes::foreign::effekseer {

inline constexpr std::string_view kDdsMark = "DDS ";

/// The largest level of one that has 8 bits a channel, or is compressed as DXT1, DXT3 or DXT5. Any other throws an
/// ImportError.
Image decodeDds(std::string_view bytes);

}  // namespace motes::foreign::effekseer
