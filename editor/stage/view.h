// A whole frame of a world on the stage, as the editor's viewport, its thumbnails and `motes render` draw it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "motes/gl.h"
#include "stage/drawable.h"

namespace motes::stage {

enum class Backdrop { Dark, Light, Sky, Image, Color };

struct PosedModel {
  std::shared_ptr<const Drawable> model{};  ///< Null for none.
  Matrix placement = kIdentity;
  float seconds = 0;  ///< In its animation.
};

/// How many layers of particles lie on the pixels of a view, whatever hides them.
struct Overdraw {
  double mean = 0;     ///< Over all of the view, so 1 is as many pixels as it has.
  double covered = 0;  ///< The share of the view that has any.
  int peak = 0;
};

/// The sRGB colour of that many layers in gl::DebugView::Overdraw.
Color heatOf(int layers);

struct ViewOptions {
  Backdrop backdrop = Backdrop::Dark;
  Color color{0, 0, 0, 1};  ///< For Backdrop::Color.
  std::string image{};      ///< For Backdrop::Image: a path. It covers the view.
  /// A floor with a grid of metres, which particles light. Seen from below, or by an orthographic camera
  /// from the side, it hides nothing.
  bool ground = true;
  float groundHeight = 0;
  bool figure = false;  ///< A person 1.8 m tall, for scale.
  PosedModel model{};
  gl::PostOptions post{};
  gl::DebugView debugView = gl::DebugView::Off;
  std::function<std::size_t(std::size_t drawn)> pace{};  ///< As in gl::DrawOptions.
  /// The plainer ones show what a game that chooses them gets in an ordinary window, with no multisampling.
  gl::Look look = gl::Look::Full;
  int samples = gl::kDefaultSamples;  ///< For Look::Full.

  /// No stage, bloom or tone mapping: colours come out as the effect gives them.
  static ViewOptions plain(Color background);
};

/// Make, use and destroy it with its OpenGL context current.
class View {
 public:
  /// `files` reads the textures and meshes of effects. Empty: from disk.
  explicit View(const gl::GetProcAddress& getProcAddress, FileReader files = {});
  ~View();

  /// Fills the current framebuffer's viewport with sRGB colours. The framebuffer needs no depth. It blends in
  /// linear light, unless an effect in the world asks for gamma.
  gl::DrawStats draw(World& world, const Camera& camera, const ViewOptions& options = {});
  gl::DrawStats draw(const DrawList& list, const ViewOptions& options = {});
  /// Counts them in a buffer of its own, of that size. `pace` is as in gl::DrawOptions.
  Overdraw countLayers(const DrawList& list, int width, int height,
                       const std::function<std::size_t(std::size_t drawn)>& pace = {});

  /// Reads a texture, mesh or backdrop again when it is next drawn. An empty path means all of them.
  void reload(const std::string& path = {});
  /// What is wrong with the context, the backdrop, and the assets and shaders of what has been drawn.
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace motes::stage
