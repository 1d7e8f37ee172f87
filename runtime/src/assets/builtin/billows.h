// What the short and the long flipbooks of smoke and fire share, so that they look alike.
#pragma once

#include "assets/builtin/canvas.h"

namespace motes::assets::painters {

/// Directions spread evenly over a sphere, then tipped away from the viewer by `roll`, as a rising cloud turns over.
Vec3 rolledDirection(int index, int count, int seed, float roll);

/// What the shading needs to know of one position in a cloud.
struct Spot {
  float age;        ///< From 0 to 1 over the flipbook.
  float thickness;  ///< From 0 at the edge to about 1.
  float sun;        ///< From 0 in shadow to 1.
  float crease;     ///< Above 0 between lumps, below 0 on their crowns.
  float grain;      ///< Fine noise about 0.
};

Texel smokeOf(float age, float sun, float alpha);
Texel shadeFire(const Spot& spot);

}  // namespace motes::assets::painters
