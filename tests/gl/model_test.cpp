// Models with several materials.
#include "gl/canvas.h"

namespace motes::test {
namespace {

class Models : public Canvas {
 protected:
  /// A square two metres wide, facing the camera.
  static std::string panel(const std::string& material, int left, const std::string& z) {
    std::string text = "usemtl " + material + "\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
    for (const auto& [x, y] : {std::pair{left, -1}, {left + 2, -1}, {left + 2, 1}, {left, 1}}) {
      text.append("v ").append(std::to_string(x)).append(" ").append(std::to_string(y)).append(" ").append(z) += '\n';
    }
    return text + "f -4/-4 -3/-3 -2/-2 -1/-1\n";
  }

  Shot draw(const std::string& model, const std::string& more = "") {
    return shoot(one(R"("type": "mesh", "lighting": 0, "mesh": ")" + model + '"' + more));
  }
};

TEST_F(Models, PartsShowTheirOwnTexturesUnlessTheRendererNamesOne) {
  addImage("halves.tga", {{0xff0000ff, 0xff0000ff, 0x00ff00ff, 0x00ff00ff}});
  addImage("other.tga", {{0x0000ffff, 0x0000ffff, 0xff0000ff, 0xff0000ff}});
  files()["parts.mtl"] = "newmtl picture\nmap_Kd halves.tga\nnewmtl bare\n";
  files()["parts.obj"] = "mtllib parts.mtl\n" + panel("picture", -2, "0") + panel("bare", 0, "0");
  const Shot own = draw("parts.obj"), replaced = draw("parts.obj", R"(, "texture": "other.tga")");
  EXPECT_EQ(own.at(-1.9F, 0), kRed);
  EXPECT_EQ(own.at(-0.1F, 0), kGreen);
  EXPECT_EQ(own.at(1, 0), kWhite);
  EXPECT_EQ(replaced.at(-1.5F, 0), kBlue);
  EXPECT_EQ(replaced.at(1.5F, 0), kRed);
}

TEST_F(Models, GlassBlendsOverOpaquePartsWhichHideWhatIsBehindThem) {
  files()["window.mtl"] = "newmtl glass\nKd 0 0 1\nd 0.25\nnewmtl near\nKd 1 0 0\nnewmtl far\nKd 0 1 0\n";
  // Front to back, the worst order for blending.
  files()["window.obj"] =
      "mtllib window.mtl\n" + panel("glass", -1, "0.2") + panel("near", -2, "0") + panel("far", -2, "-0.2");
  const Shot shot = draw("window.obj");
  EXPECT_EQ(shot.at(-1.5F, 0), kRed);
  EXPECT_THAT(shot.at(-0.5F, 0), IsNear(Rgb{191, 0, 64}));
  EXPECT_THAT(shot.at(0.5F, 0), IsNear(Rgb{0, 0, 64}));
}

}  // namespace
}  // namespace motes::test
