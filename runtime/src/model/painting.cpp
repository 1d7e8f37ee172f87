// The text is "X Y Z;NAME,NAME,...;RUNS". A run is a count, left out if it is 1, and then a sign: '.' for unpainted
// cells, '^' for cells like those one row before, or one of kSigns for a material. Cells past the last run are
// unpainted.
#include "model/painting.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/hashing.h"

namespace motes {
namespace {

constexpr std::string_view kSigns = ".abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!#$%&*+-=?@";
static_assert(kSigns.size() == kMaxMaterials + 1);
constexpr char kRepeat = '^';

std::string_view takeUpTo(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// 0 if the text doesn't start with a count.
std::int64_t takeCount(std::string_view& text) {
  std::uint32_t count = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (problem != std::errc() || count > kMaxGridCells) return 0;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return count;
}

std::optional<Painting> parse(std::string_view text, bool withCells) {
  Painting painting;
  if (text.empty()) return painting;
  std::string_view sides = takeUpTo(text, ';');
  std::int64_t total = 1;
  for (int* side : {&painting.size.x, &painting.size.y, &painting.size.z}) {
    std::string_view digits = takeUpTo(sides, ' ');
    *side = static_cast<int>(takeCount(digits));
    total *= *side;
    if (!digits.empty() || total == 0 || total > kMaxGridCells) return std::nullopt;
  }
  for (std::string_view names = takeUpTo(text, ';'); !names.empty();) {
    if (painting.materials.size() == kMaxMaterials) return std::nullopt;
    painting.materials.emplace_back(takeUpTo(names, ','));
  }
  if (!sides.empty()) return std::nullopt;

  if (withCells) painting.cells.resize(static_cast<std::size_t>(total));
  for (std::int64_t next = 0; !text.empty(); text.remove_prefix(1)) {
    const std::int64_t count = text[0] >= '0' && text[0] <= '9' ? takeCount(text) : 1;
    if (count == 0 || text.empty() || next + count > total) return std::nullopt;
    const bool repeats = text[0] == kRepeat;
    const std::size_t value = kSigns.find(text[0]);
    if (repeats ? next < painting.size.x : value > painting.materials.size()) return std::nullopt;
    for (std::int64_t i = next; withCells && i < next + count; ++i) {
      painting.cells[i] = repeats ? painting.cells[i - painting.size.x] : static_cast<std::uint8_t>(value);
    }
    next += count;
  }
  return painting;
}

double squaredDistanceToLine(CellIndex cell, CellIndex from, CellIndex to) {
  const auto offset = [&](CellIndex end) {
    return std::array{static_cast<double>(end.x) - from.x, static_cast<double>(end.y) - from.y,
                      static_cast<double>(end.z) - from.z};
  };
  const auto dot = [](const std::array<double, 3>& a, const std::array<double, 3>& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  };
  const std::array line = offset(to);
  std::array away = offset(cell);
  const double along = from == to ? 0 : std::clamp(dot(away, line) / dot(line, line), 0.0, 1.0);
  for (std::size_t axis = 0; axis < 3; ++axis) away[axis] -= line[axis] * along;
  return dot(away, away);
}

}  // namespace

std::string encodePainting(const Painting& painting) {
  std::array<char, 256> signs{};
  for (const std::uint8_t cell : painting.cells) signs[cell] = 1;
  signs[0] = kSigns[0];
  std::string names;
  for (std::size_t i = 0, used = 0; i < std::min(painting.materials.size(), kMaxMaterials); ++i) {
    if (signs[i + 1] == 0) continue;
    signs[i + 1] = kSigns[++used];
    names.append(used > 1 ? "," : "").append(painting.materials[i]);
  }
  if (names.empty()) return {};

  const auto [x, y, z] = painting.size;
  std::string text = std::to_string(x) + ' ' + std::to_string(y) + ' ' + std::to_string(z) + ';' + names + ';';
  auto end = painting.cells.end();
  while (end[-1] == 0) --end;
  for (auto next = painting.cells.begin(); next != end;) {
    const auto same = std::find_if(next, end, [&](std::uint8_t cell) { return cell != *next; }) - next;
    const auto repeated = next - painting.cells.begin() < x ? 0 : std::mismatch(next, end, next - x).first - next;
    const auto count = std::max(same, repeated);
    if (count > 1) text += std::to_string(count);
    text += repeated > same ? kRepeat : signs[*next];
    next += count;
  }
  return text;
}

std::optional<Painting> decodePainting(std::string_view text) { return parse(text, true); }

std::optional<Painting> checkPainting(std::string_view text) { return parse(text, false); }

bool isValid(const Brush& brush) {
  return (brush.shape == Brush::Shape::Box || brush.shape == Brush::Shape::Stroke) && brush.radius >= 0 &&
         std::isfinite(brush.radius) && brush.density >= 0 && brush.density <= 1;
}

void forEachCell(const Brush& brush, CellIndex size, std::uint32_t seed, const std::function<void(CellIndex)>& visit) {
  const bool isStroke = brush.shape == Brush::Shape::Stroke;
  // Half a cell more, so that a stroke of no radius is an unbroken line.
  const double reach = isStroke ? brush.radius + 0.5 : 0;
  const double squaredReach = std::max(reach * reach, isStroke && size.z > 1 ? 0.5 : 0);
  const auto span = [&](int a, int b, int cells) {
    return std::pair(static_cast<int>(std::clamp<double>(std::min(a, b) - std::floor(reach), 0, cells)),
                     static_cast<int>(std::clamp<double>(std::max(a, b) + std::floor(reach) + 1, 0, cells)));
  };
  const auto [x0, x1] = span(brush.from.x, brush.to.x, size.x);
  const auto [y0, y1] = span(brush.from.y, brush.to.y, size.y);
  const auto [z0, z1] = span(brush.from.z, brush.to.z, size.z);
  const auto threshold = static_cast<std::uint64_t>(static_cast<double>(brush.density) * 0x1p32);
  for (int z = z0; z < z1; ++z) {
    for (int y = y0; y < y1; ++y) {
      const std::uint32_t row = mix32(mix32(seed + z) + y);
      for (int x = x0; x < x1; ++x) {
        if (mix32(row + x) >= threshold) continue;
        if (!isStroke || squaredDistanceToLine({x, y, z}, brush.from, brush.to) <= squaredReach) visit({x, y, z});
      }
    }
  }
}

}  // namespace motes
