#include "cpu/column_loads.h"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace motes {
namespace {

constexpr std::uint32_t kColumnsInLoad = resultCount(Op::Columns);

class Rewriter {
 public:
  explicit Rewriter(const Program& source) : source_(source), renamed_(source.statements.size()) {
    result_.program.layout = source.layout;
  }

  ColumnLoads run() && {
    for (ValueId id = 0; id < renamed_.size(); ++id) {
      const Op op = source_.statements[id].op;
      renamed_[id] = op == Op::Fetch ? choose(id) : copy(id);
      if (op == Op::Find) loadColumnsOf(id);
    }
    for (const auto [stream, value] : source_.stores) result_.program.stores.push_back({stream, renamed_[value]});
    for (const ValueId output : source_.outputs) result_.program.outputs.push_back(renamed_[output]);
    return std::move(result_);
  }

 private:
  struct Search {
    ValueId find = 0, isFound = 0;
    std::array<ValueId, kMaxColumns> columns{};
  };

  ValueId add(Op op, Rate rate, std::initializer_list<ValueId> arguments, std::uint32_t immediate = 0) {
    Program& program = result_.program;
    program.statements.push_back({op, rate, static_cast<std::uint8_t>(arguments.size()), immediate,
                                  static_cast<std::uint32_t>(program.arguments.size())});
    program.arguments.insert(program.arguments.end(), arguments);
    return static_cast<ValueId>(program.statements.size() - 1);
  }

  ValueId copy(ValueId id) {
    const Statement& statement = source_.statements[id];
    const ValueId added = add(statement.op, statement.rate, {}, statement.immediate);
    result_.program.statements[added].argumentCount = statement.argumentCount;
    for (const ValueId argument : source_.argumentsOf(id)) result_.program.arguments.push_back(renamed_[argument]);
    return added;
  }

  void loadColumnsOf(ValueId find) {
    const ValueId row = renamed_[find];
    const Rate rate = source_.statements[find].rate;
    const auto index = static_cast<std::uint32_t>(result_.searchedTables.size());
    result_.searchedTables.push_back(source_.statements[find].immediate);
    result_.program.statements[row].immediate = index;

    std::array<bool, kMaxColumns + kColumnsInLoad> isWanted{};
    for (ValueId id = find; id < renamed_.size(); ++id) {
      const Statement& reader = source_.statements[id];
      if (reader.op == Op::Fetch && source_.argumentsOf(id)[0] == find) isWanted[reader.immediate % kMaxColumns] = true;
    }
    if (std::ranges::count(isWanted, true) == 0) return;
    Search& search = searches_.emplace_back(Search{find});
    search.isFound = add(Op::LessEqual, rate, {add(Op::Constant, Rate::Constant, {}), row});
    for (std::uint32_t first = 0; first < kMaxColumns; first += isWanted[first] ? kColumnsInLoad : 1) {
      if (!isWanted[first]) continue;
      const ValueId load = add(Op::Columns, rate, {row}, index * kMaxColumns + first);
      for (std::uint32_t i = 0; i < kColumnsInLoad; ++i) {
        if (isWanted[first + i]) search.columns[first + i] = add(Op::Result, rate, {load}, i);
      }
    }
  }

  ValueId choose(ValueId fetch) {
    const std::span<const ValueId> arguments = source_.argumentsOf(fetch);
    const Statement& statement = source_.statements[fetch];
    const Search& search = *std::ranges::find(searches_, arguments[0], &Search::find);
    return add(Op::Select, statement.rate,
               {search.isFound, search.columns[statement.immediate % kMaxColumns], renamed_[arguments[2]]});
  }

  const Program& source_;
  std::vector<ValueId> renamed_;
  std::vector<Search> searches_;
  ColumnLoads result_;
};

}  // namespace

std::optional<ColumnLoads> loadColumnsTogether(const Program& program) {
  if (std::ranges::count(program.statements, Op::Find, &Statement::op) == 0) return std::nullopt;
  return Rewriter(program).run();
}

}  // namespace motes
