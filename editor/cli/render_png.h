// Writing a picture to a file.
#pragma once

#include <optional>
#include <string>

#include "stage/headless.h"

namespace motes::cli {

/// Writes red, green and blue. A failure leaves any old file whole, and gives the reason.
std::optional<Diagnostic> writePng(const std::string& path, const stage::Picture& picture);

}  // namespace motes::cli
