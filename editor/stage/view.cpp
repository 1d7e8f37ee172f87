#include "stage/view.h"

#include <algorithm>
#include <bit>
#include <glm/gtc/color_space.hpp>
#include <map>
#include <optional>

#include "gl/authoring/gl.h"
#include "motes/assets.h"
#include "motes/world.h"
#include "stage/vectors.h"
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

/// The shares of the screen to the left, below, to the right and above that a box leaves free.
std::array<float, 4> marginsRound(const glm::vec3& low, const glm::vec3& high, const Camera& camera) {
  glm::vec4 margins(1);
  for (unsigned i = 0; i < 8; ++i) {
    const glm::vec3 corner = glm::mix(low, high, glm::bvec3(i & 1U, i & 2U, i & 4U));
    const glm::vec3 seen = glm::mat3(toGlm(camera.view)) * (corner - toGlm(camera.position()));
    const glm::vec4 clip = toGlm(camera.projection) * glm::vec4(seen, 1);
    if (clip.w <= 0) return {};
    const glm::vec2 half = glm::vec2(clip) * (0.5F / clip.w);
    margins = glm::clamp(0.5F + glm::vec4(half, -half), glm::vec4(0), margins);
  }
  return {margins.x, margins.y, margins.z, margins.w};
}

gl::Target targetOf(const DrawList& list, const ViewOptions& options) {
  // Overdraw's heat is the same for any effect.
  const bool isGamma =
      options.debugView != gl::DebugView::Overdraw &&
      (options.look != gl::Look::Full || std::ranges::any_of(list.materials(), &Material::blendsInGamma));
  return isGamma ? gl::Target::Gamma : gl::Target::Linear;
}

struct BackdropImage {
  std::string path;
  gl::Texture texture;
  float aspect;
  std::vector<Diagnostic> problems;
};

}  // namespace

Color heatOf(int layers) {
  const glm::vec3 heat = glm::convertLinearToSRGB(glm::make_vec3(gl::kHeatOfLayer.data()) * static_cast<float>(layers));
  return {heat.r, heat.g, heat.b};
}

ViewOptions ViewOptions::plain(Color background) {
  return {
      .backdrop = Backdrop::Color, .color = background, .ground = false, .post = {.bloom = 0, .toneMapping = false}};
}

struct View::State {
  State(const gl::GetProcAddress& getProcAddress, FileReader files)
      : findFunction(getProcAddress),
        api(getProcAddress),
        renderer(getProcAddress, std::move(files)),
        frame(getProcAddress) {
    // Each edit makes a new effect, which may not be playing when the old one goes.
    renderer.setAssetOptions({.spareBytes = std::size_t{256} << 20});
  }

  gl::GetProcAddress findFunction;
  gl::Api api;
  gl::Renderer renderer;
  gl::HdrFrame frame;
  DrawList list;
  std::map<std::pair<const char*, std::string>, gl::Program> programs;
  std::optional<gl::VertexArray> noVertices;
  std::optional<BackdropImage> image;
  std::shared_ptr<const Drawable> model;
  Drawable::Painter paintModel;
  std::optional<gl::RenderTarget> layers;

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

  /// Compiles a variant when it is first asked for, and sets the uniforms that all have.
  const gl::Program& use(const char* fragment, const std::string& defines, const DrawList& particles,
                         const ViewOptions& options) {
    using Pieces = std::initializer_list<std::string_view>;
    const bool isTraced = fragment != shaders::model_frag;
    const gl::Program& program =
        programs
            .try_emplace({fragment, defines}, api, defines,
                         Pieces{isTraced ? gl::screenVertexShader() : shaders::model_vert},
                         Pieces{shaders::surroundings_glsl, isTraced ? shaders::rays_glsl : "", fragment})
            .first->second;
    const render::DepthMapping depth(particles.camera());
    program.use();
    program.setCamera(particles.camera());
    program.set("uDepthMapping", Vec3{depth.scale, depth.offset, depth.farthest});
    program.set("uEncodeGamma", targetOf(particles, options) == gl::Target::Gamma ? 1 : 0);
    program.set("uGroundHeight", options.groundHeight);
    gl::setLights(program, render::chooseLights(particles, {}, kIdentity));
    return program;
  }

