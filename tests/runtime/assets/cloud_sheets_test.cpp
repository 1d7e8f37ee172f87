// The long flipbooks agree with their motion vectors and lighting.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "motes/assets.h"

namespace motes {
namespace {

constexpr int kSide = 6;

/// A channel from 0 to 1, filtered, at a place in a frame.
double read(const Image& sheet, int frame, double u, double v, int channel) {
  const int size = sheet.width / kSide;
  const double x = std::clamp(u * size - 0.5, 0.0, size - 1.01), y = std::clamp(v * size - 0.5, 0.0, size - 1.01);
  const auto at = [&](int right, int down) -> double {
    const int row = frame / kSide * size + static_cast<int>(y) + down;
    const int column = frame % kSide * size + static_cast<int>(x) + right;
    return sheet.pixels[4 * (row * sheet.width + column) + channel];
  };
  const double across = x - std::floor(x);
  return std::lerp(std::lerp(at(0, 0), at(1, 0), across), std::lerp(at(0, 1), at(1, 1), across), y - std::floor(y)) /
         255;
}

TEST(CloudSheets, MotionVectorsLeadToTheNextFrame) {
  // The smoke thins and the fire cools, which no motion accounts for. So follow the smoke's shading and the fire's
  // alpha.
  for (const auto& [name, channel] : {std::pair<std::string, int>{"builtin:smoke", 1}, {"builtin:fire", 3}}) {
    const Image picture = *loadImage(name + "-long"), motion = *loadImage(name + "-motion");
    for (const int frame : {1, 17, 33}) {
      double standing = 0, following = 0, opposing = 0;
      for (int row = 0; row < 60; ++row) {
        for (int column = 0; column < 60; ++column) {
          const double u = column / 60.0, v = row / 60.0, here = read(picture, frame, u, v, channel);
          const auto move = [&](int axis) { return (2 * read(motion, frame, u, v, axis) - 1) * kBuiltinMotionRange; };
          standing += std::abs(read(picture, frame + 1, u, v, channel) - here);
          following += std::abs(read(picture, frame + 1, u + move(0), v + move(1), channel) - here);
          opposing += std::abs(read(picture, frame + 1, u - move(0), v - move(1), channel) - here);
        }
      }
      EXPECT_LT(following, 0.9 * standing) << name << ' ' << frame;
      EXPECT_LT(following, 0.6 * opposing) << name << ' ' << frame;
    }
  }
}

void expectEachLightOnItsOwnSide(const std::string& name) {
  SCOPED_TRACE(name);
  const Image a = *loadImage(name + "-light-a"), b = *loadImage(name + "-light-b");
  for (const int frame : {0, 35}) {
    const auto lead = [&](double u, double v, int channel) {
      return read(a, frame, u, v, channel) - read(b, frame, u, v, channel);
    };
    EXPECT_GT(lead(0.72, 0.45, 0), 0.15);
    EXPECT_LT(lead(0.28, 0.55, 0), -0.15);
    EXPECT_GT(lead(0.5, 0.28, 1), 0.15);
    EXPECT_LT(lead(0.5, 0.72, 1), -0.15);
    EXPECT_LT(lead(0.5, 0.5, 2), -0.15) << "little light gets through the middle from behind";
  }
}

TEST(CloudSheets, EachLightBrightensItsOwnSide) {
  expectEachLightOnItsOwnSide("builtin:smoke");
  expectEachLightOnItsOwnSide("builtin:fire");
}

}  // namespace
}  // namespace motes
