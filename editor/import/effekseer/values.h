// Effekseer's random, eased and keyed values, as terms in the file's own units. `role` names any value node needed.
#pragma once

#include <array>
#include <functional>

#include "import/effekseer/node.h"

namespace motes::foreign::effekseer {

using Parts = std::array<double, 4>;

Term constantOf(const Parts& parts, int width);
/// Drawn for each part on its own, up to a width of 3.
Term rangeOf(const Parts& low, const Parts& high, int width);
/// A term that a formula can hold: a curve is given a name.
Term spellable(const Node& node, const std::string& role, const Term& term);

/// A setting with `Min` and `Max`, or at a width of 2 or 3 with those for X, Y and Z. Equations are applied.
Term readRandom(const Node& node, Element setting, int width = 1, const Parts& byDefault = {});
/// A setting that isn't random, with its equation applied.
Term readFixed(const Node& node, Element setting, int width = 1, const Parts& byDefault = {});
bool hasEquation(Element setting);

/// From one value to another, along the cubic that a setting's `StartSpeed` and `EndSpeed` give.
Key easedKey(Element setting, double x, const Term& y);
/// The share of the way that that cubic has gone.
double easedShare(Element setting, double share);
Term readEasing(const Node& node, const Timeline& timeline, const std::string& role, Element setting, int width = 1,
                const Parts& byDefault = {});
/// p + v·t + a·t²/2, with t in frames of age.
Term motionOf(const Node& node, const std::string& role, const Term& start, const Term& perFrame, const Term& gain);

/// One number over frames, in straight lines between its points.
struct Channel {
  enum class Edge : std::uint8_t { Hold, Repeat, Reverse };

  std::vector<glm::dvec2> points;  ///< At least one.
  Edge before = Edge::Hold, after = Edge::Hold;
  Bounds offset{};

  [[nodiscard]] double at(double frame) const;
};

struct FCurve {
  std::vector<Channel> channels;
  bool isInPercent = false;  ///< Of the life, and otherwise in frames.

  /// The channels side by side, with their repeats written out and without their offsets.
  [[nodiscard]] Term curve(const Node& node, const Timeline& timeline) const;
  [[nodiscard]] Term offset() const;
  [[nodiscard]] Term term(const Node& node, const Timeline& timeline) const { return curve(node, timeline) + offset(); }
};

/// `channels` has a letter for each, such as "XYZ".
FCurve readFCurve(const Node& node, Element setting, std::string_view channels, double byDefault = 0);

/// What the equation that `reference` names makes of a value. It stays as it is if there is none.
std::array<Term, 4> applyEquation(const Node& node, Element reference, const Parts& value);
/// Declares the effect's parameter for one of the four dynamic inputs or triggers, and gives it.
Term inputParameter(Source& source, int index);
Term triggerParameter(Source& source, int index);
Term declareParameter(Source& source, const std::string& name, Block declaration);

}  // namespace motes::foreign::effekseer
