// The long smoke and fire flipbooks, with their motion vectors and six-way lighting. Each is a view of the same cloud:
// a ray is marched through its density for each pixel, and light is swept through a coarser grid of it.
#include <array>
#include <span>

#include "assets/builtin/billows.h"
#include "assets/builtin/cloud_volume.h"
#include "assets/builtin/field.h"
#include "assets/builtin/painters.h"
#include "assets/normals.h"

namespace motes::assets::painters {
namespace {

constexpr int kFrames = kLongFlipbookSide * kLongFlipbookSide;

/// Each pair is for when it is young and when it is old.
struct Gas {
  int seed;
  float turbulence;
  Vec2 edge;     ///< The depth over which its surface fades in.
  Vec2 opacity;  ///< What a unit of length absorbs.
  Vec2 tatter;   ///< The depth to which noise eats into it.
};
constexpr Gas kSmoke{4, 0.05F, {0.06F, 0.11F}, {18, 5.5F}, {0.03F, 0.11F}};
constexpr Gas kFire{9, 0.04F, {0.05F, 0.08F}, {24, 12}, {0.025F, 0.06F}};

/// What a line of sight meets.
struct Sight {
  float alpha = 0;
  Vec3 position{};  ///< The mean of the points that it sees.
  Vec3 origin{};    ///< The same point in the body.
  float grain = 0;  ///< Fine noise about 0.
};

/// The lie of the lumps at a point, which are too fine for the grid of shadows.
struct Relief {
  Vec2 normal;
  float crease;  ///< Above 0 between lumps, below 0 on their crowns.
};

using Shadows = Volume<float, 32>;

class Cloud {
 public:
  Cloud(const CloudBody& body, const Field& wisps, const Gas& gas, int frame)
      : age(static_cast<float>(frame) / (kFrames - 1)),
        flow(age, gas.turbulence),
        body_(body),
        wisps_(wisps),
        edge_(mix(gas.edge.x, gas.edge.y, age)),
        opacity_(mix(gas.opacity.x, gas.opacity.y, age * (2 - age))),
        tatter_(mix(gas.tatter.x, gas.tatter.y, age)) {
    sampleDensities();
  }

  /// Fills one row of a frame. Its rays take each step together, since one ray's steps must wait for one another.
  void look(int row, std::span<Sight> sights) {
    const auto size = static_cast<int>(sights.size());
    marches_.clear();
    for (int column = 0; column < size; ++column) {
      Sight& sight = sights[column] = {.position = {pixelCentre(column, size), pixelCentre(row, size), 0}};
      const Vec2 span = spans_[row * Shadows::kSide / size][column * Shadows::kSide / size];
      if (span.x >= span.y) continue;
      CloudFlow::Ray ray = flow.rayAt(sight.position.x, sight.position.y);
      // The wisps ride on the cloud's near side, taken as a dome, so that they move as the lumps there do.
      const float dome = -0.62F * saturate(1 - 1.7F * (square(sight.position.x) + square(sight.position.y)));
      const Vec3 skin = flow.originOf(ray, dome) * 0.5F;
      const float across = wisps_.sample(skin.x, skin.y), down = wisps_.sample(skin.y + 0.4F, skin.x);
      ray.start = ray.start + Vec3{across, down, 0} * (0.022F + 0.12F * tatter_);
      sight.grain = across - down;
      marches_.push_back({&sight, ray, span.x, span.y, 0.3F * edge_ - tatter_ * saturate(0.35F + 0.35F * sight.grain)});
    }
    while (!marches_.empty()) {
      for (March& march : marches_) march.under = body_.depthAt(flow.originOf(march.ray, march.z)) + march.swell;
      std::size_t going = 0;
      for (March& march : marches_) {
        if (step(march)) marches_[going++] = march;
      }
      marches_.resize(going);
    }
  }

  /// The gas between each point and a light that shines along an axis, forwards or backwards.
  [[nodiscard]] Shadows shadowsAlong(int axis, bool isForwards) const {
    Shadows shadows;
    for (int a = 0; a < Shadows::kSide; ++a) {
      for (int b = 0; b < Shadows::kSide; ++b) {
        float sum = 0;
        for (int i = 0; i < Shadows::kSide; ++i) {
          const int along = isForwards ? i : Shadows::kSide - 1 - i;
          const int x = axis == 0 ? along : a, y = axis == 1 ? along : axis == 0 ? a : b, z = axis == 2 ? along : b;
          shadows.at(x, y, z) = sum;
          sum += densities_.at(x, y, z) * Shadows::kStep;
        }
      }
    }
    return shadows;
  }

