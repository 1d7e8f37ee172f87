// The frames of a plan, one after another.
#pragma once

#include <optional>
#include <vector>

#include "bake/plan.h"

namespace motes::bake {

/// Ask for frames in rising order. The arguments must outlive it.
class Frames {
 public:
  Frames(const Effect& effect, const Plan& plan, Painter& painter, const Watch& watch);

  /// In the effect's own blending space, before feathering.
  Layer layer(int frame);
  /// The finished frame, as it is written to the file.
  stage::Picture picture(int frame);
  /// What the pictures so far have lost of the effect, and the assets that they lack.
  [[nodiscard]] std::vector<Diagnostic> warnings() const;

 private:
  Layer paint(Player& player, double time, const Camera& camera);
  void inspect(const Layer& layer);

  const Effect& effect_;
  const Plan& plan_;
  Painter& painter_;
  Player player_;
  std::optional<Player> afterEnd_;  ///< Plays on past the loop's end, for the crossfade.
  DrawList list_;

  std::vector<Diagnostic> problems_;
  bool showsAnything_ = false, addsLight_ = false, isTranslucent_ = false, tints_ = false, distorts_ = false;
};

}  // namespace motes::bake
