#include "triangles/beside_gl.h"

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "model/color.h"

namespace motes::test {
namespace {

constexpr int kBlock = 4;

/// One serves every test, since compiling shaders is most of the time that they take.
struct Editor {
  Result<std::unique_ptr<stage::HeadlessContext>> context = stage::HeadlessContext::create();
  stage::View view{stage::HeadlessContext::getProcAddress};
};

double meanDifference(std::span<const std::byte> a, std::span<const std::byte> b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::abs(static_cast<int>(a[i]) - static_cast<int>(b[i]));
  return sum / static_cast<double>(a.size());
}

}  // namespace

BesideGl::BesideGl(int side, TriangleOptions options) : host(side, side, std::move(options)) {}

Difference BesideGl::compare(const DrawList& list, Color background) {
  static Editor& editor = *new Editor;  // The driver may be gone by the time that statics are destroyed.
  if (!editor.context) throw std::runtime_error(editor.context.error().message());
  (*editor.context)->resize(host.width, host.height);
  editor.view.draw(list,
                   {.backdrop = stage::Backdrop::Color, .color = background, .ground = false, .post = {.bloom = 0}});
  editors_ = (*editor.context)->read();

  const auto encoded = [](float light) { return static_cast<std::uint8_t>(std::lround(255 * srgbFromLinear(light))); };
  const Rgba8 plain{encoded(background.r), encoded(background.g), encoded(background.b), 255};
  host.clear(plain);
  triangles = host.draw(list, {.background = background});

  Difference sum;
  int blocks = 0;
  for (int top = 0; top + kBlock <= host.height; top += kBlock) {
    for (int left = 0; left + kBlock <= host.width; left += kBlock) {
      glm::dvec3 ours(0), theirs(0);
      for (int i = 0; i < kBlock * kBlock; ++i) {
        const int x = left + i % kBlock, y = top + i / kBlock;
        const std::uint8_t* bytes = &editors_.pixels[std::size_t{4} * (y * host.width + x)];
        ours += glm::dvec3(host.at(x, y).r, host.at(x, y).g, host.at(x, y).b) / double{kBlock * kBlock};
        theirs += glm::dvec3(bytes[0], bytes[1], bytes[2]) / double{kBlock * kBlock};
      }
      const auto apart = [](glm::dvec3 a, glm::dvec3 b) { return glm::distance(a, b) / std::sqrt(3.0); };
      const glm::dvec3 empty(plain.r, plain.g, plain.b);
      if (apart(ours, empty) < 3 && apart(theirs, empty) < 3) continue;
      ++blocks;
      sum.mean += apart(ours, theirs);
      sum.contrast += apart(theirs, empty);
    }
  }
  return {sum.mean / std::max(blocks, 1), sum.contrast / std::max(blocks, 1)};
}

double BesideGl::differenceInGl(const BesideGl& other) const {
  return meanDifference(std::as_bytes(std::span(editors_.pixels)), std::as_bytes(std::span(other.editors_.pixels)));
}

double BesideGl::differenceInTriangles(const BesideGl& other) const {
  return meanDifference(std::as_bytes(std::span(host.pixels)), std::as_bytes(std::span(other.host.pixels)));
}

void BesideGl::save(const std::string& name) const {
  const char* folder = std::getenv("MOTES_PICTURES");
  if (!folder) return;
  std::ofstream file(std::string(folder) + "/" + name + ".ppm", std::ios::binary);
  file << "P6 " << 2 * host.width << ' ' << host.height << " 255\n";
  for (int y = 0; y < host.height; ++y) {
    for (int x = 0; x < host.width; ++x) {
      for (int part = 0; part < 3; ++part) file << editors_.pixels[4 * (y * host.width + x) + part];
    }
    for (int x = 0; x < host.width; ++x) file << host.at(x, y).r << host.at(x, y).g << host.at(x, y).b;
  }
}

}  // namespace motes::test
