// How an output is known again: it carries a line such as "motes bake sha1:…", with a digest of the rest of the file.
// An edit by any program either drops the line or spoils the digest.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "authoring/model.h"

namespace motes::files {

/// What writes a file. A save leaves no stamp, since any effect may be saved over.
enum class Maker { Save, Render, Bake, Import, Export, Share };

enum class Provenance {
  Own,      ///< Just as that maker left it.
  Edited,   ///< It has that maker's stamp, but has changed since.
  Foreign,  ///< Anything else.
};

/// Such as "bake".
std::string nameOf(Maker maker);
std::string digestOf(std::string_view bytes);

/// Of a regular file.
Provenance provenanceOf(const std::filesystem::path& file, Maker maker, const Catalog& catalog);

/// Adds a stamp to a PNG, GIF, WebP or MP4 file, where its readers pass over it, and leaves any other file as it is.
/// Returns the cause of a failure, or nothing.
[[nodiscard]] std::string stampPicture(const std::filesystem::path& file, Maker maker);

/// For JSON: put the blank stamp in a string of the text, and then fill it in.
std::string blankStamp(Maker maker);
std::string fillStamp(std::string text, Maker maker);

/// The canonical text, with a stamp at /editor/origin.
std::string stampedText(EffectDesc effect, Maker maker, const Catalog& catalog = builtinCatalog());

}  // namespace motes::files
