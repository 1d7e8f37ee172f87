#include "widgets/key_editor.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QMenu>
#include <algorithm>
#include <numeric>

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
  selected_ = std::min(selected_, static_cast<int>(curve.keys.size()) - 1);
  if (curve.keys.size() != curve_.keys.size()) selection_ = {selected_};
  curve_ = curve;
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

void KeyEditor::pressKey(int key, Qt::KeyboardModifiers modifiers) {
  const bool keepsRest = modifiers.testFlag(Qt::ShiftModifier) || selection_.contains(key);
  select(key, keepsRest ? selection_ : std::set<int>());
}

void KeyEditor::select(int key, std::set<int> others) {
  selected_ = std::clamp(key, 0, static_cast<int>(curve_.keys.size()) - 1);
  selection_ = std::move(others);
  selection_.insert(selected_);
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

/// `keys` has each key where it was, and the selection follows them as they are sorted.
void KeyEditor::takeKeys(const std::vector<Key>& keys) {
  if (keys == curve_.keys) return;
  std::vector<int> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int key) { return keys[key].x; });
  const std::set<int> before = std::exchange(selection_, {});
  selected_ = static_cast<int>(std::ranges::find(order, selected_) - order.begin());
  for (int index = 0; index < std::ssize(order); ++index) {
    curve_.keys[index] = keys[order[index]];
    if (before.contains(order[index])) selection_.insert(index);
  }
  publish();
}

void KeyEditor::changeKey(Key key) {
  std::vector<Key> keys = curve_.keys;
  keys[selected_] = std::move(key);
  takeKeys(keys);
}

void KeyEditor::changeSelection(const std::function<void(Key&)>& change) {
  std::vector<Key> keys = curve_.keys;
  for (const int key : selection_) change(keys[key]);
  takeKeys(keys);
}

double KeyEditor::shiftTowards(double x) const {
  const double least = xStart_ - curve_.keys[*selection_.begin()].x, most = xEnd_ - curve_.keys[*selection_.rbegin()].x;
  return std::max(least, std::min(x - selectedKey().x, most));
}

void KeyEditor::slideSelection(double x) {
  changeSelection([shift = shiftTowards(x)](Key& key) { key.x = roundToStep(key.x + shift, 1e-9); });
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
  selection_ = {selected_};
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
  for (auto key = selection_.rbegin(); key != selection_.rend() && curve.keys.size() > 1; ++key)
    curve.keys.erase(curve.keys.begin() + *key);
  replace(curve);
}

void KeyEditor::setEase(Ease ease) {
  changeSelection([ease](Key& key) { key.ease = ease; });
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
    if (key.tangents) key.tangents = Tangents{0 - key.tangents->out, 0 - key.tangents->in};
  }
  replace(curve);
}

void KeyEditor::copy() { copyValue({curve_}); }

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
  menu.addAction(tr("Copy"), this, &KeyEditor::copy);
  menu.addAction(tr("Paste"), this, &KeyEditor::paste)->setEnabled(copiedCurve(curve_.gradient, type_).has_value());
}

bool KeyEditor::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::Paste) ||
        key->matches(QKeySequence::SelectAll) || isDeleteKey(*key) || !arrowOf(*key).isNull()) {
      event->accept();
      return true;
    }
  }
  return QWidget::event(event);
}

void KeyEditor::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Copy)) return copy();
  if (event->matches(QKeySequence::SelectAll)) {
    std::set<int> all;
    for (int key = 0; key < std::ssize(curve_.keys); ++key) all.insert(key);
    return select(selected_, all);
  }
  if (event->matches(QKeySequence::Paste)) return paste();
  if (isDeleteKey(*event)) return removeKey();
  if (event->key() == Qt::Key_Insert) return addKey();
  if (event->key() == Qt::Key_PageUp) return select(selected_ - 1);
  if (event->key() == Qt::Key_PageDown) return select(selected_ + 1);
  const double direction = arrowOf(*event).x();
  if (direction == 0) return QWidget::keyPressEvent(event);
  const double step = neatStep((xEnd_ - xStart_) / 100);
  slideSelection(roundToStep(selectedKey().x + direction * step, step));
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
  pressKey(key, {});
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
      for (const int each : selection_) curve.keys[each].tangents.reset();
      replace(curve);
    });
  }
  menu->addAction(selection_.size() > 1 ? tr("Remove keys") : tr("Remove key"), this, &KeyEditor::removeKey)
      ->setEnabled(curve_.keys.size() > 1);
  menu->popup(event->globalPos());
}

}  // namespace motes::editor
