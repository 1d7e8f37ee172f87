#include "import/core/conversion.h"

#include <algorithm>
#include <set>

#include "authoring/model.h"
#include "authoring/text.h"
#include "document/assets.h"
#include "import/core/finishing.h"
#include "import/core/graph_layout.h"
#include "import/core/text.h"

namespace motes::foreign {
namespace {

constexpr std::size_t kMostPixelBytes = std::size_t{512} << 20U, kLongestName = 64, kMostWarnings = 500;

bool isLetterOrDigit(char c) { return (lowerCase(c) >= 'a' && lowerCase(c) <= 'z') || (c >= '0' && c <= '9'); }

/// Valid UTF-8 on one line, of a modest length.
std::string plainName(const std::string& given, const std::string& defaultName) {
  std::string name = replaceInvalidUtf8(given);
  std::erase_if(name, [](char c) { return static_cast<unsigned char>(c) < ' '; });
  std::size_t length = std::min(name.size(), kLongestName);
  while (length > 0 && length < name.size() && isContinuationByte(name[length])) --length;
  name = trimmed(std::string_view(name).substr(0, length));
  return name.empty() ? defaultName : name;
}

}  // namespace

Block blockOf(std::string type, std::initializer_list<Setting> settings) {
  return {.type = std::move(type), .properties = {settings.begin(), settings.end()}};
}

Term pairOf(double x, double y) { return Term(Value{Constant{{x, y}, 2}}); }

double wholeFrames(double seconds) { return std::max(std::ceil(seconds / kFrame - 1e-6), 0.0) * kFrame; }

Conversion::Conversion(std::string sourcePath, ImportOptions importOptions)
    : path(std::move(sourcePath)), options(std::move(importOptions)), files(path) {
  result.effect.settings.set(Setting("name", plainName(stemOf(path), "Imported")));
}

void Conversion::warn(const std::string& cause) {
  std::vector<Diagnostic>& warnings = result.warnings;
  const Diagnostic warning{.severity = Severity::Warning,
                           .file = path,
                           .cause = warnings.size() < kMostWarnings ? cause : "further warnings are not shown"};
  if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
}

double Conversion::usePixels() {
  result.usesScale = true;
  result.effect.settings.set(Setting("blending", "gamma"));
  return options.scale;
}

std::optional<Picture> Conversion::tryPicture(const std::string& name, const std::function<Picture()>& load) {
  try {
    if (pixelBytes_ > kMostPixelBytes)
      throw ImportError("the effect's textures unpack to more than the limit of 512 MiB");
    Picture picture = load();
    pixelBytes_ += picture.image.pixels.size();
    return picture;
  } catch (const ImportError& error) {
    warn("the texture " + (name.empty() ? "" : inQuotes(name) + ' ') + "has a built-in stand-in: " + error.what());
    return std::nullopt;
  }
}

Picture Conversion::unpremultiplied(Picture picture, bool covers) {
  if (covers && outshinesAlpha(picture.image)) {
    warn("approximated: a premultiplied texture that is brighter than its alpha (it hides more of what is behind)");
  }
  return withAlpha(std::move(picture), AlphaEdit::Unpremultiply);
}

Texture Conversion::addTexture(const std::string& name, const Picture& picture) {
  return {addAsset(name, picture.suffix, picture.original.empty() ? encodePng(picture.image) : picture.original),
          static_cast<double>(picture.image.width), static_cast<double>(picture.image.height)};
}

std::string Conversion::addAsset(const std::string& name, const std::string& suffix, std::string bytes) {
  std::vector<AssetFile>& assets = result.assets;
  if (const auto same = std::ranges::find(assets, bytes, &AssetFile::bytes); same != assets.end()) return same->name;
  // What no file system objects to, and what can't be taken for a hidden file or a built-in asset.
  std::string stem = plainName(stemOf(name), plainName(stemOf(path), "texture"));
  std::ranges::replace_if(
      stem, [](char c) { return std::string_view(R"(<>:"|?*.)").find(c) != std::string::npos; }, '_');
  for (int attempt = 1;; ++attempt) {
    std::string unique = numberedName(stem + suffix, attempt);
    if (std::ranges::any_of(assets, [&](const AssetFile& each) { return equalIgnoringCase(each.name, unique); }))
      continue;
    assets.push_back({unique, std::move(bytes)});
    return unique;
  }
}

void Conversion::finish() {
  // In each of these engines the most particles is a pool's size, which authors use to hold births back.
  for (EmitterDesc& emitter : result.effect.emitters) {
    if (emitter.settings.find("capacity")) emitter.settings.set({"allowDrops", true});
  }
  tidy(result.effect);
  layOut(result.effect, result.warnings);
  std::set<std::string> used;
  editor::forEachAsset(result.effect, [&](const std::string& name, const auto&) { used.insert(name); });
  std::erase_if(result.assets, [&](const AssetFile& asset) { return !used.contains(asset.name); });
  result.filesRead = files.filesRead();
}

EmitterDraft::EmitterDraft(Conversion& owner, const std::string& name)
    : conversion(owner), index_(owner.result.effect.emitters.size()) {
  std::vector<EmitterDesc>& emitters = conversion.result.effect.emitters;
  if (std::ssize(emitters) == kMaxEmitters) throw ImportError("it has more than the limit of 256 emitters");
  const std::string base = plainName(name, "particles");
  std::string unique = base;
  for (int attempt = 2; std::ranges::find(emitters, unique, &EmitterDesc::name) != emitters.end(); ++attempt) {
    unique = base + ' ' + std::to_string(attempt);
  }
  emitters.push_back({.settings = blockOf("", {{"name", unique}})});
}

void EmitterDraft::addSpawner(std::string type, std::initializer_list<Setting> settings) const {
  if (Term(std::get<Value>(settings.begin()->data)).bounds().second <= 0) return;
  desc().spawners.push_back(blockOf(std::move(type), settings));
}

void EmitterDraft::addModule(std::string type, std::initializer_list<Setting> settings) const {
  if (!Term(std::get<Value>(settings.begin()->data)).is(0))
    desc().modules.push_back(blockOf(std::move(type), settings));
}

void EmitterDraft::addFactor(std::string type, const Term& factor) const {
  if (!factor.is(1)) desc().modules.push_back(blockOf(std::move(type), {{"value", factor}}));
}

void EmitterDraft::addAssignment(const std::string& attribute, const Term& value) const {
  desc().modules.push_back(blockOf("set", {{"attribute", attribute}, {"value", value}}));
}

void EmitterDraft::setSize(const Term& size, double typical) const {
  const auto* math = size.as<Math>();
  if (size.as<Constant>() || size.as<Range>()) return setInitial({"size", size});
  if (math && math->op == MathOp::Multiply && Term(math->operands[0]).as<Range>()) {
    setInitial({"size", Term(math->operands[0])});
    return addFactor("size", Term(math->operands[1]));
  }
  typical = typical > 1e-6 ? rounded(typical) : 1;
  setInitial({"size", typical});
  addFactor("size", size / typical);
}

std::string EmitterDraft::variableName(const std::string& role) const {
  std::string base;
  if (conversion.hasManyEmitters) {
    std::ranges::copy_if(name(), std::back_inserter(base), isLetterOrDigit);
    base = isIdentifier(base) ? base + '_' : "emitter" + std::to_string(index_ + 1) + '_';
  }
  base += role;
  const std::vector<NamedValue>& values = conversion.result.effect.values;
  std::string unique = base;
  // It would hide a built-in variable or a parameter of the same name.
  const auto isTaken = [&] {
    return std::ranges::count(values, unique, &NamedValue::name) > 0 ||
           std::ranges::count(conversion.result.effect.parameters, unique, &NamedBlock::name) > 0 ||
           std::ranges::count(formulaVariables(), unique, &FormulaWord::name) > 0;
  };
  for (int attempt = 2; isTaken(); ++attempt) {
    unique = base + std::to_string(attempt);
  }
  return unique;
}

Term EmitterDraft::share(const std::string& role, const Term& term) const {
  return term.as<Constant>() || term.as<ValueRef>() ? term : name(role, term);
}

Term EmitterDraft::name(const std::string& role, const Term& term) const {
  const std::string unique = variableName(role);
  conversion.result.effect.values.push_back({unique, term.value});
  return Term(Value{ValueRef{unique}});
}

Term EmitterDraft::remember(const std::string& role, const Term& term, std::string type) const {
  if (term.as<Constant>()) return term;
  desc().attributes.push_back({role, blockOf(std::move(type), {{"initial", term}})});
  return formula(role);
}

void EmitterDraft::warn(const std::string& cause) const {
  conversion.warn(conversion.hasManyEmitters ? name() + ": " + cause : cause);
}

}  // namespace motes::foreign
