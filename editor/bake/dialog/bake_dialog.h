// File > Bake: the settings, a preview of the frames that they give, and the bake itself.
#pragma once

#include <QDialog>
#include <QOffscreenSurface>
#include <QTimer>

#include "bake/bake.h"
#include "document/background.h"
#include "preview/simulation.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace motes::editor {

class BakeForm;
class BakePreview;
class Preview;
struct OrbitCamera;

/// Bakes what a preview plays, with its seed and parameters. It returns when the dialog has been closed.
void showBakeDialog(Preview& preview, const OrbitCamera& viewport, QWidget& window);

class BakeDialog : public QDialog {
  Q_OBJECT

 public:
  /// `name` is offered for the files.
  BakeDialog(Scene scene, const OrbitCamera& viewport, QString name, QWidget* parent = nullptr,
             const Catalog& catalog = builtinCatalog());

  [[nodiscard]] bool isBaking() const { return isBaking_; }
  /// Cancels a bake, if there is one. Otherwise it closes.
  void reject() override;

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  using Work = std::function<bake::Outcome(const gl::GetProcAddress&, const bake::Monitor&, const Background::Job&)>;

  void layOut();
  [[nodiscard]] bake::Settings settings() const;
  /// Runs `work` on the worker thread with an OpenGL context, and then `finish` on the window's thread.
  void run(Work work, std::function<void(const bake::Outcome&)> finish);
  void refreshPreview();
  /// Empty if the user backs out.
  QString chooseOutput(bake::Format format);
  void chooseAndBake();
  void startBake(const bake::Settings& chosen);
  void setBaking(bool isBaking);
  void showPlan(const bake::Plan& plan);
  void showProgress(const bake::Progress& progress);
  void showDiagnostics(const std::vector<Diagnostic>& diagnostics, bool namesFiles);

  const Catalog& catalog_;
  Scene scene_;
  QString name_;
  BakeForm* form_;
  BakePreview* preview_;
  QLabel *summary_, *problems_, *status_;
  QProgressBar* progress_;
  QPushButton *bakeButton_, *closeButton_;
  QTimer afterEdit_;
  bool isBaking_ = false;
  /// A bake is stopped by this and not by cancelling its job, so that its outcome is still delivered.
  std::atomic<bool> stopsBake_ = false;
  QOffscreenSurface surface_;
  Background worker_;
};

}  // namespace motes::editor
