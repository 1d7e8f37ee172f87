// Finding one's way in a graph of many nodes, and copying by a drag.
#include <gmock/gmock.h>

#include <QTest>

#include "editor/inspector/panels_fixture.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "graph/overview_painter.h"
#include "inspector/inspector.h"
#include "widgets/text_field.h"

namespace motes::editor {
namespace {

using namespace input;

class LargeGraphTest : public PanelsFixture {
 protected:
  /// The first is red and the second green. The last spawns into the first.
  void openEmitters(int count, const std::string& editor = "{}") {
    std::string emitters;
    for (int i = 0; i < count; ++i) {
      emitters +=
          QString(R"(%1{"name": "e%2", "spawners": [{"type": "burst", "count": 1}],
        "initial": {"color": [%3, %4, 0], "size": {"ref": "big"}}, "modules": [{"type": "drag"}, {"type": "gravity"}],
        "renderers": [{"type": "sprite", "texture": "builtin:%5"}] %6})")
              .arg(i > 0 ? "," : "")
              .arg(i)
              .arg(i == 0 ? 1 : 0)
              .arg(i == 0 ? 0 : 1)
              .arg(i == 7 ? "smoke" : "dot", i + 1 == count ? R"(, "events": [{"on": "death", "emitter": "e0"}])" : "")
              .toStdString();
    }
    open(R"("values": {"big": 1}, "emitters": [)" + emitters + R"(], "editor": )" + editor);
    graph->setFocus();
  }

  [[nodiscard]] const Node& node(int emitter) const {
    return *graph->diagram().find(item("/emitters/" + std::to_string(emitter))).node;
  }
  [[nodiscard]] QPointF header(int emitter) const {
    return graph->toView(node(emitter).box.topLeft() + QPointF(60, 14));
  }
  [[nodiscard]] QPointF middle(const QRectF& box) const { return graph->toView(box.center()); }
  [[nodiscard]] QPointF row(const std::string& pointer) const {
    return middle(graph->diagram().find(item(pointer)).row->box);
  }
  [[nodiscard]] const GroupFrame& group() const { return graph->diagram().groups.at(0); }
  [[nodiscard]] double zoom() const { return graph->toView({1, 0}).x() - graph->toView({0, 0}).x(); }
  [[nodiscard]] std::vector<QPointF> corners() const {
    std::vector<QPointF> all;
    std::ranges::transform(graph->diagram().nodes, std::back_inserter(all), &Node::corner);
    return all;
  }

