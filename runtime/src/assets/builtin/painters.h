// The functions that images.cpp lists, by the file that defines them.
#pragma once

#include "assets/builtin/canvas.h"

namespace motes::assets::painters {

// lights.cpp
Painter dot, glow, spark, streak, star, flare, ring, shockwave, swirl, slash, muzzle, rays, beam, wisps;

// figures.cpp
Painter disc, leaf, snowflake, runes, bubble, badge, plus, puff;

// surfaces.cpp
Painter clouds, mist, scorch, ripple, rounded, haze;

// billows.cpp and flames.cpp: flipbooks of kFlipbookSide by kFlipbookSide frames.
inline constexpr int kFlipbookSide = 4;
Image smoke();
Image fire();
Image blast();
Image flame();

// cloud_sheets.cpp: flipbooks of kLongFlipbookSide by kLongFlipbookSide frames.
inline constexpr int kLongFlipbookSide = 6;
Image longSmoke();
Image longFire();
Image smokeMotion();
Image fireMotion();
Image smokeLightA();
Image smokeLightB();
Image fireLightA();
Image fireLightB();

// bolts.cpp: kBoltCount frames side by side.
inline constexpr int kBoltCount = 4;
Image bolt();

}  // namespace motes::assets::painters
