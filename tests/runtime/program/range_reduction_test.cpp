// The exact operations behind range reduction, and what the reduction costs.
#include "program/range_reduction.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "cpu/executable.h"
#include "program/geometry.h"
#include "program/lower.h"

namespace motes {
namespace {

double valueOf(const Expr& folded) { return constantOf(folded).value(); }

TEST(RangeReduction, ProductErrorsAndWholeRemaindersAreExact) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> draw(-1e5F, 1e5F);
  for (int i = 0; i < 2000; ++i) {
    const float a = draw(random), b = draw(random);
    ASSERT_EQ(valueOf(apply(Op::ProductError, {a, b})), double{a} * b - a * b) << a << " * " << b;
    const float large = std::floor(a * 1e7F), period = std::floor(b) == 0 ? 1 : std::floor(b);
    const Expr results = apply(Op::Remainder, {large, period, 0});
    ASSERT_EQ(valueOf(results[0]) * period + valueOf(results[1]), large) << large << " mod " << period;
    ASSERT_LE(std::abs(valueOf(results[1])), std::abs(period) + std::abs(large) * 0x1p-23);
  }
}

TEST(RangeReduction, APeriodThatIsNoneTakesNothingOut) {
  for (const float period : {0.F, -1e20F, Interval::kInfinity, std::nanf("")}) {
    const Expr results = apply(Op::Remainder, {4096, period, 0});
    EXPECT_EQ(std::pair(valueOf(results[0]), valueOf(results[1])), std::pair(0.0, 4096.0)) << period;
  }
}

TEST(RangeReduction, WordsCountPastWhatAFloatHolds) {
  // A week of steps at 1,000 a second, across the end of a word's range.
  const Expr steps = apply(Op::SplitDifference, {word(604'800'000), word(~0U)});
  EXPECT_EQ(valueOf(steps[0]) + valueOf(steps[1]), 604'800'001);
  for (const float whole : {0.F, -1.F, 65536.F, -70000.F, 3e10F, -3e10F}) {
    EXPECT_EQ(partOf(apply(Op::Advance, {word(5), whole, word(3)})).word,
              static_cast<std::uint32_t>(5 + static_cast<std::int64_t>(whole) * 3));
  }
}

TEST(RangeReduction, AClockCostsAParticleNothing) {
  const auto bodyOf = [](bool inTwoParts) {
    Graph graph;
    const Expr fine = graph.uniform(0), place = graph.stream(0);
    const Expr time = inTwoParts ? asCoarse(graph.uniform(1), Growth::Clock) + fine : fine;
    const std::array outputs = {sin(place * 0.9F - time * graph.uniform(2)), curlNoise((place - time * 0.3F) * 2),
                                place * fract(time * 3)};
    return makeExecutable(lower(graph, Layout::Chunks, {}, outputs)).body.size();
  };
  EXPECT_EQ(bodyOf(true), bodyOf(false));
}

TEST(RangeReduction, AFormulaThatDoublesItsPathsStaysSmall) {
  Graph graph;
  Expr value = asCoarse(graph.stream(0), Growth::Count) + graph.stream(1);
  for (int level = 0; level < 60; ++level) value = value * 0.3F + value * 0.7F;
  const Expr output = sin(value);
  EXPECT_LT(makeExecutable(lower(graph, Layout::Rows, {}, {&output, 1})).body.size(), 300U);
}

}  // namespace
}  // namespace motes
