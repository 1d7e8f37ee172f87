#include "check/check.h"
#include "check/shader_log.h"

#include <gmock/gmock.h>

#include "model/effect_file.h"
#include "modules/builtin.h"
#include "support/text.h"

namespace motes::check {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string kStream = R"("spawners": [{"type": "rate", "rate": 100}], )";
const std::string kSprite = R"("renderers": [{"type": "sprite"}])";

std::string force(const std::string& formula) {
  return R"({"type": "force", "acceleration": {"expr": ")" + formula + "\"}}";
}

/// What is found in an effect whose emitters are called e0, e1 and so on.
std::string found(const std::vector<std::string>& emitters, const std::string& top = "",
                  const IsCancelled& isCancelled = {}) {
  std::string text = R"({"motes": 1, )" + top + R"("emitters": [)";
  for (std::size_t i = 0; i < emitters.size(); ++i)
    text += (i > 0 ? R"(, {"name": "e)" : R"({"name": "e)") + std::to_string(i) + "\", " + emitters[i] + "}";
  text += "]}";
  const Result<Effect> effect = loadEffectFromMemory(text, "");
  if (!effect) throw std::runtime_error(effect.error().message());
  return Error{checkShaders(*effect, isCancelled)}.message() +
         Error{checkByPlaying(*readEffect(text, "", builtinCatalog()).effect, builtinCatalog(), *effect, isCancelled)}
             .message();
}

TEST(NonFinite, IsTracedToItsProperty) {
  EXPECT_THAT(found({kStream + R"("initial": {"lifetime": {"min": 1, "max": 2}}, "modules": [{"type": "noise"}, )" +
                     force("vec3(age)") + ", " + force("vec3(sqrt(0.5 - age))") + ", " + force("-velocity") + "]"}),
              HasSubstr("error: /emitters/0/modules/2/acceleration: a result that isn't finite (NaN or infinity) kills "
                        "every particle in \"e0\""));
}

TEST(NonFinite, BlamesTheFirstOfTwoCauses) {
  EXPECT_THAT(
      found({kStream + R"("modules": [)" + force("vec3(log(-age))") + ", " + force("vec3(sqrt(-1 - age))") + "]"}),
      HasSubstr("/emitters/0/modules/0/acceleration"));
}

TEST(NonFinite, IsAWarningWhileOthersLive) {
  EXPECT_THAT(found({kStream + R"-("initial": {"velocity": {"expr": "vec3(sqrt(random() - 0.1))"}})-"}),
              HasSubstr("warning: /emitters/0/initial/velocity"));
}

TEST(NonFinite, IsFoundLateInLifeAndWhereverBirthsComeFrom) {
  const std::string bad = R"("initial": {"lifetime": 60}, "modules": [)" + force("vec3(sqrt(40 - age))") + "]";
  const std::string said = found({R"("spawners": [{"type": "burst"}], "events": [{"on": "death", "emitter": "e1"}])",
                                  bad, R"("spawners": [{"type": "distance", "spacing": 5}], )" + bad, bad});
  for (const char* emitter : {"1", "2", "3"})
    EXPECT_THAT(said, HasSubstr(std::string("/emitters/") + emitter + "/modules/0/acceleration"));
}

TEST(NonFinite, IsFoundWhereOnlyTheGameOrALongWaitBringsItOut) {
  const std::string bad = R"("modules": [)" + force("vec3(sqrt(-1 - age))") + "]";
  const std::string falling = kStream + R"("modules": [{"type": "collide", "shape": {"type": "world"}}],
      "events": [{"on": "collision", "emitter": "e1"}])";
  EXPECT_THAT(found({falling, bad}), HasSubstr("error: /emitters/1/modules/0/acceleration"));
  EXPECT_EQ(found({falling, R"("initial": {"size": {"expr": "1 / depth"}})"}), "");
  for (const char* delay : {"700", "100000"}) {
    EXPECT_THAT(found({kStream + bad + R"(, "delay": )" + delay}),
                HasSubstr("error: /emitters/0/modules/0/acceleration"));
  }

  const std::string throttle = R"("parameters": {"on": {"type": "float", "default": 0, "max": 1}}, )";
  const std::string throttled = R"("spawners": [{"type": "rate", "rate": {"expr": "on * 100"}}], )";
  EXPECT_THAT(found({throttled + bad}, throttle), HasSubstr(R"(kills every particle in "e0", with "on" at 0.75)"));
  EXPECT_THAT(found({kStream + R"("modules": [)" + force("vec3(sqrt(-on))") + "]"}, throttle),
              HasSubstr("/emitters/0/modules/0/acceleration"));
  EXPECT_EQ(found({throttled + R"("modules": [)" + force("vec3(1 / on)") + "]"}, throttle), "");
}

TEST(Runaway, IsFoundThoughItStaysFinite) {
  EXPECT_THAT(
      found({kStream + R"("initial": {"speed": 1, "lifetime": 0.2}, "modules": [)" + force("-position * 1e5") + "]"}),
      HasSubstr("/emitters/0/modules/0/acceleration: unstable motion"));
}

