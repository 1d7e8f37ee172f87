// What the File menu does, with the questions and complaints that go with it.
#pragma once

#include <QCoreApplication>
#include <QStringList>

class QWidget;

namespace motes::files {
struct Bundle;
}

namespace motes::editor {

class DocumentFile;
class Workspace;
struct LibraryEntry;
struct OpenedEffect;

/// A command that returns bool gives false if it failed or the user backed out.
class FileCommands {
  Q_DECLARE_TR_FUNCTIONS(FileCommands)

 public:
  FileCommands(Workspace& workspace, QWidget& window) : workspace_(workspace), window_(window) {}

  void chooseAndOpen();
  /// Goes to the file's tab if it is open already. An effect from another tool is imported first.
  bool open(const QString& path);
  /// Opens the effect as a new one that has no file.
  bool openCopy(const QString& path);
  /// Reopens the unsaved edits of editors that have died.
  void recover();
  bool save();
  bool saveAs();
  void revert();
  /// Asks for a name, writes an effect there that only links the current one, and opens it.
  void makeVariant();
  void exportCurrent();
  /// Writes the effect as it now is into a web page.
  void shareCurrent();
  bool close(int index);
  /// Asks about each tab that has unsaved edits.
  bool confirmQuit();

  void addEmitters(const LibraryEntry& entry);
  bool saveTemplate();
  /// Opens effects, and gives pictures and models to the selected emitter.
  void drop(const QStringList& paths);
  static bool canDrop(const QString& path);

  /// The latest first.
  static QStringList recentFiles();
  static void clearRecentFiles();

 private:
  [[nodiscard]] DocumentFile& current() const;
  bool importAndOpen(const QString& path);
  bool write(const QString& path);
  /// If the export takes in files from outside the effect's folder, names them and asks.
  bool confirmOutsideFiles(const files::Bundle& bundle);
  bool confirmClose(int index);
  OpenedEffect read(const QString& path);
  void complain(const QString& what, const QString& why);

  Workspace& workspace_;
  QWidget& window_;
};

}  // namespace motes::editor
