#include "gl/material_table.h"

#include <algorithm>
#include <cmath>

#include "draw/material_assets.h"
#include "gl/particle_programs.h"

namespace motes::gl {
namespace {

/// The bits in the order of shaders/particle.glsl.
float flagsOf(const Material& material) {
  int flags = 0, bit = 1;
  for (const bool isSet : {material.hasDetail, material.repeats, material.pixelated, material.blendFrames,
                           !material.gradientMap.empty(), !material.erosionMap.empty(), !material.normalMap.empty(),
                           !material.occlusionMap.empty(), !material.roughnessMap.empty(), !material.doubleSided}) {
    if (isSet) flags += bit;
    bit *= 2;
  }
  return static_cast<float>(flags);
}

}  // namespace

MaterialTable::Images MaterialTable::load(const Material& material, AssetCache& assets,
                                          std::vector<Diagnostic>& problems) {
  Images images{};
  if (!material.mesh.empty()) {
    const CachedMesh& mesh = assets.mesh(material.mesh);
    draw::reportAssetProblems(material, "mesh", mesh.problems, problems);
    images[0] = mesh.baseColor.get();
  }
  for (std::size_t i = 0; i < images.size(); ++i) {
    const auto [property, path] = draw::kTextureProperties[i];
    if ((material.*path).empty()) continue;
    const CachedTexture& texture = assets.texture(material.*path, i == 0 ? Content::Color : Content::Numbers);
    draw::reportAssetProblems(material, property, texture.problems, problems);
    images[i] = texture.image.get();
  }
  if (!images[0]) images[0] = assets.texture("builtin:square", Content::Color).image.get();
  return images;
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

MaterialTable::Entry MaterialTable::entryOf(const Material& material, const Images& images, int atlasSide) {
  Entry entry{
      .texture = slotOf(images[0], atlasSide, material.columns, material.rows),
      .mode = {static_cast<float>(material.facing), static_cast<float>(material.blend), flagsOf(material),
               static_cast<float>(material.frames)},
      .shape = {material.pivot.x, material.pivot.y, material.cameraOffset, material.minPixels},
      .surface = {material.uvScale.x, material.uvScale.y, material.erosionSoftness, material.softDistance},
      .shading = {material.distortion, material.lighting, material.roughness, 0},
  };
  for (std::size_t i = 0; i < entry.maps.size(); ++i) entry.maps[i] = slotOf(images[i + 1], atlasSide, 1, 1);
  static_assert(std::tuple_size_v<decltype(entry.gradient)> == draw::kGradientMapSize);
  std::ranges::copy(material.gradientMap, entry.gradient.begin());
  return entry;
}

void MaterialTable::upload(std::span<const Material* const> materials, AssetCache& assets,
                           std::vector<Diagnostic>& problems) {
  images_.resize(materials.size());
  entries_.resize(materials.size());
  for (std::size_t i = 0; i < materials.size(); ++i) images_[i] = load(*materials[i], assets, problems);
  assets.atlas().commit(kAtlasUnit);
  for (std::size_t i = 0; i < materials.size(); ++i)
    entries_[i] = entryOf(*materials[i], images_[i], assets.atlas().side());
  buffer_.upload(gl_, kMaterialsUnit, entries_.data(), entries_.size() * sizeof(Entry));
}

}  // namespace motes::gl
