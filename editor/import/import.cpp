#include "import/import.h"

#include <algorithm>

#include "import/core/conversion.h"
#include "import/core/text.h"
#include "import/designer/settings.h"
#include "import/gdx/emitter.h"
#include "import/godot/scene.h"
#include "motes/effect.h"

namespace motes::foreign {
namespace {

[[noreturn]] void refuseUnknown(std::string_view bytes) {
  if (bytes.starts_with("RSRC") || bytes.starts_with("RSCC")) {
    throw ImportError("this is a binary Godot file; save it from Godot as text, a .tscn or .tres");
  }
  const std::string text = decodeText(bytes);
  const std::string_view start = trimmed(text).substr(0, kBytesToDetect);
  if (start.empty()) throw ImportError("the file is empty");
  if (start.starts_with('{') && start.find("\"motes\"") != std::string_view::npos) {
    throw ImportError("this is a Motes effect already");
  }
  throw ImportError(
      "this is no effect that can be imported, or it is cut short; expected a cocos2d plist, a Starling pex, a libGDX "
      "2D effect, or a Godot scene or resource");
}

void convert(std::string_view bytes, Conversion& conversion) {
  const ImportOptions& options = conversion.options;
  if (!(options.scale >= kLeastScale && options.scale <= kMostScale)) throw ImportError("the scale is out of range");
  const std::optional<Format> format = detectFormat(bytes);
  if (!format) refuseUnknown(bytes);
  conversion.result.format = *format;
  if (options.flipY && *format != Format::Plist && *format != Format::Pex) {
    throw ImportError("only a plist or a pex can be flipped; this format says which way is up");
  }
  if (!options.node.empty() && *format != Format::Godot)
    throw ImportError("only a Godot scene has nodes to choose from");
  switch (*format) {
    case Format::Plist: return designer::convert(designer::readPlist(bytes, conversion), conversion);
    case Format::Pex: return designer::convert(designer::readPex(bytes, conversion), conversion);
    case Format::Gdx: return gdx::convert(gdx::readEmitters(decodeText(bytes)), conversion);
    case Format::Godot: return godot::convert(decodeText(bytes), conversion);
  }
}

/// A source can ask for more than an effect may hold, and what is written must load.
void verify(const Imported& imported) {
  const auto files = [&](const std::string& path, std::size_t) -> Result<std::string> {
    const auto found = std::ranges::find(imported.assets, path, &AssetFile::name);
    if (found == imported.assets.end()) return fileError(path, "no such file");
    return found->bytes;
  };
  const Result<Effect> effect =
      loadEffectFromMemory(writeEffect(imported.effect, builtinCatalog()), "effect.json", {.files = files});
  if (effect) return;
  const std::vector<Diagnostic>& problems = effect.error().diagnostics;
  const Diagnostic& first = *std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
  throw ImportError("it is beyond what an effect can hold: " + first.pointer + ' ' + first.cause);
}

}  // namespace

std::optional<Format> detectFormat(std::string_view bytes) {
  if (bytes.starts_with("bplist")) return Format::Plist;
  const std::string text = decodeTextUnchecked(bytes.substr(0, kBytesToDetect));
  if (gdx::isEffect(text)) return Format::Gdx;
  if (trimmed(text).starts_with('<')) {
    const std::size_t pex = asciiLowerCase(text).find("<particleemitterconfig");
    const std::size_t plist = std::min(text.find("<plist"), text.find("<dict"));
    if (pex != plist) return pex < plist ? Format::Pex : Format::Plist;
  }
  for (const std::string_view line : linesOf(text)) {
    if (line.starts_with("[gd_scene") || line.starts_with("[gd_resource")) return Format::Godot;
    if (!line.empty() && !line.starts_with(';')) break;
  }
  return std::nullopt;
}

Result<Imported> importBytes(std::string_view bytes, const std::string& path, const ImportOptions& options) {
  try {
    Conversion conversion(path, options);
    convert(bytes, conversion);
    conversion.finish();
    verify(conversion.result);
    return std::move(conversion.result);
  } catch (const ImportError& error) {
    return Error{{{.file = path, .line = error.line, .cause = error.what()}}};
  }
}

Result<Imported> importEffect(const std::string& path, const ImportOptions& options) {
  const Result<std::string> bytes = readFile(path, kMaxSourceBytes);
  if (!bytes) return bytes.error();
  return importBytes(*bytes, path, options);
}

}  // namespace motes::foreign
