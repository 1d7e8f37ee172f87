#include "preview/stage_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QMimeData>

#include "document/document.h"
#include "preview/preview.h"
#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/value_words.h"
#include "widgets/vector_field.h"

namespace motes::editor {
namespace {

enum ModelChoice { kNoModel, kMannequin, kOpenFile, kOwnFile };
constexpr int kLabelWidth = 84;
/// Side on to the camera, and facing the way that the library's spells fly.
constexpr double kMannequinTurn = 90;

QComboBox* makeChoice(const QString& name, const QString& help) {
  QComboBox* box = makeComboBox();
  box->setObjectName(name);
  box->setToolTip(help);
  box->setMaxVisibleItems(24);
  return box;
}

/// The first entry stands for none. A choice that isn't among the names stays in sight, with a warning.
void offer(QComboBox& box, const QString& none, QStringList names, const std::string& chosen) {
  const bool isMissing = !chosen.empty() && !names.contains(toQt(chosen));
  if (isMissing) names.append(toQt(chosen));
  const int index = static_cast<int>(names.indexOf(toQt(chosen))) + 1;
  names.prepend(none);
  if (box.property("entries").toStringList() != names) {
    box.setProperty("entries", names);
    box.clear();
    box.addItems(names);
  }
  box.setItemIcon(box.count() - 1, isMissing ? theme::icon("warning", theme::kWarning) : QIcon());
  box.setCurrentIndex(index);
}

std::string choiceOf(const QComboBox& box) { return box.currentIndex() > 0 ? box.currentText().toStdString() : ""; }

QStringList listOf(const std::vector<std::string>& names) {
  QStringList list;
  for (const std::string& name : names) list.append(toQt(name));
  return list;
}

void addRow(QFormLayout& form, const QString& title, QWidget* field) {
  auto* label = new QLabel(field->fontMetrics().elidedText(title, Qt::ElideRight, kLabelWidth));
  label->setTextFormat(Qt::PlainText);
  label->setProperty("dim", true);
  label->setFixedSize(kLabelWidth, theme::kRowHeight);
  form.addRow(label, field);
}

QFormLayout* makeForm(QWidget* owner) {
  auto* form = new QFormLayout(owner);
  form->setContentsMargins({});
  form->setSpacing(theme::kGap);
  form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  return form;
}

QString droppedModel(const QMimeData& data) {
  // Of any kind: what isn't a model gets a message that says what it is.
  return data.urls().size() == 1 ? data.urls().constFirst().toLocalFile() : QString();
}

}  // namespace

StagePanel::StagePanel()
    : model_(makeChoice("stageModel", tr("A character or a level, as glTF, GLB or OBJ. You can also drop one here"))),
      status_(makeHint({})),
      details_(new QWidget),
      form_(makeForm(details_)) {
  setAcceptDrops(true);
  setFrameShape(QFrame::NoFrame);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  status_->setObjectName("stageStatus");
  model_->addItems({tr("None"), tr("Mannequin"), tr("Open a File…")});
  connect(model_, &QComboBox::activated, this, [this](int choice) {
    if (choice == kNoModel) useModel({});
    if (choice == kMannequin) useMannequin();
    if (choice == kOpenFile) chooseModel();
    refresh();
  });
  addAnimationRows();
  addPlacementRows();
  addAttachmentRows();

  auto* page = new QWidget;
  QVBoxLayout* column = makeColumn(page, theme::kGap, {12, theme::kMargin, 12, theme::kMargin});
  QFormLayout* top = makeForm(nullptr);
  addRow(*top, tr("Model"), model_);
  column->addLayout(top);
  column->addWidget(details_);
  column->addSpacing(theme::kGap);
  column->addWidget(status_);
  column->addStretch();
  setWidget(page);
}

void StagePanel::addSection(const QString& title) {
  auto* label = new QLabel(title);
  label->setProperty("heading", true);
  label->setContentsMargins(0, theme::kMargin, 0, 0);
  form_->addRow(label);
}

NumberField* StagePanel::addNumber(const char* name, const QString& title, double StageSettings::* member) {
  auto* field = new NumberField({});
  field->setObjectName(name);
  addRow(*form_, title, field);
  connect(field, &NumberField::edited, this, [this, name, member](double value) {
    edit(tr("Change the stage"), [&](StageSettings& stage) { stage.*member = value; }, name);
  });
  connect(field, &NumberField::finished, this, [this] { preview_->document().endGesture(); });
  return field;
}

QCheckBox* StagePanel::addSwitch(const char* name, const QString& title, bool StageSettings::* member) {
  auto* box = new QCheckBox(title);
  box->setObjectName(name);
  addRow(*form_, {}, box);
  connect(box, &QCheckBox::clicked, this, [this, member](bool isOn) {
    edit(tr("Change the stage"), [&](StageSettings& stage) { stage.*member = isOn; });
  });
  return box;
}

void StagePanel::addAnimationRows() {
  animation_ = makeChoice("stageAnimation", tr("It plays on the timeline's clock"));
  addRow(*form_, tr("Animation"), animation_);
  connect(animation_, &QComboBox::activated, this, [this](int index) {
    edit(tr("Change the animation"), [&](StageSettings& stage) {
      stage.animation = index > 0 ? std::optional(choiceOf(*animation_)) : std::nullopt;
    });
  });
  start_ = addNumber("stageStart", tr("Starts at"), &StageSettings::start);
  start_->setRules({-Preview::kMaxSeconds, Preview::kMaxSeconds, 0, 2, false, "s"});
  start_->setToolTip(tr("Below 0, the effect starts that far into the animation. Its bar on the timeline drags too"));
  loops_ = addSwitch("stageLoop", tr("Loop"), &StageSettings::loops);
}

void StagePanel::addPlacementRows() {
  position_ = new VectorField(3, {-1e6, 1e6, -5, 5});
  position_->setObjectName("stagePosition");
  addRow(*form_, tr("Position"), position_);
  connect(position_, &VectorField::edited, this, [this](const Parts& parts) {
    const auto move = [&](StageSettings& stage) { stage.position = {parts[0], parts[1], parts[2]}; };
    edit(tr("Move the model"), move, "stagePosition");
  });
  connect(position_, &VectorField::finished, this, [this] { preview_->document().endGesture(); });
  turn_ = addNumber("stageTurn", tr("Turn"), &StageSettings::turn);
  turn_->setRules({-360, 360, -180, 180, false, "°"});
  scale_ = addNumber("stageScale", tr("Scale"), &StageSettings::scale);
  scale_->setRules({1e-4, 1e4, 0, 2});
  scale_->setToolTip(tr("0.01 suits a model in centimetres"));
}

void StagePanel::addAttachmentRows() {
  addSection(tr("Attach to a bone"));
  bone_ = makeChoice("stageBone", tr("The whole effect follows it, as when a game attaches it"));
  addRow(*form_, tr("Effect"), bone_);
  connect(bone_, &QComboBox::activated, this,
          [this] { edit(tr("Attach the effect"), [&](StageSettings& stage) { stage.bone = choiceOf(*bone_); }); });
  turnsWithBone_ = addSwitch("stageTurnsWithBone", tr("Turns with the bone"), &StageSettings::turnsWithBone);
}

void StagePanel::setPreview(Preview* preview) {
  preview_ = preview;
  connections_ = std::make_unique<QObject>();
  if (!preview) return;
  connect(&preview->stage(), &StageLoader::changed, connections_.get(), [this] { refresh(); });
  connect(&preview->document(), &Document::changed, connections_.get(), [this](const Change& change) {
    if (change.structure) refresh();
  });
  refresh();
}

void StagePanel::edit(const QString& text, const std::function<void(StageSettings&)>& change, const QString& mergeKey) {
  editStage(preview_->document(), text, change, mergeKey);
}

void StagePanel::useMannequin() { useModel(toQt(stage::kMannequin)); }

void StagePanel::chooseModel() {
  const QString file = QFileDialog::getOpenFileName(this, tr("Put a Model on the Stage"), preview_->document().folder(),
                                                    tr("Models (*.glb *.gltf *.obj)"));
  if (!file.isEmpty()) useModel(file);
}

void StagePanel::useModel(const QString& file) {
  const std::string path = preview_->document().assetPath(file);
  const StageLoader& loader = preview_->stage();
  const QString old = toQt(loader.settings().model);
  const bool isLost = !old.isEmpty() && !loader.scenery() && !loader.isLoading();
  // Its file has moved, or another is to stand in for one that can't be read.
  const bool isRelinked = !file.isEmpty() && path != stage::kMannequin &&
                          (isLost || QFileInfo(old).fileName() == QFileInfo(file).fileName());
  edit(file.isEmpty() ? tr("Clear the stage") : tr("Put a model on the stage"), [&](StageSettings& stage) {
    if (std::exchange(stage.model, path) == path || isRelinked) return;
    // Another model has other bones, animations and units.
    stage = {.model = path,
             .turn = path == stage::kMannequin ? kMannequinTurn : 0,
             .sounds = stage.sounds,
             .budgets = stage.budgets};
  });
}

void StagePanel::dragEnterEvent(QDragEnterEvent* event) {
  if (droppedModel(*event->mimeData()).isEmpty()) return;
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void StagePanel::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  useModel(droppedModel(*event->mimeData()));
}

void StagePanel::refresh() {
  const StageLoader& loader = preview_->stage();
  const StageSettings& settings = loader.settings();
  const bool isFile = !settings.model.empty() && settings.model != stage::kMannequin;
  model_->removeItem(kOwnFile);
  if (isFile) model_->addItem(QFileInfo(toQt(settings.model)).fileName());
  model_->setCurrentIndex(isFile ? kOwnFile : (settings.model.empty() ? kNoModel : kMannequin));

  QStringList lines;
  for (const Diagnostic& problem : loader.problems()) lines.append(sentenceFor(problem) + '.');
  if (loader.isLoading()) lines = {tr("Loading…")};
  if (lines.isEmpty()) {
    lines = {loader.scenery()
                 ? tr("Soft particles and decals meet the model, and so does a Collide row with Use world.")
                 : tr("Try the effect on a character, or in a level."),
             tr("The stage is saved with the effect, and left out of what you export.")};
  }
  status_->setText(lines.join("\n\n"));
  details_->setVisible(loader.scenery().has_value());
  if (!loader.scenery() || loader.isLoading()) return;

  const stage::Model& model = *loader.scenery()->model;
  offer(*animation_, tr("At rest"), listOf(model.animations()),
        settings.animation == std::string() ? model.animation() : settings.animation.value_or(""));
  animation_->setEnabled(animation_->count() > 1);
  start_->setValue(settings.start);
  loops_->setChecked(settings.loops);
  for (QWidget* field : std::initializer_list<QWidget*>{start_, loops_}) field->setEnabled(model.duration() > 0);
  position_->setParts({settings.position[0], settings.position[1], settings.position[2]});
  turn_->setValue(settings.turn);
  scale_->setValue(settings.scale);
  const QStringList bones = listOf(model.bones());
  offer(*bone_, tr("Not attached"), bones, settings.bone);
  turnsWithBone_->setChecked(settings.turnsWithBone);
  turnsWithBone_->setEnabled(!settings.bone.empty());
  refreshPoints(bones);
}

void StagePanel::refreshPoints(const QStringList& bones) {
  std::vector<std::string> names;
  for (const auto& [name, block] : preview_->document().effect().parameters) {
    if (block.type == "point") names.push_back(name);
  }
  if (!std::ranges::equal(names, points_, {}, {}, [](const auto& point) { return point.first; })) {
    for (const auto& [name, box] : std::exchange(points_, {})) form_->removeRow(box);
    for (const std::string& name : names) {
      QComboBox* box = makeChoice("stagePoint " + toQt(name), tr("The point follows it, as when a game sets it"));
      addRow(*form_, toQt(name), box);
      points_.emplace_back(name, box);
      connect(box, &QComboBox::activated, this, [this, name, box](int index) {
        edit(tr("Attach a point"), [&](StageSettings& stage) {
          stage.points[name] = choiceOf(*box);
          if (index == 0) stage.points.erase(name);
        });
      });
    }
  }
  const std::map<std::string, std::string>& attached = preview_->stage().settings().points;
  for (const auto& [name, box] : points_)
    offer(*box, tr("Not attached"), bones, attached.contains(name) ? attached.at(name) : "");
}

}  // namespace motes::editor
