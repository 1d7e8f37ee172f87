// File > Export for a Game, and Share as a Web Page.
#include <QApplication>
#include <QDesktopServices>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QStatusTipEvent>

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

void FileCommands::exportCurrent() {
  Document& document = current().document();
  document.waitUntilCompiled();
  if (document.isBroken()) {
    return complain(tr("The effect has errors, so no game could load it."), tr("The Problems panel lists them."));
  }
  const Result<files::Bundle> bundle =
      files::gather(document.effect(), document.catalog(), document.folder().toStdString());
  if (!bundle) return complain(tr("The effect was not exported."), describeFiles(bundle.error()));
  if (!confirmOutsideFiles(*bundle)) return;
  const QString name = document.path().isEmpty() ? "effect" : QFileInfo(document.path()).completeBaseName();
  const QString last = QSettings().value("files/exportFolder", QDir::homePath()).toString();
  QFileDialog dialog(&window_, tr("Export: Choose Where to Put the Folder “%1”").arg(name), last);
  dialog.setFileMode(QFileDialog::Directory);
  dialog.setOption(QFileDialog::ShowDirsOnly);
  dialog.setLabelText(QFileDialog::Accept, tr("Export Here"));
  if (dialog.exec() != QDialog::Accepted) return;
  const QString parent = dialog.selectedFiles().constFirst();
  const QString target = QDir(parent).filePath(name);
  const QString path = QDir(target).filePath(name + ".json");
  if (workspace_.indexOf(path) >= 0) {
    return complain(tr("Exporting there would replace “%1”, which you are editing.").arg(name + ".json"),
                    tr("Choose another folder."));
  }
  QSettings().setValue("files/exportFolder", parent);
  const auto attempt = [&](bool force) {
    return files::exportBundle(*bundle, path.toStdString(), document.path().toStdString(), force);
  };
  std::optional<files::WriteError> error = attempt(false);
  if (error && error->canForce) {
    if (!agreesToForce(*error, window_)) return;
    error = attempt(true);
  }
  if (error) return complain(tr("The effect was not exported."), describeFiles(*error));
  QStatusTipEvent done(tr("Exported to %1").arg(QDir::toNativeSeparators(target)));
  QCoreApplication::sendEvent(&window_, &done);
}

bool FileCommands::confirmOutsideFiles(const files::Bundle& bundle) {
  // An effect that was never saved has no folder, so all of its files are from elsewhere.
  const bool hasFolder = !current().document().path().isEmpty();
  QStringList outside;
  for (const files::Bundle::Asset& asset : bundle.assets) {
    if (asset.isOutside || !hasFolder) outside.append(QDir::toNativeSeparators(QString::fromStdString(asset.source)));
  }
  outside.removeDuplicates();
  return outside.isEmpty() ||
         confirm(window_, tr("This takes in files from outside the effect's folder. Whoever gets it will have copies."),
                 outside.join('\n'), tr("Include Them"));
}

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
