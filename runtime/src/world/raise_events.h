// From a program's outputs to children and signals.
#pragma once

#include <optional>

#include "cpu/machine.h"
#include "world/birth_run.h"

namespace motes {

/// Raises one event's occurrences for one particle of the machine's last run. With no `space`, there are no signals.
void raiseEvent(const Machine& machine, int particle, Instance& instance, const CompiledEmitter& emitter,
                std::size_t event, const WorldSpace* space, Harvest& harvest);

/// The children of a series' next occurrence, if it has another.
std::optional<BirthRun> takeNextChildren(EventSeries& series);
std::uint64_t childrenLeftIn(const EventSeries& series);

/// Raises every event for every particle. `instanceOf(particle)` gives each one's instance.
template <class InstanceOf>
void raiseEvents(const Machine& machine, const CompiledEmitter& emitter, const WorldSpace* space, Harvest& harvest,
                 InstanceOf instanceOf) {
  for (std::size_t event = 0; event < emitter.events.size(); ++event) {
    machine.forEachNonZero(outcome::kEvents + event * occurrence::kOutputs + occurrence::kCount, [&](int particle) {
      raiseEvent(machine, particle, instanceOf(particle), emitter, event, space, harvest);
    });
  }
}

}  // namespace motes
