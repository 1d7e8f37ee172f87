// What the inspector says and offers, and that it can all be read.
#include <gmock/gmock.h>

#include <QComboBox>
#include <QLabel>
#include <QScrollBar>
#include <QToolButton>

#include "editor/inspector/panels_fixture.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "inspector/parameters_panel.h"
#include "inspector/property_groups.h"
#include "inspector/property_row.h"
#include "widgets/formula_field.h"
#include "widgets/text_field.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

using namespace input;
using testing::ElementsAre;

class WordingTest : public PanelsFixture {
 protected:
  void select(const std::string& pointer) {
    document->select(item(pointer));
    settle();
  }
  [[nodiscard]] bool shows(const char* property) const {
    return !visible(inspector, PropertyRow::staticMetaObject, property).isEmpty();
  }
  std::vector<std::string> overs(const std::string& pointer, const char* property) {
    select(pointer);
    const auto* box = find<QComboBox>(find<PropertyRow>(inspector, property), "over");
    std::vector<std::string> words(box->count());
    for (int index = 0; index < box->count(); ++index) words[index] = box->itemText(index).toStdString();
    return words;
  }
  void clickGroup(const QString& title) {
    for (QWidget* heading : visible(inspector, QToolButton::staticMetaObject, "group")) {
      if (static_cast<QToolButton*>(heading)->text().trimmed() == title) return click(heading);
    }
    FAIL() << title.toStdString();
  }
};

TEST(Words, LabelsSpellAbbreviationsAndNoHelpHasBackticks) {
  EXPECT_EQ(titleOf("uvScale"), "UV scale");
  EXPECT_EQ(titleOf("yUp"), "Y up");
  EXPECT_EQ(titleOf("wind_speed"), "Wind speed");
  EXPECT_EQ(midSentence("UV scale"), "UV scale");
  EXPECT_EQ(helpText("With `inheritNormal`, or `heat - dt`."), "With “Inherit normal”, or “heat - dt”.");
  for (const BlockDecl& block : builtinCatalog().all()) {
    EXPECT_FALSE(helpText(toQt(block.help)).contains('`')) << block.help;
    for (const PropertyDecl& property : block.properties)
      EXPECT_FALSE(helpText(toQt(property.help)).contains('`')) << property.help;
  }
}

TEST_F(WordingTest, ChangeToBringsTheNewTypesHelp) {
  open(R"("emitters": [{"name": "a", "renderers": [{"type": "sprite"}]}])");
  select("/emitters/0/renderers/0");
  click(find(inspector, "blockMenu"));
  choose({"Change to", "Ribbon"});
  EXPECT_EQ(find<QLabel>(inspector, "blockHelp")->text(),
            helpText(toQt(builtinDeclaration(Family::Renderer, "ribbon")->help)));
  for (const QWidget* widget : inspector->findChildren<QWidget*>()) EXPECT_FALSE(widget->toolTip().contains('`'));
}

TEST_F(WordingTest, OnlyWhatChangesAValueIsOfferedToRunOver) {
  open(R"("emitters": [{"name": "a", "duration": 2, "spawners": [{"type": "rate", "rate": {"curve": [[0, 1]]}}],
    "shape": {"type": "sphere", "radius": {"curve": [[0, 1]]}},
    "initial": {"size": {"curve": [[0, 1]], "over": "time"}, "offset": {"curve": [[0, 1]], "over": "time"},
                "speed": {"noise": [0, 1], "over": "time"}},
    "modules": [{"type": "size", "value": {"curve": [[0, 1]]}}],
    "renderers": [{"type": "sprite", "gradientMap": {"gradient": [[0, "#ffffff"]], "over": "time"}}]}])");
  EXPECT_THAT(overs("/emitters/0/renderers/0", "gradientMap"), ElementsAre("Over brightness"));
  EXPECT_THAT(overs("/emitters/0/spawners/0", "rate"), ElementsAre("Over duration", "Over time", "At random"));
  EXPECT_THAT(overs("/emitters/0/shape", "radius"),
              ElementsAre("At random", "Over birth order", "Over time", "Over life (no use here)"));
  EXPECT_THAT(overs("/emitters/0/modules/0", "value"), ElementsAre("Over life", "Over age", "Over speed", "Over height",
                                                                   "At random", "Over birth order", "Over time"));
  EXPECT_THAT(overs("/emitters/0/initial", "offset"), ElementsAre("At random", "Over birth order", "Over time"));
  EXPECT_THAT(overs("/emitters/0/initial", "speed"), ElementsAre("Noise over height", "Noise over time"));
  EXPECT_THAT(overs("/emitters/0/initial", "size"),
              ElementsAre("Over speed", "Over height", "At random", "Over birth order", "Over time"));
  pick(find(inspector, "over"), "Over speed");
  EXPECT_EQ(at("/emitters/0/initial/size/over"), R"("speed")");
}

