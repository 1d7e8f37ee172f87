// cocos2d plists and Starling pex files, and the rules about files that every format shares.
#include <QString>
#include <map>

#include "import/core/text.h"
#include "import/support.h"

namespace motes::test {
namespace {

using namespace std::string_literals;
using Keys = std::map<std::string, std::string>;

/// One white particle, born at the start, that lives 2 s.
std::string plist(Keys keys = {}) {
  keys.insert({{"maxParticles", "1"},
               {"duration", "0"},
               {"emissionRate", "60"},
               {"particleLifespan", "2"},
               {"startParticleSize", "10"},
               {"finishParticleSize", "10"},
               {"startColorAlpha", "1"},
               {"finishColorAlpha", "1"},
               {"blendFuncSource", "770"},
               {"blendFuncDestination", "1"}});
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n";
  for (const auto& [key, value] : keys)
    text.append("<key>").append(key).append("</key><string>").append(value).append("</string>\n");
  return text + "</dict></plist>\n";
}

/// A thousand of them, nearly at once.
std::string crowd(Keys keys) {
  keys.insert({{"maxParticles", "1000"}, {"emissionRate", "60000"}});
  return plist(std::move(keys));
}

std::string pex(const std::string& elements) {
  return R"(<particleEmitterConfig><maxParticles value="1"/><particleLifeSpan value="2"/><startParticleSize value="10"/>
    <finishParticleSize value="10"/><startColor red="1" green="1" blue="1" alpha="1"/>
    <blendFuncSource value="770"/><blendFuncDestination value="771"/>)" +
         elements + "</particleEmitterConfig>";
}

/// The one particle is born at the end of the first step.
constexpr double kOneSecondOld = 1 + 1 / 60.0;

using Plist = Import;

TEST_F(Plist, EmitsItsPoolOnceInALifespan) {
  const Keys stream = {{"maxParticles", "100"}, {"emissionRate", "0"}, {"duration", "-1"}};
  EXPECT_EQ(aliveAfter(1, plist(stream)), 50);
  EXPECT_NEAR(aliveAfter(7, plist(stream)), 100, 1);
  EXPECT_EQ(aliveAfter(1.5, plist({{"maxParticles", "100"}, {"emissionRate", "0"}, {"duration", "0.5"}})), 25);
  EXPECT_EQ(
      Played(imported(plist(
                 {{"maxParticles", "100"}, {"emissionRate", "0"}, {"particleLifespan", "3"}, {"duration", "1.5"}})))
          .run(2)
          .alive(),
      50);
  // 0.02 s is passed by the second step, and both emit.
  EXPECT_EQ(aliveAfter(1, plist({{"maxParticles", "1200"}, {"emissionRate", "0"}, {"duration", "0.02"}})), 20);
}

TEST_F(Plist, ALifespanOfZeroFillsThePoolOnEachStep) {
  Keys keys = {
      {"maxParticles", "1000"}, {"emissionRate", "0"}, {"particleLifespan", "0"}, {"particleLifespanVariance", "10"}};
  EXPECT_NEAR(aliveAfter(0.1, plist(keys)), 495, 50) << "half the draws die at once";
  keys["duration"] = "-1";
  EXPECT_NEAR(aliveAfter(12, plist(keys)), 995, 5);
}

TEST_F(Plist, FliesUnderGravityWithYUp) {
  Keys keys = {{"angle", "30"}, {"speed", "200"}, {"gravityy", "-100"}, {"sourcePositionx", "160"}};
  EXPECT_TRUE(near(firstAfter(kOneSecondOld, plist(keys)).position, {1.73205, 0.5, 0}, 1e-3));
  EXPECT_TRUE(
      near(firstAfter(kOneSecondOld, plist(keys), {.scale = 0.02, .flipY = true}).position, {3.4641, -1, 0}, 1e-3));
  keys["yCoordFlipped"] = "-1";
  EXPECT_TRUE(near(firstAfter(kOneSecondOld, plist(keys)).position, {-1.73205, -0.5, 0}, 1e-3));
  EXPECT_THAT(warnings, HasSubstr("yCoordFlipped"));
}

TEST_F(Plist, RadialIsOutwardAndTangentialAnticlockwise) {
  EXPECT_TRUE(near(firstAfter(kOneSecondOld, plist({{"speed", "100"}, {"radialAcceleration", "200"}})).position,
                   {2, 0, 0}, 0.02));
  EXPECT_NEAR(firstAfter(0.1 + 1 / 60.0, plist({{"speed", "1000"}, {"tangentialAcceleration", "100"}})).velocity.y, 0.1,
              0.002);
}

TEST_F(Plist, VariancesAreHalfWidthsAndStayInThePlane) {
  const auto found = after(1 / 60.0, crowd({{"angle", "90"},
                                            {"angleVariance", "-20"},
                                            {"speed", "1"},
                                            {"sourcePositionVariancex", "300"},
                                            {"startParticleSizeVariance", "30"},
                                            {"particleLifespan", "1000"}}));
  EXPECT_TRUE(fills(spanOf(found, headingOf), 70, 110));
  EXPECT_TRUE(fills(spanOf(found, xOf), -3, 3));
  EXPECT_TRUE(fills(spanOf(found, &Particle::size), 0, 0.4));
  EXPECT_NEAR(mean(found, [](const Particle& each) { return each.size < 1e-4; }), 1 / 3.0, 0.05)
      << "10 ± 30 is raised to 0";
  EXPECT_EQ(mean(found, [](const Particle& each) { return std::abs(each.velocity.z); }), 0);
}

TEST_F(Plist, RadiusModeStartsOnTheLeftAndStaysWhereItWasBorn) {
  Keys keys = {
      {"emitterType", "1.0"}, {"maxRadius", "200"}, {"minRadius", "100"}, {"rotatePerSecond", "90"}, {"speed", "500"}};
  EXPECT_TRUE(near(firstAfter(kOneSecondOld, plist(keys)).position, {0, -1.5, 0}, 1e-3));
  EXPECT_TRUE(
      near(Played(imported(plist(keys))).run(kOneSecondOld, 60, Vec3{6, 0, 0}).only().position, {0.1, -1.5, 0}, 1e-3));
  keys["minRadius"] = "-1";
  keys["maxRadius"] = "200.9";
  keys["configName"] = "truncates";
  EXPECT_TRUE(near(firstAfter(kOneSecondOld, plist(keys)).position, {0, -2, 0}, 1e-3));
}

TEST_F(Plist, SizeSpinAndColourGoStraightFromStartToEnd) {
  const Sprite sprite = spriteAfter(kOneSecondOld, plist({{"finishParticleSize", "30"},
                                                          {"rotationStart", "20"},
                                                          {"rotationEnd", "100"},
                                                          {"startColorRed", "1"},
                                                          {"finishColorBlue", "3"},
                                                          {"finishColorAlpha", "0"}}));
  EXPECT_NEAR(sprite.width, 0.2, 1e-4);
  EXPECT_NEAR(sprite.rotation, -1.0472, 1e-3) << "60° clockwise";
  EXPECT_NEAR(sprite.color.r, kHalfGrey, 0.005) << "mixed as sRGB numbers";
  EXPECT_NEAR(sprite.color.b, kHalfGrey, 0.005) << "3 is clamped at birth";
  EXPECT_NEAR(sprite.color.a, 0.5, 1e-3);
  EXPECT_NEAR(spriteAfter(1, plist({{"finishParticleSize", "-1"}})).width, 0.1, 1e-5);
  EXPECT_NEAR(spriteAfter(1, plist({{"rotationIsDir", "true"}, {"angle", "90"}, {"speed", "1"}})).rotation, 1.5708,
              1e-3);
}

TEST_F(Plist, EachChannelIsDrawnAlone) {
  const auto found = after(
      1 / 60.0,
      crowd({{"startColorVarianceRed", "0.5"}, {"startColorVarianceGreen", "0.5"}, {"particleLifespan", "1000"}}));
  EXPECT_TRUE(fills(spanOf(found, [](const Particle& each) { return each.color.r; }), 0, kHalfGrey));
  EXPECT_NEAR(mean(found, [](const Particle& each) { return each.color.r > 0 && each.color.g == 0; }), 0.25, 0.05);
}

TEST_F(Plist, BlendFactors) {
  const auto drawn = [&](const char* source, const char* target) {
    return spriteAfter(
        kOneSecondOld,
        plist({{"blendFuncSource", source}, {"blendFuncDestination", target}, {"finishColorAlpha", "0"}}));
  };
  EXPECT_EQ(drawn("1", "772").color.a, 1) << "alpha doesn't dim it";
  EXPECT_THAT(text, HasSubstr(R"("blend": "additive")"));
  EXPECT_THAT(text, HasSubstr(R"("blending": "gamma")"));
  EXPECT_NEAR(drawn("1", "771").color.a, 0.5, 1e-3);
  EXPECT_THAT(text, Not(HasSubstr(R"("blend":)")));
  drawn("775", "1");
  EXPECT_THAT(warnings, HasSubstr("approximated: blendFuncSource 775"));
}

TEST_F(Plist, ATexturesAlphaCountsAsOftenAsInCocos2d) {
  const std::string file = png(1, 1, {200, 100, 0, 128});
  write("in/dot.png", file);
  const auto pixelWith = [&](const char* source, const char* target) {
    std::filesystem::remove(path("out/dot.png"));
    imported(plist({{"textureFileName", "dot.png"}, {"blendFuncSource", source}, {"blendFuncDestination", target}}));
    return loadImage(path("out/dot.png"))->pixels;
  };
  EXPECT_THAT(pixelWith("770", "1"), testing::ElementsAre(200, 100, 0, 64));
  EXPECT_THAT(pixelWith("770", "771"), testing::ElementsAre(100, 50, 0, 128));
  EXPECT_THAT(pixelWith("774", "0"), testing::ElementsAre(100, 50, 0, 255));
  pixelWith("1", "771");
  EXPECT_EQ(*readFile(path("out/dot.png"), 1000), file);
}

TEST_F(Plist, RadialForcesActFromWhereTheEmitterWasAtBirth) {
  const Effect effect = imported(plist({{"angle", "90"}, {"speed", "100"}, {"radialAcceleration", "200"}}));
  EXPECT_TRUE(near(Played(effect).run(kOneSecondOld, 60, Vec3{6, 0, 0}).only().position, {0.1, 2, 0}, 0.02));
}

TEST_F(Plist, BinaryReadsAsXmlDoes) {
  // A dictionary of three: an integer, a double of 2 and a float of 150.
  const std::string objects =
      "bplist00\xD3\x01\x02\x03\x04\x05\x06\x5CmaxParticles\x5F\x10\x10particleLifespan\x55speed"
      "\x10\x78\x23\x40\0\0\0\0\0\0\0\x22\x43\x16\0\0"s;
  const std::string file = objects + "\x08\x0F\x1C\x2F\x35\x37\x40" + std::string(6, '\0') + "\x01\x01" +
                           std::string(7, '\0') + '\x07' + std::string(15, '\0') + '\x45';
  EXPECT_TRUE(near(firstAfter(kOneSecondOld, file).position, {1.5, 0, 0}, 1e-3));
  for (std::size_t length = 6; length < file.size(); ++length)
    EXPECT_THAT(refusal(file.substr(0, length)), HasSubstr("error"));
}

/// A binary property list of fewer than 256 objects, of which the first is the top one.
std::string binaryPlist(const std::vector<std::string>& objects) {
  const auto bigEndian = [](std::uint64_t number) {
    std::string bytes;
    for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
    return bytes;
  };
  std::string file = "bplist00", offsets;
  for (const std::string& object : objects) {
    offsets += bigEndian(file.size());
    file += object;
  }
  return file + offsets + bigEndian(0x0801) + bigEndian(objects.size()) + bigEndian(0) + bigEndian(file.size());
}

TEST_F(Plist, BinaryListsAreSkippedButMayNotGrowWithoutLimit) {
  const std::string top = "\xD2\x01\x02\x03\x04", key = "\x5CmaxParticles";
  const auto nested = [&](char levels) {
    std::vector<std::string> objects = {top, key, "\x51x", "\x10\x78"};
    for (char level = 0; level < levels; ++level)
      objects.push_back('\xA2' + std::string(2, static_cast<char>(level + 5)));
    objects.emplace_back("\x09");
    return binaryPlist(objects);
  };
  EXPECT_EQ(refusal(nested(3)), "");
  EXPECT_THAT(refusal(nested(40)), HasSubstr("limit of 200,000 elements"));
  EXPECT_THAT(refusal(binaryPlist({top, key, "\x51x", "\x10\x78", "\xA1\x04"})), HasSubstr("limit of 64 levels"));
  const std::string megabyte = "\x4F\x12\0\x10\0\0"s + std::string(1U << 20U, 'x');
  EXPECT_THAT(refusal(binaryPlist({"\xAF\x10\x41" + std::string(65, '\1'), megabyte})), HasSubstr("limit of 64 MiB"));
  EXPECT_THAT(refusal(binaryPlist({"\x09"})), HasSubstr("no dictionary"));
}

using Pex = Import;

TEST_F(Pex, YPointsDownUnlessItSaysOtherwise) {
  const std::string flight = R"(<angle value="270"/><speed value="200"/><gravity x="100" y="100"/>)";
  EXPECT_TRUE(near(firstAfter(1, pex(flight)).position, {0.5, 1.5, 0}, 1e-3));
  EXPECT_TRUE(near(firstAfter(1, pex(flight + R"(<yCoordFlipped value="1"/>)")).position, {0.5, -1.5, 0}, 1e-3));
}

TEST_F(Pex, TheFirstComesAtOnceAndTheRateIsOneShort) {
  EXPECT_EQ(aliveAfter(1, pex(R"(<maxParticles value="21"/>)")), 11);
  EXPECT_EQ(aliveAfter(1.9, pex(R"(<maxParticles value="21"/><duration value="0.5"/>)")), 6);
}

TEST_F(Pex, StarlingPremultipliesEachParticlesColour) {
  const auto drawn = [&](const std::string& source, const std::string& target) {
    return spriteAfter(1, pex(R"(<finishColor red="1" green="1" blue="1" alpha="0"/><blendFuncSource value=")" +
                              source + R"("/><blendFuncDestination value=")" + target + R"("/>)"))
        .color;
  };
  EXPECT_NEAR(drawn("1", "1").a, 0.5, 1e-3);
  EXPECT_NEAR(drawn("770", "1").a, 0.25, 1e-3) << "the factor counts alpha again";
  const Color over = drawn("770", "771");
  EXPECT_NEAR(over.a, 0.5, 1e-3);
  EXPECT_NEAR(over.r, kHalfGrey, 1e-3);
  EXPECT_NEAR(drawn("772", "771").a, 0.5, 1e-3);
  EXPECT_THAT(text, Not(HasSubstr("mixed")));
}

TEST_F(Pex, ThePoolHasStarlingsLimits) {
  EXPECT_NEAR(aliveAfter(1, pex(R"(<maxParticles value="50000"/>)")), 8192, 1);
  imported(pex(R"(<yCoordFlipped value="1"/>)"));
  EXPECT_THAT(warnings, HasSubstr("Starling emits nothing with a maxParticles of 1"));
  EXPECT_THAT(warnings, HasSubstr("players disagree on a yCoordFlipped"));
}

TEST_F(Pex, RadiusModeTurnsClockwiseAndFollowsTheEmitter) {
  const Effect effect = imported(
      pex(R"(<emitterType value="1"/><maxRadius value="100"/><minRadius value="100"/><rotatePerSecond value="90"/>)"));
  EXPECT_TRUE(near(Played(effect).run(1, 60, Vec3{6, 0, 0}).only().position, {6, 1, 0}, 1e-3));
}

TEST_F(Pex, HeightFollowsTheTextureAndColoursAreClampedOnlyToShow) {
  write("in/tall.png", png(4, 12));
  const Sprite sprite = spriteAfter(
      1, pex(R"(<texture name="tall.png"/><startColor red="2" alpha="2"/><FINISHPARTICLESIZE value="30"/>)"));
  EXPECT_NEAR(sprite.width, 0.2, 1e-4);
  EXPECT_NEAR(sprite.height, 0.6, 1e-4);
  EXPECT_NEAR(sprite.color.r, 1, 0.01);
  EXPECT_NEAR(sprite.color.a, 1, 1e-3);
  EXPECT_THAT(refusal(pex(R"(<blendFuncSource value="776"/>)")), HasSubstr("blendFuncSource must be"));
}

using Files = Import;

/// Two pixels, big-endian with straight alpha, and the directory after them.
std::string tiff() {
  std::string bytes = "MM\0*\0\0\0\x10\xFF\0\0\xFF\0\xFF\0\x80\0\x09"s;
  for (const auto& [tag, value] :
       std::map<int, int>{{256, 2}, {257, 1}, {258, 8}, {259, 1}, {262, 2}, {273, 8}, {277, 4}, {279, 8}, {338, 2}}) {
    bytes += {static_cast<char>(tag >> 8), static_cast<char>(tag), 0, 3, 0, 0, 0, 1, 0, static_cast<char>(value), 0, 0};
  }
  return bytes + std::string(4, '\0');
}

std::string packed(const std::string& bytes) {
  return qCompress(QByteArray::fromStdString(bytes)).mid(4).toBase64().toStdString();
}

TEST_F(Files, AnEmbeddedTiffIsUnpackedAndANeighbourWinsOverIt) {
  for (const std::string& data : {packed(tiff()), foreign::encodeBase64(tiff()).insert(8, "\n  ")}) {
    imported(plist({{"textureFileName", "art/dot.png"}, {"textureImageData", data}, {"blendFuncSource", "1"}}));
    EXPECT_EQ(warnings, "");
    EXPECT_THAT(loadImage(path("out/dot.png"))->pixels, testing::ElementsAre(255, 0, 0, 255, 0, 255, 0, 128));
  }
  write("in/DOT.png", png(3, 3));
  imported(plist({{"textureFileName", "C:\\art\\dot.png"}, {"textureImageData", packed(tiff())}}));
  EXPECT_EQ(*readFile(path("out/dot-2.png"), 1000), png(3, 3));
  EXPECT_THAT(text, HasSubstr("dot-2.png"));
  EXPECT_EQ(loadImage(path("out/dot.png"))->width, 2) << "what was there is kept";
}

TEST_F(Files, ATextureThatIsDamagedOrTooLargeGetsAStandIn) {
  imported(plist({{"textureFileName", "a.png"}, {"textureImageData", packed(tiff()).substr(0, 30)}}));
  EXPECT_THAT(warnings, HasSubstr(R"("a.png" has a built-in stand-in: its compressed data is damaged)"));
  imported(plist({{"textureImageData", packed(std::string(foreign::kMaxSourceBytes + 1, '\0'))}}));
  EXPECT_THAT(warnings, HasSubstr("limit of 64 MiB"));
  write("in/vast.tga", "\0\0\x0A\0\0\0\0\0\0\0\0\0\0\x30\0\x30\x20\0"s);
  imported(plist({{"textureFileName", "vast.tga"}}));
  EXPECT_THAT(warnings, HasSubstr("12288 by 12288"));
}

TEST_F(Files, NothingIsReadFromOutsideTheFolder) {
  write("private.png", png(1, 1));
  write("in/source", "");
  std::filesystem::create_symlink(path("private.png"), path("in/link.png"));
  for (const std::string& name : {"../private.png"s, path("private.png"), "link.png"s}) {
    imported(plist({{"textureFileName", name}}));
    EXPECT_THAT(warnings, HasSubstr("stand-in"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "out"), {}), 1);
  }
  const std::string entity = "<!DOCTYPE a [<!ENTITY e SYSTEM \"" + write("number", "7") + "\">]>";
  EXPECT_THAT(refusal(entity + "<plist><dict><key>maxParticles</key><real>&e;</real></dict></plist>"),
              HasSubstr("entity"));
}

