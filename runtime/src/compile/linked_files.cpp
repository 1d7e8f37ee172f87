#include "compile/linked_files.h"

#include <algorithm>
#include <utility>

#include "assets/paths.h"

namespace motes {
namespace {

std::string tooDeep() { return "links are nested deeper than the limit of " + std::to_string(kMaxLinkDepth); }

std::string tooMany(const char* things, std::size_t limit) {
  return std::string("with all that it links, the effect has more ") + things + " than the limit of " +
         std::to_string(limit);
}

}  // namespace

LinkedFiles::LinkedFiles(const EffectDesc& root, const std::string& path, const Catalog& catalog,
                         const FileReader& files, std::vector<Diagnostic>& diagnostics)
    : catalog_(catalog), files_(files), diagnostics_(diagnostics), modules_(catalog, files, diagnostics) {
  followLinks(entries_.emplace_back(Entry{{path, &root}}), 0);
  ownDiagnostics_ = diagnostics.size();
}

std::vector<std::string> LinkedFiles::paths() const {
  std::vector<std::string> all;
  for (std::size_t i = 1; i < entries_.size(); ++i) all.push_back(entries_[i].file.path);
  for (std::string& path : modules_.paths()) {
    if (std::ranges::count(all, path) == 0) all.push_back(std::move(path));
  }
  return all;
}

std::vector<Diagnostic> LinkedFiles::trace(Diagnostic& diagnostic) const {
  for (const Entry& entry : entries_) {
    if (entry.expanded && entry.file.path == diagnostic.file) return entry.expanded->origins.trace(diagnostic);
  }
  return {};
}

void LinkedFiles::trace(std::string& file, std::string& pointer) const {
  Diagnostic place{.file = std::move(file), .pointer = std::move(pointer)};
  trace(place);
  file = std::move(place.file);
  pointer = std::move(place.pointer);
}

std::vector<Diagnostic> LinkedFiles::traced(std::vector<Diagnostic> diagnostics) const {
  std::vector<Diagnostic> all(diagnostics.begin(), diagnostics.begin() + static_cast<std::ptrdiff_t>(ownDiagnostics_));
  // A module that is used twice has its mistakes twice.
  const auto add = [&](const Diagnostic& each) {
    if (std::ranges::count(all, each) == 0) all.push_back(each);
  };
  for (Diagnostic& diagnostic : std::span(diagnostics).subspan(ownDiagnostics_)) {
    const std::vector<Diagnostic> uses = trace(diagnostic);
    add(diagnostic);
    if (diagnostic.severity == Severity::Error) std::ranges::for_each(uses, add);
  }
  return all;
}

bool LinkedFiles::expandModulesOf(Entry& entry) {
  if (!usesCustomModules(*entry.file.desc)) return true;
  ModuleFiles::Size added;
  entry.expanded = modules_.expand(*entry.file.desc, entry.file.path, added);
  if (!entry.expanded) return false;
  entry.file.desc = &entry.expanded->desc;
  entry.size.bytes += added.bytes;
  return true;
}

bool LinkedFiles::refuse(const Entry& from, const BlockView& link, std::string cause) {
  diagnostics_.push_back({.file = from.file.path, .pointer = link.pointerTo("file"), .cause = std::move(cause)});
  return false;
}

// It stops at the first error, so that a file that is refused is refused quickly.
bool LinkedFiles::followLinks(Entry& entry, int depth) {
  if (!expandModulesOf(entry)) return false;
  const EffectDesc& desc = *entry.file.desc;
  Size& size = entry.size;
  size.emitters = desc.emitters.size();
  size.grids = desc.grids.size();
  for (std::size_t i = 0; i < desc.links.size(); ++i) {
    const BlockView link(catalog_, Family::Link, desc.links[i], "/links/" + std::to_string(i));
    entry.file.links.push_back(nullptr);
    if (!link.flag("enabled")) continue;
    const Entry* linked = open(entry, link, depth + 1);
    if (!linked) return false;
    entry.file.links.back() = &linked->file;
    const Size& added = linked->size;
    size = {size.links + added.links + 1, size.emitters + added.emitters, size.grids + added.grids,
            size.bytes + added.bytes, std::max(size.depth, added.depth + 1)};
    if (depth + size.depth > kMaxLinkDepth) return refuse(entry, link, tooDeep());
    if (size.links > kMaxLinksInAll) return refuse(entry, link, tooMany("links", kMaxLinksInAll));
    if (size.emitters > kMaxEmittersInAll) return refuse(entry, link, tooMany("emitters", kMaxEmittersInAll));
    if (size.grids > kMaxGrids) return refuse(entry, link, tooMany("grids", kMaxGrids));
    if (size.bytes > kMaxBytesInAll) return refuse(entry, link, tooMany("MiB of text", kMaxBytesInAll >> 20U));
  }
  entry.isOpen = false;
  if (desc.emitters.empty() && desc.grids.empty() && desc.links.size() == 1 && entry.file.links[0])
    completeVariant(entry);
  return true;
}

// A file with one link and nothing else is a variant, and a game plays it in the place of its original. So where it
// says nothing, it has the original's settings and parameters.
void LinkedFiles::completeVariant(Entry& entry) const {
  const EffectDesc& original = *entry.file.links[0]->desc;
  EffectDesc variant = *entry.file.desc;
  for (const std::string_view name : {"seed", "stepRate", "blending"}) {
    if (const Property* given = original.settings.find(name); given && !variant.settings.find(name))
      variant.settings.set(*given);
  }
  Block& link = variant.links[0];
  if (!entry.file.desc->settings.find("prewarm") && original.settings.find("prewarm")) {
    // The original counts it in its own seconds, which the link plays faster or slower.
    const BlockView settings(catalog_, Family::Effect, original.settings);
    const double pace = settings.number("timeScale") * BlockView(catalog_, Family::Link, link).number("timeScale");
    const double longest = settings.declaration().find("prewarm")->max;
    variant.settings.set({"prewarm", Value{Constant{{std::min(settings.number("prewarm") / pace, longest)}}}});
  }
  const Property* given = link.find("parameters");
  Block bindings = given ? std::get<Block>(given->data) : Block{};
  for (NamedBlock parameter : original.parameters) {
    if (bindings.find(parameter.name) ||
        std::ranges::count(variant.parameters, parameter.name, &NamedBlock::name) > 0 ||
        std::ranges::count(variant.values, parameter.name, &NamedValue::name) > 0)
      continue;
    if (const std::string_view texture = givenText(parameter.block, "default"); !texture.empty())
      parameter.block.set({"default", resolveAssetPath(givenText(link, "file"), texture)});
    bindings.set({parameter.name, Value{ParameterRef{parameter.name}}});
    variant.parameters.push_back(std::move(parameter));
  }
  link.set({"parameters", std::move(bindings)});
  entry.linked = std::move(variant);
  entry.file.desc = &entry.linked;
}

LinkedFiles::Entry* LinkedFiles::open(const Entry& from, const BlockView& link, int depth) {
  const auto fail = [&](std::string cause) {
    refuse(from, link, std::move(cause));
    return nullptr;
  };
  const std::string path = normalizePath(resolveAssetPath(from.file.path, link.text("file")));
  const auto known = std::ranges::find(entries_, path, [](const Entry& each) { return normalizePath(each.file.path); });
  if (known != entries_.end() && !known->isOpen) return &*known;
  if (known != entries_.end()) {
    std::string cycle = "a cycle among links: ";
    for (auto step = known; step != entries_.end(); ++step) {
      if (step->isOpen) cycle.append(step->file.path).append(" links ");
    }
    return fail(cycle + known->file.path);
  }
  if (depth > kMaxLinkDepth) return fail(tooDeep());

  NamedFile read = readNamedFile(path, catalog_, files_, diagnostics_);
  if (!read.desc) return fail(std::move(read.failure));
  Entry& entry = entries_.emplace_back(Entry{{path}, std::move(*read.desc), {.bytes = read.bytes}});
  entry.file.desc = &entry.linked;
  if (followLinks(entry, depth)) return &entry;
  // So that each file on the way to the error points at its link that leads there.
  return fail(path + " can't be linked");
}

}  // namespace motes
