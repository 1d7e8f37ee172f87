#include "compile/run_state.h"

#include <algorithm>
#include <array>

#include "compile/birth_site.h"
#include "compile/orientation.h"
#include "compile/run_layout.h"
#include "cpu/keyed_table.h"

namespace motes {
namespace {

using Inputs = ParticleBuilder::RunInputs;

/// Until placeRunStreams, a program reads a part of the run from this stream plus its row.
constexpr std::uint32_t kUnplaced = 1U << 20U;
constexpr std::uint32_t kFirstTagBit = 1U << 21U;
/// In seconds, and longer than any step.
constexpr float kLongAgo = 1e6F;

/// A stretch of `runs::` that has one name in hashes and snapshots.
struct Part {
  std::string_view name;
  std::uint32_t first, width;
  bool isWord = false;
};

constexpr std::array<Part, 13> kParts = {{{"id", runs::kId, 2, true},
                                          {"host", runs::kHost, 2, true},
                                          {"step", runs::kStartStep, 1, true},
                                          {"offset", runs::kStartOffset, 1},
                                          {"origin", runs::kOrigin, 3},
                                          {"velocity", runs::kVelocity, 3},
                                          {"axes", runs::kAxes, 9},
                                          {"scale", runs::kScale, 1},
                                          {"stretch", runs::kStretch, 3},
                                          {"tint", runs::kTint, 4},
                                          {"linkSeed", runs::kLinkSeed, runs::kLinkLevels, true},
                                          {"linkStep", runs::kLinkStep, runs::kLinkLevels, true},
                                          {"linkOffset", runs::kLinkOffset, runs::kLinkLevels}}};

bool isWithin(std::uint32_t row, std::uint32_t first, std::uint32_t end) { return row >= first && row < end; }

Interval boundsOf(std::uint32_t row) {
  const bool isWord = std::ranges::any_of(
      kParts, [&](const Part& part) { return part.isWord && isWithin(row, part.first, part.first + part.width); });
  return isWord ? Interval{} : Interval::anyFinite();
}

FromParent howTaken(const RunKind& run, std::uint32_t row) {
  if (isWithin(row, runs::kAxes, runs::kStretch)) return run.axes;
  if (isWithin(row, runs::kStretch, runs::kTint)) return run.stretch;
  if (isWithin(row, runs::kTint, runs::kLinkSeed)) return run.tint;
  if (run.startsWithEffect) return FromParent::None;
  return run.isAttached && isWithin(row, runs::kOrigin, runs::kAxes) ? FromParent::Live : FromParent::Birth;
}

/// Whether a live part stays as the source handed it to the particle.
bool isKept(const EmitterContext& emitter, std::uint32_t row) {
  const RunKind& run = *emitter.run;
  if (emitter.isSource()) return false;
  if (isWithin(row, runs::kOrigin, runs::kAxes)) return run.keepsOrigin;
  if (isWithin(row, runs::kAxes, runs::kStretch)) return run.keepsAxes;
  return isWithin(row, runs::kStretch, runs::kTint) ? run.keepsStretch : run.keepsTint;
}

/// Of a part that is live. Column 0 is secondsSinceHostDied.
std::uint32_t columnOf(const RunKind& run, std::uint32_t row) {
  std::uint32_t column = 1;
  for (std::uint32_t earlier = 0; earlier < row; ++earlier)
    column += howTaken(run, earlier) == FromParent::Live ? 1 : 0;
  return column;
}

Expr slotOf(const ParticleBuilder& builder) { return builder.graph().uniform(uniforms::kSlot, {}); }

Expr find(const ParticleBuilder& builder, std::uint32_t table, const Expr& key) {
  return apply(Op::Find, {key[0], key[1], slotOf(builder)}, table);
}

Expr fromHost(const ParticleBuilder& builder, std::uint32_t column, const Expr& otherwise) {
  const std::uint32_t table = *builder.emitter().run->hostTable;
  return apply(Op::Fetch, {find(builder, table, runValues(builder, runs::kHost, 2)), slotOf(builder), otherwise},
               table * kMaxColumns + column);
}

Expr hostKey(ParticleBuilder& host, const EventPlan& event) {
  const Expr id = host.get(attributes::kId);
  return vec({id[0], apply(Op::Advance, {id[1], static_cast<float>(event.route.hostTag), word(kFirstTagBit)})});
}

/// A source is the first particle of its run, so it fills in what its parent can't know.
std::optional<Expr> knownToSource(const ParticleBuilder& builder, const Run& run, std::uint32_t row) {
  Graph& graph = builder.graph();
  const auto input = [&](std::uint32_t first, std::uint32_t from) {
    return graph.stream(first + row - from, boundsOf(row));
  };
  const std::uint32_t level = run.link ? run.link->linkLevel() : 0;
  const auto isOwn = [&](std::uint32_t own, std::uint32_t ofLink) {
    return row == own || (run.link && row == ofLink + level);
  };
  if (isWithin(row, runs::kId, runs::kHost)) return input(births::kIdLow, runs::kId);
  if (isWithin(row, runs::kOrigin, runs::kVelocity)) return finiteOrZero(input(births::kOrigin, runs::kOrigin));
  if (isWithin(row, runs::kVelocity, runs::kAxes)) return finiteOrZero(input(births::kSourceVelocity, runs::kVelocity));
  if (isOwn(runs::kStartStep, runs::kLinkStep)) return graph.uniform(uniforms::kStep, {});
  if (isOwn(runs::kStartOffset, runs::kLinkOffset))
    return graph.stream(births::kRemaining) - graph.uniform(uniforms::kAhead);
  if (run.link && row == runs::kLinkSeed + level) return graph.stream(births::kIdLow, {});
  return std::nullopt;
}

/// One part of the origin as it was at a birth. The source hands on where the step has left its host.
Expr originAtBirth(const ParticleBuilder& born, std::uint32_t row) {
  const auto given = [&](std::uint32_t part) { return born.graph().stream(births::kRun + part, boundsOf(part)); };
  const Expr lag = secondsAfterBirth(born) / born.emitter().effect.timeScale - max(secondsSinceHostDied(born), 0);
  return given(row) - given(row - runs::kOrigin + runs::kVelocity) * max(lag, 0);
}

/// The outermost effect's, as the run keeps frames.
Frame frameOfEffect(const ParticleBuilder& parent, const Run& run) {
  return run.isCarried ? Frame{} : instanceFrame(parent);
}

Frame frameForRun(const ParticleBuilder& parent, const Run& run) {
  return frameOf(parent, run.isCarried ? FrameBase::Instance : FrameBase::World);
}

}  // namespace

std::uint32_t hostColumns(const RunKind& run) {
  static_assert(KeyedTable::strideFor(1 + runs::kLinkSeed - runs::kOrigin) <= KeyedTable::kLongestRow);
  return columnOf(run, runs::kShared);
}

Expr runValue(const ParticleBuilder& builder, std::uint32_t row) {
  const EmitterContext& emitter = builder.emitter();
  const FromParent taken = emitter.run ? howTaken(*emitter.run, row) : FromParent::None;
  if (taken == FromParent::None && (row < runs::kShared || !emitter.run)) return runs::neutral(row);
  const bool isNewborn = builder.runInputs() == Inputs::Birth;
  std::optional<Expr> own = isNewborn && emitter.isSource() ? knownToSource(builder, *emitter.run, row) : std::nullopt;
  if (!own) own = builder.graph().stream((isNewborn ? births::kRun : kUnplaced) + row, boundsOf(row));
  if (taken == FromParent::Live && isKept(emitter, row)) {
    if (isWithin(row, runs::kVelocity, runs::kAxes)) return 0;
    return isNewborn && row < runs::kVelocity ? originAtBirth(builder, row) : *own;
  }
  if (taken != FromParent::Live || builder.runInputs() == Inputs::Stored) return *own;
  // Once its host is gone, a run stays as it last was.
  return fromHost(builder, columnOf(*emitter.run, row), isWithin(row, runs::kVelocity, runs::kAxes) ? 0 : *own);
}

Expr runValues(const ParticleBuilder& builder, std::uint32_t firstRow, int width) {
  return vectorOf(width, [&](int i) { return runValue(builder, firstRow + i); });
}

Expr isInstanceStopped(const ParticleBuilder& builder) {
  builder.emitter().effect.compiled.readsClocks = true;
  return builder.graph().uniform(uniforms::kStopped, Interval::between(0, 1));
}

Expr secondsSinceHostDied(const ParticleBuilder& builder) {
  return builder.runInputs() == Inputs::Stored ? -1 : fromHost(builder, 0, kLongAgo);
}

Expr endOfLife(ParticleBuilder& builder, const Span& span) {
  const EmitterContext& emitter = builder.emitter();
  const Lifespan& lifespan = emitter.compiled.lifespan;
  const Expr lifetime = builder.get(attributes::kLifetime);
  // The age at which the host died, or never.
  Expr orphaned = kEndlessLifetime;
  if (emitter.run && emitter.run->isAttached) {
    const Expr since = secondsSinceHostDied(builder);
    const bool finishesStep = emitter.isSource() && emitter.settings.flag("wholeSteps");
    orphaned = select(since < 0, kEndlessLifetime,
                      finishesStep ? select(since < kLongAgo, span.ageAfter, span.ageBefore)
                                   : max(span.ageAfter - since * emitter.effect.timeScale, span.ageBefore));
  }
  Expr end =
      lifespan.isForever ? max(lifetime, select(isInstanceStopped(builder), span.ageBefore, orphaned)) : lifetime;
  for (const EventPlan& event : emitter.events) {
    if (!event.waits) continue;
    // The roll call misses a run that starts in this very step, so the particle waits through its last step too.
    const Expr isHeld =
        span.ageBefore < lifetime || find(builder, *event.route.run->rollTable, hostKey(builder, event)) >= 0;
    end = max(end, builder.runInputs() == Inputs::Birth ? kEndlessLifetime
                                                        : select(isHeld, kEndlessLifetime, span.ageBefore));
  }
  return lifespan.endsWithHost ? min(end, orphaned) : end;
}

std::vector<Expr> payloadForChild(const ParticleBuilder& parent) {
  std::vector<Expr> payload(runs::kCount);
  for (std::uint32_t row = 0; row < runs::kShared; ++row) payload[row] = runValue(parent, row);
  return payload;
}

std::vector<Expr> payloadForRun(ParticleBuilder& drawn, const EventPlan& event, const Expr& up) {
  const BlockView& block = *event.block;
  std::vector<Expr> payload = payloadForChild(drawn);
  const auto put = [&](std::uint32_t row, const Expr& value) {
    for (int i = 0; i < value.width(); ++i) payload[row + i] = value[i];
  };
  const auto takes = [&](std::string_view choice, std::string_view flag) {
    return (block.text(choice) != "none" && block.text(choice) != "effect") || (!flag.empty() && block.flag(flag));
  };
  const Frame frame = frameForRun(drawn, *event.route.run);
  Basis axes = frame.basis;
  if (block.flag("inheritNormal")) axes = axes * rotationUpTo(directionOr(drawn.vectorToEffect(up), vec({0, 1, 0})));
  const bool isUpright = block.text("parentRotation") == "effect", isUnscaled = block.text("parentScale") == "effect";
  if (takes("parentRotation", {}) || isUpright)
    axes = axes * (orientationOf(drawn) * rotationByDegrees(drawn.get(attributes::kRotation) * vec({0, 0, 1})));
  Expr scale = frame.scale * frame.handedness;
  Expr stretch = drawn.get(attributes::kScale) * drawn.get(attributes::kSize);
  const Frame effect = frameOfEffect(drawn, *event.route.run);
  const Expr lengths = vec({length(axes.x), length(axes.y), length(axes.z)}) / effect.scale;
  // If a particle keeps only one of the two from its spawn, the ancestors' scale has to go with the stretch.
  const Run& run = *event.route.run;
  const bool partsScale = run.stretch == FromParent::Live && run.keepsAxes != run.keepsStretch;
  if (isUpright) {
    stretch = takes("parentScale", "inheritSize") ? lengths * abs(stretch) : lengths;
    axes = effect.basis;
    scale = effect.scale * effect.handedness;
  } else if (isUnscaled || partsScale) {
    if (partsScale) stretch = stretch * lengths;
    axes = {normalize(axes.x) * effect.scale, normalize(axes.y) * effect.scale, normalize(axes.z) * effect.scale};
    scale = effect.scale * frame.handedness;
  }
  put(runs::kHost, hostKey(drawn, event));
  put(runs::kAxes, finiteOrZero(axes.x));
  put(runs::kAxes + 3, finiteOrZero(axes.y));
  put(runs::kAxes + 6, finiteOrZero(axes.z));
  put(runs::kScale, finiteOrZero(scale));
  put(runs::kStretch, finiteOrZero(stretch));
  if (takes("parentColor", "inheritColor"))
    put(runs::kTint, finiteOrZero(runValues(drawn, runs::kTint, 4) * drawn.get(attributes::kColor)));
  return payload;
}

Expr pointForRun(const ParticleBuilder& parent, const Run& run, const Expr& point) {
  if (run.standsAtEffect) return frameOfEffect(parent, run).origin;
  return parent.emitter().compiled.local ? frameForRun(parent, run).point(point) : point;
}

Expr velocityForRun(const ParticleBuilder& parent, const Run& run, const Expr& velocity) {
  if (run.standsAtEffect) return frameOfEffect(parent, run).velocity;
  const Expr own = velocity * parent.emitter().effect.timeScale;
  if (!parent.emitter().compiled.local) return own;
  const Frame frame = frameForRun(parent, run);
  return frame.basis(own) + frame.velocity;
}

std::vector<Expr> hostPosting(ParticleBuilder& drawn, const StepResult& step, const EventPlan& event,
                              const Expr& isFinite, const Expr& up) {
  constexpr float kSliver = 1e-5F;
  const Run& run = *event.route.run;
  const Expr sinceDeath = (step.span.seconds - step.lived) / drawn.emitter().effect.timeScale;
  std::vector<Expr> values = payloadForRun(drawn, event, up);
  // The chord of the step, so that what the run gives birth to lies along the way that the host really took.
  const Expr velocity = select(step.lived > kSliver, (drawn.position() - step.from) / step.lived, drawn.velocity());
  const Expr origin = finiteOrZero(pointForRun(drawn.earlierBy(sinceDeath), run, drawn.position()));
  const Expr travel = finiteOrZero(velocityForRun(drawn, run, velocity));
  for (int i = 0; i < 3; ++i) {
    values[runs::kOrigin + i] = origin[i];
    values[runs::kVelocity + i] = travel[i];
  }
  std::vector<Expr> outputs = {isFinite, values[runs::kHost], values[runs::kHost + 1],
                               select(step.dead, sinceDeath, -1)};
  for (std::uint32_t row = 0; row < runs::kShared; ++row) {
    if (howTaken(run, row) == FromParent::Live) outputs.push_back(values[row]);
  }
  return outputs;
}

std::vector<Expr> rollCallPosting(const ParticleBuilder& stored) {
  return {stored.emitter().compiled.lifespan.pausesWhenStopped ? !isInstanceStopped(stored) : 1,
          runValues(stored, runs::kHost, 2)};
}

std::uint32_t streamOfRun(EmitterContext& emitter, std::uint32_t row) {
  std::optional<std::uint32_t>& stream = emitter.runStreams[row];
  if (!stream) stream = emitter.compiled.streamCount++;
  return *stream;
}

void placeRunStreams(EmitterContext& emitter, Program& program) {
  for (Statement& statement : program.statements) {
    if (statement.op == Op::Stream && statement.immediate >= kUnplaced)
      statement.immediate = streamOfRun(emitter, statement.immediate - kUnplaced);
  }
}

void addRunWrites(const ParticleBuilder& builder, std::uint32_t firstRow, std::vector<StreamWrite>& writes) {
  const EmitterContext& emitter = builder.emitter();
  for (std::uint32_t row = 0; row < runs::kShared; ++row) {
    const std::optional<std::uint32_t> stream = emitter.runStreams[row];
    if (!stream) continue;
    if (builder.runInputs() == Inputs::Birth ||
        (howTaken(*emitter.run, row) == FromParent::Live && !isKept(emitter, row)))
      writes.push_back({firstRow + *stream, runValue(builder, row)});
  }
}

void addRunFields(const EmitterContext& emitter, std::vector<StateField>& fields) {
  for (const Part& part : kParts) {
    for (std::uint32_t i = 0; i < part.width; ++i) {
      const std::optional<std::uint32_t> stream = emitter.runStreams[part.first + i];
      if (!stream) continue;
      const char digit = static_cast<char>('0' + i);
      fields.push_back({.name = std::string("run.").append(part.name).append({'.', digit}),
                        .stream = stream,
                        .isWord = part.isWord});
    }
  }
}

}  // namespace motes
