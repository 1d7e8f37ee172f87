// An edit to an effect's appearance keeps what has been played, and yet shows just what playing it again would.
#include <QImage>
#include <QTemporaryDir>

#include "authoring/math.h"
#include "authoring/summary.h"
#include "editor/app/window_fixture.h"
#include "library/library.h"

namespace motes::editor {
namespace {

constexpr double kTime = 0.5;

Scene sceneOf(Document& document) {
  document.waitUntilCompiled();
  EXPECT_FALSE(document.isBroken());
  return {.effect = document.compiled().value(), .prewarm = 0};
}

template <class Record>
std::string bytesOf(std::span<const Record> records) {
  return {reinterpret_cast<const char*>(records.data()), records.size_bytes()};
}

auto stateAndPicture(Simulation& simulation) {
  DrawList list;
  simulation.world().extract(Camera::perspective({.eye = {0, 3, 30}}, 60, 1), list);
  return std::pair(simulation.world().hash(simulation.instances()[0]),
                   hashText(bytesOf(list.sprites()) + bytesOf(list.meshes()) + bytesOf(list.ribbonPoints())));
}

/// Returns whether the edit needed no replay.
bool goesOnAfter(Document& document, const std::function<void()>& edit) {
  Simulation edited(1, {}), fresh;
  edited.load(sceneOf(document));
  edited.approach(kTime);
  edit();
  edited.load(sceneOf(document));
  const bool wentOn = edited.time() == kTime;
  fresh.load(sceneOf(document));
  // Then on, and back to a checkpoint from before the edit.
  for (const double time : {kTime, kTime + 0.1, kTime / 2}) {
    edited.approach(time);
    fresh.approach(time);
    EXPECT_EQ(stateAndPicture(edited), stateAndPicture(fresh)) << time;
  }
  return wentOn;
}

Document familyOf(const std::string& event) {
  const std::string text = R"({"motes": 1, "emitters": [
    {"name": "a", "spawners": [{"type": "rate", "rate": 90}], "initial": {"lifetime": 0.2, "speed": 2, "spread": 40},
     "modules": [{"type": "color"}, {"type": "gravity"}], "renderers": [{"type": "sprite"}, {"type": "trail"}],
     "events": [{"on": "death", "emitter": "b")" +
                           event + R"(}]},
    {"name": "b", "renderers": [{"type": "sprite"}]}]})";
  return Document(parseEffect(builtinCatalog(), text.c_str(), "test.json").effect.value());
}

const Value kRed{Constant{{1, 0, 0, 1}, 4}};

TEST(Replay, AStandInShowsAnEditOnThePresentParticlesUntilTheReplayArrives) {
  Document document = familyOf("");
  Simulation edited, fresh;
  edited.load(sceneOf(document));
  edited.approach(kTime);
  const std::size_t particles = edited.world().particleCount();
  // The second edit comes before the first has been played.
  for (const float size : {3.F, 4.F}) {
    const Tag initial = document.effect().emitters[0].initial.tag;
    document.setProperty(initial, "size", numberValue(size));
    document.setProperty(initial, "lifetime", numberValue(size / 10));
    document.setProperty(document.effect().emitters[0].spawners[0].tag, "rate", numberValue(size * 50));
    edited.load(sceneOf(document));
    ASSERT_FALSE(edited.approach(kTime, Simulation::Clock::now()));
    EXPECT_FALSE(edited.standIn(kTime + 1));
    Simulation standIn = edited.standIn(kTime).value();
    EXPECT_EQ(standIn.time(), kTime);
    EXPECT_EQ(standIn.world().particleCount(), particles);
    DrawList list;
    standIn.world().extract(Camera::perspective({.eye = {0, 3, 30}}, 60, 1), list);
    EXPECT_TRUE(std::ranges::any_of(list.sprites(), [&](const Sprite& sprite) { return sprite.width == size; }));
  }
  edited.approach(kTime);
  EXPECT_FALSE(edited.standIn(kTime));
  fresh.load(sceneOf(document));
  fresh.approach(kTime);
  EXPECT_NE(fresh.world().particleCount(), particles);
  EXPECT_EQ(stateAndPicture(edited), stateAndPicture(fresh));
}

TEST(Replay, AColourOrARendererNeedsNoReplay) {
  Document document = familyOf("");
  const EmitterDesc emitter = document.effect().emitters[1];
  EXPECT_TRUE(goesOnAfter(document, [&] { document.setProperty(emitter.renderers[0].tag, "tint", kRed); }));
  EXPECT_TRUE(goesOnAfter(document, [&] {
    document.edit("Add", [&](EffectDesc& effect) {
      effect.emitters[1].modules.push_back({"color", {{"value", kRed}}, {}, document.newTag()});
    });
  }));
}

TEST(Replay, AColourThatChildrenInheritDoes) {
  Document document = familyOf(R"(, "inheritColor": true)");
  const Tag color = document.effect().emitters[0].modules[0].tag;
  EXPECT_FALSE(goesOnAfter(document, [&] { document.setProperty(color, "value", kRed); }));
}

TEST(Replay, SoDoForcesAndTrails) {
  Document document = familyOf("");
  const EmitterDesc emitter = document.effect().emitters[0];
  EXPECT_FALSE(goesOnAfter(document, [&] { document.setProperty(emitter.modules[1].tag, "enabled", false); }));
  EXPECT_FALSE(
      goesOnAfter(document, [&] { document.setProperty(emitter.renderers[1].tag, "lifetime", numberValue(0.1)); }));
}

TEST(Replay, AnAssetNeedsOneOnlyIfAShapeIsMadeFromIt) {
  const QTemporaryDir folder;
  const auto saveImage = [&](int litColumn) {
    QImage image(2, 1, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    image.setPixelColor(litColumn, 0, Qt::white);
    ASSERT_TRUE(image.save(folder.filePath("logo.png")));
  };
  saveImage(0);
  const char* const text = R"({"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "rate"}],
      "shape": {"type": "image", "image": "logo.png"}, "renderers": [{"type": "sprite"}]}]})";
  Document document(parseEffect(builtinCatalog(), text, "test.json").effect.value(), folder.filePath("test.json"));
  EXPECT_TRUE(goesOnAfter(document, [&] { document.reloadAssets(); }));
  EXPECT_FALSE(goesOnAfter(document, [&] {
    saveImage(1);
    document.reloadAssets();
  }));
}

