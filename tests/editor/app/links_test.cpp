// Effects made of effects, in the real window.
#include <QDir>
#include <QListWidget>
#include <QMimeData>
#include <QUndoStack>

#include "document/links.h"
#include "editor/app/window_fixture.h"
#include "editor/widgets/input.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "library/library.h"
#include "library/library_panel.h"
#include "timeline/timeline.h"
#include "viewport/viewport.h"
#include "widgets/color_picker.h"
#include "widgets/number_field.h"

namespace motes::editor {
namespace {

constexpr const char* kDots = R"({"motes": 1, "emitters": [{"name": "dots", "spawners": [{"type": "burst", "count": 3}],
  "initial": {"lifetime": 5}, "renderers": [{"type": "sprite"}]}]})";
constexpr const char* kOuter = R"json({"motes": 1, "parameters": {"wait": {"type": "float", "default": 1}},
  "emitters": [{"name": "own", "delay": {"param": "wait"}, "position": {"expr": "vec3(wait, 2, 0)"}, "spawners": [{"type": "rate"}]}],
  "links": [{"name": "part", "file": "part.json"}]})json";

class WindowLinks : public WindowTest {
 protected:
  [[nodiscard]] GraphView* graph() const { return find<GraphView>(); }
  [[nodiscard]] const Block& link() const { return document().effect().links.at(0); }
  [[nodiscard]] const Node& node(const Block& block) const {
    return *graph()->diagram().find(Item::block(block.tag)).node;
  }
  [[nodiscard]] QPointF header(const Block& block) const {
    return graph()->toView(node(block).box.topLeft() + QPointF(60, 14));
  }
  [[nodiscard]] bool plays(const char* emitter) const {
    return document().compiled()->findEmitter(emitter).has_value();
  }

  void activate() {
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get(), input::kPatienceMs));
  }
  void fromMenu(const Block& block, const QString& entry) {
    activate();
    graph()->frameAll();
    input::click(graph(), header(block), Qt::RightButton);
    input::choose({entry});
  }
};

TEST_F(WindowLinks, ASpellIsBuiltFromNothingAndVaried) {
  launch({});
  click("new");
  preview().setPlaying(false);
  activate();
  input::click(graph(), graph()->toView(node(emitter().settings).rows[0].box.center()));
  input::enter(input::find<NumberField>(input::find(find<Inspector>(), "rate")), "1");
  input::click(graph(), graph()->toView(node(emitter().settings).rows.back().box.center()));
  input::search("death");
  input::search("link");
  input::search("ice burst");
  settle();
  EXPECT_EQ(givenText(emitter().events[0], "play"), "ice-burst");
  EXPECT_TRUE(plays("ice-burst/spikes"));

  expectFileDialog(path("lance.json"));
  click("save");
  EXPECT_EQ(givenText(link(), "file"), "ice-burst.json");
  EXPECT_EQ(readBytes(path("ice-burst.json")), readBytes(libraryFolder() + "/ice-burst.json"));
  EXPECT_FALSE(file().isModified());

  expectMessage("tint", QMessageBox::Yes);
  expectDialog([](QWidget* dialog) {
    for (QAbstractButton* button : qobject_cast<QMessageBox*>(dialog)->buttons()) {
      if (button->text() == "Save") input::click(button);
    }
  });
  expectFileDialog(path("fire.json"));
  click("makeVariant");
  preview().setPlaying(false);
  settle();
  EXPECT_EQ(document().path(), path("fire.json"));
  EXPECT_LT(readBytes(path("fire.json")).count('\n'), 10);
  EXPECT_EQ(document().current().tag, link().tag);
  EXPECT_TRUE(plays("lance/ice-burst/spikes"));
  activate();
  input::click(input::find<ColorButton>(input::find(find<Inspector>(), "tint")));
  input::enter(input::find(find<Inspector>(), "hex"), "ff5010");
  EXPECT_TRUE(bindingsOf(link()).find("tint"));

  activate();
  input::doubleClick(graph(), graph()->toView(node(link()).rows[0].box.center()));
  ASSERT_TRUE(eventually([&] { return document().path() == path("lance.json"); }));
}

