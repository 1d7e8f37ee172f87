#pragma once

#include <cstddef>

#include "motes/assets.h"

namespace motes::assets {

/// Each takes an index in builtinImages() or builtinMeshes().
Image makeBuiltinImage(std::size_t index);
Mesh makeBuiltinMesh(std::size_t index);

}  // namespace motes::assets
