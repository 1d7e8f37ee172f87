// The solvers' scratch is a part of the world's memory.
#include "support/playing.h"

namespace motes::test {
namespace {

constexpr std::size_t kCount = 4000, kLeastScratch = 300 * kCount;

std::string ball(const std::string& module) {
  return emitters({burst(kCount) + R"("shape": {"type": "sphere"}, "modules": [{"type": ")" + module + "\"}]"});
}

TEST(SolverScratch, IsCountedAndIsTrimmedOnceNoSolverPlays) {
  Played plain(ball("drag")), fluid(ball("fluid"));
  EXPECT_GT(fluid.run(0.05).world.stats().bytes, plain.run(0.05).world.stats().bytes + kLeastScratch);
  fluid.world.kill(fluid.handle);
  fluid.world.update(0.02);
  fluid.world.trim();
  EXPECT_LT(fluid.world.stats().bytes, kLeastScratch / 4);
}

TEST(SolverScratch, StaysWithinTheBudget) {
  Played plain(ball("drag")), fluid(ball("fluid"));
  const std::size_t most = plain.run(0.05).world.stats().bytes + kLeastScratch / 2;
  fluid.world.setBudget({.bytes = most});
  EXPECT_LE(fluid.run(0.05).world.stats().bytes, most);
}

}  // namespace
}  // namespace motes::test
