#include "viewport/paint_brush.h"

#include <algorithm>
#include <cmath>

#include "document/document.h"
#include "preview/preview.h"
#include "viewport/subject.h"

namespace motes::editor {
namespace {

constexpr const char* kMergeKey = "paint";
constexpr int kPourMs = 16;
/// A grid is about this many times as wide as the default brush.
constexpr int kWidthsAcross = 32;
constexpr double kKnobReach = 10;
/// Poured solid, a powder or a liquid would fall as a slab.
constexpr float kFlatPour = 0.3F, kDeepPour = 0.12F;

CellIndex toIndex(const std::array<int, 3>& cell) { return {cell[0], cell[1], cell[2]}; }

bool staysPut(const GridDesc& grid, const std::string& material) {
  const std::vector<Block> all = materialsOf(grid);
  const std::optional<CellMaterial> found = findMaterial(all, material);
  return !found || found == CellMaterial::Empty ||
         givenText(all[static_cast<std::size_t>(*found)], "motion") == "static";
}

}  // namespace

PaintBrush::PaintBrush() {
  pourTimer_.setInterval(kPourMs);
  connect(&pourTimer_, &QTimer::timeout, this, [this] {
    if (preview_->isPlaying()) stamp(stroke_->last, stroke_->last);
  });
}

void PaintBrush::setPreview(Preview* preview) {
  release();
  if (preview_) preview_->setSkipsPrewarm(false);
  preview_ = preview;
  connections_ = std::make_unique<QObject>();
  settings_.grid = 0;
  if (preview) {
    connect(&preview->document(), &Document::changed, connections_.get(), [this] { fitToGrid(); });
    connect(&preview->document(), &Document::selectionChanged, connections_.get(), [this] {
      const Tag selected = preview_->document().currentGrid();
      if (selected != 0) change([&](Settings& settings) { settings.grid = selected; });
    });
  }
  fitToGrid();
}

const GridDesc* PaintBrush::grid() const {
  return preview_ ? findGrid(preview_->document().effect(), settings_.grid) : nullptr;
}

GridSpace PaintBrush::space() const {
  GridSpace space(*grid());
  space.origin += toGlm(preview_->playback().conditions.positionOf(0, preview_->frame().time));
  return space;
}

void PaintBrush::change(const std::function<void(Settings&)>& change) {
  Settings wanted = settings_;
  change(wanted);
  if (wanted == settings_) return;
  if (wanted.grid != settings_.grid || wanted.isLive != settings_.isLive || !wanted.isOn) release();
  const Settings old = std::exchange(settings_, wanted);
  isWidthChosen_ = isWidthChosen_ || settings_.width != old.width;
  if (settings_.grid != old.grid || settings_.axis != old.axis) gridSize_ = {};
  fitToGrid();
  if (settings_.isOn && !settings_.isLive && (old.isLive || !old.isOn)) showStart();
}

void PaintBrush::switchOn(const std::function<void(Settings&)>& choose) {
  change([&](Settings& settings) {
    choose(settings);
    settings.isOn = true;
  });
}

void PaintBrush::fitToGrid() {
  if (!grid()) {
    endStroke();
    const bool hasGrids = preview_ && !preview_->document().effect().grids.empty();
    settings_.grid = hasGrids ? preview_->document().effect().grids.front().settings.tag : 0;
    settings_.isOn = settings_.isOn && hasGrids;
    gridSize_ = {};
  }
  if (const GridDesc* painted = grid()) {
    const std::array size = sizeOf(*painted);
    if (size[2] == 1) settings_.axis = 2;
    if (!isWidthChosen_) settings_.width = std::max(std::ranges::max(size) / kWidthsAcross, 4) | 1;
    if (std::exchange(gridSize_, size)[settings_.axis] != size[settings_.axis])
      settings_.layer = size[settings_.axis] / 2;
    settings_.layer = std::clamp(settings_.layer, 0, size[settings_.axis] - 1);
    if (!findMaterial(materialsOf(*painted), settings_.material)) settings_.material = "sand";
  }
  settings_.width = std::clamp(settings_.width, 1, kWidest);
  if (preview_) preview_->setSkipsPrewarm(settings_.isOn && !settings_.isLive);
  if (!grid() || !settings_.isOn) pointer_.reset();
  if (pointer_) (*pointer_)[settings_.axis] = settings_.layer;
  emit changed();
}

void PaintBrush::showStart() {
  preview_->setPlaying(false);
  preview_->forgetLivePaint();
  preview_->seek(0);
}

void PaintBrush::keepAsStart() {
  if (!grid()) return;
  preview_->setPlaying(false);
  Preview* preview = preview_;
  preview->readCells(std::string(grid()->name()), [preview, tag = settings_.grid](const GridCells& read) {
    const bool isKept = preview->document().edit(tr("Keep as the start"), [&](EffectDesc& effect) {
      GridDesc* kept = findGrid(effect, tag);
      if (!kept) return;
      StartState start(*kept);
      if (start.take(read.cells, read.grid)) start.writeTo(*kept);
    });
    if (!isKept) return;
    preview->forgetLivePaint();
    preview->seek(0);
  });
}

std::optional<PaintBrush::Cell> PaintBrush::cellAt(QPointF pixel, const Projector& projector) const {
  const GridSpace grid = space();
  const Projector::Ray ray = projector.rayThrough(pixel);
  const glm::vec3 eye = grid.toCells(ray.origin);
  const int axis = settings_.axis;
  if (std::abs(ray.direction[axis]) < 1e-3F) return std::nullopt;
  const float distance = (static_cast<float>(settings_.layer) + 0.5F - eye[axis]) / ray.direction[axis];
  if (distance < 0) return std::nullopt;
  Cell cell;
  for (int i = 0; i < 3; ++i) {
    const double side = grid.size[i] + kWidest;
    cell[i] =
        static_cast<int>(std::clamp<double>(std::floor(eye[i] + ray.direction[i] * distance), -4 * side, 5 * side));
  }
  cell[axis] = settings_.layer;
  return cell;
}

bool PaintBrush::isNear(const Cell& cell) const {
  // A little beyond the walls too, so that a stroke can be sure to reach them.
  const int margin = std::max(settings_.width / 2, std::ranges::max(gridSize_) / 20);
  for (int axis = 0; axis < 3; ++axis) {
    if (cell[axis] < -margin || cell[axis] >= gridSize_[axis] + margin) return false;
  }
  return true;
}

CellBox PaintBrush::boxBetween(const Cell& a, const Cell& b) const {
  CellBox box;
  for (int axis = 0; axis < 3; ++axis) {
    const bool isAcross = axis == settings_.axis;
    box.low[axis] =
        std::clamp(std::min(a[axis], b[axis]) - (isAcross ? (settings_.width - 1) / 2 : 0), 0, gridSize_[axis] - 1);
    box.high[axis] =
        std::clamp(std::max(a[axis], b[axis]) + (isAcross ? settings_.width / 2 : 0), 0, gridSize_[axis] - 1);
  }
  return box;
}

glm::vec3 PaintBrush::knob() const {
  // At the top right corner of the plane, or the nearest one of a level plane.
  glm::vec3 cells = toVector(gridSize_);
  cells[settings_.axis] = static_cast<float>(settings_.layer) + 0.5F;
  return space().toWorld(cells);
}

bool PaintBrush::isOnKnob(QPointF pixel, const Projector& projector) const {
  const std::optional<QPointF> seen = gridSize_[2] > 1 ? projector.project(knob()) : std::nullopt;
  return seen && QLineF(*seen, pixel).length() <= kKnobReach;
}

void PaintBrush::hover(std::optional<QPointF> pixel, const Projector& projector) {
  if (!settings_.isOn || isDragging()) return;
  isKnobLit_ = pixel && isOnKnob(*pixel, projector);
  pointer_ = pixel && !isKnobLit_ ? cellAt(*pixel, projector) : std::nullopt;
  if (pointer_ && !isNear(*pointer_)) pointer_.reset();
}

bool PaintBrush::press(QPointF pixel, const Projector& projector, bool erases) {
  if (!settings_.isOn || isDragging()) return false;
  hover(pixel, projector);
  if (isKnobLit_) {
    glm::vec3 step{};
    step[settings_.axis] = space().cellSize;
    const QPointF from = *projector.project(knob());
    slide_ = Slide{pixel, projector.project(knob() + step).value_or(from) - from, settings_.layer};
    return true;
  }
  if (!pointer_) return false;
  // Painting over damaged text would replace what someone may yet mend.
  if (!settings_.isLive && !checkPainting(givenText(grid()->settings, "painted"))) {
    emit preview_->document().refused(tr("The painted cells in the file are damaged. Clear them to paint anew."));
    return false;
  }
  stroke_ = Stroke{erases ? std::string(kEmptyMaterial) : settings_.material, *pointer_, *pointer_};
  if (!settings_.isLive) {
    stroke_->wasPlaying = preview_->isPlaying();
    stroke_->start.emplace(*grid());
    stroke_->before = *grid();
    showStart();
  }
  if (settings_.shape != Shape::Freehand) return true;
  if (settings_.isLive) pourTimer_.start();
  stamp(*pointer_, *pointer_);
  return true;
}

void PaintBrush::drag(QPointF pixel, const Projector& projector) {
  if (slide_) {
    // At least one pixel for each cell, or a plane that faces the camera would move wildly.
    const QPointF along = slide_->perCell.isNull() ? QPointF(0, 1) : slide_->perCell;
    const double length = QLineF({}, along).length();
    const double cells = QPointF::dotProduct(pixel - slide_->pixel, along / length) / std::max(length, 1.0);
    return change([&](Settings& settings) { settings.layer = slide_->layer + qRound(cells); });
  }
  const std::optional<Cell> cell = stroke_ ? cellAt(pixel, projector) : std::nullopt;
  if (!cell || cell == stroke_->last) return;
  pointer_ = cell;
  const Cell from = std::exchange(stroke_->last, *cell);
  if (settings_.shape == Shape::Freehand) stamp(from, *cell);
}

void PaintBrush::stamp(const Cell& from, const Cell& to) {
  Brush brush{toIndex(from), toIndex(to), Brush::Shape::Stroke, static_cast<float>(settings_.width - 1) / 2};
  if (settings_.shape == Shape::Box) brush = {toIndex(boxBetween(from, to).low), toIndex(boxBetween(from, to).high)};
  if (stroke_->start) {
    stroke_->start->paint(stroke_->material, brush);
    // Packing a huge grid takes a while, and must leave most of the time to the mouse.
    if (!stroke_->sinceWrite.isValid() || stroke_->sinceWrite.elapsed() >= 2 * stroke_->writeMs) write();
    return;
  }
  brush.replaces = staysPut(*grid(), stroke_->material);
  if (!brush.replaces && settings_.shape == Shape::Freehand && settings_.width > 2 && preview_->isPlaying()) {
    brush.density = gridSize_[2] == 1 ? kFlatPour : kDeepPour;
  }
  preview_->paintLive({std::string(grid()->name()), stroke_->material, brush});
}

void PaintBrush::write() {
  stroke_->sinceWrite.start();
  const QString text =
      stroke_->material == kEmptyMaterial ? tr("Erase") : tr("Paint %1").arg(QString::fromStdString(stroke_->material));
  preview_->document().edit(text, kMergeKey,
                            [&](EffectDesc& effect) { stroke_->start->writeTo(*findGrid(effect, settings_.grid)); });
  stroke_->writeMs = stroke_->sinceWrite.restart();
}

void PaintBrush::release() {
  if (stroke_ && settings_.shape != Shape::Freehand) stamp(stroke_->first, stroke_->last);
  if (stroke_ && stroke_->start) write();
  endStroke();
}

void PaintBrush::cancel() {
  if (stroke_ && stroke_->start) {
    preview_->document().edit({}, kMergeKey,
                              [&](EffectDesc& effect) { *findGrid(effect, settings_.grid) = stroke_->before; });
  }
  if (slide_) change([&](Settings& settings) { settings.layer = slide_->layer; });
  endStroke();
}

void PaintBrush::endStroke() {
  pourTimer_.stop();
  slide_.reset();
  if (!stroke_) return;
  const bool wasPlaying = stroke_->wasPlaying;
  stroke_.reset();
  preview_->document().endGesture();
  if (wasPlaying) preview_->setPlaying(true);
}

}  // namespace motes::editor