  [[nodiscard]] Relief reliefAt(Vec3 origin) const {
    constexpr float kReach = 0.05F;
    const auto at = [&](float x, float y) { return body_.depthAt(origin + Vec3{x, y, 0} * kReach) / kReach; };
    const float above = at(0, -1), left = at(-0.866F, 0.5F), right = at(0.866F, 0.5F);
    return {{(left - right) / 1.732F, (2 * above - left - right) / 3}, (above + left + right) / 3 - at(0, 0)};
  }

  const float age;
  const CloudFlow flow;

 private:
  struct March {
    Sight* sight = nullptr;
    CloudFlow::Ray ray{};
    float z = 0, far = 0;
    float swell = 0, under = 0;   ///< How far the surface is moved out, and how far under it the ray is.
    float clear = 1, depths = 0;  ///< The light that is left, and the sum of z times what each step took of it.
  };

  /// False once the ray has ended, and its Sight is filled.
  bool step(March& march) const {
    constexpr float kOpaque = 0.94F;
    // Steps lengthen with the distance from the surface, on both sides. They do so smoothly, or bands would show.
    const float length = std::max(0.45F * edge_, std::abs(march.under) + march.swell) + edge_ * (1 - march.clear);
    const float left = square(square(1 / (1 + 0.25F * opacity_ * length * ease(0, edge_, march.under))));
    march.depths += march.clear * (1 - left) * march.z;
    march.clear *= left;
    march.z += length;
    if (march.z < march.far && march.clear > 1 - kOpaque) return true;
    Sight& sight = *march.sight;
    if (march.clear == 1) return false;
    sight.position.z = march.depths / (1 - march.clear);
    sight.origin = flow.originOf(march.ray, sight.position.z);
    sight.alpha = saturate((1 - march.clear) / kOpaque) *
                  ease(0.98F, 0.9F, std::max(std::abs(sight.position.x), std::abs(sight.position.y)));
    return false;
  }

  void sampleDensities() {
    for (int y = 0; y < Shadows::kSide; ++y) {
      for (int x = 0; x < Shadows::kSide; ++x) {
        const CloudFlow::Ray ray = flow.rayAt(Shadows::positionOf(x), Shadows::positionOf(y));
        Vec2& span = spans_[y][x] = {1, -1};
        for (int index = 0; index < Shadows::kSide; ++index) {
          const float z = Shadows::positionOf(index), under = body_.depthAt(flow.originOf(ray, z));
          densities_.at(x, y, index) = ease(-0.04F, 0.04F + edge_, under);
          if (under > -0.95F * CloudBody::kReach)
            span = {std::min(span.x, z - 0.5F * Shadows::kStep), z + Shadows::kStep};
        }
      }
    }
  }

