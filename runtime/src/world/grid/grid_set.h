#pragma once

#include "sim/grid/grid.h"
#include "world/grid/grids.h"

struct motes::GridSet {
  std::pmr::vector<grid::Grid> all;
};
