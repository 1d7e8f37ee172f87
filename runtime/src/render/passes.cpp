#include "render/passes.h"

#include <algorithm>

#include "base/internal.h"
#include "draw/list_data.h"

namespace motes::render {
namespace {

using Kind = Step::Kind;

bool takes(Blending blending, bool isGamma) {
  return blending == Blending::Any || isGamma == (blending == Blending::Gamma);
}

/// An opaque decal isn't, since it has to wait for the depth of what it marks.
bool isOpaque(const Material& material) {
  return material.blend == Blend::Opaque && material.geometry != Geometry::Decal;
}
bool hasOpaquePixels(const Material& material) { return material.drawsOpaqueFirst && material.depthTest; }
bool isSolid(const Material* material) { return isOpaque(*material) || hasOpaquePixels(*material); }
bool isDenseLiquid(const Material& material) {
  return material.geometry == Geometry::Liquid && material.blend != Blend::Additive;
}
bool readsColor(const Material& material) {
  return material.blend == Blend::Distort || (isDenseLiquid(material) && material.distortion != 0);
}
bool readsDepth(const Material& material) {
  return material.softDistance > 0 || material.blend == Blend::Distort || material.geometry == Geometry::Decal ||
         material.geometry == Geometry::Liquid;
}

}  // namespace

std::span<const DrawBatch> batchesOf(const DrawList& list, std::optional<std::uint32_t> slice) {
  if (!slice) return list.batches();
  const auto range = std::ranges::equal_range(list.batches(), *slice, {}, &DrawBatch::slice);
  return {range.begin(), range.end()};
}

void PassPlan::collect(const DrawList& list, std::optional<std::uint32_t> slice, Blending blending) {
  draws_.clear();
  const auto add = [&](Kind kind, std::uint32_t index, const auto& batch) {
    const Material* material = list.materials()[batch.material];
    if (takes(blending, material->blendsInGamma) && slice.value_or(batch.slice) == batch.slice)
      draws_.push_back({{kind, index}, material});
  };
  const std::span<const DeviceBatch> onDevice = Internal::data(list).device.batches;
  std::uint32_t next = 0;
  for (std::uint32_t i = 0; i <= list.batches().size(); ++i) {
    for (; next < onDevice.size() && onDevice[next].before <= i; ++next) add(Kind::DeviceBatch, next, onDevice[next]);
    if (i < list.batches().size()) add(Kind::Batch, i, list.batches()[i]);
  }
}

void PassPlan::make(const DrawList& list, std::optional<std::uint32_t> slice, Blending blending) {
  collect(list, slice, blending);
  steps_.clear();
  // A batch of sprites names only one of its materials, so it is all the list's that tell who reads depth.
  const auto anyReadsDepth = [&](bool opaque) {
    return std::ranges::any_of(list.materials(),
                               [&](const Material* each) { return isOpaque(*each) == opaque && readsDepth(*each); });
  };
  const auto draws = [&](auto test) {
    return std::ranges::any_of(draws_, [&](const Draw& draw) { return test(*draw.material); });
  };
  const bool hasGrids = !list.grids().empty();
  const bool isAllGamma = !list.materials().empty() && std::ranges::all_of(list.materials(), &Material::blendsInGamma);
  const bool drawsGrids = hasGrids && slice.value_or(0) == 0 && takes(blending, isAllGamma);
  const bool drawsSolids = std::ranges::any_of(draws_, isSolid, &Draw::material);
  writesDepth_ = drawsGrids || drawsSolids ||
                 draws([](const Material& each) { return each.blend == Blend::Opaque || isDenseLiquid(each); });

  if (drawsGrids) steps_.push_back({Kind::Grids});
  if (drawsSolids && anyReadsDepth(true)) steps_.push_back({.kind = Kind::CopyDepth, .followsSolids = hasGrids});
  for (auto [step, material] : draws_) {
    if (hasOpaquePixels(*material)) step.pixels = Pixels::Opaque;
    if (isSolid(material)) steps_.push_back(step);
  }

  if (std::ranges::all_of(draws_, [](const Draw& draw) { return isOpaque(*draw.material); })) return;
  // An earlier slice may have drawn them.
  const bool followsSolids = drawsGrids || drawsSolids ||
                             (slice.value_or(0) > 0 && (hasGrids || std::ranges::any_of(list.materials(), isSolid)));
  if (anyReadsDepth(false)) steps_.push_back({.kind = Kind::CopyDepth, .followsSolids = followsSolids});
  if (draws(readsColor)) steps_.push_back({.kind = Kind::CopyColor, .followsSolids = followsSolids});
  for (auto [step, material] : draws_) {
    if (hasOpaquePixels(*material)) step.pixels = Pixels::Translucent;
    if (!isOpaque(*material)) steps_.push_back(step);
  }
}

}  // namespace motes::render
