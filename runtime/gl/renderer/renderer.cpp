#include <algorithm>
#include <list>
#include <optional>

#include "base/internal.h"
#include "draw/list_data.h"
#include "effect/material_assets.h"
#include "gl/core/state_guard.h"
#include "gl/renderer/material_table.h"
#include "gl/renderer/overlay.h"
#include "gl/renderer/pass_painter.h"
#include "gl/renderer/recently_used.h"
#include "motes/gl.h"
#include "motes/world.h"

namespace motes::gl {
namespace {

constexpr std::size_t kMostOutputs = 8;
/// Enough for a main view, a mirror and a map, while a window that is being resized leaves little behind.
constexpr std::size_t kMostViewSizes = 3;

struct SizedBuffers {
  SizedBuffers(const Api& gl, const Viewport& viewport) : width(viewport.width), height(viewport.height), buffers(gl) {}

  int width, height;
  ViewBuffers buffers;
  DrawMoment lastUse{};
};

bool needsOverlay(const DrawOptions& options) {
  return options.look == Look::Full && options.target == Target::Gamma && options.debugView == DebugView::Off;
}

/// What exists only in a usable context.
struct Resources {
  Resources(const ComputeApi& api, FileReader files) : gl(api), assets(api, std::move(files)) {}

  OutputPrograms& load(std::span<const Material* const> all, render::AssetHolders::Effects owners,
                       const DrawOptions& options, std::vector<Diagnostic>& problems) {
    problems.clear();
    const auto serves = [&](const OutputPrograms& set) { return set.serves(options); };
    OutputPrograms& set = findOrMake(outputs, kMostOutputs, serves, gl, options.fog.isOn(), options.shading.glsl);
    if (!set.shadingError().empty())
      problems.push_back({.cause = "the game's shading doesn't compile: " + set.shadingError()});
    if (needsOverlay(options) && !overlay().error().empty())
      problems.push_back({.cause = "this driver rejects a shader of Look::Full: " + overlay().error()});
    assets.begin(owners);
    materials.upload(all, assets, problems);
    assets.end();
    ParticlePrograms& programs = set.particles();
    programs.begin(all, assets.features());
    for (const Material* material : all) programs.check(*material, problems);
    return set;
  }

  ViewBuffers& buffersFor(const Viewport& viewport) {
    now.advance();
    std::erase_if(views, [&](const SizedBuffers& each) { return each.lastUse.isLongBefore(now); });
    const auto fits = [&](const SizedBuffers& each) {
      return each.width == viewport.width && each.height == viewport.height;
    };
    SizedBuffers& found = findOrMake(views, kMostViewSizes, fits, gl, viewport);
    found.lastUse = now;
    return found.buffers;
  }

  const Overlay& overlay() { return madeOverlay ? *madeOverlay : madeOverlay.emplace(gl); }

  /// Draws the plan's steps with Look::Full or, if the driver or the framebuffer can't do that, directly.
  void paintOverlaid(PassPainter& painter, const Destination& host, ViewBuffers& buffers, Target blending,
                     const Camera& camera, const DrawOptions& options) {
    if (plan.steps().empty()) return;
    const std::optional<Overlay::Opened> opened =
        overlay().begin(host.view, buffers, blending, camera, options.samples);
    if (!opened) return painter.paint(plan.steps(), host);
    {
      const StateGuard guard(gl);
      ignoreHostMasks(gl);
      gl.set(kMultisample, true);
      const FramebufferView& frame = opened->frame.target.view();
      gl.BindFramebuffer(kFramebuffer, frame.framebuffer);
      gl.Viewport(0, 0, frame.box.width, frame.box.height);
      const SceneTextures scene{host.scene.depth != 0 ? host.scene.depth : opened->hostDepth,
                                opened->frame.scene.color};
      // The game's texture may be the only depth that there is of its scene.
      const bool keepsGivenDepth = opened->hostDepth == 0 && host.scene.depth != 0;
      painter.paint(plan.steps(),
                    {frame, blending, scene, &buffers.frameColor, keepsGivenDepth ? nullptr : &buffers.frameDepth});
    }
    overlay().end(*opened, options);
    if (plan.writesDepth()) overlay().returnDepth(*opened, buffers, camera);
  }

