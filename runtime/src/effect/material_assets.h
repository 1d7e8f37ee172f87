// The assets that materials name.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "motes/draw_list.h"
#include "motes/effect.h"

namespace motes::draw {

/// Valid as long as the effect is.
std::vector<const Material*> materialsOf(const Effect& effect);

/// Adds what is wrong with an asset to `report`, pointing at what names it.
void reportAssetProblems(const Material& material, const std::string& pointer, std::span<const Diagnostic> problems,
                         std::vector<Diagnostic>& report);

}  // namespace motes::draw
