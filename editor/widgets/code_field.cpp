#include "widgets/code_field.h"

#include <QKeyEvent>
#include <QTextBlock>
#include <algorithm>

#include "theme/theme.h"

namespace motes::editor {

CodeField::CodeField() {
  setFont(theme::codeFont());
  setLineWrapMode(NoWrap);
  setStyleSheet(QString("QPlainTextEdit { background: %1; border: 1px solid %2; border-radius: 4px; }"
                        "QPlainTextEdit:focus { border-color: %3; }")
                    .arg(theme::kField.name(), theme::kBorder.name(), theme::kAccent.name()));
  setTabChangesFocus(true);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  setToolTip(tr("Ctrl+Enter applies the code."));
  connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeField::fitHeight);
  fitHeight();
}

void CodeField::setCommitted(const QString& text) {
  committed_ = text;
  if (!document()->isModified() && text != toPlainText()) setPlainText(text);
}

void CodeField::fitHeight() { setFixedHeight(std::clamp(blockCount() + 1, 5, 18) * fontMetrics().lineSpacing() + 20); }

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
