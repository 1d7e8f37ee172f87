// The rows that use a designer's own modules. Like links, they name a file and bind its parameters.
#pragma once

#include <QString>
#include <string>
#include <vector>

#include "authoring/custom_module.h"
#include "document/blocks.h"

namespace motes::editor {

Block makeCustomModule(const std::string& path);
/// The property that holds the bindings of a link or a custom module.
std::string bindingsKeyOf(const Block& block);
/// The effect's links and custom modules.
std::vector<const Block*> blocksWithFiles(const EffectDesc& effect);

/// Where the modules of the effect at that path lie: in `modules` beside it or, for a module, in its own folder.
QString moduleFolder(const QString& effectPath);
/// The modules that the user keeps for every project.
QString userModuleFolder();

}  // namespace motes::editor
