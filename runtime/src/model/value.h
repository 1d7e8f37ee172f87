// The forms that a number, vector or colour takes in a file.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace motes {

enum class ValueType { Float, Vec2, Vec3, Color, Any };

/// How many numbers a value of the type has; 0 for Any.
constexpr int widthOf(ValueType type) { return type == ValueType::Any ? 0 : static_cast<int>(type) + 1; }

/// A key that this version doesn't know, kept so that a save loses nothing.
struct UnknownKey {
  std::string name;
  std::string json;  ///< Its value, as JSON text on one line.
  friend bool operator==(const UnknownKey&, const UnknownKey&) = default;
};

struct Value;

struct Constant {
  std::array<double, 4> parts{};  ///< A colour's are linear.
  int width = 1;                  ///< As written: one number may stand for a vector, and three for an opaque colour.
  bool hex = false;               ///< Written as "#rrggbb" or "#rrggbbaa". Its width is 4.
  friend bool operator==(const Constant&, const Constant&) = default;
};

/// {"min": A, "max": B}
struct Range {
  std::vector<Value> ends;  ///< Always two.
  friend bool operator==(const Range&, const Range&);
};

/// What a curve, a gradient or noise runs along.
enum class Over {
  Life,
  Speed,
  Time,
  Age,
  Random,  ///< From 0 to 1, drawn once for each particle.
  Index,
  Height,  ///< The particle's, within the effect.
};

/// How a curve travels from a key to the next.
enum class Ease {
  Linear,
  Step,    ///< Holds until the next key.
  Smooth,  ///< A cubic along the two keys' tangents.
  In,      ///< Quadratic: starts slowly.
  Out,
  InOut,
  SineIn,
  SineOut,
  SineInOut,
  Cubic,  ///< Leaves and arrives at the speeds in the key's tangents, where 1 is that of a straight line.
};

struct Key;

/// {"curve": [[x, y], [x, y, "sineOut"], [x, y, "smooth", in, out]], "over": ...}, and "gradient" likewise.
struct Curve {
  std::vector<Key> keys;  ///< At least one, in order of x. Two with the same x make a jump.
  Over over = Over::Life;
  bool gradient = false;
  bool repeats = false;      ///< From its first key to its last, again and again, where it would otherwise be flat.
  bool randomStart = false;  ///< Each particle starts at its own place in a curve that repeats.
  friend bool operator==(const Curve&, const Curve&);
};

/// {"param": NAME}
struct ParameterRef {
  std::string name;
  friend bool operator==(const ParameterRef&, const ParameterRef&) = default;
};

/// {"ref": NAME}
struct ValueRef {
  std::string name;
  friend bool operator==(const ValueRef&, const ValueRef&) = default;
};

/// {"expr": TEXT}
struct Formula {
  std::string text;
  friend bool operator==(const Formula&, const Formula&) = default;
};

/// {"noise": [A, B], "frequency": 1, "over": "age"}: wanders smoothly between A and B, each particle its own way.
struct Noise {
  std::vector<Value> ends;  ///< Always two.
  double frequency = 1;
  Over over = Over::Age;
  friend bool operator==(const Noise&, const Noise&);
};

enum class MathOp {
  Add,
  Subtract,
  Multiply,
  Divide,
  Min,
  Max,
  Screen,  ///< Moves a towards 1, or white, by the share b.
};

/// {"math": "multiply", "a": A, "b": B}
struct Math {
  MathOp op = MathOp::Multiply;
  std::vector<Value> operands;  ///< Always two.
  friend bool operator==(const Math&, const Math&);
};

struct Value {
  std::variant<Constant, Range, Curve, ParameterRef, ValueRef, Formula, Noise, Math>
      form;  // No {}: with it, Clang wants Key complete.
  std::vector<UnknownKey> unknown{};
  friend bool operator==(const Value&, const Value&) = default;
};

/// The slopes on either side of a key, in y for each x.
struct Tangents {
  double in = 0, out = 0;
  friend bool operator==(const Tangents&, const Tangents&) = default;
};

struct Key {
  double x = 0;
  Value y{};
  Ease ease = Ease::Linear;
  std::optional<Tangents> tangents{};  ///< With none, slopes follow the neighbouring keys and never overshoot.
  friend bool operator==(const Key&, const Key&) = default;
};

inline bool operator==(const Range& a, const Range& b) { return a.ends == b.ends; }
inline bool operator==(const Curve& a, const Curve& b) {
  return a.keys == b.keys && a.over == b.over && a.gradient == b.gradient && a.repeats == b.repeats &&
         a.randomStart == b.randomStart;
}
inline bool operator==(const Noise& a, const Noise& b) {
  return a.ends == b.ends && a.frequency == b.frequency && a.over == b.over;
}
inline bool operator==(const Math& a, const Math& b) { return a.op == b.op && a.operands == b.operands; }

}  // namespace motes
