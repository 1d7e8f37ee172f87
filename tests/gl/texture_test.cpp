// How textures are sampled, stored, uploaded and freed.
#include <algorithm>
#include <cstring>
#include <functional>
#include <random>
#include <thread>

#include "gl/canvas.h"
#include "gl/core/objects.h"
#include "motes/assets.h"
#include "support/texture_files.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

constexpr std::uint32_t kOpaqueWhite = 0xffffffff, kOpaqueBlack = 0x000000ff;

std::string textured(const std::string& path, const std::string& more = "") {
  return square(R"("texture": ")" + path + '"' + (more.empty() ? "" : ", ") + more);
}

std::string sized(double metres) { return R"("size": )" + std::to_string(metres); }

/// A driver that counts what it is sent, and may pretend to be a lesser one.
struct Driver {
  static inline std::size_t uploaded = 0, compressed = 0;
  static inline int textures = 0, maxSide = 0;
  static inline bool hidesExtensions = false;
  static inline const gl::Api* real = nullptr;

  static gl::Proc find(const gl::GetProcAddress& otherwise, const char* name) {
    using gl::Enum, gl::Name;
    const auto proc = [](auto lambda) { return reinterpret_cast<gl::Proc>(+lambda); };
    const std::map<std::string_view, gl::Proc> spies{
        {"glTexImage2D", proc([](Enum t, int l, int f, int w, int h, int b, Enum e, Enum y, const void* pixels) {
           uploaded += pixels ? std::size_t{4} * w * h : 0;
           real->TexImage2D(t, l, f, w, h, b, e, y, pixels);
         })},
        {"glTexSubImage2D", proc([](Enum t, int l, int x, int y, int w, int h, Enum f, Enum e, const void* pixels) {
           uploaded += e == gl::kFloat ? 0 : std::size_t{4} * w * h;  // Floats are the tables of ES.
           real->TexSubImage2D(t, l, x, y, w, h, f, e, pixels);
         })},
        {"glCompressedTexImage2D", proc([](Enum t, int l, Enum f, int w, int h, int b, int size, const void* blocks) {
           compressed += size;
           real->CompressedTexImage2D(t, l, f, w, h, b, size, blocks);
         })},
        {"glGenTextures", proc([](int count, Name* names) { textures += count, real->GenTextures(count, names); })},
        {"glDeleteTextures",
         proc([](int count, const Name* names) { textures -= count, real->DeleteTextures(count, names); })},
        {"glGetStringi", proc([](Enum of, Name i) { return hidesExtensions ? "" : real->GetStringi(of, i); })},
        {"glGetIntegerv", proc([](Enum of, int* value) {
           real->GetIntegerv(of, value);
           if (of == gl::kNumCompressedTextureFormats && hidesExtensions) *value = 0;
           if (of == gl::kMaxTextureSize && maxSide != 0) *value = maxSide;
         })}};
    const auto spy = spies.find(name);
    return spy == spies.end() ? otherwise(name) : spy->second;
  }
};

class Textures : public Canvas {
 protected:
  void paint(const std::string& path, int width, int height, const std::function<std::uint32_t(int, int)>& color) {
    std::vector rows(height, std::vector<std::uint32_t>(width));
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) rows[y][x] = color(x, y);
    }
    addImage(path, rows);
  }
  void fill(const std::string& path, int width, int height, std::uint32_t color) {
    addImage(path, std::vector(height, std::vector(width, color)));
  }
  static Result<std::string> readFile(const std::string& path, std::size_t /*maxBytes*/) {
    ++reads;
    if (!files().contains(path)) return Error{{{.file = path, .cause = "no such file"}}};
    return files().at(path);
  }
  static gl::Renderer spied(int maxSide = 0, bool hidesExtensions = false) {
    Driver::real = &api();
    Driver::uploaded = Driver::compressed = 0;
    Driver::maxSide = maxSide;
    Driver::hidesExtensions = hidesExtensions;
    reads = 0;
    return gl::Renderer([](const char* name) { return Driver::find(context().getProcAddress, name); }, readFile);
  }
  Shot drawWith(gl::Renderer& drawer, const std::vector<Effect>& effects) {
    World world;
    for (const Effect& effect : effects) world.play(effect);
    clear();
    return read(drawer.draw(world, camera, options));
  }

  static inline int reads = 0;
};

