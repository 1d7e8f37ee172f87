#include "graph/module_dialog.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <algorithm>

#include "document/additions.h"
#include "document/assets.h"
#include "document/custom_modules.h"
#include "document/module_extraction.h"
#include "document/operations.h"
#include "document/storage.h"
#include "files/staging.h"
#include "graph/graph_model.h"
#include "graph/sockets.h"
#include "library/module_entries.h"
#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/value_conversion.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

class ModuleDialog : public QDialog {
  Q_DECLARE_TR_FUNCTIONS(ModuleDialog)

 public:
  ModuleDialog(GraphModel& model, ModuleSelection selection, QWidget& parent)
      : QDialog(&parent), model_(model), document_(model.document()), selection_(std::move(selection)) {
    setWindowTitle(tr("Save as a Module"));
    setMinimumWidth(520);
    auto* form = new QFormLayout(this);
    name_->setObjectName("moduleName");
    help_->setObjectName("moduleHelp");
    help_->setPlaceholderText(tr("Shown in the Add menu"));
    form->addRow(tr("Name"), name_);
    form->addRow(tr("Description"), help_);
    form->addRow(new QLabel(tr("Inputs: what each use of the module can set")));
    form->addRow(makeChoices());
    form->addRow(summary_);
    keeps_->setObjectName("keepInLibrary");
    form->addRow(keeps_);
    keeps_->setVisible(folder() != userModuleFolder());
    refusal_->setObjectName("refusal");
    refusal_->setStyleSheet(QString("color: %1").arg(theme::kError.name()));
    form->addRow(refusal_);
    form->addRow(buttons_);
    connect(name_, &QLineEdit::textChanged, this, &ModuleDialog::refresh);
    connect(keeps_, &QCheckBox::toggled, this, &ModuleDialog::refresh);
    connect(buttons_, &QDialogButtonBox::accepted, this, &ModuleDialog::save);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    // The file may be reloaded from disk meanwhile, and the choices would be of rows that have gone.
    connect(&document_, &Document::changed, this, &QDialog::reject);
    refresh();
  }

 private:
  struct Choice {
    ModuleInput input;
    QCheckBox* isChosen;
    QLineEdit* name;
  };

