#include "compile/birth.h"

#include <memory>

#include "compile/beam_point.h"
#include "compile/birth_site.h"
#include "compile/drawn_state.h"
#include "compile/long_play.h"
#include "compile/orientation.h"
#include "compile/run_layout.h"
#include "compile/values.h"

namespace motes {
namespace {

Expr inputVector(Graph& graph, std::uint32_t row) {
  return vec({graph.stream(row), graph.stream(row + 1), graph.stream(row + 2)});
}

Expr zeros(int width) { return constantExpr({}, width); }

/// Works attributes out as they are asked for, so that any initial value can read any other.
class Birth {
 public:
  explicit Birth(EmitterContext& emitter) : emitter_(emitter), started_(emitter.attributes.size()) {}

  Expr attribute(ParticleBuilder& builder, std::size_t which) {
    if (started_[which]) return defaultValue(which);
    started_[which] = true;
    Graph& graph = builder.graph();
    const BlockView& initial = emitter_.initial;
    switch (which) {
      case attributes::kPosition: return position(builder);
      case attributes::kVelocity: return velocity(builder);
      case attributes::kLifetime: return emitter_.hiddenLifetime ? emitter_.hiddenLifetime(builder) : lifetime(builder);
      case attributes::kSize:
        return builder.value(initial, "size") * (emitter_.inherits.size ? graph.stream(births::kSize) : 1);
      case attributes::kColor: {
        const Expr own = builder.value(initial, "color") * sample(builder).color;
        return emitter_.inherits.color
                   ? own * vec({inputVector(graph, births::kColor), graph.stream(births::kColor + 3)})
                   : own;
      }
      case attributes::kId: return vec({graph.stream(births::kIdLow, {}), graph.stream(births::kIdHigh, {})});
      case attributes::kBirthStep: return graph.uniform(uniforms::kStep, {});
      case attributes::kBirthOffset: return emitter_.settings.flag("wholeSteps") ? 0 : secondsAfterBirth(builder);
      case attributes::kIndex:
        // The points of a trail have their parent's, which comes beside its tiles.
        if (emitter_.compiled.role == CompiledEmitter::Role::TrailPoints)
          return graph.stream(births::kSourceVelocity + 2);
        return indexAtBirth(builder);
      case attributes::kDepth:
        return hasDepth() ? graph.stream(births::kDepth, Interval::between(0, kAnyDepth - 1)) : 0;
      case attributes::kParent:
        return emitter_.inherits.isTarget
                   ? vec({graph.stream(births::kParentLow, {}), graph.stream(births::kParentHigh, {})})
                   : zeros(2);
      case attributes::kNormal: return normalize(fromShape(builder, sample(builder).normal));
      case attributes::kTravelled: return 0;
      case attributes::kJumps: return graph.uniform(uniforms::kJumps, {});
      default: {
        const Attribute& named = emitter_.attributes[which];
        if (named.name == kUpAtBirth) return normalize(site(builder).axes.y);
        if (named.name == kBackAtBirth) return normalize(site(builder).axes.z);
        if (named.name == kAlignedX) return alignmentAt(emitter_, sample(builder)).x;
        if (named.name == kAlignedY) return alignmentAt(emitter_, sample(builder)).y;
        if (named.atBirth) return named.atBirth(builder);
        return named.declaration ? builder.value(*named.declaration, "initial") : builder.value(initial, named.name);
      }
    }
  }

 private:
  /// What a value reads of the attribute that it is itself setting: the default.
  [[nodiscard]] Expr defaultValue(std::size_t which) const {
    const Attribute& named = emitter_.attributes[which];
    const PropertyDecl* property = named.declaration ? named.declaration->declaration().find("initial")
                                                     : emitter_.initial.declaration().find(named.name);
    if (!property) return zeros(named.width);
    return constantExpr(widen(std::get<Constant>(std::get<Value>(*property->defaultValue).form), property->type),
                        named.width);
  }

  /// A linked file counts depths from 0, as it would alone. A run of an emitter goes on from its parent's.
  [[nodiscard]] bool hasDepth() const {
    const bool isInRunOfEmitter = emitter_.run && !emitter_.run->link;
    return isInRunOfEmitter || (emitter_.inherits.isTarget && !emitter_.isSource());
  }

  /// A beam draws one for all its points, or it would fall apart.
  Expr lifetime(ParticleBuilder& builder) const {
    const std::optional<BeamPoint> point = findBeamPoint(builder);
    if (!point) return builder.value(emitter_.initial, "lifetime");
    const Expr ownId = builder.get(attributes::kId);
    builder.set(attributes::kId, idOfBeam(builder, *point));
    const Expr seconds = builder.value(emitter_.initial, "lifetime");
    builder.set(attributes::kId, ownId);
    return seconds;
  }

