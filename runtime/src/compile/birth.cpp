#include "compile/birth.h"

#include <memory>

#include "compile/drawn_state.h"
#include "compile/long_play.h"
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
      case attributes::kPosition: return inputVector(graph, births::kOrigin) + frame(builder)(localPosition(builder));
      case attributes::kVelocity: return velocity(builder);
      case attributes::kLifetime:
        return emitter_.trailLifetime ? emitter_.trailLifetime(builder) : builder.value(initial, "lifetime");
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
      case attributes::kBirthOffset: return graph.stream(births::kRemaining, Interval::between(0, 1));
      case attributes::kIndex: return indexAtBirth(graph);
      case attributes::kDepth:
        return emitter_.inherits.isTarget ? graph.stream(births::kDepth, Interval::between(0, kAnyDepth - 1)) : 0;
      case attributes::kParent:
        return emitter_.inherits.isTarget
                   ? vec({graph.stream(births::kParentLow, {}), graph.stream(births::kParentHigh, {})})
                   : zeros(2);
      case attributes::kNormal: return normalize(frame(builder)(sample(builder).normal));
      case attributes::kTravelled: return 0;
      case attributes::kJumps: return graph.uniform(uniforms::kJumps, {});
      default: {
        const Attribute& named = emitter_.attributes[which];
        if (named.name == kUpAtBirth) return normalize(frame(builder).y);
        if (named.name == kBackAtBirth) return normalize(frame(builder).z);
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

  /// From the emitter's axes to its space.
  Basis frame(ParticleBuilder& builder) const {
    const Basis turned = rotationByDegrees(builder.value(emitter_.settings, "rotation"));
    if (emitter_.compiled.local && !emitter_.inherits.normal) return turned;
    Graph& graph = builder.graph();
    const Basis given{inputVector(graph, births::kBasis), inputVector(graph, births::kBasis + 3),
                      inputVector(graph, births::kBasis + 6)};
    return given * turned;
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

  Expr localPosition(ParticleBuilder& builder) {
    const Expr sampled = sample(builder).position;
    return emitter_.initial.has("offset") ? sampled + builder.value(emitter_.initial, "offset") : sampled;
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
    const Expr own = builder.value(initial, "velocity") + heading * builder.value(initial, "speed") +
                     sample(builder).normal * builder.value(initial, "normalSpeed");
    const Expr inherited =
        inputVector(builder.graph(), births::kSourceVelocity) * builder.value(initial, "inheritVelocity");
    return frame(builder)(own) + inherited + inputVector(builder.graph(), births::kAddedVelocity);
  }

  EmitterContext& emitter_;
  std::vector<bool> started_;
  ShapeSample sample_;
  bool sampled_ = false;
};

}  // namespace

ParticleBuilder bornParticle(EmitterContext& emitter, Graph& graph) {
  ParticleBuilder builder(emitter, graph, ParticleBuilder::Moment::Birth,
                          [birth = std::make_shared<Birth>(emitter)](ParticleBuilder& asking, std::size_t attribute) {
                            return birth->attribute(asking, attribute);
                          });
  builder.moveTo(ParticleBuilder::Moment::Birth, 0, timeAtBirth(builder), emitter.effect.compiled.stepSeconds);
  for (std::size_t attribute = 0; attribute < emitter.attributes.size(); ++attribute) builder.get(attribute);
  return builder;
}

ParticleBuilder spawnerBuilder(EmitterContext& emitter, Graph& graph) {
  ParticleBuilder builder(emitter, graph, ParticleBuilder::Moment::Schedule,
                          [](ParticleBuilder& asking, std::size_t attribute) {
                            const EmitterContext& context = asking.emitter();
                            switch (attribute) {
                              case attributes::kId: return vec({asking.graph().stream(births::kIdLow, {}), word(~0U)});
                              case attributes::kPosition:
                                return asking.pointFromEffect(asking.value(context.settings, "position"));
                              case attributes::kVelocity:
                                return asking.unscaledFromLevel(asking.uniformVector(uniforms::kVelocity));
                              default: return zeros(context.attributes[attribute].width);
                            }
                          });
  builder.moveTo(ParticleBuilder::Moment::Schedule, timeAtBirth(builder), timeAtBirth(builder),
                 emitter.effect.compiled.stepSeconds);
  return builder;
}

}  // namespace motes
