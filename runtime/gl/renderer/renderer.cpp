#include <algorithm>
#include <optional>

#include "base/internal.h"
#include "draw/geometry.h"
#include "draw/list_data.h"
#include "effect/material_assets.h"
#include "gl/core/state_guard.h"
#include "gl/renderer/batch_painter.h"
#include "gl/renderer/depth.h"
#include "gl/renderer/device_painter.h"
#include "gl/renderer/grid_painter.h"
#include "gl/renderer/light_set.h"
#include "gl/renderer/material_table.h"
#include "gl/renderer/particle_programs.h"
#include "motes/gl.h"
#include "motes/world.h"

namespace motes::gl {
namespace {

/// What exists only in a usable context.
struct Resources {
  Resources(const ComputeApi& api, FileReader files) : gl(api), assets(api, std::move(files)) {
    // Samplers of our own, so that the host's textures need no particular settings.
    for (const auto& [sampler, filter] : {std::pair<Name, Enum>{depthSampler, kNearest}, {colorSampler, kLinear}}) {
      for (const Enum name : {kTextureMinFilter, kTextureMagFilter})
        gl.SamplerParameteri(sampler, name, static_cast<int>(filter));
      for (const Enum name : {kTextureWrapS, kTextureWrapT}) gl.SamplerParameteri(sampler, name, kClampToEdge);
    }
  }

  void load(std::span<const Material* const> all, std::vector<Diagnostic>& problems) {
    problems.clear();
    programs.begin(all);
    materials.upload(all, assets, problems);
    for (const Material* material : all) programs.check(*material, problems);
  }

