// Editing with several things selected.
#include <gmock/gmock.h>

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <QUndoStack>

#include "editor/inspector/panels_fixture.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "inspector/property_row.h"
#include "widgets/formula_field.h"
#include "widgets/gradient_editor.h"
#include "widgets/number_field.h"
#include "widgets/points_list.h"

namespace motes::editor {
namespace {

using namespace input;
using testing::ElementsAre;

class SeveralTest : public PanelsFixture {
 protected:
  SeveralTest() {
    open(R"("emitters": [
      {"name": "a", "delay": 1, "position": [1, 2, 3], "loop": true, "duration": 2,
       "initial": {"lifetime": {"min": 1, "max": 2}, "size": {"expr": "0.1 * 2"}},
       "modules": [{"type": "drag", "rate": 2}, {"type": "collide"}],
       "renderers": [{"type": "ribbon", "blend": "additive", "mask": {"texture": "builtin:noise"}}]},
      {"name": "left", "delay": 7},
      {"name": "b", "delay": 2, "position": [4, 2, 6], "initial": {"lifetime": {"min": 3, "max": 4}},
       "modules": [{"type": "collide"}], "renderers": [{"type": "sprite"}]},
      {"name": "c", "position": [7, 2, 9], "initial": {"lifetime": {"min": 1, "max": 6}, "size": 0.5},
       "modules": [{"type": "collide"}, {"type": "drag"}], "renderers": [{"type": "sprite"}]}])");
    original = document->text();
    for (const int index : {0, 2, 3}) click(graph, header(index), Qt::LeftButton, Qt::ShiftModifier);
  }

  [[nodiscard]] QPointF header(int emitter) const {
    return graph->toView(graph->diagram().find(item("/emitters/" + std::to_string(emitter))).node->box.topLeft() +
                         QPointF(60, 14));
  }
  [[nodiscard]] QPointF middle(const std::string& pointer) const {
    return graph->toView(graph->diagram().find(item(pointer)).row->box.center());
  }
  [[nodiscard]] PropertyRow* row(const char* name, int index = 0) const {
    return find<PropertyRow>(inspector, name, index);
  }
  [[nodiscard]] NumberField* number(const char* name, int index = 0) const {
    return find<NumberField>(row(name), {}, index);
  }
  /// What each of the four emitters has there.
  [[nodiscard]] std::vector<std::string> each(const QString& pointer) const {
    return {at("/emitters/0" + pointer), at("/emitters/1" + pointer), at("/emitters/2" + pointer),
            at("/emitters/3" + pointer)};
  }
  /// Selects two emitters that have these members. The second is the one that is shown.
  void openTwo(const std::string& other, const std::string& shown) {
    open(R"("emitters": [{"name": "a", )" + other + R"(}, {"name": "b", )" + shown + "}]");
    document->select({item("/emitters/0"), item("/emitters/1")});
    settle();
  }

  void expectOneStep() {
    EXPECT_EQ(steps(), 1);
    undo();
    EXPECT_EQ(document->text(), original);
  }

