// Positions on a mesh from a file, in the pose that its animation gives it.
#pragma once

#include "modules/shape_sampling.h"

namespace motes {

/// Those that sampleMesh reads, but for `mesh` itself.
std::vector<PropertyDecl> withMeshProperties(std::vector<PropertyDecl> own, bool useColors);
ShapeSample sampleMesh(ParticleBuilder& builder, const BlockView& block);

}  // namespace motes
