// Which parts of an effect play on the GPU.
#pragma once

#include <optional>
#include <vector>

#include "device/step_records.h"
#include "effect/compiled_effect.h"

namespace motes {

[[nodiscard]] bool asksForGpu(const CompiledEffect& effect, std::optional<Backend> choice);

/// Parts that events join go together: to the GPU if one of them asks for it and all of them can run there. A part
/// that asks in vain gets a warning. `noDevice` says why there is no usable device, or is empty if there is one.
Placement place(const CompiledEffect& effect, std::optional<Backend> choice, std::string_view noDevice,
                std::vector<Diagnostic>& warnings);

/// Names the parts that ask for the GPU but would play on the CPU, whatever the device.
std::vector<Diagnostic> placementWarnings(const Effect& effect);

/// Whether a reaction in a grid spawns into the emitter.
[[nodiscard]] bool isFedByGrids(const CompiledEffect& effect, std::size_t emitter);
[[nodiscard]] bool casts(const Program& program, CastTarget target);

}  // namespace motes