TEST_F(Textures, FramesOfAnySizeDoNotBleedAtAnyDistance) {
  for (const auto& [width, height] : {std::pair{300, 300}, {100, 50}, {384, 21}}) {
    const std::string path = std::to_string(width) + ".tga";
    paint(path, width, height, [w = width, h = height](int x, int y) {
      return (6 * x + 3) / (2 * w) == 1 && (6 * y + 3) / (2 * h) == 1 ? 0 : kOpaqueWhite;
    });
    const std::string frame = R"("flipbook": [3, 3], "animate": "none", "startFrame": )";
    for (const double size : {4.0, 1.3, 0.7, 0.2}) {
      EXPECT_EQ(shoot(one(textured(path, frame + "4"), sized(size))).litPixels(), 0) << path << ' ' << size;
      EXPECT_EQ(shoot(one(textured(path, frame + R"(4, "uvScale": [3, 1])"), sized(size))).litPixels(), 0);
      EXPECT_EQ(shoot(one(textured(path, frame + "5"), sized(size))).at(0, 0), kWhite);
    }
  }
}

TEST_F(Textures, FramesOfACompressedFlipbookDoNotBleedThroughItsOwnMipmaps) {
  // Three frames of 100 texels. In each level, every texel that reaches into an outer frame is white.
  std::vector<std::string> levels;
  for (int level = 0; level < 7; ++level) {
    const int width = 300 >> level, height = 100 >> level;
    std::string& blocks = levels.emplace_back();
    for (int i = 0; i < (width + 3) / 4 * ((height + 3) / 4); ++i) {
      int row = 0;
      for (int k = 0, x = i % ((width + 3) / 4) * 4; k < 4; ++k, ++x) {
        row |= (3 * x >= width && 3 * (x + 1) <= 2 * width ? 1 : 0) << (2 * k);
      }
      blocks += flatBlocks(0xffff, 1).replace(4, 4, 4, static_cast<char>(row));
    }
  }
  files()["a.dds"] = ddsFile("DXT1", 300, 100, levels);
  const std::string frame = R"("flipbook": [3, 1], "animate": "none", "startFrame": )";
  for (const double size : {4.0, 2.5, 1.3, 0.7, 0.2}) {
    EXPECT_EQ(shoot(one(textured("a.dds", frame + "1"), sized(size))).litPixels(), 0) << size;
    EXPECT_EQ(shoot(one(textured("a.dds", frame + "2"), sized(size))).at(0, 0), kWhite);
  }
}

TEST_F(Textures, AThinSpriteKeepsItsDetailAtAnyAngleAndDoesNotShimmer) {
  paint("along.tga", 128, 128, [](int x, int) { return x / 16 % 2 == 0 ? kOpaqueWhite : kOpaqueBlack; });
  paint("across.tga", 128, 128, [](int, int y) { return y / 2 % 2 == 0 ? kOpaqueWhite : kOpaqueBlack; });
  for (const int angle : {0, 45}) {
    const std::string thin = R"("size": 4, "scale": [1, 0.0625, 1], "rotation": )" + std::to_string(angle);
    const Shot bars = shoot(one(textured("along.tga"), thin)), grey = shoot(one(textured("across.tga"), thin));
    std::vector<int> middle;
    for (int i = -16; i < 16; ++i) {
      const int column = 32 + i, row = 31 - i * angle / 45;
      middle.push_back(bars.pixel(column, row)[0]);
      EXPECT_NEAR(grey.pixel(column, row)[0], 128, 20) << angle;
    }
    EXPECT_GT(std::ranges::max(middle) - std::ranges::min(middle), 250) << angle;
  }
}

TEST_F(Textures, PixelArtIsNeverSmoothed) {
  paint("check.tga", 100, 100, [](int x, int y) { return (x + y) % 2 == 0 ? kOpaqueWhite : kOpaqueBlack; });
  for (const double size : {37.0, 3.3, 0.9}) {
    const Shot shot = shoot(one(textured("check.tga", R"("pixelated": true)"), sized(size)));
    EXPECT_GT(shot.litPixels(), 20);
    for (int i = 0; i < kSide * kSide; ++i)
      ASSERT_THAT(shot.pixel(i, 0), testing::AnyOf(IsNear(kBlack), IsNear(kWhite)));
  }
}

