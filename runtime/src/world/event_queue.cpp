#include "world/event_queue.h"

#include <algorithm>
#include <tuple>

namespace motes {

void EventQueue::reserveEnds(std::size_t instances) {
  raised_.clear();
  raised_.reserve(instances);
  if (published_.capacity() < instances) larger_.reserve(instances);
  ends_ = std::max(ends_, instances);
}

void EventQueue::clear() {
  raised_.clear();
  published_.clear();
  others_ = 0;
  wasRefused_ = false;
  if (larger_.capacity() > published_.capacity()) published_.swap(larger_);
  if (larger_.capacity() > 0) std::pmr::vector<Event>(larger_.get_allocator()).swap(larger_);
}

bool EventQueue::add(const RaisedEvent& event) {
  if (ends_ + others_ >= std::min(raised_.capacity(), published_.capacity())) {
    const auto grow = [&] {
      raised_.reserve(ends_ + 2 * others_ + 16);
      published_.reserve(ends_ + 2 * others_ + 16);
    };
    wasRefused_ = wasRefused_ || !fitsInMemory(grow);
    if (wasRefused_) return false;
  }
  ++others_;
  raised_.push_back(event);
  return true;
}

void EventQueue::publish() {
  std::ranges::sort(raised_, {}, [](const RaisedEvent& raised) {
    const Event& event = raised.event;
    const bool ends = event.type == Event::Type::Finished || event.type == Event::Type::OverBudget;
    return std::tuple(event.instance.index, ends, event.type, event.seconds, raised.order);
  });
  for (const RaisedEvent& raised : raised_) published_.push_back(raised.event);
}

}  // namespace motes
