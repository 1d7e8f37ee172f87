// A curve or a gradient, with fields for its selected key.
#include <QBoxLayout>
#include <QCheckBox>
#include <QMenu>
#include <QToolButton>

#include "document/estimates.h"
#include "inspector/over_choices.h"
#include "inspector/value_form.h"
#include "theme/theme.h"
#include "widgets/color_picker.h"
#include "widgets/controls.h"
#include "widgets/curve_axis.h"
#include "widgets/curve_editor.h"
#include "widgets/gradient_editor.h"

namespace motes::editor {
namespace {

NumberRules positionRules(Over over) {
  if (isNormalized(over)) return {.min = 0, .max = 1};
  if (over == Over::Index) return {.min = 0, .sliderMax = 20, .isWhole = true};
  return {.sliderMax = 10, .unit = unitOf(over)};
}

class CurveForm : public ValueForm {
 public:
  CurveForm(ValueEditor& editor, bool isGradient) : ValueForm(editor), over_(makeOverBox<Curve>()) {
    makeKeys(isGradient);
    QToolButton* presets = makeTextButton({}, ValueEditor::tr("Presets"), "presets");
    presets->setAutoRaise(false);
    line_ = new QWidget;
    QHBoxLayout* row = makeRow(line_, 3);
    row->addWidget(over_, 1);
    row->addWidget(presets);
    below_ = makeIndented();
    below_->layout()->addWidget(keys_);
    makeRepeatRow();
    makeKeyRows(isGradient);

    connect(presets, &QToolButton::clicked, this, [this, presets] {
      QMenu* menu = makeMenu(presets);
      keys_->fillMenu(*menu);
      popUpBelow(menu, presets);
    });
  }

  void refresh() override {
    const auto& curve = as<Curve>();
    std::vector<Curve> others;
    for (const Value& other : editor_.others())
      others.push_back(formOf(other) == formOf(editor_.value()) ? std::get<Curve>(other.form) : curve);
    const CurveOptions options = curveOptions(editor_, curve.over);
    keys_->setOptions(options);
    keys_->setCurve(curve, others);
    showOver(*over_, curve.over);
    // What a file has stays in sight, so that it can be switched off.
    repeatRow_->setVisible((options.mayRepeat && curve.over != Over::Random) || curve.repeats || curve.randomStart);
    repeat_->setChecked(curve.repeats);
    randomStart_->setChecked(curve.randomStart);
    randomStart_->setEnabled(curve.repeats || curve.randomStart);
    easeRow_->setVisible(options.mayEase ||
                         std::ranges::count(curve.keys, Ease::Linear, &Key::ease) < std::ssize(curve.keys));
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
    connect(keys_, &KeyEditor::edited, this, &CurveForm::takeCurves);
    connect(keys_, &KeyEditor::finished, &editor_, &ValueEditor::finished);
    connect(keys_, &KeyEditor::selectionChanged, this, &CurveForm::showKey);
  }

  void takeCurves(const Curve& edited) {
    std::vector<Curve> curves = keys_->others();
    curves.insert(curves.begin(), edited);
    // `modify` visits the shown value, and then the others in order.
    modify<Curve>([&, next = curves.begin()](Curve& curve) mutable { curve = *next++; });
  }

  void makeRepeatRow() {
    repeat_ = new QCheckBox(ValueEditor::tr("On"));
    repeat_->setObjectName("repeat");
    repeat_->setAccessibleName(ValueEditor::tr("Repeat"));
    randomStart_ = new QCheckBox(ValueEditor::tr("Random start"));
    randomStart_->setObjectName("randomStart");
    randomStart_->setToolTip(
        ValueEditor::tr("Each particle starts at its own place in the cycle, so they don't keep in step."));
    auto* boxes = new QWidget;
    boxes->setFixedHeight(theme::kRowHeight);
    QHBoxLayout* row = makeRow(boxes, 2 * theme::kMargin);
    row->addWidget(repeat_);
    row->addWidget(randomStart_, 1);
    repeatRow_ = new FormRow(ValueEditor::tr("Repeat"), editor_.depth() + 1);
    repeatRow_->setToolTip(
        ValueEditor::tr("Starts over at the last key. From the first key to the last is one cycle."));
    repeatRow_->setWidgets(boxes);
    below_->layout()->addWidget(repeatRow_);

    connect(repeat_, &QCheckBox::clicked, this, [this](bool isOn) {
      modify<Curve>([isOn](Curve& curve) {
        curve.repeats = isOn;
        curve.randomStart = curve.randomStart && isOn;
      });
      finish();
    });
    connect(randomStart_, &QCheckBox::clicked, this, [this](bool isOn) {
      modify<Curve>([isOn](Curve& curve) {
        curve.randomStart = isOn;
        curve.repeats = curve.repeats || isOn;
      });
      finish();
    });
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
    easeRow_ = new FormRow(ValueEditor::tr("To the next"), depth);
    easeRow_->setWidgets(ease_);
    for (QWidget* each : std::initializer_list<QWidget*>{positionRow, y_, easeRow_}) below_->layout()->addWidget(each);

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
    x_->setRules(positionRules(curve.over));
    x_->setValue(key.x);
    y_->setValue(key.y);
    ease_->setCurrentIndex(static_cast<int>(key.ease));
    ease_->setEnabled(keys_->selected() + 1 < std::ssize(curve.keys));
    remove_->setEnabled(curve.keys.size() > 1);
  }

  QComboBox* over_;
  KeyEditor* keys_ = nullptr;
  FormRow *repeatRow_ = nullptr, *easeRow_ = nullptr;
  QCheckBox *repeat_ = nullptr, *randomStart_ = nullptr;
  NumberField* x_ = nullptr;
  ValueEditor* y_ = nullptr;
  QComboBox* ease_ = nullptr;
  QToolButton* remove_ = nullptr;
};

}  // namespace

ValueForm* makeCurveForm(ValueEditor& editor, Form form) { return new CurveForm(editor, form == Form::Gradient); }

}  // namespace motes::editor
