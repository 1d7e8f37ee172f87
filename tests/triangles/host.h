// A host with no shaders, in software: it does just what motes/triangles.h asks, in 8 bits a channel.
#pragma once

#include <vector>

#include "motes/triangles.h"

namespace motes::test {

class Host {
 public:
  Host(int width, int height, TriangleOptions options = {});

  void clear(Rgba8 color);
  Triangles draw(const DrawList& list, const TriangleScene& scene = {});
  [[nodiscard]] Rgba8 at(int x, int y) const { return pixels[y * width + x]; }

  int width, height;
  std::vector<Rgba8> pixels;  ///< From the top row down.
  TriangleBuilder builder;

 private:
  void fill(const TriangleVertex& a, const TriangleVertex& b, const TriangleVertex& c, TriangleBlend blend);

  std::vector<Rgba8> atlas_;
};

}  // namespace motes::test
