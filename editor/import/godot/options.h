// The options in a Godot project's INI files that change how particles look.
#pragma once

#include <string>

#include "import/core/source_files.h"

namespace motes::foreign::godot {

/// From project.godot, or a new project's.
struct ProjectOptions {
  bool isCompatibility = false;  ///< That renderer, or Godot 3's GLES2, which keep every colour in sRGB.
  bool isHdr2d = false;          ///< The canvas holds linear light.
  bool isPixelated = false;      ///< The default filter of a canvas item.
};
ProjectOptions readProjectOptions(SourceFiles& files);

/// From the .import file beside a picture.
struct PictureOptions {
  bool premultiplies = false;
  double svgScale = 1;
  bool isPixelated = false;  ///< Only in Godot 3, where a filter belongs to the texture.
};
/// `path` is as the file `from` spells it.
PictureOptions readPictureOptions(SourceFiles& files, const std::string& path, const std::string& from);

}  // namespace motes::foreign::godot
