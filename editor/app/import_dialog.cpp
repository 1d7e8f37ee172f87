#include "app/import_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>

#include "files/policy.h"
#include "import/import.h"
#include "widgets/number_field.h"
#include "widgets/replace_prompt.h"

namespace motes::editor {
namespace {

QString causesOf(const std::vector<Diagnostic>& diagnostics) {
  QStringList lines;
  for (const Diagnostic& each : diagnostics) {
    const QString cause = QString::fromStdString(each.cause);
    lines.append(each.line > 0 ? QObject::tr("Line %1: %2").arg(each.line).arg(cause) : cause);
  }
  return lines.join('\n');
}

QString freeNameBeside(const QFileInfo& source) {
  const QString stem = source.dir().filePath(source.completeBaseName());
  QString path = stem + ".json";
  for (int turn = 2; QFileInfo::exists(path); ++turn) path = stem + '-' + QString::number(turn) + ".json";
  return path;
}

class ImportDialog : public QDialog {
  Q_DECLARE_TR_FUNCTIONS(ImportDialog)

 public:
  ImportDialog(const QString& source, foreign::Imported first, QWidget& window)
      : QDialog(&window), source_(source), imported_(std::move(first)) {
    setWindowTitle(tr("Import “%1”").arg(source_.fileName()));
    auto* form = new QFormLayout(this);
    addOptions(*form);

    auto* choose = new QPushButton(tr("Choose…"));
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this] { chooseTarget(); });
    target_->setObjectName("importTarget");
    target_->setText(QDir::toNativeSeparators(freeNameBeside(source_)));
    target_->setToolTip(tr("Its textures go in the same folder"));
    auto* row = new QHBoxLayout;
    row->addWidget(target_);
    row->addWidget(choose);
    form->addRow(tr("Save as"), row);

    report_->setObjectName("importReport");
    report_->setReadOnly(true);
    report_->setFocusPolicy(Qt::ClickFocus);
    form->addRow(report_);
    buttons_->button(QDialogButtonBox::Ok)->setText(tr("Import"));
    connect(buttons_, &QDialogButtonBox::accepted, this, [this] { save(); });
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(buttons_);
    showReport();
    target_->setFocus();
    resize(640, 340);
  }

  [[nodiscard]] QString target() const {
    const QString path = source_.dir().absoluteFilePath(QDir::fromNativeSeparators(target_->text().trimmed()));
    return QFileInfo(path).suffix().isEmpty() && !QFileInfo(path).isDir() ? path + ".json" : path;
  }

 private:
  void addOptions(QFormLayout& form) {
    if (imported_->nodes.size() > 1) {
      auto* nodes = new QComboBox;
      nodes->setObjectName("importNode");
      nodes->addItem(tr("All %1").arg(imported_->nodes.size()));
      for (const std::string& node : imported_->nodes) nodes->addItem(QString::fromStdString(node));
      connect(nodes, &QComboBox::currentIndexChanged, this, [this, nodes](int index) {
        options_.node = index == 0 ? std::string() : nodes->currentText().toStdString();
        convert();
      });
      form.addRow(tr("Particle node"), nodes);
    }
    if (imported_->format == foreign::Format::Effekseer) addRootChoice(form);
    if (imported_->usesScale) {
      auto* scale = new NumberField({.min = foreign::kLeastScale, .max = foreign::kMostScale, .sliderMax = 0.05});
      scale->setObjectName("importScale");
      scale->setValue(options_.scale);
      connect(scale, &NumberField::finished, this, [this, scale] {
        options_.scale = scale->value();
        convert();
      });
      form.addRow(tr("Metres in a pixel"), scale);
    }
    if (imported_->format == foreign::Format::Plist || imported_->format == foreign::Format::Pex) {
      auto* flip = new QCheckBox(tr("Flip y, for an effect that arrives upside down"));
      flip->setObjectName("importFlip");
      connect(flip, &QCheckBox::toggled, this, [this](bool isOn) {
        options_.flipY = isOn;
        convert();
      });
      form.addRow(QString(), flip);
    }
  }

  /// Effects often keep their textures in a folder beside their own.
  void addRootChoice(QFormLayout& form) {
    auto* roots = new QComboBox;
    roots->setObjectName("importRoot");
    roots->setToolTip(tr("Its textures, models and materials may be anywhere within this folder"));
    roots->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QDir folder(source_.absoluteDir().canonicalPath());
    do {
      roots->addItem(QDir::toNativeSeparators(folder.path()));
    } while (!folder.isRoot() && folder.cdUp());
    connect(roots, &QComboBox::currentTextChanged, this, [this](const QString& root) {
      options_.root = root.toStdString();
      convert();
    });
    form.addRow(tr("Read files from"), roots);
  }

  void convert() {
    imported_ = foreign::importEffect(source_.filePath().toStdString(), options_);
    showReport();
  }

  void showReport() {
    const QString causes = causesOf(imported_ ? imported_->warnings : imported_.error().diagnostics);
    report_->setPlainText(causes.isEmpty() ? tr("Everything converts.") : causes);
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(static_cast<bool>(imported_));
  }

  void chooseTarget() {
    const QString path = QFileDialog::getSaveFileName(this, tr("Save As"), target(), tr("Effects (*.json)"), nullptr,
                                                      QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty()) target_->setText(QDir::toNativeSeparators(path));
  }

  void save() {
    const std::string path = target().toStdString();
    const std::optional<files::WriteError> error = foreign::checkOutput(*imported_, path);
    if (!error && QFileInfo::exists(target()) &&
        QMessageBox::warning(this, tr("Motes"), tr("Replace “%1”?").arg(QFileInfo(target()).fileName()),
                             QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Yes) {
      return;
    }
    const auto written = foreign::writeImported(*imported_, path, error && agreesToForce(*error, *this));
    if (written) return accept();
    report_->setPlainText(tr("Nothing was written. %1").arg(QString::fromStdString(written.error().message())));
  }

  QFileInfo source_;
  foreign::ImportOptions options_;
  Result<foreign::Imported> imported_;
  QLineEdit* target_ = new QLineEdit;
  QPlainTextEdit* report_ = new QPlainTextEdit;
  QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

}  // namespace

bool isForeignEffect(const QString& path) {
  static const QStringList kSuffixes = {"plist", "pex", "p",      "party",   "tscn",
                                        "tres",  "scn", "efkefc", "efkproj", "efk"};
  const QFileInfo info(path);
  QFile file(path);
  if (!info.isFile() || !file.open(QIODevice::ReadOnly)) return false;
  const QByteArray start = file.read(foreign::kBytesToDetect);
  if (foreign::detectFormat(start.toStdString())) return true;
  return kSuffixes.contains(info.suffix(), Qt::CaseInsensitive) && !start.contains("\"motes\"");
}

ImportOutcome importWithDialog(const QString& source, QWidget& window) {
  Result<foreign::Imported> first = foreign::importEffect(source.toStdString());
  if (!first) return {.error = causesOf(first.error().diagnostics)};
  ImportDialog dialog(source, std::move(*first), window);
  return {.effect = dialog.exec() == QDialog::Accepted ? dialog.target() : QString()};
}

}  // namespace motes::editor
