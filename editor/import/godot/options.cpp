#include "import/godot/options.h"

#include <map>

#include "import/core/text.h"

namespace motes::foreign::godot {
namespace {

/// The keys of all sections together. None if there is no such file.
std::map<std::string, std::string> readIni(SourceFiles& files, const std::string& path, const std::string& from) {
  std::string text;
  try {
    text = decodeText(files.read(files.findInProject(path, from)));
  } catch (const ImportError&) {
    return {};
  }
  std::map<std::string, std::string> values;
  for (const std::string_view line : linesOf(text)) {
    const std::size_t equals = line.find('=');
    if (equals != std::string_view::npos)
      values.emplace(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 1)));
  }
  return values;
}

}  // namespace

ProjectOptions readProjectOptions(SourceFiles& files) {
  auto values = readIni(files, "res://project.godot", files.source());
  const std::string filter = values["textures/canvas_textures/default_texture_filter"];
  return {.isCompatibility = values["renderer/rendering_method"] == "\"gl_compatibility\"" ||
                             values["quality/driver/driver_name"] == "\"GLES2\"",
          .isHdr2d = values["viewport/hdr_2d"] == "true",
          .isPixelated = filter == "0" || filter == "3"};
}

PictureOptions readPictureOptions(SourceFiles& files, const std::string& path, const std::string& from) {
  auto values = readIni(files, path + ".import", from);
  return {.premultiplies = values["process/premult_alpha"] == "true",
          .svgScale = parseNumber(values["svg/scale"]).value_or(1),
          .isPixelated = values["flags/filter"] == "false"};
}

}  // namespace motes::foreign::godot
