// Colouring the pixels that can't be seen, because filtering mixes them in all the same.
#pragma once

#include "stage/headless.h"

namespace motes::bake {

/// Gives each pixel of alpha 0 the colour of what is nearby or, farther out, the picture's mean colour.
void bleed(stage::Picture& picture);

}  // namespace motes::bake
