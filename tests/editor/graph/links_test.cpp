// Links and runs in the graph and the inspector.
#include <gmock/gmock.h>

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QDropEvent>
#include <QMimeData>
#include <QTemporaryDir>

#include "editor/app/window_fixture.h"
#include "editor/inspector/panels_fixture.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "inspector/property_row.h"
#include "library/library.h"
#include "widgets/color_picker.h"
#include "widgets/number_field.h"
#include "widgets/text_field.h"

namespace motes::editor {
namespace {

using namespace input;
using testing::HasSubstr;
using Kind = Socket::Kind;

constexpr const char* kHit = R"({"motes": 1,
  "parameters": {"power": {"type": "float", "default": 3, "max": 8}, "tint": {"type": "color"}},
  "emitters": [{"name": "ring", "spawners": [{"type": "burst", "count": {"param": "power"}}]}]})";

constexpr const char* kSpell = R"(
  "parameters": {"level": {"type": "float", "default": 2}},
  "emitters": [{"name": "missile", "spawners": [{"type": "rate"}], "events": [{"on": "death", "emitter": "dust"}]},
               {"name": "dust"}, {"name": "smoke", "duration": 1, "spawners": [{"type": "rate"}]}],
  "links": [{"name": "hit", "file": "hit.json"}])";

class GraphLinks : public PanelsFixture {
 protected:
  GraphLinks() {
    writeBytes(folder.filePath("hit.json"), kHit);
    open(kSpell, folder.filePath("spell.json"));
    graph->setFocus();
  }

  [[nodiscard]] const Node& node(const char* pointer) const { return *graph->diagram().find(item(pointer)).node; }
  [[nodiscard]] QPointF header(const char* pointer) const {
    return graph->toView(node(pointer).box.topLeft() + QPointF(60, 14));
  }
  [[nodiscard]] QPointF port(Kind kind, const char* pointer, const char* property = "") const {
    const Port* found = graph->diagram().find(Socket{kind, item(pointer), property});
    if (!found) throw std::out_of_range(property);
    return graph->toView(found->position);
  }
  [[nodiscard]] bool hasRow(const char* name) const {
    return !visible(inspector, PropertyRow::staticMetaObject, name).isEmpty();
  }

