// Loading by a catalog, for those who also read and write the effect's text.
#pragma once

#include "model/declaration.h"
#include "motes/effect.h"

namespace motes {

/// The built-in declarations and the game's. Valid for as long as the registry is.
const Catalog& catalogOf(const Registry& registry);

/// As loadEffectFromMemory, for worlds with no ray caster.
Result<Effect> loadWithCatalog(std::string_view bytes, const std::string& path, const Catalog& catalog,
                               const FileReader& files = {}, bool machineCode = true);

}  // namespace motes
