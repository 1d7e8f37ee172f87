#include "viewport/material_palette.h"

#include <QAbstractButton>
#include <QMenu>
#include <QPainter>

#include "document/operations.h"
#include "preview/preview.h"
#include "theme/theme.h"
#include "viewport/paint_brush.h"
#include "widgets/controls.h"
#include "widgets/grid_entries.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr int kChipGap = 3, kWidestName = 90;

class Chip : public QAbstractButton {
 public:
  Chip(const QIcon& icon, const QString& text, QWidget* parent) : QAbstractButton(parent) {
    setIcon(icon);
    setText(fontMetrics().elidedText(text, Qt::ElideRight, kWidestName));
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    resize(text.isEmpty() ? theme::kRowHeight : fontMetrics().horizontalAdvance(this->text()) + 32, theme::kRowHeight);
  }

  std::function<void()> onDoubleClick;

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    theme::drawPlate(painter, rect(), isChecked() ? theme::kSelection : (underMouse() ? theme::kHover : theme::kRaised),
                     isChecked() || hasFocus() ? QPen(theme::kAccent) : QPen(Qt::NoPen));
    icon().paint(&painter, QRect(4, 4, theme::kIconSize, theme::kIconSize));
    painter.setPen(theme::kText);
    painter.drawText(rect().adjusted(25, 0, 0, 0), Qt::AlignVCenter, text());
  }

  void mouseDoubleClickEvent(QMouseEvent*) override {
    if (onDoubleClick) onDoubleClick();
  }
};

}  // namespace

MaterialPalette::MaterialPalette(PaintBrush& brush) : brush_(brush), add_(new Chip(theme::icon("add"), {}, this)) {
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  add_->setObjectName("addMaterial");
  add_->setToolTip(tr("Add a material: wood, oil, lava, or one of your own"));
  connect(add_, &QAbstractButton::clicked, this, &MaterialPalette::offerMaterials);
  connect(&brush, &PaintBrush::changed, this, &MaterialPalette::refresh);
}

void MaterialPalette::refresh() {
  if (std::vector<Block> now = brush_.grid() ? materialsOf(*brush_.grid()) : std::vector<Block>(); now != materials_) {
    materials_ = std::move(now);
    std::ranges::for_each(std::exchange(chips_, {}), retire);
    for (const Block& material : materials_) addChip(material);
    arrange();
  }
  const PaintBrush::Settings& settings = brush_.settings();
  for (std::size_t i = 0; i < chips_.size(); ++i) {
    chips_[i]->setChecked(settings.isOn && givenText(materials_[i], "name") == settings.material);
  }
}

void MaterialPalette::addChip(const Block& material) {
  const std::string name(givenText(material, "name"));
  const bool isEraser = chips_.empty();
  auto* chip =
      isEraser ? new Chip(theme::icon("eraser"), {}, this) : new Chip(materialIcon(material), toQt(name), this);
  chips_.push_back(chip);
  chip->setObjectName("material " + toQt(name));
  chip->setCheckable(true);
  chip->show();
  connect(chip, &QAbstractButton::clicked, this, [this, name] {
    brush_.switchOn([&](PaintBrush::Settings& settings) { settings.material = name; });
    refresh();
  });
  chip->setToolTip(isEraser ? tr("Erase. Ctrl and drag erases too")
                            : tr("Click to paint with it, or double-click to edit it"));
  if (isEraser) return;
  chip->onDoubleClick = [this, name] { revealMaterial(brush_.preview()->document(), brush_.settings().grid, name); };
  chip->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(chip, &QWidget::customContextMenuRequested, this,
          [this, chip, name](QPoint point) { showMenu(name, chip->mapToGlobal(point)); });
}

void MaterialPalette::showMenu(const std::string& name, QPoint position) {
  Document* document = &brush_.preview()->document();
  const Tag grid = brush_.settings().grid;
  const std::vector<Block>& own = brush_.grid()->materials;
  const std::optional<CellMaterial> found = findMaterial(own, name);
  const Tag tag = found ? own[static_cast<std::size_t>(*found)].tag : 0;
  QMenu* menu = makeMenu(this);
  menu->addAction(tr("Edit"), document, [=] { revealMaterial(*document, grid, name); });
  const QString text = isBuiltinMaterial(name) ? tr("Reset") : tr("Remove");
  QAction* remove = menu->addAction(theme::icon(isBuiltinMaterial(name) ? "reset" : "trash"), text, document, [=] {
    document->edit(text, [&](EffectDesc& effect) { removeBlock(document->catalog(), effect, tag); });
  });
  remove->setEnabled(tag != 0);
  menu->popup(position);
}

void MaterialPalette::offerMaterials() {
  Document& document = brush_.preview()->document();
  const auto onAdded = [this, &document](Tag tag) {
    const Block* added = document.find(tag);
    if (!added) return;
    brush_.switchOn([&](PaintBrush::Settings& settings) { settings.material = givenText(*added, "name"); });
    document.select(Item::block(tag));
  };
  showPopup(new SearchPalette(tr("Add a material…"), materialEntries(document, brush_.settings().grid, onAdded)), add_);
}

void MaterialPalette::arrange() {
  QPoint next;
  const auto append = [&](QWidget* chip) {
    if (next.x() > 0 && next.x() + chip->width() > width()) next = {0, next.y() + theme::kRowHeight + kChipGap};
    chip->move(next);
    next.rx() += chip->width() + kChipGap;
  };
  std::ranges::for_each(chips_, append);
  append(add_);
  setFixedHeight(next.y() + theme::kRowHeight);
}

void MaterialPalette::resizeEvent(QResizeEvent*) { arrange(); }

}  // namespace motes::editor
