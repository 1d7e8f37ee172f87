#pragma once

#include <string>
#include <string_view>

#include "motes/assets.h"

namespace motes {

/// Decodes the bytes of a PNG, JPEG, TGA or BMP file. `path` names them in an error.
Result<Image> decodeImage(std::string_view bytes, const std::string& path);

}  // namespace motes
