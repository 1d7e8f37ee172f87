#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <set>

#include "assets/builtin/shaping.h"
#include "assets/normals.h"
#include "motes/assets.h"

namespace motes {
namespace {

using namespace assets;

constexpr double kPi = std::numbers::pi;

Image builtin(std::string_view path) {
  auto image = loadImage(std::string(path));
  EXPECT_TRUE(image) << path;
  return image ? std::move(*image) : placeholderImage();
}

int alpha(const Image& image, int column, int row) { return image.pixels[4 * (row * image.width + column) + 3]; }

TEST(Shaping, AgreesWithTheStandardLibrary) {
  for (int i = 1; i < 1000; ++i) {
    const double turns = i / 1000.0;
    const auto x = static_cast<float>(std::cos(2 * kPi * turns)), y = static_cast<float>(std::sin(2 * kPi * turns));
    EXPECT_NEAR(sine(static_cast<float>(turns - 2)), y, 2e-6);
    EXPECT_NEAR(angleOf(3 * x, 3 * y), turns, 1e-5);
  }
}

TEST(Shaping, FractalNoiseRepeats) {
  EXPECT_NEAR(fractal(0.3F, 1.7F, 4, 1, 4, 2), fractal(4.3F, -0.3F, 4, 1, 4, 2), 1e-4);
  EXPECT_GT(std::abs(fractal(0.3F, 1.7F, 4, 1, 4, 2) - fractal(1.3F, 1.7F, 4, 1, 4, 2)), 0.01);
}

TEST(BuiltinImages, EveryFrameShowsSomethingAndIsClearAtItsEdges) {
  const std::set<std::string_view> repeating{"builtin:square", "builtin:noise", "builtin:round",
                                             "builtin:rays",   "builtin:beam",  "builtin:wisps"};
  for (const BuiltinAsset& asset : builtinImages()) {
    if (asset.path.ends_with("-motion")) continue;
    const Image image = builtin(asset.path);
    ASSERT_EQ(image.pixels.size(), std::size_t{4} * image.width * image.height);
    const int width = image.width / asset.columns, height = image.height / asset.rows;
    for (int frame = 0; frame < asset.columns * asset.rows; ++frame) {
      int peak = 0, edge = 0;
      for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
          const int value = alpha(image, frame % asset.columns * width + x, frame / asset.columns * height + y);
          peak = std::max(peak, value);
          if (x == 0 || y == 0 || x == width - 1 || y == height - 1) edge = std::max(edge, value);
        }
      }
      EXPECT_GT(peak, 150) << asset.path << " frame " << frame;
      EXPECT_TRUE(edge <= 1 || repeating.contains(asset.path)) << asset.path << " frame " << frame << " has " << edge;
    }
  }
}

TEST(BuiltinImages, TheSquareIsWhiteAndTheDotIsASoftDisc) {
  EXPECT_TRUE(std::ranges::all_of(builtin("builtin:square").pixels, [](int byte) { return byte == 255; }));
  const Image dot = builtin("BUILTIN:Dot");
  EXPECT_EQ(alpha(dot, 64, 64), 255);
  EXPECT_NEAR(alpha(dot, 100, 64), 128, 10);
  EXPECT_EQ(alpha(dot, 100, 64), alpha(dot, 64, 27));
}

// Shapes spawn from these pixels, so they must not differ between compilers or CPUs.
TEST(BuiltinImages, HaveTheSameBitsEverywhere) {
  std::uint64_t hash = 0;
  for (const char* path : {"builtin:smoke", "builtin:runes", "builtin:flare", "builtin:noise"}) {
    for (const std::uint8_t byte : builtin(path).pixels) hash = hash * 1099511628211U + byte;
  }
  EXPECT_EQ(hash, 14697306285613136509U);
}

struct Measures {
  double area = 0, volume = 0;
};

Measures measure(std::string_view path) {
  const auto mesh = loadMesh(std::string(path));
  Measures total;
  for (std::size_t i = 0; mesh && i < mesh->indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return mesh->vertices.at(mesh->indices[i + k]); };
    const Vec3 face = faceNormal(corner(0).position, corner(1).position, corner(2).position);
    total.area += std::sqrt(dot(face, face)) / 2;
    total.volume += dot(face, corner(0).position) / 6;
    for (const MeshVertex& vertex : {corner(0), corner(1), corner(2)}) {
      const Vec3 p = vertex.position;
      EXPECT_GT(dot(normalized(face), vertex.normal), 0.9) << path;
      EXPECT_NEAR(dot(vertex.normal, vertex.normal), 1, 1e-5) << path;
      EXPECT_LE(std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}), 0.50001) << path;
    }
  }
  return total;
}

TEST(BuiltinMeshes, FitTheUnitCubeAndFaceOutward) {
  for (const BuiltinAsset& asset : builtinMeshes()) EXPECT_GT(measure(asset.path).area, 0.2) << asset.path;
  EXPECT_NEAR(measure("builtin:cube").volume, 1, 1e-6);
  EXPECT_NEAR(measure("builtin:sphere").volume, kPi / 6, 0.01);
  EXPECT_NEAR(measure("builtin:cylinder").volume, kPi / 4, 0.01);
  EXPECT_NEAR(measure("builtin:cone").volume, kPi / 12, 0.005);
  EXPECT_NEAR(measure("builtin:torus").volume, 2 * kPi * kPi * 0.4 * 0.01, 0.005);
  EXPECT_NEAR(measure("builtin:ring").area, kPi * (0.25 - 0.09), 0.002);
  EXPECT_GT(measure("builtin:rock").volume, 0.2);
  EXPECT_GT(measure("builtin:shard").volume, 0.01);
}

TEST(BuiltinMeshes, TheRingsURunsRoundAndItsVOutward) {
  const auto ring = loadMesh("builtin:ring");
  ASSERT_TRUE(ring);
  for (const MeshVertex& vertex : ring->vertices) {
    const double radius = 0.3 + 0.2 * vertex.uv.y;
    EXPECT_NEAR(vertex.position.x, radius * std::cos(2 * kPi * vertex.uv.x), 1e-5);
    EXPECT_NEAR(vertex.position.z, -radius * std::sin(2 * kPi * vertex.uv.x), 1e-5);
  }
}

}  // namespace
}  // namespace motes
