#include "widgets/replace_prompt.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

#include "document/storage.h"

namespace motes::editor {

bool confirm(QWidget& parent, const QString& question, const QString& detail, const QString& verb) {
  QMessageBox box(QMessageBox::Warning, QObject::tr("Motes"), question, QMessageBox::Ok | QMessageBox::Cancel, &parent);
  box.setTextFormat(Qt::PlainText);
  box.setInformativeText(detail);
  box.button(QMessageBox::Ok)->setText(verb);
  box.setDefaultButton(QMessageBox::Cancel);
  return box.exec() == QMessageBox::Ok;
}

bool agreesToForce(const files::WriteError& error, QWidget& parent) {
  const QString question = error.diagnostics.size() == 1
                               ? QObject::tr("This would replace a file that may be somebody's work.")
                               : QObject::tr("This would replace files that may be somebody's work.");
  const QString detail = describeFiles(error) + QObject::tr("\n\nTo lose nothing, cancel and choose another name.");
  return error.canForce && confirm(parent, question, detail, QObject::tr("Replace Anyway"));
}

QString askForNewEffect(QWidget& parent, const QString& title, const QString& suggested) {
  QFileDialog dialog(&parent, title, suggested, QObject::tr("Effects (*.json)"));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setOption(QFileDialog::DontConfirmOverwrite);
  dialog.setDefaultSuffix("json");
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().constFirst() : QString();
}

}  // namespace motes::editor
