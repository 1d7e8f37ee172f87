// What is worth reading of a graphics driver's complaints.
#pragma once

#include <string>

namespace motes::check {

/// The first error of a log, whole, with its line in the snippet. The errors after it mostly follow from it.
std::string explainShaderLog(const std::string& log, const std::string& snippet);

}  // namespace motes::check
