// Stands in for the glTF and OBJ readers in a build without MOTES_MESH_FILES. Built-in and supplied meshes still work.
#include "assets/animated_mesh.h"
#include "assets/mesh_file.h"
#include "assets/skeleton.h"

namespace motes::assets {
namespace {

[[noreturn]] void refuse() {
  throw BadMesh{"the glTF and OBJ readers are not in this build of Motes: configure it with -DMOTES_MESH_FILES=ON"};
}

}  // namespace

Model readGltf(const MeshSource& /*source*/) { refuse(); }
Model readObj(const MeshSource& /*source*/) { refuse(); }
AnimatedMesh readGltfAnimation(const MeshSource& /*source*/, std::size_t /*animation*/) { refuse(); }

}  // namespace motes::assets

motes::Result<motes::Skeleton> motes::loadSkeleton(const std::string& /*path*/,
                                                   std::optional<std::size_t> /*animation*/) {
  return Skeleton{};
}
