// Setting the properties of blocks, and the order of their lists. Call these within Document::edit.
#pragma once

#include <QString>
#include <optional>
#include <span>

#include "document/blocks.h"

namespace motes::editor {

/// Sets a property or, with none, resets it. A new name, or a grid's new size, carries what depends on it along.
void assignProperty(EffectDesc& effect, Block& block, const BlockLocation& location, const std::string& name,
                    const std::optional<PropertyData>& data);
/// What the history calls that: "Change rate of sparks".
QString describeChange(const EffectDesc& effect, Tag block, std::string_view property, bool isReset);

enum class Shift { First, Earlier, Later, Last };
/// Moves emitters, links, grids and rows, each within its own list. They keep their order among themselves.
void shiftBlocks(EffectDesc& effect, std::span<const Tag> tags, Shift shift);

}  // namespace motes::editor
