#include "document/links.h"

#include <QFileInfo>
#include <algorithm>
#include <cmath>

#include "document/additions.h"
#include "document/assets.h"
#include "document/operations.h"
#include "document/storage.h"

namespace motes::editor {
namespace {

/// The declaration of a parameter's default tells what kind of thing the parameter is.
std::optional<PropertyDecl> asProperty(const Catalog& catalog, const NamedBlock& parameter, const QString& folder) {
  const PropertyDecl* declared = declarationOf(catalog, parameter.block, Family::Parameter, "default");
  const PropertyData* start = propertyOf(catalog, parameter.block, Family::Parameter, "default");
  if (!declared || !start) return std::nullopt;
  PropertyDecl property = *declared;
  property.name = parameter.name;
  property.help = givenText(parameter.block, "help");
  property.isRequired = false;
  property.defaultValue = *start;
  if (const auto* path = std::get_if<std::string>(start))
    property.defaultValue = resolveAsset(*path, folder).toStdString();
  if (property.kind == PropertyKind::Fixed) property.kind = PropertyKind::Varying;
  const auto number = [&](const char* name) { return constantOf(catalog, parameter.block, Family::Parameter, name); };
  if (const auto usual = number("default"); usual && property.type == ValueType::Float)
    property.slider(std::min(3 * (*usual)[0], 0.0), std::max(3 * std::abs((*usual)[0]), 1.0));
  if (const auto least = number("min")) property.min = property.sliderMin = (*least)[0];
  if (const auto most = number("max")) property.max = property.sliderMax = std::max((*most)[0], property.min);
  return property;
}

}  // namespace

const PropertyDecl* LinkedFile::findParameter(std::string_view name) const {
  const auto found = std::ranges::find(parameters, name, &PropertyDecl::name);
  return found == parameters.end() ? nullptr : &*found;
}

bool LinkedFile::leadsTo(const QString& file) const {
  const QFileInfo wanted(file);
  return std::ranges::any_of(
      files, [&](const QString& own) { return own == file || (wanted.exists() && QFileInfo(own) == wanted); });
}

LinkedFile readLinkedFile(const Catalog& catalog, const QString& path) {
  // Opening a pipe would wait for ever.
  OpenedEffect opened = QFileInfo(path).isFile() ? openEffect(catalog, path)
                                                 : OpenedEffect{.error = QObject::tr("There is no such file.")};
  LinkedFile file{
      .path = path, .bytes = opened.bytes, .effect = std::move(opened.effect), .error = opened.error, .files = {path}};
  if (!file.effect) return file;
  for (const NamedBlock& parameter : file.effect->parameters) {
    if (auto property = asProperty(catalog, parameter, effectFolder(path))) file.parameters.push_back(*property);
  }
  file.files += neededFiles(*file.effect, effectFolder(path), catalog);
  return file;
}

std::string_view linkName(const Block& link) { return givenText(link, "name"); }

const Block* findLink(const EffectDesc& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.links, name, linkName);
  return found == effect.links.end() ? nullptr : &*found;
}

Block makeLink(const std::string& path) {
  const std::string name = QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString();
  return {.properties = {{"name", name.empty() ? "link" : name}, {"file", path}}};
}

const Block& bindingsOf(const Block& block, std::string_view property) {
  static const Block kNone{};
  const Property* given = block.find(property);
  return given ? std::get<Block>(given->data) : kNone;
}

void setBinding(Block& block, const std::string& property, const std::string& name,
                const std::optional<PropertyData>& data) {
  Block bindings = bindingsOf(block, property);
  data ? bindings.set({name, *data}) : bindings.erase(name);
  bindings.properties.empty() ? block.erase(property) : block.set({property, bindings});
}

std::string passOnParameter(EffectDesc& effect, const QString& folder, Tag link, const LinkedFile& file,
                            const std::string& parameter) {
  Block* block = findBlock(effect, link);
  const NamedBlock* original = file.effect ? findParameter(*file.effect, parameter) : nullptr;
  if (!block || !original) return {};
  EffectDesc holder{.parameters = {*original}};
  moveAssetPaths(holder, effectFolder(file.path), folder);
  NamedBlock& added = holder.parameters[0];
  if (const Property* bound = bindingsOf(*block).find(parameter)) {
    const auto* value = std::get_if<Value>(&bound->data);
    if (!value || std::holds_alternative<Constant>(value->form)) added.block.set({"default", bound->data});
  }
  added.name = uniqueVariableName(effect, added.name);
  setBinding(*block, kLinkBindings, parameter, Value{ParameterRef{added.name}});
  return effect.parameters.emplace_back(std::move(added)).name;
}

EffectDesc makeVariant(const EffectDesc& base, const std::string& path, const std::string& name) {
  EffectDesc variant{.links = {makeLink(path)}};
  variant.settings.set({"name", name});
  for (const NamedBlock& parameter : base.parameters) {
    if (parameter.block.type != "point") continue;
    variant.parameters.push_back(parameter);
    setBinding(variant.links[0], kLinkBindings, parameter.name, Value{ParameterRef{parameter.name}});
  }
  return variant;
}

}  // namespace motes::editor
