// Materials that carry values in the records, and gradient parameters, on the GPU against the CPU.
#include "gl/compute/both.h"

namespace motes::test {
namespace {

TEST_F(Gpu, CarriesWhatMaterialsRead) {
  const std::string material =
      R"j("blend": "additive", "mask": {"uvScroll": [0.4, 0]}, "gradientMap": {"param": "colors"},
      "vertexOffset": {"distance": 0.1, "direction": [1, 0, 0]}, "pixelColor": {"expr": "color * mix(random(), speed / 3, uv.x)"})j";
  const std::string cloud = burst(12) + R"("capacity": 12, "shape": {"type": "box", "size": [3, 3, 3]},
      "initial": {"size": 0.8, "speed": {"min": 1, "max": 2}, "spread": 180},
      "modules": [{"type": "color", "value": {"param": "colors"}}], "renderers": [{)";
  Both both(R"("hueShift": 40, "parameters": {"colors": {"type": "gradient"}}, )" +
            emitters({cloud + square(material) + "}, {" + square(R"("type": "ribbon", )" + material) + "}]"}));
  for (Played* played : {&both.cpu, &both.gpu})
    ASSERT_TRUE(
        played->world.setParameter(played->handle, "colors", Gradient{{{0, {1, 0, 0, 1}}, {1, {0.5F, 1, 1, 1}}}}));
  both.run(0.41, 100);
  const Shot got = shoot(both.gpu.world);
  EXPECT_GT(got.litPixels(), 500);
  EXPECT_LE(got.differences(shoot(both.cpu.world)), 4);
}

}  // namespace
}  // namespace motes::test
