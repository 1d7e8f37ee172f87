#include "widgets/formula_field.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QStandardItemModel>
#include <algorithm>

#include "authoring/formulas.h"
#include "authoring/model.h"
#include "theme/theme.h"
#include "widgets/detail_delegate.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr int kIsFunctionRole = DetailDelegate::kFirstFreeRole;

bool isWordPart(QChar c) { return c.isLetterOrNumber() || c == '_'; }

}  // namespace

FormulaField::FormulaField() : words_(new QStandardItemModel(this)), completer_(new QCompleter(words_, this)) {
  setFont(theme::codeFont());
  setMaxLength(kMaxFormulaLength);
  setPlaceholderText("sin(life * pi)");
  setToolTip(tr("Ctrl+Space lists the names and functions. Enter applies the formula."));
  completer_->setWidget(this);
  completer_->setCaseSensitivity(Qt::CaseInsensitive);
  completer_->popup()->setItemDelegate(new DetailDelegate(completer_));
  connect(completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this, &FormulaField::complete);
}

void FormulaField::setErrorColumn(int column) {
  errorColumn_ = column;
  update();
}

int FormulaField::wordStart() const {
  int start = cursorPosition();
  while (start > 0 && isWordPart(text()[start - 1])) --start;
  return start;
}

int FormulaField::errorEnd() const {
  const QString all = text();
  int end = errorColumn_;
  while (end < all.size() && isWordPart(all[end - 1]) && isWordPart(all[end])) ++end;
  return end;
}

bool FormulaField::focusNextPrevChild(bool isNext) {
  // While the list is open, Tab completes.
  return !completer_->popup()->isVisible() && TextField::focusNextPrevChild(isNext);
}

void FormulaField::focusInEvent(QFocusEvent* event) {
  TextField::focusInEvent(event);
  if (event->reason() != Qt::TabFocusReason || errorColumn_ < 1 || errorColumn_ > text().size()) return;
  setSelection(errorColumn_ - 1, errorEnd() - errorColumn_ + 1);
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
  const QString before = text();
  TextField::keyPressEvent(event);
  if (isTyping() && text() != before) {
    offerCompletions(false);
  } else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
    popup->hide();
  }
}

void FormulaField::offerCompletions(bool isAsked) {
  const int start = wordStart();
  const QString prefix = text().mid(start, cursorPosition() - start);
  QList<Completion> all = names_ ? names_() : QList<Completion>();
  for (const FormulaWord& word : formulaVariables()) {
    all.push_back({toQt(word.name), toQt(word.signature), toQt(word.help)});
  }
  for (const FormulaWord& word : formulaFunctions()) {
    all.push_back({toQt(word.name), toQt(word.signature), toQt(word.help), true});
  }
  // After a whole name, Enter should apply the formula and not swap "life" for "lifetime".
  const bool isWhole = std::ranges::any_of(all, [&](const Completion& c) { return c.word == prefix && !c.isFunction; });
  const bool isSwizzle = start > 0 && text()[start - 1] == '.';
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
  completer_->complete(QRect(std::min(0, width() - 340), 0, std::max(width(), 340), height() + 2));
  completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

void FormulaField::complete(const QModelIndex& index) {
  const int start = wordStart();
  const bool needsBracket = index.data(kIsFunctionRole).toBool() && text().mid(cursorPosition(), 1) != "(";
  setSelection(start, cursorPosition() - start);
  insert(index.data().toString() + (needsBracket ? "(" : ""));
  startTyping();
}

void FormulaField::paintEvent(QPaintEvent* event) {
  TextField::paintEvent(event);
  if (errorColumn_ < 1 || isTyping()) return;
  QPainter painter(this);
  theme::drawOutline(painter, rect(), theme::kError);
  // The cursor is the one position in the scrolled text whose pixel is known.
  const QString all = text();
  const auto advance = [&](int characters) { return QFontMetricsF(font()).horizontalAdvance(all.left(characters)); };
  const int end = errorEnd();
  const double origin = cursorRect().center().x() + 1 - advance(cursorPosition());
  const QRectF mark(origin + advance(errorColumn_ - 1), 3, std::max(advance(end) - advance(errorColumn_ - 1), 7.0),
                    height() - 6);
  painter.fillRect(mark, theme::faded(theme::kError, 0.3));
  painter.fillRect(mark.adjusted(0, mark.height() - 2, 0, 0), theme::kError);
}

}  // namespace motes::editor
