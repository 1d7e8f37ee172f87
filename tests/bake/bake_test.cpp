// Baked files, read back by other decoders and compared with what the stage draws.
#include "bake/bake.h"

#include <gif_lib.h>
#include <gmock/gmock.h>
#include <webp/demux.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>

#include "model/color.h"
#include "motes/assets.h"
#include "stage/view.h"

namespace motes::bake {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using Pixel = std::array<int, 4>;

constexpr int kSide = 32;

/// An emitter of one sprite. The arguments are JSON members.
std::string sprite(const std::string& initial, const std::string& renderer = R"("blend": "alpha")") {
  return R"("spawners": [{"type": "burst", "count": 1}], "initial": {)" + initial +
         R"(}, "renderers": [{"type": "sprite", )" + renderer + "}]";
}

const std::string kSquare = R"("texture": "builtin:square")";
const std::string kSmokeOverFire[] = {
    sprite(R"("size": 3, "color": [3, 0.6, 0.1])", R"("blend": "additive")"),
    R"("position": [0.6, 0, 0.5], )" + sprite(R"("size": 2.5, "color": [0.1, 0.2, 0.3, 0.8])")};
/// Red dots that rise out of a line.
const std::string kStream = R"("spawners": [{"type": "rate", "rate": 20}], "position": [0, -1.5, 0],
  "shape": {"type": "box", "size": [3, 0, 0]}, "initial": {"lifetime": 2.5, "size": 0.5, "speed": 1, "color": [1, 0, 0]},
  "renderers": [{"type": "sprite"}])";

Pixel pixelOf(const Image& image, int x, int y) {
  const std::uint8_t* bytes = &image.pixels.at(std::size_t{4} * (y * image.width + x));
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

/// The greatest difference in a colour channel.
int gap(const Image& a, const Image& b) {
  EXPECT_EQ(a.pixels.size(), b.pixels.size());
  int most = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    most = std::max(most, i % 4 == 3 ? 0 : std::abs(a.pixels[i] - b.pixels.at(i)));
  return most;
}

/// As an engine would, over an sRGB grey.
Image over(Image frame, int grey, Alpha alpha, Space space) {
  const auto read = [&](int byte) { return space == Space::Linear ? linearFromSrgb(byte / 255.0) : byte / 255.0; };
  for (std::size_t i = 0; i < frame.pixels.size(); ++i) {
    if (i % 4 == 3) continue;
    const double cover = frame.pixels[i | 3U] / 255.0;
    const double sum =
        std::min(read(frame.pixels[i]) * (alpha == Alpha::Straight ? cover : 1) + read(grey) * (1 - cover), 1.0);
    frame.pixels[i] =
        static_cast<std::uint8_t>(std::lround(255 * (space == Space::Linear ? srgbFromLinear(sum) : sum)));
  }
  return frame;
}

/// The left, top, right and bottom pixels of all that isn't clear.
std::array<int, 4> boxOf(const Image& image) {
  std::array box{image.width, image.height, -1, -1};
  for (int i = 0; i < image.width * image.height; ++i) {
    const int x = i % image.width, y = i / image.width;
    if (pixelOf(image, x, y)[3] > 0)
      box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x), std::max(box[3], y)};
  }
  return box;
}

