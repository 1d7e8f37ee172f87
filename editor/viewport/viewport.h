// Shows the preview on the stage, and lets the mouse steer the camera and the gizmos.
#pragma once

#include <QElapsedTimer>
#include <QOffscreenSurface>
#include <QTimer>
#include <QWidget>
#include <atomic>
#include <map>
#include <memory>

#include "document/background.h"
#include "preview/canvas.h"
#include "preview/orbit_camera.h"
#include "preview/preview.h"
#include "viewport/gizmo.h"
#include "viewport/paint_brush.h"
#include "viewport/point_handles.h"

namespace motes::editor {

class SlowDrawBar;
struct FramingSurvey;

/// Draws on another thread and shows the finished picture. A QOpenGLWidget would draw on the
/// window's thread, where a heavy effect or a shader being compiled would hold up every other panel.
class Viewport : public QWidget {
  Q_OBJECT

 public:
  struct Display {
    stage::ViewOptions stage{};
    bool bounds = false, gizmos = true, stats = true;
    bool wipes = false;  ///< Two versions that are compared lie over one another, and not side by side.
  };

  Viewport();
  ~Viewport() override;

  /// Each preview keeps a camera of its own. One that is new takes the view that its file last had, or is framed.
  void setPreview(Preview* preview);
  [[nodiscard]] const Display& display() const { return display_; }
  void setDisplay(const Display& display);
  void setTool(Gizmo::Tool tool);
  [[nodiscard]] const Gizmo& gizmo() const { return gizmo_; }

  /// While the brush is on, it takes the left button from the gizmos.
  [[nodiscard]] PaintBrush& brush() { return brush_; }
  [[nodiscard]] const OrbitCamera& camera() const { return camera_; }
  void setCamera(const OrbitCamera& camera);
  /// For positions within the effect, which its `scale` multiplies and a bone may carry.
  [[nodiscard]] Projector projector() const;
  /// Fills the view with what the effect does in its first seconds, without what is muted.
  void frameEffect();
  [[nodiscard]] bool isFraming() const { return isFraming_; }
  [[nodiscard]] bool isFlying() const { return flight_.has_value(); }
  void setFlying(bool flying);

  [[nodiscard]] const QImage& picture() const { return picture_.image; }
  /// Of the version that it is compared with. Null if there is none.
  [[nodiscard]] const QImage& otherPicture() const { return otherPicture_.image; }
  /// Where the document's own version ends and the other begins.
  [[nodiscard]] int dividerX() const;
  /// Whether a newer picture is on its way.
  [[nodiscard]] bool isDrawing() const { return drawing_ != nullptr; }
  /// The lines of the overlay: time, particles, pool size, instances, draw calls and frame time; then the overdraw and
  /// a grid's.
  [[nodiscard]] QList<std::pair<QString, QString>> stats() const;

 signals:
  void cameraChanged();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  /// What the other thread gives for one frame.
  struct Drawn {
    Picture picture{}, other{};
    std::optional<DrawCost> cost{};
  };

  // In viewport_camera.cpp.
  void restoreCamera();
  void showCamera(const OrbitCamera& camera);
  void rememberCamera();
  void applyCamera();
  void fly();
  void showFraming(const FramingSurvey& survey, bool hasGrids);
  [[nodiscard]] bool isSideBySide() const;
  /// Of one version's picture.
  [[nodiscard]] QSize viewSize() const;
  /// Side by side, the camera stands this many times as far back, so that half the width shows what the whole did.
  [[nodiscard]] float standBack() const;
  [[nodiscard]] Camera worldCamera() const;

  // In viewport_drawing.cpp.
  void draw();
  void showPictures(Drawn drawn);
  /// What is being drawn is no longer wanted, so it is given up if it is slow.
  void outdatePicture();
  void stopDrawing();
  void reportProblems(const Frame& frame);
  void paintOverlay(QPainter& painter) const;
  void paintComparison(QPainter& painter) const;

  [[nodiscard]] bool isOnDivider(QPointF pixel) const;
  void facePlane();
  void turnBrush(const QWheelEvent& wheel);
  [[nodiscard]] bool showsGizmos() const { return display_.gizmos && !brush_.settings().isOn; }

  [[nodiscard]] Projector worldProjector() const;
  [[nodiscard]] Projector inEffect(const Projector& ofWorld) const;
  void refreshGizmo();

  Preview* preview_ = nullptr;
  std::unique_ptr<QObject> connections_;

  Display display_;
  Gizmo gizmo_;
  PointHandles pointHandles_;
  PaintBrush brush_;
  std::size_t gridCount_ = 0;
  int wheelRest_ = 0;  ///< The remainder of a wheel notch, which a touchpad sends in many parts.

  bool areAssetsStale_ = false;

  OrbitCamera camera_;
  std::map<const Preview*, OrbitCamera> cameras_;
  /// Those that the user has moved. A view that was only framed is framed afresh when its file is next opened.
  std::set<const Preview*> chosenCameras_;
  QTimer rememberTimer_;

  std::optional<FlyAround> flight_;
  QTimer flightTimer_;
  QElapsedTimer sinceTakeOff_;

  QPointF pressedAt_, lastPixel_;
  bool hasDragged_ = false;

  double wipe_ = 0.5;  ///< The share of the width that shows the document's own version.
  bool isWiping_ = false;

  Picture picture_, otherPicture_;
  // What the picture shows, for the lines that are drawn over it.
  std::optional<stage::Scenery> scenery_;
  double pictureTime_ = 0;
  double frameMs_ = 0;
  QElapsedTimer sincePicture_;
  bool isPictureStale_ = false;
  std::shared_ptr<const Frame> drawing_;  ///< What the other thread is drawing, if anything.
  bool isDrawingForeign_ = false;         ///< It is a frame of the tab that was in front before.
  std::atomic<bool> isDrawingOutdated_ = false;
  bool isStopped_ = false;  ///< The user gave up on a slow picture, and nothing has changed since.
  SlowDrawBar* slowDraw_;
  QOffscreenSurface surface_;
  std::unique_ptr<Canvas> canvas_;  ///< Only the other thread touches it.
  Background drawer_;

  bool isFraming_ = false;
  Background framer_;
};

}  // namespace motes::editor
