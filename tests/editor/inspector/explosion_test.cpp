// Builds the library's explosion from an empty effect, with nothing but clicks and keys.
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QToolButton>
#include <algorithm>

#include "document/additions.h"
#include "document/estimates.h"
#include "editor/inspector/panels_fixture.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "inspector/property_row.h"
#include "inspector/value_editor.h"
#include "widgets/asset_picker.h"
#include "widgets/color_picker.h"
#include "widgets/formula_field.h"
#include "widgets/key_editor.h"
#include "widgets/number_text.h"

namespace motes::editor {
namespace {

using namespace input;

void enterNumber(QWidget* within, int index, double number) {
  auto* field = find<NumberField>(within, {}, index);
  if (field->value() != number) enter(field, exactNumber(number));
}

/// The editor of a value within another's form, and not of one further in.
ValueEditor* inner(ValueEditor* outer, int index) {
  QList<QWidget*> editors = visible(outer, ValueEditor::staticMetaObject, {});
  editors.removeIf([&](QWidget* editor) { return static_cast<ValueEditor*>(editor)->depth() != outer->depth() + 1; });
  return static_cast<ValueEditor*>(editors.at(index));
}

/// The row of a block's own property, and not a slot's of the same name. Null while it is folded away.
PropertyRow* ownRow(QWidget* within, const std::string& name) {
  for (QWidget* row : visible(within, PropertyRow::staticMetaObject, toQt(name))) {
    const QWidget* above = row->parentWidget();
    while (above != within && !qobject_cast<const PropertyRow*>(above)) above = above->parentWidget();
    if (above == within) return static_cast<PropertyRow*>(row);
  }
  return nullptr;
}

void enterValue(ValueEditor* editor, const Value& value);

void enterConstant(ValueEditor* editor, const Constant& constant) {
  if (editor->declaration().type != ValueType::Any &&
      (constant.width == 1) != (editor->shownType() == ValueType::Float)) {
    click(find(editor, "menu"));
    choose({"Type", constant.width == 1 ? "One number for all parts" : wordFor(editor->declaration().type)});
  }
  const ValueType type = editor->shownType();
  if (type == ValueType::Color) click(find<ColorButton>(editor));
  for (int part = 0; part < widthOf(type); ++part)
    enterNumber(find<VectorField>(editor), part, widen(constant, type)[part]);
  if (type == ValueType::Color) press(Qt::Key_Escape);
}

void enterCurve(ValueEditor* editor, const Curve& curve) {
  auto* keys = find<KeyEditor>(editor);
  auto* over = find<QComboBox>(editor, "over");
  if (keys->curve().over != curve.over) pick(over, over->itemText(over->findData(static_cast<int>(curve.over))));
  keys->setFocus();
  press(Qt::Key_Delete);
  for (const Key& key : curve.keys) {
    keys->setFocus();
    if (&key != curve.keys.data()) press(Qt::Key_Insert);
    enter(find(editor, "keyPosition"), exactNumber(key.x));
    enterValue(inner(editor, 0), key.y);
  }
  // An ease can be set once there is a key after it.
  for (std::size_t index = curve.keys.size() - 1; index-- > 0;) {
    keys->setFocus();
    press(Qt::Key_PageUp);
    if (curve.keys[index].ease != Ease::Linear) pick(find(editor, "ease"), wordFor(curve.keys[index].ease));
  }
  if (keys->curve().repeats != curve.repeats) click(find(editor, "repeat"));
  if (keys->curve().randomStart != curve.randomStart) click(find(editor, "randomStart"));
}

void enterValue(ValueEditor* editor, const Value& value) {
  const Form form = formOf(value);
  if (form == Form::Parameter || form == Form::Named) {
    click(find(editor, "menu"));
    return choose({wordFor(form), summaryOf(value)});
  }
  if (form != formOf(editor->value())) {
    click(find(editor, "menu"));
    choose({wordFor(form)});
  }
  if (const auto* constant = std::get_if<Constant>(&value.form)) return enterConstant(editor, *constant);
  if (const auto* curve = std::get_if<Curve>(&value.form)) return enterCurve(editor, *curve);
  if (const auto* formula = std::get_if<Formula>(&value.form))
    return enter(find<FormulaField>(editor), toQt(formula->text));
  if (const auto* math = std::get_if<Math>(&value.form)) pick(find<QComboBox>(editor), wordFor(math->op));
  if (const auto* noise = std::get_if<Noise>(&value.form)) {
    pick(find(editor, "over"), "Noise " + wordFor(noise->over).toLower());
    enterNumber(editor, 2, noise->frequency);
  }
  if (form == Form::Range && editor->shownType() == ValueType::Float) click(find(editor, "open"));
  for (int index = 0; index < 2; ++index) enterValue(inner(editor, index), (*operandsOf(value))[index]);
}

/// Leaves out what says nothing: the spelling of a colour, a property given its default, the places of nodes.
std::string essence(EffectDesc effect) {
  effect.editor = {};
  forEachBlock(effect, [](Block& block, const BlockLocation& location) {
    const BlockDecl& declaration = *builtinCatalog().find(location.family, block.type);
    block.erase("id");
    for (Property& property : block.properties) {
      auto* value = std::get_if<Value>(&property.data);
      if (!value || declaration.find(property.name)->type != ValueType::Color) continue;
      forEachValue(*value, [](Value& each) {
        auto* constant = std::get_if<Constant>(&each.form);
        if (constant && constant->width > 1) *constant = {widen(*constant, ValueType::Color), 4};
      });
    }
    std::erase_if(block.properties, [&](const Property& property) {
      return declaration.find(property.name)->defaultValue == property.data;
    });
  });
  return writeEffect(effect, builtinCatalog());
}

class ExplosionTest : public PanelsFixture {
 protected:
  void enterProperty(PropertyRow* row, const PropertyDecl& property, const PropertyData& data) {
    if (!visible(row, QToolButton::staticMetaObject, "set").isEmpty()) click(find(row, "set"));
    if (const auto* value = std::get_if<Value>(&data)) return enterValue(find<ValueEditor>(row), *value);
    if (const auto* whole = std::get_if<std::int64_t>(&data)) return enterNumber(row, 0, static_cast<double>(*whole));
    if (const auto* nested = std::get_if<Block>(&data)) {
      if (property.nested == Family::Slot) {
        click(find<QCheckBox>(row));
      } else {
        pick(find<QComboBox>(row), titleOf(nested->type));
      }
      return enterBlock(row, *nested, property.nested);
    }
    if (const auto* flag = std::get_if<bool>(&data)) {
      if (find<QCheckBox>(row)->isChecked() != *flag) click(find<QCheckBox>(row));
      return;
    }
    const auto& text = std::get<std::string>(data);
    if (property.kind == PropertyKind::Text) return enter(find<TextField>(row), toQt(text));
    if (property.kind == PropertyKind::Choice) return pick(find<QComboBox>(row), titleOf(text));
    if (property.kind == PropertyKind::Emitter) return pick(find<QComboBox>(row), toQt(text));
    click(find<AssetPicker>(row));
    auto* grid = find<QListWidget>(row);
    QListWidgetItem* tile = grid->findItems(summaryOf(data, property), Qt::MatchExactly).at(0);
    grid->scrollToItem(tile);
    click(grid->viewport(), grid->visualItemRect(tile).center());
  }

