// Everyday effects, made from a new one with no formula typed.
#include <gmock/gmock.h>

#include <QAction>
#include <cmath>

#include "document/operations.h"
#include "editor/inspector/panels_fixture.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "inspector/property_row.h"
#include "motes/world.h"
#include "widgets/number_field.h"

namespace motes::editor {
namespace {

using namespace input;

class RecipesTest : public PanelsFixture {
 protected:
  RecipesTest() {
    show(documents.emplace_back(std::make_unique<Document>(makeEffect())).get());
    select("/emitters/0");
  }

  void select(const std::string& pointer) {
    document->select(item(pointer));
    settle();
  }
  void addRow(const QString& text) {
    graph->setFocus();
    press(Qt::Key_Space);
    search(text);
  }
  void set(const char* property, const QString& text) {
    enter(find<NumberField>(find<PropertyRow>(inspector, property)), text);
  }
  void chooseForm(const char* property, const QStringList& path) {
    click(find(find<PropertyRow>(inspector, property), "menu"));
    choose(path);
  }
  std::vector<Particle> particlesAt(double time) {
    EXPECT_EQ(errors(), "");
    World world;
    const Handle instance = world.play(document->compiled().value());
    world.update(time);
    std::vector<Particle> particles;
    world.readParticles(instance, 0, particles);
    return particles;
  }
};

TEST_F(RecipesTest, ABeamAimsAtAPointAndStaysWhole) {
  addRow("beam");
  chooseForm("to", {"Parameter", "New point in the world"});
  EXPECT_EQ(at("/parameters/target"), R"({"default":[3,0,0],"type":"point"})");
  EXPECT_EQ(at("/emitters/0/modules/0/to"), R"({"param":"target"})");
  EXPECT_EQ(steps(), 2);
  set("points", "12");
  chooseForm("jitter", {"Pattern", "Pulse"});
  select("/emitters/0/initial");
  set("lifetime", "0.25");
  for (const double time : {0.1, 0.9}) EXPECT_EQ(particlesAt(time).size(), 12U) << time;
}

TEST_F(RecipesTest, AfterEnterALetterIsAShortcutAndNotTheFieldsNewText) {
  int plays = 0;
  auto* play = new QAction(&window);
  play->setShortcut(Qt::Key_P);
  window.addAction(play);
  const QObject listener;
  QObject::connect(play, &QAction::triggered, &listener, [&] { ++plays; });
  select("/emitters/0/initial");
  set("lifetime", "3");
  press(Qt::Key_P);
  EXPECT_EQ(plays, 1);
  auto* field = find<NumberField>(find<PropertyRow>(inspector, "lifetime"));
  EXPECT_EQ(field->text(), "3");

  click(field);
  type("pi/pi*4");
  press(Qt::Key_Return);
  EXPECT_EQ(plays, 1);
  EXPECT_EQ(at("/emitters/0/initial/lifetime"), "4");
}

TEST_F(RecipesTest, NewNodesComeIntoViewThoughTheyAreNotSelected) {
  const auto isInView = [&](const std::string& pointer) {
    const QRectF box = graph->diagram().find(item(pointer)).node->box;
    return QRectF(graph->rect()).contains(QRectF(graph->toView(box.topLeft()), graph->toView(box.bottomRight())));
  };
  addRow("beam");
  const double left = graph->toView(graph->diagram().bounds().topLeft()).x();
  drag(graph, {1100, 600}, {1100 - left + 60, 600}, {}, Qt::MiddleButton);
  chooseForm("to", {"Parameter", "New point in the world"});
  EXPECT_TRUE(isInView("/parameters/target"));

  const Node* emitter = graph->diagram().find(item("/emitters/0")).node;
  const auto port =
      std::ranges::find(emitter->ports, Socket::Kind::EventOut, [](const Port& each) { return each.socket.kind; });
  ASSERT_NE(port, emitter->ports.end());
  drag(graph, graph->toView(port->position), {1150, 690});
  search("death");
  EXPECT_TRUE(isInView("/emitters/1"));
}

TEST_F(RecipesTest, APickUpBurstsFlatWithLongAndShortRays) {
  addRow("upright");
  select("/emitters/0/spawners/0");
  click(find(inspector, "blockMenu"));
  choose({"Change to", "Burst"});
  select("/emitters/0/initial");
  chooseForm("normalSpeed", {"Pattern", "Alternate"});
  std::vector<long> centimetresASecond;
  for (const Particle& particle : particlesAt(0.2)) {
    EXPECT_NEAR(particle.position.z, 0, 1e-4);
    centimetresASecond.push_back(std::lround(100 * std::hypot(particle.velocity.x, particle.velocity.y)));
  }
  EXPECT_THAT(centimetresASecond, testing::UnorderedElementsAre(150, 150, 150, 150, 150, 90, 90, 90, 90, 90));
}

TEST_F(RecipesTest, ASizeAtBirthCanFollowTheSpeed) {
  select("/emitters/0/initial");
  document->setProperty(item("/emitters/0/initial").tag, "size",
                        Value{Curve{{{0, numberValue(0)}, {3, numberValue(6)}}, Over::Time}});
  settle();
  pick(find(inspector, "over"), "Over speed");
  EXPECT_NEAR(particlesAt(0.5).at(0).size, 3, 1e-3);
}

TEST_F(RecipesTest, AHomingRowsPortMakesAPointAndACollideRowSaysWhatItMeets) {
  open(R"("emitters": [{"name": "a", "modules": [{"type": "homing", "target": [1, 2, 3]},
      {"type": "collide", "useWorld": true}, {"type": "collide"}]}])");
  const auto rowOf = [&](const std::string& index) {
    return graph->diagram().find(item("/emitters/0/modules/" + index)).row;
  };
  EXPECT_EQ(rowOf("1")->summary, "world");
  EXPECT_EQ(rowOf("2")->summary, "plane");
  const QPointF port = graph->toView({rowOf("0")->box.left(), rowOf("0")->box.center().y()});
  drag(graph, port, port - QPointF(40, 0));
  search("target");
  search("point");
  EXPECT_EQ(at("/parameters/target"), R"({"default":[1,2,3],"type":"point"})");
  EXPECT_EQ(at("/emitters/0/modules/0/target"), R"({"param":"target"})");
  EXPECT_EQ(steps(), 1);
  EXPECT_EQ(errors(), "");
}

}  // namespace
}  // namespace motes::editor
