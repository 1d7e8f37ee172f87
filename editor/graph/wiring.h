// What happens when a wire is let go.
#pragma once

#include "graph/graph_model.h"

namespace motes::editor {

/// Joins two sockets, given in either order, or refuses with the reason. It may first ask which property or which
/// event is meant. `taken` is the input that the wire was pulled out of, if any.
void dropWire(const Spot& spot, Socket from, Socket to, const std::optional<Socket>& taken = {});

/// Offers the nodes that a wire from the socket could lead to.
void dropWireOnNothing(const Spot& spot, const Socket& socket);

/// The error that the change would bring to an effect that has none, as a sentence; or nothing.
QString whyItWouldBreak(const Document& document, const std::function<void(EffectDesc&)>& change);

}  // namespace motes::editor
