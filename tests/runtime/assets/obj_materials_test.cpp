#include <gmock/gmock.h>

#include "runtime/assets/fixtures.h"

namespace motes {
namespace {

using namespace fixtures;

class ObjMaterials : public testing::Test {
 protected:
  /// One triangle for each material, with U from 0 to 1 along its first edge.
  Mesh load(const std::string& libraries, const std::vector<std::string>& materials) {
    std::string text = "# \xA9 1999\r\nmtllib " + libraries + "\r\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.5\nvt 1 0.5\n";
    for (const std::string& material : materials) text += "usemtl " + material + "\nf 1/1 2/2 3/1\n";
    files["a.obj"] = text;
    Result<Mesh> mesh = loadMesh("a.obj", filesOf(files), &warnings);
    EXPECT_TRUE(mesh) << mesh.error().message();
    return mesh ? *mesh : placeholderMesh();
  }

  std::map<std::string, std::string> files{{"my art/red green.tga", rowTga({kRed, kGreen})},
                                           {"b.tga", rowTga({kBlue})}};
  std::vector<Diagnostic> warnings;
};

TEST_F(ObjMaterials, NamesMayHoldSpacesAndBackslashes) {
  files["my art/old rock.mtl"] = "\xEF\xBB\xBFnewmtl wet moss\r\nmap_Kd red green.tga \r\nnewmtl wet\r\nKd 0 0 0\r\n";
  for (const char* name :
       {"my art/old rock.mtl", ".\\my art\\old rock.mtl ", "\"my art/old rock.mtl\"", "my\\ art/old\\ rock.mtl"}) {
    const Mesh mesh = load(name, {"wet moss"});
    EXPECT_TRUE(warnings.empty()) << name;
    EXPECT_EQ(texelBetween(mesh, 0, 1, 0.75F), kGreen);
    EXPECT_EQ(mesh.vertices[0].color, Color{});
  }
}

TEST_F(ObjMaterials, EachPartKeepsItsOwnTextureOrNoneAcrossSeveralFiles) {
  files["one.mtl"] = "newmtl a\nmap_Kd my art\\red green.tga\nnewmtl bare\nNs 10\n";
  files["and two.MTL"] = "newmtl b\nmap_Kd b.tga\n";
  const Mesh mesh = load("one.mtl and two.MTL gone.mtl", {"a", "bare", "b"});
  EXPECT_EQ(texelBetween(mesh, 0, 1, 0.25F), kRed);
  EXPECT_EQ(texelBetween(mesh, 3, 4, 0.25F), kWhite);
  EXPECT_EQ(mesh.vertices[3].color, Color{});
  EXPECT_EQ(texelBetween(mesh, 6, 7, 0.25F), kBlue);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(warnings[0].cause, "its materials gone.mtl: not in the pack");
}

TEST_F(ObjMaterials, FollowsATexturesOptionsAndItsMask) {
  files["a.mtl"] =
      "newmtl twice\nmap_Kd -s 2 1 1 my art/red green.tga\n"
      "newmtl clamped\nmap_Kd -clamp on -o 0.5 0 0 my art/red green.tga\n"
      "newmtl masked\nmap_Kd my art/red green.tga\nmap_d mask.tga\n";
  files["mask.tga"] = rowTga({kWhite, {0, 0, 0, 255}});
  EXPECT_EQ(texelBetween(load("a.mtl", {"twice"}), 0, 1, 0.6F), kRed);
  EXPECT_EQ(texelBetween(load("a.mtl", {"clamped"}), 0, 1, 0.75F), kGreen);
  const Mesh masked = load("a.mtl", {"masked"});
  EXPECT_EQ(texelBetween(masked, 0, 1, 0.25F), kRed);
  EXPECT_EQ(texelBetween(masked, 0, 1, 0.75F)[3], 0);
}

}  // namespace
}  // namespace motes
