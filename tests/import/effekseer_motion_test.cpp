// Births, removal, inheritance and motion, against numbers worked from Effekseer's rules.
#include "import/effekseer_support.h"

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::Not;

TEST_F(Effekseer, ALifeOfLFramesIsDrawnLPlusOneTimes) {
  EXPECT_THAT(counts(7, one("CommonValues{Life=3..3 GenerationTimeOffset=1..1}")), ElementsAre(0, 1, 1, 1, 1, 0, 0));
  const std::vector<int> late = counts(105, one("CommonValues{Life=2..2 GenerationTimeOffset=100..100}"));
  EXPECT_THAT(std::span(late).subspan(99), ElementsAre(0, 1, 1, 1, 0, 0));
}

TEST_F(Effekseer, BirthsWaitForTheEndOfTheirFrame) {
  const auto every = [](const std::string& interval, const std::string& more = "") {
    return one("CommonValues{MaxGeneration{Value=5} GenerationTime=" + interval + ' ' + more + "} " +
               movingAt(1, 0, 0));
  };
  EXPECT_THAT(counts(8, every("1.5")), ElementsAre(1, 1, 2, 3, 3, 4, 5, 5));
  EXPECT_THAT(counts(4, every("0.4")), ElementsAre(1, 3, 5, 5));
  EXPECT_THAT(counts(3, every("0")), ElementsAre(1, 5, 5));
  EXPECT_THAT(counts(5, every("2", "GenerationTimeOffset=-5")), ElementsAre(3, 4, 4, 5, 5));
  // Those due at 0.4 and 0.8 have not moved by frame 1.
  EXPECT_EQ(std::ranges::count(playTo(1, every("0.4")).particles(), 0.F, xOf), 2);
  EXPECT_THAT(counts(4, one("CommonValues{MaxGeneration{Value=2501} GenerationTime=0.0011}")),
              ElementsAre(1, 910, 1819, 2501));
}

TEST_F(Effekseer, ARandomIntervalIsDrawnForEachBirth) {
  const std::vector<int> alive = counts(400, one("CommonValues{MaxGeneration{Value=50} Life=999 GenerationTime=2..8}"));
  std::set<int> waits;
  for (int frame = 1, last = 0; frame < 400; ++frame) {
    if (alive[frame] > alive[frame - 1]) waits.insert(frame - std::exchange(last, frame));
  }
  EXPECT_EQ(alive.front(), 1);
  EXPECT_EQ(alive.back(), 50);
  EXPECT_GE(waits.size(), 5U);
  EXPECT_GE(*waits.begin(), 2);
  EXPECT_LE(*waits.rbegin(), 8);
  // Many short waits in one frame keep their mean.
  const std::string dense = one("CommonValues{MaxGeneration{Infinite=True} Life=999 GenerationTime=0..1}");
  EXPECT_NEAR(static_cast<double>(playTo(600, dense).alive()), 1200, 80);
}

TEST_F(Effekseer, AParentStillEmitsInTheUpdateThatRemovesIt) {
  const std::string parent = kHidden + "CommonValues{Life=2}";
  EXPECT_THAT(counts(6, family(parent, "CommonValues{MaxGeneration{Infinite=True}}"), 1),
              ElementsAre(1, 2, 3, 4, 4, 4));
  EXPECT_THAT(counts(5, family(parent, "CommonValues{RemoveWhenParentIsRemoved=True}"), 1), ElementsAre(1, 1, 1, 0, 0));
  EXPECT_EQ(counts(300, family(parent, "CommonValues{RemoveWhenLifeIsExtinct=False}"), 1).back(), 1);
}

TEST_F(Effekseer, AParentCanGoWithItsLastChild) {
  const std::string child = "CommonValues{Life=2 GenerationTimeOffset=1}",
                    rule = "RemoveWhenAllChildrenAreRemoved=True";
  EXPECT_THAT(counts(7, family("CommonValues{" + rule + '}', child)), ElementsAre(1, 1, 1, 1, 1, 0, 0));
  EXPECT_THAT(counts(7, family("CommonValues{Life=1 RemoveWhenLifeIsExtinct=False " + rule + '}', child)),
              ElementsAre(1, 1, 1, 1, 1, 0, 0));
  const std::string uncertain =
      family("CommonValues{Life=1 RemoveWhenLifeIsExtinct=False " + rule + '}', "CommonValues{Life=10..60}");
  EXPECT_NEAR(std::ranges::count(counts(70, uncertain), 1), std::ranges::count(counts(70, uncertain, 1), 1), 1);
}

