// Where a path first meets a height field or a distance field.
#pragma once

#include "assets/sampled_field.h"
#include "base/segment.h"
#include "motes/host.h"

namespace motes {

/// For a ball of that radius, which may be a little below 0. If the path starts inside, the fraction is not above 0: it
/// is minus the depth, along the normal.
RayHit sweepField(const SampledField& field, const Segment& ray, float radius);

}  // namespace motes
