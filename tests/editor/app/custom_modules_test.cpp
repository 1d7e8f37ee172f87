// A designer's own modules, in the real window.
#include "document/custom_modules.h"

#include <gmock/gmock.h>

#include <QCheckBox>
#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QUndoStack>

#include "document/links.h"
#include "editor/app/window_fixture.h"
#include "editor/widgets/input.h"
#include "files/bundle.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "widgets/number_field.h"

namespace motes::editor {
namespace {

using testing::HasSubstr;

constexpr const char* kSmoke = R"({"motes": 1, "parameters": {"power": {"type": "float", "default": 1}},
  "values": {"rough": {"min": 1, "max": {"param": "power"}}},
  "emitters": [{"name": "smoke", "spawners": [{"type": "burst", "count": 60}],
    "initial": {"lifetime": 3, "speed": 1, "spread": 60},
    "modules": [{"type": "vortex", "strength": 4}, {"type": "noise", "strength": {"ref": "rough"}}, {"type": "drag"}],
    "renderers": [{"type": "sprite"}]}]})";

constexpr const char* kLift = R"({"motes": 1, "name": "Lift", "parameters": {"up": {"type": "float", "default": 2}},
  "emitters": [{"name": "e", "modules": [{"type": "gravity", "acceleration": {"expr": "up"}}]}]})";

class WindowModules : public WindowTest {
 protected:
  ~WindowModules() override { QDir(userModuleFolder()).removeRecursively(); }

  [[nodiscard]] GraphView* graph() const { return find<GraphView>(); }
  [[nodiscard]] const Block& module(int index) const { return emitter().modules.at(index); }
  [[nodiscard]] const NodeRow& row(int index) const {
    return *graph()->diagram().find(Item::block(module(index).tag)).row;
  }
  [[nodiscard]] QPointF middleOf(int index) const { return graph()->toView(row(index).box.center()); }

  void activate() {
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get(), input::kPatienceMs));
    graph()->frameAll();
  }
  void addFromMenu(const QString& words) {
    activate();
    const Node& node = *graph()->diagram().find(Item::block(emitter().settings.tag)).node;
    input::click(graph(), graph()->toView(node.rows.back().box.center()));
    input::search(words);
    settle();
  }
  static void write(const QString& file, const QByteArray& bytes) {
    ASSERT_TRUE(QDir().mkpath(QFileInfo(file).path()));
    writeBytes(file, bytes);
  }
};

TEST_F(WindowModules, RowsAreSavedAsAModuleThatIsThenAddedSetWiredAndOpened) {
  write(path("modules/lift.json"), kLift);
  start(kSmoke);
  goTo("0.5");
  const QImage before = picture();
  activate();
  input::click(graph(), middleOf(0));
  input::click(graph(), middleOf(1), Qt::LeftButton, Qt::ShiftModifier);
  const Node& value = *graph()->diagram().find(Item::value("rough")).node;
  input::click(graph(), graph()->toView(value.box.topLeft() + QPointF(60, 14)), Qt::LeftButton, Qt::ShiftModifier);
  input::click(graph(), middleOf(0), Qt::RightButton);
  expectDialog([&](QWidget* dialog) {
    auto* name = dialog->findChild<QLineEdit*>("moduleName");
    name->setText("Lift");
    EXPECT_THAT(dialog->findChild<QLabel*>("refusal")->text().toStdString(), HasSubstr("already there"));
    QTest::keyClick(name, Qt::Key_Return);
    name->setText("Swirl / Stir");
    dialog->findChild<QLineEdit*>("moduleHelp")->setText("Turns and roughens.");
    dialog->findChild<QLineEdit*>("Vortex › Strength")->setText("twist");
    dialog->findChild<QCheckBox*>("keepInLibrary")->click();
    QTest::keyClick(name, Qt::Key_Return);
  });
  input::choose({"Save as a module…"});
  ASSERT_TRUE(eventually([&] { return emitter().modules.size() == 2; }));
  EXPECT_EQ(readBytes(path("modules/lift.json")), kLift);
  EXPECT_EQ(readBytes(path("modules/swirl-stir.json")), readBytes(userModuleFolder() + "/swirl-stir.json"));
  EXPECT_EQ(givenText(module(0), "file"), "modules/swirl-stir.json");
  EXPECT_EQ(row(0).title, "Swirl / Stir");
  EXPECT_TRUE(document().effect().values.empty());
  EXPECT_EQ(document().undoStack()->count(), 1);
  document().select(Item{});
  EXPECT_EQ(picture(), before);

  addFromMenu("roughens");
  EXPECT_EQ(givenText(module(2), "file"), "modules/swirl-stir.json");
  auto* twist = input::find<NumberField>(input::find(find<Inspector>(), "twist"));
  EXPECT_EQ(twist->value(), 4);
  input::enter(twist, "7");
  EXPECT_EQ(bindingsOf(module(2), "inputs").properties, (std::vector<Property>{{"twist", numberValue(7)}}));
  graph()->setFocus();
  input::press(Qt::Key_Return);
  graph()->frameAll();
  const auto port = [&](const Socket& socket) { return graph()->toView(graph()->diagram().find(socket)->position); };
  input::drag(graph(), port({Socket::Kind::ValueOut, Item::block(document().effect().parameters[0].block.tag)}),
              port({Socket::Kind::ValueIn, Item::block(module(2).tag), "parameters/power"}));
  EXPECT_TRUE(bindingsOf(module(2), "inputs").find("power"));
  settle();
  EXPECT_FALSE(document().isBroken());

  input::doubleClick(graph(), middleOf(0));
  EXPECT_EQ(document().path(), path("modules/swirl-stir.json"));
  settle();
  EXPECT_FALSE(document().isBroken());
}

TEST_F(WindowModules, OneFromTheLibraryIsCopiedBesideTheEffectAndItsChangesAreFollowed) {
  write(userModuleFolder() + "/lift.json", kLift);
  start(kSmoke);
  addFromMenu("lift");
  EXPECT_EQ(givenText(module(3), "file"), "modules/lift.json");
  EXPECT_EQ(readBytes(path("modules/lift.json")), kLift);
  EXPECT_FALSE(document().isBroken());
  const Result<files::Bundle> exported =
      files::gather(document().effect(), document().catalog(), document().folder().toStdString());
  ASSERT_TRUE(exported && exported->assets.size() == 1);
  EXPECT_EQ(exported->assets[0].path, "modules/lift.json");

  write(path("modules/lift.json"), QByteArray(kLift).replace("Lift", "Hoist").replace(R"("up"})", R"("upp"})"));
  ASSERT_TRUE(eventually([&] { return document().isBroken(); }));
  EXPECT_EQ(row(3).title, "Hoist");
  EXPECT_THAT(row(3).problems.text.toStdString(), HasSubstr("lift.json: "));
  EXPECT_THAT(row(3).problems.text.toStdString(), HasSubstr(R"(did you mean "up")"));
  EXPECT_FALSE(row(0).problems.isError);
}

}  // namespace
}  // namespace motes::editor
