#include "editor/app/window_fixture.h"

#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QToolButton>

#include "authoring/model.h"
#include "editor/widgets/input.h"
#include "viewport/viewport.h"

namespace motes::editor {

QByteArray readBytes(const QString& path) {
  QFile file(path);
  EXPECT_TRUE(file.open(QIODevice::ReadOnly)) << path.toStdString();
  return file.readAll();
}

void writeBytes(const QString& path, const QByteArray& bytes) {
  QDir().mkpath(QFileInfo(path).absolutePath());
  EXPECT_EQ(writeAtomically(path, bytes).toStdString(), "");
}

bool eventually(const std::function<bool()>& condition) { return QTest::qWaitFor(condition, input::kPatienceMs); }

void dragMouse(QWidget* widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
  QTest::mousePress(widget, button, modifiers, from.toPoint());
  for (const double share : {0.3, 0.6, 1.0}) {
    const QPointF at = from.toPoint() + (to - from) * share;
    QMouseEvent move(QEvent::MouseMove, at, widget->mapToGlobal(at), Qt::NoButton, button, modifiers);
    QApplication::sendEvent(widget, &move);
  }
  QTest::mouseRelease(widget, button, modifiers, to.toPoint());
}

void turnWheel(QWidget* widget, QPointF at, int notches, Qt::KeyboardModifiers modifiers) {
  QWheelEvent wheel(at, widget->mapToGlobal(at), {}, {0, 120 * notches}, Qt::NoButton, modifiers, Qt::NoScrollPhase,
                    false);
  QApplication::sendEvent(widget, &wheel);
}

void WindowTest::SetUp() {
  QSettings().clear();
  QObject::connect(&answerer_, &QTimer::timeout, [this] { answerDialog(); });
  answerer_.start(10);
}

void WindowTest::TearDown() {
  EXPECT_TRUE(answers_.empty()) << "a dialog that was expected never came";
  window.reset();
}

void WindowTest::launch(const QStringList& paths) {
  window.reset();
  window = std::make_unique<MainWindow>(paths);
  if (!QSettings().contains("window/geometry")) {
    // Small, since OpenGL may be drawing in software.
    window->setWindowState({});
    window->setGeometry(0, 0, 1200, 700);
    find<QAction>("resetLayout")->trigger();
  }
  window->show();
  window->activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowExposed(window.get(), input::kPatienceMs));
}

void WindowTest::start(const QByteArray& json) {
  const OpenedEffect opened = parseEffect(builtinCatalog(), json, path());
  ASSERT_TRUE(opened.effect) << opened.error.toStdString();
  writeBytes(path(), QByteArray::fromStdString(writeEffect(*opened.effect, builtinCatalog())));
  launch({path()});
  preview().setPlaying(false);
  preview().seek(0);
  settle();
}

void WindowTest::settle() {
  document().waitUntilCompiled();
  ASSERT_TRUE(document().compiled()) << document().problems().at(0).diagnostic.message();
  ASSERT_TRUE(eventually([&] { return preview().isSettled() && !find<Viewport>()->isFraming(); }));
}

QImage WindowTest::picture() {
  settle();
  const auto* viewport = find<Viewport>();
  EXPECT_TRUE(eventually([&] { return !viewport->isDrawing(); }));
  EXPECT_FALSE(viewport->picture().isNull()) << "no OpenGL context";
  return viewport->picture();
}

double WindowTest::number(const Block& block, const char* property, int part) const {
  BlockLocation location;
  EXPECT_TRUE(document().find(block.tag, &location));
  return constantOf(builtinCatalog(), block, location.family, property).value().at(part);
}

void WindowTest::press(QKeyCombination keys) {
  // With no window manager, nothing gives the focus back when a dialog closes.
  window->activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(window.get(), input::kPatienceMs));
  QTest::keyClick(window->windowHandle(), keys.key(), keys.keyboardModifiers());
}

void WindowTest::click(const char* action) {
  auto* wanted = find<QAction>(action);
  for (QObject* holder : wanted->associatedObjects()) {
    auto* button = qobject_cast<QToolButton*>(holder);
    if (button && button->isVisible()) return QTest::mouseClick(button, Qt::LeftButton);
  }
  auto* menu = qobject_cast<QMenu*>(wanted->parent());
  menu->popup({300, 100});
  QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(wanted).center());
}

void WindowTest::goTo(const QString& seconds) {
  auto* box = find<QDoubleSpinBox>("time");
  box->selectAll();
  QTest::keyClicks(box, seconds);
  QTest::keyClick(box, Qt::Key_Return);
}

void WindowTest::drop(const QString& droppedFile) {
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(droppedFile)});
  auto* target = find<Viewport>();
  QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(target, &enter);
  QDropEvent release({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
  if (enter.isAccepted()) QApplication::sendEvent(target, &release);
  QApplication::processEvents();
}

void WindowTest::expectDialog(std::function<void(QWidget*)> answer) { answers_.push_back(std::move(answer)); }

void WindowTest::expectMessage(const QString& words, QMessageBox::StandardButton button) {
  expectDialog([words, button](QWidget* dialog) {
    auto* box = qobject_cast<QMessageBox*>(dialog);
    ASSERT_TRUE(box);
    const QString text = box->text() + ' ' + box->informativeText();
    EXPECT_TRUE(text.contains(words)) << text.toStdString();
    ASSERT_TRUE(box->button(button)) << text.toStdString();
    QTest::mouseClick(box->button(button), Qt::LeftButton);
  });
}

void WindowTest::expectFileDialog(const QString& chosen) {
  expectDialog([chosen](QWidget* dialog) {
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    ASSERT_TRUE(name);
    // A file that is selected in the list would win over the name.
    dialog->findChild<QListView*>("listView")->clearSelection();
    name->setText(chosen);
    QTest::keyClick(dialog, Qt::Key_Return);
  });
}

void WindowTest::answerDialog() {
  QWidget* dialog = QApplication::activeModalWidget();
  if (!dialog) return;
  if (answers_.empty()) {
    const auto* box = qobject_cast<QMessageBox*>(dialog);
    ADD_FAILURE() << "unexpected dialog: "
                  << (box ? box->text() + box->informativeText() : dialog->windowTitle()).toStdString();
  } else {
    const auto answer = answers_.front();
    answers_.pop_front();
    answer(dialog);
  }
  if (dialog->isVisible()) dialog->close();
}

}  // namespace motes::editor
