// Keeps a document and its file in step: saving, autosaving, and noticing changes on disk. It asks the user nothing.
#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QObject>
#include <QTimer>
#include <map>
#include <memory>

#include "document/autosave.h"
#include "document/document.h"
#include "document/storage.h"

namespace motes::editor {

class DocumentFile : public QObject {
  Q_OBJECT

 public:
  /// What the user should know about the file.
  enum class Notice {
    None,
    Recovered,      ///< The edits came from an autosave.
    ChangedOnDisk,  ///< And there are unsaved edits.
    Unreadable,     ///< It was removed, or changed into something that can't be opened.
    AutosaveFailed,
  };

  /// `opened` must hold an effect. `path` is empty for one that has no file yet.
  DocumentFile(const Catalog& catalog, OpenedEffect opened, const QString& path);
  /// Unsaved edits go with it.
  ~DocumentFile() override;
  /// Null, with the reason in `error`, if the copy can't be read.
  static std::unique_ptr<DocumentFile> recover(const Catalog& catalog, std::unique_ptr<Autosave> autosave,
                                               QString& error);

  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] QString title() const;
  [[nodiscard]] bool isModified() const;
  /// Whether a save over its file would drop comments.
  [[nodiscard]] bool hasComments() const { return hasComments_; }
  /// Whether a save would overwrite another program's work.
  [[nodiscard]] bool hasChangedOnDisk() const;

  /// Whether that path leads to the document's own file.
  [[nodiscard]] bool isOwnFile(const QString& path) const;
  /// Why a save there would be refused without `force`.
  [[nodiscard]] std::optional<files::WriteError> checkSave(const QString& path) const;

  /// Each returns why it failed, or nothing. A failure changes neither the file nor the document.
  [[nodiscard]] QString save(const QString& path, bool force = false);
  /// Takes what is on disk, as a step that can be undone.
  QString reload();

  [[nodiscard]] Notice notice() const { return notice_; }
  [[nodiscard]] const QString& noticeDetail() const { return noticeDetail_; }
  /// After Notice::ChangedOnDisk, this chooses the editor's version: the next save replaces the other.
  void dismissNotice();

 signals:
  /// The title, whether it is modified, or the notice.
  void stateChanged();

 private:
  using Stamp = std::pair<QDateTime, qint64>;

  void setNotice(Notice notice, const QString& detail = {});
  void replaceEffect(const QString& text, const EffectDesc& effect);
  void autosave();
  void watch();
  void checkDisk();

  Document document_;
  QByteArray bytesOnDisk_;
  bool hasComments_;
  Notice notice_ = Notice::None;
  QString noticeDetail_;
  std::unique_ptr<Autosave> autosave_;
  std::map<QString, Stamp> assets_;
  QFileSystemWatcher watcher_;
  QTimer autosaveTimer_, diskTimer_;
};

}  // namespace motes::editor
