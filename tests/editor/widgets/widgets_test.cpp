#include <gtest/gtest.h>

#include <QApplication>
#include <QContextMenuEvent>
#include <QLocale>
#include <QSignalSpy>
#include <QTest>
#include <QToolButton>
#include <cmath>
#include <numbers>

#include "authoring/model.h"
#include "editor/widgets/input.h"
#include "widgets/code_field.h"
#include "widgets/color_picker.h"
#include "widgets/curve_editor.h"
#include "widgets/formula_field.h"
#include "widgets/gradient_editor.h"
#include "widgets/number_text.h"
#include "widgets/points_list.h"

namespace motes::editor {
namespace {

using namespace input;

Curve curveOf(const std::string& json) { return std::get<Curve>(readValue(json, {.type = ValueType::Any})->form); }

std::string textOf(const KeyEditor& editor) { return writeValue({editor.curve()}); }

void rightClick(QWidget* widget, QPointF point) {
  QContextMenuEvent event(QContextMenuEvent::Mouse, point.toPoint(), widget->mapToGlobal(point.toPoint()));
  QApplication::sendEvent(widget, &event);
  settle();
}

TEST(NumberText, ReadsACommaOrAPointInAnyLocale) {
  for (const QLocale& locale : {QLocale(QLocale::German), QLocale::c()}) {
    QLocale::setDefault(locale);
    EXPECT_EQ(parseNumber("1,5"), 1.5);
    EXPECT_EQ(parseNumber(" -1.5 m/s", "m/s"), -1.5);
    EXPECT_EQ(parseNumber(",25"), 0.25);
    EXPECT_EQ(exactNumber(1234.5), "1234.5");
  }
  QLocale::setDefault(QLocale::system());
  for (const char* bad : {"", "fast", "1,000.5", "inf", "nan", "1e999"}) EXPECT_FALSE(parseNumber(bad)) << bad;
  EXPECT_EQ(shortNumber(0.1 + 0.2), "0.3");
  EXPECT_EQ(shortNumber(16777216), "16777216");
}

TEST(NumberField, ScrubsInTidyStepsWithinItsLimits) {
  NumberField field({.min = 0, .max = 1, .sliderMax = 2});
  field.resize(200, 24);
  show(field);
  const QSignalSpy finished(&field, &NumberField::finished);
  drag(&field, {10, 12}, {40, 12});
  EXPECT_EQ(field.value(), 0.3);
  drag(&field, {10, 12}, {50, 12}, Qt::ShiftModifier);
  EXPECT_EQ(field.value(), 0.34);
  EXPECT_EQ(finished.size(), 2);

  hold(&field, {10, 12}, {190, 12});
  EXPECT_EQ(field.value(), 1);
  QTest::keyClick(&field, Qt::Key_Escape);
  release(&field, {190, 12});
  EXPECT_EQ(field.value(), 0.34);
}

TEST(NumberField, TakesTypingAndRefusesNonsense) {
  NumberField field({.min = 0, .max = 10, .unit = "m"});
  show(field);
  click(&field);
  type("2,5");
  field.setValue(7);
  EXPECT_EQ(field.text(), "2,5");
  press(Qt::Key_Return);
  EXPECT_EQ(field.value(), 2.5);
  press(Qt::Key_Up);
  EXPECT_EQ(field.value(), 2.51);
  enter(&field, "wide");
  EXPECT_TRUE(field.refusal().contains("isn't a number"));
  press(Qt::Key_Escape);
  EXPECT_EQ(field.text(), "2.51");
  enter(&field, "99 m");
  EXPECT_EQ(field.value(), 10);
}

TEST(NumberField, WorksOutSums) {
  NumberField field({.unit = "m"});
  show(field);
  for (const auto& [text, result] : {std::pair("6*2", 12.0),
                                     {"*=0.5", 6},
                                     {"0.1 * 3 m", 0.3},
                                     {"-(1+2)^2/4", -2.25},
                                     {"1,5+1e1", 11.5},
                                     {"16777216+1", 16777217},
                                     {"2^-1", 0.5},
                                     {"-=2", -1.5}}) {
    enter(&field, text);
    EXPECT_EQ(field.value(), result) << text;
  }
  for (const QString& text : {QString("1/0"), QString("1/(1/0)"), QString("6*"), QString("(1"), QString("2 3"),
                              QString("1,000*2"), QString("x^0"), QString(300, '(')}) {
    enter(&field, text);
    EXPECT_FALSE(field.refusal().isEmpty()) << text.toStdString();
    EXPECT_EQ(field.value(), -1.5);
  }
}

TEST(CurveEditor, BoxedKeysMoveEaseAndGoTogether) {
  CurveEditor editor(ValueType::Float, {.min = 0});
  editor.resize(445, 140);
  editor.setCurve(curveOf(R"({"curve": [[0, 0], [0.2, 0.5], [0.4, 0.8], [0.5, 0], [1, 1]]})"));
  show(editor);
  const QSignalSpy finished(&editor, &KeyEditor::finished);
  drag(&editor, editor.toWidget(0.1, 1), editor.toWidget(0.45, 0.3));
  EXPECT_EQ(editor.selection(), (std::set{1, 2}));
  // They pass another key, and stop as one at the least value.
  drag(&editor, editor.toWidget(0.4, 0.8), editor.toWidget(0.8, 0.1));
  EXPECT_EQ(textOf(editor), R"({"curve": [[0, 0], [0.5, 0], [0.6, 0], [0.8, 0.3], [1, 1]]})");
  EXPECT_EQ(finished.size(), 1);
  rightClick(&editor, editor.toWidget(0.8, 0.3));
  choose({"Step"});
  EXPECT_EQ(editor.curve().keys[2].ease, Ease::Step);
  press(Qt::Key_Delete);
  EXPECT_EQ(textOf(editor), R"({"curve": [[0, 0], [0.5, 0], [1, 1]]})");
  press(Qt::Key_A, Qt::ControlModifier);
  press(Qt::Key_Delete);
  EXPECT_EQ(editor.curve().keys.size(), 1U);
}

TEST(CurveEditor, KeysAreAddedMovedEasedAndRemoved) {
  CurveEditor editor(ValueType::Float, {.min = 0});
  editor.resize(445, 140);
  editor.setCurve(curveOf(R"({"curve": [[0, 0], [1, 1]]})"));
  show(editor);
  const QSignalSpy finished(&editor, &KeyEditor::finished);
  doubleClick(&editor, editor.toWidget(0.25, 0.5));
  EXPECT_EQ(textOf(editor), R"({"curve": [[0, 0], [0.25, 0.5], [1, 1]]})");
  drag(&editor, editor.toWidget(0.25, 0.5), editor.toWidget(0.5, -0.4));
  EXPECT_EQ(textOf(editor), R"({"curve": [[0, 0], [0.5, 0], [1, 1]]})");
  EXPECT_EQ(finished.size(), 2);

  press(Qt::Key_Up);
  press(Qt::Key_Right);
  rightClick(&editor, editor.toWidget(0.51, 0.01));
  choose({"Sine out"});
  EXPECT_EQ(textOf(editor), R"({"curve": [[0, 0], [0.51, 0.01, "sineOut"], [1, 1]]})");

  const QPointF lowered = editor.toWidget(1, 0.7);
  drag(&editor, editor.toWidget(1, 1), lowered);
  EXPECT_EQ(editor.toWidget(1, 0.7), lowered) << "the scale should stay";
  drag(&editor, lowered, editor.toWidget(1, 1));

  drag(&editor, editor.toWidget(0, 0), editor.toWidget(0.75, 0.1), Qt::ShiftModifier);
  EXPECT_EQ(textOf(editor), R"({"curve": [[0.51, 0.01, "sineOut"], [0.75, 0], [1, 1]]})");
  for (int count = 0; count < 3; ++count) press(Qt::Key_Delete);
  EXPECT_EQ(editor.curve().keys.size(), 1U);
}

TEST(CurveEditor, TangentsMoveTogetherOrAlone) {
  CurveEditor editor(ValueType::Float, {});
  editor.resize(445, 140);
  editor.setCurve(curveOf(R"({"curve": [[0, 0, "smooth"], [0.5, 0.5, "smooth"], [1, 1]]})"));
  show(editor);
  click(&editor, editor.toWidget(0.5, 0.5));
  drag(&editor, *editor.tangentHandle(1), editor.toWidget(0.6, 0.3));
  const Tangents both = *editor.selectedKey().tangents;
  EXPECT_NEAR(both.out, -2, 0.1);
  EXPECT_EQ(both.in, both.out);
  drag(&editor, *editor.tangentHandle(-1), editor.toWidget(0.4, 0.5), Qt::ShiftModifier);
  EXPECT_NEAR(editor.selectedKey().tangents->in, 0, 0.1);
  EXPECT_EQ(editor.selectedKey().tangents->out, both.out);
}

TEST(CurveEditor, HasASineFadeAndCopiesBetweenEditors) {
  CurveEditor editor(ValueType::Float, {});
  editor.resize(445, 140);
  editor.setCurve(curveOf(R"({"curve": [[0, 2], [1, 2]]})"));
  show(editor);
  rightClick(&editor, editor.toWidget(0.5, 0.5));
  choose({"Sine fade in and out"});
  for (const double x : {0.1, 0.3, 0.5, 0.85}) {
    EXPECT_NEAR(evaluateCurve(editor.curve().keys, x), 2 * std::sin(x * std::numbers::pi), 1e-6);
  }
  press(Qt::Key_C, Qt::ControlModifier);

  CurveEditor other(ValueType::Float, {});
  show(other);
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(other.curve(), editor.curve());
}

TEST(CurveEditor, ReversingMirrorsTheShape) {
  CurveEditor editor(ValueType::Float, {});
  editor.resize(445, 140);
  const Curve before = curveOf(R"({"curve": [[0, 0, "sineOut"], [0.2, 1, "smooth", 0, 3], [0.7, 0.4, "in"], [1, 0]]})");
  editor.setCurve(before);
  show(editor);
  rightClick(&editor, editor.toWidget(0.9, 0.9));
  choose({"Reverse"});
  for (const double x : {0.05, 0.3, 0.6, 0.9}) {
    EXPECT_NEAR(evaluateCurve(editor.curve().keys, 1 - x), evaluateCurve(before.keys, x), 1e-6);
  }
}

TEST(GradientEditor, AStopIsAddedInLinearLightAndDragged) {
  GradientEditor editor;
  editor.resize(414, 50);
  editor.setCurve(curveOf(R"({"gradient": [[0, "#000000"], [1, "#ffffff"]]})"));
  show(editor);
  const QSignalSpy finished(&editor, &KeyEditor::finished);
  drag(&editor, editor.stopPosition(0.5), editor.stopPosition(0.8));
  EXPECT_EQ(textOf(editor), R"({"gradient": [[0, "#000000"], [0.8, "#bcbcbc"], [1, "#ffffff"]]})");
  EXPECT_EQ(finished.size(), 1);
}

TEST(ColorPicker, GivesHexUntilItIsBrighterThanWhite) {
  ColorButton button;
  button.resize(160, 24);
  Constant color;
  QObject::connect(&button, &ColorButton::edited, [&](const Constant& edited) { color = edited; });
  show(button);
  click(&button);
  enter(find(&button, "hex"), "orangey");
  ASSERT_TRUE(QApplication::activePopupWidget()) << "what is refused can be put right";
  find<QLineEdit>(&button, "hex")->selectAll();
  type("ff8000");
  press(Qt::Key_Return);
  EXPECT_FALSE(QApplication::activePopupWidget());
  click(&button);
  EXPECT_EQ(color, (Constant{*colorFromHex("#ff8000"), 4, true}));
  enter(find(&button, "intensity"), "4");
  EXPECT_EQ(color, (Constant{{4, 0.863, 0, 1}, 4}));

  // The hue survives a trip through black.
  QWidget* shade = find(&button, "shade");
  drag(shade, {100, 50}, {0, 300});
  EXPECT_EQ(color.parts[0], 0);
  drag(shade, {100, 50}, {400, -20});
  EXPECT_EQ(color, (Constant{{4, 0.863, 0, 1}, 4}));
  drag(find(&button, "opacity"), {100, 8}, {-20, 8});
  EXPECT_EQ(color.parts[3], 0);
  press(Qt::Key_Escape);
  EXPECT_FALSE(QApplication::activePopupWidget());
}

TEST(FormulaField, CompletesNamesAndFunctions) {
  FormulaField field;
  field.resize(300, 24);
  field.setNames([] { return QList<Completion>{{"power", "Parameter", ""}}; });
  const QSignalSpy committed(&field, &CodeField::committed);
  show(field);
  type("powe");
  press(Qt::Key_Tab);
  type(" * smoo");
  press(Qt::Key_Return);
  EXPECT_EQ(field.toPlainText(), "power * smoothstep(");
  EXPECT_EQ(committed.size(), 0);
  type("0, 1, life) + life");
  press(Qt::Key_Return);
  ASSERT_EQ(committed.size(), 1);
  EXPECT_EQ(committed[0][0], "power * smoothstep(0, 1, life) + life");
}

TEST(PointsList, AddsEditsAndKeepsItsLeast) {
  PointsList list(2, 100, "m");
  list.resize(300, 300);
  std::vector<Coordinates> points{{0, 0, 0}, {1, 2, 0}};
  list.setPoints(points);
  QObject::connect(&list, &PointsList::edited, [&](const PointsList::Edit& edit) { edit(points); });
  show(list);
  click(find<QToolButton>(&list, {}, 2));
  enter(find<NumberField>(&list, {}, 8), "5");
  EXPECT_EQ(points, (std::vector<Coordinates>{{0, 0, 0}, {1, 2, 0}, {2, 4, 5}}));
  click(find<QToolButton>(&list));
  choose({"Remove"});
  EXPECT_EQ(points, (std::vector<Coordinates>{{1, 2, 0}, {2, 4, 5}}));
  click(find<QToolButton>(&list));
  EXPECT_THROW(choose({"Remove"}), std::out_of_range);
  press(Qt::Key_Escape);
}

TEST(CodeField, KeepsTheIndentAndCommitsWhole) {
  CodeField field;
  const QSignalSpy committed(&field, &CodeField::committed);
  show(field);
  type("  a;");
  press(Qt::Key_Return);
  field.setCommitted("from elsewhere");
  type("b;");
  press(Qt::Key_Return, Qt::ControlModifier);
  ASSERT_EQ(committed.size(), 1);
  EXPECT_EQ(committed[0][0], "  a;\n  b;");
}

TEST(NumberField, NeverTakesThousandsForAFraction) {
  NumberField whole({.isWhole = true}), field({});
  show(whole);
  for (const char* text : {"10,000", "10.000", "10 000"}) {
    whole.setValue(0);
    enter(&whole, text);
    EXPECT_EQ(whole.value(), 10000) << text;
  }

  show(field);
  QLocale::setDefault(QLocale::English);
  enter(&field, "10,000");
  EXPECT_TRUE(field.refusal().contains("10000 or 10."));
  EXPECT_EQ(field.value(), 0);
  for (const auto& [text, value] : {std::pair{"1,000,000", 1e6}, {"0,125", 0.125}, {"2.500", 2.5}}) {
    enter(&field, text);
    EXPECT_EQ(field.value(), value) << text;
  }
  QLocale::setDefault(QLocale::German);
  enter(&field, "10.000");
  EXPECT_FALSE(field.refusal().isEmpty());
  for (const auto& [text, value] : {std::pair{"1,250", 1.25}, {"1.125", 1.125}}) {
    enter(&field, text);
    EXPECT_EQ(field.value(), value) << text;
  }
  QLocale::setDefault(QLocale::system());
}

}  // namespace
}  // namespace motes::editor
