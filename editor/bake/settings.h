// What to bake. Whatever is left out is chosen to suit the effect.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "authoring/model.h"
#include "motes/effect.h"

namespace motes::stage {
enum class Backdrop;
}

namespace motes::bake {

enum class Format { Sheet, Sequence, WebP, Gif, Mp4 };
enum class Alpha { Straight, Premultiplied };
/// Which numbers are blended: linear light, or its sRGB encoding. Files hold sRGB either way.
enum class Space { Linear, Gamma };

inline constexpr int kMaxSide = 4096, kMaxDrawnSide = 8192, kMaxSheetSide = 16384;
inline constexpr int kMaxFrames = 10000, kMaxSupersample = 8;
inline constexpr double kMaxFramesPerSecond = 240;
/// Browsers slow a GIF down whose frames last less than two hundredths of a second.
inline constexpr double kMaxGifFramesPerSecond = 50;

struct Settings {
  Format format = Format::Sheet;
  std::string output{};  ///< A UTF-8 path.

  std::optional<double> from{}, to{};  ///< Seconds.
  std::optional<double> framesPerSecond{};
  std::optional<int> frames{};
  bool loops = false;
  /// Makes a loop by fading its end into its start, over this many seconds.
  std::optional<double> crossfade{};

  /// With no height, `width` is the longest side, and the frame takes the effect's shape.
  std::optional<int> width{}, height{};
  std::optional<int> supersample{};
  std::optional<int> columns{};

  /// One position holds still. Several make a smooth path, which a loop closes.
  std::vector<Vec3> eyes{}, targets{};
  float orbit = 0;  ///< Degrees round the target over the whole range, anticlockwise from above.
  std::optional<float> orthoHeight{};

  bool isPlain = false;  ///< No bloom or tone mapping.
  std::optional<Color> background{};
  std::optional<stage::Backdrop> stage{};  ///< Shows the editor's floor, under this backdrop.
  Alpha alpha = Alpha::Straight;
  std::optional<Space> space{};  ///< In which the frames will be laid over a background.
  /// The share of the shorter side over which each edge fades out.
  std::optional<float> feather{};
  int quality = 85;  ///< Of WebP and MP4, up to 100.
  /// Also writes an effect that plays the sheet.
  bool writesFlipbook = false;
  /// Replaces files that no bake made, or that have been changed since.
  bool force = false;

  std::optional<std::uint32_t> seed{};
  std::map<std::string, ParameterValue> parameters{};
  const Catalog* catalog = &builtinCatalog();  ///< What the effect was loaded with.

  [[nodiscard]] bool isPng() const { return format == Format::Sheet || format == Format::Sequence; }
  [[nodiscard]] bool isTransparent() const { return !background && !stage && format != Format::Mp4; }
  [[nodiscard]] bool hasOwnCamera() const { return !eyes.empty() || !targets.empty() || orthoHeight; }
};

/// By its ending. A PNG with "#" in its name is a sequence, and so is a folder.
std::optional<Format> formatOf(const std::string& output);

/// Why the settings can't go together, whatever the effect. Empty if they can.
std::string validationErrorOf(const Settings& settings);

}  // namespace motes::bake
