// From patches with linear colours to the screen's triangles.
#pragma once

#include "render/triangles/atlas.h"
#include "render/triangles/screen_estimate.h"
#include "render/triangles/triangle_buffer.h"
#include "render/triangles/view.h"

namespace motes::render {

/// What is the same for a whole patch.
struct Paint {
  const Material& material;
  const Recipe& recipe;
  PixelInputs& particle;  ///< Its colour and its record's values. Painting rounds them.
  Vec2 pixels;            ///< How many the surface's own coordinates span, from 0 to 1.
};

class Painter {
 public:
  /// Top left, top right, bottom left and bottom right, as the picture has it.
  using Corners = std::array<glm::vec2, 4>;
  enum class Faces : std::uint8_t {
    Flat,    ///< None covers another.
    Sorted,  ///< They are drawn from back to front.
  };

  Painter(const TriangleOptions& options, std::pmr::memory_resource* memory)
      : atlas(options.atlasSide, options.premultiplied), buffer(memory), premultiplied_(options.premultiplied) {
    white_.summarise(std::array{glm::vec4(1)}, true);
  }

  void start(glm::vec2 viewport, Color background);
  /// Its points are lit and on the screen, and know what is behind them.
  void paint(Patch& patch, const Paint& paint, Faces faces);
  /// A quick way for a narrow parallelogram of one colour, which shows the whole picture once.
  void paintSpeck(const Corners& corners, glm::vec4 color, float additive, float depth, const Paint& paint);

  /// A linear colour as a premultiplied one of the screen's, over the background.
  [[nodiscard]] Rgba8 encode(glm::vec4 color, bool isGamma) const;
  /// A quad of such a colour. With a depth it is sorted among the solids.
  void paintPlain(const Corners& corners, Rgba8 color, std::optional<float> depth);

  Atlas atlas;
  TriangleBuffer buffer;
  ScreenEstimate screen;
  MaterialBaker baker;

 private:
  /// A vertex's premultiplied colour in each of the tiles that show it. Only the first has alpha.
  using Weights = std::array<glm::vec4, PictureSummary::Range::kMost>;
  struct Tiles {
    [[nodiscard]] glm::vec4 meanOf(const Weights& weights) const {
      glm::vec4 sum(0);
      for (int i = 0; i < count; ++i) sum += weights[i] * light[i]->mean;
      return sum;
    }

    int count = 0;  ///< Of `light`.
    std::array<const Tile*, PictureSummary::Range::kMost> light{};
    const Tile* alpha = nullptr;  ///< Only without premultiplied blending.
    Vec2 size{};
    Layers layers{};
  };

  const Picture* pictureOf(const Paint& paint);
  PictureSummary::Range fit(std::span<const PatchPoint> points, const Picture& picture, const Paint& paint,
                            bool isSmall);
  /// None if the atlas is full.
  std::optional<Tiles> tilesOf(PictureSummary::Range range, const Picture& picture, const Paint& paint, bool hasAlpha,
                               std::size_t points);
  static void write(TriangleVertex* vertex, const Tiles& tiles, glm::vec2 position, glm::vec2 uv,
                    const Weights& weights);
  /// Eight bits would round a haze of very faint specks away. So of those, only some are drawn, and brighter.
  bool gathersEnough(std::span<glm::vec4> weights);
  void noteOnScreen(const Patch& patch, const Picture& picture, const Tiles& tiles, bool isWide);

  bool premultiplied_;
  glm::vec3 background_{};
  float owed_ = 0;  ///< The strength of the faint specks that have been left out.
  PictureSummary white_;
  std::vector<PictureSummary::Goal> goals_;
  std::vector<Weights> weights_;
};

}  // namespace motes::render
