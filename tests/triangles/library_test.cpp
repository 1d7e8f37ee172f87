// Each effect of the library, as triangles and as the editor draws it.
#include <gmock/gmock.h>

#include <map>

#include "motes/motes.h"
#include "stage/framing.h"
#include "support/library.h"
#include "triangles/beside_gl.h"

namespace motes::test {
namespace {

/// When there is most to see, for those that are over or have hardly begun after a second.
double momentOf(const std::string& name) {
  static const std::map<std::string, double> moments{
      {"bullet-impact", 0.12}, {"burning-house", 5}, {"explosion", 0.45},     {"lightning", 0.14},
      {"muzzle-flash", 0.03},  {"pickup-2d", 0.2},   {"poof-2d", 0.25},       {"sand-pour", 4},
      {"sword-slash", 0.14},   {"curl-noise", 0.5},  {"projectile-trail", 2}, {"button-press-2d", 0.14},
      {"meteor-strike", 2},    {"summoning", 4.6}};
  return moments.contains(name) ? moments.at(name) : 1;
}

class Library : public testing::TestWithParam<std::string> {};

TEST_P(Library, LooksLikeTheEditorsPicture) {
  const Result<Effect> effect = loadEffect("effects/" + GetParam() + ".json");
  ASSERT_TRUE(effect) << effect.error().message();
  World world;
  ASSERT_TRUE(world.seek(world.play(*effect, {.seed = effect->seed()}), momentOf(GetParam())));
  world.update(0);
  stage::Framing framing;
  framing.add(world);
  DrawList list;
  world.extract(Camera::perspective(framing.viewpoint(1), stage::kFieldOfView, 1), list);

  BesideGl both(256);
  for (const auto& [scene, background] :
       {std::pair{"dark", Color{0.01F, 0.012F, 0.02F}}, {"sky", Color{0.15F, 0.3F, 0.55F}}}) {
    const Difference difference = both.compare(list, background);
    both.save(GetParam() + "-" + scene);
    std::printf("%s on %s: off by %.1f of %.1f, with %zu triangles\n", GetParam().c_str(), scene, difference.mean,
                difference.contrast, both.triangles.indices.size() / 3);
    EXPECT_GT(difference.contrast, 0) << scene;
    EXPECT_LT(difference.mean, 3 + 0.25 * difference.contrast) << scene;
    EXPECT_EQ(both.triangles.batches.size(), 1U);
    EXPECT_THAT(both.host.builder.diagnostics(), testing::IsEmpty());
  }
}

INSTANTIATE_TEST_SUITE_P(Triangles, Library, testing::ValuesIn(libraryNames()), [](const auto& each) {
  std::string name = each.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace motes::test
