#include "draw/device_drawing.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "draw/extent.h"
#include "draw/list_data.h"
#include "world/device_link.h"
#include "world/world_context.h"

namespace motes {
namespace {

Vec3 emitterPosition(const Instance& instance, std::uint32_t emitter) {
  const Vec3 fromAnchor =
      instance.path.target.positionOf(instance.effect->emitters[emitter].position) - instance.path.anchor;
  const float zUp = instance.uniforms[uniforms::kZUp];
  const WorldSpace space{.up = zUp == 0 ? UpAxis::Y : zUp > 0 ? UpAxis::Z : UpAxis::NegativeY};
  return space.vectorOut(loadVector(instance.uniforms + uniforms::kWorldAnchor) + fromAnchor);
}

void markSorted(std::span<DeviceSource> onDevice, std::span<draw::Source> onCpu, bool hasDividers) {
  const int pass = onDevice[0].pass;
  if (pass == draw::kLiquidPass) return;
  if (pass == draw::kOpaquePass || pass == draw::kDistortPass) {
    // The device's own order changes from frame to frame, which would show where sprites overlap.
    for (DeviceSource& source : onDevice) source.isSorted = source.renderer->material.mesh.empty();
    return;
  }
  const Blend blend = onDevice[0].renderer->material.blend;
  const auto differs = [blend](const auto& source) { return source.renderer->material.blend != blend; };
  const bool isSorted = blend == Blend::Alpha || blend == Blend::Mixed || std::ranges::any_of(onDevice, differs);
  for (DeviceSource& source : onDevice) source.isSorted = isSorted;
  if (isSorted || std::ranges::any_of(onCpu, differs) || (pass == 0 && hasDividers)) {
    for (draw::Source& source : onCpu) source.isSorted = true;
  }
}

}  // namespace

void DeviceBatcher::clear() {
  instances.clear();
  sources.clear();
  lightSources.clear();
  batches.clear();
}

void DeviceBatcher::add(const Instance& instance, std::uint32_t emitter, std::uint32_t rendererIndex,
                        const draw::Source& drawnAs) {
  const CompiledRenderer& renderer = *drawnAs.renderer;
  const DeviceReport::RendererBounds last = instance.device->reportedBounds(rendererIndex);
  (renderer.kind == CompiledRenderer::Kind::Light ? lightSources : sources)
      .push_back(
          {.part = &instance.device->part(),
           .renderer = &renderer,
           .emitter = emitter,
           .rendererIndex = rendererIndex,
           .material = drawnAs.material,
           .pass = drawnAs.pass,
           .scale = drawnAs.scale,
           .recordsEach = static_cast<std::uint32_t>(
               renderer.material.facing == Facing::Ribbon ? draw::RibbonBuilder::roomForControlPoint(renderer) : 1),
           .shown = last.shown,
           .playOrder = instance.playOrder,
           .middle = last.shown > 0 ? draw::Hull{last.positions}.extent().middle : emitterPosition(instance, emitter)});
}

const DeviceSource* DeviceBatcher::next(int pass) const {
  const std::size_t placed = batches.empty() ? 0 : batches.back().endSource;
  return placed < sources.size() && sources[placed].pass <= pass ? &sources[placed] : nullptr;
}

void DeviceBatcher::placeNext(std::uint32_t before) {
  const std::uint32_t index = batches.empty() ? 0 : batches.back().endSource;
  const DeviceSource& source = sources[index];
  const Material& material = source.renderer->material;
  const bool joins = index > 0 && batches.back().before == before && batches.back().slice == source.slice &&
                     sources[index - 1].pass == source.pass &&
                     draw::canShareBatch(material, sources[index - 1].renderer->material);
  if (!joins) {
    batches.push_back({.material = source.material,
                       .before = before,
                       .slice = source.slice,
                       .firstSource = index,
                       .isMesh = !material.mesh.empty(),
                       .isRing = material.geometry == Geometry::Ring,
                       .isSorted = source.isSorted});
  }
  DeviceBatch& batch = batches.back();
  batch.endSource = index + 1;
  batch.hasDetail = batch.hasDetail || material.hasDetail;
  batch.shown += source.shown;
}

namespace draw {

void orderDeviceSources(DrawListData& list) {
  const std::span<DeviceSource> sources = list.device.sources;
  for (DeviceSource& source : sources) {
    source.depth = list.camera.depthOf(source.middle) - source.renderer->sortBias * source.scale;
    if (std::isnan(source.depth)) source.depth = 0;
    const auto isBehind = [&](float divider) {
      return source.pass > 0 || (source.pass == 0 && divider > source.depth);
    };
    source.slice = static_cast<std::uint32_t>(std::ranges::count_if(list.dividers, isBehind));
  }
  std::ranges::sort(sources, {}, [](const DeviceSource& source) {
    const bool goesByMaterial = source.pass == kOpaquePass || source.pass == kLiquidPass;
    return std::tuple(source.pass, goesByMaterial ? 0 : -source.depth, source.material, source.playOrder);
  });
  for (auto first = sources.begin(); first != sources.end();) {
    const std::span pass(first, std::ranges::upper_bound(sources, first->pass, {}, &DeviceSource::pass));
    markSorted(pass, std::ranges::equal_range(list.work.sources, first->pass, {}, &Source::pass),
               !list.dividers.empty());
    first += std::ssize(pass);
  }
}

void drawOnDevice(WorldContext& world, DrawListData& list, bool fillsBatches) {
  if (list.device.instances.empty()) return;
  const DeviceScope scope(world.device);
  const Camera& camera = list.camera;
  const Frustum frustum(camera);
  for (const Instance* instance : list.device.instances) instance->device->beginDrawing(*instance);
  const DeviceView view{camera.view, std::bit_cast<decltype(DeviceView::planes)>(frustum.planes()), camera.position(),
                        camera.isOrthographic() ? 1U : 0U};
  world.device->draw(list.device, view, fillsBatches, world.diagnostics);
  for (Instance* instance : list.device.instances) {
    instance->device->requestReport(*instance, true);
    for (Light light : instance->device->lights()) {
      light.position = light.position + instance->device->shiftSinceReport();
      if (frustum.sees({light.position, {light.radius, light.radius, light.radius}}))
        list.lights[list.lights.grow(1)] = light;
    }
  }
}

}  // namespace draw
}  // namespace motes
