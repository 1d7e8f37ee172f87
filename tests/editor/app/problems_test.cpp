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
