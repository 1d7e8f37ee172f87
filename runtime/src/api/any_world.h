// Loading by a catalog, for a tool that casts rays as a game does.
#pragma once

#include "api/loading.h"

namespace motes {

/// As loadWithCatalog, but a world with a ray caster may play it too. That compiles a `useWorld` effect twice.
Result<Effect> loadForAnyWorld(std::string_view bytes, const std::string& path, const Catalog& catalog);

}  // namespace motes
