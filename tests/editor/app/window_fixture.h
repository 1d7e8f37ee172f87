// The real main window, driven as a user drives it.
#pragma once

#include <gtest/gtest.h>

#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>
#include <deque>
#include <functional>
#include <memory>

#include "app/main_window.h"
#include "app/workspace.h"

namespace motes::editor {

inline constexpr const char* kTwoEmitters = R"({
  "motes": 1,
  "emitters": [
    {
      "name": "jet",
      "duration": 2,
      "spawners": [{"type": "rate", "rate": 100}, {"type": "burst", "count": 50, "time": 0.5, "cycles": 2, "interval": 1}],
      "shape": {"type": "box", "size": [1, 0.5, 1]},
      "initial": {"lifetime": 1, "size": 0.2, "color": [1, 0, 0], "speed": 2, "spread": 30},
      "modules": [{"type": "gravity", "acceleration": [0, -1, 0]}],
      "events": [{"on": "death", "emitter": "puff"}],
      "renderers": [{"type": "sprite"}]
    },
    {"name": "puff", "initial": {"lifetime": 0.5, "color": [0, 1, 0]}, "renderers": [{"type": "sprite"}]}
  ]
})";

QByteArray readBytes(const QString& path);
void writeBytes(const QString& path, const QByteArray& bytes);
/// Runs the event loop until the condition holds. The limit is there only to end a test that has failed.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);
void dragMouse(QWidget* widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton);
void turnWheel(QWidget* widget, QPointF at, int notches, Qt::KeyboardModifiers modifiers = {});

class WindowTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Shows a window on these files.
  void launch(const QStringList& paths);
  /// Writes "effect.json" as the editor would save it, and shows it, paused at the start and framed.
  void start(const QByteArray& json = kTwoEmitters);
  /// Waits until the preview shows all that has been done.
  void settle();
  /// What the viewport then shows.
  QImage picture();

  [[nodiscard]] QString path(const QString& name = "effect.json") const { return folder.filePath(name); }
  [[nodiscard]] DocumentFile& file() const { return *window->workspace().current()->file; }
  [[nodiscard]] Document& document() const { return file().document(); }
  [[nodiscard]] Preview& preview() const { return window->workspace().current()->preview; }
  [[nodiscard]] const EmitterDesc& emitter(int index = 0) const { return document().effect().emitters.at(index); }
  /// A constant of a block, or its default.
  [[nodiscard]] double number(const Block& block, const char* property, int part = 0) const;

  template <class Widget>
  [[nodiscard]] Widget* find(const char* name = nullptr) const {
    for (QObject* child : window->findChildren<QObject*>(name)) {
      if (auto* found = dynamic_cast<Widget*>(child)) return found;
    }
    throw std::runtime_error(std::string("the window has no ") + (name ? name : typeid(Widget).name()));
  }

  void press(QKeyCombination keys);
  /// Clicks an action's toolbar button or, where it has none, its entry in a menu.
  void click(const char* action);
  void goTo(const QString& seconds);
  void drop(const QString& droppedFile);

  // Each queues the answer to the next dialog. A dialog that has none, or an answer that has no dialog, is a failure.
  void expectDialog(std::function<void(QWidget*)> answer);
  void expectMessage(const QString& words, QMessageBox::StandardButton button);
  void expectFileDialog(const QString& chosen);

  QTemporaryDir folder;
  std::unique_ptr<MainWindow> window;

 private:
  void answerDialog();

  std::deque<std::function<void(QWidget*)>> answers_;
  QTimer answerer_;
};

}  // namespace motes::editor