  void drawBackdrop(const DrawList& particles, const ViewOptions& options, const gl::Viewport& viewport) {
    const bool hasImage = options.backdrop == Backdrop::Image;
    const std::string defines =
        std::string(hasImage ? "#define IMAGE\n" : "") + (particles.lights().empty() ? "" : "#define LIGHTS\n");
    const gl::Program& program = use(shaders::backdrop_frag, defines, particles, options);
    const Palette palette = paletteOf(options);
    program.setRgb("uZenith", palette.zenith);
    program.setRgb("uHorizon", palette.horizon);
    program.setRgb("uFloor", palette.floor);
    program.setRgb("uLines", palette.lines);
    if (hasImage)
      program.set("uImageScale", coverWithImage(options.image, static_cast<float>(viewport.width) /
                                                                   static_cast<float>(viewport.height)));
    program.set("uGround", options.ground ? 1 : 0);
    program.set("uReach", 25 + 12 * std::abs(particles.camera().position().y - options.groundHeight));
    api.DepthFunc(gl::kAlways);
    api.DrawArrays(gl::kTriangleStrip, 0, 4);
  }

  void drawFigure(const DrawList& particles, const ViewOptions& options) {
    const glm::vec3 feet{-1.5F, options.groundHeight, -0.5F};
    const gl::Program& program = use(shaders::figure_frag, "", particles, options);
    program.set("uFeet", toMotes(feet));
    program.set("uToSun", toMotes(glm::normalize(toGlm(gl::Lighting{}.toSun))));
    program.setRow("uMargins", marginsRound(feet - glm::vec3(0.4F, 0, 0.2F), feet + glm::vec3(0.4F, 1.85F, 0.2F),
                                            particles.camera()));
    api.DepthFunc(particles.camera().hasReversedDepth() ? gl::kGequal : gl::kLequal);
    api.DrawArrays(gl::kTriangleStrip, 0, 4);
  }

  void drawModel(const DrawList& particles, const ViewOptions& options) {
    const PosedModel& posed = options.model;
    if (model != posed.model) {
      paintModel = posed.model ? posed.model->upload(api, findFunction) : nullptr;
      model = posed.model;
    }
    if (!model) return;
    const gl::Program& program = use(shaders::model_frag, "", particles, options);
    program.setRows("uPlacement", std::bit_cast<std::array<std::array<float, 4>, 4>>(posed.placement).data(), 4);
    // Against the dark it is dusk, so that the effect stays the brightest thing in view.
    const float daylight = options.backdrop == Backdrop::Dark ? 0.4F : 1;
    const gl::Lighting lighting;
    const auto dimmed = [&](Color light) { return Vec3{light.r * daylight, light.g * daylight, light.b * daylight}; };
    program.set("uToSun", toMotes(glm::normalize(toGlm(lighting.toSun))));
    program.set("uSun", dimmed(lighting.sun));
    program.set("uAmbient", dimmed(lighting.ambient));
    api.DepthFunc(particles.camera().hasReversedDepth() ? gl::kGequal : gl::kLequal);
    paintModel(posed.seconds);
  }

  void drawStage(const DrawList& particles, const ViewOptions& options) {
    const gl::StateGuard guard(api);
    api.BindVertexArray(noVertices ? *noVertices : noVertices.emplace(api));
    api.Enable(gl::kDepthTest);
    if (options.backdrop != Backdrop::Color || options.ground) drawBackdrop(particles, options, guard.viewport);
    if (options.figure) drawFigure(particles, options);
    drawModel(particles, options);
  }
};

