#include "document/assets.h"

#include <QDir>
#include <QFileInfo>

namespace motes::editor {
namespace {

bool isFile(std::string_view asset) { return !asset.empty() && !asset.starts_with("builtin:"); }

}  // namespace

void forEachAsset(EffectDesc& effect, const std::function<void(std::string&, const AssetLocation&)>& visit) {
  forEachBlock(effect, [&](Block& block, const BlockLocation& location) {
    const BlockDecl* declaration = builtinDeclaration(location.family, block.type);
    for (Property& property : block.properties) {
      auto* path = std::get_if<std::string>(&property.data);
      const PropertyDecl* declared = path && declaration ? declaration->find(property.name) : nullptr;
      if (!declared || !isFile(*path)) continue;
      const bool isMesh = declared->kind == PropertyKind::Mesh;
      if (isMesh || declared->kind == PropertyKind::Texture || declared->kind == PropertyKind::Vectors)
        visit(*path, {block.tag, isMesh});
    }
  });
}

QStringList assetFiles(EffectDesc effect, const QString& folder) {
  QStringList files;
  forEachAsset(effect,
               [&](const std::string& path, const AssetLocation&) { files.append(resolveAsset(path, folder)); });
  files.removeDuplicates();
  return files;
}

void moveAssetPaths(EffectDesc& effect, const QString& from, const QString& to) {
  if (from == to) return;
  forEachAsset(effect, [&](std::string& path, const AssetLocation&) {
    if (QDir::isRelativePath(QString::fromStdString(path))) path = relativeAsset(resolveAsset(path, from), to);
  });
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
