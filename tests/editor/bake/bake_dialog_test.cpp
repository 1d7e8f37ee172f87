#include "bake/dialog/bake_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QSettings>

#include "bake/dialog/bake_form.h"
#include "bake/dialog/bake_preview.h"
#include "editor/app/window_fixture.h"

namespace motes::editor {
namespace {

constexpr const char* kGlow = R"({"motes": 1, "parameters": {"life": {"type": "float", "default": 1}},
  "emitters": [{"name": "glow", "spawners": [{"type": "burst", "count": 1}],
    "initial": {"lifetime": {"param": "life"}, "size": 1, "color": [1, 0, 0]},
    "renderers": [{"type": "sprite", "blend": "additive"}]}]})";

class BakeWindow : public WindowTest {
 protected:
  void open() {
    QSettings().setValue("bake/size", 32);
    start(kGlow);
    Scene scene = *preview().scene();
    scene.parameters["life"] = 0.2F;
    dialog = new BakeDialog(scene, {}, "glow", window.get());
    dialog->show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(dialog));
    ASSERT_TRUE(eventually([&] { return part<BakePreview>()->isPlaying(); }));
  }

  template <class Widget>
  [[nodiscard]] Widget* part(const char* name = nullptr) const {
    return dialog->findChild<Widget*>(name);
  }
  [[nodiscard]] bool comesToSay(const char* label, const QString& words) const {
    return eventually([&] { return part<QLabel>(label)->text().contains(words); });
  }
  void type(const char* field, const QString& text) const {
    part<NumberField>(field)->setFocus(Qt::TabFocusReason);
    part<NumberField>(field)->selectAll();
    QTest::keyClicks(part<NumberField>(field), text);
    QTest::keyClick(part<NumberField>(field), Qt::Key_Return);
  }
  [[nodiscard]] QStringList listing() const {
    return QDir(folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
  }

  BakeDialog* dialog = nullptr;
};

TEST_F(BakeWindow, OpensFromTheFileMenu) {
  start(kGlow);
  expectDialog([](QWidget* shown) { dynamic_cast<BakeDialog&>(*shown).reject(); });
  press(Qt::CTRL | Qt::Key_B);
}

TEST_F(BakeWindow, PreviewsWhatItWillWrite) {
  open();
  EXPECT_TRUE(comesToSay("summary", "6 frames of 32 × 32, on a sheet of 96 × 64"));
  EXPECT_EQ(part<NumberField>("to")->value(), 0.2);
  EXPECT_TRUE(comesToSay("problems", "additive light"));
  part<QComboBox>("backdrop")->setCurrentText("Over white");
  const auto middle = [&] { return part<BakePreview>()->picture().pixelColor(16, 16); };
  EXPECT_LT(middle().green(), 60);

  part<QComboBox>("alpha")->setCurrentText("Premultiplied");
  EXPECT_TRUE(eventually([&] { return middle() == Qt::white && part<QLabel>("problems")->text().isEmpty(); }));
  type("frames", "4");
  EXPECT_TRUE(comesToSay("summary", "4 frames"));

  expectFileDialog(path("sheet"));
  part<QPushButton>("bake")->click();
  ASSERT_TRUE(comesToSay("status", "Wrote"));
  EXPECT_EQ(QImage(path("sheet.png")).size(), QSize(64, 64));
  EXPECT_TRUE(readBytes(path("sheet.json")).contains(R"("premultipliedAlpha": true)"));

  expectFileDialog(path("sheet.png"));
  expectMessage("already there", QMessageBox::Cancel);
  part<QPushButton>("bake")->click();
  EXPECT_FALSE(dialog->isBaking());
}

TEST_F(BakeWindow, AsksBeforeReplacingASideFileThatNoBakeMade) {
  open();
  const QByteArray atlas = R"({"frames": {}, "meta": {"app": "another packer"}})";
  writeBytes(path("sheet.json"), atlas);
  expectFileDialog(path("sheet"));
  expectMessage("sheet.json", QMessageBox::Cancel);
  part<QPushButton>("bake")->click();
  ASSERT_TRUE(comesToSay("status", "Nothing was written"));
  EXPECT_EQ(listing(), QStringList({"effect.json", "sheet.json"}));
  EXPECT_EQ(readBytes(path("sheet.json")), atlas);

  expectFileDialog(path("sheet"));
  expectMessage("sheet.json", QMessageBox::Ok);
  part<QPushButton>("bake")->click();
  ASSERT_TRUE(comesToSay("status", "Wrote"));
  EXPECT_NE(readBytes(path("sheet.json")), atlas);
}

TEST_F(BakeWindow, TakesItsCameraFromTheViewport) {
  const OrbitCamera viewport{.target = {1, 2, 0}, .pitch = 0, .distance = 5};
  const BakeForm form(viewport);
  EXPECT_FALSE(form.settings().hasOwnCamera());
  form.findChild<QComboBox*>("camera")->setCurrentText("As the viewport");
  EXPECT_EQ(form.settings().eyes, (std::vector<Vec3>{{1, 2, 5}}));
  EXPECT_EQ(form.settings().targets, (std::vector<Vec3>{{1, 2, 0}}));
  form.findChild<QComboBox*>("camera")->setCurrentText("Fly around, from the viewport");
  const std::vector<Vec3> path = form.settings().eyes;
  EXPECT_EQ(path.front(), path.back());
  EXPECT_LT(path[path.size() / 2].z, -3);
}

TEST_F(BakeWindow, SaysWhyItCannotBake) {
  open();
  type("from", "3");
  EXPECT_TRUE(comesToSay("problems", "nothing to bake"));
  EXPECT_FALSE(part<QPushButton>("bake")->isEnabled());
  type("from", "0.1");
  EXPECT_TRUE(comesToSay("summary", "3 frames"));
  EXPECT_TRUE(part<QPushButton>("bake")->isEnabled());
}

TEST_F(BakeWindow, EscapeCancelsABakeAndLeavesNothing) {
  open();
  part<QComboBox>("format")->setCurrentText("PNG sequence");
  EXPECT_TRUE(part<NumberField>("columns")->parentWidget()->isHidden());
  type("frames", "10000");
  const QStringList before = listing();
  expectFileDialog(path("glow.png"));
  part<QPushButton>("bake")->click();
  ASSERT_TRUE(comesToSay("status", "of 10000"));
  QTest::keyClick(dialog, Qt::Key_Escape);
  ASSERT_TRUE(comesToSay("status", "Cancelled"));
  EXPECT_TRUE(dialog->isVisible());
  EXPECT_EQ(listing(), before);
}

}  // namespace
}  // namespace motes::editor
