#include <algorithm>
#include <cmath>
#include <functional>

#include "base/heap.h"
#include "base/out_of_memory.h"
#include "draw/list_data.h"

namespace motes {

static_assert(sizeof(Sprite) == 48 && sizeof(SpriteDetail) == 64 && sizeof(RibbonPoint) == 96);
static_assert(sizeof(MeshInstance) == 112 && sizeof(RingShape) == 96 && sizeof(Light) == 32);

DrawList::DrawList() : DrawList(nullptr) {}
DrawList::DrawList(std::pmr::memory_resource* memory)
    : data_(std::make_unique<DrawListData>(memory ? memory : heap())) {}
DrawList::~DrawList() = default;
DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;

bool DrawList::setDividers(std::span<const float> depths) {
  std::pmr::vector<float>& dividers = data_->dividers;
  if (!fitsInMemory([&] { dividers.reserve(depths.size()); })) return false;
  dividers.assign(depths.begin(), depths.end());
  std::ranges::replace_if(dividers, [](float depth) { return std::isnan(depth); }, 0.0F);
  std::ranges::sort(dividers, std::greater{});
  return true;
}

const Camera& DrawList::camera() const { return data_->camera; }
std::span<const DrawBatch> DrawList::batches() const { return data_->batches; }
std::span<const Material* const> DrawList::materials() const { return data_->materials; }
std::span<const Sprite> DrawList::sprites() const { return data_->sprites.span(); }
std::span<const SpriteDetail> DrawList::details() const { return data_->details.span(); }
std::span<const RibbonPoint> DrawList::ribbonPoints() const { return data_->ribbonPoints.span(); }
std::span<const MeshInstance> DrawList::meshes() const { return data_->meshes.span(); }
std::span<const RingShape> DrawList::ringShapes() const { return data_->ringShapes.span(); }
std::span<const Light> DrawList::lights() const { return data_->lights.span(); }
std::span<const GridView> DrawList::grids() const { return data_->grids; }

}  // namespace motes
