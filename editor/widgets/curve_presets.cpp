#include "widgets/curve_presets.h"

#include <QObject>

#include "widgets/color_text.h"
#include "widgets/number_text.h"

namespace motes::editor {

std::vector<CurvePreset> curvePresets(double height) {
  const auto key = [height](double x, double y, Ease ease = Ease::Linear) {
    return Key{.x = x, .y = {Constant{{roundToStep(y * height, 1e-9)}}}, .ease = ease};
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
  };
}

std::vector<CurvePreset> gradientPresets() {
  const auto gradient = [](std::initializer_list<Key> keys) { return Curve{.keys = keys, .gradient = true}; };
  const auto stop = [](double x, const char* hex, double intensity = 1, Ease ease = Ease::Linear) {
    return Key{.x = x, .y = {colorConstant(*parseHex(hex), intensity)}, .ease = ease};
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
  };
}

}  // namespace motes::editor
