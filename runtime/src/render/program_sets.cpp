#include "render/program_sets.h"

#include <algorithm>

#include "ir/material_program.h"

namespace motes::render {
namespace {

/// An editor makes a new program with each change to a formula, so past this many the history starts over.
constexpr std::size_t kMostKnown = 48;

}  // namespace

void ProgramSet::add(const std::shared_ptr<const MaterialProgram>& program) {
  if (!program) return;
  const auto at = std::ranges::lower_bound(programs_, program->id, {}, &MaterialProgram::id);
  if (at == programs_.end() || (*at)->id != program->id) programs_.insert(at, program);
}

bool ProgramSet::includes(const ProgramSet& other) const {
  return std::ranges::includes(programs_, other.programs_, {}, &MaterialProgram::id, &MaterialProgram::id);
}

bool ProgramSet::movesVertices() const {
  return std::ranges::any_of(programs_,
                             [](const auto& program) { return !program->of(MaterialStage::Vertex).stores.empty(); });
}

std::string ProgramSet::print(MaterialStage stage) const {
  const std::string kind = stage == MaterialStage::Pixel ? "Pixel" : "Vertex";
  std::string functions, choice = "bool run" + kind + "Program(PixelInputs pixel, inout PixelOutputs result) {\n";
  for (const auto& program : programs_) {
    const std::string name = "material" + kind + std::to_string(program->id);
    const std::string function = printMaterial({.program = program}, stage, name);
    if (function.empty()) continue;
    const Vec2 key = programKey(program->id);
    functions += function;
    // As integers, since Godot may round a float to six digits.
    choice.append("  if (runs(")
        .append(std::to_string(static_cast<int>(key.x)))
        .append(", ")
        .append(std::to_string(static_cast<int>(key.y)))
        .append(")) {\n    ")
        .append(name)
        .append("(pixel, result);\n    return true;\n  }\n");
  }
  return functions + choice + "  return false;\n}\n";
}

Vec2 programKey(std::uint64_t id) { return {static_cast<float>(id & 0xffffffU), static_cast<float>(id >> 40U)}; }

ProgramSet ProgramHistory::choose(const ProgramSet& needed, bool isAhead) {
  const bool areAllKnown = known_.includes(needed);
  if (!areAllKnown && known_.programs().size() >= kMostKnown) known_.clear();
  for (const auto& program : needed.programs()) known_.add(program);
  return isAhead || (areAllKnown && needed.programs().size() > 1) ? known_ : needed;
}

}  // namespace motes::render
