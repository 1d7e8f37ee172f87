// Every block of the catalog, added to a plain emitter with only its defaults, and as the editor adds it.
#include "document/additions.h"

#include "authoring/math.h"
#include "document/operations.h"
#include "support/playing.h"

namespace motes::editor {
namespace {

constexpr Tag kEmitter = 1;

EffectDesc plainEffect() {
  EffectDesc effect = makeEffect();
  effect.emitters[0].settings.tag = kEmitter;
  return effect;
}

/// What two seconds of an effect come to.
struct Outcome {
  explicit Outcome(const EffectDesc& effect, std::optional<Vec3> velocity = {}) {
    const Result<Effect> loaded = loadEffectFromMemory(writeEffect(effect, builtinCatalog()), "test.json");
    if (!loaded) throw std::runtime_error(loaded.error().message());
    for (const Diagnostic& warning : loaded->warnings()) ADD_FAILURE() << warning.message();
    test::Played played(*loaded);
    for (int frame = 0; frame < 8; ++frame) look(played.run(0.25, 60, velocity));
  }

  void look(test::Played& played) {
    for (const Particle& particle : played.particles()) {
      farthest = std::max(farthest, test::distance(particle.position));
      fastest = std::max(fastest, test::distance(particle.velocity));
      shown += particle.size > 0.01 && particle.color.a > 0.01 ? 1 : 0;
    }
    DrawList list;
    played.world.extract(Camera::perspective({.eye = {0, 0, 100}}, 45, 1), list);
    for (const auto bytes :
         {std::as_bytes(list.sprites()), std::as_bytes(list.meshes()), std::as_bytes(list.lights())}) {
      for (const std::byte byte : bytes) picture = combine(picture, static_cast<std::uint64_t>(byte));
    }
  }

  double farthest = 0, fastest = 0;
  int shown = 0;
  std::uint64_t picture = 0;
};

/// It changes the picture of a plain emitter or, for what only holds particles back or needs a moving instance, of one
/// that falls and moves. Either way, the plain one's particles stay in sight.
void expectUseful(Family family, const Block& block, bool changesPicture) {
  EffectDesc still = plainEffect(), falling = plainEffect();
  addBlock(falling, kEmitter, Family::Module, makeBlock(builtinCatalog(), Family::Module, "gravity"));
  const Vec3 velocity{1, 0, 0};
  const Outcome stillBefore(still), fallingBefore(falling, velocity);
  for (EffectDesc* effect : {&still, &falling}) addBlock(*effect, kEmitter, family, block);
  const Outcome after(still);
  if (changesPicture) {
    EXPECT_TRUE(after.picture != stillBefore.picture || Outcome(falling, velocity).picture != fallingBefore.picture);
  }
  EXPECT_GT(after.shown, stillBefore.shown / 2);
  // A free fall for a particle's life gives 13 m/s.
  EXPECT_LT(after.fastest, 25);
  EXPECT_LT(after.farthest, 15);
}

template <class Visit>
void forEachAddable(Visit visit) {
  for (const BlockDecl& declaration : builtinCatalog().all()) {
    const Family family = declaration.family;
    if (family != Family::Module && family != Family::Spawner && family != Family::Shape && family != Family::Renderer)
      continue;
    if (declaration.type == "custom") continue;  // The editor adds one only with its file.
    SCOPED_TRACE(declaration.type);
    visit(family, declaration.type);
  }
}

TEST(Additions, EachBlockThatTheEditorAddsDoesSomethingAndNothingWild) {
  forEachAddable([](Family family, const std::string& type) {
    // The plain emitter is a point already.
    expectUseful(family, starterBlock(builtinCatalog(), plainEffect(), kEmitter, family, type), type != "point");
  });
}

TEST(Additions, SoDoesEachWithTheFormatsDefaultsUnlessTheyAreNeutral) {
  constexpr std::array kNeutral = {"point", "size", "scale", "color", "alpha", "spin", "turn", "killWhen"};
  forEachAddable([&](Family family, const std::string& type) {
    // A file must say what to set, and to what.
    if (type != "set")
      expectUseful(family, makeBlock(builtinCatalog(), family, type), std::ranges::count(kNeutral, type) == 0);
  });
}

TEST(Additions, GravityBetweenParticlesSuitsTheirCount) {
  for (const double count : {10, 2000}) {
    EffectDesc effect = plainEffect();
    EmitterDesc& emitter = effect.emitters[0];
    emitter.spawners = {{.type = "burst", .properties = {{"count", numberValue(count)}}}};
    emitter.shape = makeBlock(Family::Shape, "sphere");
    emitter.initial.set({"speed", numberValue(0)});
    addBlock(effect, kEmitter, Family::Module,
             starterBlock(builtinCatalog(), effect, kEmitter, Family::Module, "nbody"));
    const Outcome outcome(effect);
    EXPECT_GT(outcome.fastest, 1) << count;
    EXPECT_LT(outcome.farthest, 3) << count;
  }
}

}  // namespace
}  // namespace motes::editor
