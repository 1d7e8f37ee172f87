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

/// The linked file's parameter that a socket of a link stands for; empty for any other socket.
std::string boundParameter(const Socket& socket);

/// The inputs of a block that matter now, and of the blocks within it.
std::vector<Input> inputsOf(const Catalog& catalog, const Block& block, Family family);
/// The inputs of a block or, for an emitter, of all its blocks. A link's start with its file's parameters.
std::vector<Input> inputsOf(const Document& document, Tag tag);

/// What a ValueIn socket takes, and what it holds now.
PropertyDecl declarationAt(const Document& document, const Socket& input);
Value valueAt(const Document& document, const Socket& input);
/// A reference to the parameter or named value whose output this is.
Value referenceTo(const EffectDesc& effect, const Socket& output);

/// Why a wire can't join the two, as a sentence; or nothing if it can. They may come in either order.
QString whyNotConnect(const Document& document, Socket from, Socket to);

// Call these within Document::edit.

void setValueAt(EffectDesc& effect, const Socket& input, const Value& value);
/// From a value to a ValueIn, or from an existing event to an emitter, a link or a grid.
void connectSockets(EffectDesc& effect, const Socket& from, const Socket& to);
/// A ValueIn keeps a constant like the value that it had, and a link's parameter gets its default back. An event that
/// is left with nothing to do goes.
void disconnectSocket(const Document& document, EffectDesc& effect, const Socket& socket);

}  // namespace motes::editor
