// The names of the files that a bake writes.
#pragma once

#include <string>
#include <vector>

#include "bake/settings.h"

namespace motes::bake {

/// For a sheet: the picture, its atlas, and the flipbook if there is one. For a sequence: each frame.
std::vector<std::string> outputPaths(const Effect& effect, const Settings& settings, int frames);

/// Of one frame of a sequence.
std::string framePath(const Effect& effect, const Settings& settings, int frame);

/// Puts the number in place of the last run of "#", with at least as many digits.
std::string numbered(const std::string& pattern, int number);

}  // namespace motes::bake
