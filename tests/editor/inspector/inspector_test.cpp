#include "inspector/inspector.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QDir>
#include <QDropEvent>
#include <QListWidget>
#include <QMimeData>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <QTemporaryFile>
#include <QTest>
#include <QToolButton>

#include "document/additions.h"
#include "document/custom_modules.h"
#include "document/events.h"
#include "document/operations.h"
#include "document/storage.h"
#include "editor/inspector/panels_fixture.h"
#include "inspector/block_card.h"
#include "inspector/parameters_panel.h"
#include "inspector/problem_label.h"
#include "inspector/property_row.h"
#include "inspector/value_editor.h"
#include "widgets/asset_picker.h"
#include "widgets/code_field.h"
#include "widgets/color_picker.h"
#include "widgets/curve_editor.h"
#include "widgets/formula_field.h"

namespace motes::editor {
namespace {

using namespace input;
using testing::HasSubstr;

constexpr const char* kEffect = R"(
  "parameters": {"power": {"type": "float", "default": 2, "min": 0, "max": 4}, "tint": {"type": "color"}},
  "emitters": [{
    "name": "sparks", "spawners": [{"type": "rate", "rate": 20}], "initial": {"lifetime": 2},
    "modules": [{"type": "size", "value": 3}, {"type": "drag", "rate": {"expr": "power * 2"}}],
    "events": [{"on": "death", "emitter": "sparks"}], "renderers": [{"type": "sprite"}]}])";
constexpr const char* kSize = "/emitters/0/modules/0/value";

class InspectorTest : public PanelsFixture {
 protected:
  InspectorTest() { open(kEffect); }

  void select(const std::string& pointer) {
    document->select(item(pointer));
    settle();
  }

  PropertyRow* row(const QString& property) { return find<PropertyRow>(inspector, property); }

  /// Through the menu button of the first row within `within`.
  static void menu(QWidget* within, const QStringList& path) {
    click(find(within, "menu"));
    choose(path);
  }

  static ValueEditor* inner(QWidget* within, const QString& label) {
    for (QWidget* editor : visible(within, ValueEditor::staticMetaObject, {})) {
      if (static_cast<ValueEditor*>(editor)->label() == label) return static_cast<ValueEditor*>(editor);
    }
    throw std::out_of_range(label.toStdString());
  }

