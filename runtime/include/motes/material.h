// What a material does to a pixel, for a game's own renderer: as GLSL, or worked out on the CPU. See docs/materials.md.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "motes/host.h"
#include "motes/types.h"

namespace motes {

struct Material;
struct MaterialProgram;

/// A texture, and how it is read.
struct MaterialTexture {
  std::string path{};     ///< Empty for a mesh's own.
  std::string pointer{};  ///< Where the file names it, for diagnostics.
  bool isData = false;    ///< Its channels are plain numbers. Otherwise it is sRGB, and is read in linear light.
  bool repeats = false;   ///< Otherwise its edges are clamped.
  bool pixelated = false;
  bool isPolar = false;  ///< Its u jumps by whole repeats along one line, which must not choose a coarser mipmap.
  bool blendFrames = false;
  int columns = 1, rows = 1;  ///< Of a flipbook, read like a page.
  int frames = 1;             ///< The frame after the last is the first.
};

/// What a material reads at a pixel or a vertex. Positions and directions are in the world.
struct PixelInputs {
  Vec2 uv{};     ///< From (0, 0) at the top left to (1, 1), before any scaling or scrolling.
  Color tint{};  ///< The record's colour, times a mesh's vertex colour.
  Vec3 position{};
  Vec3 normal{0, 0, 1};              ///< On the side that is seen.
  Vec3 view{0, 0, 1};                ///< Towards the camera.
  Vec3 right{1, 0, 0}, up{0, 1, 0};  ///< Along the surface, the ways in which u grows and v falls.
  float cameraDistance = 0;
  // The rest are the record's, as they are.
  float frame = 0, erosion = 0;
  Vec2 uvOffset{};
  float life = 0, age = 0;
  float custom[4]{};
};

/// What it gives. The pixel is `color`, lit by Material::lighting, plus `emission`, with an alpha of color.a * fade.
struct PixelOutputs {
  Color color{};  ///< Linear, and not premultiplied.
  float fade = 1;
  Vec3 emission{};
  Vec3 normal{};  ///< For lighting. It starts as the input's.
  float roughness = 1, occlusion = 1;
  float highlight = 0;  ///< The strength of the specular reflection.
  float sixWay = 0;     ///< 1 if the next two replace the normal in lighting.
  /// The share that shows of light from PixelInputs::right, from up and from behind; and from the opposite three.
  Vec3 lightPositive{}, lightNegative{};
  Vec3 shift{};   ///< For Blend::Distort: the scene seems to move by this times Material::distortion.
  Vec3 offset{};  ///< For a vertex: it moves by this times Material::vertexOffset.
};

enum class MaterialStage : std::uint8_t { Pixel, Vertex };

/// The same for two materials that can share a shader, since they differ only in textures and numbers. 0 for one that
/// has no program.
std::uint64_t programId(const Material& material);

/// The structs above, `PixelOutputs defaultOutputs(PixelInputs)` and what printed programs call, for GLSL 3.30 or ES
/// 3.00. Define these before it:
///
///     vec4 materialNumbers(int row);                          // Four of Material::numbers.
///     vec4 materialTexture(int index, vec2 uv, float frame);  // Not premultiplied.
std::string_view materialPrelude();

/// Defines `void NAME(PixelInputs pixel, inout PixelOutputs result)`. It is empty if the stage has no program.
std::string printMaterial(const Material& material, MaterialStage stage, std::string_view name);

/// Works a material out on the CPU, with no mipmaps: to bake it, or to check a shader. It keeps a copy of the material.
class MaterialEvaluator {
 public:
  /// Decodes the textures. One that can't be read is placeholderImage().
  explicit MaterialEvaluator(const Material& material, const FileReader& files = {});
  ~MaterialEvaluator();
  MaterialEvaluator(MaterialEvaluator&&) noexcept;
  MaterialEvaluator& operator=(MaterialEvaluator&&) noexcept;

  PixelOutputs evaluate(const PixelInputs& inputs, MaterialStage stage = MaterialStage::Pixel);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace motes
