#include <algorithm>
#include <cmath>
#include <functional>

#include "base/heap.h"
#include "draw/list_data.h"

namespace motes {

static_assert(sizeof(Sprite) == 48 && sizeof(SpriteDetail) == 64 && sizeof(RibbonPoint) == 96);
static_assert(sizeof(MeshInstance) == 112 && sizeof(Light) == 32);

DrawList::DrawList() : DrawList(nullptr) {}
DrawList::DrawList(std::pmr::memory_resource* memory) {
  if (!memory) memory = heap();
  data_.reset(std::pmr::polymorphic_allocator<>(memory).new_object<DrawListData>(memory));
}

void DrawList::Delete::operator()(DrawListData* data) const {
  std::pmr::polymorphic_allocator<>(data->work.memory).delete_object(data);
}

DrawList::~DrawList() = default;
DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;

void DrawList::setDividers(std::span<const float> depths) {
  std::pmr::vector<float>& dividers = data_->dividers;
  dividers.assign(depths.begin(), depths.end());
  std::ranges::replace_if(dividers, [](float depth) { return std::isnan(depth); }, 0.0F);
  std::ranges::sort(dividers, std::greater{});
}

const Camera& DrawList::camera() const { return data_->camera; }
std::span<const DrawBatch> DrawList::batches() const { return data_->batches; }
std::span<const Material* const> DrawList::materials() const { return data_->materials; }
std::span<const Sprite> DrawList::sprites() const { return data_->sprites.span(); }
std::span<const SpriteDetail> DrawList::details() const { return data_->details.span(); }
std::span<const RibbonPoint> DrawList::ribbonPoints() const { return data_->ribbonPoints.span(); }
std::span<const MeshInstance> DrawList::meshes() const { return data_->meshes.span(); }
std::span<const Light> DrawList::lights() const { return data_->lights.span(); }
std::span<const GridView> DrawList::grids() const { return data_->grids; }

}  // namespace motes
