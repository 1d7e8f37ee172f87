// Files as cameras, editors and version control leave them.
#include <gmock/gmock.h>

#include <set>

#include "motes/effect.h"
#include "runtime/assets/fixtures.h"

namespace motes {
namespace {

using namespace fixtures;
using namespace std::string_literals;
using testing::HasSubstr;

Result<Image> decode(const std::string& bytes) { return loadImage("a.png", filesOf({{"a.png", bytes}})); }

/// A little-endian TIFF directory with one entry.
std::string exif(std::uint16_t orientation) {
  return "II" + bytesOf<std::uint16_t>({42, 8, 0, 1, 0x112, 3, 1, 0, orientation, 0, 0, 0});
}

/// Three by two, with the greys 1 2 3 above 4 5 6. The decoder ignores checksums.
std::string png(const std::string& exifData) {
  const auto chunk = [](const char* type, const std::string& data) {
    return "\0\0\0"s + static_cast<char>(data.size()) + type + data + "crc!";
  };
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", "\0\0\0\3\0\0\0\2\x08\0\0\0\0"s) + chunk("eXIf", exifData) +
         chunk("IDAT", "\x78\1\1\x08\0\xF7\xFF\0\1\2\3\0\4\5\6sums"s) + chunk("IEND", "");
}

/// Each pixel's red as a digit, with a slash between rows.
std::string digitsOf(const Result<Image>& image) {
  if (!image) return image.error().message();
  std::string digits;
  for (int y = 0; y < image->height; ++y) {
    if (y > 0) digits += '/';
    for (int x = 0; x < image->width; ++x) digits += std::to_string(pixelOf(*image, x, y)[0]);
  }
  return digits;
}

TEST(Exif, EveryOrientationComesOutUpright) {
  const char* expected[] = {"123/456",  "123/456",  "321/654",  "654/321",  "456/123",
                            "14/25/36", "41/52/63", "63/52/41", "36/25/14", "123/456"};
  for (std::uint16_t orientation = 0; orientation < 10; ++orientation) {
    EXPECT_EQ(digitsOf(decode(png(exif(orientation)))), expected[orientation]) << orientation;
  }
  for (std::size_t size = 0; size < 18; ++size) EXPECT_EQ(digitsOf(decode(png(exif(6).substr(0, size)))), "123/456");
}

void expectTurnedClockwise(const Result<Image>& turned, const Result<Image>& stored) {
  ASSERT_TRUE(turned && stored);
  ASSERT_EQ(turned->width, stored->height);
  EXPECT_NE(turned->pixels, stored->pixels);
  for (int y = 0; y < stored->height; ++y) {
    for (int x = 0; x < stored->width; ++x)
      ASSERT_EQ(pixelOf(*turned, stored->height - 1 - y, x), pixelOf(*stored, x, y));
  }
}

TEST(Exif, AJpegIsTurned) {
  std::string untagged = *readFile(fixturePath("exif.jpg"), 1000);
  untagged.replace(untagged.find("Exif"), 4, "None");
  expectTurnedClockwise(loadImage(fixturePath("exif.jpg")), decode(untagged));
}

TEST(Webp, IsReadWithItsAlphaAndOrientation) {
  const std::string bytes = *readFile(fixturePath("w.webp"), 1000);
  const Result<Image> image = decode(bytes);
#ifdef MOTES_WITHOUT_WEBP
  EXPECT_THAT(image.error().message(), HasSubstr("-DMOTES_WEBP=ON"));
#else
  ASSERT_TRUE(image) << image.error().message();
  EXPECT_EQ(image->width, 64);
  EXPECT_NEAR(pixelOf(*image, 0, 0)[0], 224, 2);
  EXPECT_NEAR(pixelOf(*image, 0, 0)[2], 16, 2);
  std::set<int> alphas;
  for (int i = 0; i < 64 * 64; ++i) alphas.insert(pixelOf(*image, i % 64, i / 64)[3]);
  EXPECT_GT(alphas.size(), 1U);
  expectTurnedClockwise(decode(bytes + "EXIF" + bytesOf<std::uint32_t>({26}) + exif(6)), image);
  for (std::size_t size = 0; size + 2 < bytes.size(); ++size) EXPECT_FALSE(decode(bytes.substr(0, size))) << size;
  std::string animated = bytes;
  animated[20] |= 2;
  EXPECT_THAT(decode(animated).error().message(), HasSubstr("animated WebP"));
#endif
}

/// Five by two, with a palette whose reds count from 0 to 7.
std::string runLengthBmp(std::uint32_t bits, std::initializer_list<std::uint8_t> runs) {
  std::string file =
      "BM" + bytesOf<std::uint32_t>({0, 0, 86, 40, 5, 2, bits << 16U | 1U, bits == 8 ? 1U : 2U, 0, 0, 0, 8, 0});
  for (std::uint32_t red = 0; red < 8; ++red) file += bytesOf<std::uint32_t>({red << 16U});
  return file + bytesOf(runs);
}

TEST(Bmp, RunsLiteralsAndJumpsAreExpanded) {
  const std::string eight = runLengthBmp(8, {0, 3, 1, 2, 3, 0, 2, 4, 0, 0, 0, 2, 1, 0, 200, 7, 0, 1});
  EXPECT_EQ(digitsOf(decode(eight)), "07777/12344");
  EXPECT_EQ(digitsOf(decode(runLengthBmp(4, {5, 0x12, 0, 0, 0, 5, 0x34, 0x56, 0x70, 0, 0, 1}))), "34567/12121");
  for (std::size_t size = 0; size + 2 < eight.size(); ++size) EXPECT_FALSE(decode(eight.substr(0, size))) << size;

  const Result<Image> saved = loadImage(fixturePath("rle.bmp"));
  ASSERT_TRUE(saved) << saved.error().message();
  EXPECT_EQ(pixelOf(*saved, 0, 0), (Rgba{224, 32, 16, 255}));
}

TEST(WrongFormats, AreNamed) {
  const std::pair<std::string, const char*> cases[] = {{"GIF89a\1\0"s, "a GIF image"},
                                                       {"II*\0\x08\0\0\0"s, "a TIFF image"},
                                                       {"8BPS\0\1"s, "Photoshop"},
                                                       {"\xABKTX 11\xBB", "a KTX texture"},
                                                       {"\0\0\0\x1C"s + "ftypavif", "an AVIF image"},
                                                       {"<?xml version='1.0'?>\n<svg/>", "an SVG image"},
                                                       {"<!DOCTYPE html><html>Not found", "a web page"},
                                                       {"Kaydara FBX Binary  \0"s, "an FBX model"},
                                                       {kLfsPointer, "a Git LFS pointer"}};
  for (const auto& [bytes, name] : cases) {
    const FileReader files = filesOf({{"a.png", bytes}, {"a.glb", bytes}, {"a.obj", bytes}, {"a.json", bytes}});
    EXPECT_THAT(loadImage("a.png", files).error().message(), HasSubstr(name));
    EXPECT_THAT(loadMesh("a.glb", files).error().message(), HasSubstr(name));
    EXPECT_THAT(loadMesh("a.obj", files).error().message(), HasSubstr(name));
    EXPECT_THAT(loadEffect("a.json", {.files = files}).error().message(), HasSubstr(name));
  }
}

}  // namespace
}  // namespace motes
