#include "paint/graphics.h"

#include "base/internal.h"
#include "draw/list_data.h"
#include "effect/material_assets.h"
#include "paint/grid_rows.h"
#include "render/transfer_curve.h"

namespace motes::godot {
namespace {

/// The corners of each are numbered as a strip's.
std::shared_ptr<const IndexMesh> makeQuads(int count) {
  std::vector<std::int32_t> indices;
  for (int quad = 0; quad < count; ++quad) {
    for (const int corner : {0, 1, 2, 2, 1, 3}) indices.push_back(4 * quad + corner);
  }
  return std::make_shared<IndexMesh>(4 * count, indices);
}

Shape shapeOf(const Material& material, bool isCanvas) {
  switch (material.geometry) {
    case Geometry::Ring: return Shape::Rings;
    case Geometry::Decal: return isCanvas ? Shape::Sprites : Shape::Decals;
    case Geometry::Liquid: return Shape::Drops;
    case Geometry::Plain: break;
  }
  return material.mesh.empty() ? Shape::Sprites : Shape::Meshes;
}

Vector4 settingsOf(const Material& material) {
  const LiquidSettings& liquid = material.liquid;
  if (material.geometry == Geometry::Liquid) return {liquid.cloudiness, liquid.lighting, liquid.highlight, 0};
  return {material.decal.depth, material.decal.fadeStart, material.decal.fadeEnd, 0};
}

}  // namespace

Graphics::Graphics(FileReader files)
    : assets_(std::move(files)), quad_(makeQuads(1)), cubeFaces_(makeQuads(3)), box_(makeQuads(6)) {
  lamp_.allocate(kLampSide, kLampSide, WritableTexture::Format::Rgba8);
  std::uint8_t* texel = lamp_.bytes();
  const auto fromMiddle = [](int index) { return static_cast<float>(2 * index + 1 - kLampSide) / kLampSide; };
  for (int i = 0; i < kLampSide * kLampSide; ++i, texel += 4) {
    const float x = fromMiddle(i % kLampSide), y = fromMiddle(i / kLampSide),
                left = render::saturate(1 - x * x - y * y);
    std::fill_n(texel, 3, 255);
    texel[3] = render::byteOf(left * left);
  }
  lamp_.upload();
}

void Graphics::loadMaterials(std::span<const Material* const> materials) {
  materialRows_.reset(materials.size());
  pageSets_.clear();
  for (const Material* material : materials) assets_.load(*material, materialRows_, pageSets_);
}

void Graphics::prepare(const Effect& effect) {
  assets_.track({&Internal::compiled(effect), 1});
  loadMaterials(draw::materialsOf(effect));
}

void Graphics::planGrid(const GridView& grid, bool isCanvas) {
  const bool isFlat = grid.size.z == 1;
  const GridRows written = writeGrid(grid, rows_);
  for (const bool isTranslucent : {false, true}) {
    const GridRows::Layer& layer = isTranslucent ? written.translucent : written.opaque;
    if (layer.instances == 0) continue;
    const ShaderVariant variant{.isCanvas = isCanvas,
                                .shape = isFlat ? Shape::Cells : Shape::Cubes,
                                .blend = isTranslucent ? Blend::Alpha : Blend::Opaque,
                                .isLit = !isFlat};
    draws_.push_back({.variant = variant,
                      .shader = shaders_.find(variant, {}),
                      .mesh = isFlat ? quad_ : cubeFaces_,
                      .instances = layer.instances,
                      .firstRows = {layer.first, written.frame, written.looks, 0}});
  }
}

const DrawCall& Graphics::startOf(const DrawList& list, std::uint32_t index, bool isCanvas) {
  DrawCall& draw = starts_[index];
  if (draw.mesh) return draw;
  const Material& material = *list.materials()[index];
  const bool isAdding = material.blend == Blend::Additive || material.blend == Blend::Mixed;
  ShaderVariant& variant = draw.variant = {.isCanvas = isCanvas,
                                           .shape = shapeOf(material, isCanvas),
                                           .blend = isAdding ? Blend::Alpha : material.blend,
                                           .depthTest = material.depthTest || isCanvas,
                                           .pages = std::max(pageSets_.features().pages, std::size_t{2})};
  render::ProgramSet programs;
  for (const Material* other : list.materials()) {
    if (!draw::canShareBatch(*other, material)) continue;
    programs.add(*other);
    variant.isLit = variant.isLit || other->lighting > 0 || other->geometry == Geometry::Liquid;
    variant.isSoft = variant.isSoft || (other->softDistance > 0 && other->blend != Blend::Opaque && !isCanvas);
  }
  variant.isLit = variant.isLit && material.blend != Blend::Distort && material.blend != Blend::Multiply;
  draw.mesh = !material.mesh.empty() ? assets_.meshOf(material) : variant.shape == Shape::Decals ? box_ : quad_;
  draw.settings = settingsOf(material);
  // A canvas has no depth buffer, so there shells order an opaque mesh too.
  const bool isFlatSolid = isCanvas && !material.mesh.empty() && material.blend == Blend::Opaque;
  draw.shells = rowOf((material.meshBounds.min + material.meshBounds.max) * 0.5F,
                      static_cast<float>(isFlatSolid ? render::kShells : render::shellsOf(material)));
  draw.shader = shaders_.find(variant, programs);
  return draw;
}

void Graphics::planBatch(const DrawList& list, const render::Step& step, Vector4 firstRows, bool isCanvas) {
  if (isCanvas && step.pixels == render::Pixels::Opaque) return;
  DrawBatch rest = list.batches()[step.index];
  DrawCall draw = startOf(list, rest.material, isCanvas);
  draw.firstRows = firstRows;
  if (rest.kind == DrawBatch::Kind::Meshes) {
    if (!isCanvas) draw.settings[3] = static_cast<float>(step.pixels);
    if (step.pixels == render::Pixels::Opaque) {
      render::ProgramSet programs;
      programs.add(*list.materials()[rest.material]);
      draw.variant.blend = Blend::Opaque;
      draw.variant.isSoft = false;
      draw.shader = shaders_.find(draw.variant, programs);
      draw.shells[3] = 1;
    }
    draw.firstRows[0] = rows_.append(list.meshes().subspan(rest.first, rest.count));
    if (draw.variant.shape == Shape::Rings)
      draw.firstRows[1] = rows_.append(list.ringShapes().subspan(rest.first, rest.count));
    draw.instances = rest.count * static_cast<std::uint32_t>(draw.shells[3]);
    draw.pages = pageSets_.pagesOf(rest.material);
    draw.batch = rest;
    draws_.push_back(std::move(draw));
    return;
  }
  for (; rest.count > 0; rest.first += draw.instances, rest.count -= draw.instances) {
    draw.batch = rest;
    draw.batch.count = draw.instances =
        pageSets_.firstRun(list.sprites().subspan(rest.first, rest.count), draw.pages).count;
    draw.firstRows[0] = rows_.append(list.sprites().subspan(rest.first, draw.instances));
    if (rest.hasDetail) draw.firstRows[1] = rows_.append(list.details().subspan(rest.first, draw.instances));
    draws_.push_back(draw);
  }
}

std::span<const DrawCall> Graphics::plan(const DrawList& list, bool isCanvas) {
  draws_.clear();
  assets_.track(Internal::data(list).owners);
  loadMaterials(list.materials());
  starts_.assign(list.materials().size(), {});
  whileThereIsRoom([&] {
    for (const GridView& grid : list.grids()) planGrid(grid, isCanvas);
    if (!list.batches().empty()) {
      const Vector4 firstRows{0, 0, rows_.append(list.ribbonPoints()), rows_.append(std::span(materialRows_.rows()))};
      passes_.make(list, std::nullopt, render::Blending::Any);
      for (const render::Step& step : passes_.steps()) {
        if (step.kind == render::Step::Kind::Batch) planBatch(list, step, firstRows, isCanvas);
      }
    }
  });
  return draws_;
}

void Graphics::whileThereIsRoom(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::bad_alloc&) {
    reportError("Some particles are not drawn: a frame has room for 256 MiB of them.");
  }
}

void Graphics::endFrame() {
  rows_.upload();
  assets_.endFrame();
  lastDrawCount_ = std::exchange(drawCount_, 0);
}

}  // namespace motes::godot
