// Files, through Godot, so that paths such as res:// work in a project and in an exported pack.
#pragma once

#include "assets/file_set.h"

namespace motes::godot {

/// A FileReader.
Result<std::string> readGodotFile(const std::string& path, std::size_t maxBytes);

/// A StampReader. A file in a pack has none.
FileStamp stampOfGodotFile(const std::string& path);

/// Whether it is an effect, sound or not, and not some other JSON.
bool isEffectFile(const std::string& path);

}  // namespace motes::godot
