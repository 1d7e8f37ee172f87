// Materials made with clicks and wires, and no formula.
#include "document/pixel_nodes.h"

#include <gmock/gmock.h>

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QInputDialog>
#include <QListWidget>
#include <QToolButton>

#include "document/additions.h"
#include "editor/app/window_fixture.h"
#include "editor/inspector/panels_fixture.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "inspector/property_row.h"
#include "preview/preview.h"
#include "widgets/asset_picker.h"
#include "widgets/key_editor.h"
#include "widgets/number_field.h"

namespace motes::editor {
namespace {

using namespace input;
using testing::HasSubstr;
using testing::Not;
using Kind = Socket::Kind;

void pickPicture(QWidget* within, const QString& name) {
  auto* picker = find<AssetPicker>(within);
  click(picker);
  auto* grid = find<QListWidget>(picker);
  QListWidgetItem* tile = grid->findItems(name, Qt::MatchExactly).at(0);
  grid->scrollToItem(tile);
  click(grid->viewport(), grid->visualItemRect(tile).center());
}

/// The row of a property, with its value set.
PropertyRow* setRow(QWidget* within, const char* property) {
  auto* row = find<PropertyRow>(within, property);
  if (!visible(row, QToolButton::staticMetaObject, "set").isEmpty()) click(find(row, "set"));
  return row;
}

void enterNumbers(QWidget* within, const QStringList& numbers) {
  for (int index = 0; index < numbers.size(); ++index) enter(find<NumberField>(within, {}, index), numbers[index]);
}

PropertyRow* tickSlot(QWidget* within, const char* slot) {
  auto* row = find<PropertyRow>(within, slot);
  click(find<QCheckBox>(row));
  return row;
}

class PixelNodesTest : public PanelsFixture {
 protected:
  PixelNodesTest() { openAt("effect.json"); }

  void openAt(const QString& name) {
    open(
        R"("emitters": [{"name": "a", "spawners": [{"type": "burst"}], "renderers": [{"type": "sprite"}, {"type": "ring"}]}],
            "editor": {"emitters": {"a": [0, 0]}})",
        folder.filePath(name));
    drag(graph, {100, 600}, {560, 600}, {}, Qt::MiddleButton);
  }

  [[nodiscard]] const Node& node(const char* name) const { return *graph->diagram().find(Item::value(name)).node; }
  [[nodiscard]] QPointF header(const char* name) const {
    return graph->toView(node(name).box.topLeft() + QPointF(60, 14));
  }
  [[nodiscard]] QPointF port(const Socket& socket) const {
    const Port* found = graph->diagram().find(socket);
    if (!found) throw std::out_of_range("no such port");
    return graph->toView(found->position);
  }
  [[nodiscard]] QPointF outOf(const char* name) const { return port({Kind::ValueOut, Item::value(name)}); }
  [[nodiscard]] QPointF into(const char* name, int index) const {
    return port({Kind::ValueIn, Item::value(name), {}, index});
  }
  [[nodiscard]] QPointF pixelColor(int renderer) const {
    return port({Kind::ValueIn, item("/emitters/0/renderers/" + std::to_string(renderer)), "pixelColor"});
  }

  void add(const QString& title, QPointF point) {
    click(graph, point, Qt::RightButton);
    search(title);
  }

  /// Whether the middle of the node's swatch comes to be drawn in that colour.
  [[nodiscard]] bool shows(const char* name, const QColor& color) const {
    return eventually([&] {
      const QPoint middle = graph->toView(node(name).rows.back().box.center()).toPoint();
      return graph->grab({middle, QSize(1, 1)}).toImage().pixelColor(0, 0) == color;
    });
  }

  void addRedTexture(QPointF point) {
    QImage red(4, 4, QImage::Format_RGB32);
    red.fill(Qt::red);
    ASSERT_TRUE(red.save(folder.filePath("red.png")));
    add("texture", point);
    pickPicture(inspector, "red.png");
  }

