#include "assets/builtin/cloud_volume.h"

#include "assets/builtin/billows.h"
#include "assets/normals.h"

namespace motes::assets {

CloudBody::CloudBody(int seed) { addLumps({}, 0.45F, 0, seed); }

void CloudBody::addLump(Vec3 centre, float radius) {
  // Only large lumps need tell a ray from afar that they are near.
  const float reach = radius + std::min(kReach, 0.6F * radius + 0.06F);
  const auto cell = [this](float at) { return std::clamp(floorToInt((at + 1) / depths_.kStep), 0, depths_.kSide - 1); };
  for (int y = cell(centre.y - reach), lastY = cell(centre.y + reach); y <= lastY; ++y) {
    for (int x = cell(centre.x - reach), lastX = cell(centre.x + reach); x <= lastX; ++x) {
      const float aside = square(depths_.positionOf(x) - centre.x) + square(depths_.positionOf(y) - centre.y);
      if (aside >= square(reach)) continue;
      const float chord = std::sqrt(square(reach) - aside);
      for (int z = cell(centre.z - chord), lastZ = cell(centre.z + chord); z <= lastZ; ++z) {
        const float depth = radius - std::sqrt(aside + square(depths_.positionOf(z) - centre.z));
        std::uint8_t& stored = depths_.at(x, y, z);
        stored = std::max(stored, static_cast<std::uint8_t>(saturate(0.5F + depth * (0.5F / kReach)) * 255));
      }
    }
  }
}

void CloudBody::addLumps(Vec3 centre, float radius, int level, int seed) {
  constexpr int kChildren[] = {17, 13, 9};
  addLump(centre, radius);
  if (level == std::ssize(kChildren)) return;
  for (int i = 0; i < kChildren[level]; ++i) {
    const Vec3 direction = painters::rolledDirection(i, kChildren[level], seed, 0);
    if (dot(direction, centre) < -0.25F * std::sqrt(dot(centre, centre))) continue;  // It would be buried.
    addLumps(centre + direction * (radius * mix(0.78F, 1.0F, chance(i, seed + 5))),
             radius * mix(level == 0 ? 0.48F : 0.34F, level == 0 ? 0.68F : 0.56F, chance(i, seed + 4)), level + 1,
             seed * 23 + 7 * i);
  }
}

CloudFlow::CloudFlow(float age, float turbulence)
    : shrink_(1 / mix(0.9F, 1.02F, 1 - square(1 - age))), roll_(0.5F * (age - 0.45F)), eddies_{} {
  for (int axis = 0; axis < 3; ++axis) {
    for (int i = 0; i < kEddySteps + 2; ++i) {
      const auto eddy = [&](int seed) {
        const float along = 4.5F * static_cast<float>(i) / kEddySteps;
        return turbulence * (0.35F + age) * fractal(along, 0.3F + 0.7F * age, 2, 2 * axis + seed);
      };
      eddies_[axis][i] = {eddy(31), eddy(32)};
    }
  }
}

}  // namespace motes::assets
