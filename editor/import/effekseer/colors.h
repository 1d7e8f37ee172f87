// Effekseer's colours, which are sRGB numbers from 0 to 255 and are mixed as such.
#pragma once

#include "import/core/colors.h"
#include "import/effekseer/node.h"

namespace motes::foreign::effekseer {

Rgba readRgba(Element setting, const Rgba& byDefault = kWhite);
/// A colour of any `Type`, in linear light. The default's alpha doesn't reach an easing, whose ends are opaque.
Term readColor(const Node& node, const std::string& role, Element setting, double defaultAlpha = 1);

/// A gradient's colours and alphas have keys of their own.
struct Gradient {
  std::vector<ColorStop> colors, alphas;

  [[nodiscard]] std::vector<ColorStop> stops() const;
};
Gradient readGradient(Element setting);

}  // namespace motes::foreign::effekseer
