#include "widgets/formula_field.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStandardItemModel>
#include <algorithm>

#include "authoring/formulas.h"
#include "theme/theme.h"
#include "widgets/detail_delegate.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr int kIsFunctionRole = DetailDelegate::kFirstFreeRole;

bool isWordPart(QChar c) { return c.isLetterOrNumber() || c == '_'; }

}  // namespace

FormulaField::FormulaField()
    : CodeField(1), words_(new QStandardItemModel(this)), completer_(new QCompleter(words_, this)) {
  setLineWrapMode(WidgetWidth);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setPlaceholderText("sin(life * pi)");
  setToolTip(tr("Enter applies the formula, and Shift+Enter starts a line. Ctrl+Space lists the names and functions."));
  connect(this, &QPlainTextEdit::modificationChanged, this, &FormulaField::markError);
  completer_->setWidget(this);
  completer_->setCaseSensitivity(Qt::CaseInsensitive);
  completer_->popup()->setItemDelegate(new DetailDelegate(completer_));
  connect(completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this, &FormulaField::complete);
}

void FormulaField::setErrorColumn(int column) {
  errorColumn_ = column;
  markError();
}

int FormulaField::wordStart() const {
  int start = textCursor().position();
  while (start > 0 && isWordPart(document()->characterAt(start - 1))) --start;
  return start;
}

QTextCursor FormulaField::errorWord() const {
  const QString all = toPlainText();
  // An error at the very end marks the last character.
  const int column = std::min(errorColumn_, static_cast<int>(all.size()));
  int end = column;
  while (end < all.size() && isWordPart(all[end - 1]) && isWordPart(all[end])) ++end;
  QTextCursor word(document());
  word.setPosition(std::max(column - 1, 0));
  word.setPosition(end, QTextCursor::KeepAnchor);
  return word;
}

void FormulaField::markError() {
  if (errorColumn_ < 1 || document()->isModified()) return setExtraSelections({});
  QTextCharFormat mark;
  mark.setBackground(theme::faded(theme::kError, 0.35));
  mark.setUnderlineStyle(QTextCharFormat::SingleUnderline);
  mark.setUnderlineColor(theme::kError);
  setExtraSelections({{errorWord(), mark}});
}

bool FormulaField::focusNextPrevChild(bool isNext) {
  // While the list is open, Tab completes.
  return !completer_->popup()->isVisible() && CodeField::focusNextPrevChild(isNext);
}

void FormulaField::focusInEvent(QFocusEvent* event) {
  CodeField::focusInEvent(event);
  if (event->reason() != Qt::TabFocusReason && event->reason() != Qt::BacktabFocusReason) return;
  errorColumn_<1 || errorColumn_> toPlainText().size() ? selectAll() : setTextCursor(errorWord());
}

void FormulaField::keyPressEvent(QKeyEvent* event) {
  QAbstractItemView* popup = completer_->popup();
  if (popup->isVisible()) {
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab || key == Qt::Key_Escape) {
      return event->ignore();  // The completer acts on these.
    }
  }
  if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) return offerCompletions(true);
  const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (isEnter && !event->modifiers().testFlag(Qt::ShiftModifier)) return commit();
  const QString before = toPlainText();
  CodeField::keyPressEvent(event);
  if (document()->isModified() && toPlainText() != before) {
    offerCompletions(false);
  } else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
    popup->hide();
  }
}

void FormulaField::offerCompletions(bool isAsked) {
  const int start = wordStart();
  const QString prefix = toPlainText().mid(start, textCursor().position() - start);
  QList<Completion> all = names_ ? names_() : QList<Completion>();
  for (const FormulaWord& word : formulaVariables()) {
    all.push_back({toQt(word.name), toQt(word.signature), formulaHelpText(toQt(word.help))});
  }
  for (const FormulaWord& word : formulaFunctions()) {
    all.push_back({toQt(word.name), toQt(word.signature), formulaHelpText(toQt(word.help)), true});
  }
  // After a whole name, Enter should apply the formula and not swap "life" for "lifetime".
  const bool isWhole = std::ranges::any_of(all, [&](const Completion& c) { return c.word == prefix && !c.isFunction; });
  const bool isSwizzle = start > 0 && document()->characterAt(start - 1) == '.';
  if (!isAsked && (prefix.isEmpty() || isWhole || isSwizzle)) return completer_->popup()->hide();

  words_->clear();
  for (const Completion& completion : all) {
    auto* item = new QStandardItem(completion.word);
    item->setData(completion.detail, DetailDelegate::kAsideRole);
    item->setData(completion.help, DetailDelegate::kDetailRole);
    item->setData(completion.isFunction, kIsFunctionRole);
    words_->appendRow(item);
  }
  completer_->setCompletionPrefix(prefix);
  completer_->complete(QRect(std::min(0, width() - 340), 0, std::max(width(), 340), cursorRect().bottom() + 8));
  completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

void FormulaField::complete(const QModelIndex& index) {
  QTextCursor word = textCursor();
  const bool needsBracket = index.data(kIsFunctionRole).toBool() && document()->characterAt(word.position()) != '(';
  word.setPosition(wordStart(), QTextCursor::KeepAnchor);
  word.insertText(index.data().toString() + (needsBracket ? "(" : ""));
  setTextCursor(word);
}

}  // namespace motes::editor
