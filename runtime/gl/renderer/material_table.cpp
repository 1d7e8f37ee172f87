#include "gl/renderer/material_table.h"

#include <algorithm>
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
                               {"kBlendsFrames", material.blendFrames},
                               {"kHasGradient", !material.gradientMap.empty()},
                               {"kHasErosionMap", !material.erosionMap.empty()},
                               {"kHasNormalMap", !material.normalMap.empty()},
                               {"kHasOcclusionMap", !material.occlusionMap.empty()},
                               {"kHasRoughnessMap", !material.roughnessMap.empty()},
                               {"kOneSided", !material.doubleSided},
                               {"kIsBroken", isBroken}});
}

}  // namespace

MaterialTable::Loaded MaterialTable::load(const Material& material, AssetCache& assets,
                                          std::vector<Diagnostic>& problems) {
  const auto earlierProblems = std::ssize(problems);
  Loaded loaded;
  assets.startMaterial();
  if (!material.mesh.empty()) draw::reportAssetProblems(material, "mesh", assets.mesh(material).problems, problems);
  const render::Sampling ofPicture{
      {false, material.pixelated, material.blend == Blend::Opaque, material.columns, material.rows}, material.repeats};
  const render::Sampling ofMap{{.isData = true, .pixelated = material.pixelated}, material.repeats};
  for (std::size_t i = 0; i < loaded.images.size(); ++i) {
    const auto [property, member] = kTextureProperties[i];
    const std::string& path = material.*member;
    if (path.empty() && i > 0) continue;
    const FoundTexture texture = !path.empty()           ? assets.texture(path, i == 0 ? ofPicture : ofMap)
                                 : material.mesh.empty() ? assets.texture("builtin:square", {})
                                                         : assets.meshTexture(material, ofPicture);
    draw::reportAssetProblems(material, path.empty() ? "mesh" : property, texture.problems, problems);
    loaded.images[i] = texture.words;
  }
  loaded.isBroken = std::ranges::count(problems.begin() + earlierProblems, problems.end(), Severity::Error,
                                       &Diagnostic::severity) > 0;
  return loaded;
}

/// The one declaration of the layout. It calls `visit(name, fields)` for each row but the gradient's, which come last.
template <class Visit>
void MaterialTable::forEachRow(const Material& material, const Loaded& loaded, Visit visit) {
  constexpr std::array kImageRows{"kTextureRow", "kErosionRow", "kNormalRow", "kOcclusionRow", "kRoughnessRow"};
  for (std::size_t i = 0; i < kImageRows.size(); ++i) {
    for (std::string_view name = kImageRows[i]; const auto& row : loaded.images[i]) {
      visit(std::exchange(name, ""), {{"", row[0]}, {"", row[1]}, {"", row[2]}, {"", row[3]}});
    }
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
  forEachRow({}, {}, [&](std::string_view name, Fields fields) {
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
  rows_.clear();
  for (std::size_t i = 0; i < materials.size(); ++i) {
    forEachRow(*materials[i], loaded_[i], [this](std::string_view, Fields fields) {
      std::ranges::transform(fields, rows_.emplace_back().begin(), &Field::value);
    });
    const std::size_t end = rows_.size() + kGradientMapSize;
    for (const Color& color : materials[i]->gradientMap) rows_.push_back({color.r, color.g, color.b, color.a});
    rows_.resize(end);
  }
  buffer_.upload(gl_, kMaterialsUnit, rows_.data(), std::span(rows_).size_bytes());
}

}  // namespace motes::gl
