// Gathers the events of an update, and puts them in order for the game.
#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "world/birth_run.h"

namespace motes {

class EventQueue {
 public:
  explicit EventQueue(std::pmr::memory_resource* memory) : raised_(memory), published_(memory), larger_(memory) {}

  /// An instance is freed when its end is reported, so that must not wait for memory. This makes room for the ends of
  /// that many. It may throw, and it leaves the published events where they are, since a game may be reading them.
  void reserveEnds(std::size_t instances);

  /// Forgets the last update's.
  void clear();
  /// False if there is no memory for it.
  bool add(const RaisedEvent& event);
  /// At most once for each instance.
  void addEnd(const Event& event) { raised_.push_back({event}); }
  void publish();
  [[nodiscard]] std::span<const Event> published() const { return published_; }

 private:
  std::pmr::vector<RaisedEvent> raised_;
  std::pmr::vector<Event> published_;
  std::pmr::vector<Event> larger_;  ///< Takes the place of `published_` at the next `clear`.
  std::size_t ends_ = 0, others_ = 0;
  bool wasRefused_ = false;
};

}  // namespace motes
