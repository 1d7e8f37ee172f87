// What the server needs for one draw call, kept from frame to frame.
#pragma once

#include "paint/graphics.h"

namespace motes::godot {

/// A material, and a MultiMesh that only counts the instances: the shader ignores its transforms.
class Drawable {
 public:
  Drawable(const DrawCall& draw, Graphics& graphics);

  /// `view` is the uniform of that name.
  void update(const DrawCall& draw, Vector4 view, Graphics& graphics);

  // In the order in which they refer to one another.
  std::shared_ptr<const IndexMesh> mesh;
  OwnedRid material{"material_create"_n}, multiMesh{"multimesh_create"_n};

 private:
  std::array<Vector4, 6> vectors_{};
  std::array<Rid, render::kPagesInDraw> pages_{};
  std::uint32_t capacity_ = 0, instances_ = 0;
};

/// Hands out Placed, which have a Drawable and a `setVisible`. Changing a material's shader is slow, so each is reused
/// only for the same shader and mesh.
template <class Placed>
class DrawablePool {
 public:
  template <class... Arguments>
  Placed& take(const DrawCall& draw, Arguments&&... arguments) {
    Shelf& shelf = shelves_[{draw.shader, draw.mesh.get()}];
    if (shelf.taken == shelf.all.size()) shelf.all.push_back(std::make_unique<Placed>(draw, arguments...));
    return *shelf.all[shelf.taken++];
  }

  /// Shows those that were taken and hides the rest, which in time are freed.
  void endFrame() {
    constexpr int kFramesKept = 600;
    for (auto& [key, shelf] : shelves_) {
      for (std::size_t i = std::min(shelf.taken, shelf.shown); i < std::max(shelf.taken, shelf.shown); ++i)
        shelf.all[i]->setVisible(i < shelf.taken);
      shelf.shown = std::exchange(shelf.taken, 0);
      shelf.spareFrames = shelf.shown < shelf.all.size() ? shelf.spareFrames + 1 : 0;
      if (shelf.spareFrames > kFramesKept) shelf.all.pop_back();
    }
    std::erase_if(shelves_, [](const auto& entry) { return entry.second.all.empty(); });
  }

 private:
  struct Shelf {
    std::vector<std::unique_ptr<Placed>> all;
    std::size_t taken = 0, shown = 0;
    int spareFrames = 0;
  };

  std::map<std::pair<Rid, const IndexMesh*>, Shelf> shelves_;
};

}  // namespace motes::godot
