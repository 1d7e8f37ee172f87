#include "preview/cost_table.h"

#include <QHeaderView>
#include <numeric>

#include "document/document.h"
#include "theme/theme.h"
#include "widgets/quantities.h"

namespace motes::editor {
namespace {

enum Column { kName, kParticles, kTime, kMemory, kPixels, kDropped, kColumns };
constexpr double Costs::* kCostOfColumn[] = {nullptr,       &Costs::particles, &Costs::seconds,
                                             &Costs::bytes, &Costs::fill,      &Costs::dropped};
constexpr int kRefreshMs = 250;

QString countText(double count) { return formatCount(static_cast<std::uint64_t>(std::llround(count))); }

}  // namespace

CostTable::CostTable() {
  setObjectName("costs");
  setHeaderLabels({tr("Emitter"), tr("Particles"), tr("Time"), tr("Memory"), tr("Pixels"), tr("Dropped")});
  headerItem()->setToolTip(
      kTime, tr("Processor time here for each 60th of a second played, summed over all threads and copies"));
  headerItem()->setToolTip(kPixels, tr("Pixels filled in this view on a screen 1080 high, with every layer counted"));
  headerItem()->setToolTip(kDropped, tr("Births for which the emitter's capacity had no room"));
  for (int column = kParticles; column < kColumns; ++column)
    headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  header()->setSectionResizeMode(QHeaderView::Stretch);
  header()->setStretchLastSection(false);
  header()->setSectionsMovable(false);
  header()->setSectionsClickable(true);
  setRootIsDecorated(false);
  setFrameShape(QFrame::NoFrame);
  setSelectionMode(QAbstractItemView::NoSelection);
  setFocusPolicy(Qt::NoFocus);
  refresh_.setSingleShot(true);
  connect(&refresh_, &QTimer::timeout, this, &CostTable::showCosts);
  connect(header(), &QHeaderView::sectionClicked, this, &CostTable::sortBy);
  connect(this, &QTreeWidget::itemClicked, this, &CostTable::selectEmitter);
}

void CostTable::setPreview(Preview* preview) {
  if (preview_) preview_->setMeasuresDrawing(false);
  preview_ = preview;
  connections_ = std::make_unique<QObject>();
  seconds_.clear();
  drawn_ = {};
  peaks_ = {};
  if (!preview) return;
  connect(preview, &Preview::frameReady, connections_.get(), [this] { addFrame(); });
  connect(preview, &Preview::sceneChanged, connections_.get(), [this] { peaks_ = {}; });
  connect(&preview->document(), &Document::changed, connections_.get(), [this](const Change& change) {
    // The times are kept by position, which may now be another emitter's.
    if (change.structure) std::ranges::fill(seconds_, 0);
  });
  connect(preview, &Preview::drawCostMeasured, connections_.get(), [this](const DrawCost& cost) { addDrawCost(cost); });
  viewport()->update();
  addFrame();
}

void CostTable::paintEvent(QPaintEvent* event) {
  QTreeWidget::paintEvent(event);
  if (preview_) preview_->setMeasuresDrawing(true);
}

void CostTable::addFrame() {
  const Frame& frame = preview_->frame();
  seconds_.resize(frame.emitters.size() + 1);
  // Only frames of play are timed: a seek's last slice says nothing of what a game would pay.
  const double played = frame.time - std::exchange(lastTime_, frame.time);
  for (std::size_t i = 0; i < seconds_.size() && preview_->isPlaying() && played > 0 && played < 1; ++i) {
    const double seconds = i < frame.emitters.size() ? frame.emitters[i].stats.seconds * Preview::kFrameSeconds / played
                                                     : frame.extractSeconds;
    seconds_[i] += (seconds - seconds_[i]) * (seconds_[i] == 0 ? 1 : 0.15);
  }
  if (!refresh_.isActive()) refresh_.start(kRefreshMs);
  // Counting pixels takes time, so it goes on only in sight. A dock behind another's tab isn't hidden, but off screen.
  if (visibleRegion().isEmpty()) preview_->setMeasuresDrawing(false);
  // A frame that was on its way during an edit would leave the old effect's peak.
  if (!preview_->isCurrent(frame)) return;
  std::size_t bytes = 0;
  for (const Frame::Emitter& emitter : frame.emitters) bytes += emitter.stats.bytes;
  for (const Frame::Grid& grid : frame.grids) bytes += grid.stats.bytes;
  peaks_.particles = std::max(peaks_.particles, static_cast<double>(frame.stats.particles));
  peaks_.bytes = std::max(peaks_.bytes, static_cast<double>(bytes));
}

void CostTable::addDrawCost(const DrawCost& cost) {
  drawn_ = cost;
  const double fill = std::accumulate(cost.fillOfEmitters.begin(), cost.fillOfEmitters.end(), cost.fillOfGrids);
  peaks_.fill = std::max(peaks_.fill, fill);
  peaks_.drawCalls = std::max(peaks_.drawCalls, static_cast<double>(cost.drawCalls));
  if (!refresh_.isActive()) refresh_.start(kRefreshMs);
}

void CostTable::sortBy(int column) {
  // The dearest first, then the cheapest, and then the file's order again.
  const bool isAgain = column == sortColumn_;
  sortColumn_ = isAgain && isReversed_ ? -1 : column;
  isReversed_ = isAgain && !isReversed_;
  header()->setSortIndicatorShown(sortColumn_ >= 0);
  header()->setSortIndicator(sortColumn_, (column == kName) != isReversed_ ? Qt::AscendingOrder : Qt::DescendingOrder);
  showCosts();
}

void CostTable::selectEmitter(const QTreeWidgetItem* item) {
  if (!item->data(kName, Qt::UserRole).toBool()) return;
  Document& document = preview_->document();
  const std::string name = item->text(kName).toStdString();
  const auto emitter = std::ranges::find(document.effect().emitters, name, &EmitterDesc::name);
  if (emitter != document.effect().emitters.end()) document.reveal(Item::block(emitter->settings.tag));
}

std::vector<CostTable::Row> CostTable::rows() const {
  const Frame& frame = preview_->frame();
  std::vector<Row> all{{tr("Total")}};
  for (std::size_t i = 0; const auto& [name, stats] : frame.emitters) {
    const double fill = drawn_.fillOfEmitters.size() == frame.emitters.size() ? drawn_.fillOfEmitters[i] : 0;
    all.push_back({.name = QString::fromStdString(name),
                   .icon = theme::icon("emitter", theme::emitterColor(static_cast<int>(i))),
                   .costs = {static_cast<double>(stats.alive), seconds_[i], static_cast<double>(stats.bytes), fill,
                             static_cast<double>(stats.dropped)},
                   .isEmitter = true});
    ++i;
  }
  all.push_back({.name = tr("Draw list"), .costs = {.seconds = seconds_.back()}});
  for (const Frame::Grid& grid : frame.grids) {
    // Grids can't be drawn one at a time, so with several only the total has their pixels.
    all.push_back(
        {QString::fromStdString(grid.name),
         theme::icon("sand", theme::kGrid),
         {.bytes = static_cast<double>(grid.stats.bytes), .fill = frame.grids.size() == 1 ? drawn_.fillOfGrids : 0},
         tr("%1% awake").arg(100 * grid.stats.awakeChunks / std::max<std::size_t>(grid.stats.chunks, 1))});
  }
  Costs& total = all.front().costs;
  if (frame.grids.size() > 1) total.fill = drawn_.fillOfGrids;
  for (const Row& row : std::span(all).subspan(1)) {
    for (const auto cost : std::span(kCostOfColumn).subspan(kParticles)) total.*cost += row.costs.*cost;
  }
  return all;
}

void CostTable::showCosts() {
  if (!preview_ || seconds_.size() != preview_->frame().emitters.size() + 1) return;
  std::vector<Row> all = rows();
  const auto comesFirst = [this](const Row& a, const Row& b) {
    if (sortColumn_ == kName) return a.name.localeAwareCompare(b.name) < 0;
    return a.costs.*kCostOfColumn[sortColumn_] > b.costs.*kCostOfColumn[sortColumn_];
  };
  if (sortColumn_ >= 0) std::stable_sort(all.begin() + 1, all.end(), comesFirst);
  if (sortColumn_ >= 0 && isReversed_) std::reverse(all.begin() + 1, all.end());

  while (topLevelItemCount() > std::ssize(all)) delete topLevelItem(topLevelItemCount() - 1);
  while (topLevelItemCount() < std::ssize(all)) {
    auto* item = new QTreeWidgetItem(this);
    item->setSizeHint(kName, {0, 20});
    for (int column = kName; column < kColumns; ++column) {
      if (column != kName) item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
      if (topLevelItemCount() == 1) item->setFont(column, theme::strongFont());
    }
  }
  for (int i = 0; const Row& row : all) {
    const bool isWhole = i == 0 || row.isEmitter;
    QTreeWidgetItem& item = *topLevelItem(i++);
    const Costs& costs = row.costs;
    item.setText(kName, row.name);
    item.setToolTip(kName, "<qt>" + row.name.toHtmlEscaped());
    item.setIcon(kName, row.icon);
    item.setData(kName, Qt::UserRole, row.isEmitter);
    item.setText(kParticles, isWhole ? countText(costs.particles) : row.inPlaceOfParticles);
    // Nothing has been timed until the effect has played.
    item.setText(kTime, costs.seconds > 0 ? formatMilliseconds(costs.seconds) : "–");
    item.setText(kMemory, isWhole || costs.bytes > 0 ? formatBytes(static_cast<std::size_t>(costs.bytes)) : "");
    item.setText(kPixels, isWhole || costs.fill > 0 ? countText(costs.fill * kScreenHeight * kScreenHeight) : "");
    item.setText(kDropped, isWhole ? countText(costs.dropped) : "");
    item.setForeground(kDropped, costs.dropped > 0 ? theme::kWarning : theme::kDimText);
  }
  peaks_.seconds = all.front().costs.seconds;
  emit peaksChanged(peaks_);
}

}  // namespace motes::editor
