// Godot 4's particle nodes as emitters.
#pragma once

#include <string_view>

#include "import/core/conversion.h"

namespace motes::foreign::godot {

void convert(std::string_view text, Conversion& conversion);

}  // namespace motes::foreign::godot
