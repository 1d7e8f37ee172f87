// The files that an effect is made from.
#pragma once

#include <string>
#include <vector>

#include "authoring/model.h"
#include "motes/effect.h"

namespace motes::files {

/// The asset and then, for a mesh, the buffers, materials and pictures that it names. Each comes once.
std::vector<std::string> filesOfAsset(const std::string& path, bool isMesh);

/// The files of every asset and link at any depth, those of blocks that are switched off included, for an effect that
/// lies in `folder`.
std::vector<std::string> inputsOf(EffectDesc effect, const std::string& folder,
                                  const Catalog& catalog = builtinCatalog());
/// The same, and the effect's own file if it has one.
std::vector<std::string> inputsOf(const Effect& effect, const Catalog& catalog);

}  // namespace motes::files
