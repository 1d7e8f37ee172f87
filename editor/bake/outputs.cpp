#include "bake/outputs.h"

#include <algorithm>

#include "authoring/model.h"
#include "bake/writers/sheet_texts.h"
#include "files/paths.h"

namespace motes::bake {
namespace {

using files::pathFromUtf8;
using files::utf8;

/// An engine looks for fire.json beside fire.png, but that may well be the effect.
std::string atlasPath(const std::string& stem) {
  std::string usual = stem + ".json";
  if (std::error_code ignored; !exists(symlink_status(pathFromUtf8(usual), ignored))) return usual;
  const Result<std::string> text = readFile(usual, kMaxFileBytes);
  return text && isAtlas(*text) ? usual : stem + ".atlas.json";
}

}  // namespace

std::vector<std::string> outputPaths(const Effect& effect, const Settings& settings, int frames) {
  std::vector<std::string> paths;
  if (settings.format == Format::Sequence) {
    for (int frame = 0; frame < frames; ++frame) paths.push_back(framePath(effect, settings, frame));
    return paths;
  }
  paths.push_back(settings.output);
  if (settings.format != Format::Sheet) return paths;
  const std::string stem = utf8(pathFromUtf8(settings.output).replace_extension());
  paths.push_back(atlasPath(stem));
  if (settings.writesFlipbook) paths.push_back(stem + ".flipbook.json");
  return paths;
}

std::string framePath(const Effect& effect, const Settings& settings, int frame) {
  if (files::hasExtension(settings.output, ".png")) return numbered(settings.output, frame);
  const std::string stem = utf8(pathFromUtf8(effect.path()).stem());
  return utf8(pathFromUtf8(settings.output) /
              pathFromUtf8(numbered((stem.empty() ? "frame" : stem) + "_####.png", frame)));
}

std::string numbered(const std::string& pattern, int number) {
  const std::size_t end = pattern.rfind('#') + 1, start = pattern.find_last_not_of('#', end - 1) + 1;
  std::string digits = std::to_string(number);
  digits.insert(0, std::max(end - start, digits.size()) - digits.size(), '0');
  return pattern.substr(0, start) + digits + pattern.substr(end);
}

}  // namespace motes::bake
