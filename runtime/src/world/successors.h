// Which effect a world plays in place of one that World::replace has retired.
#pragma once

#include <algorithm>
#include <memory>
#include <memory_resource>
#include <vector>

#include "effect/compiled_effect.h"

namespace motes {

class Successors {
 public:
  using Shared = std::shared_ptr<const CompiledEffect>;

  explicit Successors(std::pmr::memory_resource* memory) : links_(memory) {}

  /// It may throw for lack of memory.
  void add(const Shared& retired, const Shared& successor) {
    std::erase_if(links_, [&](const Link& link) {
      const Shared held = link.retired.lock();
      return !held || held == retired || held == successor;
    });
    for (Link& link : links_) link.successor = link.successor == retired ? successor : link.successor;
    if (retired != successor) links_.push_back({retired, successor});
  }

  /// The effect itself, unless it has been retired.
  [[nodiscard]] const Shared& latestOf(const Shared& effect) const {
    const auto found = std::ranges::find(links_, effect, [](const Link& link) { return link.retired.lock(); });
    return !effect || found == links_.end() ? effect : found->successor;
  }

 private:
  struct Link {
    std::weak_ptr<const CompiledEffect> retired;
    Shared successor;
  };

  std::pmr::vector<Link> links_;
};

}  // namespace motes
