// Reading and writing effects' files, with errors in words for a dialog.
#pragma once

#include <QByteArray>
#include <QString>
#include <optional>

#include "authoring/model.h"
#include "files/policy.h"

namespace motes::editor {

struct OpenedEffect {
  std::optional<EffectDesc> effect{};  ///< Present even if it has errors that the editor can show and mend.
  QString error{};                     ///< Why there is none.
  QByteArray bytes{};
  bool hasComments = false;
};

OpenedEffect openEffect(const Catalog& catalog, const QString& path);
OpenedEffect parseEffect(const Catalog& catalog, const QByteArray& bytes, const QString& path);

/// Why the editor couldn't open a file of these bytes, as half a sentence; or nothing.
QString whyUnreadable(const Catalog& catalog, const QByteArray& bytes);

/// A line for each diagnostic: its file, and the cause.
QString describeFiles(const Error& error);

/// Writes a file that is the editor's own to replace, whatever it holds now: whole, or not at all. Returns why it
/// failed, or nothing.
[[nodiscard]] QString writeAtomically(const QString& path, const QByteArray& bytes);

/// Writes an effect where there is no file yet. Returns why it failed, or nothing.
[[nodiscard]] QString writeNewEffect(const Catalog& catalog, const EffectDesc& effect, const QString& path);

}  // namespace motes::editor
