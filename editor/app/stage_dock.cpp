// The Stage panel stays out of sight until one of its commands is used.
#include <QMenu>

#include "app/dock.h"
#include "app/main_window.h"
#include "app/workspace.h"
#include "preview/stage_panel.h"
#include "viewport/viewport_panel.h"

namespace motes::editor {

void MainWindow::addStageDock() {
  auto* panel = new StagePanel;
  followers_.emplace_back([panel](Tab* tab) { panel->setPreview(tab ? &tab->preview : nullptr); });
  stageDock_ = new Dock("stageDock", tr("Stage"), panel, this);
  const auto add = [this](const ActionSpec& spec, const std::function<void()>& run) {
    addCommand(viewport_->stageMenu(), spec, [this, run] {
      bringForward(stageDock_);
      run();
    });
  };
  viewport_->stageMenu().addSeparator();
  add({"stageMannequin", tr("Animated Mannequin")}, [panel] { panel->useMannequin(); });
  add({"stageOpenModel", tr("Your Own Model…")}, [panel] { panel->chooseModel(); });
  add({"stageSettings", tr("Bones and Animation")}, [] {});
}

}  // namespace motes::editor
