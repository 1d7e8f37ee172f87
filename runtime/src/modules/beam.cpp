// The module that holds particles along a line between two points, for a ribbon to draw.
#include "compile/beam_point.h"
#include "compile/birth_site.h"
#include "modules/builtin.h"
#include "motes/module.h"

namespace motes {
namespace {

using namespace declare;

/// About -1 to 1 on each axis, that many metres along the beam.
Expr wobble(ParticleBuilder& beam, const BlockView& block, const Expr& distance) {
  const bool isJagged = block.text("style") == "jagged";
  const Expr beats = beam.age() * beam.value(block, "jitterRate");
  // Off the lattice, on which noise is 0, and far enough apart that one shape says nothing of the next.
  const Expr moment = (isJagged ? floor(beats) * 3.37F : beats) + 256 * beam.random(block, "moment");
  const Expr track = 256 * beam.random(block, "track"), waves = distance / beam.value(block, "wavelength");
  Expr sum = vec({0, 0, 0});
  float frequency = 1, weight = 1.5F;
  for (int octave = 0; octave < (isJagged ? 3 : 1); ++octave, frequency *= 2.9F, weight *= 0.5F) {
    const auto axis = [&](float apart) { return noise(vec({waves * frequency, moment, track + apart + frequency})); };
    sum = sum + vec({axis(0), axis(31.7F), axis(67.3F)}) * weight;
  }
  return sum;
}

void applyBeam(ParticleBuilder& builder, const BlockView& block) {
  const BeamPoint point = beamPointOf(builder, block);
  ParticleBuilder beam = builder;
  beam.set(attributes::kId, idOfBeam(beam, point));
  const EmitterContext& emitter = builder.emitter();
  const Expr from = block.has("from")           ? beam.value(block, "from")
                    : emitter.inherits.isTarget ? builder.pointToEffect(builder.position())
                                                : positionOfEmitter(builder);
  const Expr to = beam.value(block, "to");
  const Expr line = block.flag("relative") ? to : to - from;
  const Expr along = point.along * beam.value(block, "reach");
  const Expr belly = 4 * along * (1 - along);

  Expr position = from + line * along;
  if (const Expr jitter = beam.value(block, "jitter"); !isConstant(jitter, 0)) {
    const Expr direction = normalize(line);
    Expr aside = wobble(beam, block, length(line) * along);
    if (block.flag("flat")) aside = aside * vec({1, 1, 0});
    position = position + (aside - direction * dot(aside, direction)) * (jitter * min(2 * belly, 1));
  }
  position = builder.pointFromEffect(position);
  if (const Expr sag = beam.value(block, "sag"); !isConstant(sag, 0)) {
    const Expr down = vec({0, -sag * belly, 0});
    position =
        position + (block.text("space") == "world" ? builder.vectorFromLevel(down) : builder.vectorFromEffect(down));
  }
  builder.set(attributes::kPosition, position);
  if (const Expr taper = beam.value(block, "taper"); !isConstant(taper, 0))
    builder.set(attributes::kSize, builder.get(attributes::kSize) * (1 - taper * point.along));
}

}  // namespace

void declareBeam(Catalog& catalog) {
  constexpr Category kMotion{Family::Module, "Motion"};
  catalog.add(kMotion.block(
      "beam",
      "Holds particles along a line between two points, and a ribbon draws it. Each burst of `points` particles is one "
      "beam, and a range is drawn for each beam.",
      {vec3("from", {0, 0, 0}, "Its start. Without one, the emitter or, for an event's children, where they were born.")
           .optional()
           .unit("m"),
       vec3("to", {3, 0, 0}, "Its end, within the effect. For a place in the world, give it a `point` parameter.")
           .unit("m"),
       flag("relative", false, "The end is measured from the start."),
       integer("points", 32, "Particles in each beam. Give the burst or the event this count, or a multiple of it.")
           .limits(2, 1024)
           .slider(2, 64),
       number("reach", 1, "The share of the way that it covers. A curve makes it shoot out.").limits(0, 1),
       number("sag", 0, "How far its middle hangs down. Below 0, it arches.").unit("m").slider(-2, 2),
       choice("space", {"world", "effect"}, "Whose down it sags towards."),
       number("taper", 0, "The share of its width that it has lost by its end.").limits(0, 1),
       metres("jitter", 0, "About how far it strays from the line. Its ends stay put.").slider(0, 1),
       choice("style", {"jagged", "wavy"}, "The jitter snaps from shape to shape as lightning does, or flows."),
       metres("wavelength", 1.5, "The length of the jitter's broadest bends.").atLeast(0.001).slider(0.1, 5),
       perSecond("jitterRate", 15, "New shapes a second.").slider(0, 60),
       flag("flat", false, "The jitter keeps to the XY plane, for a 2D effect.")},
      ModuleBehaviour{Phase::Appearance, applyBeam}));
}

}  // namespace motes
