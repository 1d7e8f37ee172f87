// Snapshots: rollback, saved games, and refusing what is damaged.
#include "support/playing.h"
#include "world/archive.h"

namespace motes::test {
namespace {

void mendChecksum(std::vector<std::byte>& bytes) {
  const std::uint64_t checksum = snapshotChecksum(std::span(bytes).first(bytes.size() - 8));
  std::memcpy(&bytes[bytes.size() - 8], &checksum, 8);
}

TEST(Snapshot, RestoreThenReplayEqualsStraightPlay) {
  const Effect effect = effectOf(R"("parameters": {"p": {"type": "float"}}, )" + kFireworks);
  Played straight(effect, {}, {.scale = {2, 2, 2}, .seed = 4});
  straight.run(1.234, 47, Vec3{3, 0, 0}).world.spawn(straight.handle, 1, 7);
  const std::vector<std::byte> saved = straight.world.snapshot(straight.handle);

  Played other(effect);
  other.run(5);
  ASSERT_TRUE(other.world.restore(other.handle, saved));
  EXPECT_EQ(other.hash(), straight.hash());
  EXPECT_EQ(other.world.snapshot(other.handle), saved);
  EXPECT_EQ(other.drawn().size(), straight.drawn().size());
  EXPECT_EQ(other.run(2, 47, Vec3{3, 0, 0}).hash(), straight.run(2, 47, Vec3{3, 0, 0}).hash());
}

TEST(Snapshot, AWorldRollsBackWithItsHandlesSeedsAndEvents) {
  const std::array<Effect, 2> effects = {
      effectOf(kFireworks), effectOf(emitters({burst(5) + R"("initial": {"lifetime": {"min": 0.1, "max": 0.6}})"}))};
  World world;
  std::vector<std::uint64_t> log;
  const auto frames = [&] {
    log.clear();
    for (int frame = 0; frame < 60; ++frame) {
      const Handle handle = world.play(effects[frame % 20 == 0 ? 0 : 1]);
      world.update(0.021);
      log.insert(log.end(),
                 {handle.index, handle.generation, world.hash(handle), world.particleCount(), world.events().size()});
    }
  };
  world.shiftOrigin({100, 0, 0});
  world.setGroupTimeScale(0, 1.5);
  frames();
  const std::vector<std::byte> saved = world.snapshot();
  const std::size_t instances = world.stats().instances;
  frames();
  const std::vector<std::uint64_t> want = log;

  EXPECT_EQ(*world.restore(saved, effects), instances);
  frames();
  EXPECT_EQ(log, want);
  world = World();
  EXPECT_FALSE(world.restore(saved, std::span(effects).first(1)));
  EXPECT_EQ(world.stats().usedBytes, 0U);
  ASSERT_TRUE(world.restore(saved, effects));
  frames();
  EXPECT_EQ(log, want);
}

TEST(Snapshot, ADamagedOneIsRefusedAndChangesNothing) {
  Played played(emitters({burst(3) + R"("initial": {"speed": 1, "spread": 90})"}));
  const std::vector<std::byte> saved = played.run(0.2).world.snapshot(played.handle);
  const std::vector<std::byte> before = played.run(0.2).world.snapshot();
  for (std::size_t at = 0; at < saved.size(); ++at) {
    std::vector<std::byte> flipped = saved;
    flipped[at] ^= std::byte{0x10};
    ASSERT_FALSE(played.world.restore(played.handle, flipped)) << at;
    ASSERT_FALSE(played.world.restore(played.handle, std::span(saved).first(at))) << at;
  }
  EXPECT_FALSE(played.world.restore(played.handle, before));
  EXPECT_FALSE(played.world.restore(saved, {&played.effect, 1}));
  EXPECT_EQ(played.world.snapshot(), before);
}

TEST(Snapshot, NonsenseUnderAGoodChecksumDoesNoHarm) {
  Played played(emitters({rate(20) + R"("events": [{"on": "death", "emitter": "a"}], "capacity": 50)"}));
  played.world.setBudget({});
  const std::vector<std::byte> saved = played.run(0.21).world.snapshot();
  std::size_t refused = 0;
  for (std::size_t at = 0; at + 8 < saved.size(); ++at) {
    std::vector<std::byte> bytes = saved;
    bytes[at] ^= std::byte{0xff};
    mendChecksum(bytes);
    refused += played.world.restore(bytes, {&played.effect, 1}) ? 0 : 1;
    ASSERT_LE(played.run(0.05).world.particleCount(), 50U);
  }
  EXPECT_GT(refused, 100U);
}

TEST(Snapshot, HoldsAnyCountOfParticlesAndRefusesAnyOneThatIsNotFinite) {
  // Parts of a chunk, whole chunks, a page with and without chunks after it, and a page that deaths have left part
  // full.
  for (const int count : {1, 7, 16, 41, 4096, 4097, 8200}) {
    for (const double seconds : {0.1, 1.3}) {
      SCOPED_TRACE(std::to_string(count) + " at " + std::to_string(seconds));
      Played played(emitters({burst(count) + R"("capacity": 9000,
          "initial": {"lifetime": {"min": 1, "max": 9}, "speed": {"min": 1, "max": 2}, "spread": 90})"}));
      const std::vector<std::byte> saved = played.run(seconds).world.snapshot(played.handle);
      const std::uint64_t hash = played.hash();
      ASSERT_TRUE(played.run(0.1).world.restore(played.handle, saved));
      EXPECT_EQ(played.hash(), hash);

      // The last stream, a part of the velocity, ends just before the checksum.
      const std::size_t alive = played.world.particleCount();
      for (std::size_t fromEnd = 1; fromEnd <= alive; fromEnd += 1 + fromEnd / 16) {
        std::vector<std::byte> bytes = saved;
        const float bad = fromEnd % 2 == 0 ? -std::numeric_limits<float>::infinity() : std::nanf("");
        std::memcpy(&bytes[bytes.size() - 8 - 4 * fromEnd], &bad, 4);
        mendChecksum(bytes);
        ASSERT_FALSE(played.world.restore(played.handle, bytes)) << fromEnd;
      }
    }
  }
}

TEST(Snapshot, OneOfAChangedEffectIsRefusedButLayoutAndNameDontCount) {
  Played played(kFireworks);
  const std::vector<std::byte> saved = played.run(1).world.snapshot(played.handle);
  std::string changed = kFireworks;
  changed.replace(changed.find("14"), 2, "15");
  Played edited(changed), renamed(R"("name": "New", "editor": {"emitters": {"a": [1, 2]}}, )" + kFireworks);
  EXPECT_NE(edited.world.restore(edited.handle, saved).error().message().find("changed"), std::string::npos);
  EXPECT_TRUE(renamed.world.restore(renamed.handle, saved));
}

}  // namespace
}  // namespace motes::test
