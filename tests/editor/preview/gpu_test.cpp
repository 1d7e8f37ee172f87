#include "editor/app/window_fixture.h"
#include "graph/problems_list.h"

namespace motes::editor {
namespace {

using GpuPreview = WindowTest;

QByteArray redSquare(const QByteArray& keys) {
  return R"({"motes": 1, "emitters": [{"name": "a", "backend": "gpu", "spawners": [{"type": "burst", "count": 3}],
      "initial": {"size": 1, "color": [1, 0, 0], "lifetime": 9}, "position": [0, 1, 0],
      "renderers": [{"type": "sprite", "texture": "builtin:square"}])" +
         keys + "}]}";
}

bool isRedInTheMiddle(const QImage& image) {
  const QColor color = image.pixelColor(image.rect().center());
  return color.red() > 200 && color.green() < 100;
}

TEST_F(GpuPreview, PlaysAndDrawsAnEmitterThatAsksForIt) {
  start(redSquare(""));
  goTo("2");
  EXPECT_TRUE(isRedInTheMiddle(picture()));
  EXPECT_EQ(preview().frame().emitters.at(0).stats.backend, Backend::Gpu);
  EXPECT_EQ(preview().frame().emitters.at(0).stats.alive, 3U);
  EXPECT_TRUE(preview().frame().list.sprites().empty());
  EXPECT_TRUE(preview().frame().problems.empty());
}

TEST_F(GpuPreview, SaysWhyAnEmitterFallsBack) {
  start(redSquare(R"(, "modules": [{"type": "collide", "shape": {"type": "world"}}])"));
  EXPECT_TRUE(isRedInTheMiddle(picture()));
  EXPECT_EQ(preview().frame().emitters.at(0).stats.backend, Backend::Cpu);
  ASSERT_EQ(document().problems().size(), 1U);
  EXPECT_EQ(document().problems()[0].emitter, emitter().settings.tag);
  ASSERT_EQ(find<ProblemsList>()->count(), 1) << "the preview finds it too, but it is listed once";
  EXPECT_TRUE(find<ProblemsList>()->item(0)->text().contains("ray casts"));
}

}  // namespace
}  // namespace motes::editor