TEST_F(Textures, ARepeatingOneHasNoSeam) {
  addImage("a.tga", {{kOpaqueWhite, kOpaqueBlack, kOpaqueBlack}, {kOpaqueBlack, kOpaqueBlack, kOpaqueBlack}});
  addImage("b.tga", {{kOpaqueBlack, kOpaqueBlack, kOpaqueBlack}, {kOpaqueBlack, kOpaqueWhite, kOpaqueBlack}});
  const Shot overEdges = shoot(one(textured("a.tga", R"("uvOffset": [-0.333333, 0.5])"), sized(4)));
  EXPECT_GT(overEdges.litPixels(), 1000);
  EXPECT_EQ(overEdges.differences(shoot(one(textured("b.tga", R"("uvOffset": [0, 0])"), sized(4)))), 0);
}

TEST_F(Textures, CutOutsKeepTheirCoverFarAway) {
  // Thin spokes, which averaging takes under a half. A fifth of it is covered.
  paint("spokes.tga", 128, 128, [](int x, int y) {
    return std::fmod((std::atan2(y - 63.5, x - 63.5) + 4) * 1.7, 1.0) < 0.2 ? kOpaqueWhite : 0;
  });
  // The same share, as columns, in a file whose smaller levels are clear.
  std::string columns;
  for (int i = 0; i < 30 * 30; ++i)
    columns += flatBlocks(0xffff, 1).replace(2, 6, i % 5 == 0 ? "\xff\xff\0\0\0\0" : "\xff\xff\xff\xff\xff\xff", 6);
  files()["columns.dds"] = ddsFile("DXT1", 120, 120, {columns, std::string(1800, '\xff'), std::string(512, '\xff')});
  for (const char* path : {"spokes.tga", "columns.dds"}) {
    for (const int pixels : {56, 28, 14}) {
      const Shot shot = shoot(one(textured(path, R"("blend": "opaque")"), sized(pixels / 16.0)));
      EXPECT_NEAR(shot.litPixels() / static_cast<double>(pixels * pixels), 0.2, 0.07) << path << ' ' << pixels;
    }
  }
}

TEST_F(Textures, ANormalMapKeepsEveryNumber) {
  // A lean of one step in 255 each time, lit from the side. Stored as sRGB, neighbouring steps would be the same.
  paint("lean.tga", 16, 1, [](int x, int) { return static_cast<std::uint32_t>(200 + x) << 24U | 0x80ffffU; });
  options.lighting = {.toSun = {1, 0, 0}, .sun = {1.6F, 1.6F, 1.6F}, .ambient = {0, 0, 0}};
  const std::string flat =
      R"("type": "mesh", "mesh": "builtin:quad", "lighting": 1, "pixelated": true, "normalMap": "lean.tga")";
  const Shot shot = shoot(one(square(flat), sized(4)));
  for (int x = 1; x < 16; ++x) EXPECT_GT(shot.pixel(4 * x, 32)[0], shot.pixel(4 * x - 4, 32)[0]) << x;
}

TEST_F(Textures, EachIsUploadedOnceAtACostInProportionToItsSize) {
  gl::Renderer drawer = spied();
  std::vector<Effect> effects;
  for (const auto& [width, height] : {std::pair{1100, 130}, {64, 64}, {520, 300}, {1030, 64}, {200, 90}}) {
    const std::string path = std::to_string(width) + ".tga";
    fill(path, width, height, 0x00ff00ff);
    effects.push_back(load({one(textured(path))}));
    const std::size_t before = Driver::uploaded;
    const Shot shot = drawWith(drawer, effects);
    EXPECT_EQ(shot.at(0, 0), kGreen);
    EXPECT_EQ(shot.stats.drawCalls, 1U);
    // Mipmaps add a third, and rounding up the sides a little.
    EXPECT_NEAR(static_cast<double>(Driver::uploaded - before) / (4.0 * width * height), 1.5, 0.25) << path;
  }
  EXPECT_EQ(drawer.assetStats().uploadedBytes, Driver::uploaded);
  EXPECT_EQ(reads, 5);
}

TEST_F(Textures, OneIsFreedWithTheLastEffectThatNamesIt) {
  fill("a.tga", 1100, 8, 0xff0000ff);
  gl::Renderer drawer = spied();
  const int atFirst = Driver::textures;
  std::optional first = load({one(textured("a.tga"))}), second = load({one(textured("a.tga"))});
  drawWith(drawer, {*first, *second});
  first.reset();
  for (int i = 0; i < 3; ++i) drawWith(drawer, {});
  EXPECT_EQ(drawWith(drawer, {*second}).at(0, 0), kRed);
  EXPECT_EQ(reads, 1) << "the game held an effect that wasn't playing";
  EXPECT_EQ(Driver::textures, atFirst + 1);

  second.reset();
  drawWith(drawer, {});
  EXPECT_EQ(Driver::textures, atFirst);
  EXPECT_EQ(drawer.assetStats().residentBytes, 0U);

  drawer.setAssetOptions({.spareBytes = 1 << 20});
  for (int i = 0; i < 2; ++i) {
    drawWith(drawer, {load({one(textured("a.tga"))})});
    drawWith(drawer, {});
  }
  EXPECT_EQ(reads, 2);
}

