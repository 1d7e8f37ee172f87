#include "widgets/value_words.h"

#include <QObject>
#include <QRegularExpression>
#include <QSet>
#include <QStringList>
#include <algorithm>

#include "widgets/color_text.h"
#include "widgets/number_text.h"

namespace motes::editor {
namespace {

struct FormWords {
  const char* word;
  const char* icon;
  const char* help;
};

/// In the order of Form.
constexpr FormWords kForms[] = {
    {"Constant", "constant", "The same for every particle."},
    {"Random range", "range", "Drawn once for each particle, between two values."},
    {"Curve", "curve", "Follows keys over life, time, height and more. It can repeat."},
    {"Gradient", "gradient", "A colour that changes over life, time or height, or a palette to pick from."},
    {"Noise", "noise", "Wanders smoothly between two values."},
    {"Maths", "math", "Adds, multiplies or compares two values, or lightens a colour."},
    {"Formula", "formula", "Any calculation, such as sin(life * pi)."},
    {"Parameter", "parameter", "Set by the game, for each instance."},
    {"Value node", "layout", "A named value that properties can share."},
};

struct FamilyWords {
  Family family;
  const char* word;
  const char* icon;
};

/// The first entry also stands for the families that aren't listed.
constexpr FamilyWords kFamilies[] = {{Family::Shape, "Shape", "shape"},
                                     {Family::Effect, "Effect", "bloom"},
                                     {Family::Parameter, "Parameter", "parameter"},
                                     {Family::Emitter, "Emitter", "emitter"},
                                     {Family::Attribute, "Attribute", "constant"},
                                     {Family::Spawner, "Spawner", "spawner"},
                                     {Family::Initial, "Initial", "bloom"},
                                     {Family::Module, "Module", "module"},
                                     {Family::Event, "Event", "event"},
                                     {Family::Renderer, "Renderer", "renderer"},
                                     {Family::Key, "Key", "shape"},
                                     {Family::Slot, "Slot", "texture"},
                                     {Family::Grid, "Grid", "sand"},
                                     {Family::Material, "Material", "texture"},
                                     {Family::Reaction, "Reaction", "reaction"},
                                     {Family::Fill, "Fill", "box"},
                                     {Family::Source, "Source", "source"},
                                     {Family::Drain, "Drain", "drain"},
                                     {Family::Link, "Link", "link"}};

const FamilyWords& wordsFor(Family family) {
  const auto* found = std::ranges::find(kFamilies, family, &FamilyWords::family);
  return found == std::end(kFamilies) ? kFamilies[0] : *found;
}

QString summaryOf(const Constant& constant) {
  if (constant.width == 4) return hexText(displayColor(constant.parts));
  QStringList parts;
  for (int part = 0; part < constant.width; ++part) parts << shortNumber(constant.parts[part], 3);
  return parts.join(", ");
}

}  // namespace

Form formOf(const Value& value) {
  if (const auto* curve = std::get_if<Curve>(&value.form)) return curve->gradient ? Form::Gradient : Form::Curve;
  if (std::holds_alternative<Range>(value.form)) return Form::Range;
  if (std::holds_alternative<Noise>(value.form)) return Form::Noise;
  if (std::holds_alternative<Math>(value.form)) return Form::Math;
  if (std::holds_alternative<Formula>(value.form)) return Form::Formula;
  if (std::holds_alternative<ParameterRef>(value.form)) return Form::Parameter;
  return std::holds_alternative<ValueRef>(value.form) ? Form::Named : Form::Constant;
}

QString titleOf(const Block& block, Family family) {
  if (family == Family::Event && block.find("on"))
    return QObject::tr("On %1").arg(midSentence(titleOf(givenText(block, "on"))));
  if (family == Family::Reaction) {
    return toQt(givenText(block, "material")) + " + " + toQt(givenText(block, "touching"));
  }
  return block.type.empty() ? wordFor(family) : titleOf(block.type);
}

QString mixedText() { return QObject::tr("Mixed"); }

QString wordFor(Ease ease) {
  switch (ease) {
    case Ease::Smooth: return QObject::tr("Smooth (tangents)");
    case Ease::In: return QObject::tr("Ease in");
    case Ease::Out: return QObject::tr("Ease out");
    case Ease::InOut: return QObject::tr("Ease in and out");
    case Ease::Cubic: return QObject::tr("Cubic (start and end speeds)");
    case Ease::SineInOut: return QObject::tr("Sine in and out");
    default: return titleOf(nameOf(ease));
  }
}

QString wordFor(Over over) {
  if (over == Over::Random) return QObject::tr("At random");
  return over == Over::Index ? QObject::tr("Over birth order") : QObject::tr("Over %1").arg(toQt(nameOf(over)));
}

QString wordFor(MathOp op) { return op == MathOp::Screen ? QObject::tr("Screen (lighten)") : titleOf(nameOf(op)); }

QString wordFor(Form form) { return kForms[static_cast<int>(form)].word; }

QString wordFor(ValueType type) {
  constexpr const char* kWords[] = {"Number", "2D vector", "Vector", "Colour", "Value"};
  return kWords[static_cast<int>(type)];
}

QString wordFor(Family family) { return wordsFor(family).word; }

QString helpFor(Form form) { return kForms[static_cast<int>(form)].help; }

QString helpText(const QString& help) {
  static const QSet<QString> kLabelled = [] {
    QSet<QString> names;
    for (const BlockDecl& block : builtinCatalog().all()) {
      names.insert(toQt(block.type));
      for (const PropertyDecl& property : block.properties) {
        names.insert(toQt(property.name));
        for (const std::string& choice : property.choices) names.insert(toQt(choice));
      }
    }
    return names;
  }();
  QStringList pieces = help.split('`');
  // Help that speaks of code names its variables, which have no labels.
  const bool isAboutCode = help.contains("formula", Qt::CaseInsensitive) || help.contains("GLSL");
  for (qsizetype i = 1; i + 1 < pieces.size() && !isAboutCode; i += 2) {
    if (kLabelled.contains(pieces[i])) pieces[i] = titleOf(pieces[i].toStdString());
  }
  return formulaHelpText(pieces.join('`'));
}

QString formulaHelpText(QString help) {
  static const QRegularExpression kCode("`([^`]*)`");
  return help.replace(kCode, "“\\1”");
}

QString operandName(Form form, int index) {
  if (form == Form::Math) return index == 0 ? "A" : "B";
  return index == 0 ? QObject::tr("Min") : QObject::tr("Max");
}

std::string_view iconFor(Form form) { return kForms[static_cast<int>(form)].icon; }

std::string_view iconFor(Family family) { return wordsFor(family).icon; }

QString summaryOf(const Value& value) {
  if (const auto* constant = std::get_if<Constant>(&value.form)) return summaryOf(*constant);
  if (const auto* formula = std::get_if<Formula>(&value.form)) return toQt(formula->text).simplified();
  if (const auto* parameter = std::get_if<ParameterRef>(&value.form)) return toQt(parameter->name);
  if (const auto* named = std::get_if<ValueRef>(&value.form)) return toQt(named->name);
  if (const auto* range = std::get_if<Range>(&value.form)) {
    const auto* low = std::get_if<Constant>(&range->ends[0].form);
    const auto* high = std::get_if<Constant>(&range->ends[1].form);
    if (!low || !high || low->width > 1 || high->width > 1) return QObject::tr("random");
    return summaryOf(*low) + " – " + summaryOf(*high);
  }
  return wordFor(formOf(value)).toLower();
}

QString summaryOf(const PropertyData& data, const PropertyDecl& property) {
  const auto withUnit = [&](const QString& text) {
    const QString unit = toQt(property.unitName);
    if (unit.startsWith("1/")) return text + unit.mid(1);
    return unit.isEmpty() || unit == "°" ? text + unit : text + ' ' + unit;
  };
  if (const auto* value = std::get_if<Value>(&data)) {
    const auto* constant = std::get_if<Constant>(&value->form);
    if (constant && property.type == ValueType::Color) return hexText(displayColor(widen(*constant, property.type)));
    const QString text = summaryOf(*value);
    const bool isNumbers = constant || (formOf(*value) == Form::Range && text.back().isDigit());
    return isNumbers ? withUnit(text) : text;
  }
  if (const auto* whole = std::get_if<std::int64_t>(&data)) return withUnit(QString::number(*whole));
  if (const auto* points = std::get_if<std::vector<Coordinates>>(&data)) {
    return points->size() == 1 ? QObject::tr("1 point") : QObject::tr("%1 points").arg(points->size());
  }
  if (const auto* list = std::get_if<std::vector<Block>>(&data)) return QString::number(list->size());
  if (const auto* block = std::get_if<Block>(&data)) return midSentence(titleOf(block->type));
  const auto* text = std::get_if<std::string>(&data);
  if (!text || property.kind == PropertyKind::Code || property.kind == PropertyKind::Painting) return {};
  if (property.kind == PropertyKind::Choice) return midSentence(titleOf(*text));
  const bool isAsset = property.kind == PropertyKind::Texture || property.kind == PropertyKind::Mesh ||
                       property.kind == PropertyKind::Vectors;
  return isAsset ? toQt(*text).section('/', -1).remove("builtin:") : toQt(*text);
}

QString sentenceFor(const Diagnostic& diagnostic) {
  const QString cause = toQt(diagnostic.cause);
  if (diagnostic.column > 0 && diagnostic.line == 0)
    return QObject::tr("Column %1: %2").arg(diagnostic.column).arg(cause);
  return cause.left(1).toUpper() + cause.mid(1);
}

}  // namespace motes::editor