TEST_F(Files, AFailedWriteLeavesTheFolderAsItWas) {
  const std::string source = write("in/a.plist", plist({{"textureFileName", "a.png"}})),
                    texture = write("in/a.png", png(1, 1));
  foreign::Imported result = *foreign::importEffect(source);
  EXPECT_THAT(foreign::writeImported(result, source).error().message(), HasSubstr("being imported"));
  EXPECT_THAT(foreign::writeImported(result, texture).error().message(), HasSubstr("being imported"));
  EXPECT_THAT(foreign::writeImported(result, path("out")).error().message(), HasSubstr("not a file"));
  result.assets.push_back({std::string(300, 'x'), "a name too long for the disk"});
  EXPECT_THAT(foreign::writeImported(result, path("out/a.json")).error().message(), HasSubstr("can't be written"));
  EXPECT_TRUE(std::filesystem::is_empty(folder / "out"));
}

TEST_F(Files, WhatIsNoEffectIsRefusedWithTheCause) {
  EXPECT_THAT(refusal("<plist><dict><key>frames</key><dict/></dict></plist>"),
              HasSubstr("source: error: this is a sprite sheet"));
  EXPECT_THAT(refusal(plist().substr(0, 200)), HasSubstr("source:5: error: the file is cut short"));
  EXPECT_THAT(refusal(plist({{"speed", "fast"}})), HasSubstr(R"(speed must be a number, not "fast")"));
  EXPECT_THAT(refusal(plist({{"emitterType", "2"}})), HasSubstr("emitterType"));
  EXPECT_THAT(refusal(" \n"), HasSubstr("empty"));
  EXPECT_THAT(refusal(R"({"motes": 1})"), HasSubstr("Motes effect already"));
}

