#include "files/bundle.h"

#include <QDir>
#include <algorithm>
#include <set>
#include <utility>

#include "authoring/assets.h"
#include "authoring/text.h"
#include "document/assets.h"
#include "document/stage_settings.h"
#include "files/inputs.h"
#include "files/paths.h"
#include "files/staging.h"

namespace motes::files {
namespace {

constexpr const char* kCopiesKey = "copies";
/// A symbolic link to a parent folder could give one file endless names.
constexpr std::size_t kMostLinkedFiles = 4096;

bool isInside(const QString& file, const QString& folder) {
  const QString relative = QDir(folder).relativeFilePath(file);
  return !relative.startsWith("../") && QDir::isRelativePath(relative);
}

/// Where each file goes, as a path within the bundle.
class Layout {
 public:
  explicit Layout(QString folder) : folder_(std::move(folder)) {}

  /// Returns the asset's new path. Its files keep their paths relative to one another.
  QString add(const QString& asset, bool isMesh) {
    QStringList files;
    for (const std::string& file : filesOfAsset(asset.toStdString(), isMesh))
      files.append(QDir::cleanPath(QString::fromStdString(file)));
    const auto holdsAll = [&](const QString& root) {
      return std::ranges::all_of(files, [&](const QString& file) { return isInside(file, root); });
    };
    QDir root(folder_);
    QString prefix;
    if (!holdsAll(folder_)) {
      root = QFileInfo(asset).dir();
      while (!holdsAll(root.path()) && root.cdUp()) continue;
      prefix = "assets/";
    }
    const auto clashes = [&](const QString& file) {
      // Names that differ only in letter case are one file on Windows.
      const auto taken = sources_.find((prefix + root.relativeFilePath(file)).toLower());
      return taken != sources_.end() && taken->second != file;
    };
    for (int number = 2; std::ranges::any_of(files, clashes); ++number) prefix = QString("assets/%1/").arg(number);
    for (const QString& file : files) {
      const QString path = prefix + root.relativeFilePath(file);
      sources_[path.toLower()] = file;
      copies[path] = file;
    }
    return prefix + root.relativeFilePath(asset);
  }

  std::map<QString, QString> copies;

 private:
  QString folder_;
  std::map<QString, QString> sources_;
};

std::string withLinksFollowed(const QString& path) {
  std::error_code ignored;
  return utf8(resolve(path.toStdString(), ignored));
}

std::string beside(const std::string& effect, const std::string& asset) {
  return utf8(pathFromUtf8(effect).parent_path() / pathFromUtf8(asset));
}

/// What the export that is already at `path` says that it copied.
std::map<std::string, std::string> earlierCopies(const std::string& path) {
  const Result<std::string> bytes = readFile(path, kMaxFileBytes);
  const Result<JsonDocument> document = bytes ? parseJson(*bytes, path) : bytes.error();
  const Json* editor = document ? document->root.find("editor") : nullptr;
  const Json* listed = editor ? editor->find(kCopiesKey) : nullptr;
  std::map<std::string, std::string> copies;
  if (!listed || !listed->object()) return copies;
  for (const auto& [asset, digest] : *listed->object()) {
    if (digest.text()) copies[beside(path, asset)] = *digest.text();
  }
  return copies;
}

}  // namespace

Result<Bundle> gather(EffectDesc effect, const Catalog& catalog, const std::string& folder) {
  const QString home = QString::fromStdString(folder), realHome = QString::fromStdString(withLinksFollowed(home));
  Layout layout(home);
  std::vector<std::pair<QString, QString>> links;  // Each file's path in the bundle, and its source.
  std::set<QString> linked;
  // `within` is the effect's own folder in the bundle. Gives whether anything changed.
  const auto place = [&](EffectDesc& user, const QString& from, const QString& within) {
    // The stage names the artist's own files, and is no part of the effect.
    bool isChanged = editor::removeStage(user);
    editor::forEachAsset(user, [&](std::string& path, const editor::AssetLocation& location) {
      const QString file = editor::resolveAsset(path, from), placed = layout.add(file, location.isMesh);
      if (location.isEffect && linked.insert(placed).second) links.emplace_back(placed, file);
      const std::string moved = QDir('/' + within).relativeFilePath('/' + placed).toStdString();
      isChanged = std::exchange(path, moved) != moved || isChanged;
    });
    return isChanged;
  };
  place(effect, home, {});
  std::map<QString, std::string> rewritten;
  // By index, since the list grows meanwhile.
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto [path, file] = links[i];
    if (i == kMostLinkedFiles) return fileError(file.toStdString(), "the effect links too many files, or links itself");
    const Result<std::string> bytes = readFile(file.toStdString(), kMaxFileBytes);
    if (!bytes) return bytes.error();
    EffectFile read = readEffect(*bytes, file.toStdString(), catalog);
    if (!read.effect) return Error{std::move(read.diagnostics)};
    if (place(*read.effect, editor::effectFolder(file), path.section('/', 0, -2)))
      rewritten[path] = writeEffect(*read.effect, catalog);
  }
  Bundle bundle{std::move(effect), &catalog};
  for (const auto& [path, file] : layout.copies) {
    Result<std::string> bytes =
        rewritten.contains(path) ? rewritten[path] : readFile(file.toStdString(), kMaxAssetBytes);
    if (!bytes) return bytes.error();
    const std::string source = withLinksFollowed(file);
    bundle.assets.push_back(
        {path.toStdString(), source, std::move(*bytes), !isInside(QString::fromStdString(source), realHome)});
  }
  return bundle;
}

std::optional<WriteError> exportBundle(const Bundle& bundle, const std::string& path, const std::string& source,
                                       bool force) {
  Policy policy{.maker = Maker::Export, .force = force, .makesFolders = true, .copies = earlierCopies(path)};
  if (!source.empty()) policy.inputs.push_back(source);
  std::vector<File> files;
  Json copies = Json::Object{};
  for (const Bundle::Asset& asset : bundle.assets) {
    policy.inputs.push_back(asset.source);
    const std::string target = beside(path, asset.path), digest = digestOf(asset.bytes);
    const Result<std::string> there = readFile(target, asset.bytes.size());
    const bool isInPlace = there && *there == asset.bytes;
    if (!isInPlace) files.push_back({target, asset.bytes});
    // A file that was there before any export stays somebody else's, even though it is the same.
    if (!isInPlace || policy.copies.contains(target)) copies.add(asset.path, digest);
  }

  EffectDesc effect = bundle.effect;
  std::erase_if(effect.editor.unknown, [](const UnknownKey& key) { return key.name == kCopiesKey; });
  if (!copies.object()->empty()) effect.editor.unknown.push_back({kCopiesKey, printJson(copies)});
  files.push_back({path, stampedText(std::move(effect), Maker::Export, *bundle.catalog)});
  return write(files, policy);
}

}  // namespace motes::files
