// Curves that repeat, or that run over chance, order of birth or height.
#include <gmock/gmock.h>

#include <QCheckBox>
#include <QMenu>

#include "document/estimates.h"
#include "editor/inspector/panels_fixture.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "widgets/curve_editor.h"
#include "widgets/value_clipboard.h"

namespace motes::editor {
namespace {

using namespace input;
using testing::HasSubstr;

Value valueOf(const std::string& json) { return *readValue(json, {.type = ValueType::Any}); }

class CurvesTest : public PanelsFixture {
 protected:
  void openAt(const std::string& members, const std::string& pointer) {
    open(members);
    document->select(item(pointer));
    settle();
  }

  void openModule(const std::string& type, const std::string& value) {
    openAt(R"("emitters": [{"name": "a", "modules": [{"type": ")" + type + R"(", "value": )" + value + "}]}]",
           "/emitters/0/modules/0");
  }

  [[nodiscard]] const Curve& curve() const { return find<KeyEditor>(inspector)->curve(); }
  [[nodiscard]] std::string saved() const { return at("/emitters/0/modules/0/value"); }

  void preset(const QString& name) {
    click(find(inspector, "presets"));
    choose({name});
  }

  bool offersPreset(const QString& name) {
    QMenu menu;
    find<KeyEditor>(inspector)->fillMenu(menu);
    return std::ranges::count(menu.actions(), name, &QAction::text) > 0;
  }
};

TEST_F(CurvesTest, ARandomStartNeedsARepeat) {
  openModule("size", R"({"curve": [[0, 0], [1, 1]], "over": "age"})");
  EXPECT_FALSE(find(inspector, "randomStart")->isEnabled());
  click(find(inspector, "repeat"));
  click(find(inspector, "randomStart"));
  EXPECT_EQ(saved(), R"({"curve":[[0,0],[1,1]],"over":"age","randomStart":true,"repeat":true})");
  click(find(inspector, "repeat"));
  EXPECT_EQ(saved(), R"({"curve":[[0,0],[1,1]],"over":"age"})");
  EXPECT_EQ(steps(), 3);
}

TEST_F(CurvesTest, RepetitionSurvivesEveryEdit) {
  openModule("size", R"({"curve": [[0.1, 0], [0.3, 1]], "repeat": true, "randomStart": true})");
  preset("Fall");
  EXPECT_THAT(saved(), HasSubstr("[[0.1,1],[0.3,0]]")) << "a shape fills one period";
  preset("Reverse");
  EXPECT_THAT(saved(), HasSubstr("[[0.1,0],[0.3,1]]"));
  find<KeyEditor>(inspector)->setFocus();
  press(Qt::Key_C, Qt::ControlModifier);
  for (const int key : {Qt::Key_Insert, Qt::Key_Up, Qt::Key_Right, Qt::Key_Delete, Qt::Key_Delete}) press(key);
  EXPECT_THAT(saved(), HasSubstr(R"("randomStart":true,"repeat":true)"));
  press(Qt::Key_V, Qt::ControlModifier);
  pick(find(inspector, "over"), "Over height");
  EXPECT_EQ(saved(), R"({"curve":[[0.1,0],[0.3,1]],"over":"height","randomStart":true,"repeat":true})");

  open(R"("values": {"v": )" + saved() + R"(}, "emitters": [{"name": "a"}])");
  document->select(Item::value("v"));
  settle();
  click(find(find(inspector, "value"), "menu"));
  choose({"Gradient"});
  EXPECT_EQ(at("/values/v"),
            R"({"gradient":[[0.1,[0,0,0,1]],[0.3,[1,1,1,1]]],"over":"height","randomStart":true,"repeat":true})");
}

TEST_F(CurvesTest, TheAxisSuitsWhatItRunsOver) {
  openModule("size", R"({"curve": [[0, 0], [2, 1]], "over": "index", "repeat": true})");
  auto* editor = find<CurveEditor>(inspector);
  EXPECT_LT(editor->toWidget(4, 0).x(), editor->width()) << "a repetition is in sight";
  drag(editor, editor->toWidget(2, 1), editor->toWidget(3.2, 1), Qt::ShiftModifier);
  EXPECT_EQ(curve().keys[1].x, 3);
  EXPECT_NEAR(CurveSampler(curve(), ValueType::Float, {}).at(7)[0], 1 / 3.0, 1e-6);

  openModule("size", R"({"curve": [[0, 0], [2, 1]], "over": "height"})");
  editor = find<CurveEditor>(inspector);
  drag(editor, editor->toWidget(0, 0), editor->toWidget(-0.15, 0), Qt::ShiftModifier);
  EXPECT_NEAR(curve().keys[0].x, -0.15, 0.02);
  pick(find(inspector, "over"), "At random");
  enter(find(inspector, "keyPosition"), "-5");
  EXPECT_EQ(curve().keys[0].x, 0);
  EXPECT_TRUE(visible(inspector, QCheckBox::staticMetaObject, "repeat").isEmpty());
}

TEST_F(CurvesTest, PresetsBringWhatTheyRunOver) {
  openModule("size", R"({"curve": [[0, 2], [1, 2]]})");
  preset("Wave");
  EXPECT_THAT(saved(), HasSubstr(R"([1,0]],"over":"age","randomStart":true,"repeat":true)"));
  preset("Mostly small");
  EXPECT_THAT(saved(), testing::EndsWith(R"([1,2]],"over":"random"})"));

  openModule("color", R"({"gradient": [[0, "#ffffff"]]})");
  preset("Colours in turn");
  const Curve before = curve();
  preset("Reverse");
  for (const int index : {0, 1, 2, 3}) {
    EXPECT_EQ(CurveSampler(curve(), ValueType::Color, {}).at(index),
              CurveSampler(before, ValueType::Color, {}).at(3 - index));
  }
  EXPECT_EQ(errors(), "");
}

TEST_F(CurvesTest, OnlyWhatWorksThereIsOfferedOrPasted) {
  openAt(
      R"("emitters": [{"name": "a", "spawners": [{"type": "burst", "count": {"curve": [[0, 7]], "over": "time"}}]}])",
      "/emitters/0/spawners/0");
  preset("Flicker");
  EXPECT_EQ(curve().over, Over::Time);
  EXPECT_FALSE(curve().randomStart);
  EXPECT_EQ(errors(), "") << "a count is whole";

  openAt(R"("parameters": {"p": {"type": "gradient"}}, "emitters": [{"name": "a"}])", "/parameters/p");
  EXPECT_TRUE(offersPreset("Fire"));
  EXPECT_FALSE(offersPreset("Sine fade in and out") || offersPreset("Palette"));

  openAt(R"("grids": [{"name": "g", "materials": [{"name": "m", "color": {"gradient": [[0, "#ffffff"]]}}]}])",
         "/grids/0/materials/0");
  EXPECT_TRUE(visible(inspector, QCheckBox::staticMetaObject, "repeat").isEmpty());
  copyValue(valueOf(R"({"gradient": [[0, "#ff0000"], [1, "#0000ff"]], "over": "index", "repeat": true})"));
  find<KeyEditor>(inspector)->paste();
  EXPECT_EQ(at("/grids/0/materials/0/color"), R"({"gradient":[[0,"#ff0000"],[1,"#0000ff"]]})");
}

TEST_F(CurvesTest, AValueNodeSaysWhatItRunsOver) {
  open(
      R"("values": {"v": {"curve": [[0, 0], [2, 1]], "over": "height", "repeat": true}}, "emitters": [{"name": "a"}])");
  const std::vector<NodeRow>& rows = graph->diagram().find(Item::value("v")).node->rows;
  EXPECT_EQ(rows.at(1).title + ' ' + rows.at(1).summary, "Over height repeats");
  EXPECT_EQ(rows.at(3).title, "At 2 m");
  graph->setFocus();
  press(Qt::Key_Space);
  search("palette");
  EXPECT_EQ(at("/values/gradient/over"), R"("random")");
}

TEST(Estimates, ADrawIsItsMedianAndANumberLeavesAlphaAlone) {
  const EffectDesc effect;
  const auto of = [&](const char* json) { return Estimates(effect).of(valueOf(json)).parts; };
  EXPECT_EQ(of(R"({"curve": [[0, 1, "step"], [0.9, 50]], "over": "random"})")[0], 1);
  EXPECT_THAT(of(R"({"math": "screen", "a": [1, 0.5, 0, 0.5], "b": 0.25})"), testing::ElementsAre(1, 0.625, 0.25, 0.5));
}

}  // namespace

}  // namespace motes::editor