TEST_F(Textures, OneThatTheGameSetsIsFreedWithItsEffectWhileOthersPlayOn) {
  fill("a.tga", 1100, 8, 0xff0000ff);
  gl::Renderer drawer = spied();
  const Effect rain = load({one(square())});
  drawWith(drawer, {rain});
  const int atFirst = Driver::textures;
  {
    World world;
    world.play(rain);
    const Result<Effect> skinned = loadEffectFromMemory(R"({"motes": 1,
        "parameters": {"skin": {"type": "texture", "default": "builtin:square"}},
        "emitters": [{"name": "e", "spawners": [{"type": "burst"}],
                      "renderers": [{"type": "sprite", "texture": {"param": "skin"}}]}]})",
                                                        "skinned.json");
    world.setParameter(world.play(*skinned), "skin", TexturePath{"a.tga"});
    world.update(0);
    DrawList list;
    world.extract(camera, list);
    drawer.draw(list, options);
    EXPECT_EQ(Driver::textures, atFirst + 1);
  }
  drawWith(drawer, {rain});
  EXPECT_EQ(Driver::textures, atFirst);
}

TEST_F(Textures, APreparedEffectKeepsThoseThatItHasByDefault) {
  gl::Renderer drawer = spied();
  std::optional first = load({one(R"("type": "decal")")}), second = load({one(R"("type": "decal")")});
  drawer.prepare(*first, options);
  drawer.prepare(*second, options);
  const std::uint64_t uploaded = drawer.assetStats().uploadedBytes;
  first.reset();
  drawWith(drawer, {});
  drawWith(drawer, {*second});
  EXPECT_EQ(drawer.assetStats().uploadedBytes, uploaded);
}

TEST_F(Textures, FreedRoomInASharedPageIsUsedAgain) {
  fill("kept.tga", 30, 30, 0xff0000ff);
  gl::Renderer drawer = spied();
  const Effect kept = load({one(textured("kept.tga"), "", R"("position": [1, 0, 0])")});
  drawWith(drawer, {kept});
  const std::size_t onePage = drawer.assetStats().residentBytes;
  fill("a.tga", 400, 400, 0x0000ffff);
  for (int i = 0; i < 6; ++i) {
    const std::string path = std::to_string(i) + ".tga";
    files()[path] = files()["a.tga"];
    const Shot shot = drawWith(drawer, {kept, load({one(textured(path))})});
    EXPECT_EQ(shot.at(0.45F, 0), kBlue);
    EXPECT_EQ(shot.at(0.5F, 0), kRed);
  }
  EXPECT_EQ(drawer.assetStats().residentBytes, onePage);
}

TEST_F(Textures, SortedSpritesWithMorePagesThanSamplersTakeMoreCalls) {
  std::vector<std::string> emitters;
  for (int i = 0; i < 12; ++i) {
    const std::string path = std::to_string(i) + ".dds";
    files()[path] = ddsFile("DXT1", 4, 4, {flatBlocks(i % 3 == 0 ? 0xf800 : 0x001f, 1)});
    emitters.push_back(
        one(textured(path), "",
            R"("position": [)" + std::to_string(0.25 * i - 1.5) + ", 0, " + std::to_string(0.01 * i) + "]"));
  }
  const Shot shot = shoot(emitters);
  EXPECT_EQ(shot.stats.drawCalls, 2U);
  for (int i = 0; i < 12; ++i) EXPECT_EQ(shot.pixel(4 * i + 1, 32), i % 3 == 0 ? kRed : kBlue) << i;
}

