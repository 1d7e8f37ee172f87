#include "widgets/actions.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

#include "theme/theme.h"

namespace motes::editor {

QAction* addAction(QMenu& menu, const ActionSpec& spec, const std::function<void(bool)>& run) {
  QAction* action = menu.addAction(theme::icon(spec.icon), spec.text);
  action->setObjectName(spec.name);
  action->setCheckable(spec.isCheckable);
  // In a menu, an icon would take the place of the tick.
  action->setIconVisibleInMenu(!spec.isCheckable);
  action->setShortcut(spec.shortcut);
  if (!spec.shortcut.isEmpty()) {
    action->setToolTip(QString("%1  (%2)").arg(action->iconText(), spec.shortcut.toString(QKeySequence::NativeText)));
  }
  QObject::connect(action, &QAction::triggered, &menu, run);
  return action;
}

void addMenuButton(QToolBar& bar, QMenu& menu, const char* icon) {
  auto* button = new QToolButton;
  button->setIcon(theme::icon(icon));
  button->setToolTip(menu.menuAction()->iconText());
  button->setMenu(&menu);
  button->setPopupMode(QToolButton::InstantPopup);
  bar.addWidget(button);
}

void addStretch(QToolBar& bar) {
  auto* stretch = new QWidget;
  stretch->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  bar.addWidget(stretch);
}

}  // namespace motes::editor