TEST_F(Effekseer, BranchesThatShowNothingAreDropped) {
  imported(efkproj(efkNode("shown") + efkNode("empty", kHidden, efkNode("off", "IsRendered=False"))));
  EXPECT_THAT(text, Not(HasSubstr("empty")));
}

TEST_F(Effekseer, PositionsFollowEachMode) {
  EXPECT_TRUE(near(positionAt(3, one(fixedAt(1, 2, 3))), {1, 2, 3}));
  const std::string motion = "LocationValues{Type=1 PVA{Location{X=1} Velocity{X=0.5} Acceleration{Y=-0.02}}}";
  EXPECT_TRUE(near(positionAt(10, one(motion)), {6, -1, 0}, 1e-3));
  const auto eased = [](const std::string& how) {
    return one("LocationValues{Type=2 Easing{Start{X=2} End{X=12} " + how + "}}");
  };
  EXPECT_TRUE(near(positionAt(0, eased("")), {2, 0, 0}));
  // Halfway, a Hermite cubic is at 1/2 + (tan 75° - tan 15°) / 8.
  EXPECT_NEAR(positionAt(50, eased("StartSpeed=30 EndSpeed=-30")).x, 11.330, 0.01);
  EXPECT_NEAR(positionAt(50, eased("Type=20")).x, 3.25, 0.01);
  EXPECT_NEAR(positionAt(25, eased("Type=42")).x, 2.156, 0.01);
  EXPECT_NEAR(positionAt(25, eased("Type=50")).x, 1.3125, 0.01);
  EXPECT_NEAR(positionAt(20, eased("Type=61")).x, 5.025, 0.01);
  // The middle is 6 from the start and 4 from the end, so it is passed at 60%.
  EXPECT_NEAR(positionAt(60, eased("IsMiddleEnabled=True Middle{X=8}")).x, 8, 0.01);
  EXPECT_NEAR(positionAt(30, eased("IsMiddleEnabled=True Middle{X=8}")).x, 5.1875, 0.01);
}

TEST_F(Effekseer, FCurvesAreSampledAndRepeat) {
  const auto keyed = [](const std::string& timeline, const std::string& more, const std::string& version = "1.70e") {
    return efkproj(
        efkNode("a", "CommonValues{Life=200} LocationValues{Type=3 LocationFCurve{FCurve{Keys{" + timeline + " X{" +
                         more +
                         " Key0{Frame=0 Value=0 RightX=10 RightY=0} Key1{Frame=30 Value=27 LeftX=20 LeftY=27}}}}}}"),
        "Version=3 ToolVersion=" + version);
  };
  // The Bézier is 27 (3t² - 2t³): 7 at frame 10, and 2 at frame 5.
  EXPECT_NEAR(positionAt(5, keyed("Timeline=0", "")).x, 3.5, 0.01);
  EXPECT_NEAR(positionAt(5, keyed("", "", "1.43")).x, 2, 0.01);
  EXPECT_NEAR(positionAt(20, keyed("", "")).x, 7, 0.01);
  EXPECT_NEAR(positionAt(40, keyed("Timeline=0", "")).x, 27, 0.01);
  EXPECT_NEAR(positionAt(100, keyed("Timeline=0", "EndType=1")).x, 7, 0.02);
  EXPECT_NEAR(positionAt(40, keyed("Timeline=0", "EndType=2")).x, 20, 0.02);
  EXPECT_NEAR(positionAt(10, keyed("Timeline=0", "OffsetMin=2 OffsetMax=2")).x, 9, 0.01);
}

TEST_F(Effekseer, RotationsGoAboutZThenXThenY) {
  const auto childOf = [&](int frame, const std::string& turn) {
    return positionAt(frame, family(kHidden + turn, fixedAt(1, 0, 0)), 1);
  };
  EXPECT_TRUE(near(childOf(1, turnedBy(90, 0, 90)), {0, 0, 1}));
  EXPECT_TRUE(near(childOf(1, turnedBy(90, 90, 90)), {1, 0, 0}));
  EXPECT_TRUE(near(childOf(10, "RotationValues{Type=1 PVA{Velocity{Z=4} Acceleration{Z=1}}}"), {0, 1, 0}, 1e-3));
  EXPECT_TRUE(near(childOf(10, "RotationValues{Type=3 AxisPVA{Axis{X=2 Y=2 Z=2} Velocity=12}}"), {0, 1, 0}, 1e-3));
  EXPECT_TRUE(near(childOf(50, "RotationValues{Type=4 AxisEasing{Easing{End=180}}}"), {0, 0, -1}, 1e-3));
}

