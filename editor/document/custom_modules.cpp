#include "document/custom_modules.h"

#include <QDir>
#include <QStandardPaths>

#include "document/assets.h"
#include "document/links.h"

namespace motes::editor {
namespace {

constexpr const char* kFolderName = "modules";

}  // namespace

Block makeCustomModule(const std::string& path) {
  return {.type = std::string(kCustomModuleType), .properties = {{"file", path}}};
}

std::string bindingsKeyOf(const Block& block) { return isCustomModule(block) ? "inputs" : kLinkBindings; }

std::vector<const Block*> blocksWithFiles(const EffectDesc& effect) {
  std::vector<const Block*> blocks;
  blocks.reserve(effect.links.size());
  for (const Block& link : effect.links) blocks.push_back(&link);
  for (const EmitterDesc& emitter : effect.emitters) {
    for (const Block& module : emitter.modules) {
      if (isCustomModule(module)) blocks.push_back(&module);
    }
  }
  return blocks;
}

QString moduleFolder(const QString& effectPath) {
  const QDir folder(effectFolder(effectPath));
  return folder.dirName() == kFolderName ? folder.path() : folder.filePath(kFolderName);
}

QString userModuleFolder() {
  return QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)).filePath(kFolderName);
}

}  // namespace motes::editor
