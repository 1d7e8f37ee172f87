// Asking the user before a file is replaced.
#pragma once

class QString;
class QWidget;

namespace motes::files {
struct WriteError;
}

namespace motes::editor {

/// A warning whose default button is Cancel. True if the user chooses the button labelled `verb`.
bool confirm(QWidget& parent, const QString& question, const QString& detail, const QString& verb);
/// Names each file and the cause. True if the user agrees to lose them; false at once if agreeing wouldn't help.
bool agreesToForce(const files::WriteError& error, QWidget& parent);

/// A file dialog for the name of a new effect. Empty if the user backs out. It doesn't offer to replace a file.
QString askForNewEffect(QWidget& parent, const QString& title, const QString& suggested);

}  // namespace motes::editor
