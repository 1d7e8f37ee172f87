// Writing an imported effect without harming what is already in the folder.
#include <QDir>
#include <map>

#include "files/files.h"
#include "import/core/finishing.h"
#include "import/core/text.h"
#include "import/import.h"
#include "model/effect_file.h"
#include "modules/builtin.h"

namespace motes::foreign {
namespace {

bool holds(const QFileInfo& info, const std::string& bytes) {
  QFile file(info.filePath());
  return info.isFile() && !info.isSymLink() && info.size() == std::ssize(bytes) && file.open(QIODevice::ReadOnly) &&
         file.readAll().toStdString() == bytes;
}

/// Writes the asset under the first free name, unless a file of that name already holds it. Gives the name.
std::string place(const AssetFile& asset, const QFileInfo& effect, std::vector<std::string>& written) {
  for (int turn = 1;; ++turn) {
    std::string name = numberedName(asset.name, turn);
    const QFileInfo target(effect.dir(), QString::fromStdString(name));
    if (target.fileName().compare(effect.fileName(), Qt::CaseInsensitive) == 0) continue;
    if (holds(target, asset.bytes)) return name;
    if (target.exists() || target.isSymLink()) continue;
    QFile file(target.filePath());
    if (file.open(QIODevice::WriteOnly | QIODevice::NewOnly)) {
      written.push_back(target.filePath().toStdString());
      if (file.write(asset.bytes.data(), std::ssize(asset.bytes)) == std::ssize(asset.bytes) && file.flush()) {
        return name;
      }
    }
    throw Refusal("can't write " + name + " beside it: " + file.errorString().toStdString());
  }
}

void write(const Imported& imported, const QFileInfo& target, std::vector<std::string>& written) {
  for (const std::string& source : imported.filesRead) {
    if (files::isSame(QString::fromStdString(source), target.filePath())) {
      throw Refusal("this is one of the files being imported; choose another name");
    }
  }
  if (!target.dir().exists()) throw Refusal("its folder doesn't exist");
  // A save would follow the link, and replace a file somewhere else.
  if (target.isSymLink()) throw Refusal("this is a link to another file; choose another name");
  if (target.exists() && !target.isFile()) throw Refusal("this is not a file; give the effect's name, as in fire.json");

  std::map<std::string, std::string> names;
  for (const AssetFile& asset : imported.assets) names[asset.name] = place(asset, target, written);
  EffectDesc effect = imported.effect;
  forEachAssetName(effect, [&](std::string& name) { name = names.at(name); });
  const QString cause = files::replace(target.filePath(), writeEffect(effect, builtinCatalog()));
  if (!cause.isEmpty()) throw Refusal("can't be written: " + cause.toStdString());
}

}  // namespace

Result<std::vector<std::string>> writeImported(const Imported& imported, const std::string& path) {
  std::vector<std::string> written;
  try {
    write(imported, QFileInfo(QString::fromStdString(path)), written);
  } catch (const Refusal& refusal) {
    for (const std::string& asset : written) QFile::remove(QString::fromStdString(asset));
    return Error{{{.file = path, .cause = refusal.what()}}};
  }
  written.insert(written.begin(), path);
  return written;
}

}  // namespace motes::foreign
