// A draw list's materials as rows of floats, which the shaders look up for each particle.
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

  /// Loads what the materials need, binds the table to its unit, and adds what failed to `problems`.
  void upload(std::span<const Material* const> materials, AssetCache& assets, std::vector<Diagnostic>& problems);
  /// The layout as GLSL constants: the index of each row, that of each number within its row, and the bit of each flag.
  static std::string glslLayout();

 private:
  struct Loaded {
    std::array<render::TextureWords, 5> images{};  ///< The texture and the four maps.
    bool isBroken = false;
  };

  static Loaded load(const Material& material, AssetCache& assets, std::vector<Diagnostic>& problems);
  template <class Visit>
  static void forEachRow(const Material& material, const Loaded& loaded, Visit visit);

  const Api& gl_;
  TextureBuffer buffer_;
  std::vector<Loaded> loaded_;
  std::vector<std::array<float, 4>> rows_;
};

}  // namespace motes::gl
