// A small framebuffer, and short ways to put effects on it.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <map>
#include <string>
#include <vector>

#include "gl/core/api.h"
#include "motes/motes.h"
#include "stage/headless.h"

namespace motes::test {

using Rgb = std::array<int, 3>;
inline constexpr Rgb kBlack{0, 0, 0}, kWhite{255, 255, 255}, kRed{255, 0, 0}, kGreen{0, 255, 0}, kBlue{0, 0, 255};

MATCHER_P(IsNear, want, "") {
  return std::abs(arg[0] - want[0]) <= 3 && std::abs(arg[1] - want[1]) <= 3 && std::abs(arg[2] - want[2]) <= 3;
}

/// 64 pixels square. Through Canvas::camera it spans -2 to 2 metres, at 16 pixels a metre.
struct Shot {
  stage::Picture picture;
  gl::DrawStats stats;

  [[nodiscard]] Rgb pixel(int column, int row) const;
  /// The pixel above and to the right of a place.
  [[nodiscard]] Rgb at(float x, float y) const;
  /// The left, bottom, right and top of all that isn't black, in metres.
  [[nodiscard]] std::array<float, 4> box() const;
  [[nodiscard]] int litPixels() const;
  /// How many pixels differ by more than `tolerance` in a channel.
  [[nodiscard]] int differences(const Shot& other, int tolerance = 3) const;
};

/// An emitter with one particle a metre wide, unless `initial` or `rest` say more. All are JSON members.
std::string one(const std::string& renderer, const std::string& initial = "", const std::string& rest = "");
/// The members of a sprite renderer that draws a plain quad, followed by `more`.
std::string square(const std::string& more = "");

/// OpenGL ES if the variable MOTES_TEST_GL is `es`.
stage::GlProfile profileUnderTest();

/// Draws linear numbers straight into 8 bits, so that a pixel is 255 times the colour.
class Canvas : public testing::Test {
 protected:
  static constexpr int kSide = 64;

  void SetUp() override;
  /// No test may leave an OpenGL error.
  void TearDown() override;
  /// Makes a texture that effects can name: rows from the top, each pixel 0xRRGGBBAA.
  void addImage(const std::string& path, const std::vector<std::vector<std::uint32_t>>& rows);
  [[nodiscard]] Effect load(const std::vector<std::string>& emitters) const;
  void clear() const;
  Shot read(const gl::DrawStats& stats = {}) const;
  Shot shoot(World& world);
  Shot shoot(const std::vector<std::string>& emitters, double seconds = 0);
  Shot shoot(const std::string& emitter, double seconds = 0) { return shoot(std::vector{emitter}, seconds); }

  // One context and one renderer serve every test, since compiling shaders is most of the time that a test takes.
  static stage::HeadlessContext& context();
  static const gl::Api& api();
  static gl::Renderer& renderer();
  static std::map<std::string, std::string>& files();

  Camera camera = Camera::orthographic({}, 4, 1);
  gl::DrawOptions options{.target = gl::Target::Linear};
  Color background{0, 0, 0, 1};
};

}  // namespace motes::test
