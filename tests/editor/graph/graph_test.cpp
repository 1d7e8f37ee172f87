#include <gmock/gmock.h>

#include <QApplication>
#include <QUndoStack>
#include <QWheelEvent>

#include "editor/inspector/panels_fixture.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "graph/problems_list.h"
#include "inspector/inspector.h"
#include "inspector/property_row.h"

namespace motes::editor {
namespace {

using namespace input;
using testing::HasSubstr;
using Kind = Socket::Kind;

constexpr const char* kEffect = R"(
  "parameters": {"power": {"type": "float", "default": 2}, "tint": {"type": "color"}},
  "values": {"base": {"min": 1, "max": 2}, "boost": {"math": "multiply", "a": {"ref": "base"}, "b": 3}},
  "emitters": [
    {"name": "stars", "modules": [{"type": "size", "value": {"ref": "boost"}}],
     "renderers": [{"type": "sprite", "texture": "art/star.png"}]},
    {"name": "rocket", "spawners": [{"type": "rate"}], "modules": [{"type": "gravity"}, {"type": "drag"}],
     "events": [{"on": "death", "emitter": "stars"}]}])";

class GraphTest : public PanelsFixture {
 protected:
  GraphTest() {
    open(kEffect, "/project/effects/first.json");
    graph->setFocus();
  }

  [[nodiscard]] const Node& node(const Item& item) const { return *graph->diagram().find(item).node; }
  [[nodiscard]] const NodeRow& row(const std::string& pointer) const {
    return *graph->diagram().find(item(pointer)).row;
  }
  [[nodiscard]] QPointF header(const Item& item) const {
    return graph->toView(node(item).box.topLeft() + QPointF(60, 14));
  }
  [[nodiscard]] QPointF middle(const QRectF& box) const { return graph->toView(box.center()); }
  [[nodiscard]] QPointF port(const Socket& socket) const {
    return graph->toView(graph->diagram().find(socket)->position);
  }
  [[nodiscard]] QPointF output(const Item& item) const { return port({Kind::ValueOut, item}); }

  void expectNoOverlap() const {
    for (const Node& a : graph->diagram().nodes) {
      for (const Node& b : graph->diagram().nodes)
        EXPECT_TRUE(&a == &b || !a.box.intersects(b.box)) << a.name << b.name;
    }
  }

  const QPointF empty{800, 620};
};

TEST_F(GraphTest, LaysOutAFileWithoutChangingIt) {
  expectNoOverlap();
  EXPECT_LT(node(Item::value("base")).box.right(), node(Item::value("boost")).box.left());
  EXPECT_LT(node(Item::value("boost")).box.right(), node(item("/emitters/1")).box.left());
  EXPECT_LT(node(item("/emitters/1")).box.right(), node(item("/emitters/0")).box.left());
  EXPECT_EQ(graph->diagram().wires.size(), 3U);
  click(graph, header(item("/emitters/0")));
  EXPECT_EQ(document->current(), item("/emitters/0"));
  EXPECT_EQ(steps(), 0);
  EXPECT_EQ(at("/editor"), "");
}

TEST_F(GraphTest, LaysOutRingsAndCycles) {
  open(R"("values": {"a": {"ref": "b"}, "b": {"expr": "a + b"}}, "emitters": [
    {"name": "x", "events": [{"on": "death", "emitter": "y"}, {"on": "birth", "emitter": "x"}]},
    {"name": "y", "events": [{"on": "death", "emitter": "x"}, {"on": "death", "emitter": "nobody"}]}])");
  expectNoOverlap();
  EXPECT_EQ(graph->diagram().wires.size(), 6U);
}

