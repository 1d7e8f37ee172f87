// When particles are born.
#include "compile/particle_builder.h"
#include "modules/builtin.h"

namespace motes {
namespace {

using namespace declare;
using Kind = CompiledSpawner::Kind;

constexpr Category kSpawners{Family::Spawner, "Spawners"};
constexpr double kShortestInterval = 0.0001;

std::optional<double> exactly(const BlockView& block, std::string_view name) {
  return std::holds_alternative<Constant>(block.value(name).form) ? std::optional(block.number(name)) : std::nullopt;
}

BlockDecl rate() {
  return kSpawners.block(
      "rate", "A steady stream, evenly spaced in time. Fractions of a particle carry over.",
      {perSecond("rate", 10, "Particles a second. A range is drawn once for each loop.").slider(0, 500)},
      [](ParticleBuilder& builder, const BlockView& block) {
        return Schedule{Kind::Rate, builder.value(block, "rate"), exactly(block, "rate")};
      });
}

std::optional<ValidationError> checkBurst(const BlockView& block) {
  const double interval = block.number("interval");
  if (block.integer("cycles") == 0 && interval == 0)
    return ValidationError{"interval", R"(an endless burst needs an "interval" above 0)"};
  if (interval > 0 && interval < kShortestInterval)
    return ValidationError{"interval", "bursts can't be closer than 0.0001 s: use a rate"};
  return std::nullopt;
}

BlockDecl burst() {
  return kSpawners.block(
      "burst", "Many particles at one moment, once or repeated.",
      {number("count", 10, "Particles in each burst. A range is drawn for each burst.")
           .whole()
           .atLeast(0)
           .slider(0, 500),
       seconds("time", 0, "When the first burst comes, on the emitter's clock.").slider(0, 5),
       integer("cycles", 1, "How many bursts; 0 is endless.").atLeast(0).slider(0, 20),
       seconds("interval", 0, "The time between bursts.").slider(0, 2)},
      [](ParticleBuilder& builder, const BlockView& block) {
        return Schedule{Kind::Burst,          builder.value(block, "count"), exactly(block, "count"),
                        block.number("time"), block.number("interval"),      block.integer("cycles")};
      },
      checkBurst);
}

BlockDecl distance() {
  return kSpawners.block(
      "distance", "Particles evenly spaced along the emitter's way through the world.",
      {number("spacing", 0.1, "The distance between particles.").unit("m").atLeast(1e-6).slider(0.01, 2)},
      [](ParticleBuilder& builder, const BlockView& block) {
        const std::optional<double> spacing = exactly(block, "spacing");
        return Schedule{Kind::Distance, 1 / builder.value(block, "spacing"),
                        spacing ? std::optional(1 / *spacing) : std::nullopt};
      });
}

/// Only a run's source can keep its count: see compile/run_source.cpp. The rate here is for forecasts.
BlockDecl sequence() {
  return kSpawners.block(
      "sequence", "One particle at once, and then one after each wait, which can be uneven.",
      {number("interval", 0.1, "The wait after a birth. A range is drawn anew each time.")
           .unit("s")
           .atLeast(1e-7)
           .slider(0.01, 2),
       number("count", 10, "The most in all. While it is 0, the first birth waits. Without it, there is no end.")
           .whole()
           .optional()
           .atLeast(0)
           .slider(0, 500)},
      [](ParticleBuilder& builder, const BlockView& block) {
        return Schedule{Kind::Rate, 1 / builder.value(block, "interval")};
      });
}

}  // namespace

void declareSpawners(Catalog& catalog) {
  for (const auto declaration : {rate, burst, distance, sequence}) catalog.add(declaration());
}

}  // namespace motes
