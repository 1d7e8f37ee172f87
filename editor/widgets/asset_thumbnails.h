// Small pictures of textures and meshes.
#pragma once

#include <QImage>
#include <QStringList>
#include <functional>

class QObject;

namespace motes::editor {

enum class AssetKind { Texture, Mesh, VectorField };

/// Such as "*.png".
QStringList filePatterns(AssetKind kind);

/// Decodes an absolute path or a "builtin:" name on another thread, and calls `deliver` on this one unless
/// `receiver` has gone. The picture is null if the asset can't be read.
void requestThumbnail(AssetKind kind, const QString& file, QObject* receiver,
                      std::function<void(const QImage&)> deliver);

}  // namespace motes::editor
