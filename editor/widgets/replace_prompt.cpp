#include "widgets/replace_prompt.h"

#include <QMessageBox>
#include <QPushButton>

#include "document/storage.h"

namespace motes::editor {

bool agreesToForce(const files::WriteError& error, QWidget& parent) {
  if (!error.canForce) return false;
  QMessageBox box(QMessageBox::Warning, QObject::tr("Motes"),
                  error.diagnostics.size() == 1 ? QObject::tr("This would replace a file that may be somebody's work.")
                                                : QObject::tr("This would replace files that may be somebody's work."),
                  QMessageBox::Ok | QMessageBox::Cancel, &parent);
  box.setTextFormat(Qt::PlainText);
  box.setInformativeText(describeFiles(error) + QObject::tr("\n\nTo lose nothing, cancel and choose another name."));
  box.button(QMessageBox::Ok)->setText(QObject::tr("Replace Anyway"));
  box.setDefaultButton(QMessageBox::Cancel);
  return box.exec() == QMessageBox::Ok;
}

}  // namespace motes::editor