  /// Changes a property somehow, through whatever field its row has.
  static void poke(PropertyRow* row, const PropertyDecl& property) {
    if (!visible(row, QToolButton::staticMetaObject, "set").isEmpty()) return click(find(row, "set"));
    if (property.kind == PropertyKind::Painting) return click(find(row, "clear"));
    if (property.nested == Family::Slot)
      return click(property.kind == PropertyKind::Nested ? find<QCheckBox>(row) : find(row, "addItem"));
    if (property.kind == PropertyKind::List) return click(find(row, "addItem"));
    if (property.kind == PropertyKind::File) {
      click(find(row, "chooseFile"));
      return search("muzzle flash");
    }
    const auto has = [&](const QMetaObject& type) { return !visible(row, type, {}).isEmpty(); };
    if (has(QComboBox::staticMetaObject)) {
      auto* box = find<QComboBox>(row);
      return pick(box, box->itemText((box->currentIndex() + 1) % box->count()));
    }
    if (property.kind == PropertyKind::Flag) return click(find<QCheckBox>(row));
    if (has(AssetPicker::staticMetaObject)) {
      click(find<AssetPicker>(row));
      press(Qt::Key_End);
      return press(Qt::Key_Return);
    }
    if (has(ColorButton::staticMetaObject)) {
      click(find<ColorButton>(row));
      return enter(find(row, "hex"), "123456");
    }
    if (has(NumberField::staticMetaObject)) {
      auto* field = find<NumberField>(row);
      field->setFocus();
      return press(field->value() < property.max ? Qt::Key_Up : Qt::Key_Down);
    }
    row->focusField();
    type("x");
    press(Qt::Key_Return, Qt::ControlModifier);
  }
};

TEST_F(InspectorTest, EveryPropertyOfEveryDeclarationCanBeEditedInOneStep) {
  QTemporaryFile linked;
  ASSERT_TRUE(linked.open());
  linked.write(R"({"motes": 1, "parameters": {"amount": {"type": "float"}}, "emitters": []})");
  linked.close();
  ASSERT_TRUE(QDir().mkpath(userModuleFolder()));
  const QString module = userModuleFolder() + "/muzzle-flash.json";
  ASSERT_EQ(writeNewEffect(
                builtinCatalog(),
                {.settings = {.properties = {{"name", std::string("Muzzle flash")}}}, .emitters = {makeEmitter("a")}},
                module),
            "");
  const auto tidy = qScopeGuard([&] { QFile::remove(module); });
  for (const BlockDecl& declaration : builtinCatalog().all()) {
    const Family family = declaration.family;
    if (family == Family::Solid || family == Family::Key || family == Family::Slot)
      continue;  // These are reached through the blocks that hold them.
    open(R"("emitters": [{"name": "a", "attributes": {"heat": {"type": "float"}, "wear": {"type": "float"}}}],
            "grids": [{"name": "g", "size": [8, 8, 8], "painted": "8 8 8;sand;a"}])");
    Block block = makeBlock(builtinCatalog(), family, declaration.type);
    Tag tag = block.tag = document->newTag();
    document->edit("Add", [&](EffectDesc& effect) {
      if (family == Family::Parameter) effect.parameters.push_back({"p", block});
      if (family == Family::Link) {
        block.set({"file", linked.fileName().toStdString()});
        return effect.links.push_back(block);
      }
      if (isCustomModule(block)) block.set({"file", linked.fileName().toStdString()});
      if (family > Family::Grid) blockList(effect.grids[0], family)->push_back(block);
      addBlock(effect, effect.emitters[0].settings.tag, family, block);
    });
    if (family == Family::Effect) tag = item("").tag;
    if (family == Family::Emitter) tag = item("/emitters/0").tag;
    if (family == Family::Grid) tag = item("/grids/0").tag;
    if (family == Family::Initial) tag = item("/emitters/0/initial").tag;
    document->select(Item::block(tag));
    settle();
    if (declaration.find("id")) {
      click(find(inspector, "blockMenu"));
      choose({"Show all properties"});
    }

    for (const PropertyDecl& property : declaration.properties) {
      if (property.name == "enabled") continue;
      SCOPED_TRACE(declaration.type + " " + property.name);
      if (family == Family::Event && !mattersToEvent(*document->find(tag), property.name)) {
        document->setProperty(tag, "on", std::string("birth"));
        document->setProperty(tag, isRunOption(property.name) ? "play" : "emitter", std::string("a"));
        settle();
      }
      if (!isRelevant(builtinCatalog(), *document->find(tag), family, property)) {
        const std::string& wanted = property.relevance->values.front();
        const bool isFlag = declaration.find(property.relevance->property)->kind == PropertyKind::Flag;
        document->setProperty(tag, property.relevance->property, isFlag ? PropertyData(wanted == "true") : wanted);
        settle();
      }
      const Block before = *document->find(tag);
      const int stepsBefore = steps();
      // Not a nested block's property of the same name.
      for (QWidget* each : visible(inspector, PropertyRow::staticMetaObject, QString::fromStdString(property.name))) {
        if (static_cast<PropertyRow*>(each)->block() == tag) poke(static_cast<PropertyRow*>(each), property);
      }
      // Only the brush adds painted cells. Here they are cleared.
      ASSERT_EQ(document->find(tag)->find(property.name) == nullptr, property.kind == PropertyKind::Painting);
      ASSERT_EQ(steps(), stepsBefore + 1);
      undo();
      ASSERT_EQ(*document->find(tag), before);
    }
  }
}

TEST_F(InspectorTest, ASlotIsAddedEditedAndRemoved) {
  open(
      R"("emitters": [{"name": "a", "renderers": [{"type": "sprite", "mask": {}, "textures": {"grain": "builtin:mist"}}]}])");
  select("/emitters/0/renderers/0");
  menu(find<PropertyRow>(row("mask"), "texture"), {"Parameter", "New parameter"});
  EXPECT_EQ(at("/emitters/0/renderers/0/mask"), R"({"texture":{"param":"picture"}})");
  EXPECT_EQ(steps(), 1);
  enter(find(row("textures"), "textureName"), "clouds");
  EXPECT_EQ(at("/emitters/0/renderers/0/textures/clouds"), R"("builtin:mist")");
  EXPECT_EQ(errors(), "");
  click(find<QCheckBox>(row("mask")));
  EXPECT_EQ(document->effect().emitters[0].renderers[0].find("mask"), nullptr);
}

TEST_F(InspectorTest, ADragIsOneStepAndKeepsItsField) {
  select("/emitters/0/initial");
  const QPointer field = find<NumberField>(row("lifetime"));
  hold(field, {10, 12}, {50, 12});
  EXPECT_EQ(at("/emitters/0/initial/lifetime"), "4");
  EXPECT_EQ(errors(), "");
  ASSERT_TRUE(field);
  moveTo(field, {70, 12});
  release(field, {70, 12});
  drag(field, {10, 12}, {30, 12});
  EXPECT_EQ(at("/emitters/0/initial/lifetime"), "6");
  EXPECT_EQ(steps(), 2);
  undo();
  EXPECT_EQ(field->value(), 5);
}

TEST_F(InspectorTest, TypingSurvivesOtherEditsAndGoesToItsOwnDocument) {
  select("/emitters/0/initial");
  click(find<NumberField>(row("speed")));
  type("7,");
  document->setProperty(item("/emitters/0/initial").tag, "size", numberValue(1));
  EXPECT_EQ(errors(), "");
  type("5");
  Document* first = document;
  open(kEffect);
  EXPECT_EQ(at("/emitters/0/initial/speed"), "");
  show(first);
  EXPECT_EQ(at("/emitters/0/initial/speed"), "7.5");
  documents.clear();
  settle();
  EXPECT_TRUE(visible(inspector, BlockCard::staticMetaObject, {}).isEmpty());
}

TEST_F(InspectorTest, ShowsHelpAndResetsToTheDefault) {
  select("/emitters/0/initial");
  EXPECT_THAT(find<FormRow>(row("lifetime"))->toolTip().toStdString(),
              testing::AllOf(HasSubstr("How long it lives."), HasSubstr("The default is 1 s.")));
  menu(row("lifetime"), {"Reset to the default"});
  EXPECT_EQ(at("/emitters/0/initial/lifetime"), "");
  EXPECT_EQ(find<NumberField>(row("lifetime"))->value(), 1);
}

TEST_F(InspectorTest, OneMenuSwitchesBetweenAllForms) {
  select("/emitters/0/modules/0");
  const std::pair<QStringList, const char*> forms[] = {
      {{"Random range"}, R"({"max":3,"min":3})"},
      {{"Noise"}, R"({"noise":[3,3]})"},
      {{"Curve"}, R"({"curve":[[0,3],[1,3]]})"},
      {{"Formula"}, R"({"expr":"3"})"},
      {{"Parameter", "power"}, R"({"param":"power"})"},
      {{"Maths"}, R"({"a":{"param":"power"},"b":1,"math":"multiply"})"},
      {{"Constant"}, "2"},
  };
  for (const auto& [path, json] : forms) {
    menu(row("value"), path);
    EXPECT_EQ(at(kSize), json);
    EXPECT_EQ(errors(), "");
  }
  EXPECT_EQ(steps(), std::ssize(forms));
  EXPECT_THROW(menu(row("value"), {"Parameter", "tint"}), std::out_of_range);
}

TEST_F(InspectorTest, FormsNest) {
  select("/emitters/0/modules/0");
  menu(row("value"), {"Curve"});
  menu(row("value"), {"Random range"});
  auto* upper = find<CurveEditor>(inner(row("value"), "Max"));
  click(upper, upper->toWidget(1, 3));
  menu(find(inner(row("value"), "Max"), "keyValue"), {"Parameter", "power"});
  enter(find<NumberField>(find(inner(row("value"), "Min"), "keyValue")), "0,5");
  pick(find(inner(row("value"), "Min"), "ease"), "Ease out");
  pick(find(inner(row("value"), "Min"), "over"), "Over speed");
  EXPECT_EQ(at(kSize), R"({"max":{"curve":[[0,3],[1,{"param":"power"}]]},)"
                       R"("min":{"curve":[[0,0.5,"out"],[1,3]],"over":"speed"}})");
  EXPECT_EQ(errors(), "");
}

TEST_F(InspectorTest, APropertyBecomesAParameterOrANodeInOneStep) {
  select("/emitters/0/spawners/0");
  const std::string before = document->text();
  menu(row("rate"), {"Parameter", "New parameter"});
  EXPECT_EQ(at("/parameters/rate"), R"({"default":20,"type":"float"})");
  EXPECT_EQ(at("/emitters/0/spawners/0/rate"), R"({"param":"rate"})");
  undo();
  EXPECT_EQ(document->text(), before);

  menu(row("rate"), {"Value node", "New value node"});
  document->select(Item::value("rate"));
  settle();
  enter(find<TextField>(inspector), "flow");
  enter(find<NumberField>(inspector), "8");
  EXPECT_EQ(at("/values"), R"({"flow":8})");
  EXPECT_EQ(at("/emitters/0/spawners/0/rate"), R"({"ref":"flow"})");
  menu(inspector, {"Type", "Vector"});
  EXPECT_EQ(at("/values/flow"), "[8,8,8]");
  EXPECT_THROW(menu(inspector, {"Value node", "flow"}), std::out_of_range);
}

TEST_F(InspectorTest, ValuesAreCopiedOnlyToWhereTheyFit) {
  select("/emitters/0/initial");
  menu(row("velocity"), {"Copy"});
  menu(row("direction"), {"Paste"});
  EXPECT_EQ(at("/emitters/0/initial/direction"), "[0,0,0]");
  EXPECT_THROW(menu(row("speed"), {"Paste"}), std::out_of_range);
}

TEST_F(InspectorTest, TabCompletesAFormulaBeforeItMovesOn) {
  select("/emitters/0/spawners/0");
  menu(row("rate"), {"Formula"});
  type("powe");
  press(Qt::Key_Tab);
  type(" / 7");
  press(Qt::Key_Tab);
  EXPECT_EQ(at("/emitters/0/spawners/0/rate"), R"({"expr":"power / 7"})");
}

TEST_F(InspectorTest, AFormulaShowsItsErrorAndColumn) {
  select("/emitters/0/modules/1");
  enter(find<FormulaField>(row("rate")), "2 * pwer + 1");
  EXPECT_THAT(errors(), HasSubstr("pwer"));
  EXPECT_EQ(find<FormulaField>(row("rate"))->errorColumn(), 5);
  EXPECT_THAT(find<ProblemLabel>(row("rate"))->text().toStdString(), HasSubstr("Column 5"));
  undo();
  EXPECT_EQ(errors(), "");
  EXPECT_TRUE(visible(inspector, ProblemLabel::staticMetaObject, {}).isEmpty());
}

TEST_F(InspectorTest, AnUnknownKeySurvivesEditsUntilItIsRemoved) {
  open(R"("emitters": [{"name": "a", "spawners": [{"type": "rate", "rte": 3}]}])");
  select("/emitters/0/spawners/0");
  enter(find<NumberField>(row("rate")), "3");
  EXPECT_EQ(at("/emitters/0/spawners/0"), R"({"rate":3,"rte":3,"type":"rate"})");
  EXPECT_EQ(errors(), "");
  auto* label = find<ProblemLabel>(inspector);
  // The link ends the text, whose width depends on the font.
  for (int x = label->width(); x > 0 && steps() == 1; x -= 8) click(label, QPointF(x, label->height() - 11));
  EXPECT_EQ(at("/emitters/0/spawners/0"), R"({"rate":3,"type":"rate"})");
}

TEST_F(InspectorTest, OptionalPropertiesAreSetAndCleared) {
  select("/emitters/0");
  click(find(row("duration"), "set"));
  type("3");
  press(Qt::Key_Return);
  EXPECT_EQ(at("/emitters/0/duration"), "3");
  QContextMenuEvent rightClick(QContextMenuEvent::Mouse, {5, 5}, {400, 400});
  QApplication::sendEvent(find<FormRow>(row("duration")), &rightClick);
  choose({"Clear"});
  EXPECT_EQ(at("/emitters/0/duration"), "");
}

TEST_F(InspectorTest, OnlyRelevantPropertiesShow) {
  select("/emitters/0/events/0");
  EXPECT_THROW(row("interval"), std::out_of_range);
  pick(find<QComboBox>(row("on")), "Time");
  EXPECT_TRUE(row("interval"));
}

TEST_F(InspectorTest, ANestedBlockIsWrittenWhenItIsFirstEdited) {
  open(R"("emitters": [{"name": "a", "modules": [{"type": "collide"}]}])");
  select("/emitters/0/modules/0");
  const QPointer field = find<NumberField>(row("normal"));
  drag(field, {10, 12}, {30, 12});
  EXPECT_TRUE(field);
  EXPECT_EQ(steps(), 1);
  EXPECT_EQ(at("/emitters/0/modules/0/shape/type"), R"("plane")");
  pick(find<QComboBox>(row("shape")), "Sphere");
  enter(find<NumberField>(row("radius")), "2");
  EXPECT_EQ(at("/emitters/0/modules/0/shape"), R"({"radius":2,"type":"sphere"})");
}

TEST_F(InspectorTest, AnEmitterIsRenamedAndItsStackEdited) {
  select("/emitters/0");
  enter(find<TextField>(row("name")), "");
  EXPECT_EQ(steps(), 0);
  enter(find<TextField>(row("name")), "embers");
  EXPECT_EQ(at("/emitters/0/events/0/emitter"), R"("embers")");

  click(find(inspector, "addBlock"));
  search("vector attribute");
  enter(find<TextField>(find<BlockCard>(inspector, {}, 1)), "home");
  EXPECT_EQ(at("/emitters/0/attributes"), R"({"home":{"type":"vec3"}})");
  click(find(find<BlockCard>(inspector, {}, 4), "enabled"));
  click(find(find<BlockCard>(inspector, {}, 4), "blockMenu"));
  choose({"Move down"});
  EXPECT_EQ(at("/emitters/0/modules/1"), R"({"enabled":false,"type":"size","value":3})");
}

TEST_F(InspectorTest, TabFollowsTheReadingOrderAfterAFormChanges) {
  select("/emitters/0/initial");
  menu(row("lifetime"), {"Random range"});
  row("lifetime")->focusField();
  for (const char* text : {"1", "4", "", "", "", "0.5"}) {
    type(text);
    press(Qt::Key_Tab);
  }
  EXPECT_EQ(at("/emitters/0/initial"), R"({"lifetime":{"max":4,"min":1},"size":0.5})");
}

TEST_F(InspectorTest, TexturesArePickedFromThumbnailsOrDropped) {
  const QTemporaryDir folder;
  QImage red(8, 8, QImage::Format_RGB32);
  red.fill(Qt::red);
  ASSERT_TRUE(QDir(folder.path()).mkdir("art") && red.save(folder.filePath("art/red.png")));
  open(kEffect, folder.filePath("effect.json"));
  select("/emitters/0/renderers/0");
  auto* picker = find<AssetPicker>(row("texture"));
  click(picker);
  auto* grid = find<QListWidget>(picker);
  QListWidgetItem* tile = grid->findItems("red.png", Qt::MatchExactly).at(0);
  grid->scrollToItem(tile);
  click(grid->viewport(), grid->visualItemRect(tile).center());
  EXPECT_EQ(at("/emitters/0/renderers/0/texture"), R"("art/red.png")");
  ASSERT_TRUE(QTest::qWaitFor([&] { return !picker->thumbnail().isNull(); }, kPatienceMs));
  EXPECT_EQ(picker->thumbnail().pixelColor(4, 4), QColor(Qt::red));

  QMimeData file;
  file.setUrls({QUrl::fromLocalFile(folder.filePath("other.png"))});
  QDragEnterEvent entering({5, 5}, Qt::CopyAction, &file, Qt::LeftButton, {});
  QDropEvent dropping({5, 5}, Qt::CopyAction, &file, Qt::LeftButton, {});
  QApplication::sendEvent(picker, &entering);
  QApplication::sendEvent(picker, &dropping);
  EXPECT_EQ(at("/emitters/0/renderers/0/texture"), R"("other.png")");
}

TEST_F(InspectorTest, ASliderChangesThePreviewAndNotTheFileUntilItIsKept) {
  auto* slider = find<NumberField>(parameters);
  drag(slider, {10, 12}, {900, 12});
  EXPECT_EQ(document->previewParameters().at("power").values[0], 4);
  EXPECT_EQ(steps(), 0);
  click(find(parameters, "reset"));
  EXPECT_EQ(slider->value(), 2);
  enter(slider, "0.3");
  menu(parameters, {"Keep as the default"});
  EXPECT_EQ(at("/parameters/power/default"), "0.3");
  EXPECT_TRUE(document->previewParameters().empty());
}

TEST_F(InspectorTest, ParametersAreAddedRenamedAndRemoved) {
  click(find(parameters, "add"));
  choose({"Vector"});
  type("wind");
  press(Qt::Key_Return);
  EXPECT_EQ(at("/parameters/wind/type"), R"("vec3")");
  enter(find(parameters, "name"), "wind");
  EXPECT_EQ(find<TextField>(parameters, "name")->refusal(), "A parameter has that name.");
  enter(find(parameters, "name"), "force");
  EXPECT_EQ(at("/emitters/0/modules/1/rate"), R"({"expr":"force * 2"})");
  click(find(parameters, "menu", 2));
  choose({"Remove"});
  EXPECT_EQ(at("/parameters/wind"), "");
  EXPECT_EQ(errors(), "");
}

}  // namespace
}  // namespace motes::editor
