// Cells that are put into a grid: its start state, and the game's brushes.
#include "model/painting.h"
#include "sim/grid/grid.h"

namespace motes::grid {
namespace {

constexpr std::uint64_t kFills = hashText("fills"), kShades = hashText("shades"), kStrokes = hashText("strokes");

template <class Put>
void applyImage(const StartImage& image, CellIndex size, Put put) {
  const auto nearest = [](std::int64_t cell, std::int64_t cells, std::int64_t pixels) {
    return (2 * cell + 1) * pixels / (2 * cells);
  };
  Lattice{size}.whole().forEach([&](CellIndex cell) {
    const std::int64_t row = nearest(size.y - 1 - cell.y, size.y, image.height);
    const std::uint8_t material = image.materials[row * image.width + nearest(cell.x, size.x, image.width)];
    if (material != StartImage::kTransparent) put(cell, CellMaterial{material});
  });
}

template <class Put>
void applyPainting(const Painting& painting, const GridInfo& grid, Put put) {
  std::vector<CellMaterial> materials(painting.materials.size());
  std::ranges::transform(painting.materials, materials.begin(),
                         [&](const std::string& name) { return *grid.findMaterial(name); });
  const CellIndex size = painting.size;
  Lattice{size}.whole().within(Lattice{grid.size}.whole()).forEach([&](CellIndex cell) {
    const std::uint8_t painted = painting.cells[cell.x + size.x * (cell.y + size.y * cell.z)];
    if (painted != 0) put(cell, materials[painted - 1]);
  });
}

}  // namespace

void Grid::start(std::uint32_t instanceSeed) {
  const CompiledGrid& grid = *compiled_;
  clock = {.seed = static_cast<std::uint32_t>(combine(grid.key, instanceSeed))};
  clear();
  const auto shades = static_cast<std::uint32_t>(combine(kShades, clock.seed));
  const auto put = [&](CellIndex cell, CellMaterial material) {
    const std::uint32_t index = lattice().indexOf(cell);
    cells_[index] = grid.newCell(static_cast<std::uint32_t>(material), mix32(index + shades));
  };
  std::uint64_t key = combine(kFills, clock.seed);
  for (const Fill& fill : grid.fills) {
    key = combine(key, 0);
    forEachCell(fill.brush, lattice().size, static_cast<std::uint32_t>(key),
                [&](CellIndex cell) { put(cell, fill.material); });
  }
  if (!grid.image.materials.empty()) applyImage(grid.image, lattice().size, put);
  applyPainting(*decodePainting(grid.painted), grid.info, put);

  // A supported cell is at rest from the start, or a pile would settle one row at a time. The top grain is left to
  // land, so that it favours neither side.
  for (std::uint32_t index = 0, up = lattice().strideY(); index < cells_.size(); ++index) {
    if ((cells_[index] & kFallingBit) == 0) continue;
    const CellBits below = cells_[index - up];
    if (!isGas(grid.traitsOf(below)) && !isGas(grid.traitsOf(cells_[index + up])) && (below & kFallingBit) == 0)
      cells_[index] &= ~kFallingBit;
  }
  wakeAll();
}

void Grid::paint(const Brush& brush, CellMaterial material) {
  const std::uint64_t key = combine(combine(kStrokes, clock.seed), clock.strokes++);
  const auto painted = static_cast<std::uint32_t>(material);
  const CellIndex size = lattice().size;
  Box changed;
  stroke_.clear();
  forEachCell(brush, size, static_cast<std::uint32_t>(key), [&](CellIndex cell) {
    const std::uint32_t index = lattice().indexOf(cell);
    const CellBits bits = compiled_->newCell(painted, mix32(index + static_cast<std::uint32_t>(key >> 32U)));
    if (device_)
      return stroke_.push_back({static_cast<std::uint32_t>(cell.x + size.x * (cell.y + size.y * cell.z)), bits});
    // A held brush must not make what it has painted flicker.
    const bool isSame = materialOf(cells_[index]) == painted && compiled_->lifespans[painted].pace == 0;
    if (isSame || (!brush.replaces && !isGas(compiled_->traitsOf(cells_[index])))) return;
    cells_[index] = bits;
    changed.add(cell);
  });
  if (device_) return device_->paint(stroke_, brush.replaces);
  Contents contents;
  contents.add(compiled_->traits[painted]);
  wake(changed, contents);
}

}  // namespace motes::grid
