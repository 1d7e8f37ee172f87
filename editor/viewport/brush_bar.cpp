#include "viewport/brush_bar.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QMenu>
#include <QToolButton>

#include "document/document.h"
#include "preview/preview.h"
#include "theme/theme.h"
#include "viewport/material_palette.h"
#include "viewport/paint_brush.h"
#include "widgets/controls.h"
#include "widgets/number_field.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

using Settings = PaintBrush::Settings;

/// The button's id in the group is its index there.
void addChoice(QHBoxLayout& row, QButtonGroup& group, QToolButton* button, const char* name, const QString& toolTip) {
  button->setObjectName(name);
  button->setToolTip(toolTip);
  button->setCheckable(true);
  button->setFocusPolicy(Qt::TabFocus);
  group.addButton(button, static_cast<int>(group.buttons().size()));
  row.addWidget(button);
}

NumberField* makeSlider(const char* name, const NumberRules& rules, const QString& toolTip) {
  auto* field = new NumberField(rules);
  field->setObjectName(name);
  field->setToolTip(toolTip);
  field->setSlider(true);
  field->setMaximumWidth(120);
  return field;
}

}  // namespace

BrushBar::BrushBar(PaintBrush& brush)
    : brush_(brush),
      targets_(new QButtonGroup(this)),
      shapes_(new QButtonGroup(this)),
      axes_(new QButtonGroup(this)),
      plane_(new QWidget) {
  QHBoxLayout* row = makeRow(nullptr, 2);
  addChoice(*row, *targets_, makeTextButton({}, tr("Live")), "paintLive",
            tr("Paint into the grid as it plays. That is not saved, and Restart clears it"));
  addChoice(*row, *targets_, makeTextButton({}, tr("Start")), "paintStart",
            tr("Paint the cells that the grid starts with. They are saved, and can be undone"));
  connect(targets_, &QButtonGroup::idClicked, this, [this](int id) {
    const bool wasLive = brush_.settings().isLive;
    brush_.switchOn([&](Settings& settings) { settings.isLive = id == 0; });
    if (id == 0 && !wasLive) brush_.preview()->setPlaying(true);
  });
  row->addSpacing(theme::kMargin);
  addShapes(*row);
  addPlane(*row);
  row->addStretch();
  QToolButton* more = makeIconButton("more", tr("Keep or clear what is painted"), "brushMenu");
  row->addWidget(more);
  connect(more, &QToolButton::clicked, this, [this, more] { showMenu(more); });

  QVBoxLayout* column = makeColumn(this, theme::kGap, {theme::kGap, 2, theme::kGap, 5});
  column->addLayout(row);
  column->addWidget(new MaterialPalette(brush));
  connect(&brush, &PaintBrush::changed, this, &BrushBar::refresh);
  hide();
}

void BrushBar::addShapes(QHBoxLayout& row) {
  addChoice(row, *shapes_, makeIconButton("freehand", tr("Freehand")), "freehand", tr("Freehand"));
  addChoice(row, *shapes_, makeIconButton("line", tr("Line")), "line", tr("Line"));
  addChoice(row, *shapes_, makeIconButton("box", tr("Box")), "box", tr("Box"));
  connect(shapes_, &QButtonGroup::idClicked, this, [this](int id) {
    brush_.switchOn([&](Settings& settings) { settings.shape = static_cast<PaintBrush::Shape>(id); });
  });
  width_ = makeSlider("brushWidth", {1, PaintBrush::kWidest, 1, 50, true, tr("wide")},
                      tr("The brush's width, in cells. Ctrl and the wheel change it too"));
  row.addSpacing(theme::kGap);
  row.addWidget(width_, 100);
  connect(width_, &NumberField::edited, this,
          [this](double width) { brush_.change([&](Settings& settings) { settings.width = qRound(width); }); });
}

void BrushBar::addPlane(QHBoxLayout& row) {
  QHBoxLayout* own = makeRow(plane_, 2);
  own->addSpacing(theme::kMargin);
  addChoice(*own, *axes_, makeTextButton({}, "X"), "planeX", tr("Paint on a plane that faces sideways"));
  addChoice(*own, *axes_, makeTextButton({}, "Y"), "planeY", tr("Paint on a level plane"));
  addChoice(*own, *axes_, makeTextButton({}, "Z"), "planeZ", tr("Paint on a plane that faces the front"));
  for (QAbstractButton* button : axes_->buttons()) button->setFixedWidth(theme::kRowHeight);
  layer_ = makeSlider("brushLayer", {}, tr("Where the plane is, in cells. Drag its knob, or use Shift and the wheel"));
  own->addSpacing(theme::kGap);
  own->addWidget(layer_, 1);
  plane_->setMaximumWidth(210);
  row.addWidget(plane_, 180);
  connect(axes_, &QButtonGroup::idClicked, this,
          [this](int axis) { brush_.switchOn([&](Settings& settings) { settings.axis = axis; }); });
  connect(layer_, &NumberField::edited, this,
          [this](double layer) { brush_.change([&](Settings& settings) { settings.layer = qRound(layer); }); });
}

void BrushBar::showMenu(QToolButton* button) {
  Preview* preview = brush_.preview();
  const Tag tag = brush_.settings().grid;
  QMenu* menu = makeMenu(this);
  menu->addAction(theme::icon("save"), tr("Keep These Cells as the Start"), &brush_, &PaintBrush::keepAsStart);
  menu->addAction(tr("Clear the Live Paint"), preview, &Preview::forgetLivePaint)->setEnabled(preview->hasLivePaint());
  QAction* clear = menu->addAction(tr("Clear the Painted Start"), preview,
                                   [preview, tag] { preview->document().setProperty(tag, "painted", std::nullopt); });
  clear->setEnabled(brush_.grid()->settings.find("painted") != nullptr);
  const std::vector<GridDesc>& grids = preview->document().effect().grids;
  if (grids.size() > 1) addHeading(*menu, tr("Paint in"));
  for (std::size_t i = 0; grids.size() > 1 && i < grids.size(); ++i) {
    QAction* choose =
        menu->addAction(toQt(grids[i].name()).replace("&", "&&"), preview,
                        [preview, chosen = grids[i].settings.tag] { preview->document().select(Item::block(chosen)); });
    choose->setCheckable(true);
    choose->setChecked(grids[i].settings.tag == tag);
  }
  popUpBelow(menu, button);
}

void BrushBar::refresh() {
  const GridDesc* grid = brush_.grid();
  setVisible(grid != nullptr);
  if (!grid) return;
  const Settings& settings = brush_.settings();
  const std::array size = sizeOf(*grid);
  const double last = size[settings.axis] - 1;
  targets_->button(settings.isLive ? 0 : 1)->setChecked(true);
  shapes_->button(static_cast<int>(settings.shape))->setChecked(true);
  axes_->button(settings.axis)->setChecked(true);
  width_->setValue(settings.width);
  layer_->setRules({0, last, 0, last, true, tr("layer")});
  layer_->setValue(settings.layer);
  plane_->setVisible(size[2] > 1);
}

}  // namespace motes::editor
