// Saving the selected rows and value nodes as a custom module.
#pragma once

class QWidget;

namespace motes::editor {

class GraphModel;

/// Asks for the module's name and inputs, writes its file, and puts one row in the selection's place, as one undo step.
void saveSelectionAsModule(GraphModel& model, QWidget& parent);

}  // namespace motes::editor
