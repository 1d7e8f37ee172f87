// Lightning: a line whose middle is pushed aside again and again, and now and then forks.
#include <algorithm>

#include "assets/builtin/painters.h"

namespace motes::assets::painters {
namespace {

constexpr int kHeight = 512, kWidth = 128;

/// Works in the pixels of one frame.
class Bolt {
 public:
  explicit Bolt(int seed) : seed_(seed) { split({kWidth / 2.F, 6}, {kWidth / 2.F, kHeight - 6.F}, 1, 1); }

  [[nodiscard]] float brightness(int column, int row) const { return glow_[row * kWidth + column]; }

 private:
  float swing() { return 2 * chance(++draws_, seed_) - 1; }

  void split(Vec2 from, Vec2 to, float startPower, float endPower) {
    const float span = length(to.x - from.x, to.y - from.y), power = (startPower + endPower) / 2;
    if (span < 7) return stroke(from, to, power);
    const float reach = std::min(0.24F * span, 24.F);
    Vec2 middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
    middle.x = std::clamp(middle.x + reach * swing(), 14.F, kWidth - 14.F);
    middle.y += 0.4F * reach * swing();
    split(from, middle, startPower, power);
    split(middle, to, power, endPower);
    if (span < 50 || power < 0.2F || middle.y > 0.8F * kHeight || swing() < -0.1F) return;
    const float side = kWidth / 2.F + 50 * swing(), drop = power * (95 + 45 * swing());
    split(middle, {mix(middle.x, side, power), std::min(middle.y + drop, kHeight - 14.F)}, 0.5F * power, 0.03F);
  }

  void stroke(Vec2 from, Vec2 to, float power) {
    constexpr int kReach = 16;
    const int x = floorToInt((from.x + to.x) / 2), y = floorToInt((from.y + to.y) / 2);
    for (int row = std::max(y - kReach, 0); row < std::min(y + kReach, kHeight); ++row) {
      for (int column = std::max(x - kReach, 0); column < std::min(x + kReach, kWidth); ++column) {
        const float distance = distanceToSegment(static_cast<float>(column), static_cast<float>(row), from, to);
        const float amount =
            power * (bell(distance, 0.6F + 1.1F * power) + 0.06F * square(saturate(1 - distance / 12)));
        glow_[row * kWidth + column] = std::max(glow_[row * kWidth + column], amount);
      }
    }
  }

  int seed_, draws_ = 0;
  std::vector<float> glow_ = std::vector<float>(std::size_t{kWidth} * kHeight);
};

}  // namespace

Image bolt() {
  Image image = blankImage(kBoltCount * kWidth, kHeight);
  for (int frame = 0; frame < kBoltCount; ++frame) {
    const Bolt strike(frame + 1);
    for (int row = 0; row < kHeight; ++row) {
      const float ends = ease(0.998F, 0.97F, std::abs(pixelCentre(row, kHeight)));
      for (int column = 0; column < kWidth; ++column) {
        store(image, frame * kWidth + column, row, light(ends * strike.brightness(column, row)));
      }
    }
  }
  return image;
}

}  // namespace motes::assets::painters
