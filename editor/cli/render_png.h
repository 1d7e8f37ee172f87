// A picture as the bytes of a file.
#pragma once

#include <string>

#include "stage/headless.h"

namespace motes::cli {

/// Red, green and blue.
std::string encodePng(const stage::Picture& picture);

}  // namespace motes::cli
