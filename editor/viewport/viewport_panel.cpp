#include "viewport/viewport_panel.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QToolBar>

#include "viewport/brush_bar.h"
#include "viewport/compare_menu.h"
#include "widgets/controls.h"

namespace motes::editor {

ViewportPanel::ViewportPanel()
    : viewport_(new Viewport),
      bar_(new QToolBar),
      menu_(new QMenu(tr("&View"), this)),
      compare_(new CompareMenu(*viewport_, menu_)) {
  QVBoxLayout* layout = makeColumn(this, 0);
  layout->addWidget(bar_);
  layout->addWidget(new BrushBar(viewport_->brush()));
  layout->addWidget(viewport_, 1);
  addTools();
  menu_->addSeparator();
  bar_->addSeparator();
  addCameras();
  menu_->addSeparator();
  addStretch(*bar_);
  addStage();
  menu_->addSeparator();
  bar_->addSeparator();
  addDebugViews();
  menu_->addMenu(compare_);
}

void ViewportPanel::setPreview(Preview* preview) {
  viewport_->setPreview(preview);
  compare_->setPreview(preview);
}

void ViewportPanel::changeDisplay(const std::function<void(Display&)>& change) {
  Display display = viewport_->display();
  change(display);
  viewport_->setDisplay(display);
}

QAction* ViewportPanel::addSwitch(ActionSpec spec, bool defaultValue, const std::function<void(Display&, bool)>& apply,
                                  QMenu* menu) {
  const QString key = QString("view/") + spec.name;
  spec.isCheckable = true;
  QAction* action = editor::addAction(menu ? *menu : *menu_, spec, [this, key, apply](bool on) {
    QSettings().setValue(key, on);
    changeDisplay([&](Display& display) { apply(display, on); });
  });
  action->setChecked(QSettings().value(key, defaultValue).toBool());
  changeDisplay([&](Display& display) { apply(display, action->isChecked()); });
  return action;
}

void ViewportPanel::addTools() {
  const std::pair<Gizmo::Tool, ActionSpec> tools[] = {
      {Gizmo::Tool::Move, {"moveTool", tr("Move"), "move", Qt::Key_W, true}},
      {Gizmo::Tool::Turn, {"turnTool", tr("Turn"), "rotate", Qt::Key_E, true}},
      {Gizmo::Tool::Size, {"sizeTool", tr("Size"), "size", Qt::Key_R, true}}};
  auto* group = new QActionGroup(this);
  for (const auto& [tool, spec] : tools) {
    group->addAction(editor::addAction(*menu_, spec, [this, chosen = tool](bool) { viewport_->setTool(chosen); }));
  }
  group->actions().constFirst()->setChecked(true);
  PaintBrush* brush = &viewport_->brush();
  QAction* paint = editor::addAction(*menu_, {"paintTool", tr("Paint Cells"), "brush", Qt::Key_B, true}, [brush](bool) {
    brush->change([](PaintBrush::Settings& settings) { settings.isOn = true; });
  });
  group->addAction(paint);
  paint->setVisible(false);
  connect(brush, &PaintBrush::changed, this, [this, brush, group, paint] {
    paint->setVisible(brush->grid() != nullptr);
    (brush->settings().isOn ? paint : group->actions().at(static_cast<int>(viewport_->gizmo().tool())))
        ->setChecked(true);
  });
  bar_->addActions(group->actions());
}

void ViewportPanel::addCameras() {
  QAction* frame = editor::addAction(*menu_, {"frame", tr("Frame the Effect"), "frame", Qt::Key_F},
                                     [this](bool) { viewport_->frameEffect(); });
  // The graph frames its nodes with the same key.
  frame->setShortcutContext(Qt::WidgetWithChildrenShortcut);
  addAction(frame);
  bar_->addAction(frame);

  QMenu* sides = menu_->addMenu(tr("Look From"));
  struct Side {
    ActionSpec spec;
    float yaw, pitch;
    bool isOrthographic = true;
  };
  const Side list[] = {{{"lookPerspective", tr("Perspective"), "", Qt::Key_5}, 30, 20, false},
                       {{"lookFront", tr("Front"), "", Qt::Key_1}, 0, 0},
                       {{"lookBack", tr("Back"), "", Qt::CTRL | Qt::Key_1}, 180, 0},
                       {{"lookRight", tr("Right"), "", Qt::Key_3}, 90, 0},
                       {{"lookLeft", tr("Left"), "", Qt::CTRL | Qt::Key_3}, -90, 0},
                       {{"lookTop", tr("Top"), "", Qt::Key_7}, 0, 90},
                       {{"lookBottom", tr("Bottom"), "", Qt::CTRL | Qt::Key_7}, 0, -90}};
  for (const Side& side : list) {
    editor::addAction(*sides, side.spec, [this, side](bool) {
      const OrbitCamera& old = viewport_->camera();
      viewport_->setCamera(
          {old.target, side.yaw, side.pitch, old.distance, side.isOrthographic, false, old.groundHeight});
    });
  }
  addMenuButton(*bar_, *sides, "camera");

  QAction* flat = editor::addAction(*menu_, {"view2D", tr("2D View"), "flat", Qt::Key_2, true}, [this](bool on) {
    OrbitCamera camera = viewport_->camera();
    camera.is2D = on;
    viewport_->setCamera(camera);
  });
  QAction* fly = editor::addAction(*menu_, {"fly", tr("Fly Around"), "fly", Qt::SHIFT | Qt::Key_F, true},
                                   [this](bool on) { viewport_->setFlying(on); });
  bar_->addActions({flat, fly});
  connect(viewport_, &Viewport::cameraChanged, this, [this, flat, fly] {
    flat->setChecked(viewport_->camera().is2D);
    fly->setChecked(viewport_->isFlying());
  });
}

void ViewportPanel::addStage() {
  bar_->addAction(addSwitch({"ground", tr("Ground"), "grid", Qt::Key_G}, true,
                            [](Display& display, bool on) { display.stage.ground = on; }));
  stageMenu_ = menu_->addMenu(tr("Character or Level"));
  addSwitch(
      {"figure", tr("Figure for Scale"), "figure"}, false, [](Display& display, bool on) { display.stage.figure = on; },
      stageMenu_);
  addMenuButton(*bar_, *stageMenu_, "figure");
  bar_->addAction(addSwitch({"bloom", tr("Bloom"), "bloom"}, true, [](Display& display, bool on) {
    display.stage.post.bloom = on ? gl::PostOptions().bloom : 0;
  }));
  addBackdrops();
  addSwitch({"antialiasing", tr("Antialiasing"), ""}, true,
            [](Display& display, bool on) { display.stage.samples = on ? gl::kDefaultSamples : 1; });
  addLooks();
}

void ViewportPanel::addLooks() {
  QMenu* menu = menu_->addMenu(tr("Look in a Game"));
  auto* group = new QActionGroup(this);
  const std::pair<gl::Look, ActionSpec> looks[] = {
      {gl::Look::Full, {"lookFull", tr("Full"), "", {}, true}},
      {gl::Look::Direct, {"lookDirect", tr("Direct: No Bloom or Tone Mapping"), "", {}, true}},
      {gl::Look::Minimal, {"lookMinimal", tr("Minimal: No Soft Edges or Distortion Either"), "", {}, true}}};
  for (const auto& [look, spec] : looks) {
    group->addAction(editor::addAction(*menu, spec, [this, chosen = look](bool) {
      changeDisplay([&](Display& display) { display.stage.look = chosen; });
    }));
  }
  group->actions().front()->setChecked(true);
}

void ViewportPanel::addBackdrops() {
  using stage::Backdrop;
  QMenu* backdrops = menu_->addMenu(tr("Backdrop"));
  auto* group = new QActionGroup(this);
  const auto apply = [this, group] {
    const int index = std::clamp(QSettings().value("view/backdrop").toInt(), 0, static_cast<int>(Backdrop::Image));
    group->actions().at(index)->setChecked(true);
    changeDisplay([&](Display& display) {
      display.stage.backdrop = static_cast<Backdrop>(index);
      display.stage.image = QSettings().value("view/backdropImage").toString().toStdString();
    });
  };
  const std::pair<Backdrop, ActionSpec> list[] = {{Backdrop::Dark, {"backdropDark", tr("Dark"), "", {}, true}},
                                                  {Backdrop::Light, {"backdropLight", tr("Light"), "", {}, true}},
                                                  {Backdrop::Sky, {"backdropSky", tr("Sky"), "", {}, true}},
                                                  {Backdrop::Image, {"backdropImage", tr("Image…"), "", {}, true}}};
  for (const auto& [backdrop, spec] : list) {
    group->addAction(editor::addAction(*backdrops, spec, [this, apply, chosen = backdrop](bool) {
      QSettings settings;
      if (chosen == Backdrop::Image) {
        const QString image =
            QFileDialog::getOpenFileName(this, tr("Backdrop"), settings.value("view/backdropImage").toString(),
                                         tr("Pictures (*.png *.jpg *.jpeg *.webp *.tga *.bmp *.dds *.ktx2)"));
        if (image.isEmpty()) return apply();
        settings.setValue("view/backdropImage", image);
      }
      settings.setValue("view/backdrop", static_cast<int>(chosen));
      apply();
    }));
  }
  apply();
  addMenuButton(*bar_, *backdrops, "backdrop");
}

void ViewportPanel::addDebugViews() {
  auto* group = new QActionGroup(this);
  group->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
  const std::pair<gl::DebugView, ActionSpec> views[] = {
      {gl::DebugView::Wireframe, {"wireframe", tr("Wireframe"), "wireframe", {}, true}},
      {gl::DebugView::Overdraw, {"overdraw", tr("Overdraw"), "overdraw", {}, true}}};
  for (const auto& [view, spec] : views) {
    group->addAction(editor::addAction(*menu_, spec, [this, chosen = view](bool on) {
      changeDisplay([&](Display& display) { display.stage.debugView = on ? chosen : gl::DebugView::Off; });
    }));
  }
  bar_->addActions(group->actions());
  bar_->addAction(
      addSwitch({"bounds", tr("Bounds"), "bounds"}, false, [](Display& display, bool on) { display.bounds = on; }));
  addSwitch({"gizmos", tr("Gizmos"), "", Qt::Key_H}, true, [](Display& display, bool on) { display.gizmos = on; });
  bar_->addAction(
      addSwitch({"stats", tr("Statistics"), "stats"}, true, [](Display& display, bool on) { display.stats = on; }));
}

}  // namespace motes::editor
