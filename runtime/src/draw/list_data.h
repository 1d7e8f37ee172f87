// The inside of a DrawList.
#pragma once

#include <memory>
#include <vector>

#include "draw/buffer.h"
#include "motes/draw_list.h"

namespace motes {

struct CompiledEffect;

struct DrawListData {
  Camera camera;
  std::vector<float> dividers;                                ///< The farthest first.
  std::vector<std::shared_ptr<const CompiledEffect>> owners;  ///< Of the materials.
  std::vector<const Material*> materials;
  std::vector<Batch> batches;
  draw::Buffer<Sprite> sprites;
  draw::Buffer<SpriteDetail> details;
  draw::Buffer<RibbonPoint> ribbonPoints;
  draw::Buffer<MeshInstance> meshes;
  draw::Buffer<Light> lights;
};

}  // namespace motes
