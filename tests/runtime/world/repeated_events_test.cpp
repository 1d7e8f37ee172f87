// The random numbers of an event that occurs again and again for one particle.
#include <set>

#include "support/playing.h"
#include "support/text.h"

namespace motes::test {
namespace {

const std::string kRange = R"({"min": 1, "max": 100})";
const std::string kTimed = R"("on": "time", "interval": 0.1, )";

/// A particle that bounces up and down for ever.
std::string bouncing(const std::string& event) {
  return emitters({burst(1) + R"("position": [0, 0.05, 0], "initial": {"lifetime": 99},
      "modules": [{"type": "gravity"}, {"type": "collide", "bounce": 1}], "events": [{"emitter": "b", )" +
                       event + "}]",
                   R"("initial": {"lifetime": 99})"});
}

/// The children of each step that has any. What is drawn ahead of a step must be what it then gives.
std::vector<std::size_t> litters(const std::string& keys) {
  Played played(keys);
  std::vector<std::size_t> sizes;
  for (int step = 0; step < 240; ++step) {
    const std::size_t before = played.alive(1), ahead = played.run(0.9 / 60).drawn().size() - 1;
    const std::size_t after = played.run(0.1 / 60).alive(1);
    EXPECT_TRUE(ahead == before || ahead == after) << step;
    if (after > before) sizes.push_back(after - before);
  }
  return sizes;
}

std::size_t distinct(const std::vector<std::size_t>& sizes) { return std::set(sizes.begin(), sizes.end()).size(); }

TEST(RepeatedEvents, DrawTheirCountEachTime) {
  for (const std::string& on :
       {kTimed, std::string(R"("on": "collision", )"), std::string(R"("on": "distance", "spacing": 0.1, )")}) {
    for (const std::string& count : {kRange, std::string(R"-({"expr": "1 + 99 * random()"})-")})
      EXPECT_GT(distinct(litters(bouncing(joined(on, R"("count": )", count)))), 10U) << on << count;
  }
}

TEST(RepeatedEvents, DrawTheirProbabilityEachTime) {
  const std::size_t fired = litters(bouncing(kTimed + R"("probability": {"expr": "random() < 0.5 ? 0 : 1"})")).size();
  EXPECT_NEAR(fired, 20, 10);
}

TEST(RepeatedEvents, KeepTheParticlesOwnNamedValuesAndNoise) {
  EXPECT_EQ(distinct(litters(R"("values": {"n": )" + kRange + "}, " + bouncing(kTimed + R"("count": {"ref": "n"})"))),
            1U);
  EXPECT_LE(distinct(litters(bouncing(kTimed + R"("count": {"noise": [1, 100], "frequency": 0.001})"))), 2U);
}

}  // namespace
}  // namespace motes::test