TEST_F(Effekseer, EachPartOfAParentIsTakenLiveAtBirthOrNotAtAll) {
  // At frame 10 the parent is at x = 10, turned 45° and scaled by 2. At frame 20, 20, 90° and 3.
  const std::string parent =
      kHidden + movingAt(1, 0, 0) +
      "RotationValues{Type=1 PVA{Velocity{Z=4.5}}} ScalingValues{Type=3 SinglePVA{Velocity=0.1}}";
  const auto taking = [&](int position, int rotation, int scale) {
    const std::string modes = "CommonValues{GenerationTimeOffset=10 LocationEffectType=" + std::to_string(position) +
                              " RotationEffectType=" + std::to_string(rotation) +
                              " ScaleEffectType=" + std::to_string(scale) + "} ";
    return positionAt(20, family(parent, modes + fixedAt(1, 0, 0)), 1);
  };
  EXPECT_TRUE(near(taking(2, 2, 2), {20, 3, 0}, 2e-3));
  EXPECT_TRUE(near(taking(1, 2, 2), {10, 3, 0}, 2e-3));
  EXPECT_TRUE(near(taking(1, 1, 1), {11.4142F, 1.4142F, 0}, 2e-3));
  EXPECT_TRUE(near(taking(2, 2, 1), {20, 2, 0}, 2e-3));
  EXPECT_TRUE(near(taking(2, 0, 2), {23, 0, 0}, 2e-3));
  EXPECT_TRUE(near(taking(0, 2, 0), {0, 1, 0}, 2e-3));
  EXPECT_TRUE(near(taking(3, 3, 3), {1, 0, 0}, 2e-3));
}

TEST_F(Effekseer, APartThatIsNotTakenIsNotTakenFromAncestorsEither) {
  const auto grandchild = [&](const std::string& modes) {
    const std::string child = efkNode("c", "CommonValues{" + modes + "} " + fixedAt(1, 0, 0));
    return positionAt(2,
                      efkproj(efkNode("a", kHidden + turnedBy(0, 0, 90) + scaledBy(2, 3, 1),
                                      efkNode("b", kHidden + fixedAt(0, 1, 0), child))),
                      2);
  };
  EXPECT_TRUE(near(grandchild(""), {-3, 2, 0}));
  EXPECT_TRUE(near(grandchild("ScaleEffectType=0"), {-3, 1, 0}));
  EXPECT_TRUE(near(grandchild("RotationEffectType=0"), {-1, 0, 0}));
  EXPECT_TRUE(near(grandchild("RotationEffectType=0 ScaleEffectType=0"), {-2, 0, 0}));
}

TEST_F(Effekseer, AGrandparentsScaleIsKeptOrFollowedApartFromItsTurn) {
  // From frame 10 to frame 50, the scale grows from 2 to 6.
  const auto reachOf = [&](int rotation, int scale) {
    const std::string modes =
        "RotationEffectType=" + std::to_string(rotation) + " ScaleEffectType=" + std::to_string(scale);
    const std::string child = efkNode("c", "CommonValues{GenerationTimeOffset=10 " + modes + "} " + fixedAt(1, 0, 0));
    const std::string growing = "ScalingValues{Type=3 SinglePVA{Velocity=0.1}}";
    return positionAt(50, efkproj(efkNode("a", kHidden + growing, efkNode("b", kHidden, child))), 2).x;
  };
  for (const int rotation : {0, 1, 2}) {
    EXPECT_NEAR(reachOf(rotation, 1), 2, 0.01) << rotation;
    EXPECT_NEAR(reachOf(rotation, 2), 6, 0.01) << rotation;
  }
}

TEST_F(Effekseer, AFrozenParentIsWhereItWasWhenTheBirthWasDue) {
  const std::string child = "CommonValues{MaxGeneration{Value=4} GenerationTime=0.5 LocationEffectType=1}";
  std::vector<float> places;
  for (const Particle& particle : playTo(5, family(kHidden + movingAt(2, 0, 0), child)).particles(1))
    places.push_back(particle.position.x);
  std::ranges::sort(places);
  EXPECT_THAT(places, testing::Pointwise(testing::FloatNear(0.01F), std::array{0.F, 1.F, 2.F, 3.F}));
}

