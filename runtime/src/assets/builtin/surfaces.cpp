// Textures made mostly of noise, and the normal maps.
#include "assets/builtin/painters.h"

namespace motes::assets::painters {

Texel clouds(float x, float y) {
  const float value = 0.5F + 0.62F * fractal(2 * x, 2 * y, 5, 1, 4, 4);
  return grey(value, value);
}

Texel mist(float x, float y) {
  const float u = x + 0.25F * fractal(1.6F * x, 1.6F * y, 2, 51), v = y + 0.25F * fractal(1.6F * x, 1.6F * y, 2, 52);
  const float density = saturate(0.6F + 0.7F * fractal(2.2F * u, 2.2F * v, 4, 53));
  return grey(0.85F + 0.15F * density, density * ease(0.95F, 0.05F, length(u, v)) * ease(0.98F, 0.7F, length(x, y)));
}

Texel scorch(float x, float y) {
  const float radius = length(x, y), spokes = fractal(16 * angleOf(x, y), 1.2F * radius, 4, 61, 16);
  const float grit = fractal(7 * x, 7 * y, 4, 62);
  const float burn = ease(0.9F, 0.15F, radius * (1 + 0.55F * spokes) + 0.14F * grit);
  return grey(0.8F + 0.3F * grit, burn * ease(0.98F, 0.8F, radius));
}

Texel ripple(float x, float y) {
  const float radius = length(x, y), across = (radius - 0.76F) / 0.22F;
  if (std::abs(across) >= 1) return leaning(0, 0, 0);
  const float lean = 0.95F * sine(across / 2) / radius;
  return leaning(lean * x, lean * y, ease(1, 0.55F, std::abs(across)));
}

Texel rounded(float /*x*/, float y) { return leaning(0, 0.7F * y, 1); }

Texel haze(float x, float y) {
  return leaning(0.75F * fractal(2 * x, 2 * y, 2, 71, 4, 4), 0.75F * fractal(2 * x, 2 * y, 2, 72, 4, 4),
                 ease(0.98F, 0.3F, length(x, y)));
}

}  // namespace motes::assets::painters
