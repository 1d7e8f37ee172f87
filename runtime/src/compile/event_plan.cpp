#include "compile/event_plan.h"

#include <algorithm>

#include "base/hashing.h"

namespace motes {
namespace {

/// Adds what the event tells the game, and what it leaves in a grid.
void addEffectsOnWorld(const EffectContext& file, const BlockView& block, CompiledEvent& event) {
  if (block.has("signal")) event.signal = block.text("signal");
  const auto grids = std::span(file.compiled.gridInfos).subspan(file.firstGrid, file.desc.grids.size());
  if (!block.has("material") || grids.empty()) return;
  const auto grid =
      block.has("grid") ? std::ranges::find(grids, file.prefix + block.text("grid"), &GridInfo::name) : grids.begin();
  event.grid = static_cast<int>(file.firstGrid) + static_cast<int>(grid - grids.begin());
  event.material = *grid->findMaterial(block.text("material"));
}

void addRunStarts(EmitterContext& emitter, const RunLayout& layout, EventPlan plan) {
  const Run& run = *plan.route.run;
  plan.posts = run.hostTable.has_value();
  plan.waits = plan.compiled.waits = plan.block->flag("wait");
  emitter.compiled.lifespan.waits = emitter.compiled.lifespan.waits || plan.waits;
  for (const std::size_t copy : run.spawning) {
    plan.compiled.target = layout.copies[copy].sourceIndex;
    emitter.events.push_back(plan);
    plan.posts = plan.waits = false;
  }
}

}  // namespace

void planEvents(EmitterContext& emitter, const RunLayout& layout, std::span<const EventRoute> routes) {
  auto route = routes.begin();
  for (const BlockView& block :
       emitter.effect.enabledBlocks(emitter.desc.events, Family::Event, emitter.pointer + "/events")) {
    EventPlan plan{.compiled = {.trigger = static_cast<Trigger>(block.choice("on")),
                                .key = combine(emitter.compiled.key, hashText(block.key())),
                                .maxDepth = route->maxDepth,
                                .isRecursive = route->isRecursive,
                                .inheritsNormal = block.flag("inheritNormal")},
                   .block = block,
                   .route = *route++};
    if (plan.compiled.trigger == Trigger::Distance) emitter.attributes[attributes::kTravelled].changes[0] = true;
    if (plan.route.run) addRunStarts(emitter, layout, plan);
    plan.route.run = nullptr;
    const bool touchesWorld = block.has("signal") || block.has("material");
    // The children of a placed emitter may need their positions in another space than the world does.
    const bool isSplit = touchesWorld && plan.route.children && emitter.isPlaced();
    if (plan.route.children) plan.compiled.target = layout.copies[*plan.route.children].index;
    if (isSplit) {
      emitter.events.push_back(plan);
      plan.compiled.target = -1;
    }
    addEffectsOnWorld(emitter.effect, block, plan.compiled);
    if (touchesWorld || plan.route.children) emitter.events.push_back(std::move(plan));
  }
}

}  // namespace motes
