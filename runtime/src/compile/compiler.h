// From a valid description to an effect that can be played.
#pragma once

#include <string>

#include "model/declaration.h"
#include "motes/effect.h"

namespace motes {

struct CompileOptions {
  bool machineCode = true;  ///< See LoadOptions.
  /// Whether a world with a ray caster may play it: see CompiledEffect::withWorld. The tools have none.
  bool mayHaveWorld = false;
};

/// `warnings` are those from reading the file.
Result<Effect> compileEffect(const EffectDesc& desc, const Catalog& catalog, const std::string& path,
                             const FileReader& files, std::vector<Diagnostic> warnings, CompileOptions options);

}  // namespace motes