  const ComputeApi& gl;
  AssetCache assets;
  MaterialTable materials{gl};
  ParticlePrograms programs{gl};
  BatchPainter painter{gl};
  DevicePainter devicePainter{gl};
  GridPainter grids{gl};
  Sampler depthSampler{gl}, colorSampler{gl};
};

std::span<const DrawBatch> batchesOf(const DrawList& list, std::optional<std::uint32_t> slice) {
  if (!slice) return list.batches();
  const auto range = std::ranges::equal_range(list.batches(), *slice, {}, &DrawBatch::slice);
  return {range.begin(), range.end()};
}

/// The level at which any of the sprites that may share a batch can be drawn.
Level sharedLevel(std::span<const Material* const> materials) {
  Level level = Level::Plain;
  for (const Material* material : materials) {
    if (material->mesh.empty() && material->shader.empty() && material->blend != Blend::Distort) {
      level = std::max(level, levelOf(*material));
    }
  }
  return level;
}

void setBlendAndDepth(const Api& gl, const Material& material, DebugView debugView) {
  const Blend blend = debugView == DebugView::Off ? material.blend : Blend::Alpha;
  gl.set(kBlend, blend != Blend::Opaque);
  gl.BlendEquationSeparate(blend == Blend::Subtract ? kFuncReverseSubtract : kFuncAdd, kFuncAdd);
  switch (blend) {
    case Blend::Subtract: gl.BlendFuncSeparate(kOne, kOne, kZero, kOne); break;
    case Blend::Multiply: gl.BlendFuncSeparate(kDstColor, kOneMinusSrcAlpha, kZero, kOne); break;
    default: gl.BlendFuncSeparate(kOne, kOneMinusSrcAlpha, kOne, kOneMinusSrcAlpha);
  }
  gl.set(kDepthTest, material.depthTest);
  gl.DepthMask(blend == Blend::Opaque ? 1 : 0);
}

/// Calls `draw` once or, for a model with translucent parts, once for its opaque pixels and once for the rest.
template <class Draw>
void drawInPasses(const Api& gl, const Program& program, const Material& material, DebugView debugView, Draw draw) {
  if (!material.drawsOpaqueFirst || debugView != DebugView::Off) return draw();
  constexpr int kAll = 0, kOpaque = 1, kTranslucent = 2;  // See uPixels.
  for (const int pixels : {kOpaque, kTranslucent}) {
    program.set("uPixels", pixels);
    gl.DepthMask(pixels == kOpaque ? 1 : 0);
    draw();
  }
  program.set("uPixels", kAll);
}

/// Inverts the projection's depth: see uDepthToDistance.
std::array<float, 4> depthToDistance(const Camera& camera) {
  const DepthMapping mapping(camera);
  const float scale = 1 / mapping.scale, offset = -mapping.offset / mapping.scale;
  const Matrix& p = camera.projection;
  return {p[15] * scale, p[15] * offset - p[14], p[11] * scale, p[11] * offset - p[10]};
}

std::array<float, 4> debugColor(const DrawOptions& options) {
  switch (options.debugView) {
    case DebugView::Wireframe: return {0.15F, 0.5F, 0.7F, 0.7F};
    case DebugView::Overdraw: return {0.08F, 0.016F, 0.005F, 0};
    default: return {};
  }
}

void setUniforms(const Program& program, const Camera& camera, const DrawOptions& options, const Viewport& viewport) {
  program.setCamera(camera);
  program.setRow("uViewport", {static_cast<float>(viewport.x), static_cast<float>(viewport.y),
                               static_cast<float>(viewport.width), static_cast<float>(viewport.height)});
  program.set("uEncodeGamma", options.target == Target::Gamma ? 1 : 0);
  program.setRow("uDebugColor", debugColor(options));
  program.set("uHasSceneDepth", options.scene.depth != 0 ? 1 : 0);
  program.setRow("uDepthToDistance", depthToDistance(camera));
  program.set("uToSun", draw::normalizeOr(draw::rotate(camera.view, options.lighting.toSun), {0, 1, 0}));
  program.setRgb("uSun", options.lighting.sun);
  program.setRgb("uAmbient", options.lighting.ambient);
}

}  // namespace

struct Renderer::State {
  ComputeApi gl;
  std::optional<Resources> resources{};
  DrawList list{};
  std::vector<Diagnostic> problems{};
};

Renderer::Renderer(const GetProcAddress& getProcAddress, FileReader files)
    : state_(new State{ComputeApi(getProcAddress)}) {
  if (state_->gl.isUsable) {
    state_->resources.emplace(state_->gl, std::move(files));
  } else {
    state_->problems.push_back({.cause = "drawing needs a current context of OpenGL 3.3 or later"});
  }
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
  if (!*this) return {};
  const Api& gl = state_->gl;
  Resources& resources = *state_->resources;
  const StateGuard guard(gl);
  resources.load(list.materials(), state_->problems);

  const std::span<const DrawBatch> batches = batchesOf(list, options.slice);
  const Camera& camera = list.camera();
  resources.painter.upload(list, batches);
  gl.DepthFunc(camera.hasReversedDepth() ? kGequal : kLequal);
  if (options.target == Target::Gamma) gl.Disable(kFramebufferSrgb);
  if (options.debugView == DebugView::Wireframe) gl.PolygonMode(kFrontAndBack, kLine);

  const Level level = sharedLevel(list.materials());
  const LightSet lights(list.lights(), camera);
  const Program* inUse = nullptr;
  DrawStats stats;
  if (options.slice.value_or(0) == 0) {
    const auto setUp = [&](const Program& program) {
      setUniforms(program, camera, options, guard.viewport);
      lights.apply(program, camera.view);
    };
    resources.grids.draw(list, options.debugView, std::cref(setUp), stats, state_->problems);
  }
  bindTexture(gl, kSceneDepthUnit, kTexture2D, options.scene.depth, resources.depthSampler);
  bindTexture(gl, kSceneColorUnit, kTexture2D, options.scene.color, resources.colorSampler);
  const auto use = [&](const Material& material) {
    if (material.blend == Blend::Distort && options.scene.color == 0 && options.debugView == DebugView::Off)
      return false;
    const Program& program = resources.programs.find(material, level);
    if (!program.error().empty()) {
      const Diagnostic problem{.cause = "this driver rejects the particle shader: " + program.error()};
      if (state_->problems.empty() || state_->problems.back() != problem) state_->problems.push_back(problem);
      return false;
    }
    if (std::exchange(inUse, &program) != &program) {
      program.use();
      setUniforms(program, camera, options, guard.viewport);
      program.set("uAtlasSide", static_cast<float>(resources.assets.atlas().side()));
      lights.apply(program, camera.view);
    }
    setBlendAndDepth(gl, material, options.debugView);
    return true;
  };

  const DeviceDrawing& device = Internal::data(list).device;
  auto drawDeviceBatches = [&, next = std::size_t{0}](std::ptrdiff_t before) mutable {
    for (; next < device.batches.size() && device.batches[next].before <= before; ++next) {
      const DeviceBatch& batch = device.batches[next];
      const Material& material = *list.materials()[batch.material];
      if (options.slice.value_or(batch.slice) != batch.slice || !use(material)) continue;
      const CachedMesh* mesh = batch.isMesh ? &resources.assets.mesh(material) : nullptr;
      bool isDrawn = false;
      drawInPasses(gl, *inUse, material, options.debugView,
                   [&] { isDrawn = resources.devicePainter.draw(device, next, mesh); });
      if (!isDrawn) continue;
      (batch.isMesh ? stats.meshes : stats.quads) += batch.shown;
      ++stats.drawCalls;
    }
  };

  std::size_t allowance = options.pace ? 0 : SIZE_MAX;
  for (const DrawBatch& batch : batches) {
    drawDeviceBatches(&batch - list.batches().data());
    const Material& material = *list.materials()[batch.material];
    if (!use(material)) continue;
    for (DrawBatch piece = batch; piece.first < batch.first + batch.count; piece.first += piece.count) {
      if (allowance == 0) allowance = options.pace(stats.quads + stats.meshes);
      if (allowance == 0) return stats;
      piece.count =
          static_cast<std::uint32_t>(std::min<std::size_t>(batch.first + batch.count - piece.first, allowance));
      allowance -= piece.count;
      if (batch.kind == DrawBatch::Kind::Sprites) {
        resources.painter.drawSprites(piece);
        stats.quads += piece.count;
      } else {
        drawInPasses(gl, *inUse, material, options.debugView,
                     [&] { resources.painter.drawMeshes(piece, resources.assets.mesh(material)); });
        stats.meshes += piece.count;
      }
    }
    ++stats.drawCalls;
  }
  drawDeviceBatches(std::ssize(list.batches()));
  return stats;
}

void Renderer::prepare(const Effect& effect) {
  if (!*this) return;
  const StateGuard guard(state_->gl);
  const std::vector<const Material*> materials = draw::materialsOf(effect);
  state_->resources->load(materials, state_->problems);
  for (const Material* material : materials) state_->resources->programs.prepare(*material);
  for (const GridInfo& grid : effect.grids()) state_->resources->grids.prepare(grid.size);
}

void Renderer::reload(std::string_view path) {
  if (*this) state_->resources->assets.forget(path);
}

std::span<const Diagnostic> Renderer::diagnostics() const { return state_->problems; }

}  // namespace motes::gl
