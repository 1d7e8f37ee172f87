// A Ray without what only the game is told, so that the casts that Motes answers itself copy half as much.
#pragma once

#include "motes/types.h"

namespace motes {

struct Segment {
  Vec3 from{}, to{};
};

}  // namespace motes
