#include "stage/view.h"

#include <optional>

#include "draw/geometry.h"
#include "gl/depth.h"
#include "gl/light_set.h"
#include "gl/objects.h"
#include "gl/state_guard.h"
#include "motes/assets.h"
#include "motes/world.h"
#include "stage_shaders.h"

namespace motes::stage {
namespace {

struct Palette {
  Color zenith, horizon, floor, lines;
};

Palette paletteOf(const ViewOptions& options) {
  const auto shade = [](Color c, float gain, float lift) {
    return Color{c.r * gain + lift, c.g * gain + lift, c.b * gain + lift};
  };
  switch (options.backdrop) {
    case Backdrop::Light:
      return {{0.5F, 0.53F, 0.58F}, {0.64F, 0.65F, 0.67F}, {0.48F, 0.49F, 0.5F}, {0.27F, 0.28F, 0.3F}};
    case Backdrop::Sky:
      return {{0.08F, 0.24F, 0.62F}, {0.5F, 0.62F, 0.74F}, {0.2F, 0.18F, 0.14F}, {0.1F, 0.09F, 0.07F}};
    case Backdrop::Color:
      return {options.color, options.color, shade(options.color, 0.8F, 0.006F), shade(options.color, 0.5F, 0.05F)};
    default:
      return {{0.004F, 0.005F, 0.009F}, {0.012F, 0.015F, 0.023F}, {0.015F, 0.017F, 0.022F}, {0.055F, 0.062F, 0.08F}};
  }
}

struct BackdropImage {
  std::string path;
  gl::Texture texture;
  float aspect;
  std::vector<Diagnostic> problems;
};

}  // namespace

ViewOptions ViewOptions::plain(Color background) {
  return {
      .backdrop = Backdrop::Color, .color = background, .ground = false, .post = {.bloom = 0, .toneMapping = false}};
}

struct View::State {
  explicit State(const gl::GetProcAddress& getProcAddress)
      : api(getProcAddress), renderer(getProcAddress), frame(getProcAddress) {}

  gl::Api api;
  gl::Renderer renderer;
  gl::HdrFrame frame;
  DrawList list;
  std::optional<gl::Program> program;
  std::optional<gl::VertexArray> noVertices;
  std::optional<BackdropImage> image;

  /// Binds the image, and gives the scale of its coordinates at which it covers the view.
  Vec2 coverWithImage(const std::string& path, float aspect) {
    if (!image || image->path != path) {
      Result<Image> loaded = loadImage(path);
      const Image pixels = loaded ? std::move(*loaded) : placeholderImage();
      image = {path, gl::makeTexture(api, gl::kSrgb8Alpha8, pixels.width, pixels.height, pixels.pixels.data()),
               static_cast<float>(pixels.width) / static_cast<float>(pixels.height), loaded.error().diagnostics};
    }
    gl::bindTexture(api, 0, gl::kTexture2D, image->texture);
    return {std::min(aspect / image->aspect, 1.0F), std::min(image->aspect / aspect, 1.0F)};
  }

  void drawStage(const DrawList& particles, const ViewOptions& options) {
    const gl::StateGuard guard(api);
    if (!program) {
      using Pieces = std::initializer_list<std::string_view>;
      program.emplace(api, "", Pieces{gl::screenVertexShader()}, Pieces{shaders::stage_frag});
      noVertices.emplace(api);
    }
    const Camera& camera = particles.camera();
    const gl::DepthMapping depth(camera);
    const Palette palette = paletteOf(options);
    const float aspect = static_cast<float>(guard.viewport.width) / static_cast<float>(guard.viewport.height);
    const Vec3 eye = camera.position();
    program->use();
    program->setCamera(camera);
    program->set("uDepthMapping", Vec3{depth.scale, depth.offset, depth.farthest});
    program->setRgb("uZenith", palette.zenith);
    program->setRgb("uHorizon", palette.horizon);
    program->setRgb("uFloor", palette.floor);
    program->setRgb("uLines", palette.lines);
    program->set("uImageScale", options.backdrop == Backdrop::Image ? coverWithImage(options.image, aspect) : Vec2{});
    program->set("uGround", options.ground ? 1 : 0);
    program->set("uGroundHeight", options.groundHeight);
    program->set("uFigure", options.figure ? 1 : 0);
    program->set("uReach", 25 + 12 * std::abs(eye.y - options.groundHeight));
    program->set("uToSun", draw::normalizeOr(gl::Lighting{}.toSun, {}));
    gl::LightSet(particles.lights(), camera).apply(*program, kIdentity);
    api.Enable(gl::kDepthTest);
    api.DepthFunc(gl::kAlways);
    api.BindVertexArray(*noVertices);
    api.DrawArrays(gl::kTriangles, 0, 3);
  }
};

View::View(const gl::GetProcAddress& getProcAddress) : state_(std::make_unique<State>(getProcAddress)) {}
View::~View() = default;

gl::DrawStats View::draw(World& world, const Camera& camera, const ViewOptions& options) {
  world.extract(camera, state_->list);
  return draw(state_->list, options);
}

gl::DrawStats View::draw(const DrawList& list, const ViewOptions& options) {
  // Overdraw is read from its colours, so nothing else may add to them.
  const ViewOptions shown = options.debugView == gl::DebugView::Overdraw ? ViewOptions::plain({0, 0, 0, 1}) : options;
  if (shown.backdrop != Backdrop::Image) state_->image.reset();
  if (!state_->frame.begin(shown.color, list.camera())) return {};
  if (shown.backdrop != Backdrop::Color || shown.ground || shown.figure) state_->drawStage(list, shown);
  gl::DrawOptions drawing = state_->frame.captureScene();
  drawing.debugView = options.debugView;
  const gl::DrawStats stats = state_->renderer.draw(list, drawing);
  state_->frame.end(shown.post);
  return stats;
}

void View::reload(const std::string& path) {
  state_->renderer.reload(path);
  if (state_->image && (path.empty() || path == state_->image->path)) state_->image.reset();
}

std::vector<Diagnostic> View::diagnostics() const {
  const auto ofRenderer = state_->renderer.diagnostics();
  std::vector<Diagnostic> all(ofRenderer.begin(), ofRenderer.end());
  if (state_->image) all.insert(all.end(), state_->image->problems.begin(), state_->image->problems.end());
  if (state_->program && !state_->program->error().empty()) {
    all.push_back({.cause = "this driver rejects the stage's shader: " + state_->program->error()});
  }
  return all;
}

gl::Renderer& View::renderer() { return state_->renderer; }

}  // namespace motes::stage
