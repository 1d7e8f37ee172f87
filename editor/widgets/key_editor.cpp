#include "widgets/key_editor.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QMenu>
#include <algorithm>

#include "widgets/color_text.h"
#include "widgets/controls.h"
#include "widgets/curve_drawing.h"
#include "widgets/curve_presets.h"
#include "widgets/number_text.h"
#include "widgets/value_clipboard.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

Ease mirrored(Ease ease) {
  switch (ease) {
    case Ease::In: return Ease::Out;
    case Ease::Out: return Ease::In;
    case Ease::SineIn: return Ease::SineOut;
    case Ease::SineOut: return Ease::SineIn;
    default: return ease;
  }
}

/// The curve on the clipboard, if it is of the same kind.
std::optional<Curve> copiedCurve(bool isGradient, ValueType type) {
  const std::optional<Value> value = copiedValue({.type = type});
  const Curve* curve = value ? std::get_if<Curve>(&value->form) : nullptr;
  return curve && curve->gradient == isGradient && !curve->keys.empty() ? std::optional(*curve) : std::nullopt;
}

}  // namespace

KeyEditor::KeyEditor(ValueType type) : type_(type) {
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
}

void KeyEditor::setCurve(const Curve& curve) {
  if (curve.keys.empty()) return;
  curve_ = curve;
  selected_ = std::min(selected_, static_cast<int>(curve_.keys.size()) - 1);
  refit();
}

void KeyEditor::refit() {
  if (!isDragging_) {
    const double last = curve_.keys.back().x;
    xStart_ = std::min(0.0, curve_.keys.front().x);
    xEnd_ = curve_.over == Over::Life || last <= 0 ? std::max(1.0, last) : last * 1.1;
    fitView();
  }
  update();
}

void KeyEditor::select(int key) {
  selected_ = std::clamp(key, 0, static_cast<int>(curve_.keys.size()) - 1);
  update();
  emit selectionChanged();
}

void KeyEditor::publish() {
  refit();
  emit edited(Curve(curve_));
  emit selectionChanged();
}

void KeyEditor::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (!std::exchange(isDragging_, false)) return;
  refit();
  emit finished();
}

void KeyEditor::changeKey(Key key) {
  if (key == selectedKey()) return;
  std::vector<Key>& keys = curve_.keys;
  keys[selected_] = std::move(key);
  for (; selected_ > 0 && keys[selected_].x < keys[selected_ - 1].x; --selected_) {
    std::swap(keys[selected_], keys[selected_ - 1]);
  }
  for (; selected_ + 1 < std::ssize(keys) && keys[selected_].x > keys[selected_ + 1].x; ++selected_) {
    std::swap(keys[selected_], keys[selected_ + 1]);
  }
  publish();
}

void KeyEditor::moveKey(double x) {
  Key key = selectedKey();
  key.x = x;
  changeKey(key);
}

void KeyEditor::insertKey(double x) {
  Constant y{.parts = sampler().at(x), .width = widthOf(type_)};
  for (double& part : y.parts) part = roundToStep(part, 0.001);
  if (curve_.gradient && intensityOf(y.parts) == 1) y = colorConstant(displayColor(sampler().at(x)));
  const auto after = std::ranges::upper_bound(curve_.keys, x, {}, &Key::x);
  selected_ = static_cast<int>(after - curve_.keys.begin());
  const Ease ease = curve_.keys[std::max(selected_ - 1, 0)].ease;
  curve_.keys.insert(after, Key{.x = x, .y = {y}, .ease = ease});
  publish();
}

void KeyEditor::addKey() {
  const std::vector<Key>& keys = curve_.keys;
  const double x = selectedKey().x;
  double other = x < xEnd_ ? xEnd_ : xStart_;
  if (keys.size() > 1) other = keys[selected_ + 1 < std::ssize(keys) ? selected_ + 1 : selected_ - 1].x;
  insertKey(roundToStep((x + other) / 2, 0.0001));
  emit finished();
}

void KeyEditor::removeKey() {
  if (curve_.keys.size() < 2) return;
  Curve curve = curve_;
  curve.keys.erase(curve.keys.begin() + selected_);
  replace(curve);
}

void KeyEditor::setEase(Ease ease) {
  Key key = selectedKey();
  key.ease = ease;
  changeKey(key);
  emit finished();
}

void KeyEditor::replace(const Curve& curve) {
  setCurve(curve);
  publish();
  emit finished();
}

