#include "widgets/text_field.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include "theme/theme.h"

namespace motes::editor {
namespace {

/// A field keeps the focus after Enter, so that Tab and the arrows go on from there. But the user has finished with it,
/// so this leaves letters to the window's shortcuts until the field is entered again.
class ShortcutsAfterEnter : public QObject {
 public:
  ShortcutsAfterEnter(QWidget* field, std::function<bool()> isTyping)
      : QObject(field), isTyping_(std::move(isTyping)) {}

 protected:
  bool eventFilter(QObject* /*field*/, QEvent* event) override {
    if (event->type() == QEvent::MouseButtonPress) {
      isEntered_ = false;
    } else if (event->type() == QEvent::FocusIn) {
      if (static_cast<QFocusEvent*>(event)->reason() != Qt::ActiveWindowFocusReason) isEntered_ = false;
    } else if (event->type() == QEvent::KeyPress) {
      const auto* key = static_cast<QKeyEvent*>(event);
      if (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) isEntered_ = true;
      if (key->matches(QKeySequence::SelectAll)) isEntered_ = false;
    } else if (event->type() == QEvent::ShortcutOverride && isEntered_ && !isTyping_()) {
      const auto* key = static_cast<QKeyEvent*>(event);
      return key->key() >= Qt::Key_A && key->key() <= Qt::Key_Z && key->modifiers() == Qt::NoModifier;
    }
    return false;
  }

 private:
  std::function<bool()> isTyping_;
  bool isEntered_ = false;
};

}  // namespace

TextField::TextField() {
  installEventFilter(new ShortcutsAfterEnter(this, [this] { return isTyping_; }));
  setFixedHeight(theme::kRowHeight);
  setTextMargins(4, 0, 0, 0);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(this, &QLineEdit::textEdited, this, [this] {
    isTyping_ = true;
    refusal_.clear();
  });
}

void TextField::setCommitted(const QString& text) {
  committed_ = text;
  if (isTyping_ || text == this->text()) return;
  setText(text);
  setCursorPosition(0);
  if (hasFocus()) selectAll();
}

QSize TextField::minimumSizeHint() const { return {32, theme::kRowHeight}; }

bool TextField::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    const auto* key = static_cast<QKeyEvent*>(event);
    if (!isTyping_ && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) return false;
    // What was typed must be in the file that is saved.
    if (key->matches(QKeySequence::Save)) commit();
  }
  return QLineEdit::event(event);
}

void TextField::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    if (commit()) selectAll();
  } else if (event->key() == Qt::Key_Escape && isTyping_) {
    revert();
    selectAll();
  } else {
    QLineEdit::keyPressEvent(event);
  }
}

void TextField::focusOutEvent(QFocusEvent* event) {
  const bool isLeaving = event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason;
  // A field is disabled when what it edits has gone.
  if (!isEnabled() || (isLeaving && !commit())) revert();
  QLineEdit::focusOutEvent(event);
}

void TextField::paintEvent(QPaintEvent* event) {
  QLineEdit::paintEvent(event);
  if (refusal_.isEmpty() || !isTyping_) return;
  QPainter painter(this);
  theme::drawOutline(painter, rect(), theme::kError);
}

bool TextField::commit() {
  if (!isTyping_) return true;
  const QString typed = text();
  refusal_ = check_ && typed != committed_ ? check_(typed) : QString();
  if (!refusal_.isEmpty()) {
    explain(refusal_);
    update();
    return false;
  }
  isTyping_ = false;
  if (typed != committed_) {
    committed_ = typed;
    emit committed(typed);
  }
  return true;
}

void TextField::revert() {
  isTyping_ = false;
  setText(committed_);
}

void TextField::explain(const QString& message) {
  QToolTip::showText(mapToGlobal(QPoint(0, height() / 2)), message.toHtmlEscaped().prepend("<qt>"), this, {}, 4000);
}

}  // namespace motes::editor
