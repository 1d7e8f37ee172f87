// A draw list's materials as rows of floats, which the shaders look up for each particle. Each material has a fixed
// block of rows. After all those come each one's textures and numbers.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "gl/core/row_table.h"
#include "gl/renderer/asset_cache.h"

namespace motes::gl {

class MaterialTable {
 public:
  explicit MaterialTable(const Api& gl) : table_(gl) {}

  /// Loads what the materials need, binds the table to its unit, and adds what failed to `problems`.
  void upload(std::span<const Material* const> materials, AssetCache& assets, std::vector<Diagnostic>& problems);
  /// The layout as GLSL constants: the index of each row, that of each number within its row, and the bit of each flag.
  static std::string glslLayout();

 private:
  using Row = std::array<float, 4>;

  /// Finds a material's textures, for `words_`. False if one of its assets has failed.
  bool load(const Material& material, AssetCache& assets, std::vector<Diagnostic>& problems);

  RowTable table_;
  std::vector<render::TextureWords> words_;
  std::vector<Row> rows_, uploaded_;
};

}  // namespace motes::gl
