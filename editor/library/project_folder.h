// The effects and assets in and below the user's own folder, and which effects use each.
#pragma once

#include <QStringList>
#include <functional>
#include <optional>

#include "library/library.h"
#include "widgets/asset_thumbnails.h"

namespace motes::editor {

struct ProjectFile {
  LibraryEntry entry;                ///< An asset's has no bytes.
  std::optional<AssetKind> asset{};  ///< None for an effect or a module.
  QStringList uses{}, users{};       ///< Absolute paths, of what it names itself and of the effects that name it.
};

struct ProjectFolder {
  QList<ProjectFile> files{};  ///< Effects first, and each kind by its title.
  QStringList folders{};
  bool isPartial = false;  ///< The folder was too large to read to its end.
};

/// It reads every effect, so call it off the window's thread.
ProjectFolder readProjectFolder(const Catalog& catalog, const QString& folder,
                                const std::function<bool()>& isCancelled);

/// The project of an effect: the folder that the user has chosen if the effect is within it or has no file, or else the
/// effect's own. Empty if there is neither.
QString projectFolderOf(const QString& effectPath);
void chooseProjectFolder(const QString& folder);

}  // namespace motes::editor
