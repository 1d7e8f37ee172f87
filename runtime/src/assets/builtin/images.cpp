// The list of built-in textures.
#include <algorithm>
#include <array>

#include "assets/builtin/builtin.h"
#include "assets/builtin/painters.h"

namespace motes {
namespace {

using namespace assets;
using namespace assets::painters;

template <Painter* painter, int size>
Image painted() {
  return paint(size, painter);
}

Texel white(float /*x*/, float /*y*/) { return grey(1, 1); }

Texel check(float x, float y) {
  return (floorToInt(2 * x) + floorToInt(2 * y)) % 2 == 0 ? Texel{1, 0, 1, 1} : Texel{0.25F, 0, 0.25F, 1};
}

struct Entry {
  BuiltinAsset asset;
  Image (*make)();
};

constexpr int kSide = kFlipbookSide, kLong = kLongFlipbookSide;

constexpr Entry kEntries[] = {
    {{"builtin:dot", "A soft disc."}, painted<painters::dot, 128>},
    {{"builtin:square", "Plain opaque white."}, painted<white, 4>},
    {{"builtin:disc", "A disc with a crisp edge."}, painted<disc, 128>},
    {{"builtin:glow", "A bright point in a wide halo."}, painted<glow, 128>},
    {{"builtin:spark", "A hot grain with its head at the top, to stretch along velocity."}, painted<spark, 128>},
    {{"builtin:streak", "An upright line that fades at both ends."}, painted<streak, 128>},
    {{"builtin:star", "A twinkle with four points."}, painted<star, 128>},
    {{"builtin:flare", "A flash with uneven rays."}, painted<flare, 256>},
    {{"builtin:ring", "A thin soft ring."}, painted<ring, 256>},
    {{"builtin:shockwave", "A ring with a sharp front and a ragged wake."}, painted<shockwave, 256>},
    {{"builtin:swirl", "Wispy spiral arms."}, painted<swirl, 256>},
    {{"builtin:slash", "A crescent that sweeps clockwise over the top."}, painted<slash, 512>},
    {{"builtin:muzzle", "A jet of flame from the bottom edge."}, painted<muzzle, 256>},
    {{"builtin:rays", "Shafts of light from the bottom edge. Repeats along U."}, painted<rays, 256>},
    {{"builtin:beam", "A soft line along U, for trails and ribbons."}, painted<beam, 128>},
    {{"builtin:wisps", "Strands that repeat along U, for trails, ribbons and the ring mesh."}, painted<wisps, 256>},
    {{"builtin:smoke", "A shaded billow that rolls and thins out.", kSide, kSide}, smoke},
    {{"builtin:fire", "A fireball that cools to soot, in colour.", kSide, kSide}, fire},
    {{"builtin:blast", "The fireball's heat in grey, to tint or to map to a gradient.", kSide, kSide}, blast},
    {{"builtin:flame", "A licking flame in grey. It loops.", kSide, kSide}, flame},
    {{"builtin:smoke-long", "A billow with more frames and finer detail.", kLong, kLong}, longSmoke},
    {{"builtin:smoke-motion", "The motion vectors of smoke-long.", kLong, kLong}, smokeMotion},
    {{"builtin:smoke-light-a", "Smoke-long lit from the right, the top and the back.", kLong, kLong}, smokeLightA},
    {{"builtin:smoke-light-b", "Smoke-long lit from the left, the bottom and the front.", kLong, kLong}, smokeLightB},
    {{"builtin:fire-long", "A fireball with more frames and finer detail.", kLong, kLong}, longFire},
    {{"builtin:fire-motion", "The motion vectors of fire-long.", kLong, kLong}, fireMotion},
    {{"builtin:fire-light-a", "Fire-long's soot lit from the right, the top and the back.", kLong, kLong}, fireLightA},
    {{"builtin:fire-light-b", "Fire-long's soot lit from the left, the bottom and the front.", kLong, kLong},
     fireLightB},
    {{"builtin:bolt", "Forked lightning from top to bottom, in four variants.", kBoltCount, 1}, bolt},
    {{"builtin:mist", "A thin, soft cloud."}, painted<mist, 256>},
    {{"builtin:puff", "A cartoon cloud in two tones."}, painted<puff, 256>},
    {{"builtin:scorch", "A blast mark for the ground."}, painted<scorch, 256>},
    {{"builtin:noise", "Cloudy noise in both colour and alpha. Repeats both ways."}, painted<clouds, 256>},
    {{"builtin:leaf", "A veined leaf in grey."}, painted<leaf, 128>},
    {{"builtin:snowflake", "A crystal with six arms."}, painted<snowflake, 128>},
    {{"builtin:bubble", "A soap bubble."}, painted<bubble, 128>},
    {{"builtin:badge", "A plump star with five points."}, painted<badge, 128>},
    {{"builtin:plus", "A rounded cross in a halo."}, painted<plus, 128>},
    {{"builtin:runes", "A magic circle."}, painted<runes, 512>},
    {{"builtin:ripple", "The normal map of a ring, for distortion."}, painted<ripple, 256>},
    {{"builtin:haze", "The normal map of hot air, for distortion."}, painted<haze, 128>},
    {{"builtin:round", "The normal map of a cylinder along U, for tubes."}, painted<rounded, 64>},
};

}  // namespace

std::span<const BuiltinAsset> builtinImages() {
  static constexpr auto kAssets = [] {
    std::array<BuiltinAsset, std::size(kEntries)> list{};
    std::ranges::transform(kEntries, list.begin(), &Entry::asset);
    return list;
  }();
  return kAssets;
}

Image assets::makeBuiltinImage(std::size_t index) { return kEntries[index].make(); }

Image placeholderImage() { return paint(64, check); }

}  // namespace motes
