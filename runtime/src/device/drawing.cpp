#include "device/drawing.h"

#include <algorithm>
#include <tuple>

#include "device/link.h"
#include "draw/list_data.h"
#include "world/world_state.h"

namespace motes {
namespace {

/// Until its first report, where its emitter is.
Vec3 middleOf(const DeviceSource& source) {
  const Instance& instance = *source.instance;
  if (const DeviceReport::Look look = instance.device->look(source.look); look.shown > 0)
    return look.places.extent().middle;
  const Vec3 fromAnchor =
      instance.path.target.place(instance.effect->emitters[source.emitter].position) - instance.anchor;
  const WorldSpace space{.up = instance.uniforms[uniforms::kZUp] != 0 ? UpAxis::Z : UpAxis::Y};
  return space.vectorOut(loadVector(instance.uniforms + uniforms::kWorldAnchor) + fromAnchor);
}

void markSorted(std::span<DeviceSource> onDevice, std::span<draw::Source> onCpu, bool hasDividers) {
  const int pass = onDevice[0].pass;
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

void DeviceDrawing::clear() {
  instances.clear();
  sources.clear();
  lightSources.clear();
  batches.clear();
}

const DeviceSource* DeviceDrawing::next(int pass) const {
  const std::size_t placed = batches.empty() ? 0 : batches.back().endSource;
  return placed < sources.size() && sources[placed].pass <= pass ? &sources[placed] : nullptr;
}

void DeviceDrawing::placeNext(std::uint32_t before) {
  const std::uint32_t place = batches.empty() ? 0 : batches.back().endSource;
  const DeviceSource& source = sources[place];
  const Material& material = source.renderer->material;
  const bool joins = place > 0 && batches.back().before == before && batches.back().slice == source.slice &&
                     sources[place - 1].pass == source.pass &&
                     draw::canShareBatch(material, sources[place - 1].renderer->material);
  if (!joins) {
    batches.push_back({.material = source.material,
                       .before = before,
                       .slice = source.slice,
                       .firstSource = place,
                       .isMesh = !material.mesh.empty(),
                       .isSorted = source.isSorted});
  }
  DeviceBatch& batch = batches.back();
  batch.endSource = place + 1;
  batch.hasDetail = batch.hasDetail || material.hasDetail;
  batch.shown += source.instance->device->look(source.look).shown;
}

namespace draw {

void orderDeviceSources(DrawListData& list) {
  const std::span<DeviceSource> sources = list.device.sources;
  for (DeviceSource& source : sources) {
    source.depth = list.camera.depthOf(middleOf(source)) - source.renderer->sortBias * source.scale;
    if (std::isnan(source.depth)) source.depth = 0;
    const auto isBehind = [&](float divider) {
      return source.pass > 0 || (source.pass == 0 && divider > source.depth);
    };
    source.slice = static_cast<std::uint32_t>(std::ranges::count_if(list.dividers, isBehind));
  }
  std::ranges::sort(sources, {}, [](const DeviceSource& source) {
    return std::tuple(source.pass, source.pass == kOpaquePass ? 0 : -source.depth, source.material,
                      source.instance->playOrder);
  });
  for (auto first = sources.begin(); first != sources.end();) {
    const std::span pass(first, std::ranges::upper_bound(sources, first->pass, {}, &DeviceSource::pass));
    markSorted(pass, std::ranges::equal_range(list.work.sources, first->pass, {}, &Source::pass),
               !list.dividers.empty());
    first += std::ssize(pass);
  }
}

void drawOnDevice(WorldState& world, DrawListData& list, bool fillsBatches) {
  if (list.device.instances.empty()) return;
  const DeviceScope scope(world.device);
  world.device->draw(list, fillsBatches, world.diagnostics);
  const Frustum frustum(list.camera);
  for (Instance* instance : list.device.instances) {
    instance->device->requestReport(*instance, true);
    instance->device->addLights(frustum, list);
  }
}

}  // namespace draw
}  // namespace motes
