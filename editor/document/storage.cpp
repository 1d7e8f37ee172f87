#include "document/storage.h"

#include <QDir>
#include <QFileInfo>
#include <QObject>
#include <algorithm>
#include <map>

#include "document/assets.h"
#include "files/files.h"
#include "model/effect_file.h"
#include "modules/builtin.h"
#include "motes/assets.h"

namespace motes::editor {
namespace {

QString describe(const std::vector<Diagnostic>& diagnostics) {
  constexpr int kMostShown = 6;
  QStringList lines;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::Error) lines.append(QString::fromStdString(diagnostic.message()));
  }
  if (lines.size() > kMostShown) {
    lines = lines.first(kMostShown) << QObject::tr("…and %1 more.").arg(lines.size() - kMostShown);
  }
  return lines.join('\n');
}

bool isInside(const QString& file, const QString& folder) {
  const QString relative = QDir(folder).relativeFilePath(file);
  return !relative.startsWith("../") && QDir::isRelativePath(relative);
}

/// The asset, and for a mesh the buffers, materials and pictures that it names.
QStringList filesOfAsset(const QString& file) {
  QStringList files{file};
  if (!QStringList{"gltf", "glb", "obj"}.contains(QFileInfo(file).suffix().toLower())) return files;
  (void)loadMesh(file.toStdString(), [&](const std::string& path, std::size_t maxBytes) {
    Result<std::string> bytes = readFile(path, maxBytes);
    if (bytes) files.append(QDir::cleanPath(QString::fromStdString(path)));
    return bytes;
  });
  files.removeDuplicates();
  return files;
}

/// Where each file goes, as a path within the exported folder.
class ExportPlan {
 public:
  explicit ExportPlan(QString folder) : folder_(std::move(folder)) {}

  /// Returns the asset's new path. Its files keep their places relative to one another.
  QString add(const QString& asset) {
    const QStringList files = filesOfAsset(asset);
    const auto holdsAll = [&](const QString& root) {
      return std::ranges::all_of(files, [&](const QString& file) { return isInside(file, root); });
    };
    QDir root(folder_);
    QString prefix;
    if (!holdsAll(folder_)) {
      root = QFileInfo(asset).dir();
      while (!holdsAll(root.path()) && root.cdUp()) continue;
      prefix = "assets/";
    }
    const auto clashes = [&](const QString& file) {
      // Names that differ only in letter case are one file on Windows.
      const auto taken = sources_.find((prefix + root.relativeFilePath(file)).toLower());
      return taken != sources_.end() && taken->second != file;
    };
    for (int number = 2; std::ranges::any_of(files, clashes); ++number) prefix = QString("assets/%1/").arg(number);
    for (const QString& file : files) {
      const QString path = prefix + root.relativeFilePath(file);
      sources_[path.toLower()] = file;
      copies[path] = file;
    }
    return prefix + root.relativeFilePath(asset);
  }

  std::map<QString, QString> copies;

 private:
  QString folder_;
  std::map<QString, QString> sources_;
};

}  // namespace

OpenedEffect openEffect(const QString& path) {
  const Result<std::string> bytes = readFile(path.toStdString(), kMaxFileBytes);
  if (!bytes) return {.error = describe(bytes.error().diagnostics)};
  return parseEffect(QByteArray::fromStdString(*bytes), path);
}

OpenedEffect parseEffect(const QByteArray& bytes, const QString& path) {
  EffectFile file = readEffect(bytes.toStdString(), QFileInfo(path).fileName().toStdString(), builtinCatalog());
  const QString error = file.effect ? QString() : describe(file.diagnostics);
  return {std::move(file.effect), error, bytes, file.hasComments};
}

QString whyUnreadable(const QByteArray& bytes) {
  const EffectFile file = readEffect(bytes.toStdString(), {}, builtinCatalog());
  if (file.effect) return {};
  const auto error = std::ranges::find(file.diagnostics, Severity::Error, &Diagnostic::severity);
  return QString::fromStdString(error->cause + (error->pointer.empty() ? "" : " (at " + error->pointer + ")"));
}

QString writeAtomically(const QString& path, const QByteArray& bytes) {
  const QString cause = files::replace(path, bytes);
  return cause.isEmpty() ? cause : QObject::tr("%1: %2").arg(QDir::toNativeSeparators(path), cause);
}

QString exportEffect(EffectDesc effect, const QString& folder, const QString& target, const QString& fileName) {
  ExportPlan plan(folder);
  forEachAsset(effect, [&](std::string& path, Tag) { path = plan.add(resolveAsset(path, folder)).toStdString(); });

  // Everything is read first, so that a missing asset leaves no half of an export behind.
  std::vector<std::pair<QString, QByteArray>> files;
  for (const auto& [path, source] : plan.copies) {
    QFile file(source);
    if (!file.open(QIODevice::ReadOnly))
      return QObject::tr("%1: %2").arg(QDir::toNativeSeparators(source), file.errorString());
    files.emplace_back(path, file.readAll());
  }
  for (const auto& [path, source] : plan.copies) {
    const QFileInfo destination(QDir(target).filePath(path));
    const auto isThere = [&](const auto& copy) {
      return copy.second != source && QFileInfo(copy.second) == destination;
    };
    if (destination.exists() && std::ranges::any_of(plan.copies, isThere)) {
      return QObject::tr("It would replace %1, which the effect uses. Choose another folder.")
          .arg(QDir::toNativeSeparators(destination.filePath()));
    }
  }
  files.emplace_back(fileName, QByteArray::fromStdString(writeEffect(effect, builtinCatalog())));
  for (const auto& [path, bytes] : files) {
    const QFileInfo destination(QDir(target).filePath(path));
    QDir().mkpath(destination.absolutePath());
    if (QString error = writeAtomically(destination.filePath(), bytes); !error.isEmpty()) return error;
  }
  return {};
}

}  // namespace motes::editor
