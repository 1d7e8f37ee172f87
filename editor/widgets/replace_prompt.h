// Asking before a file is replaced that the same kind of output didn't make.
#pragma once

class QWidget;

namespace motes::files {
struct WriteError;
}

namespace motes::editor {

/// Names each file and the cause. True if the user agrees to lose them; false at once if agreeing wouldn't help.
bool agreesToForce(const files::WriteError& error, QWidget& parent);

}  // namespace motes::editor
