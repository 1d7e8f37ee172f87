// Loading an effect: where the declarations, the reader and the compiler meet.
#include "api/loading.h"

#include <algorithm>

#include "api/any_world.h"
#include "assets/files.h"
#include "base/out_of_memory.h"
#include "compile/compiler.h"
#include "model/effect_file.h"
#include "modules/builtin.h"
#include "motes/module.h"

namespace motes {
namespace {

Result<Effect> load(std::string_view bytes, const std::string& path, const Catalog& catalog, const FileReader& files,
                    CompileOptions options) {
  return resultIfItFits([&]() -> Result<Effect> {
    EffectFile file = readEffect(bytes, path, catalog);
    const bool failed =
        std::ranges::find(file.diagnostics, Severity::Error, &Diagnostic::severity) != file.diagnostics.end();
    if (failed || !file.effect) return Error{std::move(file.diagnostics)};
    return compileEffect(*file.effect, catalog, path, files, std::move(file.diagnostics), options);
  });
}

}  // namespace

Result<Effect> loadEffect(const std::string& path, const LoadOptions& options) {
  return resultIfItFits([&]() -> Result<Effect> {
    const Result<std::string> bytes = readThrough(options.files, path, kMaxFileBytes);
    if (!bytes) return bytes.error();
    return loadEffectFromMemory(*bytes, path, options);
  });
}

Result<Effect> loadEffectFromMemory(std::string_view bytes, const std::string& path, const LoadOptions& options) {
  return load(bytes, path, options.registry ? catalogOf(*options.registry) : builtinCatalog(), options.files,
              {.machineCode = options.machineCode, .mayHaveWorld = true});
}

const Catalog& catalogOf(const Registry& registry) { return *registry.catalog_; }

Result<Effect> loadWithCatalog(std::string_view bytes, const std::string& path, const Catalog& catalog,
                               const FileReader& files, bool machineCode) {
  return load(bytes, path, catalog, files, {.machineCode = machineCode});
}

Result<Effect> loadForAnyWorld(std::string_view bytes, const std::string& path, const Catalog& catalog) {
  return load(bytes, path, catalog, {}, {.mayHaveWorld = true});
}

}  // namespace motes
