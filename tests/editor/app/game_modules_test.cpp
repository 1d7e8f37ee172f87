// The editor, given a game's registry, treats the game's modules as it does its own.
#include <QTest>

#include "document/storage.h"
#include "editor/inspector/panels_fixture.h"
#include "inspector/property_row.h"
#include "motes/module.h"
#include "preview/preview.h"
#include "widgets/add_entries.h"

namespace motes::editor {
namespace {

const Catalog& gameCatalog() {
  static const Registry registry = [] {
    Registry game;
    game.add({.type = "updraft", .properties = {{"lift", 2.0F}}, .build = [](ModuleBuilder& particle) {
                particle.accelerate(vec({0.0F, particle.property("lift"), 0.0F}));
              }});
    return game;
  }();
  return catalogOf(registry);
}

using GameModules = PanelsFixture;

TEST_F(GameModules, AreAddedInspectedPlayedAndSaved) {
  const OpenedEffect opened = parseEffect(gameCatalog(), R"({"motes": 1, "emitters": [{"name": "a",
      "spawners": [{"type": "burst", "count": 1}], "initial": {"lifetime": 9, "speed": 0},
      "renderers": [{"type": "sprite"}]}]})",
                                          "");
  show(documents.emplace_back(std::make_unique<Document>(opened.effect.value(), QString(), gameCatalog())).get());

  const auto entries = blockEntries(*document, item("/emitters/0").tag, &window, {},
                                    [&](Tag tag) { document->select(Item::block(tag)); });
  const auto entry = std::ranges::find(entries, QString("Updraft"), &PaletteEntry::title);
  ASSERT_NE(entry, entries.end());
  entry->run();
  ASSERT_EQ(errors(), "");
  EXPECT_EQ(at("/emitters/0/modules/0/type"), R"("updraft")");
  EXPECT_TRUE(window.findChild<PropertyRow*>("lift"));

  Preview preview(*document);
  preview.setPlaying(false);
  preview.setActive(true);
  preview.setCamera(Camera::perspective({.eye = {0, 0, 30}}, 60, 1), false);
  const auto heightAfterASecond = [&] {
    document->waitUntilCompiled();
    preview.seek(1);
    EXPECT_TRUE(QTest::qWaitFor([&] { return preview.isSettled(); }, 60000));
    const auto sprites = preview.frame().list.sprites();
    return sprites.size() == 1 ? sprites[0].position.y : 0.0F;
  };
  EXPECT_NEAR(heightAfterASecond(), 1, 1e-3);
  document->setProperty(document->current().tag, "lift", numberValue(6));
  EXPECT_NEAR(heightAfterASecond(), 3, 1e-3);

  EXPECT_EQ(parseEffect(gameCatalog(), QByteArray::fromStdString(document->text()), "").effect, document->effect());
  EXPECT_FALSE(loadEffectFromMemory(document->text(), "")) << "the built-in catalog is as it was";
}

}  // namespace
}  // namespace motes::editor