  void drop(const QString& file, QPointF point) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    QDragEnterEvent enter(point.toPoint(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(graph, &enter);
    QDropEvent release(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    if (enter.isAccepted()) QApplication::sendEvent(graph, &release);
    settle();
  }

  QTemporaryDir folder;
  const QPointF empty{800, 620};
  const char* const event = "/emitters/0/events/0";
};

TEST_F(GraphLinks, AnEventPlaysALinkOrAnEmitterWithSpawnersAndSpawnsIntoAnyOther) {
  drag(graph, port(Kind::EventOut, event, "emitter"), header("/links/0"));
  EXPECT_EQ(at(event), R"({"on":"death","play":"hit"})");
  drag(graph, port(Kind::EventOut, event, "play"), header("/emitters/2"));
  EXPECT_EQ(at(event), R"({"on":"death","play":"smoke"})");
  document->setProperty(item(event).tag, "attach", true);
  drag(graph, port(Kind::EventOut, event, "play"), header("/emitters/1"));
  EXPECT_EQ(at(event), R"({"emitter":"dust","on":"death"})");

  click(graph, graph->toView(graph->diagram().pathOf(graph->diagram().wires.at(0)).pointAtPercent(0.5)),
        Qt::RightButton);
  choose({"Play it instead"});
  EXPECT_EQ(at(event), R"({"on":"death","play":"dust"})");
  drag(graph, port(Kind::EventOut, event, "play"), empty);
  search("play a new");
  EXPECT_EQ(at("/emitters/0/events/0/play"), at("/emitters/3/name"));
  drag(graph, port(Kind::EventOut, event, "play"), empty - QPointF(400, 0));
  search("link");
  search("hit");
  EXPECT_EQ(at(event), R"({"on":"death","play":"hit2"})");
  EXPECT_EQ(errors(), "");
}

TEST_F(GraphLinks, RunOptionsShowOnlyWithPlayAndNeverContradictOneAnother) {
  document->select(item(event));
  settle();
  EXPECT_FALSE(hasRow("attach") || hasRow("parentColor"));
  pick(find<QComboBox>(find(inspector, "play")), "hit");
  EXPECT_TRUE(hasRow("attach") && hasRow("count") && hasRow("signal") && !hasRow("endWithParent"));
  pick(find<QComboBox>(find(inspector, "parentColor")), "Live");
  EXPECT_EQ(at(event), R"({"attach":true,"on":"death","parentColor":"live","play":"hit"})");
  click(find<QCheckBox>(find(inspector, "attach")));
  EXPECT_EQ(at(event), R"({"on":"death","parentColor":"birth","play":"hit"})");
  EXPECT_EQ(errors(), "");
}

TEST_F(GraphLinks, ItsParametersArePortsAndRows) {
  drag(graph, port(Kind::ValueOut, "/parameters/level"), port(Kind::ValueIn, "/links/0", "parameters/power"));
  EXPECT_EQ(at("/links/0/parameters"), R"({"power":{"param":"level"}})");
  document->select(item("/parameters/level"));
  settle();
  enter(find<TextField>(find(inspector, "name")), "rank");
  EXPECT_EQ(at("/links/0/parameters"), R"({"power":{"param":"rank"}})");
  drag(graph, port(Kind::ValueIn, "/links/0", "parameters/power"), empty);
  EXPECT_EQ(at("/links/0/parameters"), "");
  drag(graph, port(Kind::ValueIn, "/links/0", "parameters/tint"), empty);
  search("parameter");
  EXPECT_EQ(at("/links/0/parameters"), R"({"tint":{"param":"tint"}})");
  EXPECT_EQ(at("/parameters/tint/type"), R"("color")");
  undo();

  click(graph, header("/links/0"));
  EXPECT_TRUE(find<ColorButton>(find(inspector, "tint")));
  EXPECT_EQ(find<NumberField>(find(inspector, "power"))->value(), 3);
  enter(find<NumberField>(find(inspector, "power")), "50");
  EXPECT_EQ(at("/links/0/parameters"), R"({"power":8})");
  EXPECT_EQ(errors(), "");

  writeBytes(folder.filePath("hit.json"), QByteArray(kHit).replace("power", "force"));
  document->reloadAssets();
  EXPECT_THAT(errors(), HasSubstr("power"));
  EXPECT_TRUE(hasRow("force"));
  click(find(inspector, "removeBinding"));
  EXPECT_EQ(errors(), "");
}

TEST_F(GraphLinks, AreRenamedCopiedAndRemovedWithTheirEvents) {
  document->setProperty(item(event).tag, "play", std::string("hit"));
  click(graph, header("/links/0"));
  press(Qt::Key_F2);
  type("boom");
  press(Qt::Key_Return);
  EXPECT_EQ(at("/links/0"), R"({"file":"hit.json","id":"hit","name":"boom"})");
  EXPECT_EQ(at(event), R"({"on":"death","play":"boom"})");

  click(graph, header("/links/0"));
  press(Qt::Key_D, Qt::ControlModifier);
  EXPECT_EQ(at("/links/1"), R"({"file":"hit.json","name":"boom2"})");
  press(Qt::Key_Delete);
  document->select(item("/emitters/0"));
  press(Qt::Key_C, Qt::ControlModifier);
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(at("/links/1"), "") << "the copy plays the same link";
  document->select(item("/links/0"));
  press(Qt::Key_Delete);
  EXPECT_EQ(at("/emitters/0/events") + at("/links"), "");

  open(R"("emitters": [{"name": "boom"}])", folder.filePath("deep/other.json"));
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(at("/emitters/1/events/0/play"), R"("boom2")");
  EXPECT_EQ(at("/links/0/file"), R"("../hit.json")");
  EXPECT_EQ(errors(), "");
}

TEST_F(GraphLinks, ADuplicatedEventPlaysTheDuplicatedLink) {
  document->setProperty(item(event).tag, "play", std::string("hit"));
  document->select({item("/emitters/0"), item("/links/0")});
  press(Qt::Key_D, Qt::ControlModifier);
  EXPECT_EQ(at("/emitters/3/events/0/play"), R"("hit2")");
  EXPECT_EQ(errors(), "");
}

TEST_F(GraphLinks, ADroppedEffectIsLinkedUnlessItCantBe) {
  drop(folder.filePath("hit.json"), graph->toView(graph->diagram().find(item(event)).row->box.center()));
  EXPECT_EQ(at("/links/1"), R"({"file":"hit.json","name":"hit2"})");
  EXPECT_EQ(at(event), R"({"on":"death","play":"hit2"})");

  writeBytes(folder.filePath("loop.json"), R"({"motes": 1, "links": [{"name": "s", "file": "spell.json"}]})");
  drop(folder.filePath("loop.json"), empty);
  EXPECT_THAT(graph->refusal().toStdString(), HasSubstr("within itself"));
  writeBytes(folder.filePath("package.json"), "{}");
  drop(folder.filePath("package.json"), empty);
  EXPECT_THAT(graph->refusal().toStdString(), HasSubstr("can't be linked"));
  EXPECT_EQ(steps(), 1);
}

TEST_F(GraphLinks, ALibraryEffectIsCopiedAndReplacesNothing) {
  const QString library = libraryFolder() + "/muzzle-flash.json";
  drop(library, empty);
  drop(library, empty);
  EXPECT_EQ(at("/links/2/file"), R"("muzzle-flash.json")");
  EXPECT_EQ(readBytes(folder.filePath("muzzle-flash.json")), readBytes(library));
  writeBytes(folder.filePath("muzzle-flash.json"), kHit);
  drop(library, empty);
  EXPECT_EQ(at("/links/3/file"), R"("muzzle-flash-2/muzzle-flash.json")");
  EXPECT_EQ(readBytes(folder.filePath("muzzle-flash.json")), kHit);
}

TEST_F(GraphLinks, AProblemInALinkedFileShowsAgainstTheLink) {
  writeBytes(folder.filePath("hit.json"), R"({"motes": 1, "links": [{"name": "in", "file": "inner.json"}]})");
  writeBytes(folder.filePath("inner.json"), R"({"motes": 1, "emitters": [{"name": "e", "capacity": -1}]})");
  document->reloadAssets();
  EXPECT_THAT(errors(), HasSubstr("in inner.json: "));
  EXPECT_TRUE(node("/links/0").problems.isError);
  EXPECT_FALSE(node("/emitters/0").problems.isError);
}

}  // namespace
}  // namespace motes::editor
