#include "model/suggest.h"

#include <algorithm>
#include <vector>

#include "model/declaration.h"
#include "model/json.h"

namespace motes {
namespace {

// These keep a message cheap, whatever a file holds.
constexpr std::size_t kMaxLetters = 40;
constexpr std::size_t kMaxCandidates = 2048;

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t editDistance(std::string_view a, std::string_view b) {
  a = a.substr(0, kMaxLetters);
  b = b.substr(0, kMaxLetters);
  const auto same = [&](std::size_t i, std::size_t j) { return lowerCase(a[i - 1]) == lowerCase(b[j - 1]); };
  std::size_t cost[kMaxLetters + 1][kMaxLetters + 1];
  for (std::size_t i = 0; i <= a.size(); ++i) cost[i][0] = i;
  for (std::size_t j = 0; j <= b.size(); ++j) cost[0][j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

/// From 0 to 1. Dividing by the length lets "accel" find "acceleration" before any short, unrelated name.
double difference(std::string_view a, std::string_view b) {
  const std::size_t length = std::clamp<std::size_t>(std::max(a.size(), b.size()), 1, kMaxLetters);
  return static_cast<double>(editDistance(a, b)) / static_cast<double>(length);
}

}  // namespace

std::string_view nearestName(std::string_view name, std::span<const std::string_view> candidates) {
  std::string_view nearest;
  double least = 2;
  for (const std::string_view candidate : candidates.first(std::min(candidates.size(), kMaxCandidates))) {
    if (const double found = difference(name, candidate); found < least) {
      least = found;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view name, std::span<const std::string_view> candidates) {
  if (candidates.empty()) return {};
  const std::string_view nearest = nearestName(name, candidates);
  if (difference(name, nearest) <= 0.6) return "; did you mean " + inQuotes(nearest) + '?';
  return "; the nearest is " + inQuotes(nearest);
}

std::string suggestion(std::string_view name, std::span<const std::string> candidates) {
  return suggestion(name, std::vector<std::string_view>(candidates.begin(), candidates.end()));
}

}  // namespace motes
