#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "editor/app/window_fixture.h"

namespace motes::editor {
namespace {

constexpr const char* kFallingPex = R"(<particleEmitterConfig>
  <texture name="missing.png"/><maxParticles value="11"/><particleLifeSpan value="2"/><gravity x="0" y="300"/>
  <startParticleSize value="10"/><blendFuncSource value="770"/><blendFuncDestination value="1"/>
</particleEmitterConfig>)";

class Importing : public WindowTest {
 protected:
  static void pressImport(QWidget* dialog) {
    QTest::mouseClick(dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok), Qt::LeftButton);
  }
};

TEST_F(Importing, ADroppedFileIsKnownByItsContentAndOpensConverted) {
  start();
  writeBytes(path("effect.xml"), kFallingPex);
  expectDialog([](QWidget* dialog) {
    EXPECT_TRUE(dialog->findChild<QPlainTextEdit*>("importReport")->toPlainText().contains("missing.png"));
    dialog->findChild<QCheckBox*>("importFlip")->setChecked(true);
    pressImport(dialog);
  });
  drop(path("effect.xml"));
  ASSERT_TRUE(eventually([&] { return window->workspace().count() == 2; }));
  EXPECT_EQ(document().path(), path("effect-2.json")) << "effect.json is taken";
  EXPECT_EQ(number(emitter().modules.at(0), "acceleration", 1), 3);
  EXPECT_FALSE(file().isModified());
}

TEST_F(Importing, AnEffekseerEffectCanBeGivenTheFolderThatHoldsItsTextures) {
  start();
  ASSERT_TRUE(QDir(folder.path()).mkdir("effects"));
  QImage picture(2, 2, QImage::Format_RGB32);
  picture.fill(Qt::red);
  ASSERT_TRUE(picture.save(path("spark.png")));
  writeBytes(path("effects/hit.efkproj"),
             "<EffekseerProject><Root><Children><Node><Name>flash</Name><RendererCommonValues><ColorTexture>"
             "../spark.png</ColorTexture></RendererCommonValues></Node></Children></Root><Version>3</Version>"
             "</EffekseerProject>");
  expectDialog([](QWidget* dialog) {
    const auto* report = dialog->findChild<QPlainTextEdit*>("importReport");
    EXPECT_TRUE(report->toPlainText().contains("outside the effect's folder"));
    dialog->findChild<QComboBox*>("importRoot")->setCurrentIndex(1);
    EXPECT_EQ(report->toPlainText(), "Everything converts.");
    pressImport(dialog);
  });
  drop(path("effects/hit.efkproj"));
  ASSERT_TRUE(eventually([&] { return window->workspace().count() == 2; }));
  EXPECT_EQ(emitter().name(), "flash");
  EXPECT_TRUE(QFileInfo::exists(path("effects/spark.png")));
}

TEST_F(Importing, BackingOutOrAFailedWriteLeavesNothing) {
  start();
  writeBytes(path("snow.pex"), kFallingPex);
  const QStringList before = QDir(folder.path()).entryList();
  expectDialog([&](QWidget* dialog) {
    dialog->findChild<QLineEdit*>("importTarget")->setText(path("nowhere/snow.json"));
    pressImport(dialog);
    EXPECT_TRUE(dialog->isVisible());
    EXPECT_TRUE(dialog->findChild<QPlainTextEdit*>("importReport")->toPlainText().contains("folder doesn't exist"));
  });
  drop(path("snow.pex"));
  EXPECT_EQ(window->workspace().count(), 1);
  EXPECT_EQ(QDir(folder.path()).entryList(), before);
}

TEST_F(Importing, AFileThatIsCutShortSaysSo) {
  start();
  writeBytes(path("cut.pex"), QByteArray(kFallingPex).left(90));
  expectMessage("cut short", QMessageBox::Ok);
  drop(path("cut.pex"));
  EXPECT_EQ(window->workspace().count(), 1);
}

}  // namespace
}  // namespace motes::editor
