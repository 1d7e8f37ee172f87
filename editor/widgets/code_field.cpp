#include "widgets/code_field.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QTextBlock>
#include <algorithm>
#include <cmath>

#include "theme/theme.h"

namespace motes::editor {

CodeField::CodeField(int leastLines) : leastLines_(leastLines) {
  setFont(theme::codeFont());
  setLineWrapMode(NoWrap);
  setStyleSheet(QString("QPlainTextEdit { background: %1; border: 1px solid %2; border-radius: 4px; }"
                        "QPlainTextEdit:focus { border-color: %3; }")
                    .arg(theme::kField.name(), theme::kBorder.name(), theme::kAccent.name()));
  setTabChangesFocus(true);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  setToolTip(tr("Ctrl+Enter applies the code."));
  connect(this, &QPlainTextEdit::textChanged, this, &CodeField::fitHeight);
  fitHeight();
}

void CodeField::setCommitted(const QString& text) {
  committed_ = text;
  if (!document()->isModified() && text != toPlainText()) setPlainText(text);
}

void CodeField::fitHeight() {
  constexpr int kMostLines = 18;
  int lines = 0;
  for (QTextBlock block = document()->begin(); block.isValid() && lines <= kMostLines; block = block.next()) {
    document()->documentLayout()->blockBoundingRect(block);  // Wraps it, if that is still to do.
    lines += std::max(block.layout()->lineCount(), 1);
  }
  setVerticalScrollBarPolicy(lines > kMostLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
  const int scrollBarRoom = lineWrapMode() == NoWrap ? 20 : 0;
  const int lineHeight = static_cast<int>(std::ceil(QFontMetricsF(font()).lineSpacing()));
  setFixedHeight(std::clamp(lines, leastLines_, kMostLines) * lineHeight + 12 + scrollBarRoom);
}

void CodeField::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  fitHeight();
}

void CodeField::commit() {
  if (!document()->isModified()) return;
  document()->setModified(false);
  if (toPlainText() == committed_) return;
  committed_ = toPlainText();
  emit committed(QString(committed_));
}

bool CodeField::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool isHistory = key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    if (isHistory && !document()->isModified()) return false;
    if (key->matches(QKeySequence::Save)) commit();
  }
  return QPlainTextEdit::event(event);
}

void CodeField::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && document()->isModified()) {
    setPlainText(committed_);
    return document()->setModified(false);
  }
  if (event->key() == Qt::Key_Escape) return event->ignore();
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return QPlainTextEdit::keyPressEvent(event);
  if (event->modifiers() & Qt::ControlModifier) return commit();
  const QString line = textCursor().block().text();
  const auto indent = std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); }) - line.begin();
  insertPlainText('\n' + line.left(indent));
}

void CodeField::focusOutEvent(QFocusEvent* event) {
  if (isEnabled() && event->reason() != Qt::PopupFocusReason) commit();
  QPlainTextEdit::focusOutEvent(event);
}

}  // namespace motes::editor
