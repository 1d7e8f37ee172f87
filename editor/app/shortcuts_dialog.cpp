#include "app/shortcuts_dialog.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMainWindow>
#include <QMenuBar>
#include <QTextBrowser>

#include "theme/theme.h"

namespace motes::editor {
namespace {

using Rows = QList<std::pair<QString, QString>>;

void addKeys(const QMenu& menu, Rows& rows) {
  for (const QAction* action : menu.actions()) {
    if (action->menu()) addKeys(*action->menu(), rows);
    if (action->shortcut().isEmpty()) continue;
    rows.append({action->iconText().remove("…"), action->shortcut().toString(QKeySequence::NativeText)});
  }
}

QString section(const QString& title, const Rows& rows) {
  QString html = QString("<tr><td colspan=2 style='padding-top:12px'><b>%1</b></td></tr>").arg(title);
  for (const auto& [what, how] : rows) {
    html += QString("<tr><td width=210 style='color:%1'>%2</td><td>%3</td></tr>")
                .arg(theme::kDimText.name(), what.toHtmlEscaped(), how.toHtmlEscaped());
  }
  return rows.isEmpty() ? QString() : html;
}

QString gestures() {
  const auto tr = [](const char* text) { return QObject::tr(text); };
  return section(tr("In the viewport"),
                 {{tr("Orbit"), tr("Drag")},
                  {tr("Pan"), tr("Middle drag, or Shift and drag")},
                  {tr("Zoom"), tr("Wheel")},
                  {tr("Select an emitter or collider"), tr("Click its ring; with Shift, several")},
                  {tr("Snap a gizmo"), tr("Hold Ctrl")},
                  {tr("Cancel a gizmo's drag"), tr("Esc")},
                  {tr("Play or pause"), tr("Space")}}) +
         section(tr("With the brush"), {{tr("Paint, or erase"), tr("Drag, or Ctrl and drag")},
                                        {tr("Change its width"), tr("Ctrl and wheel")},
                                        {tr("Move the plane"), tr("Shift and wheel, or drag its knob")},
                                        {tr("Orbit"), tr("Right drag")},
                                        {tr("Cancel a stroke"), tr("Esc")}}) +
         section(tr("In the timeline"), {{tr("Scrub"), tr("Drag on the ruler")},
                                         {tr("Select several"), tr("Ctrl or Shift, and click names")},
                                         {tr("Set a loop range"), tr("Shift and drag on the ruler")},
                                         {tr("Zoom"), tr("Ctrl and wheel")},
                                         {tr("Pan"), tr("Middle drag, or Shift and wheel")},
                                         {tr("Fit to the effect"), tr("F")}}) +
         section(tr("In the graph"), {{tr("Add a node"), tr("Space, or right-click")},
                                      {tr("Edit, or switch off, the selection"), tr("E, M")},
                                      {tr("Copy a node or a row"), tr("Ctrl and drag")},
                                      {tr("Collapse or expand"), tr("C")},
                                      {tr("Change the order"), tr("Ctrl+Up, Ctrl+Down")},
                                      {tr("Frame all, or the selection"), tr("A, F")},
                                      {tr("Pan"), tr("Middle drag")},
                                      {tr("Zoom"), tr("Wheel")}});
}

}  // namespace

void showShortcuts(QMainWindow& window) {
  QString html = gestures();
  for (const QAction* title : window.menuBar()->actions()) {
    Rows rows;
    addKeys(*title->menu(), rows);
    html += section(title->iconText(), rows);
  }
  QDialog dialog(&window);
  dialog.setWindowTitle(QObject::tr("Keys and Mouse"));
  dialog.resize(500, 600);
  auto* text = new QTextBrowser;
  text->setFrameShape(QFrame::NoFrame);
  text->setHtml("<table cellpadding=3 style='margin-left:8px'>" + html + "</table>");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  auto* layout = new QVBoxLayout(&dialog);
  layout->addWidget(text);
  layout->addWidget(buttons);
  dialog.exec();
}

}  // namespace motes::editor
