// Choosing an effect to link. One from the library is copied first, so that the user's effect can ship without it.
#pragma once

#include <QString>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "document/document.h"
#include "widgets/search_palette.h"

namespace motes::editor {

/// Whether the file is one of those that come with Motes. Save asks for another place for such a file.
bool isStarterEffect(const QString& file);

/// A file dialog, the effects beside the document's file, and the library's. Each passes an absolute path to `chosen`.
std::vector<PaletteEntry> linkEntries(const Document& document, QWidget* parent,
                                      const std::function<void(const QString& file)>& chosen);

/// An entry that offers those in a palette at `position` on the screen.
PaletteEntry linkEntry(const Document& document, QWidget* parent, QPoint position,
                       const std::function<void(const QString& file)>& chosen);

/// What a link in the document should name to play that file. With none, the document has signalled why.
std::optional<std::string> pathForLink(Document& document, const QString& file);
/// Links the file, and selects the link. `alsoEdit` runs within the same edit, with the link's name.
void linkFile(Document& document, const QString& file,
              const std::function<void(EffectDesc&, const std::string& name)>& alsoEdit = {});

/// The file that an effect at `effectPath` should link: `file` itself or, for one in the library, a copy beside the
/// effect. An equal copy is shared, and no file is replaced.
Result<QString> copyIfInLibrary(const Catalog& catalog, const QString& file, const QString& effectPath);
/// Does so for each link, module, picture and mesh of a document that is about to be saved at that path. Returns why it
/// failed, or nothing.
[[nodiscard]] QString copyLibraryFiles(Document& document, const QString& effectPath);

}  // namespace motes::editor
