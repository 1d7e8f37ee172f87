// Compiling for a stage with a model, which `useWorld` colliders meet.
#pragma once

#include "api/any_world.h"
#include "authoring/model.h"

namespace motes::authoring {

/// As `compile`, for a world that may have a ray caster.
inline Result<Effect> compileForAnyWorld(const EffectDesc& effect, const Catalog& catalog, const std::string& path) {
  return loadForAnyWorld(writeEffect(effect, catalog), path, catalog);
}

}  // namespace motes::authoring
