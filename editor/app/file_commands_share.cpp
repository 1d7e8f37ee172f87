// File > Share as a Web Page.
#include <QApplication>
#include <QDesktopServices>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include "app/file_commands.h"
#include "app/workspace.h"
#include "document/storage.h"
#include "share/page.h"
#include "widgets/replace_prompt.h"

namespace motes::editor {
namespace {

constexpr const char* kFolderKey = "files/shareFolder";

/// Empty if the user backs out.
QString askForPage(QWidget& window, const QString& name) {
  const QDir folder(QSettings().value(kFolderKey, QDir::homePath()).toString());
  QFileDialog dialog(&window, FileCommands::tr("Share as a Web Page"), folder.filePath(name + ".html"),
                     FileCommands::tr("Web pages (*.html)"));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("html");
  // An earlier page is replaced with no question, and anything else gets a better one.
  dialog.setOption(QFileDialog::DontConfirmOverwrite);
  if (dialog.exec() != QDialog::Accepted) return {};
  QString path = dialog.selectedFiles().constFirst();
  QSettings().setValue(kFolderKey, QFileInfo(path).path());
  return path;
}

void offerToOpen(QWidget& window, const QString& path) {
  QMessageBox box(QMessageBox::Information, FileCommands::tr("Motes"),
                  FileCommands::tr("“%1” is ready to send. It plays in a browser, with nothing to install.")
                      .arg(QFileInfo(path).fileName()),
                  QMessageBox::Close, &window);
  box.setTextFormat(Qt::PlainText);
  const QPushButton* open = box.addButton(FileCommands::tr("Open in Browser"), QMessageBox::AcceptRole);
  box.exec();
  if (box.clickedButton() == open) QDesktopServices::openUrl(QUrl::fromLocalFile(path));
}

}  // namespace

void FileCommands::shareCurrent() {
  const auto fail = [this](const Error& error) { complain(tr("The page was not made."), describeFiles(error)); };
  const Result<std::string> player = share::readPlayer();
  if (!player) return fail(player.error());
  Document& document = current().document();
  document.waitUntilCompiled();
  if (document.isBroken()) {
    return complain(tr("The effect has errors, so no page could play it."), tr("The Problems panel lists them."));
  }
  const std::string source = document.path().toStdString();
  QApplication::setOverrideCursor(Qt::WaitCursor);
  Result<files::Bundle> bundle = files::gather(document.effect(), document.catalog(), document.folder().toStdString());
  const Result<share::Exhibit> exhibit = bundle ? share::makeExhibit(std::move(*bundle), source) : bundle.error();
  QApplication::restoreOverrideCursor();
  if (!exhibit) return fail(exhibit.error());
  if (!confirmOutsideFiles(exhibit->bundle)) return;
  const QString path = askForPage(window_, QFileInfo(QString::fromStdString(exhibit->fileName)).completeBaseName());
  if (path.isEmpty()) return;

  const auto attempt = [&](bool force) {
    return share::writePage(*player, {&*exhibit, 1}, exhibit->title, path.toStdString(),
                            source.empty() ? std::vector<std::string>() : std::vector{source}, force);
  };
  std::optional<files::WriteError> error = attempt(false);
  if (error && error->canForce) {
    if (!agreesToForce(*error, window_)) return;
    error = attempt(true);
  }
  error ? fail(*error) : offerToOpen(window_, path);
}

}  // namespace motes::editor
