#include "gl/compute/glsl_printer.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <initializer_list>
#include <utility>

namespace motes::gl {
namespace {

/// A word never passes through a float, where a GPU would flush a small one to 0.
struct Value {
  std::string name;
  bool isWord = true;

  [[nodiscard]] std::string number() const { return isWord ? "FLOAT(" + name + ')' : name; }
  [[nodiscard]] std::string word() const { return isWord ? name : "WORD(" + name + ')'; }
};

/// $0 stands for the first argument as a float, and #0 for it as a word.
std::string_view patternOf(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Add: return "$0 + $1";
    case Op::Subtract: return "$0 - $1";
    case Op::Multiply: return "$0 * $1";
    case Op::Divide: return "quotient($0, $1)";
    case Op::MultiplyAdd: return "$0 * $1 + $2";
    case Op::Min: return "$0 < $1 ? $0 : $1";
    case Op::Max: return "$0 > $1 ? $0 : $1";
    case Op::Saturate: return "within($0, 0.0, 1.0)";
    case Op::Abs: return "abs($0)";
    case Op::Floor: return "floor($0)";
    case Op::Sqrt: return "root($0)";
    case Op::Less: return "float($0 < $1)";
    case Op::LessEqual: return "float($0 <= $1)";
    case Op::Equal: return "float($0 == $1)";
    case Op::Select: return "$0 == 0.0 ? #2 : #1";
    case Op::SinCos: return "sinCos($0)";
    case Op::Exp: return "exponential($0)";
    case Op::Log: return "logarithm($0)";
    case Op::Atan2: return "arcTangent($0, $1)";
    case Op::Noise: return "perlin($0, $1, $2, #3)";
    case Op::Curl: return "curl($0, $1, $2, #3)";
    case Op::ProductError: return "productError($0, $1)";
    case Op::Remainder: return "remainderOf($0, $1, $2)";
    case Op::Difference: return "float(int(#0 - #1))";
    case Op::SplitDifference: return "splitDifference(#0 - #1)";
    case Op::Advance: return "#0 + lowWordOf($1) * #2";
    case Op::Hash: return "mix32(#0 + #1)";
    case Op::Random: return "float(mix32(#0 + #1) >> 8) * (1.0 / 16777216.0)";
    case Op::Cast:
      switch (static_cast<CastTarget>(instruction.immediate)) {
        case CastTarget::Cells: return "castAtCells(vec3($0, $1, $2), vec3($3, $4, $5))";
        case CastTarget::ColliderVelocity: return "velocityOfColliders(vec3($0, $1, $2), vec3($3, $4, $5), $7)";
        case CastTarget::NearestMover: return "nearestMover(vec3($0, $1, $2), $7)";
        default: return "castAtColliders(vec3($0, $1, $2), vec3($3, $4, $5), $7, false)";
      }
    // The printer itself deals with these, and no program holds the last four.
    case Op::Copy:
    case Op::Uniform:
    case Op::Table:
    case Op::Constant:
    case Op::Stream:
    case Op::Coarse:
    case Op::Result: break;
  }
  return {};
}

class Printer {
 public:
  Printer(const Program& program, Layout layout, TableSet& tables)
      : program_(program), layout_(layout), tables_(tables) {}

  std::string print() && {
    for (const Instruction& instruction : program_.prologue) print(instruction);
    for (std::uint32_t row = 0; row < program_.shared.size(); ++row)
      values_[{Space::Shared, row * kBatchLanes}] = valueOf(program_.shared[row]);
    for (const Instruction& instruction : program_.body) print(instruction);
    for (std::size_t i = 0; i < program_.outputs.size(); ++i)
      line({"outputs[", std::to_string(i), "] = ", valueOf(program_.outputs[i]).word()});
    for (const Operand stream : written_) line({placeOf(stream), " = ", valueOf(stream).word()});
    return "uint outputs[" + std::to_string(std::max<std::size_t>(program_.outputs.size(), 1)) +
           "];\n\nvoid runProgram(uint index) {\n" + text_ + "}\n";
  }

 private:
  void line(std::initializer_list<std::string_view> pieces) {
    text_ += "  ";
    for (const std::string_view piece : pieces) text_ += piece;
    text_ += ";\n";
  }

