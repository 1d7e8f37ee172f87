#include "render/transfer_curve.h"

#include "model/color.h"

namespace motes::render {
namespace {

constexpr double kShoulder = 0.7, kRoom = 1 - kShoulder;

double shownOf(double light) {
  return srgbFromLinear(light < kShoulder ? light : 1 - kRoom * std::exp((kShoulder - light) / kRoom));
}

double lightShownAs(double shown) {
  const double linear = linearFromSrgb(std::min<double>(shown, kBrightestScreen));
  return linear < kShoulder ? linear : kShoulder - kRoom * std::log((1 - linear) / kRoom);
}

TransferCurves makeCurves() {
  TransferCurves curves{{srgbFromLinear, 1}, {shownOf, 4}, {lightShownAs, 1}, {}, {}};
  for (std::size_t byte = 0; byte < curves.linearOfByte.size(); ++byte) {
    const double share = static_cast<double>(byte) / 255;
    curves.shareOfByte[byte] = static_cast<float>(share);
    curves.linearOfByte[byte] = static_cast<float>(linearFromSrgb(share));
  }
  return curves;
}

}  // namespace

TransferCurve::TransferCurve(double (*function)(double), float most)
    : most_(most), stepsInRoot_(kSteps / std::sqrt(most)) {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const double root = static_cast<double>(i) / kSteps;
    values_[i] = static_cast<float>(function(root * root * most));
  }
}

const TransferCurves& TransferCurves::get() {
  static const TransferCurves curves = makeCurves();
  return curves;
}

}  // namespace motes::render
