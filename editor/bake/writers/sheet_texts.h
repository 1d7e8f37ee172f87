// The files that describe a sprite sheet.
#pragma once

#include <string>

#include "bake/plan.h"

namespace motes::bake {

/// TexturePacker's "JSON (Hash)". `image` is the sheet's file name, and `stem` that without its ending.
std::string atlasText(const Plan& plan, const std::string& image, const std::string& stem);
/// Whether a file's text is an atlas, from any tool.
bool isAtlas(const std::string& text);

/// An effect of one sprite that plays the sheet at the size and position of the original.
std::string flipbookText(const Plan& plan, const std::string& image, const std::string& name);

}  // namespace motes::bake
