// The starter library in effects/, played as a game would play it.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "motes/motes.h"

namespace motes {
namespace {

std::vector<std::string> libraryPaths() {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator("effects")) {
    if (entry.path().extension() == ".json") paths.push_back(entry.path().generic_string());
  }
  return paths;
}

TEST(Library, EveryEffectIsInTheGallery) {
  const auto gallery = readFile("docs/gallery.md", 1 << 20);
  ASSERT_TRUE(gallery);
  EXPECT_GE(libraryPaths().size(), 20U);
  for (const std::string& path : libraryPaths()) EXPECT_NE(gallery->find(path), std::string::npos) << path;
}

TEST(Library, EveryEffectStartsAtOnceUsesEachEmitterAndEndsWhenStopped) {
  for (const std::string& path : libraryPaths()) {
    SCOPED_TRACE(path);
    const auto effect = loadEffect(path);
#ifdef MOTES_WITHOUT_SOLVERS
    if (!effect && effect.error().message().find("MOTES_SOLVERS=ON") != std::string::npos) continue;
#endif
#ifdef MOTES_WITHOUT_GRIDS
    if (!effect && effect.error().message().find("MOTES_GRIDS=ON") != std::string::npos) continue;
#endif
    ASSERT_TRUE(effect) << effect.error().message();
    EXPECT_TRUE(effect->warnings().empty());
    // Cells stay after a stop. runtime/grid/game_test.cpp plays these.
    if (!effect->grids().empty()) continue;

    World world;
    const Handle instance = world.play(*effect, {.seed = effect->seed(), .keep = true});
    world.update(0.1);
    EXPECT_GT(world.particleCount(), 0U);
    for (int frame = 0; frame < 40; ++frame) world.update(0.1);
    world.stop(instance);
    for (int frame = 0; frame < 110; ++frame) world.update(0.1);
    EXPECT_EQ(world.particleCount(), 0U);

    for (int emitter = 0; emitter < std::ssize(effect->emitterNames()); ++emitter) {
      const EmitterStats stats = world.stats(instance, emitter);
      EXPECT_GT(stats.spawned, 0U) << effect->emitterNames()[emitter];
      EXPECT_EQ(stats.dropped + stats.nonFinite, 0U) << effect->emitterNames()[emitter];
    }
  }
}

TEST(Library, TheExplosionKeepsToItsBudgetAndItsDebrisComesToRest) {
  const auto effect = loadEffect("effects/explosion.json");
  ASSERT_TRUE(effect);
  World world;
  const Handle instance = world.play(*effect, {.seed = effect->seed()});
  std::size_t peak = 0;
  for (int frame = 0; frame < 174; ++frame) {
    world.update(1.0 / 60);
    peak = std::max(peak, world.particleCount());
  }
  EXPECT_GE(peak, 200U);
  EXPECT_LE(peak, 300U);

  std::vector<Particle> debris;
  world.readParticles(instance, effect->findEmitter("debris").value(), debris);
  ASSERT_EQ(debris.size(), 12U);
  for (const Particle& piece : debris) {
    EXPECT_NEAR(std::abs(piece.velocity.x) + std::abs(piece.velocity.y) + std::abs(piece.velocity.z), 0, 0.01);
  }
}

}  // namespace
}  // namespace motes
