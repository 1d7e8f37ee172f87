#include "viewport/grid_space.h"

#include <algorithm>
#include <cmath>

#include "viewport/subject.h"

namespace motes::editor {

GridSpace::GridSpace(const GridDesc& grid)
    : size(sizeOf(grid)),
      cellSize(std::max(static_cast<float>((*constantOf(grid.settings, Family::Grid, "cellSize"))[0]), 1e-6F)),
      origin(toVector(*constantOf(grid.settings, Family::Grid, "position")) -
             toVector(size) * glm::vec3(0.5F, 0, 0.5F) * cellSize) {}

glm::vec3 GridSpace::middleOf(const CellBox& box) const {
  return toWorld((toVector(box.low) + toVector(box.high) + glm::vec3(1, 1, 1)) / 2.0F);
}

std::vector<Polyline> GridSpace::outlineOf(const CellBox& box) const {
  const glm::vec3 low = toWorld(toVector(box.low)), high = toWorld(toVector(box.high) + glm::vec3(1, 1, 1));
  if (!isFlat()) return boxOutline(low, high);
  const float z = middleOf(whole()).z;
  return {{{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}, {low.x, low.y, z}}};
}

CellBox GridSpace::movedTo(CellBox box, const glm::vec3& position) const {
  const glm::vec3 wanted = (position - middleOf(box)) / cellSize;
  for (int axis = 0; axis < 3; ++axis) {
    const double most = size[axis] - 1 - box.high[axis];
    const int shift =
        static_cast<int>(std::max<double>(std::min<double>(std::round(wanted[axis]), most), -box.low[axis]));
    box.low[axis] += shift;
    box.high[axis] += shift;
  }
  return box;
}

CellBox GridSpace::stretched(CellBox box, int axis, double factor) const {
  for (int each = 0; each < 3; ++each) {
    if (axis >= 0 && axis != each) continue;
    const int old = box.high[each] - box.low[each] + 1;
    const int length = static_cast<int>(std::clamp<double>(std::round(old * factor), 1, size[each]));
    box.low[each] = std::clamp(box.low[each] - (length - old) / 2, 0, size[each] - length);
    box.high[each] = box.low[each] + length - 1;
  }
  return box;
}

}  // namespace motes::editor