  /// `precise` keeps the driver from fusing and reordering, so the result is rounded as on the CPU.
  Value declare(std::string_view type, const std::string& expression) {
    Value value{'v' + std::to_string(names_++), type == "uint"};
    line({"precise ", type, " ", value.name, " = ", expression});
    return value;
  }

  [[nodiscard]] std::string placeOf(Operand stream) const {
    return layout_ == Layout::Rows ? "rows[" + std::to_string(stream.offset / kBatchLanes) + ']'
                                   : "PARTICLE(index, " + wordText(stream.offset / kChunkLanes) + ')';
  }

  Value valueOf(Operand operand) {
    if (operand.space == Space::Constant)
      return {wordText(std::bit_cast<std::uint32_t>(program_.constants[operand.offset / kChunkLanes].values[0]))};
    Value& value = values_[{operand.space, operand.offset}];
    if (value.name.empty()) value = declare("uint", placeOf(operand));
    return value;
  }

  void assign(Operand operand, Value value) {
    const auto isSame = [&](Operand other) { return other.offset == operand.offset; };
    if (operand.space == Space::Stream && std::ranges::none_of(written_, isSame)) written_.push_back(operand);
    values_[{operand.space, operand.offset}] = std::move(value);
  }

  std::string fill(std::string_view pattern, const Operand* arguments) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != '$' && pattern[i] != '#') {
        text += pattern[i];
        continue;
      }
      const Value argument = valueOf(arguments[pattern[i + 1] - '0']);
      text += pattern[i++] == '$' ? argument.number() : argument.word();
    }
    return text;
  }

  Value compute(const Instruction& instruction, const Operand* arguments) {
    if (instruction.op == Op::Copy) return valueOf(arguments[0]);
    if (instruction.op == Op::Uniform) return declare("uint", "UNIFORM(" + wordText(instruction.immediate) + ')');
    if (instruction.op == Op::Table) {
      const Table& table = program_.tables[instruction.immediate];
      return declare("uint", "tables[" + wordText(tables_.placeOf(table)) +
                                 fill(" + uint(within($0, 0.0, ", arguments) +
                                 floatText(static_cast<float>(table->size() - 1)) + "))]");
    }
    const int results = resultCount(instruction.op);
    const bool isWord = instruction.op == Op::Select || instruction.op == Op::Hash || instruction.op == Op::Advance;
    return declare(results > 1 ? "vec" + std::to_string(results)
                   : isWord    ? "uint"
                               : "float",
                   fill(patternOf(instruction), arguments));
  }

  void print(const Instruction& instruction) {
    const Operand* operands = &program_.operands[instruction.firstOperand];
    const int results = resultCount(instruction.op);
    const Value value = compute(instruction, operands + results);
    for (int i = 0; i < results; ++i)
      assign(operands[i], results == 1 ? value : Value{value.name + '.' + "xyzw"[i], false});
  }

  const Program& program_;
  Layout layout_;
  TableSet& tables_;
  std::string text_;
  std::map<std::pair<Space, std::uint32_t>, Value> values_;  ///< What each place holds now.
  std::vector<Operand> written_;
  int names_ = 0;
};

}  // namespace

std::uint32_t TableSet::placeOf(const Table& table) {
  if (const auto found = places_.find(table); found != places_.end()) return found->second;
  // Each program has its own copy of a curve's table.
  const auto same = std::ranges::find_if(places_, [&](const auto& each) { return *each.first == *table; });
  if (same != places_.end()) return places_[table] = same->second;
  entries_.insert(entries_.end(), table->begin(), table->end());
  return places_[table] = static_cast<std::uint32_t>(entries_.size() - table->size());
}

std::string printProgram(const Program& program, Layout layout, TableSet& tables) {
  return Printer(program, layout, tables).print();
}

std::string floatText(float number) { return "FLOAT(" + wordText(std::bit_cast<std::uint32_t>(number)) + ')'; }

std::string wordText(std::uint32_t word) {
  if (word < 65536) return std::to_string(word) + 'u';
  std::array<char, 8> digits{};
  return "0x" + std::string(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), word, 16).ptr) +
         'u';
}

}  // namespace motes::gl
