// What a module's declaration says that it does.
#pragma once

#include "model/block_view.h"

namespace motes {

inline const ModuleBehaviour& behaviourOf(const BlockView& module) {
  return std::get<ModuleBehaviour>(module.declaration().behaviour);
}

}  // namespace motes
