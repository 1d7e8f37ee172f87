// A maximum flow from the wanted values down to the sources, in which each value lets one unit through.
#include "program/min_cut.h"

namespace motes {
namespace {

constexpr int kUnlimited = 1 << 20;

class Network {
 public:
  explicit Network(std::size_t vertices) : leaving_(vertices), arrival_(vertices) {}

  void connect(std::size_t from, std::size_t to, int capacity) {
    leaving_[from].push_back(edges_.size());
    edges_.push_back({to, capacity});
    leaving_[to].push_back(edges_.size());
    edges_.push_back({from, 0});
  }

  /// Sends one more unit, if there is a way.
  bool augment(std::size_t start, std::size_t end) {
    arrival_.assign(arrival_.size(), kUnreached);
    arrival_[start] = 0;
    std::vector<std::size_t> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const std::size_t edge : leaving_[queue[next]]) {
        if (edges_[edge].room == 0 || isReached(edges_[edge].to)) continue;
        arrival_[edges_[edge].to] = edge;
        queue.push_back(edges_[edge].to);
      }
    }
    if (!isReached(end)) return false;
    for (std::size_t at = end; at != start; at = edges_[arrival_[at] ^ 1U].to) {
      --edges_[arrival_[at]].room;
      ++edges_[arrival_[at] ^ 1U].room;
    }
    return true;
  }

  /// By the last search.
  [[nodiscard]] bool isReached(std::size_t vertex) const { return arrival_[vertex] != kUnreached; }

 private:
  static constexpr std::size_t kUnreached = ~std::size_t{0};

  struct Edge {
    std::size_t to;
    int room;
  };

  std::vector<Edge> edges_;  ///< Each is followed by its reverse.
  std::vector<std::vector<std::size_t>> leaving_;
  std::vector<std::size_t> arrival_;
};

}  // namespace

std::optional<std::vector<NodeId>> minCut(std::span<const Node> nodes, std::span<const CutRole> roles,
                                          std::span<const NodeId> wanted, std::size_t most) {
  const auto top = [](std::size_t id) { return 2 * id; };
  const auto bottom = [](std::size_t id) { return 2 * id + 1; };
  const std::size_t start = 2 * nodes.size(), end = start + 1;
  Network network(end + 1);
  for (const NodeId id : wanted) network.connect(start, top(id), kUnlimited);
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (roles[id] == CutRole::Free) continue;
    // Several results are handed over one by one, as Op::Result.
    network.connect(top(id), bottom(id), resultCount(nodes[id].op) > 1 ? kUnlimited : 1);
    if (roles[id] == CutRole::Source) {
      network.connect(bottom(id), end, kUnlimited);
    } else {
      for (const NodeId input : nodes[id].inputs()) network.connect(bottom(id), top(input), kUnlimited);
    }
  }
  for (std::size_t flow = 0; network.augment(start, end);) {
    if (++flow > most) return std::nullopt;
  }
  std::vector<NodeId> cut;
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (roles[id] != CutRole::Free && network.isReached(top(id)) && !network.isReached(bottom(id))) cut.push_back(id);
  }
  return cut;
}

}  // namespace motes
