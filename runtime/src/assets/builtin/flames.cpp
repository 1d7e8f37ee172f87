// The looping flame: a teardrop, bent and torn by noise that rises by one whole repeat in each loop.
#include "assets/builtin/field.h"
#include "assets/builtin/painters.h"

namespace motes::assets::painters {

Image flame() {
  constexpr int kSize = 128, kFrames = kFlipbookSide * kFlipbookSide;
  const Field sway = Field::ofNoise(64, 2, 2, 81), licks = Field::ofNoise(128, 2, 3, 85);
  Image image = blankImage(kFlipbookSide * kSize, kFlipbookSide * kSize);
  for (int frame = 0; frame < kFrames; ++frame) {
    const float phase = static_cast<float>(frame) / kFrames;
    for (int row = 0; row < kSize; ++row) {
      const float height = saturate((0.96F - pixelCentre(row, kSize)) / 1.92F);
      const float risen = 1.1F * std::sqrt(height + 0.15F) - phase;  // The gas speeds up as it climbs.
      for (int column = 0; column < kSize; ++column) {
        const float x = pixelCentre(column, kSize);
        const float bent = x + (0.06F + 0.42F * height) * sway.sample(0.45F * x, risen);
        const float tear = licks.sample(1.15F * bent, risen);
        const float body = 1 - square(bent / (0.72F - 0.3F * height)) - 1.15F * square(saturate(1 - height / 0.36F)) -
                           1.45F * saturate(height - 0.3F) + (0.25F + 1.05F * height) * tear;
        const float fuel = body * ease(1, 0.8F, height) * ease(0.98F, 0.8F, std::abs(x)) * ease(0, 0.12F, height);
        store(image, frame % kFlipbookSide * kSize + column, frame / kFlipbookSide * kSize + row,
              grey(mix(0.5F, 1, ease(0.1F, 0.95F, fuel)), ease(0, 0.3F, fuel) * mix(0.65F, 1, saturate(fuel))));
      }
    }
  }
  return image;
}

}  // namespace motes::assets::painters
