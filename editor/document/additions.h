// Adding blocks, parameters and values to an effect. Call these within Document::edit.
#pragma once

#include <string>

#include "document/blocks.h"

namespace motes::editor {

/// A block of that type for the emitter. Where the format's defaults would do nothing, or far too much, it has values
/// that show what it is for.
Block starterBlock(const Catalog& catalog, const EffectDesc& effect, Tag emitter, Family family,
                   const std::string& type);
/// Adds it last in its list. A shape replaces the emitter's own, and an attribute gets a free name.
void addBlock(EffectDesc& effect, Tag emitter, Family family, Block block);
/// `property` is "emitter", "play", "signal" or "material".
Block makeEvent(const std::string& trigger, const std::string& property, const std::string& target);
/// The block as another type, with those of its properties that both types have alike.
Block retyped(const Catalog& catalog, const Block& block, Family family, const std::string& type);

// Each of these returns the name that it gave.

/// An emitter with no spawner, for events to spawn into.
std::string addSubEmitter(EffectDesc& effect);
/// An emitter with a short stream, for events to play.
std::string addPlayedEmitter(EffectDesc& effect);
/// A number, a vector or a colour, by the width of `defaultValue`.
std::string addParameter(EffectDesc& effect, std::string_view wanted, const Constant& defaultValue);
std::string addParameter(EffectDesc& effect, ValueType type);
std::string addValue(EffectDesc& effect, std::string_view wanted, Value value);

/// The type of a parameter or attribute whose block has that type.
ValueType variableType(std::string_view blockType);
/// Null if there is none.
const NamedBlock* findParameter(const EffectDesc& effect, std::string_view name);
const Value* findValue(const EffectDesc& effect, std::string_view name);
Value* findValue(EffectDesc& effect, std::string_view name);
/// That of an emitter, a link, a grid, a material, a parameter or an attribute. Empty for any other block.
std::string nameOfBlock(const EffectDesc& effect, Tag tag);
/// Whether the property matters, given the block's others.
bool isRelevant(const Catalog& catalog, const Block& block, Family family, const PropertyDecl& property);
/// False only for a block that is switched off.
bool isSwitchedOn(const Block& block);
void setSwitchedOn(Block& block, bool isOn);

}  // namespace motes::editor
