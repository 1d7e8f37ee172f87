#include "import/core/graph_layout.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "import/core/value_uses.h"

namespace motes::foreign {
namespace {

// The sizes of the graph's nodes, rounded up.
constexpr double kEmitterWidth = 224, kValuePitch = 208, kGap = 24, kRowHeight = 23, kHeaderHeight = 36;

double heightOf(const Value& value) {
  if (const auto* curve = std::get_if<Curve>(&value.form)) {
    return kHeaderHeight + 44 + (curve->keys.size() <= 4 ? 20.0 * static_cast<double>(curve->keys.size()) : 0);
  }
  return kHeaderHeight + (std::holds_alternative<Formula>(value.form) ? 22 : 60);
}

int columnsOf(const ValueUses& uses) {
  int columns = 0;
  for (const auto& [name, distance] : uses.distances) columns = std::max(columns, distance);
  return columns;
}

/// Sets an emitter down there, with its values to its left. Gives how far down they reach.
double place(EffectDesc& effect, const EmitterDesc& emitter, const ValueUses& uses, double left, double top) {
  std::vector<double> ends(columnsOf(uses) + 1, top);
  ends[0] += kHeaderHeight + uses.rows * kRowHeight;
  for (const NamedValue& named : effect.values) {
    const auto found = uses.distances.find(named.name);
    if (found == uses.distances.end()) continue;
    effect.editor.values.push_back({named.name, left - found->second * kValuePitch, ends[found->second]});
    ends[found->second] += heightOf(named.value) + kGap / 2;
  }
  effect.editor.emitters.push_back({std::string(emitter.name()), left, top});
  return std::ranges::max(ends);
}

void layOutInRows(EffectDesc& effect) {
  const auto inRow = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(effect.emitters.size()) * 0.8)));
  double left = 0, top = 0, bottom = 0;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    if (i > 0 && i % inRow == 0) std::tie(left, top) = std::pair(0.0, bottom + 2 * kGap);
    const ValueUses uses(effect, effect.emitters[i]);
    left += columnsOf(uses) * kValuePitch;
    bottom = std::max(bottom, place(effect, effect.emitters[i], uses, left, top));
    left += kEmitterWidth + 3 * kGap;
  }
}

/// For each emitter, how many earlier ones play it, one after the other.
std::vector<int> depthsOfPlay(const EffectDesc& effect) {
  std::map<std::string_view, int> played;
  std::vector<int> depths;
  for (const EmitterDesc& emitter : effect.emitters) {
    depths.push_back(played[emitter.name()]);
    for (const Block& event : emitter.events) played[givenText(event, "play")] = depths.back() + 1;
  }
  return depths;
}

/// A column for each depth, with a first child level with its parent. Trees stand side by side if they get tall.
void layOutAsTree(EffectDesc& effect, const std::vector<int>& depths) {
  std::vector<ValueUses> uses;
  double area = 0;
  for (EmitterDesc& emitter : effect.emitters) {
    const ValueUses& own = uses.emplace_back(effect, emitter);
    area += (kHeaderHeight + own.rows * kRowHeight) * (kEmitterWidth + columnsOf(own) * kValuePitch);
  }
  double left = 0, right = 0, top = 0;
  for (std::size_t root = 0, end = 0; root < depths.size(); root = end) {
    std::map<int, int> columns;
    do {
      columns[depths[end]] = std::max(columns[depths[end]], columnsOf(uses[end]));
      ++end;
    } while (end < depths.size() && depths[end] > 0);
    if (top > 1.2 * std::sqrt(area)) std::tie(left, top) = std::pair(right + 2 * kGap, 0.0);
    std::map<int, double> lefts, bottoms;
    double next = left;
    for (const auto& [depth, count] : columns)
      next = (lefts[depth] = next + count * kValuePitch) + kEmitterWidth + 3 * kGap;
    right = std::max(right, next);
    double level = top;
    for (std::size_t i = root; i < end; ++i) {
      level = std::max(i > root && depths[i] > depths[i - 1] ? level : top, bottoms[depths[i]]);
      bottoms[depths[i]] = place(effect, effect.emitters[i], uses[i], lefts[depths[i]], level) + kGap;
    }
    for (const auto& [depth, bottom] : bottoms) top = std::max(top, bottom + kGap);
  }
}

void addNote(EffectDesc& effect, std::span<const Diagnostic> warnings) {
  constexpr double kWidth = 560, kLettersInLine = 72, kLineHeight = 17;
  Note note{.text = "From the import:", .width = kWidth, .height = 2 * kLineHeight};
  for (const Diagnostic& warning : warnings) {
    note.text += "\n• " + warning.cause;
    note.height += kLineHeight * std::ceil(static_cast<double>(warning.cause.size() + 2) / kLettersInLine);
  }
  note.y = -note.height - kGap;
  effect.editor.notes.push_back(std::move(note));
}

}  // namespace

void layOut(EffectDesc& effect, std::span<const Diagnostic> warnings) {
  const std::vector<int> depths = depthsOfPlay(effect);
  if (std::ranges::any_of(depths, [](int depth) { return depth > 0; })) {
    layOutAsTree(effect, depths);
  } else {
    layOutInRows(effect);
  }
  if (!warnings.empty()) addNote(effect, warnings);
}

}  // namespace motes::foreign
