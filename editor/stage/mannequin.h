// A jointed artist's mannequin, so that every user has a character to try an effect on.
#pragma once

#include "authoring/animation.h"

namespace motes::stage {

struct Mannequin {
  AnimatedMesh mesh;
  Skeleton skeleton;
};

/// `animation` is an index in its skeleton's list. With none, it stands still.
Mannequin makeMannequin(std::optional<std::size_t> animation);

}  // namespace motes::stage