void KeyEditor::reverse() {
  Curve curve = curve_;
  const double sum = curve.over == Over::Life ? 1 : curve.keys.front().x + curve.keys.back().x;
  std::ranges::reverse(curve.keys);
  for (std::size_t index = 0; index < curve.keys.size(); ++index) {
    Key& key = curve.keys[index];
    key.x = roundToStep(sum - key.x, 1e-9);
    // An ease belongs to the stretch after its key.
    key.ease = index + 1 < curve.keys.size() ? mirrored(curve.keys[index + 1].ease) : Ease::Linear;
    if (key.ease == Ease::Cubic) {
      const Tangents speeds = speedsOfCubic(curve.keys[index + 1]);
      key.tangents = Tangents{speeds.out, speeds.in};
    } else if (curve_.keys[curve.keys.size() - 1 - index].ease == Ease::Cubic) {
      key.tangents.reset();
    } else if (key.tangents) {
      key.tangents = Tangents{0 - key.tangents->out, 0 - key.tangents->in};
    }
  }
  replace(curve);
}

void KeyEditor::paste() {
  if (const std::optional<Curve> curve = copiedCurve(curve_.gradient, type_)) replace(*curve);
}

void KeyEditor::fillMenu(QMenu& menu) {
  const double span = curve_.over == Over::Life || curve_.keys.back().x <= 0 ? 1 : curve_.keys.back().x;
  for (CurvePreset& preset : curve_.gradient ? gradientPresets() : curvePresets(presetHeight())) {
    preset.curve.over = curve_.over;
    for (Key& key : preset.curve.keys) key.x = roundToStep(key.x * span, 1e-6);
    menu.addAction(curveIcon(preset.curve), preset.name, this, [this, curve = preset.curve] { replace(curve); });
  }
  menu.addSeparator();
  menu.addAction(tr("Reverse"), this, &KeyEditor::reverse);
  menu.addAction(tr("Copy"), this, [this] { copyValue({curve_}); });
  menu.addAction(tr("Paste"), this, &KeyEditor::paste)->setEnabled(copiedCurve(curve_.gradient, type_).has_value());
}

bool KeyEditor::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::Paste) || isDeleteKey(*key) ||
        !arrowOf(*key).isNull()) {
      event->accept();
      return true;
    }
  }
  return QWidget::event(event);
}

void KeyEditor::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Copy)) return copyValue({curve_});
  if (event->matches(QKeySequence::Paste)) return paste();
  if (isDeleteKey(*event)) return removeKey();
  if (event->key() == Qt::Key_Insert) return addKey();
  if (event->key() == Qt::Key_PageUp) return select(selected_ - 1);
  if (event->key() == Qt::Key_PageDown) return select(selected_ + 1);
  const double direction = arrowOf(*event).x();
  if (direction == 0) return QWidget::keyPressEvent(event);
  const double step = neatStep((xEnd_ - xStart_) / 100);
  moveKey(std::clamp(roundToStep(selectedKey().x + direction * step, step), xStart_, xEnd_));
}

void KeyEditor::keyReleaseEvent(QKeyEvent* event) {
  if (!event->isAutoRepeat() && !arrowOf(*event).isNull()) emit finished();
}

void KeyEditor::contextMenuEvent(QContextMenuEvent* event) {
  QMenu* menu = makeMenu(this);
  const int key = event->reason() == QContextMenuEvent::Mouse ? keyAt(event->pos()) : selected_;
  if (key < 0) {
    fillMenu(*menu);
    return menu->popup(event->globalPos());
  }
  select(key);
  addHeading(*menu, tr("Ease to the next key"));
  auto* eases = new QActionGroup(menu);
  for (std::size_t index = 0; index < kEaseNames.size(); ++index) {
    const auto ease = static_cast<Ease>(index);
    QAction* action = eases->addAction(menu->addAction(wordFor(ease), this, [this, ease] { setEase(ease); }));
    action->setCheckable(true);
    action->setChecked(ease == selectedKey().ease);
  }
  menu->addSeparator();
  if (selectedKey().tangents) {
    menu->addAction(tr("Automatic tangents"), this, [this] {
      Curve curve = curve_;
      curve.keys[selected_].tangents.reset();
      replace(curve);
    });
  }
  menu->addAction(tr("Remove key"), this, &KeyEditor::removeKey)->setEnabled(curve_.keys.size() > 1);
  menu->popup(event->globalPos());
}

}  // namespace motes::editor