TEST(Drops, NameTheCapacityUnlessTheyAreMeant) {
  EXPECT_THAT(found({kStream + R"("capacity": 50)"}),
              HasSubstr(R"(/emitters/0/capacity: births are dropped: "e0" fills its capacity of 50 at 0.52 s)"));
  EXPECT_EQ(found({kStream + R"("capacity": 50, "allowDrops": true)"}), "");
  EXPECT_EQ(found({kStream + R"("capacity": 101)"}), "");
}

TEST(Drops, AreToldFromTheTrialsOwnLimit) {
  const std::string flood = R"("spawners": [{"type": "rate", "rate": 100000}], "initial": {"lifetime": 4}, )";
  EXPECT_THAT(found({flood + R"("capacity": 390000)"}), HasSubstr("its capacity of 390000 at 3.9"));
  EXPECT_EQ(found({flood + R"("capacity": 400100)"}), "");
}

TEST(Drops, AreForeseenWhereParticlesPileUp) {
  const std::string lasting = kStream + R"("initial": {"lifetime": 1e6}, "capacity": 360000)";
  EXPECT_THAT(found({lasting}),
              HasSubstr("will be dropped: \"e0\" fills its capacity of 360000 after about 60 minutes"));
  EXPECT_EQ(found({lasting + R"(, "duration": 3000)"}), "");
}

TEST(Drops, AreFoundInAnEmitterThatStartsLongAfterAHeavyOne) {
  EXPECT_THAT(found({R"("spawners": [{"type": "rate", "rate": 50000}])", kStream + R"("delay": 300, "capacity": 5)"}),
              HasSubstr("/emitters/1/capacity"));
}

