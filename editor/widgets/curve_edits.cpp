#include "widgets/curve_edits.h"

#include <algorithm>
#include <numeric>

#include "widgets/curve_axis.h"
#include "widgets/curve_sampler.h"
#include "widgets/number_text.h"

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

/// A step holds the value at its start. Mirrored, that value is the next key's.
std::vector<Key> withStepsMirrored(const std::vector<Key>& keys) {
  std::vector<Key> result;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    Key key = keys[index];
    if (key.ease == Ease::Step && key.y != keys[index + 1].y) {
      const bool followsStep = index > 0 && keys[index - 1].ease == Ease::Step;
      if (!followsStep) result.push_back({key.x, key.y, Ease::Linear, key.tangents});
      key.y = keys[index + 1].y;
    }
    result.push_back(std::move(key));
  }
  return result;
}

}  // namespace

Curve reversed(const Curve& curve) {
  const bool fillsAxis = isNormalized(curve.over) && !hasPeriod(curve);
  const double sum = fillsAxis ? 1 : curve.keys.front().x + curve.keys.back().x;
  std::vector<Key> keys(curve.keys.rbegin(), curve.keys.rend());
  for (std::size_t index = 0; index < keys.size(); ++index) {
    Key& key = keys[index];
    const Ease own = key.ease;
    key.x = roundToStep(sum - key.x, 1e-9);
    // An ease belongs to the stretch after its key.
    key.ease = index + 1 < keys.size() ? mirrored(keys[index + 1].ease) : Ease::Linear;
    if (key.ease == Ease::Cubic) {
      const Tangents speeds = speedsOfCubic(keys[index + 1]);
      key.tangents = Tangents{speeds.out, speeds.in};
    } else if (own == Ease::Cubic) {
      key.tangents.reset();
    } else if (key.tangents) {
      key.tangents = Tangents{0 - key.tangents->out, 0 - key.tangents->in};
    }
  }
  Curve result = curve;
  result.keys = withStepsMirrored(keys);
  return result;
}

std::vector<int> sortKeys(Curve& curve) {
  const std::vector<Key> keys = curve.keys;
  std::vector<int> order(keys.size()), moves(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int key) { return keys[key].x; });
  for (int index = 0; index < std::ssize(order); ++index) {
    curve.keys[index] = keys[order[index]];
    moves[order[index]] = index;
  }
  return moves;
}

void removeKeys(Curve& curve, const std::set<int>& indices) {
  for (auto key = indices.rbegin(); key != indices.rend() && curve.keys.size() > 1; ++key)
    curve.keys.erase(curve.keys.begin() + *key);
}

PeerCurve::PeerCurve(Curve curve, const Curve& shown) : curve_(std::move(curve)), matches_(shown.keys.size()) {
  std::iota(matches_.begin(), matches_.end(), 0);
  if (curve_.keys.size() == shown.keys.size()) return;
  auto next = curve_.keys.begin();
  for (int& match : matches_) {
    const auto found = std::ranges::find(next, curve_.keys.end(), shown.keys[match].x, &Key::x);
    match = found == curve_.keys.end() ? -1 : static_cast<int>(found - curve_.keys.begin());
    if (match >= 0) next = found + 1;
  }
}

void PeerCurve::follow(const std::vector<Key>& before, const std::vector<Key>& after, const std::vector<int>& moves) {
  const std::vector<int> matches = matches_;
  for (std::size_t index = 0; index < matches.size(); ++index) {
    matches_[moves[index]] = matches[index];
    if (matches[index] < 0) continue;
    Key& own = curve_.keys[matches[index]];
    const Key &old = before[index], &now = after[index];
    if (now.x != old.x) {
      own.x = roundToStep(own.x + (now.x - old.x), 1e-9);
      if (isNormalized(curve_.over)) own.x = std::clamp(own.x, 0.0, 1.0);
    }
    if (now.y != old.y) own.y = now.y;
    if (now.ease != old.ease) own.ease = now.ease;
    if (now.tangents != old.tangents) own.tangents = now.tangents;
  }
  sort();
}

void PeerCurve::insert(int shownIndex, Key key) {
  matches_.insert(matches_.begin() + shownIndex, static_cast<int>(curve_.keys.size()));
  curve_.keys.push_back(std::move(key));
  sort();
}

Curve PeerCurve::without(const std::set<int>& shownIndices) const {
  std::set<int> own;
  for (const int index : shownIndices) own.insert(matches_[index]);
  own.erase(-1);
  Curve rest = curve_;
  removeKeys(rest, own);
  return rest;
}

void PeerCurve::sort() {
  const std::vector<int> moves = sortKeys(curve_);
  for (int& match : matches_) {
    if (match >= 0) match = moves[match];
  }
}

}  // namespace motes::editor
