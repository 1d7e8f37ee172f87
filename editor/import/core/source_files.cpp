#include "import/core/source_files.h"

#include <QDir>

#include "authoring/assets.h"
#include "import/core/text.h"
#include "import/import.h"

namespace motes::foreign {
namespace {

constexpr std::size_t kMostBytesInAll = std::size_t{256} << 20U;
constexpr std::size_t kLongestPath = 1024;

bool isWithin(const QString& path, const std::string& folder) {
  const QString root = QString::fromStdString(folder);
  return !root.isEmpty() && (path == root || path.startsWith(root.endsWith('/') ? root : root + '/'));
}

/// Windows and macOS ignore the case of a name, and macOS may spell its accents apart.
QString entryLike(const QDir& folder, const QString& name) {
  if (folder.exists(name)) return name;
  const auto plain = [](const QString& text) { return text.normalized(QString::NormalizationForm_C).toCaseFolded(); };
  const QString wanted = plain(name);
  for (const QString& entry : folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
    if (plain(entry) == wanted) return entry;
  }
  return name;
}

}  // namespace

SourceFiles::SourceFiles(const std::string& source) : filesRead_{source} {
  const QFileInfo info(QString::fromStdString(source));
  const QString folder = info.absoluteDir().canonicalPath();
  root_ = folder_ = folder.toStdString();
  source_ = QDir(folder).filePath(info.fileName()).toStdString();
}

void SourceFiles::useGodotProject() {
  if (folder_.empty()) return;
  QDir folder(QString::fromStdString(folder_));
  while (!folder.exists("project.godot")) {
    if (folder.isRoot() || !folder.cdUp()) return;
  }
  root_ = folder.canonicalPath().toStdString();
  hasProject_ = true;
}

void SourceFiles::useRoot(const std::string& folder) {
  const std::string root = QDir(QString::fromStdString(folder)).canonicalPath().toStdString();
  if (!isWithin(QString::fromStdString(folder_), root))
    throw ImportError("it is not within the root folder " + inQuotes(folder));
  root_ = root;
}

std::string SourceFiles::findRelative(const std::string& path, const std::string& from) const {
  std::string relative = path.substr(0, kLongestPath + 1), folder = from.substr(0, from.rfind('/'));
  std::string cause = "there is no such file";
  // An effect that was copied out of its project may have brought its files along.
  for (std::size_t slash = 0; slash != std::string::npos; folder = folder_) {
    try {
      if (std::string found = find(folder, relative); !found.empty()) return found;
    } catch (const ImportError& error) {
      cause = std::string(error.what()) + "; to allow it, give a root folder that holds both";
    }
    slash = relative.find_first_of("/\\");
    relative.erase(0, slash + 1);
  }
  throw ImportError(cause);
}

std::string SourceFiles::find(const std::string& folder, const std::string& relative) const {
  if (root_.empty() || relative.size() > kLongestPath || relative.find('\0') != std::string::npos) return {};
  QString path = QString::fromStdString(folder);
  for (const QString& part : QString::fromStdString(relative).replace('\\', '/').split('/', Qt::SkipEmptyParts)) {
    path = QFileInfo(path + '/' + entryLike(path, part)).canonicalFilePath();
    if (path.isEmpty()) return {};
    if (!isWithin(path, root_)) {
      throw ImportError(hasProject_ ? "it lies outside the Godot project" : "it lies outside the effect's folder");
    }
  }
  return QFileInfo(path).isFile() ? path.toStdString() : std::string();
}

std::string SourceFiles::findNeighbour(const std::string& path) const {
  // A texture atlas knows its pictures without their extensions.
  for (const char* suffix : {"", ".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"}) {
    if (std::string found = find(folder_, fileNameOf(path) + suffix); !found.empty()) return found;
  }
  throw ImportError("there is no such file beside the effect");
}

std::string SourceFiles::findInProject(const std::string& path, const std::string& from) const {
  constexpr std::string_view kProject = "res://";
  const bool isRooted = path.starts_with(kProject);
  std::string relative = path.substr(isRooted ? kProject.size() : 0, kLongestPath + 1);
  std::string found = find(isRooted ? root_ : from.substr(0, from.rfind('/')), relative);
  // A scene that was copied out of its project may have brought its files along.
  while (found.empty() && isRooted) {
    found = find(folder_, relative);
    const std::size_t slash = relative.find('/');
    if (slash == std::string::npos) break;
    relative.erase(0, slash + 1);
  }
  if (!found.empty()) return found;
  throw ImportError(hasProject_ ? "there is no such file in the Godot project"
                                : "it is not in the scene's folder, and no folder above holds project.godot");
}

std::string SourceFiles::read(const std::string& found) {
  if (bytesRead_ > kMostBytesInAll) throw ImportError("the effect's files pass the limit of 256 MiB in all");
  Result<std::string> bytes = readFile(found, kMaxSourceBytes);
  if (!bytes) throw ImportError(firstCause(bytes.error()));
  bytesRead_ += bytes->size();
  filesRead_.push_back(found);
  return std::move(*bytes);
}

}  // namespace motes::foreign
