// Chunks, pages and the pool behind them.
#include <cstring>
#include <random>

#include "base/heap.h"
#include "support/playing.h"
#include "world/particle_store.h"

namespace motes::test {
namespace {

constexpr std::uint32_t kStreams = 3;

/// A store beside a plain list of the same particles. Stream s of particle p holds p + s / 4.
struct Mirrored {
  void append(std::uint32_t count) {
    std::vector<float> rows(std::size_t{kStreams} * kRowStride);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::size_t lane = i % kRowStride, stream = i / kRowStride;
      rows[i] = static_cast<float>(born + lane) + static_cast<float>(stream) / 4;
    }
    for (count = store.append(pool, kStreams, rows.data(), count); count > 0; --count) names.push_back(born++);
  }
  void remove(std::uint32_t index) {
    store.remove(index);
    names[index] = names.back();
    names.pop_back();
  }
  [[nodiscard]] bool agrees() const {
    for (std::uint32_t i = 0; i < store.size(); ++i) {
      for (std::uint32_t stream = 0; stream < kStreams; ++stream) {
        if (store.at(i, stream) != static_cast<float>(names[i]) + static_cast<float>(stream) / 4) return false;
      }
    }
    return store.size() == names.size();
  }

  Pool pool{heap()};
  ParticleStore store;
  std::vector<std::uint32_t> names;
  std::uint32_t born = 0;
};

TEST(Store, KeepsItsParticlesAsPagesComeAndGo) {
  Mirrored both;
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  for (const std::uint32_t goal : {5000U, 4096U, 9000U, 4095U, 13000U, 100U, 8193U, 0U}) {
    while (both.store.size() < goal) {
      both.append(std::min<std::uint32_t>(goal - both.store.size(), 1 + random() % kBatchLanes));
    }
    while (both.store.size() > goal) both.remove(random() % both.store.size());
    both.store.shrink(both.pool);
    ASSERT_TRUE(both.agrees()) << goal;
    EXPECT_LT(both.store.bytes(), (goal + kPageLanes) * kStreams * sizeof(float) + 4096) << goal;
  }
  EXPECT_EQ(both.pool.usedBytes(), 0U);
}

TEST(Store, LosesNothingWhenAPageDoesNotFit) {
  Mirrored both;
  while (both.store.size() < kPageLanes) both.append(kBatchLanes);
  both.pool.setLimit(both.pool.heldBytes() + Pool::kSlabBytes);
  both.append(10);
  EXPECT_EQ(both.store.size(), kPageLanes);
  both.pool.setLimit(Budget::kUnlimited);
  both.append(10);
  EXPECT_EQ(both.store.size(), kPageLanes + 10);
  EXPECT_TRUE(both.agrees());
  both.store.clear();
  both.store.shrink(both.pool);
  EXPECT_EQ(both.pool.usedBytes(), 0U);
}

TEST(Pool, TrimmingALargeOneKeepsOnlyThePiecesInUse) {
  Pool pool(heap());
  std::vector<std::byte*> blocks(300);
  for (std::byte*& block : blocks) std::memset(block = pool.allocate(Pool::kSlabBytes), 7, Pool::kSlabBytes);
  std::byte* const kept = blocks[150];
  for (std::byte* block : blocks) pool.release(block == kept ? nullptr : block);
  pool.trim();
  EXPECT_LE(pool.heldBytes(), kHugePageBytes);
  EXPECT_EQ(std::count(kept, kept + Pool::kSlabBytes, std::byte{7}), Pool::kSlabBytes);
  pool.release(pool.allocate(64));
  pool.release(kept);
  pool.trim();
  EXPECT_EQ(pool.heldBytes(), 0U);
}

TEST(Pages, GiveTheSameParticlesAndSpritesAsLooseChunks) {
  const std::string behaviour = R"("capacity": 20000, "position": [0, 1, 0],
      "initial": {"lifetime": {"min": 0.3, "max": 1}, "speed": {"min": 1, "max": 6}, "spread": 180},
      "modules": [{"type": "gravity"}, {"type": "noise", "strength": 2}, {"type": "collide", "bounce": 0.5},
                  {"type": "size", "value": {"curve": [[0, 1], [1, 0.5]]}}])";
  const auto bytesOf = [](const Sprite& sprite) { return std::bit_cast<std::array<std::uint32_t, 12>>(sprite); };
  for (const bool simd : {true, false}) {
    Played few(effectOf(emitters({burst(1000) + behaviour})), {.simd = simd});
    Played many(effectOf(emitters({burst(17001) + behaviour})), {.threads = 2, .simd = simd});
    const std::vector<Particle> some = few.run(0.505).particles(), all = many.run(0.505).particles();
    ASSERT_GT(some.size(), 500U);
    ASSERT_GT(all.size(), 2 * kPageLanes);
    for (std::size_t i = 0; i < some.size(); ++i) {
      ASSERT_EQ(std::tuple(some[i].id, some[i].position, some[i].velocity),
                std::tuple(all[i].id, all[i].position, all[i].velocity));
    }
    std::vector<Sprite> someDrawn = few.drawn(), allDrawn = many.drawn();
    std::ranges::sort(someDrawn, {}, bytesOf);
    std::ranges::sort(allDrawn, {}, bytesOf);
    ASSERT_GT(someDrawn.size(), 500U);
    EXPECT_TRUE(std::ranges::includes(allDrawn, someDrawn, {}, bytesOf, bytesOf));
  }
}

}  // namespace
}  // namespace motes::test
