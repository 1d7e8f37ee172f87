#include "bake/settings.h"

#include <QFileInfo>
#include <algorithm>

namespace motes::bake {

std::optional<Format> formatOf(const std::string& output) {
  if (output.empty()) return std::nullopt;
  const QFileInfo file(QString::fromStdString(output));
  const QString ending = file.suffix().toLower();
  if (ending == "png") return file.fileName().contains('#') ? Format::Sequence : Format::Sheet;
  if (ending == "webp") return Format::WebP;
  if (ending == "gif") return Format::Gif;
  if (ending == "mp4") return Format::Mp4;
  if (ending.isEmpty() || file.isDir()) return Format::Sequence;
  return std::nullopt;
}

std::string validationErrorOf(const Settings& settings) {
  const int width = settings.width.value_or(0), height = settings.height.value_or(0);
  if (settings.to && *settings.to <= settings.from.value_or(0)) return "the range must end after it starts";
  if (settings.to && settings.frames && settings.framesPerSecond) {
    return "give at most two of the range's end, the frame rate and the number of frames";
  }
  if (std::max(width, height) * settings.supersample.value_or(1) > kMaxDrawnSide) {
    return "the size times the supersampling is more than " + std::to_string(kMaxDrawnSide) + " pixels a side";
  }
  if (settings.format == Format::Mp4 && (width % 2 != 0 || height % 2 != 0)) {
    return "an MP4 needs an even width and height";
  }
  if (!settings.isPng() && (settings.alpha == Alpha::Premultiplied || settings.space == Space::Linear)) {
    return "only PNG frames can be premultiplied, or made for linear blending: players of animations do neither";
  }
  if (settings.format != Format::Sheet && (settings.columns || settings.writesFlipbook)) {
    return "only a sprite sheet has columns, or plays as a flipbook";
  }
  if (settings.writesFlipbook && settings.alpha == Alpha::Premultiplied) {
    return "a flipbook needs straight alpha, as every texture in Motes has";
  }
  if (settings.background && settings.background->a < 1) return "a background colour must be opaque";
  if (settings.stage && (settings.background || settings.isPlain))
    return "the stage has a background and a look of its own, so it can't go with a colour or a plain picture";
  if (settings.eyes.size() == 1 && settings.eyes == settings.targets) {
    return "the camera is at the very place that it looks at";
  }
  return {};
}

}  // namespace motes::bake
