#include "bake/dialog/bake_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QSettings>
#include <QStandardItemModel>
#include <cmath>

#include "bake/bake.h"
#include "theme/theme.h"
#include "widgets/color_picker.h"
#include "widgets/controls.h"

namespace motes::editor {
namespace {

enum CameraChoice { Automatic, AsViewport, FlyingAround };

NumberRules wholeNumbers(double max, double usualMax, const QString& unit = {}) {
  return {.min = 1, .max = max, .sliderMin = 1, .sliderMax = usualMax, .isWhole = true, .unit = unit};
}

std::optional<int> whole(const std::optional<double>& number) {
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

QString keyOf(const char* name) { return QString("bake/") + name; }

}  // namespace

std::optional<double> BakeForm::Optional::value() const {
  return isAutomatic->isChecked() || row->isHidden() ? std::nullopt : std::optional(field->value());
}

void BakeForm::Optional::suggest(double chosen) const {
  if (isAutomatic->isChecked()) field->setValue(std::round(chosen * 1000) / 1000);
}

BakeForm::BakeForm(const OrbitCamera& viewport, QWidget* parent)
    : QWidget(parent), viewport_(viewport), rows_(new QFormLayout(this)) {
  rows_->setContentsMargins({});
  rows_->setVerticalSpacing(theme::kGap);
  const NumberRules seconds{.min = 0, .max = 1e6, .sliderMax = 10, .unit = "s"};

  format_ = addChoice("format", tr("Format"),
                      {tr("Sprite sheet and atlas"), tr("PNG sequence"), tr("Animated WebP"), tr("Animated GIF"),
                       bake::canWriteMp4() ? tr("MP4 video") : tr("MP4 video (needs ffmpeg)")},
                      {});
  qobject_cast<QStandardItemModel*>(format_->model())
      ->item(static_cast<int>(bake::Format::Mp4))
      ->setEnabled(bake::canWriteMp4());
  columns_ =
      addOptional("columns", tr("Columns"), wholeNumbers(bake::kMaxFrames, 16), tr("Frames in each row of the sheet."));
  writesFlipbook_ = addSwitch("flipbook", tr("Also write a flipbook effect"), false,
                              tr("An effect of one sprite, which plays the sheet."));
  quality_ = addNumber("quality", tr("Quality"), wholeNumbers(100, 100), bake::Settings().quality);

  addHeading(tr("Time"));
  from_ = addOptional("from", tr("From"), seconds, tr("The first frame's moment."));
  to_ = addOptional("to", tr("To"), seconds, tr("Where the range ends."));
  rate_ = addOptional("rate", tr("Frame rate"),
                      {.min = 0.1, .max = bake::kMaxFramesPerSecond, .sliderMax = 60, .unit = "1/s"}, {});
  frames_ = addOptional("frames", tr("Frames"), wholeNumbers(bake::kMaxFrames, 128), {});
  loops_ = addSwitch("loop", tr("Seamless loop"), false, tr("The last frame leads into the first."));
  crossfade_ = addOptional("crossfade", tr("Crossfade"), {.min = 0, .max = 1e6, .sliderMax = 2, .unit = "s"},
                           tr("Fades the end into the start. On Auto there is none unless the loop needs it."));

  addHeading(tr("Frame"));
  size_ = addNumber("size", tr("Size"), wholeNumbers(bake::kMaxSide, 1024, "px"), 256);
  size_->setToolTip(tr("The longest side or, with a height of your own, the width."));
  height_ = addOptional("height", tr("Height"), wholeNumbers(bake::kMaxSide, 1024, "px"),
                        tr("On Auto, the frame takes the effect's shape."));
  supersample_ = addNumber("supersample", tr("Supersampling"), wholeNumbers(bake::kMaxSupersample, 4, "×"), 2);
  camera_ = addChoice("camera", tr("Camera"),
                      {tr("Frame the effect"), tr("As the viewport"), tr("Fly around, from the viewport")}, {});
  orbit_ = addNumber("orbit", tr("Orbit"), {.min = -36000, .max = 36000, .sliderMax = 360, .unit = "°"}, 0);
  feather_ = addOptional("feather", tr("Feather"), {.min = 0, .max = 0.5, .sliderMax = 0.5},
                         tr("Fades the edges out, over this share of the frame."));

  addHeading(tr("Colour"));
  hasPost_ = addSwitch("post", tr("Bloom and tone mapping"), true, {});
  addBackground();
  alpha_ = addChoice("alpha", tr("Alpha"), {tr("Straight"), tr("Premultiplied")},
                     tr("Only premultiplied alpha holds additive light. The engine must be told which it is."));
  blending_ = addChoice("blending", tr("Engine blends in"), {tr("Auto"), tr("Linear light"), tr("Gamma (sRGB)")},
                        tr("How the frames will be laid over a background. Most 2D engines blend in gamma."));

  showWhatApplies();
  connect(this, &BakeForm::changed, this, &BakeForm::showWhatApplies);
}

void BakeForm::addHeading(const QString& text) {
  auto* heading = new QLabel(text);
  heading->setProperty("heading", true);
  heading->setContentsMargins(0, theme::kMargin, 0, 0);
  rows_->addRow(heading);
}

QComboBox* BakeForm::addChoice(const char* name, const QString& label, const QStringList& choices,
                               const QString& help) {
  QComboBox* box = makeComboBox();
  box->setObjectName(name);
  box->setToolTip(help);
  box->addItems(choices);
  box->setCurrentIndex(std::clamp(QSettings().value(keyOf(name)).toInt(), 0, box->count() - 1));
  connect(box, &QComboBox::currentIndexChanged, this, [this, name](int index) {
    QSettings().setValue(keyOf(name), index);
    emit changed();
  });
  rows_->addRow(label, box);
  return box;
}

QCheckBox* BakeForm::addSwitch(const char* name, const QString& text, bool isOn, const QString& help) {
  auto* box = new QCheckBox(text);
  box->setObjectName(name);
  box->setToolTip(help);
  box->setChecked(QSettings().value(keyOf(name), isOn).toBool());
  connect(box, &QCheckBox::toggled, this, [this, name](bool isChecked) {
    QSettings().setValue(keyOf(name), isChecked);
    emit changed();
  });
  rows_->addRow(QString(), box);
  return box;
}

NumberField* BakeForm::addNumber(const char* name, const QString& label, const NumberRules& rules, double value) {
  auto* field = new NumberField(rules);
  field->setObjectName(name);
  field->setValue(std::clamp(QSettings().value(keyOf(name), value).toDouble(), rules.min, rules.max));
  connect(field, &NumberField::edited, this, [this, name](double edited) {
    QSettings().setValue(keyOf(name), edited);
    emit changed();
  });
  rows_->addRow(label, field);
  return field;
}

BakeForm::Optional BakeForm::addOptional(const char* name, const QString& label, const NumberRules& rules,
                                         const QString& help) {
  const Optional made{new QWidget, new NumberField(rules), new QCheckBox(tr("Auto"))};
  made.field->setObjectName(name);
  made.field->setToolTip(help);
  made.field->setValue(std::max(rules.min, 0.0));
  made.isAutomatic->setChecked(true);
  QHBoxLayout* row = makeRow(made.row, theme::kMargin);
  row->addWidget(made.field, 1);
  row->addWidget(made.isAutomatic);
  connect(made.field, &NumberField::edited, this, [this, made] {
    made.isAutomatic->setChecked(false);
    emit changed();
  });
  connect(made.isAutomatic, &QCheckBox::clicked, this, &BakeForm::changed);
  rows_->addRow(label, made.row);
  return made;
}

void BakeForm::addBackground() {
  isTransparent_ = addSwitch("transparent", tr("Transparent background"), true, {});
  auto* button = new ColorButton;
  button->setColor(background_);
  connect(button, &ColorButton::edited, this, [this, button](const Constant& color) {
    background_ = {color.parts[0], color.parts[1], color.parts[2], 1};
    button->setColor(background_);
    emit changed();
  });
  backgroundRow_ = button;
  rows_->addRow(tr("Background"), button);
}

void BakeForm::showWhatApplies() {
  const bake::Settings chosen{.format = static_cast<bake::Format>(format_->currentIndex())};
  const bool isSheet = chosen.format == bake::Format::Sheet, isVideo = chosen.format == bake::Format::Mp4;
  const bool isTransparent = isTransparent_->isChecked() && !isVideo, hasAlpha = isTransparent && chosen.isPng();
  rows_->setRowVisible(columns_.row, isSheet);
  rows_->setRowVisible(writesFlipbook_, isSheet && !(hasAlpha && alpha_->currentIndex() == 1));
  rows_->setRowVisible(quality_, isVideo || chosen.format == bake::Format::WebP);
  rows_->setRowVisible(crossfade_.row, loops_->isChecked());
  rows_->setRowVisible(isTransparent_, !isVideo);
  rows_->setRowVisible(backgroundRow_, !isTransparent);
  rows_->setRowVisible(alpha_, hasAlpha);
  rows_->setRowVisible(blending_, hasAlpha);
}

void BakeForm::setCamera(bake::Settings& settings) const {
  if (camera_->currentIndex() == Automatic) return;
  settings.targets = {toMotes(viewport_.target)};
  if (camera_->currentIndex() == AsViewport) {
    settings.eyes = {viewport_.camera(1).position()};
    if (viewport_.isOrthographic || viewport_.is2D) settings.orthoHeight = viewport_.span();
    return;
  }
  constexpr int kKnots = 24;
  const FlyAround flight(viewport_);
  // A loop closes the path by itself.
  for (int i = 0; i < kKnots + (settings.loops ? 0 : 1); ++i)
    settings.eyes.push_back(toMotes(flight.at(static_cast<double>(i) / kKnots)));
}

bake::Settings BakeForm::settings() const {
  bake::Settings settings{.format = static_cast<bake::Format>(format_->currentIndex()),
                          .from = from_.value(),
                          .to = to_.value(),
                          .framesPerSecond = rate_.value(),
                          .frames = whole(frames_.value()),
                          .loops = loops_->isChecked(),
                          .crossfade = crossfade_.value().value_or(0) > 0 ? crossfade_.value() : std::nullopt,
                          .width = whole(size_->value()),
                          .height = whole(height_.value()),
                          .supersample = whole(supersample_->value()),
                          .columns = whole(columns_.value()),
                          .orbit = static_cast<float>(orbit_->value()),
                          .isPlain = !hasPost_->isChecked(),
                          .feather = feather_.value(),
                          .quality = static_cast<int>(quality_->value()),
                          .writesFlipbook = !writesFlipbook_->isHidden() && writesFlipbook_->isChecked()};
  setCamera(settings);
  if (!backgroundRow_->isHidden()) {
    const auto part = [this](std::size_t i) { return static_cast<float>(background_[i]); };
    settings.background = Color{part(0), part(1), part(2), 1};
  }
  if (!alpha_->isHidden()) {
    settings.alpha = static_cast<bake::Alpha>(alpha_->currentIndex());
    if (blending_->currentIndex() > 0) settings.space = static_cast<bake::Space>(blending_->currentIndex() - 1);
  }
  return settings;
}

void BakeForm::showChoices(const bake::Plan& plan) {
  const bake::Timing& timing = plan.timing;
  from_.suggest(timing.from);
  to_.suggest(timing.timeOf(timing.frames));
  rate_.suggest(timing.framesPerSecond);
  frames_.suggest(timing.frames);
  crossfade_.suggest(timing.crossfadeFrames / timing.framesPerSecond);
  height_.suggest(plan.render.height);
  feather_.suggest(plan.feather);
  columns_.suggest(plan.columns);
  blending_->setItemText(0, plan.settings.space                 ? tr("Auto")
                            : plan.space == bake::Space::Linear ? tr("Auto: linear light")
                                                                : tr("Auto: gamma"));
}

}  // namespace motes::editor
