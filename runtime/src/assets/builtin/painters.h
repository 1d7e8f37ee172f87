// Everything that images.cpp lists, by the file that paints it.
#pragma once

#include "assets/builtin/canvas.h"

namespace motes::assets::painters {

// lights.cpp
Texel dot(float x, float y);
Texel glow(float x, float y);
Texel spark(float x, float y);
Texel streak(float x, float y);
Texel star(float x, float y);
Texel flare(float x, float y);
Texel ring(float x, float y);
Texel shockwave(float x, float y);
Texel swirl(float x, float y);
Texel slash(float x, float y);
Texel muzzle(float x, float y);
Texel rays(float x, float y);
Texel beam(float x, float y);
Texel wisps(float x, float y);

// figures.cpp
Texel disc(float x, float y);
Texel leaf(float x, float y);
Texel snowflake(float x, float y);
Texel runes(float x, float y);
Texel bubble(float x, float y);
Texel badge(float x, float y);
Texel plus(float x, float y);
Texel puff(float x, float y);

// surfaces.cpp
Texel clouds(float x, float y);
Texel mist(float x, float y);
Texel scorch(float x, float y);
Texel ripple(float x, float y);
Texel rounded(float x, float y);
Texel haze(float x, float y);

// billows.cpp and flames.cpp: flipbooks of kFlipbookSide by kFlipbookSide frames.
inline constexpr int kFlipbookSide = 4;
Image smoke();
Image fire();
Image blast();
Image flame();

// bolts.cpp: kBoltCount frames side by side.
inline constexpr int kBoltCount = 4;
Image bolt();

}  // namespace motes::assets::painters
