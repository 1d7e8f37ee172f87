// The part of the Edit menu that acts on the selection, and the command palette.
#pragma once

#include <functional>

class QMainWindow;
class QMenu;

namespace motes::editor {

class Document;

/// The window has a GraphView and a HistoryList. `commitTyping` takes in what is being typed into a field.
void addEditingActions(QMenu& menu, QMainWindow& window, const std::function<Document&()>& document,
                       const std::function<void()>& commitTyping);

}  // namespace motes::editor
