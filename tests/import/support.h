// Foreign files written to a scratch folder, imported there, and played.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "import/core/pictures.h"
#include "import/import.h"
#include "support/playing.h"

namespace motes::test {

using foreign::ImportOptions;
using testing::HasSubstr;

/// A PNG of one colour.
inline std::string png(int width, int height, std::array<std::uint8_t, 4> color = {255, 255, 255, 255}) {
  Image image = foreign::blankImage(width, height);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i] = color[i % 4];
  return foreign::encodePng(image);
}

class Import : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder / "out"); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  [[nodiscard]] std::string path(const std::string& name) const { return (folder / name).string(); }

  std::string write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return path(name);
  }

  /// Imports it as "in/source", and loads what that writes. `warnings` then holds what it said.
  Effect imported(const std::string& source, const ImportOptions& options = {}) {
    const Result<foreign::Imported> result = foreign::importEffect(write("in/source", source), options);
    if (!result) throw std::runtime_error(result.error().message());
    warnings = Error{result->warnings}.message();
    const auto written = foreign::writeImported(*result, path("out/effect.json"));
    const Result<Effect> effect = written ? loadEffect(path("out/effect.json")) : written.error();
    if (!effect) throw std::runtime_error(effect.error().message());
    EXPECT_EQ(Error{checkAssets(*effect)}.message(), "");
    text = *readFile(path("out/effect.json"), foreign::kMaxSourceBytes);
    return *effect;
  }

  std::vector<Particle> after(double seconds, const std::string& source, const ImportOptions& options = {}) {
    std::vector<Particle> found = Played(imported(source, options)).run(seconds).particles();
    if (found.empty()) throw std::runtime_error("nothing is alive");
    return found;
  }

  /// The oldest particle.
  Particle firstAfter(double seconds, const std::string& source, const ImportOptions& options = {}) {
    return std::ranges::max(after(seconds, source, options), {}, &Particle::age);
  }

  std::size_t aliveAfter(double seconds, const std::string& source) {
    return Played(imported(source)).run(seconds).alive();
  }
  Sprite spriteAfter(double seconds, const std::string& source) {
    return Played(imported(source)).run(seconds).drawn().at(0);
  }

  /// Why it is refused. Empty if it isn't.
  std::string refusal(const std::string& source, const ImportOptions& options = {}) const {
    return foreign::importEffect(write("in/source", source), options).error().message();
  }

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("motes-import-" + std::to_string(std::random_device()()));
  std::string warnings, text;
};

/// The least and the greatest of something about the particles.
template <class Measure>
std::pair<double, double> spanOf(const std::vector<Particle>& particles, Measure measure) {
  const auto [least, most] = std::ranges::minmax(particles, {}, measure);
  return {std::invoke(measure, least), std::invoke(measure, most)};
}

/// Whether a span of random draws stays within the wanted one, and comes within a twentieth of each end.
inline testing::AssertionResult fills(std::pair<double, double> span, double low, double high) {
  const double slack = (high - low) / 20, rounding = slack / 100;
  if (span.first >= low - rounding && span.first < low + slack && span.second <= high + rounding &&
      span.second > high - slack) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it runs from " << span.first << " to " << span.second;
}

inline float xOf(const Particle& particle) { return particle.position.x; }
inline float yOf(const Particle& particle) { return particle.position.y; }
inline double radiusOf(const Particle& particle) { return distance(particle.position); }
inline double headingOf(const Particle& particle) {
  return std::atan2(particle.velocity.y, particle.velocity.x) * 57.29578;
}

/// The light of an sRGB 0.5.
inline constexpr double kHalfGrey = 0.21404;

}  // namespace motes::test
