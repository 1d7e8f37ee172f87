// The GPU against the CPU, after a week of play.
#include "gl/compute/both.h"

namespace motes::test {
namespace {

void seekAWeek(Played& played) { played.world.seek(played.handle, 604801); }

TEST_F(Gpu, ClocksAndIndicesAgreeAfterAWeek) {
  Both both(emitters({rate(50000) + R"json("attributes": {"born": {"type": "float", "initial": {"expr": "time"}}},
      "initial": {"lifetime": 0.1, "offset": {"expr": "vec3(index % 7, floor(index / 10) % 3, sin(time * 20))"}},
      "modules": [{"type": "noise", "strength": 50, "scroll": [0.3, -1, 0]},
                  {"type": "force", "acceleration": {"expr": "vec3(fract(index * 0.618), time - born, 0) * 50"}}],
      "renderers": [])json"}));
  EXPECT_TRUE(both.each(seekAWeek).run(0.05).agree());
}

TEST_F(Gpu, DrawsInOrderOfBirthAfterAWeek) {
  for (const std::string& renderer :
       {square(R"("order": "newestOnTop")"), std::string(R"("type": "ribbon", "blend": "additive")")}) {
    Both both(emitters({rate(50000) + R"json("initial": {"lifetime": 0.1, "size": 0.2,
        "color": {"min": [1, 0, 0], "max": [0, 1, 1]},
        "offset": {"expr": "vec3(cos(time * 200), sin(time * 200), 0) * (1 + fract(time * 5))"}},
        "renderers": [{)json" +
                        renderer + "}]"}));
    both.each(seekAWeek).run(0.12);
    const Shot got = shoot(both.gpu.world);
    EXPECT_GT(got.litPixels(), 200);
    EXPECT_LE(got.differences(shoot(both.cpu.world)), 4) << renderer;
  }
}

}  // namespace
}  // namespace motes::test
