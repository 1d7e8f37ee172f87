#include "files/policy.h"

#include <QFileInfo>
#include <algorithm>
#include <set>

#include "authoring/assets.h"
#include "files/paths.h"

namespace motes::files {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostListed = 8;

struct Conflict {
  std::string cause;
  bool canForce = false;
};

Conflict unwritable(const std::string& cause) { return {"can't be written: " + cause}; }
Conflict taken(const std::string& cause) { return {cause + "; choose another name"}; }

std::string nameOf(fs::file_type type) {
  switch (type) {
    case fs::file_type::directory: return "a folder";
    case fs::file_type::fifo: return "a pipe";
    case fs::file_type::socket: return "a socket";
    case fs::file_type::symlink: return "a link that leads nowhere";
    default: return "a device";
  }
}

class Rule {
 public:
  explicit Rule(const Policy& policy) : policy_(policy) {
    std::error_code ignored;
    for (const std::string& input : policy.inputs) inputs_.push_back(resolve(input, ignored));
  }

  std::optional<Conflict> conflictAt(const std::string& path) {
    std::error_code error;
    const fs::path file = resolve(path, error);
    if (error) return unwritable(error.message());
    if (!file.has_filename()) return taken("it names a folder, not a file");
    if (isInput(file)) {
      return taken(policy_.maker == Maker::Import ? "it is one of the files being imported"
                                                  : "the effect is made from it, so it is never replaced");
    }
    if (!outputs_.insert(file).second) return taken("it and another of the files to be written are one file");

    const fs::file_status status = fs::symlink_status(file, error);
    if (!fs::status_known(status)) return unwritable(error.message());
    const bool exists = fs::exists(status);
    if (exists && !fs::is_regular_file(status)) {
      const bool isLink = !fs::is_symlink(status) && fs::is_symlink(pathFromUtf8(path), error);
      return taken((isLink ? "it is a link to " : "it is ") + nameOf(status.type()) + ", not a file");
    }
    if (std::optional<Conflict> conflict = conflictInFolder(file.parent_path())) return conflict;
    if (!exists) return std::nullopt;
    // Renaming over a file asks only its folder, and the superuser may write to anything.
    if ((status.permissions() & fs::perms::owner_write) == fs::perms::none || !QFileInfo(file).isWritable()) {
      return Conflict{"it is read-only; make it writable, or choose another name"};
    }
    // An empty file, such as mktemp makes, has nothing to lose.
    return policy_.force || fs::is_empty(file, error) ? std::nullopt : conflictInContents(path, file);
  }

 private:
  [[nodiscard]] bool isInput(const fs::path& file) const {
    return std::ranges::any_of(inputs_, [&](const fs::path& input) {
      std::error_code ignored;
      return input == file || fs::equivalent(input, file, ignored);
    });
  }

  [[nodiscard]] std::optional<Conflict> conflictInFolder(const fs::path& folder) const {
    const fs::path nearest = nearestExisting(folder);
    if (std::error_code ignored; !fs::is_directory(nearest, ignored)) {
      return unwritable(utf8(nearest) + " is not a folder");
    }
    if (nearest != folder && !policy_.makesFolders) return unwritable("its folder doesn't exist: " + utf8(folder));
    if (!QFileInfo(nearest).isWritable()) return unwritable("the folder " + utf8(nearest) + " is read-only");
    return std::nullopt;
  }

  [[nodiscard]] Provenance provenance(const std::string& path, const fs::path& file) const {
    const auto copy = policy_.copies.find(path);
    if (copy == policy_.copies.end()) return provenanceOf(file, policy_.maker, *policy_.catalog);
    const Result<std::string> bytes = readFile(path, kMaxAssetBytes);
    return bytes && digestOf(*bytes) == copy->second ? Provenance::Own : Provenance::Edited;
  }

  [[nodiscard]] std::optional<Conflict> conflictInContents(const std::string& path, const fs::path& file) const {
    const std::string maker = files::nameOf(policy_.maker);
    switch (provenance(path, file)) {
      case Provenance::Own: return std::nullopt;
      case Provenance::Edited: return Conflict{"it has been changed since the " + maker + " that made it", true};
      default: break;
    }
    if (policy_.maker == Maker::Save)
      return Conflict{"it is already there, and isn't an effect that can be opened", true};
    return Conflict{"it is already there, and has no mark of an earlier " + maker, true};
  }

  const Policy& policy_;
  std::vector<fs::path> inputs_;
  std::set<fs::path> outputs_;
};

}  // namespace

WriteError systemError(const std::string& path, const std::string& cause) {
  return {fileError(path, unwritable(cause).cause)};
}

std::optional<WriteError> checkOutputs(const std::vector<std::string>& paths, const Policy& policy) {
  Rule rule(policy);
  std::vector<Diagnostic> forcible, others;
  for (const std::string& path : paths) {
    if (const std::optional<Conflict> conflict = rule.conflictAt(path))
      (conflict->canForce ? forcible : others).push_back({.file = path, .cause = conflict->cause});
  }
  WriteError error{{others.empty() ? forcible : others}, others.empty()};
  std::vector<Diagnostic>& listed = error.diagnostics;
  if (listed.empty()) return std::nullopt;
  if (listed.size() > kMostListed) {
    listed[kMostListed - 1].cause += " (and " + std::to_string(listed.size() - kMostListed) + " more files)";
    listed.resize(kMostListed);
  }
  return error;
}

}  // namespace motes::files
