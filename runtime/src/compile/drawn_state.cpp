#include "compile/drawn_state.h"

#include <algorithm>

#include "compile/orientation.h"

namespace motes {
namespace {

constexpr std::string_view kHeading = "drawn:heading";
/// Slower than a millimetre a second, a particle is at rest: what is left of its velocity may be rounding.
constexpr float kLeastSpeed = 1e-3F;

std::optional<std::size_t> find(const EmitterContext& emitter, std::string_view name) {
  const auto found = std::ranges::find(emitter.attributes, name, &Attribute::name);
  return found == emitter.attributes.end() ? std::nullopt
                                           : std::optional<std::size_t>(found - emitter.attributes.begin());
}

std::size_t add(EmitterContext& emitter, Attribute attribute) {
  emitter.attributes.push_back(std::move(attribute));
  return emitter.attributes.size() - 1;
}

bool isChosen(const BlockView& renderer, std::string_view property, std::string_view choice) {
  return renderer.declaration().find(property) && renderer.text(property) == choice;
}

std::string tilesName(const BlockView& trail) { return "drawn:tiles " + trail.key(); }

/// How fast its effect carries a local emitter's space along, in that space.
Expr carriedVelocity(const ParticleBuilder& builder) {
  if (!builder.emitter().compiled.local) return vec({0, 0, 0});
  return builder.unscaledFromLevel(builder.travel());
}

Expr isMoving(const Expr& velocity) {
  const Expr squared = dot(velocity, velocity);
  return squared > kLeastSpeed * kLeastSpeed && squared < 1e30F;
}

/// Drag keeps the velocity's direction, until so little is left that its square is 0 in a float.
bool mayDragToNothing(const ParticleBuilder& builder) {
  constexpr float kMostDecay = 30;  // Powers of e.
  const Attribute& lifetime = builder.emitter().attributes[attributes::kLifetime];
  const float drag = intervalOf(builder.forces.drag).high;
  return drag > 0 && (lifetime.changes[0] || drag * lifetime.intervalAtBirth[0].high > kMostDecay);
}

void addHeading(EmitterContext& emitter) {
  const std::size_t heading = add(
      emitter, {.name = std::string(kHeading), .width = 3, .atBirth = [](ParticleBuilder&) { return vec({0, 0, 0}); }});
  emitter.drawnUpdates.emplace_back([heading](ParticleBuilder& builder, const Stride& stride) {
    // Where nothing can stop a particle, the attribute stays a constant, and takes no memory and no work.
    const EmitterContext& context = builder.emitter();
    const bool isNeeded =
        context.attributes[heading].changes[0] || stride.mayStop || context.compiled.local || mayDragToNothing(builder);
    if (!isNeeded || builder.moment() != ParticleBuilder::Moment::Step) return;
    const Expr velocity = stride.startVelocity + carriedVelocity(builder);
    builder.set(heading, select(isMoving(velocity), velocity, builder.get(heading)));
  });
}

/// These take memory only once a renderer reads them. Birth gives the two axes.
void addAxesAtBirth(EmitterContext& emitter) {
  for (const std::string_view name : {kUpAtBirth, kBackAtBirth})
    add(emitter, {.name = std::string(name), .width = 3, .isKept = false});
  add(emitter, {.name = std::string(kNormalAtBirth), .width = 3, .isKept = false, .atBirth = [](ParticleBuilder& born) {
                  return born.get(attributes::kNormal);
                }});
}

/// A position of the emitter's space in that of a trail whose space is the other one. A shift of the world's origin
/// leaves it as it is.
Expr inOtherSpace(const ParticleBuilder& builder, const Expr& position) {
  if (!builder.emitter().compiled.local) return builder.pointToEffect(position);
  return builder.pointToWorld(position) - builder.levelToWorld(builder.uniformVector(uniforms::kWorldAnchor));
}

void addTiles(EmitterContext& emitter, const BlockView& trail) {
  const bool isLocal = trail.text("space") == "local";
  const std::size_t tiles = add(emitter, {.name = tilesName(trail),
                                          .width = 2,
                                          .atBirth = [](ParticleBuilder&) { return vec({0, 0}); },
                                          .changes = {true, true}});
  std::optional<std::size_t> lastPosition;
  if (isLocal != emitter.compiled.local) {
    const auto atBirth = [](ParticleBuilder& born) {
      // The instance is placed as it is at the end of the step, and has moved on since the birth.
      const Expr travel = (born.velocityOfEffect() - carriedVelocity(born)) * born.get(attributes::kBirthOffset);
      return finiteOrZero(inOtherSpace(born, born.position() + travel));
    };
    lastPosition =
        add(emitter,
            {.name = "drawn:position " + trail.key(), .width = 3, .atBirth = atBirth, .changes = {true, true, true}});
  }
  emitter.drawnUpdates.emplace_back([=, tileLength = trail.real("tileLength")](ParticleBuilder& builder,
                                                                               const Stride& stride) {
    Expr way = builder.position() - stride.from;
    if (lastPosition) {
      const Expr position = finiteOrZero(inOtherSpace(builder, builder.position()));
      way = position - builder.get(*lastPosition);
      builder.set(*lastPosition, position);
    }
    const Expr passed = length(way) / (tileLength * (isLocal ? Expr(1) : builder.instanceScale()));
    builder.set(tiles, finiteOrZero(vec({mod(builder.get(tiles)[0] + passed, kTilePeriod), passed / stride.seconds})));
  });
}

}  // namespace

void addDrawnState(EmitterContext& emitter) {
  addAlignment(emitter);
  for (const BlockView& renderer :
       emitter.effect.enabledBlocks(emitter.desc.renderers, Family::Renderer, emitter.pointer + "/renderers")) {
    if (isChosen(renderer, "facing", "velocity") && !find(emitter, kHeading)) addHeading(emitter);
    const bool liesAsBorn = isChosen(renderer, "facing", "surface") || isChosen(renderer, "facing", "shape");
    if (liesAsBorn && !find(emitter, kUpAtBirth)) addAxesAtBirth(emitter);
    if (renderer.declaration().type == "trail" && isChosen(renderer, "mapping", "fixed")) addTiles(emitter, renderer);
  }
}

Expr drawnAttribute(ParticleBuilder& builder, std::string_view name) {
  const std::optional<std::size_t> attribute = find(builder.emitter(), name);
  return attribute ? builder.get(*attribute) : vec({0, 0, 0});
}

void advanceDrawnState(ParticleBuilder& builder, const Stride& stride) {
  for (const auto& update : builder.emitter().drawnUpdates) update(builder, stride);
}

Expr headingOf(ParticleBuilder& builder, const Expr& worldVelocity) {
  const Expr last = drawnAttribute(builder, kHeading);
  if (isConstant(last, 0)) return worldVelocity;
  // The last term is for one that has only ever crept.
  return select(isMoving(worldVelocity), worldVelocity, builder.vectorToWorld(last) + worldVelocity * kLeastSpeed);
}

std::optional<std::size_t> tilesOfTrail(const EmitterContext& emitter, const BlockView& trail) {
  return find(emitter, tilesName(trail));
}

Expr tilesToPass(ParticleBuilder& after, std::size_t tiles, const StepResult& step) {
  const Expr count = after.get(tiles)[0], rate = after.get(tiles)[1];
  return vec({count + rate * (step.span.seconds - step.lived), rate, 0});
}

void receiveTiles(EmitterContext& points, const BlockView& trail) {
  add(points, {.name = tilesName(trail), .atBirth = [](ParticleBuilder& born) {
                 const Expr count = born.graph().stream(births::kSourceVelocity);
                 const Expr rate = born.graph().stream(births::kSourceVelocity + 1);
                 return count - rate * born.get(attributes::kBirthOffset);
               }});
}

}  // namespace motes
