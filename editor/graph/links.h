// What a wire means in the effect, and which wires may be made.
#pragma once

#include "graph/diagram.h"

namespace motes::editor {

/// A property that a value can be wired to. Its pointers last as long as the effect.
struct Input {
  Socket socket;
  QString title;
  const PropertyDecl* property = nullptr;
  const PropertyData* data = nullptr;  ///< Null for an optional one that isn't set.
};

/// The inputs of a block that matter now, and of the blocks within it.
std::vector<Input> inputsOf(const Catalog& catalog, const Block& block, Family family);
/// The inputs of a block or, for an emitter, of all its blocks.
std::vector<Input> inputsOf(const Catalog& catalog, const EffectDesc& effect, Tag tag);

/// What a ValueIn socket takes, and what it holds now.
PropertyDecl declarationAt(const Catalog& catalog, const EffectDesc& effect, const Socket& input);
Value valueAt(const Catalog& catalog, const EffectDesc& effect, const Socket& input);
/// A reference to the parameter or named value whose output this is.
Value referenceTo(const EffectDesc& effect, const Socket& output);

/// Why a wire can't join the two, as a sentence; or nothing if it can. They may come in either order.
QString whyNotLink(const Catalog& catalog, const EffectDesc& effect, Socket from, Socket to);

// Call these within Document::edit.

void setValueAt(EffectDesc& effect, const Socket& input, const Value& value);
/// From a value to a ValueIn, or from an existing event to an emitter.
void link(EffectDesc& effect, const Socket& from, const Socket& to);
/// A ValueIn keeps a constant like the value that it had. An event that is left with nothing to do goes.
void unlink(const Catalog& catalog, EffectDesc& effect, const Socket& socket);

}  // namespace motes::editor
