#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "assets/paths.h"
#include "runtime/assets/fixtures.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace motes {
namespace {

using namespace fixtures;
using testing::AllOf;
using testing::HasSubstr;

class Disk : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  const std::string folder =
      testing::TempDir() + "motes-assets-" + std::to_string(testing::UnitTest::GetInstance()->start_timestamp());
};

TEST_F(Disk, ReadsEveryByteUpToTheLimit) {
  const std::string path = folder + "/é 火.bin", bytes("a\0\r\n\x1A", 5);
  std::ofstream(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::binary) << bytes;
  const auto read = readFile(path, 5);
  ASSERT_TRUE(read);
  EXPECT_EQ(*read, bytes);
  EXPECT_THAT(readFile(path, 4).error().message(), AllOf(HasSubstr(path), HasSubstr("the limit is 4 bytes")));
}

TEST_F(Disk, RefusesWhatIsNotAFile) {
  EXPECT_THAT(readFile(folder, 100).error().message(), HasSubstr("directory"));
  EXPECT_THAT(readFile(folder + "/absent", 100).error().message(), HasSubstr("absent: error: no such file"));
  EXPECT_THAT(readFile("", 100).error().message(), HasSubstr("empty"));
#ifndef _WIN32
  ASSERT_EQ(mkfifo((folder + "/fifo").c_str(), 0600), 0);
  EXPECT_THAT(readFile(folder + "/fifo", 100).error().message(), HasSubstr("not a regular file"));
#endif
}

TEST(AssetPaths, AreRelativeToTheEffect) {
  EXPECT_EQ(resolveAssetPath("fx/boom.json", "art\\a.png"), "fx/art/a.png");
  EXPECT_EQ(resolveAssetPath("fx/boom.json", "./a.png"), "fx/a.png");
  EXPECT_EQ(resolveAssetPath("boom.json", "../a.png"), "../a.png");
  EXPECT_EQ(resolveAssetPath("fx/boom.json", "/art/a.png"), "/art/a.png");
  EXPECT_EQ(resolveAssetPath("fx/boom.json", "C:\\art\\a.png"), "C:/art/a.png");
  EXPECT_EQ(resolveAssetPath("fx/boom.json", "Builtin:Dot"), "builtin:dot");
  EXPECT_EQ(resolveAssetPath("fx/boom.json", ""), "");
}

/// 40 by 16, orange above and blue below.
std::vector<std::uint8_t> twoBands() {
  std::vector<std::uint8_t> pixels;
  for (int i = 0; i < 40 * 16; ++i) {
    const auto color =
        i < 40 * 8 ? std::vector<std::uint8_t>{250, 120, 10, 255} : std::vector<std::uint8_t>{0, 40, 200, 64};
    pixels.insert(pixels.end(), color.begin(), color.end());
  }
  return pixels;
}

std::string encode(const std::string& format) {
  std::string bytes;
  const auto append = [](void* into, void* data, int size) {
    static_cast<std::string*>(into)->append(static_cast<char*>(data), size);
  };
  const auto pixels = twoBands();
  if (format == "png") stbi_write_png_to_func(append, &bytes, 40, 16, 4, pixels.data(), 0);
  if (format == "tga") stbi_write_tga_to_func(append, &bytes, 40, 16, 4, pixels.data());
  if (format == "bmp") stbi_write_bmp_to_func(append, &bytes, 40, 16, 4, pixels.data());
  if (format == "jpg") stbi_write_jpg_to_func(append, &bytes, 40, 16, 4, pixels.data(), 100);
  return bytes;
}

Result<Image> load(const std::string& bytes) { return loadImage("art/a.img", filesOf({{"art/a.img", bytes}})); }

TEST(Images, LosslessFormatsGiveStraightAlphaTopRowFirst) {
  for (const char* format : {"png", "tga", "bmp"}) {
    const auto image = load(encode(format));
    ASSERT_TRUE(image) << format << ": " << image.error().message();
    EXPECT_EQ(image->width, 40);
    EXPECT_EQ(image->height, 16);
    EXPECT_EQ(image->pixels, twoBands()) << format;
  }
}

TEST(Images, JpegIsCloseAndOpaque) {
  const auto image = load(encode("jpg"));
  ASSERT_TRUE(image) << image.error().message();
  EXPECT_NEAR(image->pixels[0], 250, 3);
  EXPECT_NEAR(image->pixels[1], 120, 3);
  EXPECT_EQ(image->pixels.back(), 255);
}

TEST(Images, AFileThatIsCutShortIsRefused) {
  for (const char* format : {"png", "tga", "bmp", "jpg"}) {
    const std::string bytes = encode(format);
    for (std::size_t size = 0; size + 4 < bytes.size(); size += 3) {
      EXPECT_THAT(load(bytes.substr(0, size)).error().message(), HasSubstr("art/a.img: error")) << format << size;
    }
  }
}

TEST(Images, TheLimitIsCheckedFromTheHeaderAlone) {
  std::string png = encode("png").substr(0, 33);
  png.replace(16, 8, bytesOf<std::uint8_t>({0, 1, 0x86, 0xA0, 0, 1, 0x86, 0xA0}));
  EXPECT_THAT(load(png).error().message(), HasSubstr("100000 by 100000 pixels, and the limit is 16384"));
  EXPECT_THAT(load(tga(1, 16385, "")).error().message(), HasSubstr("1 by 16385"));
  EXPECT_TRUE(load(tga(16384, 1, std::string(std::size_t{4} * 16384, 'x'))));
}

TEST(Images, ErrorsNameThePathAndTheCause) {
  EXPECT_EQ(loadImage("b.png", filesOf({})).error().message(), "b.png: error: not in the pack");
  EXPECT_THAT(load("a few words").error().message(), HasSubstr("isn't a PNG, JPEG, WebP, TGA, BMP, DDS or KTX2"));
  EXPECT_THAT(loadImage("builtin:smok").error().message(), HasSubstr("did you mean \"builtin:smoke\""));
  EXPECT_THAT(loadMesh("builtin:dot").error().message(), HasSubstr("no such built-in mesh"));
}

}  // namespace
}  // namespace motes
