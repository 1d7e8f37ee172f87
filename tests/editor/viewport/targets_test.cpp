// Points, beams and an effect's own scale and timeScale, in the window.
#include <QUndoStack>

#include "document/additions.h"
#include "editor/app/window_fixture.h"
#include "timeline/timeline.h"
#include "viewport/viewport.h"

namespace motes::editor {
namespace {

class Targets : public WindowTest {
 protected:
  void show(const QByteArray& json) {
    start(json);
    viewport = find<Viewport>();
    viewport->setCamera({.target = {0, 1, 0}, .yaw = 0, .pitch = 0, .distance = 12});
  }
  /// Of a position in the world.
  [[nodiscard]] QPointF pixel(const glm::vec3& position) const {
    const float aspect = static_cast<float>(viewport->width()) / static_cast<float>(viewport->height());
    return Projector(viewport->camera().camera(aspect), viewport->size()).project(position).value_or(QPointF());
  }

  Viewport* viewport = nullptr;
};

TEST_F(Targets, APointsHandleMovesTheEndOfANewBeamAndEditsNothing) {
  show(R"({"motes": 1, "scale": 2, "parameters": {"aim": {"type": "point", "default": [3, 1, 0]}},
      "emitters": [{"name": "a", "spawners": [{"type": "rate"}], "renderers": [{"type": "sprite"}]}]})");
  const Block beam{.type = "beam", .properties = {{"to", Value{ParameterRef{"aim"}}}}};
  document().edit("Add", [&](EffectDesc& effect) { addBlock(effect, emitter().settings.tag, Family::Module, beam); });
  goTo("0.5");
  settle();
  dragMouse(viewport, pixel({3, 1, 0}), pixel({2, 2.5, 0}), Qt::ControlModifier);
  settle();
  ASSERT_FALSE(preview().frame().list.ribbonPoints().empty());
  const Vec3 end = preview().frame().list.ribbonPoints().back().position;
  EXPECT_NEAR(end.x, 2, 1e-3);
  EXPECT_NEAR(end.y, 2.5, 1e-3);
  EXPECT_EQ(document().undoStack()->count(), 1);
}

TEST_F(Targets, GizmosAndBarsAreWhereAScaledAndRetimedEffectPlays) {
  show(R"({"motes": 1, "scale": 2, "timeScale": 2, "emitters": [{"name": "a", "position": [1, 0, 0], "duration": 4,
      "spawners": [{"type": "rate"}]}]})");
  QTest::mouseClick(viewport, Qt::LeftButton, {}, pixel({2, 0, 0}).toPoint());
  ASSERT_EQ(document().current().tag, emitter().settings.tag);
  dragMouse(viewport, pixel({2, 0, 0}), pixel({3, 0, 0}), Qt::ControlModifier);
  EXPECT_EQ(number(emitter().settings, "position"), 1.5);

  auto* timeline = find<Timeline>();
  ASSERT_TRUE(eventually([&] { return timeline->survey().finishedAt && timeline->survey().interval < 0.03; }));
  const double row = timeline->rowRect(0).center().y();
  dragMouse(timeline->viewport(), {timeline->xOf(2), row}, {timeline->xOf(1.5), row}, Qt::ControlModifier);
  EXPECT_EQ(number(emitter().settings, "duration"), 3);
}

}  // namespace
}  // namespace motes::editor
