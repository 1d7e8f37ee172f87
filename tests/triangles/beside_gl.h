// The same list drawn as triangles and as the editor draws it.
#pragma once

#include <string>

#include "stage/headless.h"
#include "stage/view.h"
#include "triangles/host.h"

namespace motes::test {

/// In steps of 8-bit sRGB, between the means of blocks of 4 by 4 pixels, so that antialiasing doesn't count.
struct Difference {
  double mean = 0;      ///< Over the blocks in which either picture shows something.
  double contrast = 0;  ///< The same between the editor's picture and the background.
};

class BesideGl {
 public:
  explicit BesideGl(int side, TriangleOptions options = {});

  /// The editor's picture has tone mapping, but no bloom.
  Difference compare(const DrawList& list, Color background);
  /// If MOTES_PICTURES names a folder, writes the last two pictures there, with the editor's on the left.
  void save(const std::string& name) const;
  /// The mean, in steps of 8 bits, between its last picture of that kind and another's.
  [[nodiscard]] double differenceInGl(const BesideGl& other) const;
  [[nodiscard]] double differenceInTriangles(const BesideGl& other) const;

  Host host;
  Triangles triangles;

 private:
  stage::Picture editors_;
};

}  // namespace motes::test
