#include <QSettings>
#include <QToolButton>

#include "editor/app/window_fixture.h"
#include "graph/problems_list.h"

namespace motes::editor {
namespace {

using Problems = WindowTest;

TEST_F(Problems, WhatOnlyPlayingShowsIsListedUntilItIsMended) {
  start(R"-({"motes": 1, "emitters": [
      {"name": "a", "capacity": 5, "spawners": [{"type": "rate"}], "renderers": [{"type": "sprite", "shader": "oops;"}]},
      {"name": "b", "spawners": [{"type": "rate"}],
       "modules": [{"type": "force", "acceleration": {"expr": "position / length(position)"}}]}]})-");
  ASSERT_TRUE(eventually([&] { return find<ProblemsList>()->count() == 3; }));
  const auto has = [&](const Block& block, const char* property) {
    return std::ranges::any_of(document().problems(), [&](const Problem& problem) {
      return problem.item == Item::block(block.tag) && problem.property == property;
    });
  };
  EXPECT_TRUE(has(emitter().settings, "capacity"));
  EXPECT_TRUE(has(emitter().renderers[0], "shader"));
  EXPECT_TRUE(has(emitter(1).modules[0], "acceleration"));
  EXPECT_FALSE(document().isBroken());

  document().setProperty(emitter().settings.tag, "capacity", std::nullopt);
  document().waitUntilCompiled();
  EXPECT_TRUE(has(emitter(1).modules[0], "acceleration")) << "the others don't flicker";
  EXPECT_TRUE(eventually([&] { return find<ProblemsList>()->count() == 2; }));
  EXPECT_FALSE(has(emitter().settings, "capacity"));
}

TEST_F(Problems, AShadersErrorIsListedOnceAndWhole) {
  start(R"-({"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "rate"}],
      "renderers": [{"type": "sprite", "shader": "color.rgb = mix(color.rgb, vec2(1), vec4(1));"}]}]})-");
  auto* list = find<ProblemsList>();
  auto* count = find<QToolButton>("problemCount");
  picture();
  EXPECT_EQ(count->text(), "1 error") << "as soon as it has been drawn";
  ASSERT_TRUE(eventually([&] { return !document().problems().empty(); }));
  QTest::mouseClick(count, Qt::LeftButton);
  ASSERT_EQ(list->count(), 1);
  const QString text = list->item(0)->text();
  EXPECT_TRUE(text.contains("line 1") && text.contains("mix") && !text.contains("error:")) << text.toStdString();
  const auto hasRoom = [&] {
    const QRect row = list->visualItemRect(list->item(0));
    const int lines = 1 + list->fontMetrics().horizontalAdvance(text) / row.width();
    return row.width() <= list->width() && row.height() > (lines + 1) * list->fontMetrics().height();
  };
  EXPECT_TRUE(eventually(hasRoom));
  document().setProperty(emitter().renderers[0].tag, "shader", std::nullopt);
  EXPECT_TRUE(eventually([&] { return count->text() == "No problems"; }));
}

TEST_F(Problems, WhatOnlyTheViewportFindsIsListedToo) {
  QSettings().setValue("view/backdrop", 3);
  QSettings().setValue("view/backdropImage", path("lost.png"));
  start();
  picture();
  ASSERT_EQ(find<ProblemsList>()->count(), 1);
  EXPECT_TRUE(find<ProblemsList>()->item(0)->text().contains("lost.png"));
  click("backdropDark");
  picture();
  EXPECT_EQ(find<QToolButton>("problemCount")->text(), "No problems");
}

TEST_F(Problems, WhatTrianglesLoseIsListedOnRequest) {
  start(R"({"motes": 1, "emitters": [
      {"name": "haze", "spawners": [{"type": "rate"}], "renderers": [{"type": "sprite", "blend": "distort"}]}]})");
  EXPECT_TRUE(document().problems().empty());
  click("triangleLosses");
  document().waitUntilCompiled();
  ASSERT_EQ(document().problems().size(), 1U);
  EXPECT_EQ(document().problems()[0].item, Item::block(emitter().renderers[0].tag));
  EXPECT_EQ(document().problems()[0].property, "blend");
  EXPECT_TRUE(find<ProblemsList>()->isVisible());
  click("triangleLosses");
  document().waitUntilCompiled();
  EXPECT_TRUE(document().problems().empty());
}

}  // namespace
}  // namespace motes::editor
