// The names that a file uses, as words on the screen.
#pragma once

#include <QString>
#include <string_view>

namespace motes::editor {

/// "inheritVelocity" becomes "Inherit velocity", and "uvScale" becomes "UV scale".
QString titleOf(std::string_view name);
/// A title as it stands within a sentence: "inherit velocity", but still "UV scale".
QString midSentence(const QString& title);

}  // namespace motes::editor
