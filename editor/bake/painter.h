// Draws particles into a Layer, through the same view as the editor and `motes render`.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bake/layer.h"
#include "bake/settings.h"
#include "motes/gl.h"

namespace motes::bake {

struct RenderOptions {
  int width = 0, height = 0, supersample = 1;
  bool isPlain = false;
  std::optional<Color> background{};  ///< None is transparent.
  Space space = Space::Linear;        ///< The effect's own.
  std::optional<stage::Backdrop> stage{};
};

/// Make, use and destroy it with its OpenGL context current.
class Painter {
 public:
  explicit Painter(const gl::GetProcAddress& getProcAddress);
  ~Painter();

  /// Throws Failure if the driver lacks OpenGL 3.3, or can't draw that size.
  Layer paint(const DrawList& list, const RenderOptions& render);
  /// What is wrong with the assets and shaders of what was last painted.
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Whether any of what the list draws has that blend.
bool draws(const DrawList& list, Blend blend);

}  // namespace motes::bake
