// Copying nodes and rows, within an effect or between two. The clipboard holds an effect file.
#pragma once

#include "graph/graph_model.h"

namespace motes::editor {

/// The selected nodes or, with none, the selected rows; with the values, parameters and sub-emitters that they need.
void copySelection(const GraphModel& model);
[[nodiscard]] bool canPaste(const Catalog& catalog);
/// Nodes go to `position`, and rows into each selected emitter. What they need is added only if the effect lacks it.
void paste(GraphModel& model, QPointF position);
/// What a copy would put on the clipboard, with absolute asset paths.
EffectDesc copyOfSelection(const GraphModel& model);
/// Pastes such a copy of nodes, as one undo step called `text`.
void addNodes(GraphModel& model, const QString& text, EffectDesc nodes, QPointF position);
/// Leaves the clipboard alone. Nodes go to `position`, or else to the first free place. Rows stay in their emitters.
void duplicateSelection(GraphModel& model, std::optional<QPointF> position = {});

}  // namespace motes::editor
