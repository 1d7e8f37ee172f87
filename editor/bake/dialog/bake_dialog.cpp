#include "bake/dialog/bake_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QMessageBox>
#include <QOpenGLContext>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

#include "bake/dialog/bake_form.h"
#include "bake/dialog/bake_preview.h"
#include "bake/outputs.h"
#include "document/document.h"
#include "files/policy.h"
#include "preview/preview.h"
#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/replace_prompt.h"

namespace motes::editor {
namespace {

constexpr int kPreviewSide = 320, kPreviewFrames = 150;
constexpr const char* kFolderKey = "bake/folder";
constexpr const char* kEndings[] = {".png", ".png", ".webp", ".gif", ".mp4"};  ///< By bake::Format.

}  // namespace

void showBakeDialog(Preview& preview, const OrbitCamera& viewport, QWidget& window) {
  Document& document = preview.document();
  document.waitUntilCompiled();
  const std::optional<Scene> scene = preview.scene();
  if (document.isBroken() || !scene) {
    QMessageBox::warning(&window, BakeDialog::tr("Bake"),
                         BakeDialog::tr("The effect has errors, so it can't be baked. The Problems panel lists them."));
    return;
  }
  // The dialog's own preview needs the processor more.
  preview.setActive(false);
  const QString name = document.path().isEmpty() ? "effect" : QFileInfo(document.path()).completeBaseName();
  BakeDialog(*scene, viewport, name, &window, document.catalog()).exec();
  preview.setActive(true);
}

BakeDialog::BakeDialog(Scene scene, const OrbitCamera& viewport, QString name, QWidget* parent, const Catalog& catalog)
    : QDialog(parent),
      catalog_(catalog),
      scene_(std::move(scene)),
      name_(std::move(name)),
      form_(new BakeForm(viewport)),
      preview_(new BakePreview),
      summary_(new QLabel),
      problems_(new QLabel),
      status_(makeHint({})),
      progress_(new QProgressBar),
      bakeButton_(new QPushButton(tr("Bake…"))),
      closeButton_(new QPushButton(tr("Close"))) {
  setWindowTitle(tr("Bake “%1”").arg(name_));
  layOut();
  surface_.create();
  afterEdit_.setSingleShot(true);
  afterEdit_.setInterval(200);
  connect(&afterEdit_, &QTimer::timeout, this, &BakeDialog::refreshPreview);
  connect(form_, &BakeForm::changed, this, [this] {
    worker_.cancel();
    bakeButton_->setEnabled(true);
    afterEdit_.start();
  });
  connect(bakeButton_, &QPushButton::clicked, this, &BakeDialog::chooseAndBake);
  connect(closeButton_, &QPushButton::clicked, this, &BakeDialog::reject);
  refreshPreview();
}

void BakeDialog::layOut() {
  summary_->setObjectName("summary");
  summary_->setWordWrap(true);
  problems_->setObjectName("problems");
  problems_->setWordWrap(true);
  problems_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  status_->setObjectName("status");
  progress_->setTextVisible(false);
  progress_->setFixedWidth(160);
  bakeButton_->setObjectName("bake");
  bakeButton_->setDefault(true);
  closeButton_->setObjectName("close");

  QComboBox* backdrop = makeComboBox();
  backdrop->setObjectName("backdrop");
  backdrop->addItems({tr("Over checks"), tr("Over black"), tr("Over grey"), tr("Over white")});
  backdrop->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  backdrop->setFixedWidth(120);
  connect(backdrop, &QComboBox::currentIndexChanged, this,
          [this](int index) { preview_->setBackdrop(static_cast<BakePreview::Backdrop>(index)); });
  QHBoxLayout* caption = makeRow(nullptr, theme::kMargin);
  caption->addWidget(summary_, 1);
  caption->addWidget(backdrop);
  QVBoxLayout* left = makeColumn(nullptr, theme::kMargin);
  left->addWidget(preview_, 1);
  left->addLayout(caption);
  left->addWidget(problems_);

  auto* fields = new QScrollArea;
  fields->setFrameShape(QFrame::NoFrame);
  fields->setWidgetResizable(true);
  fields->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  fields->setWidget(form_);
  fields->setFixedWidth(330);
  QHBoxLayout* body = makeRow(nullptr, 2 * theme::kMargin);
  body->addLayout(left, 1);
  body->addWidget(fields);

  QHBoxLayout* foot = makeRow(nullptr, theme::kMargin);
  foot->addWidget(progress_);
  foot->addWidget(status_, 1);
  foot->addWidget(closeButton_);
  foot->addWidget(bakeButton_);
  auto* whole = new QVBoxLayout(this);
  whole->addLayout(body, 1);
  whole->addLayout(foot);
  resize(920, 680);
}

bake::Settings BakeDialog::settings() const {
  bake::Settings settings = form_->settings();
  settings.catalog = &catalog_;
  settings.seed = scene_.seed;
  settings.parameters = scene_.parameters;
  return settings;
}

void BakeDialog::run(Work work, std::function<void(const bake::Outcome&)> finish) {
  stopsBake_ = false;
  showProgress({});
  progress_->show();
  worker_.run([this, work = std::move(work), finish = std::move(finish)](const Background::Job& job) {
    bake::Progress last;
    const bake::Monitor monitor = [&](const bake::Progress& progress) {
      if (std::exchange(last, progress) != progress) job.post([this, progress] { showProgress(progress); });
      return !job.isCancelled() && !stopsBake_;
    };
    QOpenGLContext context;
    bake::Outcome outcome{bake::Outcome::Status::Failed,
                          {{.file = "OpenGL", .cause = "the graphics driver offers no OpenGL 3.3"}}};
    if (context.create() && context.makeCurrent(&surface_)) {
      outcome = work([&](const char* function) { return context.getProcAddress(function); }, monitor, job);
    }
    job.post([this, finish, outcome] {
      progress_->hide();
      status_->clear();
      finish(outcome);
    });
  });
}

void BakeDialog::refreshPreview() {
  const auto work = [this, chosen = settings()](const gl::GetProcAddress& getProcAddress, const bake::Monitor& monitor,
                                                const Background::Job& job) {
    const bake::Viewer viewer{kPreviewSide, kPreviewFrames,
                              [&](const bake::Plan& plan) { job.post([this, plan] { showPlan(plan); }); },
                              [&](int frame, const stage::Picture& picture) {
                                job.post([this, frame, picture] { preview_->addFrame(frame, picture); });
                              }};
    return bake::preview(scene_.effect, chosen, getProcAddress, viewer, monitor);
  };
  run(work, [this](const bake::Outcome& outcome) {
    showDiagnostics(outcome.diagnostics, false);
    if (outcome.status == bake::Outcome::Status::Done) return preview_->play();
    bakeButton_->setEnabled(false);
    preview_->clear();
    summary_->clear();
  });
}

QString BakeDialog::chooseOutput(bake::Format format) {
  const QString ending = kEndings[static_cast<int>(format)], numbers = format == bake::Format::Sequence ? "_####" : "";
  QFileDialog dialog(this, tr("Bake"), QSettings().value(kFolderKey, QDir::homePath()).toString(), "*" + ending);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setOption(QFileDialog::DontConfirmOverwrite);
  dialog.selectFile(name_ + numbers + ending);
  if (dialog.exec() != QDialog::Accepted) return {};
  QString path = dialog.selectedFiles().constFirst();
  if (!path.endsWith(ending, Qt::CaseInsensitive)) path += ending;
  if (!QFileInfo(path).fileName().contains('#')) path.insert(path.size() - ending.size(), numbers);

  // The file dialog can't ask this, since the name is only now complete. The bake refuses a file that no bake made.
  const QFileInfo first(numbers.isEmpty() ? path : QString::fromStdString(bake::numbered(path.toStdString(), 0)));
  if (first.isFile() &&
      files::provenanceOf(first.filesystemFilePath(), files::Maker::Bake, catalog_) == files::Provenance::Own &&
      QMessageBox::question(this, tr("Bake"), tr("“%1” is already there. Replace it?").arg(first.fileName()),
                            QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes) {
    return {};
  }
  QSettings().setValue(kFolderKey, first.absolutePath());
  return path;
}

void BakeDialog::chooseAndBake() {
  bakeButton_->setFocus();  // Takes in what is being typed.
  bake::Settings chosen = settings();
  chosen.output = chooseOutput(chosen.format).toStdString();
  if (!chosen.output.empty()) startBake(chosen);
}

void BakeDialog::startBake(const bake::Settings& chosen) {
  const bool interruptsPreview = afterEdit_.isActive() || !preview_->isPlaying();
  afterEdit_.stop();
  setBaking(true);
  const auto work = [this, chosen](const gl::GetProcAddress& getProcAddress, const bake::Monitor& monitor,
                                   const Background::Job&) {
    return bake::bake(scene_.effect, chosen, getProcAddress, monitor);
  };
  run(work, [this, chosen, interruptsPreview](const bake::Outcome& outcome) {
    setBaking(false);
    if (outcome.status == bake::Outcome::Status::Cancelled) {
      status_->setText(tr("Cancelled. Nothing was written."));
    } else if (outcome.status == bake::Outcome::Status::Failed) {
      status_->setText(tr("Nothing was written."));
      showDiagnostics(outcome.diagnostics, true);
      if (!agreesToForce({{outcome.diagnostics}, outcome.canForce}, *this)) return;
      bake::Settings forced = chosen;
      forced.force = true;
      problems_->clear();
      return startBake(forced);
    } else {
      showDiagnostics(outcome.diagnostics, false);
      const QString first = QDir::toNativeSeparators(QString::fromStdString(outcome.files.front()));
      const auto others = outcome.files.size() - 1;
      status_->setText(others == 0 ? tr("Wrote %1").arg(first)
                                   : tr("Wrote %1 and %2 more").arg(first, QString::number(others)));
    }
    if (interruptsPreview) preview_->play();
  });
}

void BakeDialog::setBaking(bool isBaking) {
  isBaking_ = isBaking;
  form_->setEnabled(!isBaking);
  bakeButton_->setEnabled(!isBaking);
  closeButton_->setText(isBaking ? tr("Cancel") : tr("Close"));
}

void BakeDialog::reject() {
  if (isBaking_) {
    stopsBake_ = true;
  } else {
    QDialog::reject();
  }
}

void BakeDialog::keyPressEvent(QKeyEvent* event) {
  // Enter ends the typing of a number, and must not start the bake as well.
  const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (!isEnter || !qobject_cast<QLineEdit*>(focusWidget())) QDialog::keyPressEvent(event);
}

void BakeDialog::showPlan(const bake::Plan& plan) {
  form_->showChoices(plan);
  preview_->start(plan);
  const bake::RenderOptions& render = plan.render;
  QString text = (plan.timing.frames == 1 ? tr("%1 frame of %2 × %3") : tr("%1 frames of %2 × %3"))
                     .arg(plan.timing.frames)
                     .arg(render.width)
                     .arg(render.height);
  if (plan.settings.format == bake::Format::Sheet)
    text += tr(", on a sheet of %1 × %2").arg(plan.columns * render.width).arg(plan.rows * render.height);
  summary_->setText(text);
}

void BakeDialog::showProgress(const bake::Progress& progress) {
  progress_->setRange(0, progress.total);
  progress_->setValue(progress.done);
  status_->setText(isBaking_ ? QString::fromStdString(progress.text()) : tr("Making the preview"));
}

void BakeDialog::showDiagnostics(const std::vector<Diagnostic>& diagnostics, bool namesFiles) {
  QString html;
  for (const Diagnostic& diagnostic : diagnostics) {
    QString text = QString::fromStdString(diagnostic.cause);
    if (namesFiles) text.prepend(QString::fromStdString(diagnostic.file) + ": ");
    if (!namesFiles && diagnostic.pointer.empty()) text = text.left(1).toUpper() + text.mid(1) + '.';
    const QColor color = diagnostic.severity == Severity::Error ? theme::kError : theme::kWarning;
    html += QString("<p style='margin:2px 0; color:%1'>%2</p>").arg(color.name(), text.toHtmlEscaped());
  }
  problems_->setText(html);
}

}  // namespace motes::editor