  const BirthSite& site(const ParticleBuilder& builder) {
    if (!site_) site_ = birthSite(builder);
    return *site_;
  }

  const ShapeSample& sample(ParticleBuilder& builder) {
    if (!sampled_ && emitter_.desc.shape) {
      sampled_ = true;
      const BlockView shape(emitter_.effect.catalog, Family::Shape, *emitter_.desc.shape, emitter_.pointer + "/shape",
                            "shape");
      sample_ = std::get<ShapeBehaviour>(shape.declaration().behaviour)(builder, shape);
    }
    return sample_;
  }

  /// One of the shape's vectors, in the emitter's space.
  Expr fromShape(ParticleBuilder& builder, const Expr& vector) {
    return select(sample(builder).isPinned, builder.vectorFromEffect(vector), site(builder).axes(vector));
  }

  Expr aligned(ParticleBuilder& builder, const Expr& vector) {
    return emitter_.initial.has("align") ? alignmentAt(emitter_, sample(builder))(vector) : vector;
  }

  Expr position(ParticleBuilder& builder) {
    const Expr sampled = sample(builder).position, isPinned = sample(builder).isPinned;
    Expr offset = emitter_.initial.has("offset") ? builder.value(emitter_.initial, "offset") : zeros(3);
    offset = aligned(builder, offset);
    for (const BlockView& module : emitter_.modules) {
      if (module.declaration().type == "move") offset = offset + aligned(builder, builder.value(module, "offset"));
    }
    const Expr centre = select(isPinned, builder.pointFromEffect(sampled), site(builder).origin);
    return centre + site(builder).axes(select(isPinned, 0, sampled) + offset);
  }

  Expr velocity(ParticleBuilder& builder) {
    const BlockView& initial = emitter_.initial;
    const Expr spread = builder.value(initial, "spread");
    Expr heading = directionOr(builder.value(initial, "direction"), vec({0, 1, 0}));
    if (!isConstant(spread, 0)) {
      // Uniform in height is uniform over a cap of the sphere.
      const Expr height = mix(1, cos(spread * kRadiansPerDegree), builder.random(initial, "spread height"));
      heading = rotationUpTo(heading)(directionAt(height, builder.random(initial, "spread turn")));
    }
    const ShapeSample shape = sample(builder);
    const Expr outward = shape.normal * builder.value(initial, "normalSpeed");
    const Expr own = aligned(builder, builder.value(initial, "velocity") + heading * builder.value(initial, "speed")) +
                     select(shape.isPinned, 0, outward);
    const Expr source = select(shape.isPinned, 0, site(builder).sourceVelocity) + fromShape(builder, shape.velocity);
    return site(builder).axes(own) + select(shape.isPinned, builder.vectorFromEffect(outward), 0) +
           source * builder.value(initial, "inheritVelocity") + site(builder).addedVelocity;
  }

  EmitterContext& emitter_;
  std::vector<bool> started_;
  std::optional<BirthSite> site_;
  ShapeSample sample_;
  bool sampled_ = false;
};

}  // namespace

ParticleBuilder bornParticle(EmitterContext& emitter, Graph& graph) {
  ParticleBuilder builder(emitter, graph, ParticleBuilder::Moment::Birth,
                          [birth = std::make_shared<Birth>(emitter)](ParticleBuilder& asking, std::size_t attribute) {
                            return birth->attribute(asking, attribute);
                          });
  builder.readRunFrom(ParticleBuilder::RunInputs::Birth);
  builder.moveTo(ParticleBuilder::Moment::Birth, 0, timeAtBirth(builder), emitter.effect.stepSeconds);
  for (std::size_t attribute = 0; attribute < emitter.attributes.size(); ++attribute) builder.get(attribute);
  return builder;
}

ParticleBuilder spawnerBuilder(EmitterContext& emitter, Graph& graph) {
  ParticleBuilder builder(emitter, graph, ParticleBuilder::Moment::Schedule,
                          [](ParticleBuilder& asking, std::size_t attribute) {
                            const EmitterContext& context = asking.emitter();
                            switch (attribute) {
                              case attributes::kId: return vec({asking.graph().stream(births::kIdLow, {}), word(~0U)});
                              case attributes::kPosition: return asking.pointFromEffect(positionOfEmitter(asking));
                              case attributes::kVelocity: return asking.unscaledFromLevel(asking.travel());
                              default: return zeros(context.attributes[attribute].width);
                            }
                          });
  builder.moveTo(ParticleBuilder::Moment::Schedule, timeAtBirth(builder), timeAtBirth(builder),
                 emitter.effect.stepSeconds);
  return builder;
}

}  // namespace motes
