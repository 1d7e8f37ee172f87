// A curve or a gradient, with fields for its selected key.
#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

#include "document/estimates.h"
#include "inspector/value_form.h"
#include "widgets/color_picker.h"
#include "widgets/controls.h"
#include "widgets/curve_editor.h"
#include "widgets/gradient_editor.h"

namespace motes::editor {
namespace {

class CurveForm : public ValueForm {
 public:
  CurveForm(ValueEditor& editor, bool isGradient) : ValueForm(editor), over_(makeOverBox<Curve>()) {
    makeKeys(isGradient);
    QToolButton* presets = makeTextButton({}, ValueEditor::tr("Presets"));
    presets->setAutoRaise(false);
    line_ = new QWidget;
    QHBoxLayout* row = makeRow(line_, 3);
    row->addWidget(over_, 1);
    row->addWidget(presets);
    below_ = makeIndented();
    below_->layout()->addWidget(keys_);
    makeKeyRows(isGradient);

    connect(presets, &QToolButton::clicked, this, [this, presets] {
      QMenu* menu = makeMenu(presets);
      keys_->fillMenu(*menu);
      popUpBelow(menu, presets);
    });
  }

  void refresh() override {
    keys_->setCurve(as<Curve>());
    showOver(*over_, as<Curve>().over);
    showKey();
  }

 private:
  void makeKeys(bool isGradient) {
    if (isGradient) {
      auto* gradient = new GradientEditor;
      keys_ = gradient;
      connect(gradient, &GradientEditor::colorWanted, this, [this] {
        if (auto* button = y_->findChild<ColorButton*>()) button->click();
      });
    } else {
      keys_ = new CurveEditor(editor_.shownType(), numberRules(editor_.declaration()));
    }
    keys_->setEstimator([document = editor_.context().document](const Value& value) {
      return document ? Estimates(document->effect()).of(value) : Constant{};
    });
    connect(keys_, &KeyEditor::edited, this,
            [this](const Curve& edited) { modify<Curve>([&](Curve& curve) { curve = edited; }); });
    connect(keys_, &KeyEditor::finished, &editor_, &ValueEditor::finished);
    connect(keys_, &KeyEditor::selectionChanged, this, &CurveForm::showKey);
  }

  void makeKeyRows(bool isGradient) {
    const int depth = editor_.depth() + 1;
    QToolButton* add = makeIconButton("add", ValueEditor::tr("Add a key (Insert)"));
    remove_ = makeIconButton("remove", ValueEditor::tr("Remove this key (Delete)"));
    x_ = new NumberField({});
    x_->setObjectName("keyPosition");
    auto* fields = new QWidget;
    QHBoxLayout* row = makeRow(fields, 2);
    row->addWidget(x_, 1);
    row->addWidget(add);
    row->addWidget(remove_);
    auto* positionRow = new FormRow(isGradient ? ValueEditor::tr("Stop at") : ValueEditor::tr("Key at"), depth);
    positionRow->setWidgets(fields);

    PropertyDecl inner = editor_.declaration();
    if (isGradient) inner = {.name = inner.name, .type = ValueType::Color, .min = 0};
    y_ = new ValueEditor(isGradient ? ValueEditor::tr("Colour") : ValueEditor::tr("Value"), inner, editor_.context(),
                         depth);
    y_->setObjectName("keyValue");

    ease_ = makeComboBox();
    ease_->setObjectName("ease");
    for (std::size_t each = 0; each < kEaseNames.size(); ++each) ease_->addItem(wordFor(static_cast<Ease>(each)));
    auto* easeRow = new FormRow(ValueEditor::tr("To the next"), depth);
    easeRow->setWidgets(ease_);
    for (QWidget* each : std::initializer_list<QWidget*>{positionRow, y_, easeRow}) below_->layout()->addWidget(each);

    connect(add, &QToolButton::clicked, keys_, &KeyEditor::addKey);
    connect(remove_, &QToolButton::clicked, keys_, &KeyEditor::removeKey);
    connect(ease_, &QComboBox::activated, this, [this](int each) { keys_->setEase(static_cast<Ease>(each)); });
    connect(x_, &NumberField::edited, keys_, &KeyEditor::moveKey);
    connect(y_, &ValueEditor::edited, this, [this](const Value& y) {
      Key key = keys_->selectedKey();
      key.y = y;
      keys_->changeKey(key);
    });
    connect(x_, &NumberField::finished, &editor_, &ValueEditor::finished);
    connect(y_, &ValueEditor::finished, &editor_, &ValueEditor::finished);
  }

  void showKey() {
    const Curve& curve = keys_->curve();
    const Key key = keys_->selectedKey();
    if (curve.over == Over::Life) {
      x_->setRules({.min = 0, .max = 1});
    } else {
      x_->setRules({.sliderMax = 10, .unit = curve.over == Over::Speed ? "m/s" : "s"});
    }
    x_->setValue(key.x);
    y_->setValue(key.y);
    ease_->setCurrentIndex(static_cast<int>(key.ease));
    ease_->setEnabled(keys_->selected() + 1 < std::ssize(curve.keys));
    remove_->setEnabled(curve.keys.size() > 1);
  }

  QComboBox* over_;
  KeyEditor* keys_ = nullptr;
  NumberField* x_ = nullptr;
  ValueEditor* y_ = nullptr;
  QComboBox* ease_ = nullptr;
  QToolButton* remove_ = nullptr;
};

}  // namespace

ValueForm* makeCurveForm(ValueEditor& editor, Form form) { return new CurveForm(editor, form == Form::Gradient); }

}  // namespace motes::editor