TEST(Drops, AreFoundInALateBurst) {
  EXPECT_THAT(found({R"("capacity": 20000,
      "spawners": [{"type": "rate", "rate": 10000}, {"type": "burst", "count": 15000, "time": 60}])"}),
              HasSubstr("at 60 s"));
}

TEST(Drops, AreFoundAmongTheChildrenOfAHugeEmitter) {
  const auto parent = [](const std::string& spawner) {
    return R"("spawners": [)" + spawner + R"(], "events": [{"on": "death", "emitter": "e1", "count": 3}])";
  };
  const std::string burst = parent(R"({"type": "burst", "count": 100000})");
  EXPECT_THAT(found({burst, R"("capacity": 250000)"}), HasSubstr("/emitters/1/capacity: births are dropped"));
  EXPECT_EQ(found({burst, R"("capacity": 300000)"}), "");
  const std::string stream = parent(R"({"type": "rate", "rate": 200000})");
  EXPECT_THAT(found({stream, R"("capacity": 450000)"}), HasSubstr("/emitters/1/capacity: births are dropped"));
  EXPECT_EQ(found({stream, R"("capacity": 61000, "initial": {"lifetime": 0.1})"}), "");
}

TEST(Drops, NameTheLimitOnOneStep) {
  const std::string one = R"("spawners": [{"type": "burst", "count": 1}], )";
  EXPECT_THAT(found({one + R"("initial": {"lifetime": 0},
                  "events": [{"on": "death", "emitter": "e0", "count": 2, "maxDepth": 1000}])"}),
              HasSubstr(R"(more than 16384 particles of "e0" are born and die within one step)"));
  EXPECT_THAT(
      found({one + R"("initial": {"speed": 100}, "events": [{"on": "distance", "spacing": 0.002, "emitter": "e1"}])",
             R"("delay": 0)"}),
      AllOf(HasSubstr("/emitters/0/events/0/spacing: births are dropped"), Not(HasSubstr("capacity"))));
}

TEST(Drops, OfSignalsAreNamed) {
  const auto raising = [](const std::string& spacing) {
    return found({R"("spawners": [{"type": "burst", "count": 600}], "initial": {"speed": 20, "lifetime": 0.05},
        "events": [{"on": "distance", "signal": "s", "spacing": )" +
                  spacing + "}]"});
  };
  EXPECT_THAT(raising("0.001"), HasSubstr("signals are dropped"));
  EXPECT_EQ(raising("1"), "");
}

TEST(Prewarm, CountsOnlyTheStepsThatCannotBeSkipped) {
  const std::string day = R"("prewarm": 86400, )";
  EXPECT_EQ(found({R"("spawners": [{"type": "rate", "rate": 10000}])"}, day), "");
  const std::string slow = found({kStream + R"("initial": {"lifetime": 1e5}, "capacity": 16777216)"}, day);
  EXPECT_THAT(slow, AllOf(HasSubstr("/prewarm: the prewarm takes roughly"), HasSubstr("for 5184000 steps")));
  EXPECT_THAT(found({R"("spawners": [{"type": "rate", "rate": 1e5}], "capacity": 9000, "allowDrops": true)"}, day),
              HasSubstr("/prewarm"));
}

// A single step of either would take from seconds to hours.
TEST(Prewarm, IsJudgedWithoutPlayingAHugeEffect) {
  EXPECT_THAT(found({R"("spawners": [{"type": "burst", "count": 1e7}], "capacity": 1e7, "initial": {"lifetime": 99},
                        "shape": {"type": "sphere"}, "modules": [{"type": "nbody", "method": "direct"}])"},
                    R"("prewarm": 10, )"),
              AllOf(HasSubstr("/prewarm"), Not(HasSubstr("dropped"))));
  EXPECT_THAT(found({}, R"("prewarm": 100, "grids": [{"size": [512, 512, 512],
                           "fills": [{"material": "water", "from": [0, 200, 0], "to": [400, 511, 511]}]}], )"),
              HasSubstr("/prewarm"));
}

TEST(NothingShows, HasEachCauseNamed) {
  EXPECT_THAT(found({R"("spawners": [{"type": "burst"}], )" + kSprite}, R"("prewarm": 5, )"),
              HasSubstr("/prewarm: nothing shows: the effect is over after 1 s"));
  EXPECT_THAT(found({kStream + R"("initial": {"color": "#ffffff00"}, )" + kSprite}), HasSubstr("alpha is always 0"));
  EXPECT_THAT(found({kStream + R"("initial": {"lifetime": 0}, )" + kSprite}),
              HasSubstr("/emitters/0/initial/lifetime"));
  EXPECT_THAT(found({R"("spawners": [{"type": "rate", "rate": 0}])"}), HasSubstr("/emitters/0/spawners"));
}

TEST(NothingShows, IsTracedToANaNAndNotExcusedByAnUnrelatedParameter) {
  const std::string tint = R"("parameters": {"tint": {"type": "color"}}, )";
  for (const std::string type : {"size", "alpha"}) {
    EXPECT_THAT(found({test::joined(kStream, R"("modules": [{"type": "gravity"}, {"type": ")", type,
                                    R"-(", "value": {"expr": "sqrt(-1 - age)"}}], )-", kSprite)},
                      tint),
                AllOf(HasSubstr("error: /emitters/0/modules/1/value: nothing of"), HasSubstr("NaN")));
  }
  EXPECT_THAT(found({kStream + R"("initial": {"size": 0}, )" + kSprite}, tint), HasSubstr("is always 0"));
  EXPECT_THAT(found({R"("spawners": [{"type": "rate", "rate": 0}])"}, tint), HasSubstr("/emitters/0/spawners"));
}

TEST(NothingShows, IsNoFaultInAFlashOrWhereAParameterTurnsItOn) {
  EXPECT_EQ(found({R"("spawners": [{"type": "burst"}], "initial": {"lifetime": 5},
                      "modules": [{"type": "size", "value": {"expr": "abs(age - 4) < 0.01 ? 1 : 0"}}], )" +
                   kSprite}),
            "");
  EXPECT_EQ(found({R"("spawners": [{"type": "rate", "rate": {"param": "on"}}])",
                   kStream + R"("initial": {"size": {"param": "on"}}, )" + kSprite},
                  R"("parameters": {"on": {"type": "float", "default": 0}}, )"),
            "");
}

TEST(Shaders, GiveTheFirstErrorAndItsLine) {
  const std::string said = found({R"("renderers": [{"type": "sprite", "shader": "color.r = life;"},
      {"type": "mesh", "shader": "float a = 1.0;\ncolor.r = glow;"}, {"type": "trail", "shader": "color = vec4(1"}])"});
  EXPECT_THAT(said, Not(HasSubstr("/renderers/0")));
  EXPECT_THAT(said, testing::ContainsRegex("error: /emitters/0/renderers/1/shader: [^\n]*line 2: [^\n]*glow"));
  EXPECT_THAT(said, HasSubstr("/renderers/2/shader: the shader doesn't compile: at its end"));
  EXPECT_EQ(std::ranges::count(said, '\n'), 1);
}

TEST(Shaders, KeepTheWholeOfTheFirstErrorInAnyDriversWords) {
  const std::string start = "the shader doesn't compile: line 2: ";
  EXPECT_EQ(explainShaderLog(
                "0:1(2): warning: unused 0:2(13): error: no `f(int)'; candidates are: 0:2(13): error:    f(float) "
                "0:2(13): error:    f(vec2) 0:2(1): error: type mismatch",
                "a\nb"),
            start + "no `f(int)'; candidates are: f(float); f(vec2)");
  EXPECT_EQ(explainShaderLog("0(2) : error C1008: undefined variable \"x\"\n0(3) : error C0000: more", "a\nb"),
            start + "undefined variable \"x\"");
  EXPECT_EQ(explainShaderLog("WARNING: 0:1: odd\nERROR: 0:2: 'x' : undeclared identifier\nERROR: 0:2: more", "a\nb"),
            start + "'x' : undeclared identifier");
  EXPECT_EQ(explainShaderLog("out of\nregisters", "a"), "out of registers");
}

TEST(Cancelling, StopsBeforeAnythingIsPlayed) {
  EXPECT_EQ(found({kStream + R"("capacity": 1)"}, R"("prewarm": 1, )", [] { return true; }), "");
}

}  // namespace
}  // namespace motes::check