  void makeGroup(const std::vector<int>& emitters, const QString& name) {
    click(graph, header(emitters[0]));
    for (std::size_t i = 1; i < emitters.size(); ++i)
      click(graph, header(emitters[i]), Qt::LeftButton, Qt::ShiftModifier);
    press(Qt::Key_G, Qt::ControlModifier);
    search(name);
  }
  void expectFrameClear() const {
    for (const Node& each : graph->diagram().nodes)
      EXPECT_EQ(each.box.intersects(group().box), each.group == 0) << each.name;
  }
};

TEST_F(LargeGraphTest, FromFarAwayEachEmitterShowsItsOwnPictureAndIsPickedWhole) {
  graph->setFixedSize(515, 470);
  openEmitters(12);
  press(Qt::Key_A);
  ASSERT_LT(zoom(), kOverviewZoom);
  const QSizeF shown = graph->diagram().bounds().size() * zoom();
  EXPECT_GT(std::min(shown.width() / 515, shown.height() / 470), 0.6) << "it should fill the panel both ways";
  ASSERT_TRUE(QTest::qWaitFor(
      [&] { return !graph->emitterPicture("e0").isNull() && !graph->emitterPicture("e1").isNull(); }, kPatienceMs));
  const QImage view = graph->grab().toImage();
  const auto colorOf = [&](int emitter) {
    return view.pixelColor((middle(node(emitter).box) + QPointF(0, 8)).toPoint());
  };
  EXPECT_GT(colorOf(0).red(), colorOf(0).green() + 60);
  EXPECT_GT(colorOf(1).green(), colorOf(1).red() + 60);

  click(graph, row("/emitters/3/modules/0"));
  EXPECT_EQ(document->current(), item("/emitters/3"));
  doubleClick(graph, middle(node(3).box));
  EXPECT_DOUBLE_EQ(zoom(), 1);
  EXPECT_EQ(steps(), 0);
}

TEST_F(LargeGraphTest, FindGoesToANodeOrToTheRowThatNamesSomething) {
  openEmitters(40);
  click(find(graph, "search"));
  search("e33");
  EXPECT_EQ(document->current(), item("/emitters/33"));
  EXPECT_TRUE(graph->rect().contains(header(33).toPoint()));
  press(Qt::Key_F, Qt::ControlModifier);
  search("smoke");
  EXPECT_EQ(document->current(), item("/emitters/7/renderers/0"));
  EXPECT_TRUE(graph->rect().contains(row("/emitters/7/renderers/0").toPoint()));
  openEmitters(3);
  EXPECT_TRUE(visible(graph, QWidget::staticMetaObject, "search").isEmpty());
}

TEST_F(LargeGraphTest, ANodeCollapsesKeepsItsWiresAndIsSavedSo) {
  openEmitters(3);
  const std::size_t wires = graph->diagram().wires.size();
  const std::vector<QPointF> before = corners();
  click(graph, middle(node(1).openerBox()));
  EXPECT_EQ(node(1).box.height(), Node::kHeaderHeight);
  EXPECT_EQ(graph->diagram().wires.size(), wires);
  EXPECT_EQ(corners(), before);
  click(graph, header(1));
  press(Qt::Key_F2);
  type("renamed");
  press(Qt::Key_Return);
  EXPECT_EQ(at("/editor/collapsed"), R"({"emitters":["renamed"]})");
  graph->setFocus();
  press(Qt::Key_C);
  EXPECT_GT(node(1).box.height(), 100);
  EXPECT_EQ(at("/editor/collapsed"), "");
}

TEST_F(LargeGraphTest, AGroupIsNamedMovedCollapsedAndFollowsItsMembers) {
  openEmitters(6);
  makeGroup({1, 4}, "Impact");
  EXPECT_EQ(at("/editor/groups"), R"([{"emitters":["e1","e4"],"name":"Impact"}])");
  expectFrameClear();
  press(Qt::Key_A);

  const QPointF first = node(1).corner(), apart = node(4).corner() - first;
  click(graph, middle(group().openerBox()));
  EXPECT_TRUE(node(1).isHidden && node(4).isHidden);
  EXPECT_EQ(group().box.size(), GroupFrame::kCardSize);
  drag(graph, middle(group().box), middle(group().box) + QPointF(40, 0));
  EXPECT_GT(node(1).corner().x(), first.x());
  click(graph, middle(group().openerBox()));
  EXPECT_EQ(node(4).corner() - node(1).corner(), apart);
  expectFrameClear();

  click(find(graph, "layout"));
  expectFrameClear();
  drag(graph, middle({node(2).box.topLeft(), QSizeF(150, 28)}), middle(node(4).box) - QPointF(30, 60));
  EXPECT_EQ(at("/editor/groups/0/emitters"), R"(["e1","e2","e4"])");
  press(Qt::Key_Delete);
  EXPECT_EQ(at("/editor/groups/0/emitters"), R"(["e1","e4"])");
  click(graph, middle(group().headerBox()), Qt::RightButton);
  choose({"Ungroup"});
  EXPECT_EQ(at("/editor/groups"), "");
  EXPECT_EQ(errors(), "");
}

TEST_F(LargeGraphTest, ACopyOfAWholeGroupIsAGroupAndCuttingLosesNone) {
  openEmitters(6, R"({"groups": [{"name": "Hit", "emitters": ["e1", "e2"]}], "collapsed": {"emitters": ["e2"]}})");
  document->select({item("/emitters/1"), item("/emitters/2")});
  press(Qt::Key_D, Qt::ControlModifier);
  const std::string both = R"([{"emitters":["e1","e2"],"name":"Hit"},{"emitters":["e6","e7"],"name":"Hit2"}])";
  EXPECT_EQ(at("/editor/groups"), both);
  EXPECT_EQ(at("/editor/collapsed"), R"({"emitters":["e2","e7"]})");
  EXPECT_FALSE(group().box.intersects(graph->diagram().groups.at(1).box));
  EXPECT_EQ(steps(), 1);
  press(Qt::Key_X, Qt::ControlModifier);
  EXPECT_EQ(graph->diagram().groups.size(), 1U);
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(at("/editor/groups"), both);

  document->select(item("/emitters/1"));
  press(Qt::Key_D, Qt::ControlModifier);
  EXPECT_EQ(document->effect().emitters.size(), 9U);
  EXPECT_EQ(at("/editor/groups"), both) << "a copy of a part is in none";
}

TEST_F(LargeGraphTest, WhatIsNotUnderstoodAmongGroupsIsKept) {
  openEmitters(4, R"({"groups": [7, {"name": "Old", "emitters": ["e0", "gone"], "by": "me"}], "collapsed": {"x": 1}})");
  makeGroup({1, 2}, "New");
  EXPECT_EQ(at("/editor/groups"),
            R"([{"by":"me","emitters":["e0","gone"],"name":"Old"},{"emitters":["e1","e2"],"name":"New"},7])");
  EXPECT_EQ(at("/editor/collapsed"), R"({"x":1})");
}

TEST_F(LargeGraphTest, NoEditOfRowsMovesAnotherNode) {
  openEmitters(6);
  const std::vector<QPointF> before = corners();
  const auto expectOnlyPushesBelow = [&](int grown) {
    for (std::size_t i = 0; i < before.size(); ++i) {
      const QPointF now = corners()[i];
      const bool isBelow = before[i].x() == node(grown).box.left() && before[i].y() > node(grown).box.top();
      EXPECT_TRUE(now == before[i] || (isBelow && now.x() == before[i].x())) << i;
    }
  };
  for (int count = 0; count < 2; ++count) drag(graph, row("/emitters/1/modules/0"), header(2));
  EXPECT_EQ(document->effect().emitters[2].modules.size(), 4U);
  expectOnlyPushesBelow(2);
  click(graph, graph->toView(graph->diagram().find(Item::value("big")).node->box.topLeft() + QPointF(60, 14)));
  enter(find<TextField>(find(inspector, "name")), "huge");
  expectOnlyPushesBelow(2);
  EXPECT_EQ(at("/editor"), "");
}

TEST_F(LargeGraphTest, CtrlAndDragCopiesNodesAndRows) {
  openEmitters(3);
  const QPointF corner = node(1).corner();
  click(graph, header(1));
  drag(graph, header(1), header(1) + QPointF(600, 400) * zoom(), Qt::ControlModifier);
  EXPECT_EQ(node(1).corner(), corner);
  EXPECT_EQ(node(3).corner(), corner + QPointF(600, 400));
  EXPECT_EQ(document->current(), item("/emitters/3"));
  EXPECT_EQ(steps(), 1);

  click(graph, row("/emitters/1/modules/0"));
  click(graph, row("/emitters/1/modules/1"), Qt::LeftButton, Qt::ShiftModifier);
  drag(graph, row("/emitters/1/modules/1"), header(0), Qt::ControlModifier);
  EXPECT_EQ(at("/emitters/0/modules"), R"([{"type":"drag"},{"type":"gravity"},{"type":"drag"},{"type":"gravity"}])");
  EXPECT_EQ(at("/emitters/1/modules"), R"([{"type":"drag"},{"type":"gravity"}])");
  EXPECT_EQ(steps(), 2);
}

}  // namespace
}  // namespace motes::editor
