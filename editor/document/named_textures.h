// The members of renderers' `textures`, which value nodes read by name though no renderer owns a node.
#pragma once

#include <set>
#include <string>

#include "document/blocks.h"

namespace motes::editor {

/// The names that its formulas give to `sample`.
std::set<std::string> sampledNames(const Value& value);
std::set<std::string> sampledNames(const EffectDesc& effect);

/// That of the first renderer that has one of that name, or null.
const Block* findTexture(const EffectDesc& effect, std::string_view name);
/// The first renderer that reads the named value, however indirectly, or null.
const Block* rendererReading(const EffectDesc& effect, std::string_view value);
/// The picture that the named value reads as `name`: a path or a parameter. Null if there is none.
const PropertyData* pictureOf(const EffectDesc& effect, std::string_view value, std::string_view name);
/// Whether any renderer can have `textures`.
bool canHoldTextures(const EffectDesc& effect);
std::string uniqueTextureName(const EffectDesc& effect, std::string_view wanted);

// Call these within Document::edit.

/// Sets the picture in the renderers that the named value reaches or, until it reaches one, wherever it is kept.
void setPicture(EffectDesc& effect, std::string_view value, const std::string& name, const std::string& path);
/// Adds the members of `textures` to the first renderer that can have them. Those whose names are taken get others, in
/// the formulas of `readers` too.
void adoptTextures(EffectDesc& effect, const Block& textures, std::vector<NamedValue>& readers);
/// Gives each renderer the textures that it reads and lacks, from another that has them.
void shareTextures(EffectDesc& effect);
/// Removes those of the named textures that nothing reads.
void removeUnreadTextures(EffectDesc& effect, const std::set<std::string>& names);

}  // namespace motes::editor
