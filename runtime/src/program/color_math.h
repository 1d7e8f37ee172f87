// Colours in linear light, as expressions.
#pragma once

#include "motes/expr.h"

namespace motes {

inline Expr rgbOf(const Expr& color) { return vec({color[0], color[1], color[2]}); }
Expr luminance(const Expr& color);
Expr toSrgb(const Expr& linear);
Expr toLinear(const Expr& srgb);
/// Red, green and blue from hue, in turns, saturation and value.
Expr fromHsv(const Expr& hsv);
/// Mixes two colours that are not premultiplied, so that a clear one lends nothing of its red, green and blue.
Expr mixByAlpha(const Expr& from, const Expr& to, const Expr& fraction);

/// The cosine and sine of a hue shift.
Expr hueTurn(const Expr& degrees);
/// Turns red, green and blue round the grey axis of OkLab, which keeps their lightness at any brightness. A result that
/// no screen can show gives up some saturation.
Expr turnHue(const Expr& rgb, const Expr& turn);
/// The same by an angle, for a colour with alpha. The constant 0 leaves it just as it is.
Expr shiftHue(const Expr& color, const Expr& degrees);

}  // namespace motes