TEST(Replay, AMaterialsColourNeedsNone) {
  const char* const text =
      R"({"motes": 1, "grids": [{"name": "g", "size": [8, 8, 8], "materials": [{"name": "sand"}]}]})";
  Document document(parseEffect(builtinCatalog(), text, "test.json").effect.value());
  const Tag sand = document.effect().grids[0].materials[0].tag;
  EXPECT_TRUE(goesOnAfter(document, [&] { document.setProperty(sand, "color", kRed); }));
  EXPECT_TRUE(goesOnAfter(document, [&] { document.setProperty(sand, "color", Value{Constant{{1, 0, 0, 0.5}, 4}}); }));
}

TEST(Replay, ABrighterAppearanceReplaysOnlyTheLibraryEffectsThatAskForAGpu) {
  for (const LibraryEntry& entry : libraryEffects(builtinCatalog())) {
    SCOPED_TRACE(entry.path.toStdString());
    EffectDesc effect = openEffect(builtinCatalog(), entry.path).effect.value();
    for (EmitterDesc& emitter : effect.emitters) emitter.settings.set({"capacity", std::int64_t{2000}});
    Document document(effect, entry.path);
    const bool wentOn = goesOnAfter(document, [&] {
      document.edit("Brighten", [](EffectDesc& edited) {
        for (EmitterDesc& emitter : edited.emitters) {
          for (Block& renderer : emitter.renderers) {
            if (renderer.type != "trail") renderer.set({"intensity", numberValue(1.7)});
          }
        }
        for (GridDesc& grid : edited.grids) {
          for (Block& material : grid.materials) material.set({"glow", numberValue(1.7)});
        }
      });
    });
    EXPECT_NE(wentOn, authoring::asksForGpu(sceneOf(document).effect));
  }
}

}  // namespace
}  // namespace motes::editor
