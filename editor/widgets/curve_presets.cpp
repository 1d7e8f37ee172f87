#include "widgets/curve_presets.h"

#include <QObject>
#include <algorithm>

#include "widgets/color_text.h"
#include "widgets/curve_axis.h"
#include "widgets/number_text.h"

namespace motes::editor {

bool CurvePreset::suits(const CurveOptions& options) const {
  const bool isEased = std::ranges::any_of(curve.keys, [](const Key& key) { return key.ease != Ease::Linear; });
  return (options.mayEase || !isEased) && (options.mayRepeat || !curve.repeats) &&
         (overs.empty() || std::ranges::find_first_of(overs, options.overs) != overs.end());
}

Curve CurvePreset::appliedTo(const Curve& present, const CurveOptions& options) const {
  if (overs.empty()) {
    const auto [from, to] = shapeRange(present);
    Curve fitted = present;
    fitted.keys = curve.keys;
    for (Key& key : fitted.keys) key.x = roundToStep(from + key.x * (to - from), 1e-6);
    return fitted;
  }
  Curve own = curve;
  own.over =
      std::ranges::count(overs, present.over) > 0 ? present.over : *std::ranges::find_first_of(overs, options.overs);
  // Time is what all particles share, so they keep in step.
  own.randomStart = own.randomStart && own.over != Over::Time;
  return own;
}

std::vector<CurvePreset> curvePresets(double height) {
  const auto key = [height](double x, double y, Ease ease = Ease::Linear) {
    return Key{.x = x, .y = {Constant{{roundToStep(y * height, 1e-9)}}}, .ease = ease};
  };
  const auto cycle = [](std::initializer_list<Key> keys) {
    return Curve{.keys = keys, .over = Over::Age, .repeats = true, .randomStart = true};
  };
  using enum Ease;
  return {
      {QObject::tr("Flat"), {{key(0, 1), key(1, 1)}}},
      {QObject::tr("Rise"), {{key(0, 0), key(1, 1)}}},
      {QObject::tr("Fall"), {{key(0, 1), key(1, 0)}}},
      {QObject::tr("Rise quickly"), {{key(0, 0, Out), key(1, 1)}}},
      {QObject::tr("Fall late"), {{key(0, 1, In), key(1, 0)}}},
      {QObject::tr("Smooth rise"), {{key(0, 0, SineInOut), key(1, 1)}}},
      {QObject::tr("Smooth fall"), {{key(0, 1, SineInOut), key(1, 0)}}},
      {QObject::tr("Sine fade in and out"), {{key(0, 0, SineOut), key(0.5, 1, SineIn), key(1, 0)}}},
      {QObject::tr("Fade in, hold, fade out"), {{key(0, 0), key(0.15, 1), key(0.7, 1), key(1, 0)}}},
      {QObject::tr("Flash"), {{key(0, 0, Out), key(0.1, 1, Out), key(1, 0)}}},
      {QObject::tr("Pulse"),
       {{key(0, 0, Smooth), key(0.2, 1, Smooth), key(0.45, 0.3, Smooth), key(0.7, 0.8, Smooth), key(1, 0)}}},
      {QObject::tr("Wave"),
       cycle({key(0, 0, SineInOut), key(0.5, 1, SineInOut), key(1, 0)}),
       {Over::Age, Over::Time},
       QObject::tr("Rises and falls once a second. Move the last key to change the pace.")},
      {QObject::tr("Flicker"),
       cycle({key(0, 0.9), key(0.07, 0.5), key(0.12, 1), key(0.22, 0.7), key(0.3, 0.95), key(0.36, 0.4),
              key(0.45, 0.85), key(0.53, 0.6), key(0.6, 0.9)}),
       {Over::Age, Over::Time},
       QObject::tr("Jumps about unevenly, as a flame does.")},
      {QObject::tr("Mostly small"),
       {{key(0, 0.2), key(0.75, 0.35, In), key(1, 1)}, Over::Random},
       {Over::Random},
       QObject::tr("Many get a low value, and a few a high one.")},
      {QObject::tr("Mostly large"),
       {{key(0, 0.2, Out), key(0.25, 0.85), key(1, 1)}, Over::Random},
       {Over::Random},
       QObject::tr("Many get a high value, and a few a low one.")},
  };
}

std::vector<CurvePreset> gradientPresets() {
  const auto gradient = [](std::initializer_list<Key> keys) { return Curve{.keys = keys, .gradient = true}; };
  const auto stop = [](double x, const char* hex, double intensity = 1, Ease ease = Ease::Linear) {
    return Key{.x = x, .y = {colorConstant(*parseHex(hex), intensity)}, .ease = ease};
  };
  // The last stop only ends the last colour's share.
  const auto palette = [&](Over over, double share) {
    Curve colors{.over = over, .gradient = true, .repeats = over == Over::Index};
    for (const char* hex : {"ff5a5a", "ffd24a", "4ad890", "4aa0ff", "4aa0ff"})
      colors.keys.push_back(stop(static_cast<double>(colors.keys.size()) * share, hex, 1, Ease::Step));
    colors.keys.back().ease = Ease::Linear;
    return colors;
  };
  return {
      {QObject::tr("Fade out"), gradient({stop(0, "ffffff"), stop(1, "ffffff00")})},
      {QObject::tr("Sine fade in and out"),
       gradient({stop(0, "ffffff00", 1, Ease::SineOut), stop(0.5, "ffffff", 1, Ease::SineIn), stop(1, "ffffff00")})},
      {QObject::tr("Fire"),
       gradient({stop(0, "ffc86000", 2), stop(0.15, "ff9a30c0", 2), stop(0.55, "f0480c90"), stop(1, "60100400")})},
      {QObject::tr("Embers"), gradient({stop(0, "ffd080", 6), stop(0.5, "ff7020", 3), stop(1, "c0200000")})},
      {QObject::tr("Smoke"), gradient({stop(0, "50484000"), stop(0.25, "58545060"), stop(1, "78787c00")})},
      {QObject::tr("Water"), gradient({stop(0, "e8f6ff"), stop(0.4, "78bcf0d0"), stop(1, "3070c000")})},
      {QObject::tr("Magic"), gradient({stop(0, "80e8ff", 3), stop(0.5, "a060ff", 2), stop(1, "ff40b000")})},
      {QObject::tr("Rainbow"), gradient({stop(0, "ff4040"), stop(0.25, "ffd840"), stop(0.5, "40e070"),
                                         stop(0.75, "4090ff"), stop(1, "c050ff")})},
      {QObject::tr("Palette"),
       palette(Over::Random, 0.25),
       {Over::Random},
       QObject::tr("Each particle gets one of a few colours. A wider band comes up more often.")},
      {QObject::tr("Colours in turn"),
       palette(Over::Index, 1),
       {Over::Index},
       QObject::tr("Each particle gets the next of a few colours.")},
  };
}

}  // namespace motes::editor
