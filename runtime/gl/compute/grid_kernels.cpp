// The kernels of an effect's grids.
#include "compute_shaders.h"
#include "effect/compiled_grid.h"
#include "gl/compute/effect_kernels.h"

namespace motes::gl {

void EffectKernels::compileGridKernels() {
  const CompiledEffect& effect = plan.effect;
  const std::string cells = gridMemory.text();
  gridUpkeep = compile(KernelText().add(cells).add(shaders::cells_upkeep_comp), "/grids");
  gridPack = compile(KernelText().define("PACKS").add(cells).add(shaders::cells_upkeep_comp), "/grids");
  for (std::size_t i = 0; i < effect.grids.size(); ++i) {
    const CompiledGrid& grid = *effect.grids[i];
    std::string cases;
    for (std::uint32_t index = 0; index < grid.raisers.size(); ++index) {
      const grid::Raiser& raiser = grid.raisers[index];
      cases += "  if (raiser == " + wordText(index) + ") {";
      if (!raiser.signal.empty()) cases += " signalReaction(raiser, reaction);";
      if (raiser.emitter >= 0) {
        cases += " spawnByReaction(" + queueText(raiser.emitter) + ", " + wordText(raiser.count) + ", " +
                 (effect.emitters[raiser.emitter].local ? "true" : "false") + ", reaction);";
      }
      cases += " }\n";
    }
    KernelText text;
    text.add(cells)
        .define("kGrid", "kGrids[" + std::to_string(i) + ']')
        // Signals name the grids after the emitters.
        .defineWord("GRID_AS_EMITTER", static_cast<std::uint32_t>(effect.emitters.size() + i))
        .defineWord("SIGNALS", effect.raisesSignals ? plan.signals : 0)
        .add(shaders::instance_glsl)
        .add(shaders::events_glsl)
        .add(shaders::cells_events_glsl)
        .add(printMoveRule(grid.lattice.isFlat()))
        .add("void raiseReaction(uint raiser, Reaction reaction) {\n" + cases + '}');
    for (const char* pass : {"REACTS", "MOVES", "PRESSURE"}) {
      gridPasses.push_back(
          compile(KernelText(text).define(pass).add(shaders::cells_tick_comp), "/grids/" + std::to_string(i)));
    }
  }
}

}  // namespace motes::gl
