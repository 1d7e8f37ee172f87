#include "document/assets.h"
#include "document/stage_settings.h"
#include "motes/host.h"

#include <QDir>
#include <QFileInfo>
#include <set>

namespace motes::editor {
namespace {

bool isFile(std::string_view asset) { return !asset.empty() && !asset.starts_with("builtin:"); }

}  // namespace

void forEachAsset(EffectDesc& effect, const std::function<void(std::string&, const AssetLocation&)>& visit) {
  forEachBlock(effect, [&](Block& block, const BlockLocation& location) {
    const BlockDecl* declaration = builtinDeclaration(location.family, block.type);
    forEachProperty(block, location.family, [&](Property& property, bool isBinding) {
      auto* path = std::get_if<std::string>(&property.data);
      if (!path || !isFile(*path)) return;
      if (isBinding) return visit(*path, {block.tag});
      const PropertyDecl* declared = declaration ? declaration->find(property.name) : nullptr;
      if (!declared) return;
      const bool isMesh = declared->kind == PropertyKind::Mesh, isEffect = declared->kind == PropertyKind::File;
      if (isMesh || isEffect || declared->kind == PropertyKind::Texture || declared->kind == PropertyKind::Vectors)
        visit(*path, {block.tag, isMesh, isEffect});
    });
  });
}

QStringList assetFiles(EffectDesc effect, const QString& folder) {
  QStringList files;
  forEachAsset(effect,
               [&](const std::string& path, const AssetLocation&) { files.append(resolveAsset(path, folder)); });
  files.removeDuplicates();
  return files;
}

void forEachLinkedEffect(EffectDesc effect, const QString& folder, const Catalog& catalog,
                         const std::function<void(const QString&, EffectDesc&)>& visit) {
  QStringList waiting;
  std::set<QString> seen;
  const auto addLinks = [&](EffectDesc& user, const QString& home) {
    forEachAsset(user, [&](const std::string& path, const AssetLocation& location) {
      if (!location.isEffect) return;
      const QFileInfo file(resolveAsset(path, home));
      // By its real folder, since a symbolic link to a parent folder gives one file endless names.
      if (file.isFile() && seen.insert(file.dir().canonicalPath() + '/' + file.fileName()).second)
        waiting.append(file.filePath());
    });
  };
  addLinks(effect, folder);
  while (!waiting.isEmpty()) {
    const QString file = waiting.takeFirst();
    const Result<std::string> bytes = readFile(file.toStdString(), kMaxFileBytes);
    std::optional<EffectDesc> linked = bytes ? readEffect(*bytes, {}, catalog).effect : std::nullopt;
    if (!linked) continue;
    addLinks(*linked, effectFolder(file));
    visit(file, *linked);
  }
}

QStringList neededFiles(const EffectDesc& effect, const QString& folder, const Catalog& catalog) {
  QStringList files = assetFiles(effect, folder);
  forEachLinkedEffect(effect, folder, catalog, [&](const QString& file, const EffectDesc& linked) {
    files += assetFiles(linked, effectFolder(file));
  });
  files.removeDuplicates();
  return files;
}

void moveAssetPaths(EffectDesc& effect, const QString& from, const QString& to) {
  if (from == to) return;
  const auto move = [&](std::string& path) {
    if (QDir::isRelativePath(QString::fromStdString(path))) path = relativeAsset(resolveAsset(path, from), to);
  };
  forEachAsset(effect, [&](std::string& path, const AssetLocation&) { move(path); });
  StageSettings stage = stageOf(effect);
  move(stage.model);
  for (auto& [signal, sound] : stage.sounds) move(sound);
  setStage(effect, stage);
}

QString resolveAsset(const std::string& asset, const QString& folder) {
  const QString path = QString::fromStdString(asset);
  return isFile(asset) ? QDir::cleanPath(QDir(folder).absoluteFilePath(path)) : path;
}

std::string relativeAsset(const QString& file, const QString& folder) {
  const std::string path = file.toStdString();
  return isFile(path) ? QDir(folder).relativeFilePath(file).toStdString() : path;
}

QString effectFolder(const QString& path) { return path.isEmpty() ? QDir::homePath() : QFileInfo(path).absolutePath(); }

}  // namespace motes::editor
