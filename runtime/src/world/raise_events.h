// From a program's outputs to children and signals.
#pragma once

#include <optional>

#include "cpu/interpreter.h"
#include "world/birth_run.h"

namespace motes {

/// Raises one event's occurrences for one particle of the interpreter's last run. With no `space`, there are no
/// signals.
void raiseEvent(const Interpreter& interpreter, int particle, Instance& instance, const CompiledEmitter& emitter,
                std::size_t event, const WorldSpace* space, StepOutput& output);

/// The children of a series' next occurrence, if it has another.
std::optional<BirthRun> takeNextChildren(EventSeries& series);
std::uint64_t childrenLeftIn(const EventSeries& series);

/// Raises every event for every particle. `instanceOf(particle)` gives each one's instance.
template <class InstanceOf>
void raiseEvents(const Interpreter& interpreter, const CompiledEmitter& emitter, const WorldSpace* space,
                 StepOutput& output, InstanceOf instanceOf) {
  for (std::size_t event = 0; event < emitter.events.size(); ++event) {
    interpreter.forEachNonZero(outcome::kEvents + event * occurrence::kOutputs + occurrence::kCount, [&](int particle) {
      raiseEvent(interpreter, particle, instanceOf(particle), emitter, event, space, output);
    });
  }
}

}  // namespace motes
