#include "inspector/parameters_panel.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "document/additions.h"
#include "document/operations.h"
#include "document/targets.h"
#include "inspector/form_area.h"
#include "inspector/look_parameter_field.h"
#include "theme/theme.h"
#include "widgets/color_picker.h"
#include "widgets/controls.h"
#include "widgets/number_text.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

/// With no limits in the file, the slider reaches a round number beyond the default.
NumberRules sliderRules(const Block& parameter, double defaultValue) {
  const auto least = constantOf(parameter, Family::Parameter, "min"),
             most = constantOf(parameter, Family::Parameter, "max");
  const double size =
      std::max({std::abs(defaultValue), least ? std::abs((*least)[0]) : 0.0, most ? std::abs((*most)[0]) : 0.0});
  const double reach = size == 0 ? 1 : std::ceil(3 * size / neatStep(3 * size)) * neatStep(3 * size);
  NumberRules rules{.sliderMin = defaultValue < 0 ? -reach : 0, .sliderMax = reach};
  if (least) rules.min = rules.sliderMin = (*least)[0];
  if (most) rules.max = rules.sliderMax = (*most)[0];
  return rules;
}

}  // namespace

class ParametersPanel::Row : public QWidget {
 public:
  Row(Document& document, Tag tag, const std::string& blockType)
      : document_(document),
        tag_(tag),
        type_(variableType(blockType)),
        halves_(makeRow(this, theme::kGap)),
        name_(new TextField),
        reset_(makeIconButton("reset", ParametersPanel::tr("Back to the default"), "reset")) {
    QToolButton* more = makeIconButton("more", ParametersPanel::tr("Keep as the default, edit or remove"), "menu");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    name_->setObjectName("name");
    QHBoxLayout* line = makeRow(nullptr, 2);
    halves_->addWidget(name_, 1);
    halves_->addLayout(line, 2);
    if (isLookParameter(blockType)) {
      look_ = new LookParameterField(
          document, blockType, [this](const ParameterValue& value) { document_.setPreviewParameter(name(), value); });
    }
    line->addWidget(look_ ? look_ : makeField(), 4);
    line->addWidget(reset_);
    line->addWidget(more);
    name_->setCheck(
        [this](const QString& name) { return toQt(whyNotVariableName(document_.effect(), name.toStdString())); });
    connect(name_, &TextField::committed, this, [this](const QString& to) {
      document_.edit(ParametersPanel::tr("Rename parameter"),
                     [&](EffectDesc& effect) { renameVariable(effect, name(), to.toStdString()); });
    });
    connect(reset_, &QToolButton::clicked, this, [this] { document_.setPreviewParameter(name(), {}); });
    connect(more, &QToolButton::clicked, this, [this, more] { showMenu(more); });
  }

  void refresh() {
    const Block& block = *document_.find(tag_);
    const Parts defaultValue = constantOf(block, Family::Parameter, "default").value_or(Parts{});
    const Parts parts = previewed().value_or(defaultValue);
    setToolTip(toQt(givenText(block, "help")));
    name_->setCommitted(toQt(name()));
    fitName();
    reset_->setEnabled(previewed().has_value());
    if (number_) {
      number_->setRules(sliderRules(block, defaultValue[0]));
      number_->setValue(parts[0]);
    }
    if (look_) look_->refresh(block, previewed() ? &document_.previewParameters().at(name()) : nullptr);
    if (vector_) vector_->setParts(parts);
    if (color_) color_->setColor(parts);
  }

  void startRenaming() { name_->setFocus(Qt::TabFocusReason); }

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { fitName(); }