TEST_F(GraphTest, PansZoomsAndFrames) {
  const QPointF under = graph->toGraph({300, 200});
  QWheelEvent wheel({300, 200}, {}, {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(graph, &wheel);
  EXPECT_GT(QLineF(graph->toView({0, 0}), graph->toView({100, 0})).length(), 150);
  drag(graph, empty, empty - QPointF(700, 0), {}, Qt::MiddleButton);
  EXPECT_LT(QLineF(graph->toView(under), {-400, 200}).length(), 1.5);
  press(Qt::Key_A);
  const QRectF all = graph->diagram().bounds();
  EXPECT_TRUE(QRectF(graph->rect()).contains(QRectF(graph->toView(all.topLeft()), graph->toView(all.bottomRight()))));
}

TEST_F(GraphTest, BoxedNodesMoveTogetherInOneStep) {
  const QRectF base = node(Item::value("base")).box, rocket = node(item("/emitters/1")).box;
  drag(graph, graph->toView(base.topLeft() - QPointF(14, 8)),
       graph->toView(node(Item::value("boost")).box.topLeft() + QPointF(20, 10)));
  EXPECT_THAT(document->selection(), testing::IsSupersetOf({Item::value("base"), Item::value("boost")}));
  const QPointF from = header(Item::value("boost"));
  drag(graph, from, from + QPointF(0, 400));
  EXPECT_EQ(node(Item::value("base")).box, base.translated(0, 400));
  EXPECT_EQ(node(item("/emitters/1")).box, rocket);
  EXPECT_EQ(steps(), 1);

  hold(graph, from + QPointF(0, 400), empty);
  press(Qt::Key_Escape);
  release(graph, empty);
  EXPECT_EQ(node(Item::value("base")).box, base.translated(0, 400));
  EXPECT_EQ(steps(), 1);
  click(find(graph, "layout"));
  EXPECT_EQ(at("/editor"), "");
}

TEST_F(GraphTest, RowsAreAddedDraggedSwitchedAndRemoved) {
  click(graph, middle(node(item("/emitters/1")).rows.back().box));
  search("spin");
  EXPECT_EQ(document->current(), item("/emitters/1/modules/2"));
  drag(graph, middle(row("/emitters/1/modules/2").box), middle(row("/emitters/1/modules/0").box) - QPointF(0, 5));
  click(graph, middle(row("/emitters/1/modules/1").switchBox()));
  drag(graph, middle(row("/emitters/1/modules/2").box), header(item("/emitters/0")));
  EXPECT_EQ(at("/emitters/1/modules"), R"([{"speed":90,"type":"spin"},{"enabled":false,"type":"gravity"}])");
  EXPECT_EQ(at("/emitters/0/modules/0"), R"({"type":"drag"})");
  click(graph, middle(row("/emitters/0/modules/0").removerBox()));
  EXPECT_EQ(at("/emitters/0/modules/0/type"), R"("size")");
  EXPECT_EQ(steps(), 5);
}

TEST_F(GraphTest, WorksFromTheKeyboard) {
  click(graph, header(item("/emitters/0")));
  press(Qt::Key_Left);
  for (int count = 0; count < 3; ++count) press(Qt::Key_Down);
  press(Qt::Key_M);
  press(Qt::Key_Down, Qt::ControlModifier);
  press(Qt::Key_Up);
  press(Qt::Key_Delete);
  EXPECT_EQ(at("/emitters/1/modules"), R"([{"enabled":false,"type":"gravity"}])");
  press(Qt::Key_Space);
  search("sphere");
  press(Qt::Key_E);
  type("3");
  press(Qt::Key_Return);
  EXPECT_EQ(at("/emitters/1/shape"), R"({"radius":3,"type":"sphere"})");
  press(Qt::Key_Escape);
  EXPECT_TRUE(graph->hasFocus());

  // A formula's field comes after its row's button.
  open(R"("emitters": [{"name": "a", "spawners": [{"type": "rate", "rate": {"expr": "1"}}]}])");
  click(graph, middle(row("/emitters/0/spawners/0").box));
  press(Qt::Key_E);
  type("2");
  press(Qt::Key_Return);
  EXPECT_EQ(at("/emitters/0/spawners/0/rate"), R"({"expr":"2"})");
}

TEST_F(GraphTest, EventsAreWiredToEmitters) {
  drag(graph, port({Kind::EventOut, item("/emitters/0")}), header(item("/emitters/0")));
  search("birth");
  EXPECT_EQ(at("/emitters/0/events"), R"([{"emitter":"stars","on":"birth"}])");
  drag(graph, port({Kind::EventOut, item("/emitters/0/events/0"), "emitter"}), empty);
  search("new");
  EXPECT_EQ(at("/emitters/0/events/0/emitter"), at("/emitters/2/name"));
  EXPECT_LT(QLineF(port({Kind::EmitterIn, item("/emitters/2")}), empty).length(), 2);
  drag(graph, port({Kind::EventOut, item("/emitters/1/events/0"), "emitter"}), header(item("/emitters/2")));
  EXPECT_EQ(at("/emitters/1/events/0/emitter"), at("/emitters/2/name"));
  EXPECT_EQ(steps(), 3);
}

TEST_F(GraphTest, AnEventAddedAsARowAsksForItsTarget) {
  click(graph, middle(node(item("/emitters/0")).rows.back().box));
  search("collision");
  search("rocket");
  EXPECT_EQ(at("/emitters/0/events"), R"([{"emitter":"rocket","on":"collision"}])");
}

TEST_F(GraphTest, ValuesAreWiredMovedAndDisconnected) {
  const Item power = item("/parameters/power"), initial = item("/emitters/1/initial"),
             drag1 = item("/emitters/1/modules/1");
  drag(graph, output(power), middle(row("/emitters/1/initial").box));
  search("speed");
  EXPECT_EQ(at("/emitters/1/initial"), R"({"speed":{"param":"power"}})");
  drag(graph, port({Kind::ValueIn, initial, "speed"}), middle(row("/emitters/1/modules/1").box));
  EXPECT_EQ(at("/emitters/1/initial"), R"({"speed":2})");
  EXPECT_EQ(at("/emitters/1/modules/1/rate"), R"({"param":"power"})");
  drag(graph, port({Kind::ValueIn, drag1, "rate"}), empty);
  EXPECT_EQ(at("/emitters/1/modules/1/rate"), "2");
  drag(graph, port({Kind::ValueIn, Item::value("boost"), {}, 1}), header(power));
  EXPECT_EQ(at("/values/boost/b"), R"({"param":"power"})");
  EXPECT_EQ(steps(), 4);
  EXPECT_EQ(graph->diagram().find(Socket{Kind::ValueOut, item("/parameters/tint")})->type, ValueType::Color);
}

TEST_F(GraphTest, AWrongLinkIsRefusedWithItsReason) {
  const Item tint = item("/parameters/tint");
  hold(graph, output(tint), middle(row("/emitters/1/modules/1").box));
  EXPECT_EQ(graph->refusal(), "Rate takes a number, and “tint” is a colour.");
  release(graph, middle(row("/emitters/1/modules/1").box));
  EXPECT_EQ(graph->refusal(), "Rate takes a number, and “tint” is a colour.");
  drag(graph, output(Item::value("boost")), port({Kind::ValueIn, Item::value("base"), {}, 0}));
  EXPECT_THAT(graph->refusal().toStdString(), HasSubstr("loop"));
  drag(graph, port({Kind::EventOut, item("/emitters/1")}), port({Kind::ValueIn, Item::value("base"), {}, 0}));
  EXPECT_THAT(graph->refusal().toStdString(), HasSubstr("goes to an emitter"));
  // The maths would take a colour, but the size that it feeds would not.
  drag(graph, output(tint), port({Kind::ValueIn, Item::value("boost"), {}, 1}));
  EXPECT_FALSE(graph->refusal().isEmpty());
  EXPECT_EQ(steps(), 0);
}

TEST_F(GraphTest, ADroppedWireOrARightClickOpensThePalette) {
  drag(graph, port({Kind::BlockIn, item("/emitters/1/modules/1")}), empty);
  search("curve");
  EXPECT_EQ(at("/values/rate"), R"({"curve":[[0,1],[1,1]]})");
  EXPECT_EQ(at("/emitters/1/modules/1/rate"), R"({"ref":"rate"})");
  drag(graph, output(item("/parameters/power")), {300, 600});
  search("formula");
  EXPECT_EQ(at("/values/formula"), R"({"expr":"power"})");
  EXPECT_FALSE(graph->diagram().wires[1].isDirect);
  click(graph, {1000, 450}, Qt::RightButton);
  search("emitter");
  EXPECT_EQ(document->current(), item("/emitters/2"));
  EXPECT_EQ(steps(), 3);
}

TEST_F(GraphTest, AWireIsRemovedFromItsMenu) {
  click(graph, graph->toView(graph->diagram().pathOf(graph->diagram().wires.back()).pointAtPercent(0.5)),
        Qt::RightButton);
  choose({"Disconnect"});
  EXPECT_EQ(at("/emitters/1/events"), "");
}

TEST_F(GraphTest, DuplicatesKeepTheirWiresAmongThemselves) {
  click(graph, header(item("/emitters/0")));
  click(graph, header(item("/emitters/1")), Qt::LeftButton, Qt::ShiftModifier);
  press(Qt::Key_D, Qt::ControlModifier);
  EXPECT_EQ(at("/emitters/3/events/0/emitter"), R"("stars2")");
  EXPECT_EQ(at("/emitters/2/modules/0/value"), R"({"ref":"boost"})");
  EXPECT_EQ(at("/emitters/2/id"), "");
  EXPECT_EQ(document->effect().values.size(), 2U);
  expectNoOverlap();
  press(Qt::Key_Delete);
  EXPECT_EQ(document->effect().emitters.size(), 2U);
  EXPECT_EQ(steps(), 2);
}

TEST_F(GraphTest, PastingIntoAnotherEffectBringsWhatItNeeds) {
  click(graph, header(item("/emitters/1")));
  press(Qt::Key_C, Qt::ControlModifier);
  open(R"("values": {"base": 7}, "emitters": [{"name": "rocket"}])", "/project/second.json");
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(at("/emitters/1/name"), R"("rocket2")");
  EXPECT_EQ(at("/emitters/2/renderers/0/texture"), R"("effects/art/star.png")");
  EXPECT_EQ(at("/values"),
            R"({"base":7,"base2":{"max":2,"min":1},"boost":{"a":{"ref":"base2"},"b":3,"math":"multiply"}})");
  EXPECT_EQ(at("/parameters"), "");
  EXPECT_EQ(steps(), 1);
  expectNoOverlap();
}

TEST_F(GraphTest, RowsAreCutAndPastedIntoAnotherEmitter) {
  click(graph, middle(row("/emitters/1/modules/0").box));
  click(graph, middle(row("/emitters/1/events/0").box), Qt::LeftButton, Qt::ControlModifier);
  press(Qt::Key_X, Qt::ControlModifier);
  click(graph, header(item("/emitters/0")));
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(at("/emitters/0/modules/1"), R"({"type":"gravity"})");
  EXPECT_EQ(at("/emitters/0/events/0/emitter"), R"("stars")");
  EXPECT_EQ(at("/emitters/1/modules"), R"([{"type":"drag"}])");
  EXPECT_EQ(document->effect().emitters.size(), 2U);
}

TEST_F(GraphTest, NotesAreWrittenResizedAndRemoved) {
  click(graph, {500, 500}, Qt::RightButton);
  search("note");
  type("Tune me");
  press(Qt::Key_Return, Qt::ControlModifier);
  const QPointF grip = middle(node(Item::note(0)).gripBox());
  drag(graph, grip, grip + QPointF(40, 20));
  ASSERT_EQ(document->effect().editor.notes.size(), 1U);
  EXPECT_EQ(document->effect().editor.notes[0].text, "Tune me");
  EXPECT_EQ(node(Item::note(0)).box.size(), QSizeF(240, 120));
  press(Qt::Key_Delete);
  EXPECT_TRUE(document->effect().editor.notes.empty());
}

TEST_F(GraphTest, AnErrorShowsOnItsNodeAndTheListJumpsToIt) {
  open(R"("emitters": [{"name": "a"}, {"name": "b", "modules": [{"type": "drag", "rate": -1}]}],
          "editor": {"emitters": {"a": [0, 0], "b": [4000, 3000]}})");
  EXPECT_THAT(errors(), HasSubstr("/emitters/1/modules/0/rate"));
  EXPECT_TRUE(row("/emitters/1/modules/0").problems.isError);
  EXPECT_TRUE(node(item("/emitters/1")).problems.isError);
  EXPECT_FALSE(node(item("/emitters/0")).problems.isError);
  ASSERT_EQ(problems->count(), 1);
  click(problems->viewport(), problems->visualItemRect(problems->item(0)).center());
  EXPECT_TRUE(graph->rect().contains(middle(row("/emitters/1/modules/0").box).toPoint()));
  EXPECT_TRUE(find<PropertyRow>(inspector, "rate")->isAncestorOf(QApplication::focusWidget()));
  type("1");
  press(Qt::Key_Return);
  EXPECT_EQ(errors(), "");
  EXPECT_EQ(problems->count(), 0);
}

TEST_F(GraphTest, APastedEventNeverSpawnsIntoAStrangerOfTheSameName) {
  click(graph, header(item("/emitters/1")));
  press(Qt::Key_C, Qt::ControlModifier);
  // The original is still the one that is meant after it has been edited.
  document->setProperty(item("/emitters/0").tag, "delay", numberValue(1));
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(at("/emitters/2/events/0/emitter"), R"("stars")");

  open(R"("emitters": [{"name": "stars"}])");
  for (const char* pasted : {"/emitters/1", "/emitters/3"}) {
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(at(pasted + QString("/events/0/emitter")), testing::MatchesRegex(R"("stars[23]")"));
  }

  // These read the same as the copied ones, but for what they use in the end.
  open(QString(kEffect).replace(R"({"min": 1, "max": 2})", "9").toStdString(), "/project/effects/second.json");
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(at("/emitters/2/events/0/emitter"), R"("stars2")");
  EXPECT_EQ(at("/emitters/3/modules/0/value"), R"({"ref":"boost2"})");
  EXPECT_EQ(at("/values/boost2/a"), R"({"ref":"base2"})");

  open(kEffect, "/project/effects/third.json");
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(document->effect().emitters.size(), 3U) << "an equal one is shared";
}

TEST_F(GraphTest, APasteBeyondTheLimitOfEmittersIsRefusedWithTheReason) {
  press(Qt::Key_A, Qt::ControlModifier);
  press(Qt::Key_C, Qt::ControlModifier);
  std::string emitters = R"({"name": "e0"})";
  for (int i = 1; i < 255; ++i) emitters += R"(, {"name": "e)" + std::to_string(i) + "\"}";
  open(R"("emitters": [)" + emitters + "]");
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(steps(), 0);
  EXPECT_THAT(graph->refusal().toStdString(), HasSubstr("limit of 256"));
}

}  // namespace
}  // namespace motes::editor
