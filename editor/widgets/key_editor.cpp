#include "widgets/key_editor.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QMenu>
#include <algorithm>
#include <cmath>

#include "widgets/color_text.h"
#include "widgets/controls.h"
#include "widgets/curve_axis.h"
#include "widgets/curve_drawing.h"
#include "widgets/number_text.h"
#include "widgets/value_clipboard.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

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

void KeyEditor::setCurve(const Curve& curve, const std::vector<Curve>& others) {
  if (curve.keys.empty()) return;
  selected_ = std::min(selected_, static_cast<int>(curve.keys.size()) - 1);
  if (curve.keys.size() != curve_.keys.size()) selection_ = {selected_};
  // Its own edits come back here, and must not match the keys afresh in the middle of a drag.
  if (curve != curve_ || others != this->others()) {
    peers_.clear();
    for (const Curve& other : others) peers_.emplace_back(other, curve);
  }
  curve_ = curve;
  refit();
}

std::vector<Curve> KeyEditor::others() const {
  std::vector<Curve> curves(peers_.size());
  std::ranges::transform(peers_, curves.begin(), &PeerCurve::curve);
  return curves;
}

double KeyEditor::xStep(double coarseness) const {
  return std::max(neatStep((xEnd_ - xStart_) * coarseness / 100), curve_.over == Over::Index ? 1.0 : 0.0);
}

void KeyEditor::refit() {
  if (!isDragging_) {
    const auto [from, to] = shownRange(curve_);
    // Room to drag the outermost keys further out. Only a height can be below 0.
    const double room =
        isNormalized(curve_.over) ? 0 : std::max((to - from) / 10, curve_.over == Over::Index ? 1.0 : 0.0);
    xStart_ = curve_.over == Over::Height ? from - room : from;
    xEnd_ = hasPeriod(curve_) ? to : to + room;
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
  const std::vector<Key> before = std::exchange(curve_.keys, keys);
  const std::vector<int> moves = sortKeys(curve_);
  for (PeerCurve& peer : peers_) peer.follow(before, keys, moves);
  selected_ = moves[selected_];
  for (const int key : std::exchange(selection_, {})) selection_.insert(moves[key]);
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

Key KeyEditor::keyOn(const Curve& curve, double x) const {
  const std::array<double, 4> parts = CurveSampler(curve, type_, estimator_).at(x);
  Constant y{.parts = parts, .width = widthOf(type_)};
  for (double& part : y.parts) part = roundToStep(part, 0.001);
  if (curve.gradient && intensityOf(y.parts) == 1) y = colorConstant(displayColor(parts));
  const auto after = std::ranges::upper_bound(curve.keys, x, {}, &Key::x);
  return {.x = x, .y = {y}, .ease = (after == curve.keys.begin() ? after : after - 1)->ease};
}

void KeyEditor::insertKey(double x) {
  const auto after = std::ranges::upper_bound(curve_.keys, x, {}, &Key::x);
  selected_ = static_cast<int>(after - curve_.keys.begin());
  selection_ = {selected_};
  curve_.keys.insert(after, keyOn(curve_, x));
  for (PeerCurve& peer : peers_) peer.insert(selected_, keyOn(peer.curve(), x));
  publish();
}

void KeyEditor::addKey() {
  const std::vector<Key>& keys = curve_.keys;
  const double x = selectedKey().x;
  double other = x < xEnd_ ? xEnd_ : xStart_;
  if (keys.size() > 1) other = keys[selected_ + 1 < std::ssize(keys) ? selected_ + 1 : selected_ - 1].x;
  double middle = roundToStep((x + other) / 2, 0.0001);
  // No particle is born between two that follow one another.
  if (curve_.over == Over::Index) middle = std::abs(x - other) < 2 ? std::floor(keys.back().x) + 1 : std::round(middle);
  insertKey(middle);
  emit finished();
}

void KeyEditor::removeKey() {
  if (curve_.keys.size() < 2) return;
  Curve rest = curve_;
  removeKeys(rest, selection_);
  std::vector<Curve> others(peers_.size());
  std::ranges::transform(peers_, others.begin(), [&](const PeerCurve& peer) { return peer.without(selection_); });
  replace(rest, others);
}

void KeyEditor::setEase(Ease ease) {
  changeSelection([ease](Key& key) { key.ease = ease; });
  emit finished();
}

void KeyEditor::replace(const Curve& curve, const std::vector<Curve>& others) {
  setCurve(curve, others);
  publish();
  emit finished();
}

void KeyEditor::changeEach(const std::function<Curve(const Curve&)>& change) {
  std::vector<Curve> changed = others();
  std::ranges::transform(changed, changed.begin(), change);
  replace(change(curve_), changed);
}

void KeyEditor::copy() { copyValue({curve_}); }

void KeyEditor::paste() {
  std::optional<Curve> copied = copiedCurve(curve_.gradient, type_);
  if (!copied) return;
  if (!options_.overs.empty() && std::ranges::count(options_.overs, copied->over) == 0) copied->over = curve_.over;
  if (!options_.mayRepeat) copied->repeats = copied->randomStart = false;
  changeEach([&](const Curve&) { return *copied; });
}

void KeyEditor::fillMenu(QMenu& menu) {
  bool isAmongShapes = true;
  for (const CurvePreset& preset : presets()) {
    if (!preset.suits(options_)) continue;
    if (std::exchange(isAmongShapes, preset.overs.empty()) != preset.overs.empty()) menu.addSeparator();
    const auto apply = [this, preset](const Curve& curve) { return preset.appliedTo(curve, options_); };
    menu.addAction(curveIcon(preset.curve), preset.name, this, [this, apply] { changeEach(apply); })
        ->setToolTip(preset.help);
  }
  menu.addSeparator();
  menu.addAction(tr("Reverse"), this, [this] { changeEach(reversed); });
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
  const double step = xStep();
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
    action->setEnabled(options_.mayEase || ease == Ease::Linear);
    action->setCheckable(true);
    action->setChecked(ease == selectedKey().ease);
  }
  menu->addSeparator();
  if (selectedKey().tangents) {
    menu->addAction(tr("Automatic tangents"), this, [this] {
      changeSelection([](Key& each) { each.tangents.reset(); });
      emit finished();
    });
  }
  menu->addAction(selection_.size() > 1 ? tr("Remove keys") : tr("Remove key"), this, &KeyEditor::removeKey)
      ->setEnabled(curve_.keys.size() > 1);
  menu->popup(event->globalPos());
}

}  // namespace motes::editor
