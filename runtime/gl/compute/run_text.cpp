#include "gl/compute/run_text.h"

#include <set>

#include "compute_shaders.h"
#include "gl/compute/glsl_printer.h"
#include "gl/compute/kernel_text.h"

namespace motes::gl {
namespace {

std::string outputText(std::uint32_t output) { return "outputs[" + wordText(output) + ']'; }

/// One statement for each word, since a driver keeps an array in registers only if constants index it.
std::string copyOutputs(std::string_view buffer, std::uint32_t first, std::size_t count) {
  std::string text;
  for (std::uint32_t i = 0; i < count; ++i) {
    text.append("    ").append(buffer).append("[at + ").append(wordText(i)).append("] = ");
    text.append(outputText(first + i)).append(";\n");
  }
  return text;
}

std::string declaration(const EffectPlan& plan, std::uint32_t index) {
  const KeyedTablePlan& table = plan.keyedTables[index];
  std::string text = "const KeyedTable " + keyedTableName(index) + " = KeyedTable(";
  for (const std::uint32_t word : {table.count, table.index, table.slots, table.rows, table.room})
    text.append(wordText(word)).append(", ");
  return text + wordText(table.columns) + ");\n";
}

std::string printPosting(const EffectPlan& plan, const Posting& posting) {
  const std::uint32_t first = posting.firstOutput;
  return "  if (FLOAT(" + outputText(first) + ") != 0.0) {\n   uint at = post(" + keyedTableName(posting.table) + ", " +
         outputText(first + 1) + ", " + outputText(first + 2) + ");\n   if (at != 0u) {\n" +
         copyOutputs("counterBuffer", first + 3, plan.keyedTables[posting.table].columns) + "   }\n  }\n";
}

}  // namespace

std::string printPayloadStores(std::uint32_t index, const CompiledEvent& event, const CompiledEmitter& target) {
  const std::size_t words = payloadOf(target).size();
  if (words == 0) return {};
  return "  if (event == " + wordText(index) + ") {\n" + copyOutputs("queues", event.firstPayload, words) + "  }\n";
}

std::string printPayloadLoads(const CompiledEmitter& emitter) {
  std::string text;
  std::uint32_t word = 0;
  for (const std::uint8_t row : payloadOf(emitter)) {
    text.append(word > 0 ? ", rows[" : "rows[").append(wordText(births::kRun + row)).append("] = words[(at) + ");
    text.append(wordText(word++)).append("]");
  }
  return text;
}

std::string printKeyedTables(const EffectPlan& plan, const Program& program, std::span<const Posting> postings) {
  std::set<std::uint32_t> used;
  for (const Posting& posting : postings) used.insert(posting.table);
  for (const Statement& statement : program.statements) {
    // A Fetch takes its row from a Find in the same table.
    if (statement.op == Op::Find) used.insert(statement.immediate);
  }
  std::string text = used.empty() ? "" : shaders::keyed_tables_glsl;
  for (const std::uint32_t table : used) text += declaration(plan, table);
  return text;
}

std::string printPostings(const EffectPlan& plan, std::span<const Posting> postings) {
  std::string text;
  for (const Posting& posting : postings) text += printPosting(plan, posting);
  return text;
}

std::string emptyingText() {
  return KernelText().add(shaders::instance_glsl).add(shaders::keyed_tables_glsl).add(shaders::empty_table_comp);
}

}  // namespace motes::gl
