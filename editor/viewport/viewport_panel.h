// The viewport with its toolbar, and the View menu that goes with them.
#pragma once

#include <QWidget>
#include <functional>

#include "viewport/viewport.h"
#include "widgets/actions.h"

namespace motes::editor {

class CompareMenu;

class ViewportPanel : public QWidget {
 public:
  ViewportPanel();

  void setPreview(Preview* preview);
  [[nodiscard]] Viewport& viewport() const { return *viewport_; }
  [[nodiscard]] QMenu& menu() const { return *menu_; }
  /// The part of that menu, and of the toolbar, that says who stands on the stage.
  [[nodiscard]] QMenu& stageMenu() const { return *stageMenu_; }

 private:
  using Display = Viewport::Display;

  void addTools();
  void addCameras();
  void addStage();
  void addBackdrops();
  void addLooks();
  void addDebugViews();
  void changeDisplay(const std::function<void(Display&)>& change);
  /// A switch that is remembered from one run to the next.
  QAction* addSwitch(ActionSpec spec, bool defaultValue, const std::function<void(Display&, bool)>& apply,
                     QMenu* menu = nullptr);

  Viewport* viewport_;
  QToolBar* bar_;
  QMenu *menu_, *stageMenu_ = nullptr;
  CompareMenu* compare_;
};

}  // namespace motes::editor
