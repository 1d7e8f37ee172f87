// Sorting short runs and gathering groups, on every SIMD target.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <vector>

#include "cpu/kernels.h"
#include "draw/grouping.h"

namespace motes::draw {
namespace {

TEST(KeySort, AgreesWithAComparisonSortForAnyCountAndSpread) {
  std::mt19937 random(1);
  for (const auto* target : availableKernels()) {
    for (const std::uint32_t count : {0, 1, 2, 12, 13, 16, 17, 24, 25, 48, 49, 96, 97, 300, 20000}) {
      // All equal, a few clusters, and everything.
      for (const std::uint32_t bits : {0U, 0xC0000003U, ~0U}) {
        std::vector<SortKey> keys(count + kOverread), sorted(count);
        for (std::uint32_t i = 0; i < count; ++i) keys[i] = sortKey(random() & bits, count - i);
        std::vector expected(keys.begin(), keys.begin() + count);
        std::ranges::sort(expected);
        sortKeys({keys.data(), count}, sorted.data(), kernelsFor(target->target));
        ASSERT_EQ(sorted, expected) << target->target << ' ' << count << ' ' << bits;
      }
    }
  }
}

TEST(KeySort, RanksFloatsInTheirOrder) {
  EXPECT_TRUE(
      std::ranges::is_sorted(std::array{-3e38F, -2.0F, -1.0F, 0.0F, 1e-9F, 1.0F, 3e38F}, std::less_equal(), rankOf));
}

TEST(Grouping, KeepsApartNamesThatShareASlotAndForgetsAnAbandonedTask) {
  constexpr std::uint32_t kCount = 3000;
  std::mt19937 random(1);
  std::vector<Grouping::Member> members;
  std::map<std::uint64_t, std::vector<std::uint32_t>> expected;
  for (std::uint32_t i = 0; i < kCount; ++i) {
    const std::uint64_t group = random() % 200;
    members.push_back({group << 32U | (1000 - group), static_cast<float>(random() % 9) - 4});
    expected[members[i].name].push_back(i);
  }
  for (auto& [name, own] : expected)
    std::ranges::stable_sort(own, {}, [&](std::uint32_t i) { return members[i].order; });

  Grouping grouping(std::pmr::new_delete_resource());
  for (int attempt = 0; attempt < 2; ++attempt) {
    grouping.reserve(kCount);
    grouping.add(kCount, [&](std::uint32_t i) { return members[i]; });
  }
  std::map<std::uint64_t, std::vector<std::uint32_t>> found;
  grouping.drain(true, kernelsFor(bestKernels().target), [&](std::span<const SortKey> own) {
    std::ranges::transform(own, std::back_inserter(found[members[indexOf(own[0])].name]), indexOf);
  });
  EXPECT_EQ(found, expected);
}

}  // namespace
}  // namespace motes::draw
