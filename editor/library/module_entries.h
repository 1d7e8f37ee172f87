// The custom modules that an effect can use, and the words for a row that uses one.
#pragma once

#include <QString>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "document/document.h"
#include "widgets/search_palette.h"

namespace motes::editor {

/// Those in the effect's module folder, those in the user's, and a file dialog. Each passes to `chosen` what a row
/// should name. One of the user's is copied beside the effect first, so that the effect can ship without it.
std::vector<PaletteEntry> moduleEntries(Document& document, QWidget* parent,
                                        const std::function<void(const std::string& path)>& chosen);

/// That of the block's type or, for a custom module, the name that its file gives it.
QString titleOfRow(const Document& document, const Block& block, Family family);
/// Likewise.
QString helpOfRow(const Document& document, const Block& block, Family family);

}  // namespace motes::editor
