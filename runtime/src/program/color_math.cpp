#include "program/color_math.h"

#include "program/geometry.h"
#include "program/graph.h"

namespace motes {
namespace {

Expr rows(const Expr& first, const Expr& second, const Expr& third, const Expr& by) {
  return vec({dot(first, by), dot(second, by), dot(third, by)});
}

}  // namespace

Expr luminance(const Expr& color) { return dot(rgbOf(color), vec({0.2126F, 0.7152F, 0.0722F})); }

Expr toSrgb(const Expr& linear) {
  return select(linear < 0.0031308F, linear * 12.92F, 1.055F * pow(max(linear, 0.001F), 1 / 2.4F) - 0.055F);
}

Expr toLinear(const Expr& srgb) {
  return select(srgb < 0.04045F, srgb * (1 / 12.92F), pow((max(srgb, 0.04F) + 0.055F) * (1 / 1.055F), 2.4F));
}

Expr fromHsv(const Expr& hsv) {
  const Expr pure = clamp(abs(fract(hsv[0] + vec({1, 2.F / 3, 1.F / 3})) * 6 - 3) - 1, 0, 1);
  return mix(1, pure, hsv[1]) * hsv[2];
}

Expr mixByAlpha(const Expr& from, const Expr& to, const Expr& fraction) {
  const Expr alpha = mix(from[3], to[3], fraction);
  return vec({mix(rgbOf(from) * from[3], rgbOf(to) * to[3], fraction) / max(alpha, 1e-5F), alpha});
}

Expr hueTurn(const Expr& degrees) { return vec({cos(radians(degrees)), sin(radians(degrees))}); }

Expr turnHue(const Expr& rgb, const Expr& turn) {
  // The matrices are those that define OkLab.
  const Expr cones =
      rows(vec({0.4122214708F, 0.5363325363F, 0.0514459929F}), vec({0.2119034982F, 0.6806995451F, 0.1073969566F}),
           vec({0.0883024619F, 0.2817188376F, 0.6299787005F}), rgb);
  const Expr lab =
      rows(vec({0.2104542553F, 0.7936177850F, -0.0040720468F}), vec({1.9779984951F, -2.4285922050F, 0.4505937099F}),
           vec({0.0259040371F, 0.7827717662F, -0.8086757660F}), pow(max(cones, 1e-20F), 1 / 3.F));
  const Expr turned = vec({lab[0], lab[1] * turn[0] - lab[2] * turn[1], lab[1] * turn[1] + lab[2] * turn[0]});
  const Expr roots = rows(vec({1, 0.3963377774F, 0.2158037573F}), vec({1, -0.1055613458F, -0.0638541728F}),
                          vec({1, -0.0894841775F, -1.2914855480F}), turned);
  const Expr result =
      rows(vec({4.0767416621F, -3.3077115913F, 0.2309699292F}), vec({-1.2684380046F, 2.6097574011F, -0.3413193965F}),
           vec({-0.0041960863F, -0.7034186147F, 1.7076147010F}), roots * roots * roots);
  const Expr grey = lab[0] * lab[0] * lab[0], least = min(min(result[0], result[1]), min(result[2], 0));
  return max(mix(grey, result, grey / max(grey - least, 1e-30F)), 0);
}

Expr shiftHue(const Expr& color, const Expr& degrees) {
  return isConstant(degrees, 0) ? color : vec({turnHue(rgbOf(color), hueTurn(degrees)), color[3]});
}

}  // namespace motes