TEST_F(Effekseer, WhatIsFrozenStaysBehindAMovingEffect) {
  for (const std::string& parent : {kHidden, kHidden + movingAt(0, 0.1, 0)}) {
    Played played(imported(family(parent, "CommonValues{GenerationTimeOffset=30 LocationEffectType=1}")));
    played.run(1, 60, Vec3{6, 0, 0});
    EXPECT_NEAR(played.only(0).position.x, 6, 0.01);
    EXPECT_NEAR(played.only(1).position.x, 3, 0.01);
  }
}

TEST_F(Effekseer, OnlyRunsThatFollowAChangeAreAttached) {
  imported(family(kHidden + turnedBy(0, 0, 90), "CommonValues{MaxGeneration{Value=9}}"));
  EXPECT_THAT(text, Not(HasSubstr("attach")));
  imported(family(kHidden + movingAt(1, 0, 0), ""));
  EXPECT_THAT(text, HasSubstr("attach"));
}

TEST_F(Effekseer, ShapesPlaceAndTurnInstances) {
  const auto second = [&](const std::string& shape) {
    const std::string settings =
        "CommonValues{MaxGeneration{Value=2}} GenerationLocationValues{" + shape + "} " + fixedAt(0, 1, 0);
    return std::ranges::min(playTo(1, one(settings)).particles(), {}, &Particle::age).position;
  };
  EXPECT_TRUE(near(second("Point{Location{X=4}}"), {4, 1, 0}));
  EXPECT_TRUE(near(second("Type=1 Sphere{Radius=2 RotationX=90 RotationY=90}"), {2, 1, 0}));
  EXPECT_TRUE(near(second("EffectsRotation=True Type=1 Sphere{Radius=2 RotationX=90}"), {0, 0, 3}));
  EXPECT_TRUE(near(second("Type=3 Circle{Radius=2 Division=4 Type=1}"), {-2, 1, 0}));
  EXPECT_TRUE(near(second("EffectsRotation=True Type=3 Circle{Radius=2 Division=4 Type=1}"), {-3, 0, 0}));
  EXPECT_TRUE(near(second("Type=3 Circle{AxisDirection=1 Radius=2 Division=4 Type=1}"), {0, 1, -2}));
  EXPECT_TRUE(near(second("Type=3 Circle{AxisDirection=0 Radius=2 Division=4 Type=2}"), {0, 1, -2}));
  EXPECT_TRUE(near(second("Type=4 Line{Division=3 Type=1 PositionStart{X=2} PositionEnd{X=8}}"), {5, 1, 0}));
  write("in/m.efkmodel", efkmodel(5));
  EXPECT_TRUE(near(second("Type=2 Model{Model=m.fbx Type=1}"), {0, 3, 0}));
}

TEST_F(Effekseer, ForceFieldsPushAsTheirPowerSays) {
  const auto after60 = [&](const std::string& field, const std::string& more = "") {
    return positionAt(60, one("LocationAbsValues{LocalForceField1{" + field + "}} " + more));
  };
  // Power / 60 is added to the speed each frame, so 60 frames give 30 times the power.
  EXPECT_TRUE(near(after60("Type=3 Power=0.1 Rotation{Z=90}"), {-3, 0, 0}, 0.06));
  EXPECT_TRUE(near(after60("Type=2 Power=0.1", fixedAt(0, 0, 1)), {0, 0, 4}, 0.06));
  EXPECT_TRUE(near(after60("Type=3 Falloff{Type=1 MaxDistance=2}", fixedAt(3, 0, 0)), {3, 0, 0}));
  EXPECT_TRUE(near(after60("Type=8 Gravity{Gravity{Y=-0.001}}"), {0, -1.83F, 0}, 0.04));
  // Power / 12 radians a frame.
  EXPECT_TRUE(near(after60("Type=4 Power=0.3141593", fixedAt(2, 0, 0)), {0, 0, -2}, 0.02));
  EXPECT_NEAR(after60("Type=7 Power=1", movingAt(0.1, 0, 0)).x, 6 * (1 - std::exp(-1)), 0.06);
  EXPECT_NEAR(after60("Type=7 Power=1", "LocationValues{Type=2 Easing{End{X=10}}}").x, 6 * (1 - std::exp(-1)), 0.06);
  EXPECT_TRUE(near(after60("Type=9 Power=0.001", fixedAt(5, 0, 0)), {3.17F, 0, 0}, 0.01));
  EXPECT_GT(distance(after60("Type=1")), 0.05);
  EXPECT_THAT(warnings, HasSubstr("approximated: turbulence"));
}

