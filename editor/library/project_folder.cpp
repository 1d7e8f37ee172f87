#include "library/project_folder.h"

#include <QDirIterator>
#include <QSettings>
#include <algorithm>
#include <map>

#include "document/assets.h"
#include "document/storage.h"

namespace motes::editor {
namespace {

constexpr const char* kFolderKey = "library/project";
/// An effect may lie in a home folder, or at the top of a whole game.
constexpr int kMostEntries = 50000, kMostFiles = 3000;

std::optional<ProjectFile> readProjectFile(const Catalog& catalog, const QFileInfo& file) {
  for (const AssetKind kind : {AssetKind::Texture, AssetKind::Mesh, AssetKind::VectorField}) {
    if (filePatterns(kind).contains("*." + file.suffix(), Qt::CaseInsensitive))
      return ProjectFile{{file.filePath(), file.fileName(), {}, &catalog}, kind};
  }
  if (file.suffix().compare("json", Qt::CaseInsensitive) != 0) return std::nullopt;
  const OpenedEffect opened = openEffect(catalog, file.filePath());
  if (!opened.effect) return std::nullopt;
  return ProjectFile{.entry = {file.filePath(), file.completeBaseName(), opened.bytes, &catalog},
                     .uses = assetFiles(*opened.effect, file.absolutePath())};
}

}  // namespace

ProjectFolder readProjectFolder(const Catalog& catalog, const QString& folder,
                                const std::function<bool()>& isCancelled) {
  ProjectFolder project;
  if (!folder.isEmpty()) project.folders << QDir::cleanPath(folder);
  int seen = 0;
  // Breadth first, so that what is left out of a huge folder is the deepest.
  for (int next = 0; next < project.folders.size() && !project.isPartial; ++next) {
    QDirIterator entries(project.folders[next], QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot);
    while (entries.hasNext() && !project.isPartial) {
      const QFileInfo entry = entries.nextFileInfo();
      if (entry.isDir()) {
        if (!entry.isSymLink()) project.folders << entry.filePath();
      } else if (std::optional<ProjectFile> file = readProjectFile(catalog, entry)) {
        project.files.append(std::move(*file));
      }
      project.isPartial = ++seen >= kMostEntries || project.files.size() >= kMostFiles || isCancelled();
    }
  }
  std::ranges::sort(project.files, {}, [](const ProjectFile& file) {
    return std::tuple(file.asset, file.entry.title.toLower(), file.entry.path);
  });
  // By their real paths, since a symbolic link gives one file two names.
  std::map<QString, QStringList> users;
  for (const ProjectFile& file : std::as_const(project.files)) {
    for (const QString& used : file.uses) users[QFileInfo(used).canonicalFilePath()] << file.entry.path;
  }
  for (ProjectFile& file : project.files) file.users = users[QFileInfo(file.entry.path).canonicalFilePath()];
  return project;
}

QString projectFolderOf(const QString& effectPath) {
  QString chosen = QSettings().value(kFolderKey).toString();
  if (!QFileInfo(chosen).isDir()) chosen.clear();
  if (effectPath.isEmpty()) return chosen;
  const QString own = effectFolder(effectPath);
  return !chosen.isEmpty() && own.startsWith(chosen + '/') ? chosen : own;
}

void chooseProjectFolder(const QString& folder) { QSettings().setValue(kFolderKey, QDir(folder).absolutePath()); }

}  // namespace motes::editor
