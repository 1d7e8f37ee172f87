#include "bake/painter.h"

#include <algorithm>
#include <limits>

#include "bake/progress.h"
#include "gl/authoring/gl.h"
#include "stage/view.h"

namespace motes::bake {
namespace {

constexpr float kNoCeiling = std::numeric_limits<float>::infinity();

/// Whether the drawn alpha fully describes what happens to a background. If not, the frame is also drawn over white and
/// compared. In gamma space the alpha is never enough, since each blend clips.
bool alphaTellsAll(const DrawList& list, Space space) {
  return space == Space::Linear && !draws(list, Blend::Multiply) && !draws(list, Blend::Subtract) &&
         !draws(list, Blend::Distort);
}

}  // namespace

struct Painter::State {
  explicit State(const gl::GetProcAddress& getProcAddress) : api(getProcAddress), view(getProcAddress) {}

  gl::Api api;
  stage::View view;
  std::optional<gl::RenderTarget> target;
  std::vector<std::array<float, 4>> strip;

  void bind(int width, int height) {
    if (!api.isUsable) throw Failure("OpenGL", "the graphics driver offers no OpenGL 3.3");
    const bool fits = std::max(width, height) <= api.integer(gl::kMaxTextureSize);
    if (fits && (!target || target->width != width || target->height != height))
      target.emplace(api, gl::kRgba32F, width, height, false);
    if (!fits || !target->isComplete) {
      throw Failure("OpenGL", "the driver can't draw " + std::to_string(width) + " by " + std::to_string(height) +
                                  " pixels; lower the size or the supersampling");
    }
    api.BindFramebuffer(gl::kFramebuffer, target->framebuffer);
    api.Viewport(0, 0, width, height);
  }

  /// Samples are cut off at `ceiling` before they are averaged, as a screen would cut them off.
  Layer draw(const DrawList& list, const RenderOptions& render, Color background, bool isPlain, float ceiling) {
    const int factor = render.supersample, drawnWidth = render.width * factor;
    bind(drawnWidth, render.height * factor);
    stage::ViewOptions options = stage::ViewOptions::plain(background);
    if (!isPlain) options.post = {};
    if (render.stage) options = {.backdrop = *render.stage};
    if (factor > 1) options.samples = 1;
    view.draw(list, options);

    Layer layer{render.width, render.height, render.space};
    layer.texels.resize(static_cast<std::size_t>(render.width) * render.height);
    constexpr int kRowsInStrip = 64;
    strip.resize(static_cast<std::size_t>(drawnWidth) * factor * kRowsInStrip);
    const float weight = 1 / static_cast<float>(factor * factor);
    for (int first = 0; first < render.height; first += kRowsInStrip) {
      const int drawnRows = std::min(kRowsInStrip, render.height - first) * factor;
      api.ReadPixels(0, first * factor, drawnWidth, drawnRows, gl::kRgba, gl::kFloat, strip.data());
      auto sample = strip.cbegin();
      for (int row = 0; row < drawnRows; ++row) {
        const auto texels =
            layer.texels.begin() + std::ptrdiff_t{render.width} * (render.height - 1 - first - row / factor);
        for (int x = 0; x < drawnWidth; ++x, ++sample) {
          Texel& texel = texels[x / factor];
          for (std::size_t c = 0; c < 3; ++c) {
            const float value = std::min((*sample)[c], ceiling);
            if (value > 0) texel.light[c] += weight * (render.space == Space::Linear ? toLinear(value) : value);
          }
          texel.through -= weight * (*sample)[3];
        }
      }
    }
    return layer;
  }
};

Painter::Painter(const gl::GetProcAddress& getProcAddress) : state_(std::make_unique<State>(getProcAddress)) {}
Painter::~Painter() = default;

Layer Painter::paint(const DrawList& list, const RenderOptions& render) {
  constexpr Color kClear{0, 0, 0, 0}, kWhite{1, 1, 1, 1};
  Layer layer = state_->draw(list, render, render.background.value_or(kClear), render.isPlain, 1);
  if (render.background || alphaTellsAll(list, render.space)) return layer;

  const bool isGamma = render.space == Space::Gamma;
  const float ceiling = isGamma ? 1 : kNoCeiling;
  const Layer overBlack = isGamma ? layer : state_->draw(list, render, kClear, true, ceiling);
  const Layer overWhite = state_->draw(list, render, kWhite, true, ceiling);
  for (std::size_t i = 0; i < layer.texels.size(); ++i) {
    Texel& texel = layer.texels[i];
    texel.through = fitThrough(overBlack.texels[i].light, overWhite.texels[i].light, ceiling, texel.through);
  }
  return layer;
}

std::vector<Diagnostic> Painter::diagnostics() const { return state_->view.diagnostics(); }

bool draws(const DrawList& list, Blend blend) {
  return std::ranges::any_of(list.batches(),
                             [&](const DrawBatch& batch) { return list.materials()[batch.material]->blend == blend; });
}

}  // namespace motes::bake