TEST_F(Files, EveryWayOfSavingTextReadsAlike) {
  const std::string clean = plist({{"configName", "Fum\xC3\xA9\x65"}, {"speed", "1.5"}});
  imported(clean);
  const std::string wanted = text;
  const QString wide = QString::fromStdString(clean);
  const std::string utf16(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size());
  for (const std::string& saved : {"\xEF\xBB\xBF" + clean, "\n\n" + clean, "\xFF\xFE" + utf16,
                                   QString(wide).replace('\n', "\r\n").toStdString()}) {
    imported(saved);
    EXPECT_EQ(text, wanted);
  }
  const auto cause = [](const std::string& saved) { return foreign::importBytes(saved, "a.plist").error().message(); };
  EXPECT_THAT(cause(utf16), HasSubstr("UTF-16 with no byte-order mark"));
  EXPECT_THAT(cause(wide.toLatin1().toStdString()), HasSubstr("not valid UTF-8; save the file as UTF-8"));
  EXPECT_THAT(cause("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("Git LFS pointer"));
  EXPECT_NEAR(firstAfter(1, plist({{"speed", "150,5"}})).velocity.x, 1.505, 1e-4);
  EXPECT_THAT(warnings, HasSubstr("commas"));
}

}  // namespace
}  // namespace motes::test
