// Changes to an effect that keep its references right. Call them within Document::edit.
#pragma once

#include <string>
#include <string_view>

#include "document/blocks.h"

namespace motes::editor {

/// A block with its required properties filled in.
Block makeBlock(const Catalog& catalog, Family family, std::string_view type = {});
inline Block makeBlock(FixedFamily fixed, std::string_view type = {}) {
  return makeBlock(builtinCatalog(), fixed.family, type);
}
/// An emitter that shows something at once: a stream of soft dots.
EmitterDesc makeEmitter(const std::string& name);
/// What File > New starts from.
EffectDesc makeEffect();

/// Makes a copy of a block new to the document, with the blocks within it.
void clearTags(Block& block);
/// Whether it has nothing left to spawn, play, send or leave in a grid.
bool isIdleEvent(const Block& event);
/// Sets the name of an emitter, a link or a grid. Random numbers come from its id, or else its name, so the old name
/// becomes the id.
void renameKeepingId(Block& settings, const std::string& old, const std::string& name);
void renamePosition(std::vector<NodePosition>& positions, const std::string& from, const std::string& to);

/// `wanted` if it is free, or else with the first free number at its end: "spark", "spark2", "spark3".
std::string firstFree(std::string_view wanted, const std::function<bool(const std::string&)>& isTaken);
/// Emitters and links share their names.
std::string uniqueEmitterName(const EffectDesc& effect, std::string_view wanted);
/// The same among parameters, values and attributes, which formulas see together.
std::string uniqueVariableName(const EffectDesc& effect, std::string_view wanted);

/// Why the name can't be given; empty if it can.
std::string whyNotEmitterName(const EffectDesc& effect, std::string_view name);
std::string whyNotVariableName(const EffectDesc& effect, std::string_view name);

/// Each gives false, and changes nothing, if the name can't be given. An emitter or a link keeps its random
/// numbers.
bool renameEmitter(EffectDesc& effect, Tag emitter, const std::string& name);
bool renameLink(EffectDesc& effect, Tag link, const std::string& name);
/// A parameter or a named value, in references, formulas and node positions too.
bool renameVariable(EffectDesc& effect, const std::string& from, const std::string& to);
bool renameAttribute(EffectDesc& effect, Tag attribute, const std::string& name);

/// Adds an emitter under a free name, as a copy with tags of its own. Returns its index in the list.
int addEmitter(EffectDesc& effect, EmitterDesc emitter);
/// Likewise for a link.
int addLink(EffectDesc& effect, Block link);
/// Copies an emitter, a link, a grid or a block of a list. A copy of a block goes after it, and the others last.
void duplicateBlock(EffectDesc& effect, Tag tag);
/// Removes any block that an effect can be without. Events that lead to a removed emitter or link lose that
/// target, or go. References to a removed parameter become its default.
void removeBlock(const Catalog& catalog, EffectDesc& effect, Tag tag);
/// References to the value become copies of it. In a formula, a range or a curve becomes its typical numbers.
void removeValue(const Catalog& catalog, EffectDesc& effect, const std::string& name);
/// Moves a spawner, module, event or renderer before the one now at `index` in an emitter's list, its own or another's.
/// A block of a grid moves only within its grid.
void moveBlock(EffectDesc& effect, Tag tag, Tag owner, int index);

/// The formula with each use of a variable renamed. Swizzles and functions of that name are left alone.
std::string renameInFormula(std::string_view formula, std::string_view from, std::string_view to);

}  // namespace motes::editor
