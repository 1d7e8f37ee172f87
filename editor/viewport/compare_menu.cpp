#include "viewport/compare_menu.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QMessageBox>
#include <QTime>

#include "authoring/any_world.h"
#include "document/document.h"
#include "document/storage.h"
#include "viewport/viewport.h"
#include "widgets/actions.h"

namespace motes::editor {

CompareMenu::CompareMenu(Viewport& viewport, QWidget* parent) : QMenu(tr("Compare"), parent), viewport_(viewport) {
  QAction* now =
      editor::addAction(*this, {"compareWithNow", tr("Pin This Version")}, [this](bool) { compareWithNow(); });
  QAction* saved = editor::addAction(*this, {"compareWithSaved", tr("With the Saved File")},
                                     [this](bool) { compareWithFile(preview_->document().path(), tr("Saved")); });
  editor::addAction(*this, {"compareWithFile", tr("With Another Effect…")}, [this](bool) {
    const QString path = QFileDialog::getOpenFileName(&viewport_, tr("Compare With"), preview_->document().folder(),
                                                      tr("Effects (*.json)"));
    if (!path.isEmpty()) compareWithFile(path, QFileInfo(path).fileName());
  });
  addSeparator();
  auto* layouts = new QActionGroup(this);
  for (const bool wipes : {false, true}) {
    const ActionSpec spec{
        wipes ? "compareByWipe" : "compareSideBySide", wipes ? tr("By a Wipe") : tr("Side by Side"), "", {}, true};
    layouts->addAction(editor::addAction(*this, spec, [this, wipes](bool) {
      Viewport::Display display = viewport_.display();
      display.wipes = wipes;
      viewport_.setDisplay(display);
    }));
  }
  layouts->actions().constFirst()->setChecked(true);
  addSeparator();
  QAction* stop = editor::addAction(*this, {"stopComparing", tr("Stop Comparing")},
                                    [this](bool) { preview_->compareWith(std::nullopt); });
  connect(this, &QMenu::aboutToShow, this, [this, now, saved, stop] {
    now->setEnabled(preview_->document().compiled().has_value());
    saved->setEnabled(!preview_->document().path().isEmpty());
    stop->setEnabled(preview_->comparedWith().has_value());
  });
}

void CompareMenu::setPreview(Preview* preview) { preview_ = preview; }

void CompareMenu::compareWithNow() {
  Document& document = preview_->document();
  document.waitUntilCompiled();
  const QString title = tr("Pinned at %1").arg(QLocale().toString(QTime::currentTime(), "HH:mm"));
  if (!document.compiled()) return;
  // Anew, since a model may come on to the stage later. With errors, it is the last good version that is in view.
  const Result<Effect> effect =
      authoring::compileForAnyWorld(document.effect(), document.catalog(), document.compiled()->path());
  preview_->compareWith({{title, effect ? *effect : *document.compiled()}});
}

void CompareMenu::compareWithFile(const QString& path, const QString& title) {
  const Catalog& catalog = preview_->document().catalog();
  const OpenedEffect opened = openEffect(catalog, path);
  QString error = opened.error;
  if (opened.effect) {
    const Result<Effect> effect = authoring::compileForAnyWorld(*opened.effect, catalog, path.toStdString());
    if (effect) return preview_->compareWith({{title, *effect}});
    error = describeFiles(effect.error());
  }
  QMessageBox box(QMessageBox::Warning, tr("Compare"), tr("That effect can't be played.\n\n%1").arg(error),
                  QMessageBox::Ok, &viewport_);
  box.setTextFormat(Qt::PlainText);
  box.exec();
}

}  // namespace motes::editor