View::View(const gl::GetProcAddress& getProcAddress, FileReader files)
    : state_(std::make_unique<State>(getProcAddress, std::move(files))) {}
View::~View() = default;

gl::DrawStats View::draw(World& world, const Camera& camera, const ViewOptions& options) {
  world.extract(camera, state_->list);
  return draw(state_->list, options);
}

gl::DrawStats View::draw(const DrawList& list, const ViewOptions& options) {
  // Overdraw is read from its colours, so nothing else may add to them.
  const ViewOptions shown = options.debugView == gl::DebugView::Overdraw ? ViewOptions::plain({0, 0, 0, 1}) : options;
  if (shown.backdrop != Backdrop::Image) state_->image.reset();
  const gl::Target target = targetOf(list, options);
  const bool isSmooth = options.look == gl::Look::Full && options.debugView == gl::DebugView::Off;
  if (!state_->frame.begin(shown.color, list.camera(), target, isSmooth ? options.samples : 1)) return {};
  state_->drawStage(list, shown);
  const gl::DrawStats stats =
      state_->renderer.draw(list, {.target = target,
                                   .debugView = options.debugView,
                                   .pace = options.pace,
                                   .look = options.look == gl::Look::Minimal ? gl::Look::Minimal : gl::Look::Direct});
  state_->frame.end(shown.post);
  return stats;
}

Overdraw View::countLayers(const DrawList& list, int width, int height,
                           const std::function<std::size_t(std::size_t)>& pace) {
  const gl::Api& api = state_->api;
  if (!api.isUsable) return {};
  const gl::StateGuard guard(api);
  std::optional<gl::RenderTarget>& target = state_->layers;
  // Whole floats, since half ones lose count after a few hundred layers.
  if (!target || target->width != width || target->height != height)
    target.emplace(api, gl::kRgba32F, width, height, false);
  api.BindFramebuffer(gl::kFramebuffer, target->framebuffer);
  api.Viewport(0, 0, width, height);
  api.ClearBufferfv(gl::kColor, 0, std::array<float, 4>{}.data());
  state_->renderer.draw(
      list,
      {.target = gl::Target::Linear, .debugView = gl::DebugView::Overdraw, .pace = pace, .look = gl::Look::Minimal});
  std::vector<std::array<float, 4>> pixels(static_cast<std::size_t>(width) * height);
  api.ReadPixels(0, 0, width, height, gl::kRgba, gl::kFloat, pixels.data());
  api.BindFramebuffer(gl::kDrawFramebuffer, guard.drawFramebuffer);
  api.BindFramebuffer(gl::kReadFramebuffer, guard.readFramebuffer);
  api.Viewport(guard.viewport.x, guard.viewport.y, guard.viewport.width, guard.viewport.height);

  Overdraw overdraw;
  for (const std::array<float, 4>& heat : pixels) {
    const int layers = static_cast<int>(std::lround(heat[0] / gl::kHeatOfLayer[0]));
    overdraw.mean += layers;
    overdraw.covered += layers > 0 ? 1 : 0;
    overdraw.peak = std::max(overdraw.peak, layers);
  }
  overdraw.mean /= static_cast<double>(pixels.size());
  overdraw.covered /= static_cast<double>(pixels.size());
  return overdraw;
}

void View::reload(const std::string& path) {
  state_->renderer.reload(path);
  if (state_->image && (path.empty() || path == state_->image->path)) state_->image.reset();
}

std::vector<Diagnostic> View::diagnostics() const {
  const auto ofRenderer = state_->renderer.diagnostics();
  std::vector<Diagnostic> all(ofRenderer.begin(), ofRenderer.end());
  if (state_->image) all.insert(all.end(), state_->image->problems.begin(), state_->image->problems.end());
  for (const auto& [variant, program] : state_->programs) {
    if (!program.error().empty())
      all.push_back({.cause = "this driver rejects the stage's shader: " + program.error()});
  }
  return all;
}

}  // namespace motes::stage