TEST_F(WindowLinks, AChangeToALinkedFileShowsAtAnyDepth) {
  QDir(path("deep")).mkpath(".");
  writeBytes(path("deep/dots.json"), kDots);
  writeBytes(path("part.json"), R"({"motes": 1, "links": [{"name": "in", "file": "deep/dots.json"}]})");
  start(kOuter);
  ASSERT_TRUE(plays("part/in/dots"));
  writeBytes(path("deep/dots.json"), QByteArray(kDots).replace("dots", "specks"));
  EXPECT_TRUE(eventually([&] { return plays("part/in/specks"); }));
  QFile::remove(path("deep/dots.json"));
  EXPECT_TRUE(eventually([&] { return document().isBroken(); }));
  EXPECT_EQ(document().problems().at(0).item.tag, link().tag);
  writeBytes(path("deep/dots.json"), kDots);
  EXPECT_TRUE(eventually([&] { return plays("part/in/dots"); }));

  EXPECT_FALSE(file().save(path("deep/dots.json"), true).isEmpty()) << "the effect is made from it";
  EXPECT_EQ(file().save(path("deep/moved.json")), "");
  EXPECT_EQ(givenText(link(), "file"), "../part.json");
}

TEST_F(WindowLinks, ExtractingAndUnlinkingAreOneStepEach) {
  start();
  const std::string original = document().text();
  expectFileDialog(path());
  fromMenu(emitter().settings, "Extract to a file…");
  EXPECT_TRUE(graph()->refusal().contains("already there"));
  QDir(path("parts")).mkpath(".");
  expectFileDialog(path("parts/plume.json"));
  fromMenu(emitter().settings, "Extract to a file…");
  settle();
  EXPECT_TRUE(document().effect().emitters.empty());
  EXPECT_TRUE(plays("plume/jet") && plays("plume/puff"));
  fromMenu(link(), "Unlink");
  settle();
  EXPECT_TRUE(plays("jet") && plays("puff"));
  EXPECT_EQ(document().undoStack()->count(), 2);
  document().undoStack()->setIndex(0);
  EXPECT_EQ(document().text(), original);
}

TEST_F(WindowLinks, ALinkHasABarAndAGizmoAndWhatVariesIsLeftAlone) {
  writeBytes(path("part.json"), kDots);
  start(kOuter);
  auto* timeline = find<Timeline>();
  for (const int row : {0, 1}) {
    const double y = timeline->rowRect(row).center().y();
    dragMouse(timeline->viewport(), {timeline->xOf(2), y}, {timeline->xOf(3), y}, Qt::ControlModifier);
  }
  EXPECT_EQ(emitter().settings.find("delay")->data, PropertyData(Value{ParameterRef{"wait"}}));
  EXPECT_EQ(number(link(), "delay"), 1);
  EXPECT_EQ(subjectOf(builtinCatalog(), document().effect(), emitter().settings.tag)->position, glm::vec3(1, 2, 0));

  auto* viewport = find<Viewport>();
  settle();
  viewport->setCamera({.target = {0, 1, 0}, .yaw = 25, .pitch = 20, .distance = 8});
  const auto dragHandle = [&](const glm::vec3& by) {
    const glm::vec3 tip = viewport->gizmo().handle(0, viewport->projector()).at(1);
    dragMouse(viewport, viewport->projector().project(tip).value(), viewport->projector().project(tip + by).value(),
              Qt::ControlModifier);
  };
  dragHandle({1, 0, 0});
  EXPECT_EQ(number(link(), "position"), 1);
  viewport->setFocus();
  press(Qt::Key_R);
  dragHandle({1, 0, 0});
  EXPECT_GT(number(link(), "scale"), 1);
  EXPECT_EQ(number(link(), "scale", 1), 1);
  press(Qt::Key_E);
  dragHandle({0, -0.5, 1});
  EXPECT_NE(number(link(), "rotation"), 0);
}

TEST_F(WindowLinks, ALibraryCardIsDraggedAsItsFile) {
  start();
  find<LibraryPanel>()->refresh();
  auto* list = find<QListWidget>("libraryList");
  EXPECT_TRUE(list->dragEnabled());
  const std::unique_ptr<QMimeData> data(list->model()->mimeData({list->model()->index(0, 0)}));
  EXPECT_EQ(data->urls().value(0).toLocalFile(), libraryEffects(builtinCatalog()).at(0).path);
}

}  // namespace
}  // namespace motes::editor
