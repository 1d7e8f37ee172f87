// An effect's links, and what the editor knows of their files.
#pragma once

#include <QByteArray>
#include <QStringList>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/blocks.h"

namespace motes::editor {

/// The property of a link that holds its bindings.
inline constexpr const char* kLinkBindings = "parameters";

/// The settings that a linked file takes from the one that links it, and a variant from the one that it links.
inline constexpr const char* kSettingsOfOuterFile[] = {"seed", "stepRate", "prewarm", "blending"};

/// A linked effect, as it was on disk when it was read.
struct LinkedFile {
  QString path;  ///< Absolute.
  QByteArray bytes{};
  std::optional<EffectDesc> effect{};
  QString error{};  ///< Why there is no effect.
  /// Each of its parameters, as a property that a link may set. A texture's default is an absolute path.
  std::vector<PropertyDecl> parameters{};
  QStringList files{};  ///< Itself, and every file that it names at any depth.

  [[nodiscard]] const PropertyDecl* findParameter(std::string_view name) const;
  /// Whether it is that file or needs it, by any spelling.
  [[nodiscard]] bool leadsTo(const QString& file) const;
};

LinkedFile readLinkedFile(const Catalog& catalog, const QString& path);

std::string_view linkName(const Block& link);
/// Null if there is none.
const Block* findLink(const EffectDesc& effect, std::string_view name);
/// A link to the file at `path`, named after it.
Block makeLink(const std::string& path);

/// The bindings that the block's `property` holds; an empty block if it has none.
const Block& bindingsOf(const Block& block, std::string_view property = kLinkBindings);
/// With no data, the binding goes.
void setBinding(Block& block, const std::string& property, const std::string& name,
                const std::optional<PropertyData>& data);

/// Gives the effect, which lies in `folder`, a parameter like that one of the link's file, and binds that one to it. It
/// starts with the link's present constant, if any. Returns its name.
std::string passOnParameter(EffectDesc& effect, const QString& folder, Tag link, const LinkedFile& file,
                            const std::string& parameter);

/// An effect that only links `base`, whose file is at `path`. It passes on the points, since only a game can give them.
EffectDesc makeVariant(const EffectDesc& base, const std::string& path, const std::string& name);

}  // namespace motes::editor
