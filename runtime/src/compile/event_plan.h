// From an emitter's events to the EventPlans that its programs raise.
#pragma once

#include <span>

#include "compile/run_layout.h"

namespace motes {

/// `routes` has one for each event that is switched on.
void planEvents(EmitterContext& emitter, const RunLayout& layout, std::span<const EventRoute> routes);

}  // namespace motes
