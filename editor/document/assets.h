// The textures, meshes and linked effects that an effect names.
#pragma once

#include <QString>
#include <QStringList>
#include <functional>
#include <string>

#include "document/blocks.h"

namespace motes::editor {

struct AssetLocation {
  Tag block = 0;
  bool isMesh = false;
  bool isEffect = false;  ///< It is the file of a link.
};

/// Visits the path of each asset that is a file, which leaves out the built-in ones.
void forEachAsset(EffectDesc& effect, const std::function<void(std::string& path, const AssetLocation&)>& visit);
/// Their absolute paths, each once, for an effect that lies in `folder`.
QStringList assetFiles(EffectDesc effect, const QString& folder);
/// Visits each effect that it links at any depth, once, with its absolute path. One that can't be read is passed by.
void forEachLinkedEffect(EffectDesc effect, const QString& folder, const Catalog& catalog,
                         const std::function<void(const QString& file, EffectDesc& linked)>& visit);
/// As assetFiles, with the assets of those effects too.
QStringList neededFiles(const EffectDesc& effect, const QString& folder, const Catalog& catalog);
/// Rewrites the paths of an effect that moves from one folder to another, so that they name the same files.
void moveAssetPaths(EffectDesc& effect, const QString& from, const QString& to);

QString resolveAsset(const std::string& asset, const QString& folder);
std::string relativeAsset(const QString& file, const QString& folder);
/// The absolute folder of an effect's file. One that has no file yet counts as lying in the home folder.
QString effectFolder(const QString& path);

}  // namespace motes::editor