TEST_F(WordingTest, ARenameShowsNoNewRow) {
  open(R"("emitters": [{"name": "a"}])");
  select("/emitters/0");
  const int before = find(inspector, "delay")->y();
  enter(find<TextField>(find(inspector, "name")), "b");
  EXPECT_EQ(at("/emitters/0/id"), R"("a")");
  EXPECT_FALSE(shows("id"));
  EXPECT_EQ(find(inspector, "delay")->y(), before);
}

TEST_F(WordingTest, GroupsOpenOneByOneAndStayOpenForTheNextRenderer) {
  open(R"("emitters": [{"name": "a", "renderers": [{"type": "sprite", "layer": 2}, {"type": "ribbon"}]}])");
  select("/emitters/0/renderers/0");
  EXPECT_TRUE(shows("blend") && shows("layer"));
  EXPECT_FALSE(shows("uvScale") || shows("sortBias"));
  clickGroup("Tiling and scrolling");
  EXPECT_TRUE(shows("uvScale"));
  EXPECT_FALSE(shows("sortBias"));
  select("/emitters/0/renderers/1");
  EXPECT_TRUE(shows("uvScale"));
  clickGroup("Tiling and scrolling");
  EXPECT_FALSE(shows("uvScale"));
  document->reveal(item("/emitters/0/renderers/1"), "pixelColor");
  EXPECT_TRUE(shows("pixelColor"));
  for (const BlockDecl& block : builtinCatalog().all())
    EXPECT_LE(groupProperties(block)[0].properties.size(), block.family == Family::Event ? 24U : 20U) << block.type;
}

TEST_F(WordingTest, LongNamesAndFormulasAreWhole) {
  open(R"json("parameters": {"damageMultiplierForCrits": {"type": "float"}},
    "values": {"v": {"expr": "damageMultiplierForCrits * 20 + sin(time * 3) * 4 + cos(time) * 8 + 1"}},
    "emitters": [{"name": "a"}])json");
  const auto* name = find<TextField>(parameters, "name");
  EXPECT_GT(name->width(), name->fontMetrics().horizontalAdvance(name->text()) + 10);
  EXPECT_GT(graph->diagram().find(item("/parameters/damageMultiplierForCrits")).node->box.width(),
            Node::kValueWidth + 20);
  EXPECT_GT(graph->diagram().find(Item::value("v")).node->rows[0].box.height(), 40);

  document->select(Item::value("v"));
  settle();
  auto* formula = find<FormulaField>(inspector);
  EXPECT_GT(formula->height(), 2 * formula->fontMetrics().lineSpacing());
  formula->setFocus(Qt::TabFocusReason);
  type("1 +");
  for (int line = 0; line < 3; ++line) press(Qt::Key_Return, Qt::ShiftModifier);
  type("2");
  EXPECT_EQ(steps(), 0);
  press(Qt::Key_Return);
  EXPECT_EQ(at("/values/v/expr"), R"("1 +\n\n\n2")");
  EXPECT_EQ(errors(), "");
  EXPECT_EQ(formula->verticalScrollBar()->maximum(), 0);
}

}  // namespace
}  // namespace motes::editor