TEST_F(Textures, AMaterialWithMorePagesThanSamplersIsReported) {
  std::string named, sum = "color";
  for (int i = 0; i < 8; ++i) {
    const std::string name = "t" + std::to_string(i);
    files()[name + ".dds"] = ddsFile("DXT1", 4, 4, {flatBlocks(0x07e0, 1)});
    named.append(i == 0 ? "\"" : ", \"").append(name).append("\": \"").append(name).append(".dds\"");
    sum.append(" * sample(").append(name).append(", uv)");
  }
  const auto drawOn = [&](const std::string& picture) {
    return shoot(one(textured(picture, R"("textures": {)" + named + R"(}, "pixelColor": {"expr": ")" + sum + "\"}")));
  };
  EXPECT_EQ(drawOn("t0.dds").at(0, 0), kGreen);
  EXPECT_TRUE(renderer().diagnostics().empty());
  EXPECT_EQ(drawOn("builtin:square").at(0, 0), (Rgb{255, 0, 255}));
  ASSERT_EQ(renderer().diagnostics().size(), 1U);
  EXPECT_THAT(renderer().diagnostics()[0].pointer, HasSubstr("/renderers/0/textures/t7"));
  EXPECT_THAT(renderer().diagnostics()[0].cause, HasSubstr("can read at most 8 pages"));
}

TEST_F(Textures, JobsDecodeWhileDrawingGoesOn) {
  fill("a.tga", 8, 8, 0xff0000ff);
  fill("b.tga", 8, 8, 0x00ff00ff);
  std::vector<std::function<void()>> jobs;
  {
    gl::Renderer drawer = spied();
    const Effect early = load({one(textured("b.tga"), "", R"("position": [1, 0, 0])")});
    drawWith(drawer, {early});
    drawer.setAssetOptions({.runJob = [&](std::function<void()> job) { jobs.push_back(std::move(job)); }});
    const Effect late = load({one(textured("a.tga")), one(textured("a.tga", R"("type": "mesh", "blend": "alpha")"), "",
                                                          R"("position": [-1, 0, 0])")});
    const Shot waiting = drawWith(drawer, {early, late});
    EXPECT_EQ(waiting.litPixels(), 256);
    EXPECT_EQ(waiting.at(1, 0), kGreen);
    EXPECT_EQ(reads, 1);
    EXPECT_EQ(drawer.assetStats().pending, 2U);

    for (const std::function<void()>& job : jobs) std::thread(job).join();
    const Shot arrived = drawWith(drawer, {early, late});
    EXPECT_EQ(arrived.at(0, 0), kRed);
    EXPECT_NE(arrived.at(-1, 0), kBlack);
    EXPECT_EQ(drawer.assetStats().pending, 0U);

    drawer.reload("a.tga");
    drawWith(drawer, {late});
  }
  jobs.back()();
  EXPECT_EQ(reads, 2) << "a job that outlives the renderer reads nothing";
}

TEST_F(Textures, ADroppedJobIsReportedAndANewThreadDelivers) {
  fill("a.tga", 8, 8, 0xff0000ff);
  gl::Renderer drawer = spied();
  const Effect effect = load({one(textured("a.tga"))});
  drawer.setAssetOptions({.runJob = [](const std::function<void()>&) {}});
  drawWith(drawer, {effect});
  ASSERT_EQ(drawer.diagnostics().size(), 1U);
  EXPECT_THAT(drawer.diagnostics()[0].cause, HasSubstr("dropped"));
  drawer.reload();
  drawer.setAssetOptions({.runJob = gl::runOnNewThread});
  do {
    drawWith(drawer, {effect});
  } while (drawer.assetStats().pending > 0);
  EXPECT_EQ(drawWith(drawer, {effect}).at(0, 0), kRed);
}

TEST_F(Textures, TheGamesOwnTakesAFilesPlace) {
  const std::uint8_t texels[] = {188, 0, 0, 255, 0, 0, 255, 128};
  const gl::Texture own = gl::makeTexture(api(), gl::kRgba8, 1, 2, texels);
  const std::string sprite = one(textured("art/../own.png"), sized(4));
  renderer().setTexture("own.png", {.name = own, .width = 1, .height = 2});
  const Shot upright = shoot(sprite);
  EXPECT_TRUE(renderer().diagnostics().empty());
  EXPECT_THAT(upright.at(0, 1.5F), IsNear(Rgb{128, 0, 0}));
  EXPECT_THAT(upright.at(0, -1.5F), IsNear(Rgb{0, 0, 128}));
  renderer().setTexture("own.png", {.name = own, .width = 1, .height = 2, .readsLinear = true, .isBottomUp = true});
  EXPECT_THAT(shoot(sprite).at(0, -1.5F), IsNear(Rgb{188, 0, 0}));
  renderer().setTexture("own.png", {});
  shoot(sprite);
  EXPECT_EQ(renderer().diagnostics().size(), 1U);
}

