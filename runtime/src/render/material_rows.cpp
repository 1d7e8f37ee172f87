#include "render/material_rows.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "render/light_set.h"
#include "render/program_sets.h"

namespace motes::render {
namespace {

template <class Value>
std::string glslConstant(std::string_view name, Value value) {
  return "const int " + std::string(name) + " = " + std::to_string(static_cast<int>(value)) + ";\n";
}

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
void forEachRow(const Material& material, const TextureDescriptor& picture, bool isBroken, std::size_t numbersRow,
                Visit visit) {
  for (std::string_view name = "kTextureRow"; const auto& row : picture)
    visit(std::exchange(name, ""), {{"", row[0]}, {"", row[1]}, {"", row[2]}, {"", row[3]}});
  float flags = 0, bit = 1;
  for (const Field& flag : flagsOf(material, isBroken)) flags += flag.value * std::exchange(bit, 2 * bit);
  const Vec2 program = programKey(isBroken ? 0 : programId(material));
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

/// The row that follows a texture's descriptor.
auto useOf(const MaterialTexture& texture) {
  return std::to_array<Field>({{"kUseFrames", texture.frames},
                               {"kUseBlending", texture.blendFrames},
                               {"kUseData", texture.isData},
                               {"kUsePolar", texture.isPolar}});
}

constexpr std::size_t kTextureRows = std::tuple_size_v<TextureDescriptor> + 1;

std::size_t countBlockRows() {
  std::size_t rows = 0;
  forEachRow({}, {}, false, 0, [&](std::string_view, Fields) { ++rows; });
  return rows;
}

}  // namespace

void MaterialRows::reset(std::size_t materials) {
  static const std::size_t blockRows = countBlockRows();
  rows_.assign(materials * blockRows, {});
  nextBlock_ = 0;
}

void MaterialRows::add(const Material& material, std::span<const TextureDescriptor> descriptors, bool isBroken) {
  for (std::size_t texture = material.program ? material.textures.size() : 0; texture-- > 0;) {
    std::ranges::copy(descriptors[texture], std::back_inserter(rows_));
    std::ranges::transform(useOf(material.textures[texture]), rows_.emplace_back().begin(), &Field::value);
  }
  forEachRow(material, descriptors[0], isBroken, rows_.size() - nextBlock_, [&](std::string_view, Fields fields) {
    std::ranges::transform(fields, rows_[nextBlock_++].begin(), &Field::value);
  });
  for (auto number = material.numbers.begin(); number != material.numbers.end(); number += 4)
    std::copy_n(number, 4, rows_.emplace_back().begin());
}

std::string MaterialRows::layout() {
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

Sampling samplingOf(const Material& material, std::size_t index) {
  const MaterialTexture& texture = material.textures[index];
  const bool cutsOut = index == 0 && material.blend == Blend::Opaque;
  return {{texture.isData, texture.pixelated, cutsOut, texture.columns, texture.rows}, texture.repeats};
}

std::string sharedConstants() {
  constexpr std::size_t kRow = 4 * sizeof(float);
  return glslConstant("kAdditive", Blend::Additive) + glslConstant("kMixed", Blend::Mixed) +
         glslConstant("kFacingCamera", Facing::Camera) + glslConstant("kAxis", Facing::Axis) +
         glslConstant("kPlane", Facing::Plane) + glslConstant("kVelocity", Facing::Velocity) +
         glslConstant("kRibbon", Facing::Ribbon) + glslConstant("kEye", Facing::Eye) +
         glslConstant("kGas", CellMotion::Gas) + glslConstant("kLiquid", CellMotion::Liquid) +
         glslConstant("kPowder", CellMotion::Powder) + glslConstant("kShades", kCellShades) +
         glslConstant("kMaxLights", LightSet::kMaxLights) + glslConstant("kPointRows", sizeof(RibbonPoint) / kRow) +
         glslConstant("kPointSide", offsetof(RibbonPoint, side) / kRow) +
         glslConstant("kPointColor", offsetof(RibbonPoint, color) / kRow) +
         glslConstant("kPointSurface", offsetof(RibbonPoint, surface) / kRow) +
         glslConstant("kPointFrame", offsetof(RibbonPoint, frame) / kRow);
}

}  // namespace motes::render
