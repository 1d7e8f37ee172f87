// Which part of an emitter causes a fault.
#pragma once

#include <string>

#include "check/trial.h"

namespace motes::check {

struct Sighting {
  int emitter = 0;
  Fault fault = Fault::NonFinite;
  double time = 0;
};

/// The JSON pointer of a property or a module in the emitter's file, found by playing without them. If none is to
/// blame, or the allowance runs out, that of the emitter.
std::string blame(const Sighting& sighting, const Scenario& scenario, const Effect& real, Allowance& allowance);

}  // namespace motes::check
