#include <map>
#include <sstream>

#include "import/support.h"

namespace motes::test {
namespace {

using Sections = std::map<std::string, std::string>;
using Points = std::vector<std::pair<double, double>>;

std::string line(const std::string& key, double value) { return key + ": " + std::to_string(value) + '\n'; }
std::string range(double min, double max) { return line("lowMin", min) + line("lowMax", max); }

/// From `low` to a high between `min` and `max`, along points of (time, scaling).
std::string scaled(double low, double min, double max, const Points& points = {{0, 1}}, bool relative = false) {
  std::string scalings, times;
  for (const auto& [time, scaling] : points) {
    scalings += line("scaling", scaling);
    times += line("timeline", time);
  }
  const std::string count = std::to_string(points.size()) + '\n';
  return range(low, low) + line("highMin", min) + line("highMax", max) +
         (relative ? "relative: true\n" : "relative: false\n") + "scalingCount: " + count + scalings +
         "timelineCount: " + count + times;
}
std::string steady(double value) { return scaled(0, value, value); }
std::string on(const std::string& block) { return "active: true\n" + block; }

std::string options(bool continuous, bool aligned = false, const std::string& more = "") {
  return std::string("attached: false\ncontinuous: ") + (continuous ? "true" : "false") +
         "\naligned: " + (aligned ? "TRUE" : "false") + "\nadditive: false\nbehind: false\n" + more;
}

/// The oldest generation of the format. As it is, it emits only the first particle, which lives 2 s.
std::string gdx(Sections given = {}) {
  const std::string off = "active: false\n";
  const std::vector<std::pair<std::string, std::string>> sections = {
      {"Delay", off},
      {"Duration", range(1000, 1000)},
      {"Count", "min: 0\nmax: 2000\n"},
      {"Emission", steady(0)},
      {"Life", steady(2000)},
      {"Life Offset", off},
      {"X Offset", off},
      {"Y Offset", off},
      {"Spawn Shape", "shape: point\n"},
      {"Spawn Width", steady(400)},
      {"Spawn Height", steady(200)},
      {"Scale", steady(10)},
      {"Velocity", off},
      {"Angle", off},
      {"Rotation", off},
      {"Wind", off},
      {"Gravity", off},
      {"Tint", "colorsCount: 3\ncolors0: 1\ncolors1: 1\ncolors2: 1\ntimelineCount: 1\ntimeline0: 0\n"},
      {"Transparency", steady(1)},
      {"Options", options(false)},
      {"Image Path", "dot.png\n"}};
  given.insert(sections.begin(), sections.end());
  std::string text = "Sparks\n";
  for (const auto& [name, unused] : sections) text += "- " + name + " - \n" + given[name];
  return text;
}

const Sections::value_type kThousand{"Count", "min: 1000\nmax: 1000\n"};

using Gdx = Import;

TEST_F(Gdx, OneComesAtTheStartAndTheRestFollowTheTimeline) {
  EXPECT_EQ(aliveAfter(1.5, gdx({{"Emission", steady(20.9)}})), 21);
  EXPECT_NEAR(aliveAfter(1.5, gdx({{"Emission", scaled(0, 200, 200, {{0, 0}, {1, 1}})}})), 104, 1)
      << "it emits for 61 frames";
  EXPECT_EQ(aliveAfter(1.5, gdx({{"Emission", steady(100)}, {"Count", "min: 0\nmax: 7\n"}})), 7);
}

TEST_F(Gdx, ItEmitsThroughTheFrameThatPassesTheDuration) {
  EXPECT_EQ(aliveAfter(1, gdx({{"Duration", range(1, 1)}, {"Emission", steady(1000)}})), 17);
  EXPECT_EQ(aliveAfter(1, gdx({{"Duration", range(50, 50)}, {"Emission", steady(1000)}})), 67);
}

TEST_F(Gdx, APauseInTheRateIsPaidForWhenItEnds) {
  Played late(imported(gdx({{"Emission", scaled(0, 100, 100, {{0, 0}, {0.5, 0}, {0.501, 1}, {1, 1}})}})));
  EXPECT_EQ(late.run(29 / 60.0).alive(), 1);
  EXPECT_EQ(late.run(2 / 60.0).alive(), 52) << "the first, and 51 at once";
  EXPECT_EQ(late.run(1).alive(), 102);

  // A loop's first cycle has no pause before it. Each is 61 frames long.
  Played looping(imported(gdx({{"Emission", scaled(0, 100, 100, {{0, 1}, {0.2, 1}, {0.201, 0}})},
                               {"Life", steady(9000)},
                               {"Options", options(true)}})));
  EXPECT_NEAR(looping.run(0.9).alive(), 21, 1);
  EXPECT_NEAR(looping.run(1).alive(), 122, 2);
  EXPECT_NEAR(looping.run(1).alive(), 224, 2);
}

TEST_F(Gdx, DrawsThatRunOppositeWaysStillFollowTheTimeline) {
  const std::string size = range(0, 100) + "highMin: 100\nhighMax: 0\nrelative: false\n" +
                           "scalingCount: 2\ns: 0\ns: 1\ntimelineCount: 2\nt: 0\nt: 1\n";
  Played played(imported(gdx({{"Scale", size}})));
  const float early = played.run(0.1).only().size;
  EXPECT_NE(played.run(1.5).only().size, early);
}

TEST_F(Gdx, OpacityStopsAtOneAndLightBeyondAlphaIsListed) {
  EXPECT_EQ(firstAfter(1, gdx({{"Transparency", steady(3)}})).color.a, 1);
  write("in/dot.png", png(1, 1, {255, 255, 255, 100}));
  imported(gdx({{"Options", options(false, false, "premultipliedAlpha: true\n")}}));
  EXPECT_THAT(warnings, HasSubstr("brighter than its alpha"));
}

TEST_F(Gdx, EachCycleRepeatsTheDelayButNotTheFirstParticle) {
  const std::string source = gdx(
      {{"Delay", on(range(500, 500))}, {"Emission", steady(10)}, {"Life", steady(9000)}, {"Options", options(true)}});
  EXPECT_EQ(aliveAfter(0.45, source), 0);
  EXPECT_EQ(aliveAfter(0.55, source), 1);
  EXPECT_EQ(aliveAfter(1.95, source), 11);
  EXPECT_EQ(aliveAfter(3.25, source), 21);
}

TEST_F(Gdx, TheLeastCountIsKeptAlive) {
  const Sections::value_type brief{"Life", steady(300)};
  EXPECT_EQ(aliveAfter(0.05, gdx({kThousand})), 1000);
  EXPECT_EQ(aliveAfter(0.8, gdx({{"Count", "min: 40\nmax: 90\n"}, brief})), 40);
  EXPECT_EQ(aliveAfter(1.4, gdx({{"Count", "min: 40\nmax: 90\n"}, brief})), 0);
  EXPECT_NEAR(aliveAfter(0.8, gdx({{"Count", "min: 40\nmax: 90\n"}, brief, {"Emission", steady(50)}})), 40, 1);
}

TEST_F(Gdx, LivesDifferOnlyWhenIndependent) {
  EXPECT_EQ(spanOf(after(0.1, gdx({kThousand, {"Life", scaled(0, 3000, 1000)}})), &Particle::lifetime),
            std::pair(2.0, 2.0));
  EXPECT_THAT(warnings, HasSubstr("approximated: a Life that is drawn for each cycle"));
  EXPECT_TRUE(fills(spanOf(after(0.1, gdx({kThousand, {"Life", scaled(0, 3000, 1000) + "independent: true\n"}})),
                           &Particle::lifetime),
                    1, 3));
}

TEST_F(Gdx, GravityIsAVelocityAndNeedsVelocityToBeActive) {
  Sections sections = {
      {"Angle", on(steady(90))}, {"Wind", on(steady(50))}, {"Gravity", on(scaled(0, -400, -400, {{0, 0}, {1, 1}}))}};
  EXPECT_TRUE(near(firstAfter(1, gdx(sections)).position, {0, 0, 0}));
  sections["Velocity"] = on(steady(300));
  EXPECT_TRUE(near(firstAfter(1, gdx(sections)).position, {0.5, 3 - 1, 0}, 1e-3));
}

TEST_F(Gdx, ATurningAngleSteersAndARelativeHighIsAddedToTheLow) {
  // From 90° to 270° in 2 s: after 1 s, a quarter circle of radius 2 / π.
  const std::string source =
      gdx({{"Velocity", on(steady(100))}, {"Angle", on(scaled(90, 180, 180, {{0, 0}, {1, 1}}, true))}});
  EXPECT_TRUE(near(firstAfter(1, source).position, {-0.63662, 0.63662, 0}, 1e-3));
}

TEST_F(Gdx, ALifeOffsetAgesTheNewborn) {
  const std::string source = gdx({{"Life Offset", on(steady(500))},
                                  {"Velocity", on(steady(100))},
                                  {"Scale", scaled(0, 100, 100, {{0, 0}, {1, 1}})}});
  const Particle particle = firstAfter(0.5, source);
  EXPECT_NEAR(particle.lifetime, 1.5, 1e-4);
  EXPECT_NEAR(particle.size, 0.5, 1e-3);
  EXPECT_NEAR(particle.position.x, 1, 1e-3);
  const Sections varied = {kThousand,
                           {"Life Offset", on(scaled(0, 0, 1000)) + "independent: true\n"},
                           {"Scale", scaled(0, 100, 100, {{0, 0}, {1, 1}})}};
  for (const Particle& each : after(0.5, gdx(varied))) ASSERT_NEAR(each.size, (2.5 - each.lifetime) / 2, 1e-3);
}

TEST_F(Gdx, Shapes) {
  const auto born = [&](const std::string& shape) {
    return after(0.5, gdx({kThousand, {"Spawn Shape", "shape: " + shape}, {"Y Offset", on(scaled(100, 900, 900))}}));
  };
  for (const Particle& each : born("line\n")) ASSERT_NEAR(each.position.y, 1 + each.position.x / 2, 1e-4);
  EXPECT_TRUE(fills(spanOf(born("line\n"), xOf), 0, 4));
  EXPECT_TRUE(fills(spanOf(born("square\n"), yOf), 0, 2));
  const auto reach = [](const Particle& each) { return std::hypot(each.position.x / 2, each.position.y - 1); };
  EXPECT_NEAR(mean(born("ellipse\nedges: false\nside: top\n"), reach), 2 / 3.0, 0.03);
  EXPECT_NEAR(mean(born("ellipse\nedges: true\nside: top\n"), reach), 1, 1e-4);
  EXPECT_TRUE(fills(spanOf(born("ellipse\nedges: true\nside: top\n"), yOf), 0, 1));
}

TEST_F(Gdx, FromAnEdgeTheyFlyOutward) {
  const Sections sections = {kThousand,
                             {"Spawn Shape", "shape: ellipse\nedges: true\nside: both\n"},
                             {"Spawn Height", steady(400)},
                             {"Velocity", on(steady(100))},
                             {"Angle", on(steady(90))}};
  for (const Particle& each : after(1, gdx(sections))) ASSERT_NEAR(radiusOf(each), 3, 1e-3);
}

TEST_F(Gdx, Looks) {
  write("in/dot.png", png(8, 4));
  Sections sections = {
      {"Rotation", on(scaled(0, 60, 60, {{0, 0}, {1, 1}}))},
      {"Angle", on(steady(60))},
      {"Velocity", on(steady(1))},
      {"Options", options(false, true)},
      {"Transparency", scaled(0.2, 1, 1, {{0, 1}, {1, 0}}, true)},
      {"Tint", "colorsCount: 6\nc: 1\nc: 0\nc: 0\nc: 0\nc: 0\nc: 0\ntimelineCount: 2\nt: 0\nt: 1.0E0\n"},
      {"Image Path", "/C:/WINDOWS\\my art\\dot\n"}};
  const Sprite sprite = spriteAfter(1, gdx(sections));
  EXPECT_EQ(warnings, "");
  EXPECT_NEAR(sprite.height, 0.05, 1e-5);
  EXPECT_NEAR(sprite.rotation, 1.5708, 1e-3) << "30° and the angle";
  EXPECT_NEAR(sprite.color.r, kHalfGrey, 0.005);
  EXPECT_NEAR(sprite.color.a, 0.6, 1e-3) << "transparency is never relative";
  sections["Scale"] = steady(10) + "- Y Scale - \n" + on(scaled(0, 80, 80, {{0, 0}, {1, 1}}));
  EXPECT_NEAR(spriteAfter(1, gdx(sections)).height, 0.4, 1e-4);
}

TEST_F(Gdx, SeveralImagesBecomeAFlipbook) {
  write("in/a.png", png(4, 4, {64, 64, 64, 128}));
  write("in/b.png", png(8, 8));
  const std::string source =
      gdx({{"Options", options(false, false, "premultipliedAlpha: true\nspriteMode: animated\n")},
           {"Image Path", "a.png\nb.png\na.png\n"}});
  EXPECT_EQ(std::floor(spriteAfter(0.6, source).frame), 0);
  EXPECT_EQ(std::floor(spriteAfter(1.4, source).frame), 2);
  EXPECT_NEAR(spriteAfter(1, source).width, 0.2, 1e-5) << "the larger image keeps the first one's scale";
  const Image sheet = *loadImage(path("out/a-frames.png"));
  EXPECT_EQ(sheet.pixels[4 * (4 * sheet.width + 4)], 128) << "no longer premultiplied";
}

TEST_F(Gdx, ValuesAreReadByPlaceWhateverTheirKeys) {
  const std::string source = gdx({{"Delay", on(range(500, 500))},
                                  {"Life", scaled(0, 1000, 3000) + "independent: true\n"},
                                  {"Life Offset", "active: false\nindependent: false\n"},
                                  {"Spawn Shape", "shape: ellipse\nedges: true\nside: top\n"},
                                  {"Wind", "active: false\n" + steady(5)},
                                  {"Options", options(true, false, "premultipliedAlpha: true\nspriteMode: random\n")}});
  imported(source);
  const std::string named = text;
  std::string renamed;
  std::istringstream lines(source);
  for (std::string each; std::getline(lines, each);) {
    const std::size_t colon = each.find(':');
    renamed += (colon == std::string::npos ? each : "key" + each.substr(colon)) + '\n';
  }
  imported(renamed);
  EXPECT_EQ(text, named);
}

TEST_F(Gdx, EveryEmitterComesAndAFileCutShortIsRefused) {
  const std::string source = gdx();
  EXPECT_EQ(Played(imported(source + "\n\n" + source)).run(0.5).alive(1), 1);
  EXPECT_THAT(text, HasSubstr(R"("name": "Sparks 2")"));
  for (std::size_t length = 20; length < source.find("dot.png"); length += 7) {
    EXPECT_THAT(refusal(source.substr(0, length)), HasSubstr("error")) << length;
  }
  EXPECT_THAT(refusal(gdx({{"Duration", "lowMin: soon\n"}})),
              HasSubstr("source:5: error: expected a number in the section Duration"));
}

}  // namespace
}  // namespace motes::test
