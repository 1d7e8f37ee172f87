#include "gl/renderer/material_table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "effect/compiled_renderer.h"
#include "effect/material_assets.h"
#include "gl/renderer/particle_programs.h"

namespace motes::gl {
namespace {

/// A number, and the constant by which shaders find it.
struct Field {
  template <class Number>
  Field(std::string_view constant, Number number) : name(constant), value(static_cast<float>(number)) {}

  std::string_view name;
  float value;
};
using Fields = std::initializer_list<Field>;

/// From the lowest bit up.
auto flagsOf(const Material& material, bool isBroken) {
  return std::to_array<Field>({{"kHasDetail", material.hasDetail},
                               {"kRepeats", material.repeats},
                               {"kPixelated", material.pixelated},
                               {"kBlendsFrames", material.blendFrames},
                               {"kHasGradient", !material.gradientMap.empty()},
                               {"kHasErosionMap", !material.erosionMap.empty()},
                               {"kHasNormalMap", !material.normalMap.empty()},
                               {"kHasOcclusionMap", !material.occlusionMap.empty()},
                               {"kHasRoughnessMap", !material.roughnessMap.empty()},
                               {"kOneSided", !material.doubleSided},
                               {"kIsBroken", isBroken}});
}

/// With fewer than 8 texels to a frame, a small bright disc turns into a square.
float coarsestMip(int frameSide) { return std::floor(std::log2(static_cast<float>(std::max(frameSide / 8, 1)))); }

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

/// The one declaration of the layout. It calls `visit(name, fields)` for each row but the gradient's, which come last.
template <class Visit>
void MaterialTable::forEachRow(const Material& material, const Loaded& loaded, int atlasSide, Visit visit) {
  constexpr std::array kImageRows{"kTextureRow", "kErosionRow", "kNormalRow", "kOcclusionRow", "kRoughnessRow"};
  const auto inPage = [atlasSide](int texels) { return static_cast<float>(texels) / static_cast<float>(atlasSide); };
  // Each image takes two rows: its rectangle in the atlas, and then its sheet.
  for (std::size_t i = 0; i < kImageRows.size(); ++i) {
    const AtlasImage* image = loaded.images[i];
    const Cell cell = image ? image->cell : Cell{};
    const int width = image ? image->mips.width : 0, height = image ? image->mips.height : 0;
    const int columns = i == 0 ? material.columns : 1, rows = i == 0 ? material.rows : 1;
    visit(kImageRows[i], {{"", inPage(cell.x)}, {"", inPage(cell.y)}, {"", inPage(width)}, {"", inPage(height)}});
    const float mip = coarsestMip(std::min(width / columns, height / rows));
    visit("", {{"kLayer", cell.layer}, {"kCoarsestMip", mip}, {"kColumns", columns}, {"kRows", rows}});
  }
  float flags = 0, bit = 1;
  for (const Field& flag : flagsOf(material, loaded.isBroken)) flags += flag.value * std::exchange(bit, 2 * bit);
  // clang-format off
  visit("kModeRow", {{"kFacing", material.facing}, {"kBlend", material.blend}, {"kFlags", flags},
                     {"kFrames", material.frames}});
  visit("kShapeRow", {{"kPivotX", material.pivot.x}, {"kPivotY", material.pivot.y},
                      {"kCameraOffset", material.cameraOffset}, {"kMinPixels", material.minPixels}});
  visit("kSurfaceRow", {{"kUScale", material.uvScale.x}, {"kVScale", material.uvScale.y},
                        {"kErosionSoftness", material.erosionSoftness}, {"kSoftDistance", material.softDistance}});
  visit("kShadingRow", {{"kDistortion", material.distortion}, {"kLighting", material.lighting},
                        {"kRoughness", material.roughness}});
  // clang-format on
}

std::string MaterialTable::glslLayout() {
  std::map<std::string_view, int> constants;
  int row = 0, bit = 0;
  forEachRow({}, {}, 1, [&](std::string_view name, Fields fields) {
    constants[name] = row++;
    for (int i = 0; const Field& field : fields) constants[field.name] = i++;
  });
  for (const Field& flag : flagsOf({}, false)) constants[flag.name] = 1 << bit++;
  constants.erase("");
  constexpr int kRows = kGradientMapSize;
  constants.insert({{"kGradientRow", row}, {"kGradientRows", kRows}, {"kMaterialRows", row + kRows}});
  std::string text;
  for (const auto& [name, value] : constants) text += glslConstant(name, value);
  return text;
}

void MaterialTable::upload(std::span<const Material* const> materials, AssetCache& assets,
                           std::vector<Diagnostic>& problems) {
  loaded_.resize(materials.size());
  for (std::size_t i = 0; i < materials.size(); ++i) loaded_[i] = load(*materials[i], assets, problems);
  assets.atlas().commit(kAtlasUnit);
  rows_.clear();
  for (std::size_t i = 0; i < materials.size(); ++i) {
    forEachRow(*materials[i], loaded_[i], assets.atlas().side(), [this](std::string_view, Fields fields) {
      std::ranges::transform(fields, rows_.emplace_back().begin(), &Field::value);
    });
    const std::size_t end = rows_.size() + kGradientMapSize;
    for (const Color& color : materials[i]->gradientMap) rows_.push_back({color.r, color.g, color.b, color.a});
    rows_.resize(end);
  }
  buffer_.upload(gl_, kMaterialsUnit, rows_.data(), std::span(rows_).size_bytes());
}

}  // namespace motes::gl
