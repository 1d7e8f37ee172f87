// Godot 3's files, restated in Godot 4's names.
#pragma once

#include "import/godot/document.h"

namespace motes::foreign::godot {

/// Renames types and properties, renumbers enumerations, and fills in the defaults that have changed. What behaved
/// differently is left to the converters, which see `isGodot3`. A value such as `angle`, which Godot 4 splits into a
/// minimum and a maximum, becomes `angle_base`.
void restateGodot3(std::vector<Section>& sections);

}  // namespace motes::foreign::godot
