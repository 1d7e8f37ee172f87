// Loading an effect: where the declarations, the reader and the compiler meet.
#include <algorithm>

#include "assets/files.h"
#include "base/out_of_memory.h"
#include "compile/compiler.h"
#include "model/effect_file.h"
#include "modules/builtin.h"
#include "motes/module.h"

namespace motes {

Result<Effect> loadEffect(const std::string& path, const LoadOptions& options) {
  return resultIfItFits([&]() -> Result<Effect> {
    const Result<std::string> bytes = readThrough(options.files, path, kMaxFileBytes);
    if (!bytes) return bytes.error();
    return loadEffectFromMemory(*bytes, path, options);
  });
}

Result<Effect> loadEffectFromMemory(std::string_view bytes, const std::string& path, const LoadOptions& options) {
  return resultIfItFits([&]() -> Result<Effect> {
    const Catalog& catalog = options.registry ? *options.registry->catalog_ : builtinCatalog();
    EffectFile file = readEffect(bytes, path, catalog);
    const bool failed =
        std::ranges::find(file.diagnostics, Severity::Error, &Diagnostic::severity) != file.diagnostics.end();
    if (failed || !file.effect) return Error{std::move(file.diagnostics)};
    return compileEffect(*file.effect, catalog, path, options.files, std::move(file.diagnostics));
  });
}

}  // namespace motes
