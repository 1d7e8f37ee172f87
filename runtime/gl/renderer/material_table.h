// A draw list's materials in a table for the shaders: see render/material_rows.h.
#pragma once

#include <span>
#include <vector>

#include "gl/core/row_table.h"
#include "gl/renderer/asset_cache.h"
#include "render/material_rows.h"

namespace motes::gl {

class MaterialTable {
 public:
  explicit MaterialTable(const Api& gl) : table_(gl) {}

  /// Loads what the materials need, binds the table to its unit, and adds what failed to `problems`.
  void upload(std::span<const Material* const> materials, AssetCache& assets, std::vector<Diagnostic>& problems);

 private:
  /// Finds a material's textures, for `descriptors_`. False if one of its assets has failed.
  bool load(const Material& material, AssetCache& assets, std::vector<Diagnostic>& problems);

  RowTable table_;
  std::vector<render::TextureDescriptor> descriptors_;
  render::MaterialRows rows_, uploaded_;
};

}  // namespace motes::gl
