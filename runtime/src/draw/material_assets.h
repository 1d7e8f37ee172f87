// The assets that materials name.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "motes/draw_list.h"
#include "motes/effect.h"

namespace motes::draw {

inline constexpr std::size_t kGradientMapSize = 32;

/// Each texture's property in the file, and its member. The picture is first.
inline constexpr std::array<std::pair<std::string_view, std::string Material::*>, 5> kTextureProperties{{
    {"texture", &Material::texture},
    {"erosionMap", &Material::erosionMap},
    {"normalMap", &Material::normalMap},
    {"occlusionMap", &Material::occlusionMap},
    {"roughnessMap", &Material::roughnessMap},
}};

/// Valid as long as the effect is.
std::vector<const Material*> materialsOf(const Effect& effect);

/// Adds what is wrong with an asset to `report`, pointing at the property that names it.
void reportAssetProblems(const Material& material, std::string_view property, std::span<const Diagnostic> problems,
                         std::vector<Diagnostic>& report);

}  // namespace motes::draw
