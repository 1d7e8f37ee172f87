// Turns a draw list's records into patches, as the vertex shaders in shaders/ do, and has them painted.
#pragma once

#include "render/triangles/painter.h"

namespace motes::render {

inline float additiveShare(const Material& material, float mixed) {
  return material.blend == Blend::Mixed ? mixed : material.blend == Blend::Additive ? 1 : 0;
}

inline PixelInputs inputsOf(Color color, float frame, float erosion, const Surface& surface) {
  const auto& [uvOffset, life, age, custom] = surface;
  return {.tint = color,
          .frame = frame,
          .erosion = erosion,
          .uvOffset = uvOffset,
          .life = life,
          .age = age,
          .custom = {custom[0], custom[1], custom[2], custom[3]}};
}

/// What a Tessellator keeps from one build to the next, so as not to allocate.
struct TessellatorScratch {
  Patch patch;
  /// For each ribbon point: whether a piece joins it to the next, and what is behind it once that is known.
  std::vector<std::uint8_t> isJoined;
  std::vector<std::optional<std::array<glm::vec3, 3>>> behindRibbons;  ///< Of its top, its middle and its bottom.
};

class Tessellator {
 public:
  /// There is a recipe for each of the list's materials that is drawn.
  Tessellator(const DrawList& list, std::span<const Recipe* const> recipes, const View& view, Painter& painter,
              TessellatorScratch& scratch);

  void addSprite(std::size_t index);
  void addMesh(std::size_t index);
  /// The depth at which it is drawn among the solids.
  [[nodiscard]] float depthOfSprite(std::size_t index) const;

 private:
  /// In the camera's space.
  struct Quad {
    glm::vec3 middle, across, up;  ///< The last two are whole sides.
    glm::vec3 face;
    glm::vec3 leanAcross, leanUp;  ///< What each whole side adds to the normal.
  };

  [[nodiscard]] Quad quadOf(const Sprite& sprite, const SpriteDetail& detail, const Material& material) const;
  void addSpeck(Quad quad, float additive, Paint paint);
  void addRibbonPiece(const Sprite& piece, const Material& material, const Recipe& recipe);
  /// A strand must not see its own earlier pieces behind it, so all its points look when the first is drawn.
  void lookBehindStrand(std::size_t point);

  /// Takes the patch through its material's programs, lighting and projection, and paints it.
  void finish(const Paint& paint, Painter::Faces faces, bool knowsBehind = false);
  void runAtPoints(const Paint& paint, MaterialStage stage);
  [[nodiscard]] glm::vec4 shade(glm::vec4 color, glm::vec3 position, glm::vec3 normal, const Paint& paint) const;

  const DrawList& list_;
  std::span<const Material* const> materials_;
  std::span<const Sprite> sprites_;
  std::span<const SpriteDetail> details_;
  std::span<const Recipe* const> recipes_;
  const View& view_;
  Painter& painter_;
  TessellatorScratch& scratch_;
  Patch& patch_;
  glm::vec3 right_{1, 0, 0}, up_{0, 1, 0};  ///< Of the patch, as in PixelInputs.
};

}  // namespace motes::render