  const CloudBody& body_;
  const Field& wisps_;
  float edge_, opacity_, tatter_;
  Shadows densities_;
  Vec2 spans_[Shadows::kSide][Shadows::kSide];  ///< For each column of that grid, the depths between which gas may be.
  std::vector<March> marches_;
};

/// Light that has scattered many times fades far more slowly than a beam does.
float lightThrough(float gas) { return 1 / square(1 + 1.6F * gas); }

/// `makeShader` is given each frame's cloud, and gives a function from a Sight to a Texel.
template <class MakeShader>
Image paintSheet(const Gas& gas, int frameSize, MakeShader makeShader) {
  const CloudBody body(gas.seed);
  const Field wisps = Field::ofNoise(256, 14, 4, gas.seed);
  std::vector<Sight> sights(frameSize);
  Image image = blankImage(kLongFlipbookSide * frameSize, kLongFlipbookSide * frameSize);
  for (int frame = 0; frame < kFrames; ++frame) {
    Cloud cloud(body, wisps, gas, frame);
    const auto shade = makeShader(cloud, frame);
    const int left = frame % kLongFlipbookSide * frameSize, top = frame / kLongFlipbookSide * frameSize;
    for (int row = 0; row < frameSize; ++row) {
      cloud.look(row, sights);
      for (int column = 0; column < frameSize; ++column) store(image, left + column, top + row, shade(sights[column]));
    }
  }
  return image;
}

/// `shade` is given a Spot that is lit from above, and its alpha.
Image paintSunlit(const Gas& gas, Texel (*shade)(const Spot&, float)) {
  return paintSheet(gas, 256, [shade](const Cloud& cloud, int /*frame*/) {
    // Clear pixels take the colour of the edge, so that filtering brings in no fringe.
    const Texel clear = shade({cloud.age, 0, 0.5F, 0, 0}, 0);
    return [shade, clear, &cloud, shadows = cloud.shadowsAlong(1, true)](const Sight& sight) {
      if (sight.alpha == 0) return clear;
      const Relief relief = cloud.reliefAt(sight.origin);
      const float sun = 0.17F + 0.5F * lightThrough(shadows.sample(sight.position)) - 0.2F * relief.crease -
                        0.12F * relief.normal.x - 0.22F * relief.normal.y + 0.05F * sight.grain;
      // The gas from near the middle of the body lies lowest, and shows between the lumps.
      const float crease = 2.2F * (0.62F - std::sqrt(dot(sight.origin, sight.origin))) + 0.35F * relief.crease;
      const float thickness = saturate(1.4F * std::abs(sight.origin.z) + 0.25F) * sight.alpha;
      return shade({cloud.age, thickness, sun, crease, sight.grain}, sight.alpha);
    };
  });
}

Image paintMotion(const Gas& gas) {
  return paintSheet(gas, 64, [&gas](const Cloud& cloud, int frame) {
    const CloudFlow next(static_cast<float>(frame + 1) / (kFrames - 1), gas.turbulence);
    return [&cloud, next](const Sight& sight) {
      // The flow is close to no change at all, so its error is a good step towards where the same gas is next.
      const Vec3 origin = cloud.flow.originOf(sight.position);
      Vec3 then = sight.position;
      for (int i = 0; i < 4; ++i) then = then + (origin - next.originOf(then)) * 0.7F;
      const Vec3 move = (then - sight.position) * (0.25F / kBuiltinMotionRange);
      return Texel{0.5F + move.x, 0.5F + move.y, 0.5F, 1};
    };
  });
}

/// For lights from the right, the top and the back or, with a `side` of -1, from their opposites.
Image paintLighting(const Gas& gas, float side) {
  return paintSheet(gas, 128, [side](const Cloud& cloud, int /*frame*/) {
    const std::array shadows{cloud.shadowsAlong(0, side < 0), cloud.shadowsAlong(1, side > 0),
                             cloud.shadowsAlong(2, side < 0)};
    return [side, &cloud, shadows](const Sight& sight) {
      const Relief relief = sight.alpha > 0 ? cloud.reliefAt(sight.origin) : Relief{};
      const auto lit = [&](int axis, float facing) {
        const float lumps = sight.alpha * (0.3F * facing - 0.3F * relief.crease);
        return lightThrough(shadows[axis].sample(sight.position)) * (0.8F + lumps);
      };
      const float edgeOn = square(relief.normal.x) + square(relief.normal.y) - 0.5F;
      return Texel{lit(0, side * relief.normal.x), lit(1, -side * relief.normal.y), lit(2, side * edgeOn), sight.alpha};
    };
  });
}

}  // namespace

Image longSmoke() {
  return paintSunlit(kSmoke, [](const Spot& spot, float alpha) {
    const float thinning = spot.age * saturate(0.22F + 0.5F * spot.crease + 0.15F * spot.grain);
    return smokeOf(spot.age, spot.sun, alpha * mix(0.8F, 1, spot.thickness) * (1 - thinning));
  });
}

Image longFire() {
  return paintSunlit(kFire, [](const Spot& spot, float alpha) {
    Texel texel = shadeFire(spot);
    texel.a = alpha * mix(0.65F, 1, spot.thickness);
    return texel;
  });
}

Image smokeMotion() { return paintMotion(kSmoke); }
Image fireMotion() { return paintMotion(kFire); }
Image smokeLightA() { return paintLighting(kSmoke, 1); }
Image smokeLightB() { return paintLighting(kSmoke, -1); }
Image fireLightA() { return paintLighting(kFire, 1); }
Image fireLightB() { return paintLighting(kFire, -1); }

}  // namespace motes::assets::painters
