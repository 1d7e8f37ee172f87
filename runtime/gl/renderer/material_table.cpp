#include "gl/renderer/material_table.h"

#include <algorithm>

#include "effect/material_assets.h"
#include "gl/renderer/particle_shader.h"

namespace motes::gl {

bool MaterialTable::load(const Material& material, AssetCache& assets, std::vector<Diagnostic>& problems) {
  const auto earlierProblems = std::ssize(problems);
  const auto reportOfMesh = [&](std::span<const Diagnostic> found) {
    if (!found.empty()) draw::reportAssetProblems(material, material.pointer + "/mesh", found, problems);
  };
  assets.startMaterial();
  if (!material.mesh.empty()) reportOfMesh(assets.mesh(material).problems);
  descriptors_.clear();
  for (const MaterialTexture& texture : material.textures) {
    const render::Sampling sampling = render::samplingOf(material, descriptors_.size());
    const bool isInMesh = texture.path.empty() && !material.mesh.empty();
    const FoundTexture found =
        isInMesh ? assets.meshTexture(material, sampling) : assets.texture(texture.path, sampling);
    if (isInMesh) {
      reportOfMesh(found.problems);
    } else {
      draw::reportAssetProblems(material, texture.pointer, found.problems, problems);
    }
    descriptors_.push_back(found.descriptor);
  }
  return std::ranges::count(problems.begin() + earlierProblems, problems.end(), Severity::Error,
                            &Diagnostic::severity) == 0;
}

void MaterialTable::upload(std::span<const Material* const> materials, AssetCache& assets,
                           std::vector<Diagnostic>& problems) {
  rows_.reset(materials.size());
  for (const Material* material : materials) {
    const bool isBroken = !load(*material, assets, problems);
    rows_.add(*material, descriptors_, isBroken);
  }
  // Writing a texture that an earlier draw still reads stalls some drivers.
  if (rows_.rows() == uploaded_.rows()) return table_.bind(kMaterialsUnit);
  table_.upload(kMaterialsUnit, std::as_bytes(std::span(rows_.rows())));
  std::swap(rows_, uploaded_);
}

}  // namespace motes::gl
