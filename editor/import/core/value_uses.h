// Which named values an emitter depends on.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "authoring/model.h"

namespace motes::foreign {

void forEachBlock(EmitterDesc& emitter, const std::function<void(Block&, Family)>& visit);

/// The named values that an emitter uses, directly or through others.
class ValueUses {
 public:
  ValueUses(EffectDesc& effect, EmitterDesc& emitter);

  std::map<std::string, int> distances;  ///< For each, the most wires between it and the emitter.
  int rows = 0;  ///< Of the emitter's node: one for each block, and one for each property that has a wire.

 private:
  void followAll(Block& block);
  /// Returns whether the value names any.
  bool follow(Value& value, int distance);

  EffectDesc& effect_;
};

}  // namespace motes::foreign
