#include "library/library.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QListWidget>
#include <QUndoStack>

#include "document/node_groups.h"
#include "editor/app/window_fixture.h"
#include "library/library_panel.h"
#include "motes/world.h"

namespace motes::editor {
namespace {

class Library : public WindowTest {
 protected:
  void doubleClick(const QString& title) {
    auto* list = find<QListWidget>("libraryList");
    find<QLineEdit>("librarySearch")->clear();
    QTest::keyClicks(find<QLineEdit>("librarySearch"), title);
    const QPoint at = list->visualItemRect(list->findItems(title, Qt::MatchExactly).at(0)).center();
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, at);
    QTest::mouseDClick(list->viewport(), Qt::LeftButton, {}, at);
  }
};

TEST_F(Library, ShowsThumbnailsAndOpensAnEffect) {
  start();
  find<QDockWidget>("libraryDock")->raise();
  const auto* list = find<QListWidget>("libraryList");
  const auto thumbnail = [&] { return list->item(0)->data(Qt::UserRole).value<QImage>(); };
  ASSERT_TRUE(eventually([&] { return list->count() > 0 && !thumbnail().isNull(); }));
  const QImage picture = thumbnail();
  int brightest = 0;
  for (int i = 0; i < picture.width() * picture.height(); ++i) {
    brightest = std::max(brightest, qGray(picture.pixel(i % picture.width(), i / picture.width())));
  }
  EXPECT_GT(brightest, 100);
  doubleClick("Fireworks");
  EXPECT_EQ(file().title(), "fireworks.json");
}

TEST_F(Library, AnEmitterBecomesATemplateWithItsChildrenAndValues) {
  start(R"({"motes": 1, "parameters": {"power": {"type": "float", "default": 2}, "unused": {"type": "float"}},
      "values": {"base": {"expr": "power * 2"}, "fast": {"ref": "base"}},
      "emitters": [{"name": "a", "initial": {"speed": {"ref": "fast"}}, "events": [{"on": "death", "emitter": "b"}]},
                   {"name": "b"}, {"name": "unrelated"}]})");
  find<QDockWidget>("libraryDock")->raise();
  document().select(Item::block(emitter().settings.tag));
  expectDialog([](QWidget* dialog) {
    QTest::keyClicks(dialog->findChild<QLineEdit*>(), "Mine");
    QTest::keyClick(dialog, Qt::Key_Return);
  });
  click("saveTemplate");
  doubleClick("Mine");
  settle();
  EXPECT_FALSE(document().isBroken());
  ASSERT_EQ(document().effect().emitters.size(), 5U);
  EXPECT_EQ(emitter(3).events.at(0).find("emitter")->data, PropertyData(std::string("b2")));
  EXPECT_EQ(emitter(3).initial.find("speed")->data, PropertyData(Value{ValueRef{"fast2"}}));
  EXPECT_EQ(document().effect().parameters.size(), 2U);
  EXPECT_EQ(document().currentEmitter(), emitter(3).settings.tag);
  EXPECT_EQ(document().undoStack()->count(), 1);
  QDir(userTemplateFolder()).removeRecursively();
}

TEST_F(Library, ATemplateKeepsItsGroups) {
  start(R"({"motes": 1, "values": {"v": 1},
      "emitters": [{"name": "a", "initial": {"speed": {"ref": "v"}}}, {"name": "b"}, {"name": "left"}],
      "editor": {"groups": [{"name": "Core", "emitters": ["a", "b", "left"], "values": ["v"]}],
                 "collapsed": {"emitters": ["b"]}}})");
  ASSERT_EQ(saveTemplate(document(), {emitter(0).settings.tag, emitter(1).settings.tag}, "Mine"), QString());
  EXPECT_EQ(addEmittersOf(emitterTemplates(builtinCatalog()).at(0), document()), QString());
  QDir(userTemplateFolder()).removeRecursively();

  using enum NodeName::Kind;
  const std::vector<NodeGroup> groups = groupsOf(document().effect().editor);
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_EQ(groups[0].members.size(), 4U);
  EXPECT_EQ(groups[1].name, "Core2");
  EXPECT_EQ(groups[1].members, (std::set<NodeName>{{Emitter, "a2"}, {Emitter, "b2"}, {Value, "v2"}}));
  EXPECT_EQ(collapsedNodes(document().effect().editor), (std::set<NodeName>{{Emitter, "b"}, {Emitter, "b2"}}));
}

TEST(Templates, EachLoadsCleanlyAndSpawns) {
  const QList<LibraryEntry> templates = emitterTemplates(builtinCatalog());
  ASSERT_GE(templates.size(), 10);
  for (const LibraryEntry& entry : templates) {
    const Result<Effect> effect = loadEffectFromMemory(entry.bytes.toStdString(), entry.path.toStdString());
    ASSERT_TRUE(effect) << effect.error().message();
    EXPECT_TRUE(effect->warnings().empty()) << effect->warnings()[0].message();
    EXPECT_EQ(Error{checkAssets(*effect)}.message(), "");
    World world;
    world.play(*effect);
    world.update(0.2);
    EXPECT_GT(world.particleCount(), 0U) << entry.path.toStdString();
  }
}

TEST_F(Library, FollowsAFileThatChanges) {
  const QString file = userTemplateFolder() + "/own/template.json";
  writeBytes(file, R"({"motes": 1, "name": "Before", "emitters": [{"name": "old"}]})");
  start();
  find<QDockWidget>("libraryDock")->raise();
  find<LibraryPanel>()->showTemplates();
  const LibraryEntry stale = emitterTemplates(builtinCatalog()).at(0);
  writeBytes(file, R"({"motes": 1, "name": "After", "emitters": [{"name": "new"}]})");
  EXPECT_EQ(addEmittersOf(stale, document()), QString());
  EXPECT_EQ(emitter(2).name(), "new");
  EXPECT_TRUE(eventually([&] { return find<QListWidget>("libraryList")->item(0)->text() == "After"; }));
  QDir(userTemplateFolder()).removeRecursively();
}

}  // namespace
}  // namespace motes::editor
