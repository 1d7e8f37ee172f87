// Copies of unsaved edits, which outlive a crash.
#pragma once

#include <QByteArray>
#include <QLockFile>
#include <QString>
#include <memory>
#include <vector>

namespace motes::editor {

/// One document's copy. A lock marks it as in use, so that a second editor leaves it alone.
class Autosave {
 public:
  struct Contents {
    QString path;  ///< Of the document; empty if it was never saved.
    QByteArray text;
    QByteArray base{};  ///< A digest of the file that the edits started from.
  };

  /// A new one, with no file until it is written.
  Autosave();
  /// Those whose editor has died.
  static std::vector<std::unique_ptr<Autosave>> abandoned();

  [[nodiscard]] Contents read() const;
  /// Returns why it failed, or nothing.
  QString write(const Contents& contents);
  /// Only this removes the file: one that couldn't be recovered stays on disk.
  void discard();
  /// Stops offering a copy that can't be read, and returns where it now lies.
  QString setAside();

 private:
  explicit Autosave(const QString& file);

  QString file_;
  QLockFile lock_;
};

}  // namespace motes::editor
