#include "document/storage.h"

#include <QDir>
#include <QFileInfo>
#include <QObject>
#include <algorithm>

#include "files/paths.h"
#include "files/staging.h"
#include "motes/host.h"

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

}  // namespace

OpenedEffect openEffect(const Catalog& catalog, const QString& path) {
  const Result<std::string> bytes = readFile(path.toStdString(), kMaxFileBytes);
  if (!bytes) return {.error = describe(bytes.error().diagnostics)};
  return parseEffect(catalog, QByteArray::fromStdString(*bytes), path);
}

OpenedEffect parseEffect(const Catalog& catalog, const QByteArray& bytes, const QString& path) {
  EffectFile file = readEffect(bytes.toStdString(), QFileInfo(path).fileName().toStdString(), catalog);
  const QString error = file.effect ? QString() : describe(file.diagnostics);
  return {std::move(file.effect), error, bytes, file.hasComments};
}

QString whyUnreadable(const Catalog& catalog, const QByteArray& bytes) {
  const EffectFile file = readEffect(bytes.toStdString(), {}, catalog);
  if (file.effect) return {};
  const auto error = std::ranges::find(file.diagnostics, Severity::Error, &Diagnostic::severity);
  return QString::fromStdString(error->cause + (error->pointer.empty() ? "" : " (at " + error->pointer + ")"));
}

QString describeFiles(const Error& error) {
  QStringList lines;
  for (const Diagnostic& each : error.diagnostics) {
    lines.append(QObject::tr("%1: %2").arg(QDir::toNativeSeparators(QString::fromStdString(each.file)),
                                           QString::fromStdString(each.cause)));
  }
  return lines.join('\n');
}

QString writeAtomically(const QString& path, const QByteArray& bytes) {
  const auto error = files::write({{path.toStdString(), bytes.toStdString()}}, {.force = true});
  return error ? describeFiles(*error) : QString();
}

QString writeNewEffect(const Catalog& catalog, const EffectDesc& effect, const QString& path) {
  const QFileInfo file(path);
  if (file.exists()) return QObject::tr("“%1” is already there. Choose another name.").arg(file.fileName());
  if (!files::hasExtension(path.toStdString(), ".json")) return QObject::tr("An effect's name must end in .json.");
  const auto error = files::write({{path.toStdString(), writeEffect(effect, catalog)}}, {.catalog = &catalog});
  return error ? describeFiles(*error) : QString();
}

}  // namespace motes::editor
