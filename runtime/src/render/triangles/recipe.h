// How one material is drawn with no shader: what is baked into the atlas, and what is left to the vertices.
#pragma once

#include <span>
#include <vector>

#include "motes/world.h"
#include "render/pixel_runner.h"
#include "render/triangles/asset_store.h"
#include "render/triangles/input_use.h"

namespace motes::render {

/// The same for materials that can share a recipe.
std::uint64_t recipeKey(const Material& material);

/// Runs materials' programs. It holds only scratch.
class MaterialBaker {
 public:
  /// Each keeps its value from one run to the next, and at most PixelRunner::kMostPixels are run at once.
  std::span<PixelInputs> inputs() { return inputs_; }
  /// Gives the outputs their defaults. Call it before the runs of another material or stage.
  void start();
  std::span<const PixelOutputs> run(const Material& material, std::size_t count,
                                    MaterialStage stage = MaterialStage::Pixel);

  std::vector<Sampler> samplers;
  PixelRunner runner;
  std::vector<float> alphas;
  UpAxis up = UpAxis::Y;  ///< Of the world that is being drawn.

 private:
  std::array<PixelInputs, PixelRunner::kMostPixels> inputs_{};
  std::array<PixelOutputs, PixelRunner::kMostPixels> outputs_{};
};

class Recipe {
 public:
  /// How a texel's light becomes bytes.
  enum class Encoding : std::uint8_t {
    Fitted,  ///< To look as if it were blended in linear light, and tone mapped: see response.h.
    Gamma,   ///< For what multiplies the screen, or was made to be blended in gamma.
    Linear,  ///< For what subtracts.
  };

  Recipe(const Material& material, AssetStore& assets, MaterialBaker& baker);

  /// Rounds a particle's inputs to those of the picture that is baked for it, and gives that picture's key.
  /// A `smoothness` of ½ makes the steps between pictures twice as large.
  std::uint64_t round(PixelInputs& particle, float smoothness) const;
  /// The size at which to bake it, when its coordinates from 0 to 1 span that many pixels.
  [[nodiscard]] std::pair<int, int> sizeFor(Vec2 pixels, int most) const;
  /// Linear and premultiplied, from the top row down, with a border of one texel for filtering.
  void bake(const PixelInputs& rounded, int width, int height, MaterialBaker& baker, std::span<glm::vec4> texels) const;
  /// Makes the baker ready to run the whole material at vertices. The pixel stage then sees a white picture.
  void loadForVertices(MaterialStage stage, MaterialBaker& baker) const;
  /// What `cameraFade` leaves at a distance.
  [[nodiscard]] float fadeAt(float distance, PixelInputs particle, MaterialBaker& baker) const;
  /// From the surface's own coordinates to those of the baked picture, which may lie beyond 0 to 1.
  [[nodiscard]] Vec2 pictureUv(Vec2 uv, Vec2 offset) const {
    return movesUv ? Vec2{uv.x * uvScale.x + offset.x, uv.y * uvScale.y + offset.y} : uv;
  }

  Encoding encoding = Encoding::Fitted;
  bool isOpaque = false;
  bool isSolid = false;        ///< It is opaque, and hides what is behind it whatever the order of the list.
  bool hidesScene = false;     ///< Whether its alpha hides all that share of what is behind.
  bool keepsAlpha = false;     ///< Whether its blend needs the alpha in the same tile as the colour, for any host.
  bool readsVertices = false;  ///< The program runs at vertices, and multiplies the plain picture.
  bool isShaded = false;       ///< Its picture has light and shade baked in, so it is lit as if flat.
  bool fadesWithDistance = false;
  bool movesUv = false;  ///< Scaling and scrolling are done to the vertices' coordinates, and aren't baked.
  bool repeats = false;
  bool tintsColor = true, tintsAlpha = true;  ///< Whether vertices carry the particle's colour. If not, it is baked.
  bool hasHoles = false;                      ///< Whether an opaque one may be cut through.
  bool isBroken = false;
  Vec2 uvScale{1, 1};
  float roughness = 0, highlight = 0;
  StoredMesh* mesh = nullptr;
  std::vector<Diagnostic> problems;

 private:
  /// A float of PixelInputs that differs from one baked picture to the next.
  struct Variable {
    std::uint32_t input;
    float steps;  ///< In each unit. With 0 it keeps four significant bits.
    bool wraps;   ///< Whether whole units make no difference.
  };

  void loadSamplers(const Material& material, MaterialBaker& baker) const;
  void findWhatVerticesCanCarry(MaterialBaker& baker);
  void findVariables(const InputUse& use, MaterialBaker& baker);
  /// Whether two changes to some trial pixels give the same results, once the first's are multiplied by `factor`.
  template <class First, class Second>
  bool agree(MaterialBaker& baker, First first, Second second, glm::vec4 factor = glm::vec4(1)) const;
  void chooseLevels(const PixelInputs& rounded, Vec2 step, MaterialBaker& baker) const;
  [[nodiscard]] Vec2 surfaceUv(Vec2 inPicture) const;

  Material whole_, baked_;
  std::uint64_t key_;
  std::vector<ImageLevels*> images_;
  ImageLevels* white_;
  std::vector<Variable> variables_;
  bool readsNormal_ = false;
  Vec2 detail_{1, 1};  ///< More texels than this show nothing new.
};

}  // namespace motes::render