  QWidget* makeChoices() {
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    for (const Block& row : findEmitter(document_.effect(), *selection_.rows.begin())->modules) {
      if (!selection_.rows.contains(row.tag)) continue;
      for (const Input& input : inputsOf(document_, row.tag)) addChoice(*grid, row, input);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    grid->setColumnStretch(1, 1);
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setWidget(page);
    return area;
  }

  void addChoice(QGridLayout& grid, const Block& row, const Input& input) {
    const auto* value = std::get_if<Value>(input.data);
    if (!value) return;
    const PropertyDecl& property = *input.property;
    Constant start = constantFor(document_.effect(), *value, property);
    if (property.type != ValueType::Any && !start.hex) start = {widen(start, property.type), widthOf(property.type)};
    if (start.width == 2) return;  // No parameter has that type.

    const QString title = titleOfRow(document_, row, Family::Module) + " › " + input.title;
    const Choice choice{{input.socket.item.tag, property, *value, start, {}},
                        new QCheckBox(QString(title).replace("&", "&&")),
                        new QLineEdit(toQt(suggestedName(row, property.name)))};
    // A plain number that the designer has set is one that the next use will want to set.
    choice.isChosen->setChecked(property.defaultValue != *input.data &&
                                (formOf(*value) == Form::Constant || formOf(*value) == Form::Range));
    choice.isChosen->setObjectName(title);
    choice.name->setObjectName(title);
    choice.name->setToolTip(tr("The input's name"));
    QLabel* summary = makeHint(fontMetrics().elidedText(summaryOf(*input.data, property), Qt::ElideRight, 120));
    summary->setWordWrap(false);
    const int line = static_cast<int>(choices_.size());
    grid.addWidget(choice.isChosen, line, 0);
    grid.addWidget(summary, line, 1, Qt::AlignRight);
    grid.addWidget(choice.name, line, 2);
    connect(choice.isChosen, &QCheckBox::toggled, this, &ModuleDialog::refresh);
    connect(choice.name, &QLineEdit::textChanged, this, &ModuleDialog::refresh);
    choices_.push_back(choice);
  }

  /// Such as "strength" or, since formulas have a "speed", "spinSpeed".
  [[nodiscard]] std::string suggestedName(const Block& row, const std::string& property) const {
    const auto isTaken = [&](const std::string& name) {
      return name == "value" || !whyNotVariableName(document_.effect(), name).empty() ||
             std::ranges::any_of(choices_, [&](const Choice& each) { return each.name->text() == toQt(name); });
    };
    const QString word = toQt(property);
    return firstFree(isTaken(property) ? row.type + (word.left(1).toUpper() + word.mid(1)).toStdString() : property,
                     isTaken);
  }

  /// An effect that has no file yet gets its copy from the library when it is saved.
  [[nodiscard]] QString folder() const {
    return document_.path().isEmpty() ? userModuleFolder() : moduleFolder(document_.path());
  }

  /// The first is the one that the effect uses. Empty without a name.
  [[nodiscard]] QStringList targets() const {
    static const QRegularExpression kWord(R"([\p{L}\p{M}\p{N}]+)");
    QStringList words;
    for (const QRegularExpressionMatch& word : kWord.globalMatch(name_->text().toLower())) words << word.captured();
    if (words.isEmpty()) return {};
    const QString file = words.join('-') + ".json";
    QStringList paths{QDir(folder()).filePath(file)};
    if (keeps_->isChecked()) paths << QDir(userModuleFolder()).filePath(file);
    return paths;
  }

  [[nodiscard]] ModuleExtraction extract(Tag tag = 0) const {
    const QStringList paths = targets();
    for (const QString& path : paths) {
      if (QFileInfo::exists(path))
        return {tr("“%1” is already there. Choose another name.").arg(QDir::toNativeSeparators(path))};
    }
    ModuleSelection selection = selection_;
    for (const Choice& choice : choices_) {
      if (!choice.isChosen->isChecked()) continue;
      selection.inputs.push_back(choice.input);
      selection.inputs.back().name = choice.name->text().trimmed().toStdString();
    }
    EffectDesc pinned = document_.effect();
    model_.pinNodes(pinned);
    Block use = makeCustomModule(document_.assetPath(paths.value(0)));
    use.tag = tag;
    return extractModule(document_.catalog(), pinned, selection, std::move(use));
  }

  void refresh() {
    for (const Choice& choice : choices_) choice.name->setEnabled(choice.isChosen->isChecked());
    const ModuleExtraction extraction = extract();
    const QStringList paths = targets();
    QStringList names, lines;
    for (const std::string& name : extraction.passedIn) names << toQt(name);
    if (!names.isEmpty()) lines << tr("These stay in the effect, and become inputs too: %1.").arg(names.join(", "));
    if (paths.isEmpty()) {
      lines << tr("Give it a name to save it.");
    } else if (folder() == userModuleFolder()) {
      lines << tr("It is saved in your library, as %1.").arg(QFileInfo(paths[0]).fileName());
    } else {
      lines << tr("It is saved beside the effect, as %1.").arg(toQt(document_.assetPath(paths[0])));
    }
    summary_->setText(lines.join('\n'));
    showRefusal(extraction.refusal);
    buttons_->button(QDialogButtonBox::Save)->setEnabled(extraction.refusal.isEmpty() && !paths.isEmpty());
  }

  void showRefusal(const QString& reason) {
    refusal_->setText(reason);
    refusal_->setVisible(!reason.isEmpty());
  }

  void save() {
    const Tag tag = document_.newTag();
    ModuleExtraction extraction = extract(tag);
    if (!extraction.refusal.isEmpty()) return showRefusal(extraction.refusal);
    Block& settings = extraction.file.settings;
    settings.set({"name", name_->text().simplified().toStdString()});
    if (const QString help = help_->text().trimmed(); !help.isEmpty()) settings.set({"help", help.toStdString()});
    std::vector<files::File> written;
    for (const QString& path : targets()) {
      EffectDesc module = extraction.file;
      moveAssetPaths(module, document_.folder(), effectFolder(path));
      written.push_back({path.toStdString(), writeEffect(module, document_.catalog())});
    }
    if (const auto error = files::write(written, {.makesFolders = true, .catalog = &document_.catalog()}))
      return showRefusal(describeFiles(*error));
    accept();
    document_.disconnect(this);
    document_.edit(tr("Save as a module"), [&](EffectDesc& effect) { effect = extraction.rest; });
    document_.select(Item::block(tag));
  }

  GraphModel& model_;
  Document& document_;
  ModuleSelection selection_;
  std::vector<Choice> choices_;
  QLineEdit *name_ = new QLineEdit, *help_ = new QLineEdit;
  QLabel *summary_ = makeHint({}), *refusal_ = makeHint({});
  QCheckBox* keeps_ = new QCheckBox(tr("Also keep it in my library, for other projects"));
  QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
};

}  // namespace

void saveSelectionAsModule(GraphModel& model, QWidget& parent) {
  Document& document = model.document();
  ModuleSelection selection;
  for (const Item& item : document.selection()) {
    if (item.kind == Item::Kind::Value) selection.values.insert(item.name);
    // A parameter is the game's, and becomes an input whether it is selected or not.
    if (item.kind == Item::Kind::Block && locationOf(document.effect(), item.tag).family != Family::Parameter)
      selection.rows.insert(item.tag);
  }
  const QString reason = extractModule(document.catalog(), document.effect(), selection, makeCustomModule({})).refusal;
  if (!reason.isEmpty()) return emit model.refused(reason);
  auto* dialog = new ModuleDialog(model, std::move(selection), parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(&model, &QObject::destroyed, dialog, [dialog] { delete dialog; });
  dialog->open();
}

}  // namespace motes::editor
