#include "gl/renderer/pass_painter.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/internal.h"
#include "base/vector_math.h"
#include "draw/list_data.h"
#include "gl/renderer/uniforms.h"

namespace motes::gl {
namespace {

using render::Pixels;
using render::Step;

/// The level at which any of the sprites that may share a batch can be drawn.
Level sharedLevel(std::span<const Material* const> materials) {
  Level level = Level::Plain;
  for (const Material* material : materials) {
    if (material->geometry == Geometry::Plain && material->mesh.empty() && material->shader.empty() &&
        material->blend != Blend::Distort) {
      level = std::max(level, levelOf(*material));
    }
  }
  return level;
}

}  // namespace

Painters::Painters(const ComputeApi& gl)
    : batches(gl), device(gl), grids(gl), liquids(gl), nearestSampler(gl), linearSampler(gl) {
  for (const auto& [sampler, filter] : {std::pair<Name, Enum>{nearestSampler, kNearest}, {linearSampler, kLinear}}) {
    for (const Enum name : {kTextureMinFilter, kTextureMagFilter})
      gl.SamplerParameteri(sampler, name, static_cast<int>(filter));
    for (const Enum name : {kTextureWrapS, kTextureWrapT}) gl.SamplerParameteri(sampler, name, kClampToEdge);
  }
}

PassPainter::PassPainter(const Api& gl, Painters& painters, AssetCache& assets, OutputPrograms& programs,
                         const DrawList& list, const DrawOptions& options, std::vector<Diagnostic>& problems)
    : gl_(gl),
      painters_(painters),
      assets_(assets),
      programs_(programs),
      list_(list),
      options_(options),
      problems_(problems),
      level_(std::max(sharedLevel(list.materials()), programs.leastLevel())),
      lights_(render::chooseLights(list, options.lighting.lights, list.camera().view)),
      allowance_(options.pace ? 0 : SIZE_MAX) {}

void PassPainter::paint(std::span<const Step> steps, const Destination& destination) {
  destination_ = destination;
  coversSamples_ = destination.view.samples > 1 && gl_.isOn(kMultisample);
  inUse_ = nullptr;
  assets_.forgetBindings();
  gl_.DepthFunc(list_.camera().hasReversedDepth() ? kGequal : kLequal);
  if (options_.debugView == DebugView::Wireframe) gl_.PolygonMode(kFrontAndBack, kLine);
  const auto setUpGrid = [this](const Program& program) { setUp(program); };
  for (const Step& step : steps) {
    if (isStopped_) break;
    switch (step.kind) {
      case Step::Kind::Grids:
        painters_.grids.draw(list_, programs_, options_.debugView, setUpGrid, stats_, problems_);
        break;
      case Step::Kind::CopyDepth:
      case Step::Kind::CopyColor: copyScene(step); break;
      case Step::Kind::Batch: drawBatch(step); break;
      case Step::Kind::DeviceBatch: drawDeviceBatch(step); break;
    }
  }
  for (const Enum capability : {kSampleAlphaToCoverage, kSampleAlphaToOne}) gl_.set(capability, false);
}

void PassPainter::setUp(const Program& program) const {
  setSurroundings(program, list_, destination_.view.box, options_);
  setLights(program, lights_);
  program.set("uEncodeGamma", destination_.target == Target::Gamma ? 1 : 0);
  if (programs_.hasShading() && options_.shading.setUniforms) options_.shading.setUniforms(program.name());
}

void PassPainter::copyScene(const Step& step) {
  const bool isDepth = step.kind == Step::Kind::CopyDepth;
  Name& texture = isDepth ? destination_.scene.depth : destination_.scene.color;
  FramebufferCopy* copier = isDepth ? destination_.depth : destination_.color;
  if (!copier || isDebugView() || (texture != 0 && !step.followsSolids)) return;
  if (const Name copy = copier->copy(destination_.view)) texture = copy;
  inUse_ = nullptr;
}

void PassPainter::setBlendAndDepth(const Material& material, Pixels pixels) const {
  const Blend blend = isDebugView() ? Blend::Alpha : material.blend;
  gl_.set(kBlend, blend != Blend::Opaque);
  gl_.BlendEquationSeparate(blend == Blend::Subtract ? kFuncReverseSubtract : kFuncAdd, kFuncAdd);
  // The target's alpha is how much is hidden, and the first three hide nothing.
  switch (blend) {
    case Blend::Subtract: gl_.BlendFuncSeparate(kOne, kOne, kZero, kOne); break;
    case Blend::Multiply: gl_.BlendFuncSeparate(kDstColor, kOneMinusSrcAlpha, kZero, kOne); break;
    case Blend::Distort: gl_.BlendFuncSeparate(kOne, kOneMinusSrcAlpha, kZero, kOne); break;
    default: gl_.BlendFuncSeparate(kOne, kOneMinusSrcAlpha, kOne, kOneMinusSrcAlpha);
  }
  for (const Enum capability : {kSampleAlphaToCoverage, kSampleAlphaToOne})
    gl_.set(capability, coversSamples_ && blend == Blend::Opaque);
  if (coversSamples_ && blend == Blend::Opaque && !gl_.hasSwitch(kSampleAlphaToOne)) {
    // Or a cut-out's edge would leave the window see-through.
    gl_.Enable(kBlend);
    gl_.BlendEquationSeparate(kFuncAdd, kMax);
    gl_.BlendFuncSeparate(kOne, kZero, kOne, kOne);
  }
  gl_.set(kDepthTest, material.depthTest);
  gl_.DepthMask(blend == Blend::Opaque || pixels == Pixels::Opaque ? 1 : 0);
}

Name PassPainter::shellsOf(const Material& material, Pixels pixels) const {
  return isDebugView() || pixels == Pixels::Opaque ? 1 : render::shellsOf(material);
}

bool PassPainter::use(const Material& material, Pixels pixels) {
  const SceneTextures& scene = destination_.scene;
  if (isDebugView() ? pixels == Pixels::Opaque : material.blend == Blend::Distort && scene.color == 0) return false;
  const Program& program = programs_.particles().find(material, level_);
  if (!program.error().empty()) {
    const Diagnostic problem{.cause = "this driver rejects the particle shader: " + program.error()};
    if (problems_.empty() || problems_.back() != problem) problems_.push_back(problem);
    return false;
  }
  if (std::exchange(inUse_, &program) != &program) {
    program.use();
    setUp(program);
    bindTexture(gl_, kSceneDepthUnit, kTexture2D, scene.depth, painters_.nearestSampler);
    bindTexture(gl_, kSceneColorUnit, kTexture2D, scene.color,
                gl_.canFilter(destination_.view.colorFormat) ? painters_.linearSampler : painters_.nearestSampler);
    program.set("uHasSceneDepth", scene.depth != 0 ? 1 : 0);
    program.set("uCoversSamples", coversSamples_ ? 1 : 0);
  }
  if (options_.fog.isOn())
    program.set("uFogFadesAlpha", material.blend == Blend::Subtract || material.blend == Blend::Multiply ? 1 : 0);
  if (!material.mesh.empty()) {
    program.set("uPixels", static_cast<int>(isDebugView() ? Pixels::All : pixels));
    program.set("uShells", static_cast<int>(shellsOf(material, pixels)));
    program.set("uMeshMiddle", (material.meshBounds.min + material.meshBounds.max) * 0.5F);
  }
  if (material.geometry == Geometry::Decal) {
    program.set("uDecal", Vec3{material.decal.depth, material.decal.fadeStart, material.decal.fadeEnd});
    program.set("uDecalOffset", material.cameraOffset);
  }
  setBlendAndDepth(material, pixels);
  return true;
}

template <class Draw>
void PassPainter::drawAs(const Material& material, const Draw& drawRecords) {
  if (material.geometry != Geometry::Liquid || isDebugView()) return drawRecords();
  const auto setUpProgram = [this](const Program& program) { setUp(program); };
  painters_.liquids.draw({material, *inUse_, std::cref(drawRecords)},
                         {list_.camera(), programs_.liquid(), std::cref(setUpProgram), destination_.scene.color != 0},
                         problems_);
}

void PassPainter::drawBatch(const Step& step) {
  const DrawBatch& batch = list_.batches()[step.index];
  const Material& material = *list_.materials()[batch.material];
  if (!use(material, step.pixels)) return;
  const bool isMesh = batch.kind == DrawBatch::Kind::Meshes;
  if (isMesh && !assets_.bind(*inUse_, batch.material)) return;
  // A model that takes two steps counts in the second.
  const bool counts = step.pixels != Pixels::Opaque;
  const std::uint32_t end = batch.first + batch.count;
  for (DrawBatch piece = batch; piece.first < end; piece.first += piece.count) {
    if (allowance_ == 0) allowance_ = options_.pace(stats_.quads + stats_.meshes);
    isStopped_ = allowance_ == 0;
    if (isStopped_) return;
    // A liquid is one surface, so it can't be drawn in pieces.
    if (material.geometry == Geometry::Liquid) allowance_ = std::max<std::size_t>(allowance_, batch.count);
    piece.count = static_cast<std::uint32_t>(std::min<std::size_t>(end - piece.first, allowance_));
    if (isMesh) {
      const auto draw = material.geometry == Geometry::Ring ? &BatchPainter::drawRings : &BatchPainter::drawMeshes;
      (painters_.batches.*draw)(piece, assets_.mesh(material), shellsOf(material, step.pixels));
      if (counts) stats_.meshes += piece.count;
    } else {
      const render::SpriteRun run = assets_.bind(*inUse_, list_.sprites().subspan(piece.first, piece.count));
      // The rest need other pages, and so another call.
      if (std::exchange(piece.count, run.count) > run.count && run.isReady) ++stats_.drawCalls;
      if (!run.isReady) continue;
      drawAs(material, [&] { painters_.batches.drawSprites(list_, piece); });
      stats_.quads += piece.count;
    }
    allowance_ -= piece.count;
  }
  if (counts) ++stats_.drawCalls;
}

void PassPainter::drawDeviceBatch(const Step& step) {
  const DeviceDrawing& device = Internal::data(list_).device;
  const DeviceBatch& batch = device.batches[step.index];
  const Material& material = *list_.materials()[batch.material];
  if (!use(material, step.pixels) || !assets_.bind(*inUse_, batch.material)) return;
  const CachedMesh* mesh = batch.isMesh ? &assets_.mesh(material) : nullptr;
  bool isDrawn = false;
  drawAs(material, [&] { isDrawn = painters_.device.draw(device, step.index, mesh, shellsOf(material, step.pixels)); });
  painters_.batches.bindRibbonPoints();
  if (!isDrawn || step.pixels == Pixels::Opaque) return;
  (batch.isMesh ? stats_.meshes : stats_.quads) += batch.shown;
  ++stats_.drawCalls;
}

}  // namespace motes::gl