  QTemporaryDir folder;
};

TEST_F(PixelNodesTest, ADissolveIsWiredIntoPixelColor) {
  add("polar", {50, 30});
  drag(graph, outOf("polar"), {250, 44});
  search("scroll");
  enterNumbers(find(inspector, "input2"), {"-0.5"});
  drag(graph, outOf("scroll"), {450, 44});
  search("texture");
  drag(graph, outOf("image"), {250, 300});
  search("split: alpha");
  add("smooth step", {450, 290});
  drag(graph, outOf("alpha"), into("softCut", 0));
  add("multiply alpha", {670, 200});
  drag(graph, outOf("image"), into("masked", 1));
  EXPECT_THAT(graph->refusal().toStdString(), HasSubstr("Split"));
  drag(graph, outOf("softCut"), into("masked", 1));
  drag(graph, outOf("masked"), pixelColor(1));

  EXPECT_EQ(at("/values/scroll/expr"), R"x("vec2(polar) * vec2(1, 1) + vec2(-0.5, 0) * age")x");
  EXPECT_EQ(at("/values/masked/expr"), R"x("color * vec4(1, 1, 1, softCut)")x");
  EXPECT_EQ(at("/emitters/0/renderers/1/pixelColor"), R"({"ref":"masked"})");
  EXPECT_EQ(at("/emitters/0/renderers/1/textures"), R"({"map":"builtin:noise"})");
  EXPECT_EQ(errors(), "");

  drag(graph, into("image", 0), {100, 650});
  EXPECT_EQ(at("/values/image/expr"), R"x("sample(map, uv)")x");
  drag(graph, pixelColor(1), {100, 650});
  EXPECT_EQ(at("/emitters/0/renderers/1/pixelColor"), "");
}

TEST_F(PixelNodesTest, EveryNodeIsRecognisedAndCompiles) {
  for (const PixelRecipe& recipe : pixelRecipes()) {
    SCOPED_TRACE(recipe.title);
    add(recipe.title, {100, 100});
    const std::optional<PixelNode> made = pixelNodeOf(document->effect(), *findValue(document->effect(), recipe.name));
    ASSERT_TRUE(made);
    EXPECT_EQ(made->recipe, &recipe);
    const bool isPair = node(recipe.name).ports[0].type == ValueType::Vec2;
    document->setProperty(item("/emitters/0/renderers/0").tag, "pixelColor",
                          isPair ? Value{Formula{std::string("vec3(").append(recipe.name).append(", 0)")}}
                                 : Value{ValueRef{recipe.name}});
    EXPECT_EQ(errors(), "");
    undo();
    undo();
  }
}

TEST_F(PixelNodesTest, AGradientRunsOverAPixelsNumber) {
  addRedTexture({50, 30});
  drag(graph, outOf("image"), {300, 44});
  search("split: red");
  drag(graph, outOf("red"), {550, 44});
  search("look up");
  drag(graph, outOf("lookUp"), pixelColor(0));
  EXPECT_EQ(at("/values/lookUp/expr"), R"x("sample(lookUpInput, red)")x");
  EXPECT_EQ(errors(), "");
  EXPECT_TRUE(shows("lookUp", Qt::white)) << "the end of the gradient";

  drag(graph, outOf("image"), into("lookUp", 0));
  EXPECT_THAT(graph->refusal().toStdString(), HasSubstr("Split"));
  drag(graph, into("lookUp", 0), {100, 650});
  EXPECT_EQ(at("/values/lookUp/expr"), R"x("sample(lookUpInput, 0.5)")x");
  EXPECT_EQ(errors(), "");
}

TEST_F(PixelNodesTest, SwatchesFollowEdits) {
  addRedTexture({100, 100});
  EXPECT_TRUE(shows("image", Qt::red));
  drag(graph, outOf("image"), {350, 114});
  search("split: green");
  EXPECT_TRUE(shows("green", Qt::black));
  click(graph, header("image"));
  pickPicture(inspector, "square");
  EXPECT_TRUE(shows("green", Qt::white));
  undo();
  EXPECT_TRUE(shows("image", Qt::red));
}

TEST_F(PixelNodesTest, ADuplicateHasAPictureOfItsOwnWhichGoesWithIt) {
  add("texture", {100, 100});
  graph->setFocus();
  press(Qt::Key_D, Qt::ControlModifier);
  pickPicture(inspector, "star");
  EXPECT_EQ(at("/emitters/0/renderers/0/textures"), R"({"map":"builtin:noise","map2":"builtin:star"})");
  graph->setFocus();
  press(Qt::Key_Delete);
  EXPECT_EQ(at("/emitters/0/renderers/0/textures"), R"({"map":"builtin:noise"})");
}

TEST_F(PixelNodesTest, SavedNodesBringTheirPicturesToAnotherEffect) {
  addRedTexture({300, 100});
  drag(graph, into("image", 0), {230, 114});
  search("scroll");
  click(graph, header("image"));
  click(graph, header("image"), Qt::RightButton);
  choose({"Save to my library…"});
  auto* dialog = graph->findChild<QInputDialog*>();
  ASSERT_TRUE(dialog);
  dialog->setTextValue("Drifting red");
  dialog->accept();
  input::show(window);
  EXPECT_EQ(graph->refusal(), "");
  ASSERT_TRUE(QFile::remove(folder.filePath("red.png")));

  ASSERT_TRUE(QDir(folder.path()).mkdir("other"));
  openAt("other/effect.json");
  add("texture", {100, 400});
  add("drifting", {100, 100});
  EXPECT_EQ(at("/values/image2/expr"), R"x("sample(map2, scroll)")x");
  EXPECT_EQ(document->effect().emitters.size(), 1U);
  drag(graph, outOf("image2"), pixelColor(0));
  EXPECT_EQ(errors(), "");
  EXPECT_TRUE(shows("image2", Qt::red));
}

int litPixels(const QImage& picture, const QImage& empty) {
  int count = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x)
      count += qGray(picture.pixel(x, y)) > qGray(empty.pixel(x, y)) + 40 ? 1 : 0;
  }
  return count;
}

