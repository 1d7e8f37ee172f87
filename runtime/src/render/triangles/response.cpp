#include "render/triangles/response.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace motes::render {
namespace {

/// The peak of light for which each response is exact. The first is linear.
constexpr std::array<float, kResponses> kPeaks{0, 0.6F, 2.5F, 10, 40};
/// The light that they take to be behind. With none, the faintest texels would draw a visible outline.
constexpr float kDarkScene = 0.012F;
/// The shares of the peak at which the bright texels begin, and the faint ones.
constexpr float kBright = 0.3F, kFaint = 0.004F;
constexpr float kTiny = 1e-6F;

float greatest(glm::vec3 parts) { return std::max({parts.r, parts.g, parts.b}); }

}  // namespace

void PictureSummary::summarise(std::span<const glm::vec4> texels, bool hidesScene) {
  hiding_ = hidesScene ? 1 : 0;
  glm::vec4 peak(0), sum(0);
  float squaredAlpha = 0;
  for (const glm::vec4& texel : texels) {
    peak = glm::max(peak, texel);
    sum += texel;
    squaredAlpha += texel.a * texel.a;
  }
  // Where a picture is mostly opaque or clear, its colours matter more than its faint edge.
  isCrisp_ = hidesScene && squaredAlpha > 0.8F * sum.a;
  glows_ = greatest(peak) > 1.01F;
  isEmpty_ = peak.a < kTiny;
  overPeak_ = 1.F / glm::max(glm::vec3(peak), kTiny);
  color_ = sum / std::max(sum.a, kTiny);
  for (int channel = 0; channel < 3; ++channel) {
    glm::vec4 bright(0), faint(0);
    int brightCount = 0, faintCount = 0;
    float faintWeight = 0;
    for (const glm::vec4& texel : texels) {
      const float share = texel[channel] * overPeak_[channel];
      if (isCrisp_ && texel.a < 0.8F) continue;
      if (share > kBright) {
        bright += texel;
        ++brightCount;
      } else if (share > kFaint) {
        // The faintest count for more, since sRGB shows them more.
        const float weight = 1 / std::sqrt(share);
        faint += texel * weight;
        faintWeight += weight;
        ++faintCount;
      }
    }
    bright_.means[channel] = bright / static_cast<float>(std::max(brightCount, 1));
    const glm::vec4 darker = bright_.means[channel] * glm::vec4(0.2F, 0.2F, 0.2F, isCrisp_ ? 1 : 0.2F);
    faint_.means[channel] = faintCount > 0 ? faint / faintWeight : darker;
    bright_.area[channel] = static_cast<float>(std::max(brightCount, 1));
    faint_.area[channel] = static_cast<float>(faintCount);
  }
  for (int response = 0; response < kResponses; ++response) {
    overMost_[response] = 1;
    overMost_[response] = 1 / std::max(greatest(respond(response, peak)), kTiny);
    for (Part* part : {&bright_, &faint_}) {
      for (int channel = 0; channel < 3; ++channel)
        part->shown[response][channel] = std::max(respond(response, part->means[channel])[channel], kTiny);
    }
    ratios_[response] = faint_.shown[response] / bright_.shown[response];
  }
}

glm::vec3 PictureSummary::respond(int response, glm::vec4 texel) const {
  const glm::vec3 share = glm::vec3(texel) * overPeak_;
  if (response == 0) return share;
  // An edge that was brightened for a dark scene would draw an outline on others of its own colour.
  if (isCrisp_ && !glows_ && texel.a > 0 && texel.a < 1) return respond(response, texel / texel.a) * texel.a;
  constexpr float kDarkScreen = 0.1117F;  // kDarkScene, in sRGB.
  const float through = 1 - hiding_ * texel.a;
  const glm::vec3 shown = TransferCurves::get().shown(share * kPeaks[response] + through * kDarkScene);
  return glm::clamp((shown - through * kDarkScreen) * overMost_[response], 0.F, 1.F);
}

PictureSummary::Goal PictureSummary::goalOf(glm::vec4 color, float additive, glm::vec3 screen) const {
  const TransferCurves& curves = TransferCurves::get();
  const glm::vec3 own = glm::vec3(color) * color.a, behind = curves.lightOf(screen),
                  before = glm::min(screen, kBrightestScreen);
  const float hidden = color.a * (1 - additive);
  // Half of the light is about 0.7 of its sRGB number, so what is darker than the scene hides less than its alpha says.
  float alpha = hidden;
  if (hidden > 0) {
    const float brightness = saturate(greatest(glm::vec3(color) * color_) / (greatest(behind) + kTiny));
    alpha = glm::mix(1 - std::sqrt(1 - hidden), hidden, brightness);
  }
  const auto added = [&](const Part& part) {
    glm::vec3 light(0), covered(0);
    for (int channel = 0; channel < 3; ++channel) {
      light[channel] = withSpill(own * glm::vec3(part.means[channel]))[channel];
      covered[channel] = part.means[channel].a;
    }
    return glm::max(curves.shown(light + behind * (1.F - hidden * covered)) - before * (1.F - alpha * covered), 0.F);
  };
  return {added(bright_), added(faint_), alpha};
}

float PictureSummary::positionOf(const Goal& goal, int channel) const {
  const float ratio = goal.faint[channel] / std::max(goal.bright[channel], kTiny);
  float below = ratios_[0][channel];
  if (ratio <= below) return 0;
  for (int response = 1; response < kResponses; ++response) {
    const float above = ratios_[response][channel];
    if (ratio <= above) return static_cast<float>(response) - (above - ratio) / (above - below);
    below = above;
  }
  return kResponses - 1;
}

void PictureSummary::include(const Goal& goal, Range& range) const {
  // A response that would have next to no weight isn't worth a layer.
  constexpr float kSlack = 0.25F;
  for (int channel = 0; channel < 3; ++channel) {
    if (goal.bright[channel] < 0.2F * greatest(goal.bright)) continue;
    const float position = positionOf(goal, channel);
    range.first = std::min(range.first, static_cast<int>(position + kSlack));
    range.last = std::max(range.last, static_cast<int>(position + 1 - kSlack));
  }
}

int PictureSummary::nearest(const Goal& goal) const {
  const glm::vec3 sum = goal.bright + goal.faint;
  const int strongest = sum.r >= sum.g && sum.r >= sum.b ? 0 : sum.g >= sum.b ? 1 : 2;
  return static_cast<int>(2 * positionOf(goal, strongest) + 1) / 2;
}

std::array<glm::vec3, PictureSummary::Range::kMost> PictureSummary::weightsOf(const Goal& goal, Range range) const {
  std::array<glm::vec3, Range::kMost> weights{};
  if (range.count() == 1) {
    // One can't match both parts, but it can add as much to the screen in all.
    weights[0] = (goal.bright * bright_.area + goal.faint * faint_.area) /
                 (bright_.shown[range.first] * bright_.area + faint_.shown[range.first] * faint_.area);
    return weights;
  }
  // Each passes on to the next as much of the bright part as it takes for the faint part to be bright enough.
  glm::vec3 left = goal.bright;
  for (int layer = 0; layer < range.count(); ++layer) {
    glm::vec3 passed(0);
    if (layer + 1 < range.count()) {
      const glm::vec3 low = ratios_[range[layer]], high = ratios_[range[layer + 1]];
      passed = glm::clamp((goal.faint - low * goal.bright) / glm::max(high - low, kTiny), glm::vec3(0), left);
    }
    weights[layer] = (left - passed) / bright_.shown[range[layer]];
    left = passed;
  }
  return weights;
}

}  // namespace motes::render
