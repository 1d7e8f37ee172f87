// Changes to a curve's keys, apart from any widget.
#pragma once

#include <set>
#include <vector>

#include "authoring/model.h"

namespace motes::editor {

/// The curve's mirror image.
Curve reversed(const Curve& curve);
/// Sorts the keys by x, and gives the index that each has moved to.
std::vector<int> sortKeys(Curve& curve);
/// Leaves one key at the least.
void removeKeys(Curve& curve, const std::set<int>& indices);

/// The curve of something that is selected with the one that is shown. An edit of a shown key goes to the key that
/// matches it here, and the rest stay as they are.
class PeerCurve {
 public:
  /// Keys match in order if both curves have as many, and otherwise where they have the same x.
  PeerCurve(Curve curve, const Curve& shown);

  [[nodiscard]] const Curve& curve() const { return curve_; }
  /// Takes over what differs between the shown keys before and after an edit. `moves` is what sorting those gave.
  void follow(const std::vector<Key>& before, const std::vector<Key>& after, const std::vector<int>& moves);
  /// Takes a key of its own for the one that the shown curve has gained at `shownIndex`.
  void insert(int shownIndex, Key key);
  [[nodiscard]] Curve without(const std::set<int>& shownIndices) const;

 private:
  void sort();

  Curve curve_;
  std::vector<int> matches_;  ///< For each shown key, an index in this curve, or -1.
};

}  // namespace motes::editor