  void paint(PassPainter& painter, const DrawList& list, const Viewport& viewport, const DrawOptions& options) {
    ViewBuffers& buffers = buffersFor(viewport);
    plan.make(list, options.slice, render::Blending::Any);
    if (plan.steps().empty()) return;
    if (options.target == Target::Gamma && !gl.isEs) gl.Disable(kFramebufferSrgb);
    const FramebufferView view = viewOfDrawFramebuffer(gl, viewport);
    const bool copies = options.look != Look::Minimal;
    const Destination host{view,
                           // On OpenGL ES an sRGB buffer encodes whatever it is given.
                           view.colorFormat == kSrgb8Alpha8 ? Target::Linear : options.target,
                           {buffers.givenDepth.resolve(options.scene.depth, viewport.width, viewport.height),
                            buffers.givenColor.resolve(options.scene.color, viewport.width, viewport.height)},
                           copies ? &buffers.hostColor : nullptr,
                           copies ? &buffers.hostDepth : nullptr};
    if (!needsOverlay(options)) return painter.paint(plan.steps(), host);
    for (const auto& [which, blending] :
         {std::pair{render::Blending::Linear, Target::Linear}, {render::Blending::Gamma, Target::Gamma}}) {
      plan.make(list, options.slice, which);
      paintOverlaid(painter, host, buffers, blending, list.camera(), options);
    }
  }

  const ComputeApi& gl;
  AssetCache assets;
  MaterialTable materials{gl};
  std::list<OutputPrograms> outputs;
  Painters painters{gl};
  render::PassPlan plan;
  std::optional<Overlay> madeOverlay;
  std::list<SizedBuffers> views;
  DrawMoment now{};
};

}  // namespace

struct Renderer::State {
  /// Null if there is no context to draw in.
  Resources* resourcesInContext() {
    if (!gl.isUsable) return nullptr;
    if (!gl.ownsContext()) {
      resources.reset();
      gl.claimContext();
      if (!gl.ownsContext()) return nullptr;
    }
    if (!resources) resources.emplace(gl, files).assets.setOptions(assetOptions);
    return &*resources;
  }

  ComputeApi gl;
  FileReader files;
  AssetOptions assetOptions{};  ///< Kept for the resources that follow a lost context.
  std::optional<Resources> resources{};
  DrawList list{};
  std::vector<Diagnostic> problems{};
};

Renderer::Renderer(const GetProcAddress& getProcAddress, FileReader files)
    : state_(new State{ComputeApi(getProcAddress), std::move(files)}) {
  if (!state_->resourcesInContext())
    state_->problems.push_back({.cause = "drawing needs a current context of OpenGL 3.3, OpenGL ES 3.0 or later"});
}

Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

Renderer::operator bool() const { return state_->resources.has_value(); }

DrawStats Renderer::draw(World& world, const Camera& camera, const DrawOptions& options) {
  world.extract(camera, state_->list);
  return draw(state_->list, options);
}

DrawStats Renderer::draw(const DrawList& list, const DrawOptions& options) {
  Resources* resources = state_->resourcesInContext();
  if (!resources) return {};
  if (state_->gl.isEs && options.debugView == DebugView::Wireframe) {
    DrawOptions filled = options;
    filled.debugView = DebugView::Overdraw;
    return draw(list, filled);
  }
  const StateGuard guard(state_->gl);
  OutputPrograms& programs = resources->load(list.materials(), Internal::data(list).owners, options, state_->problems);
  Painters& painters = resources->painters;
  painters.batches.upload(list, render::batchesOf(list, options.slice));
  if (options.slice.value_or(0) == 0) painters.grids.sweep();

  PassPainter painter(state_->gl, painters, resources->assets, programs, list, options, state_->problems);
  resources->paint(painter, list, guard.viewport, options);
  const DeviceDrawing& device = Internal::data(list).device;
  if (!device.batches.empty()) painters.device.finish(device);
  return painter.stats();
}

void Renderer::prepare(const Effect& effect, const DrawOptions& options) {
  Resources* resources = state_->resourcesInContext();
  if (!resources) return;
  const StateGuard guard(state_->gl);
  const std::vector<const Material*> materials = draw::materialsOf(effect);
  OutputPrograms& programs = resources->load(materials, {&Internal::compiled(effect), 1}, options, state_->problems);
  for (const Material* material : materials) {
    programs.particles().prepare(*material, programs.leastLevel());
    if (material->geometry != Geometry::Liquid) continue;
    programs.liquid();
    resources->painters.liquids.prepare();
  }
  for (const GridInfo& grid : effect.grids()) programs.grid(grid.size);
}

void Renderer::reload(std::string_view path) {
  if (*this) state_->resources->assets.forget(path);
}

void Renderer::setAssetOptions(AssetOptions options) {
  state_->assetOptions = std::move(options);
  if (*this) state_->resources->assets.setOptions(state_->assetOptions);
}

void Renderer::setTexture(std::string_view path, const GameTexture& texture) {
  if (Resources* resources = state_->resourcesInContext()) resources->assets.supply(path, texture);
}

AssetStats Renderer::assetStats() const { return *this ? state_->resources->assets.stats() : AssetStats{}; }

std::span<const Diagnostic> Renderer::diagnostics() const { return state_->problems; }

}  // namespace motes::gl
