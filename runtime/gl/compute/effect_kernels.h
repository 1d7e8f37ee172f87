// An effect's programs as compiled kernels, which all of its instances share.
#pragma once

#include <memory>
#include <vector>

#include "gl/compute/context.h"
#include "gl/compute/effect_plan.h"
#include "gl/compute/glsl_printer.h"
#include "gl/compute/gpu_solvers.h"
#include "gl/compute/grid_memory.h"
#include "gl/compute/kernel_text.h"

namespace motes::gl {

using KernelRef = std::shared_ptr<const Kernel>;

struct DrawKernels {
  KernelRef atStep, betweenSteps;
};

struct RendererKernels {
  DrawKernels own, points;
};

struct EmitterKernels {
  KernelRef spawn, update, lookAhead;  ///< The last only for an emitter with children.
  KernelRef rollCall;                  ///< Only for one that has a RollCall.
  std::vector<PassKernels> passes;
  std::vector<RendererKernels> renderers;
};

struct EffectKernels {
  EffectKernels(Context& context, const CompiledEffect& effect, const Placement& placed);

  /// The start of a kernel for one of its emitters: EMITTER, STREAMS, instance.glsl and what the program's operations
  /// and its postings need. printProgram may follow.
  [[nodiscard]] KernelText start(std::size_t emitter, const Program& program,
                                 std::span<const Posting> postings = {}) const;
  /// The initialiser of an emitter's Queue: see events.glsl.
  [[nodiscard]] std::string queueText(std::size_t emitter) const;
  /// A failure is added to `problems`, where the emitter is declared.
  KernelRef compile(const std::string& text, const CompiledEmitter& emitter);

  Context& context;
  Placement placement;
  EffectPlan plan;
  TableSet tableSet;
  Storage tables;
  std::vector<EmitterKernels> emitters;
  KernelRef emptyKeyedTable;  ///< Only if the effect has such tables.
  GridMemory gridMemory;
  KernelRef gridUpkeep, gridPack;
  std::vector<KernelRef> gridPasses;  ///< For each grid, one for each GridPass.
  /// If there is any problem, none of the kernels may be run.
  std::vector<Diagnostic> problems;

 private:
  /// At a JSON pointer in `file` or, with none, in the outermost file.
  KernelRef compile(const std::string& text, const std::string& pointer, const std::string& file = {});
  void compileGridKernels();
  [[nodiscard]] std::string eventsText(std::size_t emitter, const Program& program, bool looksAhead) const;
  KernelText updateText(std::size_t emitter, bool looksAhead);
  KernelText rollCallText(std::size_t emitter, const RollCall& rollCall);
  KernelText spawnText(std::size_t emitter);
  KernelText drawText(std::size_t emitter, const CompiledRenderer& renderer, const Program& program);
};

}  // namespace motes::gl
