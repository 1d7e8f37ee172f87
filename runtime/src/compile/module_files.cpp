#include "compile/module_files.h"

#include <algorithm>
#include <utility>

#include "assets/files.h"
#include "assets/paths.h"
#include "model/effect_file.h"

namespace motes {
namespace {

std::string tooDeep() { return "modules are nested deeper than the limit of " + std::to_string(kMaxModuleDepth); }

std::string tooMany(const char* things, std::size_t limit) {
  return std::string("with all that its modules use, the file has more ") + things + " than the limit of " +
         std::to_string(limit);
}

/// The rest of the file serves only its preview.
EffectDesc moduleOf(EffectDesc file) {
  EffectDesc module{.parameters = std::move(file.parameters), .values = std::move(file.values)};
  EmitterDesc& first = file.emitters[0];
  module.emitters.push_back({.attributes = std::move(first.attributes), .modules = std::move(first.modules)});
  for (const std::string_view key : {"name", "id"}) {
    if (const Property* given = first.settings.find(key)) module.emitters[0].settings.set(*given);
  }
  return module;
}

}  // namespace

NamedFile readNamedFile(const std::string& path, const Catalog& catalog, const FileReader& files,
                        std::vector<Diagnostic>& diagnostics) {
  const Result<std::string> bytes = readThrough(files, path, kMaxFileBytes);
  if (!bytes) return {.failure = path + ": " + firstCause(bytes.error())};
  EffectFile read = readEffect(*bytes, path, catalog);
  const bool isBad = std::ranges::count(read.diagnostics, Severity::Error, &Diagnostic::severity) > 0;
  diagnostics.insert(diagnostics.end(), read.diagnostics.begin(), read.diagnostics.end());
  if (isBad || !read.effect) return {.failure = path + " has errors"};
  return {std::move(read.effect), bytes->size()};
}

std::vector<std::string> ModuleFiles::paths() const {
  std::vector<std::string> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(entry.path);
  return all;
}

std::nullptr_t ModuleFiles::refuse(const std::string& from, const BlockView& use, std::string cause) {
  diagnostics_.push_back({.file = from, .pointer = use.pointerTo("file"), .cause = std::move(cause)});
  return nullptr;
}

std::optional<Expansion> ModuleFiles::expand(EffectDesc effect, const std::string& path, Size& size, int depth) {
  const auto openWithinLimits = [&](const BlockView& use) -> const Expansion* {
    const Entry* entry = open(path, use, depth + 1);
    if (!entry || !entry->module) return nullptr;
    const Size& added = entry->size;
    size = {size.uses + added.uses + 1, size.bytes + added.bytes, std::max(size.depth, added.depth + 1)};
    if (depth + size.depth > kMaxModuleDepth) return refuse(path, use, tooDeep());
    if (size.uses > kMaxModuleUses) return refuse(path, use, tooMany("modules", kMaxModuleUses));
    if (size.bytes > kMaxFileBytes) return refuse(path, use, tooMany("MiB of text", kMaxFileBytes >> 20U));
    return &*entry->module;
  };
  return expandModules(std::move(effect), path, catalog_, openWithinLimits, diagnostics_);
}

const ModuleFiles::Entry* ModuleFiles::open(const std::string& from, const BlockView& use, int depth) {
  const std::string path = normalizePath(resolveAssetPath(from, use.text("file")));
  const auto known = std::ranges::find(entries_, path, &Entry::path);
  if (known != entries_.end() && known->module) return &*known;
  if (known != entries_.end()) {
    std::string cycle = "a cycle among modules: ";
    for (auto step = known; step != entries_.end(); ++step) {
      if (!step->module) cycle.append(step->path).append(" uses ");
    }
    return refuse(from, use, cycle + path);
  }
  if (depth > kMaxModuleDepth) return refuse(from, use, tooDeep());

  NamedFile file = readNamedFile(path, catalog_, files_, diagnostics_);
  if (!file.desc) return refuse(from, use, std::move(file.failure));
  if (file.desc->emitters.empty()) return refuse(from, use, path + " has no emitter, to hold a module's rows");
  Entry& entry = entries_.emplace_back(Entry{path, {.bytes = file.bytes}});
  entry.module = expand(moduleOf(std::move(*file.desc)), path, entry.size, depth);
  return entry.module ? &entry : refuse(from, use, path + " can't be used here");
}

}  // namespace motes
