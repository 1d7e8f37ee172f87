// A draw list's materials as rows of floats, which the shaders look up for each particle. Each material has a fixed
// block of rows. After all those come each one's textures and numbers.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "gl/renderer/asset_cache.h"

namespace motes::gl {

class MaterialTable {
 public:
  explicit MaterialTable(const Api& gl) : gl_(gl), buffer_(gl) {}

  /// Loads what the materials need, binds the table and the atlas to their units, and adds what failed to `problems`.
  void upload(std::span<const Material* const> materials, AssetCache& assets, std::vector<Diagnostic>& problems);
  /// The layout as GLSL constants: the index of each row, that of each number within its row, and the bit of each flag.
  static std::string glslLayout();

 private:
  using Row = std::array<float, 4>;

  /// Appends a material's images to `images_`, and returns whether one of its assets has failed.
  bool load(const Material& material, AssetCache& assets, std::vector<Diagnostic>& problems);

  const Api& gl_;
  TextureBuffer buffer_;
  std::vector<const AtlasImage*> images_;  ///< Of every texture of every material, in order.
  std::vector<bool> isBroken_;
  std::vector<Row> rows_;
};

}  // namespace motes::gl
