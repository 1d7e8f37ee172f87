// What the editor calls the parts of an effect, and their icons.
#pragma once

#include <QString>
#include <string_view>

#include "authoring/model.h"
#include "document/titles.h"
#include "motes/result.h"

namespace motes::editor {

/// A value's form as a designer sees it, in which a gradient isn't a curve.
enum class Form { Constant, Range, Curve, Gradient, Noise, Math, Formula, Parameter, Named };

Form formOf(const Value& value);

inline QString toQt(std::string_view text) { return QString::fromUtf8(QByteArrayView(text)); }

/// "Gravity", "On death", "Initial".
QString titleOf(const Block& block, Family family);

/// What a field shows when the selected things differ in it.
QString mixedText();

QString wordFor(Ease ease);
QString wordFor(Over over);
QString wordFor(MathOp op);
QString wordFor(Form form);
QString wordFor(ValueType type);
QString wordFor(Family family);
QString helpFor(Form form);
/// Help is written for the reference, with `names` as a file spells them. Here a property gets its label, and
/// anything else gets quotes.
QString helpText(const QString& help);
/// For help on formulas, in which every name stays as it is typed.
QString formulaHelpText(QString help);
/// The name of one of the two values within a range, noise or maths.
QString operandName(Form form, int index);

std::string_view iconFor(Form form);
std::string_view iconFor(Family family);

/// A few characters that stand for a value or a property on a node.
QString summaryOf(const Value& value);
QString summaryOf(const PropertyData& data, const PropertyDecl& property);
/// The cause as a sentence, with a formula's column.
QString sentenceFor(const Diagnostic& diagnostic);

}  // namespace motes::editor
