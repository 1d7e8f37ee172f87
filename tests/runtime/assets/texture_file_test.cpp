// DDS and KTX2 containers, and the list of an effect's assets. tests/gl checks the block decoders against a driver.
#include <gmock/gmock.h>

#include <map>

#include "motes/assets.h"
#include "motes/motes.h"
#include "support/texture_files.h"

namespace motes::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

FileReader packOf(std::map<std::string, std::string> pack) {
  return [pack = std::move(pack)](const std::string& path, std::size_t) -> Result<std::string> {
    if (!pack.contains(path)) return Error{{{.file = path, .cause = "not in the pack"}}};
    return pack.at(path);
  };
}

Result<Image> decode(const std::string& bytes) { return loadImage("a", packOf({{"a", bytes}})); }

std::string withWord(std::string bytes, std::size_t at, std::size_t value) {
  setWord(bytes, at, value);
  return bytes;
}

TEST(TextureFiles, GiveTheirFirstLevelAtItsOwnSize) {
  const std::vector levels{flatBlocks(0xf800, 2), flatBlocks(0x001f, 1)};
  for (const std::string& file : {ddsFile("DXT1", 5, 3, levels), ktx2File(131, 5, 3, levels)}) {
    const Result<Image> image = decode(file);
    ASSERT_TRUE(image) << image.error().message();
    ASSERT_EQ(image->pixels.size(), 60U);
    EXPECT_THAT(std::span(image->pixels).last(4), ElementsAre(255, 0, 0, 255));
  }
}

TEST(TextureFiles, MayHoldPlainTexels) {
  EXPECT_THAT(decode(ddsFile("DX10", 1, 1, {"\1\2\3\4"}, 87))->pixels, ElementsAre(3, 2, 1, 4));
  std::string packed = ddsFile("none", 1, 1, {"\xe0\x07"});
  for (const auto& [at, value] : {std::pair{80, 0x40}, {88, 16}, {92, 0xf800}, {96, 0x07e0}, {100, 0x001f}}) {
    setWord(packed, at, value);
  }
  EXPECT_THAT(decode(packed)->pixels, ElementsAre(0, 255, 0, 255));

  const std::string grey = ktx2File(9, 1, 2, {"\1\2"});
  EXPECT_THAT(decode(grey)->pixels, ElementsAre(1, 1, 1, 255, 2, 2, 2, 255));
  const std::string upward = withWord(withWord(grey + "\x12\0\0\0KTXorientation\0ru\0"s, 56, grey.size()), 60, 22);
  EXPECT_THAT(decode(upward)->pixels, ElementsAre(2, 2, 2, 255, 1, 1, 1, 255));
}

TEST(TextureFiles, SayWhatIsNotSupported) {
  const std::string ktx2 = ktx2File(131, 4, 4, {flatBlocks(0, 1)}), dds = ddsFile("DXT1", 4, 4, {flatBlocks(0, 1)});
  const std::pair<std::string, const char*> cases[] = {{withWord(ktx2, 44, 1), "Basis Universal"},
                                                       {withWord(ktx2, 44, 2), "Zstandard"},
                                                       {withWord(ktx2, 12, 157), "ASTC"},
                                                       {withWord(ktx2, 36, 6), "cube map"},
                                                       {withWord(ktx2, 84, 1), "cut short"},
                                                       {withWord(ktx2, 20, 20000), "the limit is 16384"},
                                                       {withWord(dds, 112, 0x200), "cube map"},
                                                       {withWord(dds, 16, 0), "no pixels"},
                                                       {ddsFile("DX10", 1, 1, {}, 10), "DXGI format 10"},
                                                       {ddsFile("YUY2", 1, 1, {}), "YUY2"}};
  for (const auto& [bytes, cause] : cases) EXPECT_THAT(decode(bytes).error().message(), HasSubstr(cause));
  for (const std::string& file : {ktx2, dds}) {
    for (std::size_t size = 12; size < file.size(); ++size) {
      EXPECT_THAT(decode(file.substr(0, size)).error().message(), HasSubstr("cut short")) << size;
    }
  }
}

TEST(AssetLists, HoldEachFileOnceWithThePartsOfMeshes) {
  const FileReader pack =
      packOf({{"fx/a.json", R"({"motes": 1, "emitters": [{"name": "e",
      "shape": {"type": "image", "image": "../art/logo.dds"},
      "renderers": [{"type": "sprite", "texture": "../art/./logo.dds"}, {"type": "sprite", "texture": "builtin:star"},
                    {"type": "mesh", "mesh": "rock.obj"}]}]})"},
              {"art/logo.dds", ddsFile("DXT1", 4, 4, {flatBlocks(0xffff, 1)})},
              {"fx/rock.obj", "mtllib rock.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"},
              {"fx/rock.mtl", "newmtl m\nmap_Kd moss.ktx2\n"},
              {"fx/moss.ktx2", ktx2File(131, 4, 4, {flatBlocks(0x07e0, 1)})}});
  const Result<Effect> effect = loadEffect("fx/a.json", {.files = pack});
  ASSERT_TRUE(effect) << effect.error().message();
  EXPECT_THAT(effect->warnings(), testing::IsEmpty());
  EXPECT_THAT(checkAssets(*effect, pack), testing::IsEmpty());
  using Kind = AssetInfo::Kind;
  using testing::FieldsAre;
  EXPECT_THAT(
      listAssets(*effect, pack),
      ElementsAre(FieldsAre("art/logo.dds", Kind::Texture, false), FieldsAre("builtin:star", Kind::Texture, true),
                  FieldsAre("fx/rock.obj", Kind::Mesh, false), FieldsAre("fx/rock.mtl", Kind::MeshPart, false),
                  FieldsAre("fx/moss.ktx2", Kind::MeshPart, false)));
}

}  // namespace
}  // namespace motes::test