  std::string original;
};

TEST_F(SeveralTest, ATypedNumberGoesToAllEvenIfTheLastHasItAlready) {
  EXPECT_TRUE(number("delay")->isMixed());
  EXPECT_EQ(number("delay")->text(), "");
  EXPECT_TRUE(visible(inspector, PropertyRow::staticMetaObject, "name").isEmpty());
  enter(number("delay"), "0");
  EXPECT_THAT(each("/delay"), ElementsAre("0", "7", "0", "0"));
  EXPECT_FALSE(number("delay")->isMixed());
  EXPECT_EQ(document->undoStack()->undoText(), "Change delay of c and 2 more");
  expectOneStep();
  EXPECT_TRUE(number("delay")->isMixed());
}

TEST_F(SeveralTest, EachKeepsTheAxesAndEndsThatWereNotTouched) {
  EXPECT_TRUE(number("position", 0)->isMixed());
  EXPECT_FALSE(number("position", 1)->isMixed());
  enter(number("position", 0), "5");
  EXPECT_THAT(each("/position"), ElementsAre("[5,2,3]", "", "[5,2,6]", "[5,2,9]"));
  expectOneStep();
  enter(number("lifetime", 0), "0.5");
  EXPECT_THAT(each("/initial/lifetime"),
              ElementsAre(R"({"max":2,"min":0.5})", "", R"({"max":4,"min":0.5})", R"({"max":6,"min":0.5})"));
  expectOneStep();
}

TEST_F(SeveralTest, ADragOrASumChangesEachFromWhereItIs) {
  enter(number("delay"), "+=0.25");
  EXPECT_THAT(each("/delay"), ElementsAre("1.25", "7", "2.25", "0.25"));
  expectOneStep();
  hold(number("delay"), {10, 10}, {60, 10});
  const double moved = number("delay")->value();
  EXPECT_GT(moved, 0);
  EXPECT_DOUBLE_EQ(std::stod(at("/emitters/2/delay")), 2 + moved);
  QTest::keyClick(number("delay"), Qt::Key_Escape);
  release(number("delay"), {60, 10});
  EXPECT_EQ(at("/emitters/0/delay"), "1");
  EXPECT_EQ(at("/emitters/2/delay"), "2");

  // One of them is a formula, which doubling must not replace.
  enter(number("size"), "*=2");
  EXPECT_THAT(number("size")->refusal().toStdString(), testing::HasSubstr("plain numbers"));
  EXPECT_EQ(at("/emitters/0/initial/size"), R"({"expr":"0.1 * 2"})");
}

TEST_F(SeveralTest, EachIsConvertedFromItsOwnValue) {
  click(find(row("delay"), "menu"));
  choose({"Formula"});
  EXPECT_THAT(each("/delay"), ElementsAre(R"({"expr":"1"})", "7", R"({"expr":"2"})", R"({"expr":"0"})"));
  EXPECT_EQ(visible(row("delay"), QLabel::staticMetaObject, "mixed").size(), 1);
  enter(find<FormulaField>(row("delay")), "1 + 2");
  EXPECT_EQ(at("/emitters/0/delay"), R"({"expr":"1 + 2"})");
  EXPECT_TRUE(visible(row("delay"), QLabel::staticMetaObject, "mixed").isEmpty());
}

TEST_F(SeveralTest, TicksChoicesAndUnsetPropertiesShowAsMixed) {
  EXPECT_EQ(find<QCheckBox>(row("loop"))->checkState(), Qt::PartiallyChecked);
  click(find<QCheckBox>(row("loop")));
  EXPECT_THAT(each("/loop"), ElementsAre("true", "", "true", "true"));
  expectOneStep();

  EXPECT_EQ(find<QComboBox>(row("blend"))->currentIndex(), -1);
  pick(find<QComboBox>(row("blend")), "Multiply");
  EXPECT_THAT(each("/renderers/0/blend"), ElementsAre(R"("multiply")", "", R"("multiply")", R"("multiply")"));
  expectOneStep();

  click(find(row("duration"), "set"));
  EXPECT_EQ(at("/emitters/0/duration"), "2");
  EXPECT_NE(at("/emitters/2/duration"), "");
  expectOneStep();

  // One has the slot already, and keeps its picture.
  click(find<QCheckBox>(row("mask")));
  EXPECT_THAT(at("/emitters/0/renderers/0/mask"), testing::HasSubstr("builtin:noise"));
  EXPECT_NE(at("/emitters/2/renderers/0/mask"), "");
  expectOneStep();
}

TEST_F(SeveralTest, RowsMatchByTheirTypeAndNestedDefaultsAreWritten) {
  enter(number("rate"), "9");
  EXPECT_EQ(at("/emitters/0/modules/0/rate"), "9");
  EXPECT_EQ(at("/emitters/3/modules/1/rate"), "9");
  EXPECT_EQ(at("/emitters/2/modules"), R"([{"type":"collide"}])");
  expectOneStep();

  enter(find<NumberField>(row("normal"), {}, 0), "1");
  for (const char* collider : {"/emitters/0/modules/1", "/emitters/2/modules/0", "/emitters/3/modules/0"})
    EXPECT_EQ(at(collider + QString("/shape/normal")), "[1,1,0]") << collider;
  expectOneStep();
}

TEST_F(SeveralTest, RowsAreAddedPastedSwitchedAndRemovedInAll) {
  graph->setFocus();
  press(Qt::Key_Space);
  search("spin");
  enter(number("speed"), "45");
  const std::string spin = R"({"speed":45,"type":"spin"})";
  EXPECT_THAT(each("/modules/2"), ElementsAre(spin, "", "", spin));
  EXPECT_EQ(at("/emitters/2/modules/1"), spin);
  click(find(inspector, "enabled"));
  EXPECT_EQ(at("/emitters/0/modules/2/enabled"), "false");
  click(find(inspector, "blockMenu"));
  choose({"Remove"});
  EXPECT_EQ(document->text(), original);
  EXPECT_EQ(steps(), 4);

  click(graph, middle("/emitters/0/modules/0"));
  press(Qt::Key_C, Qt::ControlModifier);
  click(graph, header(1));
  click(graph, header(2), Qt::LeftButton, Qt::ControlModifier);
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(at("/emitters/1/modules/0/rate"), "2");
  EXPECT_EQ(at("/emitters/2/modules/1/rate"), "2");
  press(Qt::Key_D, Qt::ControlModifier);
  EXPECT_EQ(document->effect().emitters[1].modules.size(), 2U);
  EXPECT_EQ(document->effect().emitters[2].modules.size(), 3U);
  EXPECT_EQ(steps(), 6);
}

TEST_F(SeveralTest, EmittersChangeTheirOrderTogetherAndNoNodeMoves) {
  const QPointF left = header(1);
  press(Qt::Key_Up, Qt::ControlModifier);
  EXPECT_THAT(each("/name"), ElementsAre(R"("a")", R"("b")", R"("c")", R"("left")"));
  EXPECT_EQ(header(3), left);
  expectOneStep();
  click(graph, header(0), Qt::RightButton);
  choose({"Order", "Bring to Front"});
  EXPECT_THAT(each("/name"), ElementsAre(R"("left")", R"("a")", R"("b")", R"("c")"));
}

TEST_F(SeveralTest, ValueNodesAreEditedTogether) {
  open(R"("values": {"a": 1, "b": 2, "c": 3}, "emitters": [{"name": "e"}])");
  document->select({Item::value("c"), Item::value("a")});
  settle();
  enter(find<NumberField>(inspector), "*=10");
  EXPECT_EQ(at("/values"), R"({"a":10,"b":2,"c":30})");
  EXPECT_EQ(steps(), 1);
}

TEST_F(SeveralTest, EachKeepsItsOwnPoints) {
  openTwo(R"("shape": {"type": "points", "points": [[1, 2, 3]]})",
          R"("shape": {"type": "points", "points": [[4, 5, 6], [7, 8, 9]]})");
  enter(number("points", 1), "0");
  enter(number("points", 3), "0");
  EXPECT_EQ(at("/emitters/1/shape/points"), "[[4,0,6],[0,8,9]]");
  click(find<QToolButton>(find<PointsList>(inspector)));
  choose({"Remove"});
  EXPECT_EQ(at("/emitters/0/shape/points"), "[[1,0,3]]") << "its last point stays";
  click(find<QToolButton>(find<PointsList>(inspector), {}, 1));
  EXPECT_EQ(at("/emitters/0/shape/points"), "[[1,0,3],[2,0,3]]");
  EXPECT_EQ(at("/emitters/1/shape/points"), "[[0,8,9],[1,8,9]]");
}

TEST_F(SeveralTest, EachKeepsItsOwnBlocksAndTextures) {
  openTwo(R"("modules": [{"type": "targets", "keys": [{"time": 5}, {"time": 6}]}])",
          R"("modules": [{"type": "targets", "keys": [{"time": 1}, {"time": 2}]}])");
  click(find(row("keys"), "addItem"));
  click(find(row("keys"), "removeItem"));
  EXPECT_THAT(each("/modules/0/keys/0/time"), ElementsAre("6", "2", "", ""));
  EXPECT_THAT(each("/modules/0/keys/1/time"), ElementsAre("7", "3", "", ""));

  openTwo(
      R"("renderers": [{"type": "sprite", "textures": {"own": {"texture": "builtin:dot"}, "both": {"texture": "builtin:dot"}}}])",
      R"("renderers": [{"type": "sprite", "textures": {"both": {"texture": "builtin:star"}}}])");
  enter(find(row("textures"), "textureName"), "shared");
  EXPECT_EQ(at("/emitters/0/renderers/0/textures/shared"), R"("builtin:dot")");
  click(find(row("textures"), "removeItem"));
  EXPECT_THAT(each("/renderers/0/textures"), ElementsAre(R"({"own":"builtin:dot"})", "", "", ""));
}

TEST_F(SeveralTest, EachKeepsItsOwnKeys) {
  const auto color = [](const char* stops) {
    return std::string(R"("modules": [{"type": "color", "value": {"gradient": )") + stops + "}}]";
  };
  openTwo(color(R"([[0, "#ff0000"], [0.5, "#00ff00"], [1, "#00ff00"]])"), color(R"([[0, "#ffffff"], [1, "#000000"]])"));
  const auto other = [&] { return at("/emitters/0/modules/0/value/gradient"); };
  auto* stops = find<GradientEditor>(inspector);
  // On its way it passes over a stop that only the other has.
  drag(stops, stops->stopPosition(1), stops->stopPosition(0.2));
  EXPECT_EQ(other(), R"([[0,"#ff0000"],[0.2,"#00ff00"],[0.5,"#00ff00"]])");
  click(stops, stops->stopPosition(0.8));
  EXPECT_EQ(other(), R"([[0,"#ff0000"],[0.2,"#00ff00"],[0.5,"#00ff00"],[0.8,"#00ff00"]])");
  stops->select(1);
  stops->removeKey();
  click(find(inspector, "presets"));
  choose({"Reverse"});
  EXPECT_EQ(other(), R"([[0.2,"#00ff00"],[0.5,"#00ff00"],[1,"#ff0000"]])");
}

TEST_F(SeveralTest, AShiftClickTakesOneOutOfTheSelection) {
  click(graph, header(2), Qt::LeftButton, Qt::ShiftModifier);
  enter(number("delay"), "5");
  EXPECT_THAT(each("/delay"), ElementsAre("5", "7", "2", "5"));
}

}  // namespace
}  // namespace motes::editor
