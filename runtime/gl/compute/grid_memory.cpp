#include "gl/compute/grid_memory.h"

#include <algorithm>

#include "compute_shaders.h"
#include "effect/compiled_grid.h"
#include "gl/compute/glsl_printer.h"
#include "sim/grid/device_grid.h"

namespace motes::gl {
namespace {

using namespace grid;

constexpr std::uint32_t kOutcomeWords = 4;
/// A link to the next in its list, its order, its grid and material, and its cell.
constexpr std::uint32_t kLeftWords = 7;
constexpr std::size_t kMostLeftInStep = std::size_t{1} << 20U;

template <class Enumeration>
constexpr std::uint32_t wordOf(Enumeration value) {
  return static_cast<std::uint32_t>(value);
}

#define MOTES_NAME(name) {#name, name}
constexpr std::pair<std::string_view, std::uint32_t> kNames[] = {
    MOTES_NAME(kShadeBits),
    MOTES_NAME(kFallingBit),
    MOTES_NAME(kCellBits),
    MOTES_NAME(kMaterialShift),
    MOTES_NAME(kMaterialSlots),
    MOTES_NAME(kMotionBits),
    MOTES_NAME(kLiquidBit),
    MOTES_NAME(kFirmBit),
    MOTES_NAME(kFlowBits),
    MOTES_NAME(kFlowShift),
    MOTES_NAME(kWeightBits),
    MOTES_NAME(kAgentBit),
    MOTES_NAME(kPhaseCycle),
    MOTES_NAME(kLongestClimb),
    MOTES_NAME(kOutcomeWords),
    MOTES_NAME(kLeftWords),
    {"kStone", wordOf(CellMaterial::Stone)},
    {"kDrawReact", wordOf(Draw::ReactX)},
    {"kDrawAge", wordOf(Draw::Age)},
    {"kDrawMove", wordOf(Draw::Move)},
    {"kDrawPressure", wordOf(Draw::Pressure)},
    {"kPourTask", wordOf(GridTask::Pour)},
    {"kDrainTask", wordOf(GridTask::Drain)},
    {"kPaintTask", wordOf(GridTask::Paint)},
    {"kLeaveTask", wordOf(GridTask::Leave)},
    {"kClockTask", wordOf(GridTask::Clock)},
};
#undef MOTES_NAME

std::string initialiserOf(const GridInfo& info, const GridSections& at) {
  const Vec3 corner = cornerOf(info);
  std::string text = "Grid(ivec3(" + std::to_string(info.size.x) + ", " + std::to_string(info.size.y) + ", " +
                     std::to_string(info.size.z) + "), " + std::to_string(pressureReach(info.size.z == 1)) + ", " +
                     std::to_string(Lattice{info.size}.chunkShift()) + ", uvec4(";
  for (const float number : {corner.x, corner.y, corner.z})
    text += wordText(std::bit_cast<std::uint32_t>(number)) + ", ";
  text += wordText(std::bit_cast<std::uint32_t>(info.cellSize)) + ')';
  for (const std::size_t word :
       {at.traits, at.lifespans, at.pairs, at.outcomes, at.clock, at.wokenAt, at.changed, at.cells}) {
    text += ", " + wordText(static_cast<std::uint32_t>(word));
  }
  return text + ')';
}

}  // namespace

GridMemory::GridMemory(const CompiledEffect& compiled) : effect(compiled) {
  std::size_t left = 0;
  for (const CompiledEmitter& emitter : effect.emitters) {
    // A step may see a particle die, and one that takes its room die too.
    for (const CompiledEvent& event : emitter.events)
      left += event.grid >= 0 ? 2 * std::size_t{emitter.reservation} + 1024 : 0;
  }
  leftRoom = static_cast<std::uint32_t>(std::min(left, kMostLeftInStep));
  leftBuckets = leftRoom / 4 + 1;
  words = 1 + leftBuckets + std::size_t{leftRoom} * kLeftWords;
  const auto take = [this](std::size_t count) { return (words += count) - count; };
  for (const auto& each : effect.grids) {
    const std::size_t chunks = each->lattice.chunkCount();
    grids.push_back({take(kMaterialSlots), take(kMaterialSlots), take(each->pairs.size()),
                     take(each->outcomes.size() * kOutcomeWords), take(4), take(chunks), take(chunks),
                     take(each->lattice.count())});
  }
}

std::string GridMemory::text() const {
  if (grids.empty()) return "vec4 castAtCells(vec3 from, vec3 to) { return vec4(1, 0, 0, 0); }\n";
  std::string text = "#define kOnFace " + floatText(static_cast<float>(kOnFace)) + '\n';
  const auto define = [&](std::string_view name, std::uint32_t word) {
    text.append("#define ").append(name) += ' ' + wordText(word) + '\n';
  };
  for (const auto& [name, word] : kNames) define(name, word);
  define("LEFT_COUNT", 0);
  define("LEFT_HEADS", 1);
  define("LEFT_BUCKETS", leftBuckets);
  define("LEFT_CELLS", 1 + leftBuckets);
  define("LEFT_ROOM", leftRoom);
  text +=
      "struct Grid { ivec3 size; int reach, chunkShift; uvec4 cornerAndCellSize; uint traits, lifespans, pairs, "
      "outcomes, clock, wokenAt, changed, cells; };\n"
      "const Grid kGrids[] = Grid[](";
  for (std::size_t i = 0; i < grids.size(); ++i)
    text += (i > 0 ? ", " : "") + initialiserOf(effect.gridInfos[i], grids[i]);
  return text + ");\n" + shaders::cells_glsl + shaders::cast_inl_h;
}

std::vector<std::uint32_t> GridMemory::tablesOf(std::size_t grid) const {
  const CompiledGrid& compiled = *effect.grids[grid];
  std::vector<std::uint32_t> tables(compiled.traits.begin(), compiled.traits.end());
  for (const grid::Lifespan& each : compiled.lifespans)
    tables.push_back(each.firstShades | each.becomes << 8U | (each.pace > 0 ? 1U << 16U : 0));
  tables.insert(tables.end(), compiled.pairs.begin(), compiled.pairs.end());
  for (const Outcome& each : compiled.outcomes) {
    tables.insert(tables.end(), {each.threshold, each.first | each.second << 8U | (each.isLast ? 1U << 16U : 0U),
                                 each.raises < 0 ? 0 : compiled.raisers[each.raises].threshold,
                                 static_cast<std::uint32_t>(each.raises)});
  }
  return tables;
}

}  // namespace motes::gl
