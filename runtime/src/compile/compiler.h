// From a valid description to an effect that can be played.
#pragma once

#include <string>

#include "model/declaration.h"
#include "motes/effect.h"

namespace motes {

/// `warnings` are those from reading the file. For `machineCode`, see LoadOptions.
Result<Effect> compileEffect(const EffectDesc& desc, const Catalog& catalog, const std::string& path,
                             const FileReader& files, std::vector<Diagnostic> warnings, bool machineCode);

}  // namespace motes
