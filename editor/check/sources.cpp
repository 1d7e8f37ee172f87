#include "check/sources.h"

#include <algorithm>
#include <set>

#include "authoring/assets.h"
#include "document/events.h"

namespace motes::check {

std::optional<Sources> Sources::read(const EffectDesc& desc, const Catalog& catalog, const Effect& effect) {
  Sources sources;
  sources.files.push_back({effect.path(), desc});
  sources.origins_.resize(effect.emitterNames().size());
  if (sources.addOrigins(0, {}, false, catalog, effect) != sources.origins_.size()) return std::nullopt;
  return sources;
}

std::size_t Sources::addOrigins(std::size_t file, const std::string& prefix, bool isRun, const Catalog& catalog,
                                const Effect& effect) {
  const File own = files[file];  // A copy, since the list grows meanwhile.
  std::set<std::string_view> spawnedInto;
  editor::forEachBlock(own.desc, [&](const Block& block, const editor::BlockLocation&) {
    spawnedInto.insert(givenText(block, "emitter"));
  });
  std::size_t count = 0;
  for (std::size_t i = 0; i < own.desc.emitters.size(); ++i) {
    const std::string_view name = own.desc.emitters[i].name();
    const std::optional<int> emitter = effect.findEmitter(std::string(prefix).append(name));
    if (!emitter) continue;
    origins_[*emitter] = {file, i, spawnedInto.contains(name), isRun || editor::isPlayed(own.desc, name)};
    ++count;
  }
  for (const Block& link : own.desc.links) {
    const std::string_view name = givenText(link, "name");
    const std::string within = std::string(prefix).append(name).append("/");
    if (std::ranges::none_of(effect.emitterNames(), [&](const std::string& each) { return each.starts_with(within); }))
      continue;
    if (const auto linked = findOrRead(normalizePath(resolveAssetPath(own.path, givenText(link, "file"))), catalog))
      count += addOrigins(*linked, within, isRun || editor::isPlayed(own.desc, name), catalog, effect);
  }
  return count;
}

std::optional<std::size_t> Sources::findOrRead(const std::string& path, const Catalog& catalog) {
  if (const auto known = std::ranges::find(files, path, &File::path); known != files.end())
    return known - files.begin();
  const Result<std::string> bytes = readFile(path, kMaxFileBytes);
  std::optional<EffectDesc> desc = bytes ? readEffect(*bytes, path, catalog).effect : std::nullopt;
  if (!desc) return std::nullopt;
  files.push_back({path, std::move(*desc)});
  return files.size() - 1;
}

Result<Effect> Sources::compile(const Catalog& catalog) const {
  const auto reader = [&](const std::string& path, std::size_t maxBytes) -> Result<std::string> {
    const auto known = std::ranges::find(files, path, &File::path);
    if (known == files.end()) return readFile(path, maxBytes);
    return writeEffect(known->desc, catalog);
  };
  return authoring::compile(files[0].desc, catalog, files[0].path, reader);
}

}  // namespace motes::check
