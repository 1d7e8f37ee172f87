// Numbers as a person types and reads them, the same in every locale.
#pragma once

#include <QString>
#include <optional>

namespace motes::editor {

/// Takes a decimal comma or point, and `unit` after the number. None for anything else, infinity included.
std::optional<double> parseNumber(QString text, const QString& unit = {});

/// The thousands that "10,000" or "1 000 000" may mean, where that isn't what parseNumber makes of it.
std::optional<double> parseThousands(QString text, const QString& unit = {});
/// Whether someone in this locale may well have meant either a fraction or thousands.
bool isAmbiguous(const QString& text, const QString& unit = {});

/// The shortest text that reads back as the same number.
QString exactNumber(double number);

/// At most `digits` significant digits, though a whole part is never cut.
QString shortNumber(double number, int digits = 5);

/// The power of ten at or below `size`.
double neatStep(double size);
/// The spacing of a ruler's marks: 1, 2 or 5 times a power of ten, and at least `least`.
double gridStep(double least);

/// The nearest multiple of `step`, a power of ten. A drag thus writes 0.3 into the file, not 0.30000000000000004.
double roundToStep(double number, double step);

}  // namespace motes::editor