class Baking : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(context().resize(kSide, kSide));
    fs::create_directory(folder);
  }
  void TearDown() override { fs::remove_all(folder); }

  static stage::HeadlessContext& context() {
    static const auto made = stage::HeadlessContext::create();
    return **made;
  }

  void load(const std::vector<std::string>& emitters, const std::string& top = "") {
    std::string text = R"({"motes": 1, )" + top + R"("emitters": [)";
    for (std::size_t i = 0; i < emitters.size(); ++i)
      text += (i > 0 ? R"(, {"name": "e)" : R"({"name": "e)") + std::to_string(i) + "\", " + emitters[i] + "}";
    const Result<Effect> loaded = loadEffectFromMemory(text + "]}", path("effect.json"));
    ASSERT_TRUE(loaded) << loaded.error().message();
    effect = *loaded;
  }

  [[nodiscard]] std::string path(const std::string& name) const { return (folder / name).string(); }
  [[nodiscard]] std::string textOf(const std::string& name) const { return *readFile(path(name), 1 << 20); }
  [[nodiscard]] std::vector<std::string> listing() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder)) names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
  }

  Outcome write(const std::string& name, const Monitor& monitor = {}) {
    settings.output = path(name);
    settings.format = formatOf(settings.output).value();
    const Outcome outcome = bake(*effect, settings, stage::HeadlessContext::getProcAddress, monitor);
    said = Error{outcome.diagnostics}.message();
    return outcome;
  }

  std::vector<Image> frames() {
    std::vector<Image> images;
    for (const std::string& file : write("frames/#.png").files) images.push_back(*loadImage(file));
    EXPECT_FALSE(images.empty()) << said;
    fs::remove_all(folder / "frames");
    return images;
  }

  /// What `motes render` shows, through the camera of the settings below.
  static Image live(const Effect& played, double time, int grey, bool isPlain = true) {
    static stage::View view(stage::HeadlessContext::getProcAddress);
    World world;
    world.play(played, {.seed = played.seed()});
    world.update(time);
    const auto level = static_cast<float>(linearFromSrgb(grey / 255.0));
    stage::ViewOptions options = stage::ViewOptions::plain({level, level, level, 1});
    if (!isPlain) options.post = {};
    context().resize(kSide, kSide);
    view.draw(world, Camera::orthographic({}, 4, 1), options);
    return {kSide, kSide, context().read().pixels};
  }

  Timing timing() { return chooseTiming(*effect, settings, Watch({})); }

  fs::path folder = fs::temp_directory_path() / ("motes-bake-" + std::to_string(std::random_device()()));
  std::optional<Effect> effect;
  /// One frame of 8 pixels a metre.
  Settings settings{.from = 0,
                    .framesPerSecond = 10,
                    .frames = 1,
                    .width = kSide,
                    .height = kSide,
                    .supersample = 1,
                    .eyes = {{0, 0, 5}},
                    .targets = {{}},
                    .orthoHeight = 4,
                    .isPlain = true};
  std::string said;
};

TEST_F(Baking, PremultipliedMatchesTheLiveRenderInTheEffectsOwnSpace) {
  settings.alpha = Alpha::Premultiplied;
  load({kSmokeOverFire[0], kSmokeOverFire[1]});
  Image frame = frames().at(0);
  EXPECT_EQ(said, "");
  for (const int grey : {0, 128, 255})
    EXPECT_LE(gap(over(frame, grey, settings.alpha, Space::Linear), live(*effect, 0, grey)), 2) << grey;
  EXPECT_EQ(pixelOf(frame, 0, 0), (Pixel{0, 0, 0, 0}));
  EXPECT_GT(pixelOf(frame, 9, 16)[0], 100);
  EXPECT_EQ(pixelOf(frame, 9, 16)[3], 0) << "light hides nothing";

  load({sprite(R"("size": 3, "color": [1, 0.3, 0.1, 0.7])"), kSmokeOverFire[1]}, R"("blending": "gamma", )");
  frame = frames().at(0);
  for (const int grey : {0, 128, 255})
    EXPECT_LE(gap(over(frame, grey, settings.alpha, Space::Gamma), live(*effect, 0, grey)), 2) << grey;
}

TEST_F(Baking, AllowsForClippingInGamma) {
  settings.alpha = Alpha::Premultiplied;
  load({sprite(R"("size": 3)", R"("blend": "additive")"),
        R"("position": [0, 0, 1], )" + sprite(R"("size": 3, "color": [0, 0, 0, 0.6])")},
       R"("blending": "gamma", )");
  const Image frame = frames().at(0);
  for (const int grey : {0, 255})
    EXPECT_LE(gap(over(frame, grey, settings.alpha, Space::Gamma), live(*effect, 0, grey)), 2) << grey;
}

TEST_F(Baking, KeepsBloomExactlyOverBlackInEveryEncoding) {
  load({kSmokeOverFire[0], kSmokeOverFire[1]});
  settings.isPlain = false;
  const Image wanted = live(*effect, 0, 0, false);
  ASSERT_GT(gap(wanted, live(*effect, 0, 0)), 20);
  for (const auto& [alpha, space] : {std::pair{Alpha::Premultiplied, Space::Linear},
                                     {Alpha::Premultiplied, Space::Gamma},
                                     {Alpha::Straight, Space::Gamma}}) {
    settings.alpha = alpha;
    settings.space = space;
    EXPECT_LE(gap(over(frames().at(0), 0, alpha, space), wanted), 2);
  }
}

