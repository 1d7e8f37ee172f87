#include "gl/compute/glsl_printer.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <initializer_list>

#include "render/shader_text.h"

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
std::string_view patternOf(const Statement& statement) {
  switch (statement.op) {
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
      switch (static_cast<CastTarget>(statement.immediate)) {
        case CastTarget::Cells: return "castAtCells(vec3($0, $1, $2), vec3($3, $4, $5))";
        case CastTarget::ColliderVelocity:
          return "resultsOf(hitMoving(collidersIfAnyMoves(), Segment(vec3($0, $1, $2), vec3($3, $4, $5)), $8, $7, "
                 "true))";
        case CastTarget::NearestMover: return "resultsOf(nearestMover(uColliders, vec3($0, $1, $2), $7))";
        default: return "resultsOf(hitMoving(uColliders, Segment(vec3($0, $1, $2), vec3($3, $4, $5)), $8, $7, false))";
      }
    default: return render::plainPattern(statement.op);
  }
}

class Printer {
 public:
  Printer(const Program& program, TableSet& tables)
      : program_(program), tables_(tables), values_(program.statements.size()) {}

  std::string print() && {
    // A stream is loaded only when it is first needed, so that it holds a register for less long.
    for (ValueId id = 0; id < values_.size(); ++id) {
      if (program_.statements[id].op != Op::Stream) valueOf(id);
    }
    for (const StreamStore& store : program_.stores) valueOf(store.value);
    for (std::size_t i = 0; i < program_.outputs.size(); ++i)
      line({"outputs[", std::to_string(i), "] = ", valueOf(program_.outputs[i]).word()});
    for (const auto& [stream, value] : program_.stores) line({streamText(stream), " = ", values_[value].word()});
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

  [[nodiscard]] std::string streamText(std::uint32_t stream) const {
    return program_.layout == Layout::Rows ? "rows[" + wordText(stream) + ']'
                                           : "PARTICLE(index, " + wordText(stream) + ')';
  }

  const Value& valueOf(ValueId id) {
    if (values_[id].name.empty()) values_[id] = compute(id);
    return values_[id];
  }

  std::string fill(std::string_view pattern, std::span<const ValueId> arguments) {
    return render::fillPattern(pattern, [&](std::size_t index, bool isWord) {
      const Value& argument = valueOf(arguments[index]);
      return isWord ? argument.word() : argument.number();
    });
  }

  Value compute(ValueId id) {
    const Statement& statement = program_.statements[id];
    const std::span<const ValueId> arguments = program_.argumentsOf(id);
    const Op op = statement.op;
    if (op == Op::Constant) return {wordText(statement.immediate)};
    if (op == Op::Stream) return declare("uint", streamText(statement.immediate));
    if (op == Op::Uniform) return declare("uint", "UNIFORM(" + wordText(statement.immediate) + ')');
    if (op == Op::Result) return {values_[arguments[0]].name + '.' + "xyzw"[statement.immediate], false};
    if (op == Op::Table) {
      const Table& table = program_.tables[statement.immediate];
      return declare("uint", "tables[" + wordText(tables_.offsetOf(table)) +
                                 fill(" + uint(within($0, 0.0, ", arguments) +
                                 floatText(static_cast<float>(table->size() - 1)) + "))]");
    }
    if (op == Op::Find)
      return declare("float", "findRow(" + keyedTableName(statement.immediate) + fill(", #0, #1)", arguments));
    if (op == Op::Fetch) {
      return declare("uint", "fetchColumn(" + keyedTableName(statement.immediate / kMaxColumns) + ", " +
                                 wordText(statement.immediate % kMaxColumns) + fill(", $0, #2)", arguments));
    }
    const char* scalar = op == Op::Select || op == Op::Hash || op == Op::Advance ? "uint" : "float";
    return declare(resultCount(op) > 1 ? "vec" + std::to_string(resultCount(op)) : scalar,
                   fill(patternOf(statement), arguments));
  }

  const Program& program_;
  TableSet& tables_;
  std::string text_;
  std::vector<Value> values_;  ///< By ValueId. One with no name has not been printed yet.
  int names_ = 0;
};

}  // namespace

std::uint32_t TableSet::offsetOf(const Table& table) {
  if (const auto found = offsets_.find(table); found != offsets_.end()) return found->second;
  // Each program has its own copy of a curve's table.
  const auto same = std::ranges::find_if(offsets_, [&](const auto& each) { return *each.first == *table; });
  if (same != offsets_.end()) return offsets_[table] = same->second;
  entries_.insert(entries_.end(), table->begin(), table->end());
  return offsets_[table] = static_cast<std::uint32_t>(entries_.size() - table->size());
}

std::string printProgram(const Program& program, TableSet& tables) { return Printer(program, tables).print(); }

std::string keyedTableName(std::uint32_t table) { return "kKeyedTable" + std::to_string(table); }

std::string floatText(float number) { return "FLOAT(" + wordText(std::bit_cast<std::uint32_t>(number)) + ')'; }

std::string wordText(std::uint32_t word) {
  if (word < 65536) return std::to_string(word) + 'u';
  std::array<char, 8> digits{};
  return "0x" + std::string(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), word, 16).ptr) +
         'u';
}

std::string wideText(std::uint64_t number) {
  return "uvec2(" + wordText(static_cast<std::uint32_t>(number)) + ", " +
         wordText(static_cast<std::uint32_t>(number >> 32U)) + ')';
}

}  // namespace motes::gl
