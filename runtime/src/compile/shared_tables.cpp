#include "compile/shared_tables.h"

#include <algorithm>

#include "cpu/keyed_table.h"

namespace motes {

void findSharedTables(CompiledEffect& effect) {
  // Who posts in each table, and which values of their programs. Equal values of one program have one id.
  std::vector<std::vector<ValueId>> posted(effect.tableColumns.size());
  for (std::uint32_t i = 0; i < effect.emitters.size(); ++i) {
    const CompiledEmitter& emitter = effect.emitters[i];
    for (const auto [table, firstOutput] : emitter.postings) {
      const std::uint32_t count = KeyedTable::kFirstColumn + effect.tableColumns[table];
      posted[table].insert(posted[table].end(), {i, count});
      for (const Executable* program : {&emitter.spawn, &emitter.update, &emitter.lookAhead}) {
        const std::span values = std::span(program->source.outputs).subspan(firstOutput, count);
        posted[table].insert(posted[table].end(), values.begin(), values.end());
      }
    }
  }
  for (std::uint32_t table = 0; table < posted.size(); ++table) {
    const auto first = static_cast<std::uint32_t>(std::ranges::find(posted, posted[table]) - posted.begin());
    // What has no postings is filled by a roll call.
    effect.tablesToRead.push_back(posted[table].empty() ? table : first);
  }
}

}  // namespace motes