  void enterBlock(QWidget* within, const Block& block, Family family) {
    for (const PropertyDecl& property : builtinCatalog().find(family, block.type)->properties) {
      const Property* given = block.find(property.name);
      if (!given) continue;
      // A click may close a group that another block left open, so each gets two.
      const QList<QWidget*> headings = visible(within, QWidget::staticMetaObject, "group");
      for (QWidget* heading : headings + headings) {
        if (!ownRow(within, property.name)) click(heading);
      }
      ASSERT_TRUE(ownRow(within, property.name)) << property.name;
      enterProperty(ownRow(within, property.name), property, given->data);
    }
  }

  void addFromPalette(const QString& text) {
    graph->setFocus();
    press(Qt::Key_Space);
    search(text);
  }

  /// Clicks the first row of a family.
  void clickOn(int emitter, Family family) {
    const Node& node = *graph->diagram().find(item("/emitters/" + std::to_string(emitter))).node;
    const QRectF box = std::ranges::find(node.rows, family, &NodeRow::family)->box;
    click(graph, graph->toView(box.topLeft() + QPointF(70, 10)));
  }

  /// Of the block that the inspector shows.
  void resetProperties(const Block& block) {
    for (const Property& property : std::vector(block.properties)) {
      click(find(find<PropertyRow>(inspector, toQt(property.name)), "menu"));
      choose({"Reset to the default"});
    }
  }

  void fillEmitter(int index, EmitterDesc emitter) {
    // A new emitter comes with a spawner, a renderer and some initial values.
    for (const Family family : {Family::Spawner, Family::Renderer}) {
      clickOn(index, family);
      press(Qt::Key_Delete);
    }
    clickOn(index, Family::Initial);
    resetProperties(document->effect().emitters[index].initial);
    enterBlock(inspector, emitter.initial, Family::Initial);
    const auto add = [&](const Block& block, Family family) {
      // A mesh is a shape too.
      addFromPalette(titleOf(block, family) + (family == Family::Renderer ? " renderer" : ""));
      if (family == Family::Module) resetProperties(document->effect().emitters[index].modules.back());
      if (family == Family::Event) search("signal");
      if (family == Family::Event) enter(find<TextField>(find<PropertyRow>(inspector, "signal")), "");
      enterBlock(inspector, block, family);
    };
    if (emitter.shape) add(*emitter.shape, Family::Shape);
    for (const Family family : {Family::Spawner, Family::Module, Family::Event, Family::Renderer}) {
      for (const Block& block : *blockList(emitter, family)) add(block, family);
    }
  }
};

TEST_F(ExplosionTest, IsBuiltFromNothingWithMouseAndKeyboard) {
  const Result<std::string> text = readFile("effects/explosion.json", kMaxFileBytes);
  ASSERT_TRUE(text) << text.error().message();
  const EffectDesc wanted = *readEffect(*text, {}, builtinCatalog()).effect;
  open(R"("emitters": [])");
  enterBlock(inspector, wanted.settings, Family::Effect);
  for (const NamedBlock& parameter : wanted.parameters) {
    addFromPalette(wordFor(variableType(parameter.block.type)) + " parameter");
    enter(find<TextField>(inspector), toQt(parameter.name));
    enterBlock(inspector, parameter.block, Family::Parameter);
  }
  for (const NamedValue& named : wanted.values) {
    addFromPalette("constant");
    enter(find<TextField>(inspector), toQt(named.name));
    enterValue(find<ValueEditor>(inspector), named.value);
  }
  for (const EmitterDesc& emitter : wanted.emitters) {
    addFromPalette("emitter");
    enterBlock(inspector, emitter.settings, Family::Emitter);
  }
  for (int index = 0; index < std::ssize(wanted.emitters); ++index) {
    click(find(graph, "layout"));
    fillEmitter(index, wanted.emitters[index]);
  }
  EXPECT_EQ(errors(), "");
  EXPECT_EQ(essence(document->effect()), essence(wanted));
}

}  // namespace
}  // namespace motes::editor
