#include "gl/renderer/material_table.h"

#include <algorithm>
#include <cmath>

#include "effect/compiled_renderer.h"
#include "effect/material_assets.h"
#include "gl/renderer/particle_programs.h"

namespace motes::gl {
namespace {

/// The bits in the order of shaders/particle.glsl.
float flagsOf(const Material& material, bool isBroken) {
  int flags = 0, bit = 1;
  for (const bool isSet :
       {material.hasDetail, material.repeats, material.pixelated, material.blendFrames, !material.gradientMap.empty(),
        !material.erosionMap.empty(), !material.normalMap.empty(), !material.occlusionMap.empty(),
        !material.roughnessMap.empty(), !material.doubleSided, isBroken}) {
    if (isSet) flags += bit;
    bit *= 2;
  }
  return static_cast<float>(flags);
}

}  // namespace

MaterialTable::Loaded MaterialTable::load(const Material& material, AssetCache& assets,
                                          std::vector<Diagnostic>& problems) {
  const auto earlierProblems = std::ssize(problems);
  Loaded loaded;
  auto& images = loaded.images;
  if (!material.mesh.empty()) {
    const CachedMesh& mesh = assets.mesh(material);
    draw::reportAssetProblems(material, "mesh", mesh.problems, problems);
    images[0] = mesh.baseColor.get();
  }
  for (std::size_t i = 0; i < images.size(); ++i) {
    const auto [property, path] = kTextureProperties[i];
    if ((material.*path).empty()) continue;
    const CachedTexture& texture = assets.texture(material.*path, i == 0 ? Content::Color : Content::Numbers);
    draw::reportAssetProblems(material, property, texture.problems, problems);
    images[i] = texture.image.get();
  }
  if (!images[0]) images[0] = assets.texture("builtin:square", Content::Color).image.get();
  loaded.isBroken = std::ranges::count(problems.begin() + earlierProblems, problems.end(), Severity::Error,
                                       &Diagnostic::severity) > 0;
  return loaded;
}

MaterialTable::Slot MaterialTable::slotOf(const AtlasImage* image, int atlasSide, int columns, int rows) {
  if (!image) return {};
  const auto inPage = [atlasSide](int texels) { return static_cast<float>(texels) / static_cast<float>(atlasSide); };
  const MipChain& mips = image->mips;
  // With fewer texels than this to a frame, a small bright disc turns into a square.
  constexpr int kLeastTexels = 8;
  const int shrink = std::max(std::min(mips.width / columns, mips.height / rows) / kLeastTexels, 1);
  return {{inPage(image->cell.x), inPage(image->cell.y), inPage(mips.width), inPage(mips.height)},
          static_cast<float>(image->cell.layer),
          std::floor(std::log2(static_cast<float>(shrink))),
          static_cast<float>(columns),
          static_cast<float>(rows)};
}

MaterialTable::Entry MaterialTable::entryOf(const Material& material, const Loaded& loaded, int atlasSide) {
  const auto& images = loaded.images;
  Entry entry{
      .texture = slotOf(images[0], atlasSide, material.columns, material.rows),
      .mode = {static_cast<float>(material.facing), static_cast<float>(material.blend),
               flagsOf(material, loaded.isBroken), static_cast<float>(material.frames)},
      .shape = {material.pivot.x, material.pivot.y, material.cameraOffset, material.minPixels},
      .surface = {material.uvScale.x, material.uvScale.y, material.erosionSoftness, material.softDistance},
      .shading = {material.distortion, material.lighting, material.roughness, 0},
  };
  for (std::size_t i = 0; i < entry.maps.size(); ++i) entry.maps[i] = slotOf(images[i + 1], atlasSide, 1, 1);
  static_assert(std::tuple_size_v<decltype(entry.gradient)> == kGradientMapSize);
  std::ranges::copy(material.gradientMap, entry.gradient.begin());
  return entry;
}

void MaterialTable::upload(std::span<const Material* const> materials, AssetCache& assets,
                           std::vector<Diagnostic>& problems) {
  loaded_.resize(materials.size());
  entries_.resize(materials.size());
  for (std::size_t i = 0; i < materials.size(); ++i) loaded_[i] = load(*materials[i], assets, problems);
  assets.atlas().commit(kAtlasUnit);
  for (std::size_t i = 0; i < materials.size(); ++i)
    entries_[i] = entryOf(*materials[i], loaded_[i], assets.atlas().side());
  buffer_.upload(gl_, kMaterialsUnit, entries_.data(), entries_.size() * sizeof(Entry));
}

}  // namespace motes::gl
