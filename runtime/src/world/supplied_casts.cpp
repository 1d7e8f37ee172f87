#include "world/supplied_casts.h"

#include <algorithm>

#include "assets/normals.h"
#include "sim/field_sweep.h"

namespace motes {
namespace {

/// One position on a supplied surface, at the moment of one birth. See CastTarget::SurfacePoint for what `asked` holds.
class SurfaceSample {
 public:
  SurfaceSample(const SuppliedSurface& surface, const Segment& asked, bool hasChosen)
      : surface_(surface), isTriangle_(asked.to.x == 0 && !surface.areas.empty() && surface.areas.back() > 0) {
    const std::size_t count = isTriangle_ ? surface.areas.size() : surface.positions.size();
    const double draw = asked.from.x > 0 ? asked.from.x : 0;
    double choice = hasChosen ? draw : draw * static_cast<double>(count);
    if (isTriangle_ && !hasChosen)
      choice = static_cast<double>(std::ranges::upper_bound(surface.areas, draw * surface.areas.back()) -
                                   surface.areas.begin());
    choice_ = static_cast<std::size_t>(std::min(choice, static_cast<double>(count - 1)));
    corners_.fill(choice_);
    if (!isTriangle_) return;
    std::copy_n(&surface.indices[3 * choice_], 3, corners_.begin());
    outward_ = std::sqrt(asked.from.y);
    across_ = asked.from.z;
  }

  [[nodiscard]] float choice() const { return static_cast<float>(choice_); }
  [[nodiscard]] Vec3 of(std::span<const Vec3> vectors) const {
    return blended([&](std::size_t vertex) { return vectors[vertex]; });
  }
  [[nodiscard]] Vec3 normal(Vec3 up) const {
    const auto corner = [&](std::size_t i) { return surface_.positions[corners_[i]]; };
    const Vec3 given = surface_.normals.empty() ? Vec3{} : assets::normalized(of(surface_.normals));
    return given != Vec3{} ? given : assets::normalized(assets::faceNormal(corner(0), corner(1), corner(2)), up);
  }
  /// Alpha, and the rest.
  [[nodiscard]] RayHit color() const {
    const std::span<const Color> colors = surface_.colors;
    if (colors.empty()) return {1, {1, 1, 1}};
    return {blended([&](std::size_t i) { return Vec3{colors[i].a, 0, 0}; }).x,
            blended([&](std::size_t i) { return Vec3{colors[i].r, colors[i].g, colors[i].b}; })};
  }

 private:
  template <class Of>
  [[nodiscard]] Vec3 blended(const Of& of) const {
    const Vec3 a = of(corners_[0]), b = of(corners_[1]), c = of(corners_[2]);
    return a + (b + (c - b) * across_ - a) * outward_;
  }

  const SuppliedSurface& surface_;
  bool isTriangle_;
  std::size_t choice_ = 0;
  std::array<std::size_t, 3> corners_{};
  float outward_ = 0, across_ = 0;
};

struct Motion {
  Vec3 position, velocity;
};

/// `seconds` before the end of the instance's window.
Motion motionOf(const SuppliedSurface& surface, const SurfaceSample& sample, const Instance& instance, float seconds) {
  Motion motion{sample.of(surface.positions), surface.velocities.empty() ? Vec3{} : sample.of(surface.velocities)};
  if (!surface.travels) return motion;
  const bool isDerived = !surface.lastPositions.empty();
  // Until the update, what is drawn still belongs to the last pose.
  if (surface.arrival == kNever) return isDerived ? Motion{sample.of(surface.lastPositions), {}} : motion;
  constexpr double kRounding = 1e-6;
  const double early = toSeconds(surface.arrival - instance.clock.window.end) + seconds;
  if (early < -kRounding) return motion;
  const double frame = toSeconds(surface.arrival - surface.departure);
  if (isDerived) motion.velocity = (motion.position - sample.of(surface.lastPositions)) * static_cast<float>(1 / frame);
  // A step may reach back over several short frames, but one sliver of a frame says little about a whole step.
  const double reach = frame + std::min<double>(instance.effect->stepSeconds, 8 * frame);
  motion.position = motion.position - motion.velocity * static_cast<float>(std::clamp(early, 0.0, reach));
  return motion;
}

RayHit sampleSurface(const WorldSpace& space, const Instance& instance, const Supply& supply, CastTarget target,
                     const Segment& asked, float seconds) {
  const SurfaceSample sample(supply.surface, asked, target != CastTarget::SurfacePoint);
  if (target == CastTarget::SurfaceColor) return sample.color();
  if (target == CastTarget::SurfaceNormal)
    return {0, sample.normal(supply.isInWorld ? space.vectorOut({0, 1, 0}) : Vec3{0, 1, 0})};
  const Motion motion = motionOf(supply.surface, sample, instance, seconds);
  const bool isCarried = supply.isInWorld && asked.to.y != 0;
  const Vec3 carried = isCarried ? space.vectorOut(loadVector(instance.uniforms + uniforms::kVelocity)) : Vec3{};
  if (target == CastTarget::SurfaceVelocity) return {0, motion.velocity - carried};
  // Programs know the instance only as the step leaves it.
  return {sample.choice(), motion.position + carried * seconds + supply.shiftSinceGiven(space)};
}

}  // namespace

void castAtSupplies(const WorldContext& world, std::span<const Instance> instances, CastTarget target,
                    std::span<const Segment> rays, std::span<const Caster::Context> contexts, std::span<RayHit> hits) {
  for (std::size_t i = 0; i < rays.size();) {
    const std::uint32_t word = contexts[i].instance;
    const Instance& instance = instances[word & ((1U << kSupplyShift) - 1)];
    const CompiledSupply& wanted = instance.effect->supplies[word >> kSupplyShift];
    const Supply* supply = findSupply(world, instance, wanted);
    const Vec3 shift = supply ? supply->shiftSinceGiven(world.space) : Vec3{};
    for (; i < rays.size() && contexts[i].instance == word; ++i) {
      if (target == CastTarget::Field) {
        hits[i] = sweepField(supply ? supply->field : *wanted.standIn, {rays[i].from - shift, rays[i].to - shift},
                             contexts[i].seconds);
      } else if (supply) {
        hits[i] = sampleSurface(world.space, instance, *supply, target, rays[i], contexts[i].seconds);
      }
    }
  }
}

}  // namespace motes
