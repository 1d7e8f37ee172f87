// The effects and emitter templates that come with the editor, and the user's own templates.
#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

#include "document/blocks.h"

namespace motes::editor {

class Document;

struct LibraryEntry {
  QString path;  ///< For a built-in template, the path of a Qt resource.
  QString title;
  QByteArray bytes;
  const Catalog* catalog;  ///< What it was read with.
};

/// The starter effects: those installed beside the program, or else those of the checkout that it was built from.
QString libraryFolder();
QString userTemplateFolder();
QList<LibraryEntry> libraryEffects(const Catalog& catalog);
/// Those directly in a folder of the user's.
QList<LibraryEntry> effectsIn(const Catalog& catalog, const QString& folder);
QList<LibraryEntry> emitterTemplates(const Catalog& catalog);

/// Adds the emitters, links and grids of another effect, with its parameters and values, under free names. Returns why
/// it failed, or nothing.
[[nodiscard]] QString addEmittersOf(const LibraryEntry& entry, Document& document);
/// Saves a part of the document under a title, with copies of its assets, as `fileName` in a new folder within
/// `parent`. Returns why it failed, or nothing.
[[nodiscard]] QString saveToLibrary(const Document& document, EffectDesc part, const QString& title,
                                    const QString& parent, const QString& fileName);

/// Keeps emitters and grids among the user's templates, with any selected links, what they lead to, the parameters and
/// values that they use, and copies of their assets. Returns why it failed, or nothing.
[[nodiscard]] QString saveTemplate(const Document& document, const std::vector<Tag>& owners, const QString& title);

}  // namespace motes::editor