TEST_F(Textures, OneBeyondTheDriversLimitIsReportedAndStillDrawn) {
  fill("a.tga", 5000, 8, 0x00ff00ff);
  files()["b.dds"] = ddsFile("DXT1", 2048, 8, {flatBlocks(0xf800, 1024), flatBlocks(0x07e0, 256)});
  gl::Renderer drawer = spied(1024);
  for (const char* path : {"a.tga", "b.dds"}) {
    EXPECT_EQ(drawWith(drawer, {load({one(textured(path))})}).at(0, 0), kGreen);
    ASSERT_EQ(drawer.diagnostics().size(), 1U);
    EXPECT_EQ(drawer.diagnostics()[0].pointer, "/emitters/0/renderers/0/texture");
    EXPECT_THAT(drawer.diagnostics()[0].cause, HasSubstr("by 8 pixels, and this driver's limit is 1024"));
  }
}

TEST_F(Textures, ACompressedOneStaysSoAndUsesItsOwnMipmaps) {
  const std::vector levels{flatBlocks(0xf800, 256), flatBlocks(0x07e0, 64), flatBlocks(0x001f, 16)};
  files()["a.dds"] = ddsFile("DX10", 64, 64, levels, 72);
  files()["a.ktx2"] = ktx2File(134, 64, 64, levels);
  for (const char* path : {"a.dds", "a.ktx2"}) {
    for (const auto& [size, color] : {std::pair{4, kRed}, {2, kGreen}, {1, kBlue}}) {
      EXPECT_THAT(shoot(one(textured(path), sized(size))).at(0, 0), IsNear(color)) << path;
    }
  }
  gl::Renderer drawer = spied();
  drawWith(drawer, {load({one(textured("a.ktx2"))})});
  EXPECT_EQ(Driver::compressed, 8U * (256 + 64 + 16));
  EXPECT_EQ(Driver::uploaded, 0U);
}

TEST_F(Textures, OneThatEndsInPartBlocksIsDecodedOnEsSinceWebGlRefusesIt) {
  files()["a.dds"] = ddsFile("DXT1", 6, 6, {flatBlocks(0x07e0, 4)});
  gl::Renderer drawer = spied();
  EXPECT_EQ(drawWith(drawer, {load({one(textured("a.dds"))})}).at(0, 0), kGreen);
  EXPECT_EQ(Driver::compressed, api().isEs ? 0U : 32U);
}

// Random blocks take every mode and partition of a format.
TEST_F(Textures, EveryFormatDecodesOnTheCpuAsTheDriverDoes) {
  gl::Renderer lesser = spied(0, true);
  std::mt19937 random(1);
  for (const int format : {131, 133, 135, 137, 139, 140, 141, 142, 143, 144, 145, 147, 149, 151, 153, 155}) {
    const bool isBptc = format >= 143 && format <= 145;
    // The blue that is worked out for a normal changes steeply with the last bit of its red and green.
    const bool isNormal = format == 141 || format == 142 || format == 155;
    const std::string look = std::string(R"("pixelated": true, "tint": )") + (isNormal ? "[1, 1, 0]" : "[1, 1, 1]");
    for (int round = 0; round < (format == 145 ? 6 : 2); ++round) {
      std::string blocks(4096, '\0');
      for (char& byte : blocks) byte = static_cast<char>(random());
      // A BC7 block's mode is its lowest set bit.
      for (std::size_t i = 0; format == 145 && i < 256; ++i)
        blocks[16 * i] = static_cast<char>((random() | 1U) << i % 8);
      files()["a.ktx2"] = ktx2File(format, kSide, kSide, {blocks});
      const Image image = *loadImage("a.ktx2", readFile);
      paint("a.tga", kSide, kSide, [&](int x, int y) {
        const std::uint8_t* p = &image.pixels[std::size_t{4} * (y * kSide + x)];
        return std::uint32_t{p[0]} << 24U | p[1] << 16U | p[2] << 8U | p[3];
      });
      renderer().reload();
      const Shot decoded = shoot(one(textured("a.tga", look), sized(4)));
      const Effect compressed = load({one(textured("a.ktx2", look), sized(4))});
      EXPECT_GT(decoded.litPixels(), 1000) << format;
      EXPECT_EQ(drawWith(renderer(), {compressed}).differences(decoded, 5), 0) << format;
      if (!isBptc) continue;
      lesser.reload();
      EXPECT_EQ(drawWith(lesser, {compressed}).differences(decoded), 0) << format;
    }
  }
  EXPECT_EQ(Driver::compressed, 0U);
}

}  // namespace
}  // namespace motes::test