TEST_F(Effekseer, GravityIgnoresAParentsScale) {
  const std::string falling = "LocationAbsValues{LocalForceField1{Type=8 Gravity{Gravity{Y=-0.001}}}}";
  EXPECT_TRUE(
      near(positionAt(60, family(kHidden + scaledBy(3, 3, 3) + turnedBy(0, 0, 90), falling), 1), {0, -1.83F, 0}, 0.01));
}

TEST_F(Effekseer, KillRulesEndWhatCrossesThem) {
  EXPECT_THAT(counts(5, one(movingAt(0, 1, 0) + "KillRulesValues{Type=2 PlaneOffset=2.5}")),
              ElementsAre(1, 1, 1, 0, 0));
  EXPECT_THAT(counts(4, family(kHidden, movingAt(1, 0, 0) + "KillRulesValues{Type=3 SphereRadius=1.5}"), 1),
              ElementsAre(1, 1, 0, 0));
}

TEST_F(Effekseer, DynamicInputsAreParameters) {
  const std::string dynamic =
      "ToolVersion=1.70e Version=3 Dynamic{Inputs{DynamicInput{Input=2}} Equations{"
      "DynamicEquation{Code=k~=~@In0*(1+2)~@O.x=@P.x+k~@O.y=-@In1} DynamicEquation{Code=@O=@P*@In0} "
      "DynamicEquation{Code=@O.x=oops(}}}";
  Played& played =
      playTo(1, efkproj(efkNode("a", "LocationValues{Fixed{Location{X=1 Z=4 DynamicEquation=0}}}"), dynamic));
  EXPECT_TRUE(near(played.only().position, {7, 0, 4}));
  ASSERT_TRUE(played.world.setParameter(played.handle, "input1", 5.F));
  step(played, 1);
  EXPECT_TRUE(near(played.only().position, {7, -5, 4}));
  EXPECT_EQ(counts(20, efkproj(efkNode("a", "CommonValues{MaxGeneration{Value=3 DynamicEquation=1}}"), dynamic)).back(),
            6);
  imported(efkproj(efkNode("a", "LocationValues{Fixed{Location{DynamicEquation=2}}}"), dynamic));
  EXPECT_THAT(warnings, HasSubstr("not converted: dynamic equation 3"));
}

TEST_F(Effekseer, TriggersStartStopAndRemove) {
  Played& played = playTo(10, one("CommonValues{MaxGeneration{Infinite=True} TriggerParam{ToStartGeneration=1 "
                                  "ToStopGeneration=257 ToRemove=513}}"));
  const auto aliveAfter = [&](const char* trigger) {
    EXPECT_TRUE(played.world.setParameter(played.handle, trigger, 1.F));
    step(played, 5);
    return static_cast<double>(played.alive());
  };
  EXPECT_EQ(played.alive(), 0U);
  const double started = aliveAfter("trigger0");
  EXPECT_NEAR(started, 5, 1);
  EXPECT_EQ(aliveAfter("trigger1"), started);
  EXPECT_EQ(aliveAfter("trigger2"), 0);
}

TEST_F(Effekseer, SoundsAreSignals) {
  const std::string sound = kHidden + "SoundValues{Type=1 Sound{Wave=Sound/boom.wav Delay=10}}";
  const auto signalsBy = [&](int frame) {
    return std::ranges::count(playTo(frame, one(sound)).events, Event::Type::Signal, &Event::type);
  };
  EXPECT_EQ(signalsBy(9), 0);
  EXPECT_EQ(signalsBy(90), 1);
  EXPECT_THAT(text, HasSubstr(R"("signal": "boom")"));
}

TEST_F(Effekseer, ANurbsPathIsFollowedAtItsSpeed) {
  write("in/p.efkcurve", bytesOf(1, 3, 0.0, 0.0, 0.0, 1.0, 3.0, 4.0, 0.0, 1.0, 6.0, 0.0, 0.0, 1.0, 6, 0.0, 0.0, 0.0,
                                 1.0, 1.0, 1.0, 2, 0, 0, 3));
  EXPECT_TRUE(
      near(positionAt(10, one("LocationValues{Type=4 NurbsCurve{FilePath=p.fbx MoveSpeed=0.5}}")), {3, 2, 0}, 0.01));
}

}  // namespace
}  // namespace motes::test