TEST_F(WindowTest, ASwordSlashIsMadeWithNoFormula) {
  start(R"({"motes": 1, "emitters": [{"name": "slash", "duration": 2, "spawners": [{"type": "burst", "count": 1}],
    "initial": {"lifetime": 1, "size": 2, "speed": 0, "color": [2, 3, 6]}, "renderers": [{"type": "ring"}]}]})");
  const auto* graph = find<GraphView>();
  const Item ring = Item::block(emitter().renderers[0].tag);
  input::click(find<GraphView>(), graph->toView(graph->diagram().find(ring).row->box.center()));
  QWidget* form = find<Inspector>();
  for (QWidget* heading : visible(form, QToolButton::staticMetaObject, "group")) input::click(heading);
  pickPicture(setRow(form, "texture"), "noise");
  pick(input::find<QComboBox>(setRow(form, "facing")), "Camera");
  pick(input::find<QComboBox>(setRow(form, "blend")), "Additive");
  enterNumbers(setRow(form, "arc"), {"200"});
  enterNumbers(setRow(form, "uvScroll"), {"-1.5", "0"});
  pickPicture(tickSlot(form, "mask"), "dot");
  tickSlot(form, "erosionMap");
  tickSlot(form, "erosionEdge");
  PropertyRow* erosion = setRow(form, "erosion");
  input::click(input::find(erosion, "menu"));
  choose({"Curve"});
  auto* keys = input::find<KeyEditor>(erosion);
  for (const auto& [key, number] : {std::pair(Qt::Key_PageUp, "0"), std::pair(Qt::Key_PageDown, "1")}) {
    keys->setFocus();
    input::press(key);
    const QList<QWidget*> fields = visible(erosion, NumberField::staticMetaObject, {});
    enter(fields.back(), number);
  }

  EXPECT_THAT(document().text(), Not(HasSubstr("expr")));
  const auto pictureAt = [&](double seconds) {
    preview().seek(seconds);
    return picture();
  };
  const QImage after = pictureAt(1.5);
  const int late = litPixels(pictureAt(0.8), after), early = litPixels(pictureAt(0.2), after);
  EXPECT_GT(early, 200);
  EXPECT_LT(late, early / 2);
}

}  // namespace
}  // namespace motes::editor
