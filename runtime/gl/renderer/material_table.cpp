#include "gl/renderer/material_table.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "effect/material_assets.h"
#include "gl/renderer/particle_shader.h"
#include "render/program_sets.h"

namespace motes::gl {
namespace {

using render::TextureWords;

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
                               {"kOneSided", !material.doubleSided},
                               {"kIsBroken", isBroken}});
}

/// The one declaration of a material's block. It calls `visit(name, fields)` for each row. `numbersRow` counts from the
/// first of them.
template <class Visit>
void forEachRow(const Material& material, const TextureWords& picture, bool isBroken, std::size_t numbersRow,
                Visit visit) {
  for (std::string_view name = "kTextureRow"; const auto& row : picture)
    visit(std::exchange(name, ""), {{"", row[0]}, {"", row[1]}, {"", row[2]}, {"", row[3]}});
  float flags = 0, bit = 1;
  for (const Field& flag : flagsOf(material, isBroken)) flags += flag.value * std::exchange(bit, 2 * bit);
  const Vec2 program = render::programKey(isBroken ? 0 : programId(material));
  // clang-format off
  visit("kModeRow", {{"kFacing", material.facing}, {"kBlend", material.blend}, {"kFlags", flags},
                     {"kFrames", material.frames}});
  visit("kShapeRow", {{"kPivotX", material.pivot.x}, {"kPivotY", material.pivot.y},
                      {"kCameraOffset", material.cameraOffset}, {"kMinPixels", material.minPixels}});
  visit("kSurfaceRow", {{"kUScale", material.uvScale.x}, {"kVScale", material.uvScale.y},
                        {"kNumbersRow", numbersRow}, {"kSoftDistance", material.softDistance}});
  visit("kShadingRow", {{"kDistortion", material.distortion}, {"kLighting", material.lighting},
                        {"kProgramLow", program.x}, {"kProgramHigh", program.y}});
  visit("kVertexRow", {{"kVertexOffset", material.vertexOffset}});
  // clang-format on
}

/// The row that follows a texture's words.
auto useOf(const MaterialTexture& texture) {
  return std::to_array<Field>({{"kUseFrames", texture.frames},
                               {"kUseBlending", texture.blendFrames},
                               {"kUseData", texture.isData},
                               {"kUsePolar", texture.isPolar}});
}

constexpr std::size_t kTextureRows = std::tuple_size_v<TextureWords> + 1;

std::size_t countBlockRows() {
  std::size_t rows = 0;
  forEachRow({}, {}, false, 0, [&](std::string_view, Fields) { ++rows; });
  return rows;
}

}  // namespace

bool MaterialTable::load(const Material& material, AssetCache& assets, std::vector<Diagnostic>& problems) {
  const auto earlierProblems = std::ssize(problems);
  const auto reportOfMesh = [&](std::span<const Diagnostic> found) {
    if (!found.empty()) draw::reportAssetProblems(material, material.pointer + "/mesh", found, problems);
  };
  assets.startMaterial();
  if (!material.mesh.empty()) reportOfMesh(assets.mesh(material).problems);
  words_.clear();
  for (const MaterialTexture& texture : material.textures) {
    const bool cutsOut = words_.empty() && material.blend == Blend::Opaque;
    const render::Sampling sampling{{texture.isData, texture.pixelated, cutsOut, texture.columns, texture.rows},
                                    texture.repeats};
    const bool isInMesh = texture.path.empty() && !material.mesh.empty();
    const FoundTexture found =
        isInMesh ? assets.meshTexture(material, sampling) : assets.texture(texture.path, sampling);
    if (isInMesh) {
      reportOfMesh(found.problems);
    } else {
      draw::reportAssetProblems(material, texture.pointer, found.problems, problems);
    }
    words_.push_back(found.words);
  }
  return std::ranges::count(problems.begin() + earlierProblems, problems.end(), Severity::Error,
                            &Diagnostic::severity) == 0;
}

std::string MaterialTable::glslLayout() {
  std::map<std::string_view, int> constants;
  int row = 0, bit = 0;
  forEachRow({}, {}, false, 0, [&](std::string_view name, Fields fields) {
    constants[name] = row++;
    for (int i = 0; const Field& field : fields) constants[field.name] = i++;
  });
  for (const Field& flag : flagsOf({}, false)) constants[flag.name] = 1 << bit++;
  for (int i = 0; const Field& field : useOf({})) constants[field.name] = i++;
  constants.erase("");
  constants.insert({{"kMaterialRows", row}, {"kTextureRows", static_cast<int>(kTextureRows)}});
  std::string text;
  for (const auto& [name, value] : constants) text += glslConstant(name, value);
  return text;
}

void MaterialTable::upload(std::span<const Material* const> materials, AssetCache& assets,
                           std::vector<Diagnostic>& problems) {
  const std::size_t blockRows = countBlockRows();
  rows_.assign(materials.size() * blockRows, {});
  for (std::size_t i = 0; i < materials.size(); ++i) {
    const Material& material = *materials[i];
    const bool isBroken = !load(material, assets, problems);
    for (std::size_t texture = material.program ? material.textures.size() : 0; texture-- > 0;) {
      std::ranges::copy(words_[texture], std::back_inserter(rows_));
      std::ranges::transform(useOf(material.textures[texture]), rows_.emplace_back().begin(), &Field::value);
    }
    std::size_t row = i * blockRows;
    forEachRow(material, words_[0], isBroken, rows_.size() - row, [&](std::string_view, Fields fields) {
      std::ranges::transform(fields, rows_[row++].begin(), &Field::value);
    });
    for (auto number = material.numbers.begin(); number != material.numbers.end(); number += 4)
      std::copy_n(number, 4, rows_.emplace_back().begin());
  }
  // Writing a texture that an earlier draw still reads stalls some drivers.
  if (rows_ == uploaded_) return table_.bind(kMaterialsUnit);
  table_.upload(kMaterialsUnit, std::as_bytes(std::span(rows_)));
  std::swap(rows_, uploaded_);
}

}  // namespace motes::gl