TEST_F(Baking, StraightAlphaHasNoDarkFringe) {
  load({sprite(R"("size": 2, "color": "#ff8000")")}, R"("blending": "gamma", )");
  settings.supersample = 3;
  const Image frame = frames().at(0);
  EXPECT_EQ(said, "");
  EXPECT_EQ(pixelOf(frame, 0, 0)[3], 0);
  EXPECT_GT(pixelOf(frame, 16, 16)[3], 230);
  for (int i = 0; i < kSide * kSide; ++i) {
    const Pixel pixel = pixelOf(frame, i % kSide, i / kSide);
    ASSERT_GE(pixel[0], 245) << i;
    ASSERT_NEAR(pixel[1], 128, 6) << i;
  }
}

TEST_F(Baking, SupersamplingAveragesCoverage) {
  // Its edges cut the pixels of columns 11 and 20 at three sixteenths.
  load({sprite(R"("size": 1.046875)", kSquare)});
  settings.space = Space::Linear;
  EXPECT_EQ(pixelOf(frames().at(0), 20, 16)[3], 64) << "one of the four samples of multisampling";
  settings.supersample = 3;
  EXPECT_EQ(pixelOf(frames().at(0), 20, 16), (Pixel{255, 255, 255, 85}));
}

TEST_F(Baking, WarnsOfWhatIsLost) {
  load({kSmokeOverFire[0]});
  frames();
  EXPECT_THAT(said, HasSubstr("additive light"));
  settings.background = Color{0, 0, 0, 1};
  frames();
  EXPECT_EQ(said, "");
  settings.background.reset();

  settings.alpha = Alpha::Premultiplied;
  load({sprite(R"("size": 3, "color": [0.3, 0.3, 0.3])", R"("blend": "multiply")"),
        sprite(R"("size": 3.5)", R"("blend": "distort")")});
  const Image frame = frames().at(0);
  EXPECT_THAT(said, testing::AllOf(HasSubstr("multiply"), HasSubstr("distortion")));
  EXPECT_LT(pixelOf(live(*effect, 0, 255), 16, 16)[0], 170);
  for (const int grey : {0, 255})
    EXPECT_LE(gap(over(frame, grey, settings.alpha, Space::Linear), live(*effect, 0, grey)), 2);

  load({sprite(R"("size": 1)", R"("texture": "gone.png")")});
  frames();
  EXPECT_THAT(said, HasSubstr("gone.png"));
  settings.from = 5;
  frames();
  EXPECT_THAT(said, HasSubstr("nothing can be seen"));
}

TEST_F(Baking, FramesTheWholeWayOfAnEffectInItsOwnShape) {
  load({R"("position": [30, 5, 0], )" + sprite(R"("size": 1, "velocity": [3, 0, 0], "lifetime": 2)", kSquare)});
  settings.eyes = settings.targets = {};
  settings.orthoHeight.reset();
  settings.width = 64;
  settings.height.reset();
  settings.frames = 11;
  const std::vector<Image> all = frames();
  EXPECT_EQ(all.front().width, 64);
  EXPECT_THAT(all.front().height, testing::AllOf(testing::Ge(16), testing::Le(24)));
  EXPECT_THAT(boxOf(all.front())[0], testing::AllOf(testing::Ge(1), testing::Le(5)));
  EXPECT_THAT(boxOf(all.back())[2], testing::AllOf(testing::Ge(58), testing::Le(62)));
}

TEST_F(Baking, FollowsACameraPathAndAnOrbit) {
  load({R"("position": [1, 0, 0], )" + sprite(R"("size": 0.5, "lifetime": 9)", kSquare)});
  const auto lefts = [&] {
    std::vector<int> found;
    for (const Image& frame : frames()) found.push_back(boxOf(frame)[0]);
    return found;
  };
  settings.frames = 5;
  settings.orbit = 360;
  EXPECT_THAT(lefts(), ElementsAre(22, 14, 6, 14, 22));
  settings.frames = 4;
  settings.loops = true;
  EXPECT_THAT(lefts(), ElementsAre(22, 14, 6, 14)) << "a loop doesn't show its first view twice";
  settings.loops = false;
  settings.frames = 5;
  settings.orbit = 0;
  settings.eyes = {{0, 0, 5}, {1, 0, 5}, {2, 0, 5}};
  settings.targets = {{0, 0, 0}, {2, 0, 0}};
  EXPECT_THAT(lefts(), ElementsAre(22, 18, 14, 10, 6));
}

TEST_F(Baking, ChoosesARange) {
  settings = {};
  load({R"("delay": 0.5, )" + sprite(R"("lifetime": 1)")});
  EXPECT_EQ(timing().from, 0);
  EXPECT_EQ(timing().frames, 45);
  settings.frames = 6;
  EXPECT_DOUBLE_EQ(timing().framesPerSecond, 4);
  settings = {.from = 2};
  EXPECT_EQ(write("late.png").status, Outcome::Status::Failed);
  EXPECT_THAT(said, HasSubstr("over after 1.5 s"));

  settings = {};
  load({kStream});
  EXPECT_EQ(timing().from, 2.5) << "once it has filled out";
  load({kStream}, R"("prewarm": 3, )");
  EXPECT_EQ(timing().from, 0);
  load({R"("duration": 0.7, "loop": true, )" + sprite(R"("lifetime": 0.5)")});
  EXPECT_DOUBLE_EQ(timing().length(), 2.1) << "whole repeats";
}

TEST_F(Baking, WrapsParticlesRoundALoop) {
  load({kStream}, R"("prewarm": 1, )");
  settings.from = 3;
  settings.frames = 10;
  settings.loops = true;
  const Timing chosen = timing();
  ASSERT_TRUE(chosen.wrap);
  const Watch watch({});
  Player player(*effect, settings, watch, chosen.wrap);
  const auto heightsAt = [&](double time) {
    player.advanceTo(time);
    DrawList list;
    player.world().extract({.culling = false}, list);
    std::vector<float> places;
    for (const Sprite& each : list.sprites()) places.push_back(each.position.x + 10 * each.position.y);
    std::ranges::sort(places);
    return places;
  };
  const std::vector<float> first = heightsAt(3 + 1e-3);
  EXPECT_NEAR(static_cast<double>(first.size()), 50, 1);
  EXPECT_THAT(heightsAt(4 + 1e-3), testing::Pointwise(testing::FloatNear(1e-3F), first));
}

TEST_F(Baking, BearsABurstAtTheSeamOnce) {
  load({R"("duration": 1, "loop": true, )" + sprite(R"("lifetime": 1.5)")});
  settings.frames = 10;
  settings.loops = true;
  for (const double from : {0.0, 2.0}) {
    settings.from = from;
    const Watch watch({});
    const std::optional<Wrap> wrap = timing().wrap;
    ASSERT_TRUE(wrap);
    Player player(*effect, settings, watch, wrap);
    player.advanceTo(from + 0.25);
    EXPECT_EQ(player.alive(0), 2U) << from;
    player.advanceTo(from + 0.75);
    EXPECT_EQ(player.alive(0), 1U) << from;
  }
}

TEST_F(Baking, CrossfadesWhatNeverEnds) {
  load({kStream, sprite(R"("lifetime": 1000, "size": 1, "velocity": [0.3, 0, 0])", kSquare)});
  settings.from = 3;
  settings.frames = 10;
  const std::vector<Image> open = frames();
  settings.frames = 9;
  settings.loops = true;
  const std::vector<Image> closed = frames();
  EXPECT_THAT(said, HasSubstr("crossfade"));
  ASSERT_GT(gap(open.at(0), open.at(9)), 100);
  EXPECT_EQ(closed.at(0).pixels, open.at(9).pixels) << "the first frame is the one after the last";
  EXPECT_EQ(closed.at(8).pixels, open.at(8).pixels);
}

TEST_F(Baking, TheStageFillsTheFrameAndHidesWhatIsUnderItsFloor) {
  settings.stage = stage::Backdrop::Dark;
  settings.isPlain = false;
  settings.orthoHeight.reset();
  settings.eyes = {{0, 3, 3}};
  settings.frames = 1;
  const auto middleAt = [&](const std::string& height) {
    load({sprite(R"("size": 0.5, "color": [1, 0, 0], "offset": [0, )" + height + ", 0]", kSquare)});
    settings.targets = {{0, std::stof(height), 0}};
    const Image frame = frames().at(0);
    EXPECT_EQ(pixelOf(frame, 0, 0)[3], 255);
    return pixelOf(frame, frame.width / 2, frame.height / 2)[0];
  };
  EXPECT_GT(middleAt("1"), 200);
  EXPECT_LT(middleAt("-1"), 100);
}

TEST_F(Baking, LoopsARibbonWithNoBreakInIt) {
  load({R"("spawners": [{"type": "rate", "rate": 2}], "position": [0, -1.5, 0],
           "initial": {"lifetime": 3, "size": 0.5, "speed": 1}, "renderers": [{"type": "ribbon"}])"});
  settings.from = 3;
  settings.frames = 9;
  const std::vector<Image> open = frames();
  settings.loops = true;
  EXPECT_EQ(frames().at(8).pixels, open.at(8).pixels);
}

TEST_F(Baking, DrawsAGridAndCrossfadesItsLoop) {
  load({}, R"("grids": [{"name": "box", "size": [8, 8, 1], "cellSize": 0.25,
                        "fills": [{"material": "stone", "from": [0, 0, 0], "to": [3, 3, 0]}]}], )");
  settings.loops = true;
  const Image frame = frames().at(0);
  EXPECT_THAT(said, HasSubstr("crossfade"));
  EXPECT_THAT(boxOf(frame), ElementsAre(8, 8, 15, 15));
  EXPECT_EQ(pixelOf(frame, 12, 12)[3], 255);
}

TEST_F(Baking, ASheetPlaysBackAsAFlipbook) {
  load({R"("position": [-0.5, 0.5, 0], )" + sprite(R"("size": 1.5, "velocity": [2, 0, 0], "color": "#40c0ff")")});
  // Off centre and wider than the live view, by whole pixels.
  settings.eyes = {{0.5F, 0.25F, 5}};
  settings.targets = {{0.5F, 0.25F, 0}};
  settings.width = 48;
  settings.frames = 5;
  settings.writesFlipbook = true;
  ASSERT_EQ(write("puff.png").files.size(), 3U) << said;
  const Result<Effect> flipbook = loadEffect(path("puff.flipbook.json"));
  ASSERT_TRUE(flipbook) << flipbook.error().message();
  EXPECT_TRUE(flipbook->warnings().empty());
  for (const double time : {0.0, 0.2, 0.4}) {
    const Image played = live(*flipbook, time + 0.05, 0);
    EXPECT_LE(gap(played, live(*effect, time, 0)), 6) << time;
    EXPECT_GT(gap(played, live(*effect, time + 0.2, 0)), 100) << time;
  }
}

TEST_F(Baking, WritesAWebP) {
  load({kStream});
  settings.from = 3;
  settings.frames = 4;
  settings.framesPerSecond = 30;
  const std::vector<Image> wanted = frames();
  for (const auto& [quality, tolerance] : {std::pair{100, 0}, {85, 12}}) {
    settings.quality = quality;
    write("a.webp");
    const std::string bytes = textOf("a.webp");
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                               WebPAnimDecoderDelete);
    ASSERT_TRUE(decoder);
    std::vector<int> ends;
    std::uint8_t* pixels = nullptr;
    for (int end = 0; WebPAnimDecoderGetNext(decoder.get(), &pixels, &end) != 0; ends.push_back(end)) {
      const Image frame{kSide, kSide, {pixels, pixels + 4 * kSide * kSide}};
      EXPECT_LE(gap(over(frame, 128, Alpha::Straight, Space::Gamma),
                    over(wanted.at(ends.size()), 128, Alpha::Straight, Space::Gamma)),
                tolerance);
    }
    EXPECT_THAT(ends, ElementsAre(33, 67, 100, 133));
  }
}

class BakingGif : public Baking {
 protected:
  std::vector<Image> gifFrames() {
    write("a.gif");
    std::vector<Image> images;
    GifFileType* gif = DGifOpenFileName(path("a.gif").c_str(), nullptr);
    if (!gif || DGifSlurp(gif) != GIF_OK) throw std::runtime_error("no GIF: " + said);
    for (int i = 0; i < gif->ImageCount; ++i) {
      GraphicsControlBlock control{};
      DGifSavedExtensionToGCB(gif, i, &control);
      delays.push_back(control.DelayTime);
      images.push_back({gif->SWidth, gif->SHeight});
      for (const int index : std::span(gif->SavedImages[i].RasterBits, kSide * kSide)) {
        const GifColorType color = gif->SavedImages[i].ImageDesc.ColorMap->Colors[index];
        const std::uint8_t alpha = index == control.TransparentColor ? 0 : 255;
        images.back().pixels.insert(images.back().pixels.end(), {color.Red, color.Green, color.Blue, alpha});
      }
    }
    DGifCloseFile(gif, nullptr);
    return images;
  }

  std::vector<int> delays;
};

TEST_F(BakingGif, KeepsColoursAndTime) {
  load({kSmokeOverFire[0], kSmokeOverFire[1]});
  settings.frames = 3;
  settings.framesPerSecond = 30;
  settings.background = Color{0.2158605F, 0.2158605F, 0.2158605F, 1};
  const Image frame = gifFrames().at(0);
  EXPECT_THAT(delays, ElementsAre(3, 4, 3));
  EXPECT_EQ(pixelOf(frame, 0, 0), (Pixel{128, 128, 128, 255}));
  EXPECT_LE(gap(frame, live(*effect, 0, 128)), 6);

  settings.framesPerSecond = 60;
  EXPECT_EQ(write("fast.gif").status, Outcome::Status::Failed);
  EXPECT_THAT(said, HasSubstr("at most 50"));
}

TEST_F(BakingGif, DithersAlpha) {
  load({sprite(R"("size": 2, "color": [0, 1, 0, 0.25])", kSquare)}, R"("blending": "gamma", )");
  const Image frame = gifFrames().at(0);
  EXPECT_THAT(said, HasSubstr("dithered"));
  int solid = 0;
  for (int i = 0; i < kSide * kSide; ++i)
    solid += pixelOf(frame, i % kSide, i / kSide) == Pixel{0, 255, 0, 255} ? 1 : 0;
  EXPECT_EQ(solid, 16 * 16 / 4);
  EXPECT_EQ(pixelOf(frame, 0, 0)[3], 0);
}

TEST_F(Baking, CancellingLeavesTheFolderAsItWas) {
  load({kStream});
  settings.frames = 3;
  settings.force = true;
  std::ofstream(path("old.png")) << "old";
  for (const char* name : {"old.png", "new/deep/#.png", "a.webp", "a.gif"}) {
    for (const Progress& stop : {Progress{}, {Progress::Phase::Drawing, 2, 3}, {Progress::Phase::Finishing, 3, 3}}) {
      EXPECT_EQ(write(name, [&](const Progress& progress) { return progress != stop; }).status,
                Outcome::Status::Cancelled);
      EXPECT_THAT(listing(), ElementsAre("old.png"));
    }
  }
  EXPECT_EQ(textOf("old.png"), "old");
}

TEST_F(Baking, RefusesBeforeItPlaysAnything) {
  load({kStream});
  settings.writesFlipbook = true;
  std::ofstream(path("a.flipbook.json")) << R"({"motes": 1})";
  const Outcome outcome = write("a.png", [](const Progress&) { return ADD_FAILURE(), false; });
  EXPECT_TRUE(outcome.canForce);
  EXPECT_THAT(said, HasSubstr("a.flipbook.json"));
  EXPECT_THAT(listing(), ElementsAre("a.flipbook.json"));
}

TEST_F(Baking, NeverReplacesWhatTheEffectIsMadeFrom) {
  load({sprite(R"("size": 1)")});
  std::ofstream(path("effect.json")) << R"({"motes": 1})";
  EXPECT_THAT(write("effect.png").files, ElementsAre(path("effect.png"), path("effect.atlas.json")));
  EXPECT_EQ(textOf("effect.json"), R"({"motes": 1})");
  for (int i = 0; i < 2; ++i) EXPECT_THAT(write("b.png").files, ElementsAre(path("b.png"), path("b.json")));

  load({sprite(R"("size": 1)", R"("texture": "b.png")")});
  EXPECT_EQ(write("b.png").status, Outcome::Status::Failed);
  EXPECT_THAT(said, HasSubstr("the effect is made from it"));
}

}  // namespace
}  // namespace motes::bake