 private:
  /// A name that is too long to stand beside its field goes above it.
  void fitName() {
    const bool fits = name_->fontMetrics().horizontalAdvance(name_->text()) + 18 <= width() / 3;
    halves_->setDirection(fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
  }

  [[nodiscard]] std::string name() const { return nameOfBlock(document_.effect(), tag_); }

  [[nodiscard]] std::optional<Parts> previewed() const {
    const auto found = document_.previewParameters().find(name());
    if (found == document_.previewParameters().end()) return std::nullopt;
    Parts parts{};
    // Through text, so that the float nearest to 0.3 becomes 0.3 again.
    for (int part = 0; part < widthOf(type_); ++part)
      parts[part] = parseNumber(shortNumber(found->second.values[part], 7)).value_or(0);
    return parts;
  }

  QWidget* makeField() {
    if (type_ == ValueType::Float) {
      number_ = new NumberField({});
      number_->setSlider(true);
      connect(number_, &NumberField::edited, this, [this](double number) { preview({number}); });
      return number_;
    }
    if (type_ == ValueType::Vec3) {
      vector_ = new VectorField(3, {.sliderMin = -5, .sliderMax = 5});
      connect(vector_, &VectorField::edited, this, &Row::preview);
      return vector_;
    }
    color_ = new ColorButton;
    connect(color_, &ColorButton::edited, this, [this](const Constant& color) { preview(color.parts); });
    return color_;
  }

  void preview(const Parts& parts) {
    const auto part = [&](int index) { return static_cast<float>(parts[index]); };
    ParameterValue value(part(0));
    if (type_ == ValueType::Vec3) value = Vec3{part(0), part(1), part(2)};
    if (type_ == ValueType::Color) value = Color{part(0), part(1), part(2), part(3)};
    document_.setPreviewParameter(name(), value);
  }

  void showMenu(const QToolButton* button) {
    QMenu* menu = makeMenu(this);
    QAction* keep = menu->addAction(theme::icon("check"), ParametersPanel::tr("Keep as the default"), this, [this] {
      document_.setProperty(tag_, "default", look_ ? look_->shown() : Value{Constant{*previewed(), widthOf(type_)}});
      document_.setPreviewParameter(name(), {});
    });
    keep->setEnabled(previewed().has_value());
    menu->addAction(theme::icon("parameter"), ParametersPanel::tr("Edit limits and help"), this,
                    [this] { document_.reveal(Item::block(tag_)); });
    menu->addAction(theme::icon("trash"), ParametersPanel::tr("Remove"), this, [this] {
      document_.edit(ParametersPanel::tr("Remove parameter"),
                     [&](EffectDesc& effect) { removeBlock(document_.catalog(), effect, tag_); });
    });
    popUpBelow(menu, button);
  }

  Document& document_;
  Tag tag_;
  ValueType type_;
  QBoxLayout* halves_;
  TextField* name_;
  QToolButton* reset_;
  NumberField* number_ = nullptr;
  VectorField* vector_ = nullptr;
  ColorButton* color_ = nullptr;
  LookParameterField* look_ = nullptr;
};

ParametersPanel::ParametersPanel() : area_(new FormArea) {
  makeColumn(this, 0)->addWidget(area_);
  setFocusProxy(area_);
}

void ParametersPanel::setDocument(Document* document) {
  if (document_) {
    if (isAncestorOf(QApplication::focusWidget())) area_->setFocus();
    document_->disconnect(this);
  }
  document_ = document;
  shown_.clear();
  rebuild();
  if (!document) return;
  connect(document, &Document::changed, this, &ParametersPanel::refresh);
  connect(document, &Document::previewParametersChanged, this, &ParametersPanel::refresh);
  connect(document, &QObject::destroyed, this, [this] { setDocument(nullptr); });
  refresh();
}

void ParametersPanel::refresh() {
  decltype(shown_) now;
  for (const NamedBlock& parameter : document_->effect().parameters)
    now.emplace_back(parameter.block.tag, parameter.block.type);
  if (now != shown_) {
    shown_ = now;
    rebuild();
  }
  for (Row* row : rows_) row->refresh();
  // A value tried for a parameter that has since gone, or changed its type, must not linger.
  for (const auto& [name, value] : document_->previewParameters()) {
    const NamedBlock* parameter = findParameter(document_->effect(), name);
    constexpr std::string_view kTypes[] = {"float", "vec3", "color", "point", "gradient", "texture"};
    if (parameter && parameter->block.type == kTypes[static_cast<int>(value.type)]) continue;
    if (parameter && parameter->block.type == "point" && value.type == ParameterValue::Type::Vec3) continue;
    return document_->setPreviewParameter(std::string(name), {});  // Its signal calls refresh again.
  }
}

void ParametersPanel::rebuild() {
  auto* page = new QWidget;
  QVBoxLayout* column = makeColumn(page, theme::kGap, {theme::kMargin, theme::kMargin, 6, theme::kGap});
  rows_.clear();
  for (const auto& [tag, type] : shown_) {
    rows_.push_back(new Row(*document_, tag, type));
    column->addWidget(rows_.back());
  }
  if (document_) {
    if (rows_.empty())
      column->addWidget(makeHint(tr("A parameter is a value that the game sets, such as power or tint.")));
    QToolButton* add = makeTextButton("add", tr("Add parameter"), "add");
    column->addWidget(add, 0, Qt::AlignLeft);
    connect(add, &QToolButton::clicked, this, [this, add] { showAddMenu(add); });
  }
  column->addStretch();
  area_->setPage(page);
}

void ParametersPanel::showAddMenu(const QToolButton* button) {
  QMenu* menu = makeMenu(this);
  for (const ValueType type : {ValueType::Float, ValueType::Vec3, ValueType::Color}) {
    menu->addAction(wordFor(type), this, [this, type] {
      document_->edit(tr("Add parameter"), [&](EffectDesc& effect) { addParameter(effect, type); });
      rows_.back()->startRenaming();
    });
  }
  menu->addAction(tr("Point in the world"), this, [this] {
    document_->edit(tr("Add parameter"), [](EffectDesc& effect) { addPointParameter(effect); });
    rows_.back()->startRenaming();
  });
  const auto addLook = [&](const QString& title, const char* type, const char* name) {
    menu->addAction(title, this, [this, type, name] {
      document_->edit(tr("Add parameter"), [&](EffectDesc& effect) {
        effect.parameters.push_back({uniqueVariableName(effect, name), {.type = type}});
      });
      rows_.back()->startRenaming();
    });
  };
  addLook(tr("Gradient"), "gradient", "colors");
  addLook(tr("Texture"), "texture", "picture");
  popUpBelow(menu, button);
}

}  // namespace motes::editor
