#include "compile/particle_builder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/hashing.h"
#include "compile/birth_site.h"
#include "compile/link_parameters.h"
#include "compile/material_builder.h"
#include "compile/run_state.h"
#include "compile/values.h"
#include "model/custom_module.h"
#include "model/suggest.h"

namespace motes {
namespace {

/// The built-in attributes that formulas read. Those up to kCharge can also be set.
constexpr std::array<std::size_t, 13> kNamedAttributes = {
    attributes::kPosition, attributes::kVelocity, attributes::kLifetime,    attributes::kSize, attributes::kScale,
    attributes::kColor,    attributes::kRotation, attributes::kOrientation, attributes::kMass, attributes::kCharge,
    attributes::kIndex,    attributes::kDepth,    attributes::kNormal};

std::uint64_t siteOf(const BlockView& block, std::string_view name) {
  return combine(hashText(block.key()), hashText(name));
}

}  // namespace

ParticleBuilder::ParticleBuilder(EmitterContext& emitter, Graph& graph, Moment moment, Source source)
    : emitter_(&emitter),
      file_(&emitter.effect),
      graph_(&graph),
      moment_(moment),
      source_(std::move(source)),
      values_(emitter.attributes.size()) {}

Expr ParticleBuilder::value(const BlockView& block, std::string_view name) {
  const PropertyDecl& declaration = *block.declaration().find(name);
  Expr result = value(block, name, declaration.type);
  // The default limits are only a sanity check on constants. A value that isn't finite is left so, to be noticed.
  const PropertyDecl unlimited;
  if (declaration.min > unlimited.min) result = max(static_cast<float>(declaration.min), result);
  if (declaration.max < unlimited.max) result = min(static_cast<float>(declaration.max), result);
  return declaration.isWhole ? floor(result + 0.5F) : result;
}

Expr ParticleBuilder::value(const BlockView& block, std::string_view name, ValueType type) {
  const Value& given = block.value(name);
  if (const auto* constant = std::get_if<Constant>(&given.form);
      constant && block.declaration().find(name)->type != ValueType::Any) {
    return constantExpr(widen(*constant, type), widthOf(type));
  }
  return compileValue(*this, given, type, {siteOf(block, name), block.pointerTo(name)});
}

Expr ParticleBuilder::random(const BlockView& block, std::string_view name) { return random(~siteOf(block, name)); }

Expr ParticleBuilder::seed() const {
  return apply(Op::Hash,
               {graph_->uniform(uniforms::kSeed, {}), word(static_cast<std::uint32_t>(emitter_->compiled.key))});
}

Expr ParticleBuilder::random(std::uint64_t site) {
  if (pixel) return pixel->random(site);
  if (sharedSeed_) return apply(Op::Random, {*sharedSeed_, word(static_cast<std::uint32_t>(site))});
  // The points of a trail have their parent's.
  const Expr id =
      get(emitter_->compiled.role == CompiledEmitter::Role::TrailPoints ? attributes::kParent : attributes::kId);
  const Expr particle = apply(Op::Hash, {apply(Op::Hash, {id[0], seed()}), id[1]});
  return apply(Op::Random, {particle, word(static_cast<std::uint32_t>(site))});
}

Expr ParticleBuilder::instanceRandom(const BlockView& block, std::string_view name) {
  return apply(Op::Random, {seedOfRun(), word(static_cast<std::uint32_t>(siteOf(block, name)))});
}

Expr ParticleBuilder::seedOfRun() const { return distinctForRun(seed(), 0); }

Expr ParticleBuilder::distinctForRun(const Expr& word, int part) const {
  return emitter_->run ? apply(Op::Hash, {word, runValue(*this, runs::kId + part)}) : word;
}

void ParticleBuilder::error(std::string pointer, std::string cause, int column) const {
  file_->report(Severity::Error, std::move(pointer), std::move(cause), column);
}

Expr ParticleBuilder::get(std::size_t attribute) {
  if (!values_[attribute]) values_[attribute] = source_(*this, attribute);
  return *values_[attribute];
}

void ParticleBuilder::set(std::size_t attribute, const Expr& value) {
  values_[attribute] = vectorOf(emitter_->attributes[attribute].width, [&](int i) { return value[i]; });
  remembered.clear();
}

std::optional<Expr> ParticleBuilder::variable(std::string_view name) {
  if (pixel) return pixel->variable(name);
  const std::string_view asked = std::exchange(name, withoutUnhiddenPrefix(name));
  if (name == "age") return age_;
  if (name == "life") return life();
  if (name == "time") {
    emitter_->effect.compiled.readsClocks = true;
    return time_;
  }
  if (name == "dt") return dt_;
  if (name == "localPosition") return positionInEffect();
  if (name == "position") return alongReadAxes(positionInEffect());
  if (name == "velocity") return alongReadAxes(vectorToEffect(velocity()));
  if (name == "speed") return length(vectorToEffect(velocity()));
  if (name == "normal" && (readsWorldAxes_ || !emitter_->compiled.local))
    return normalize(alongReadAxes(vectorToEffect(get(attributes::kNormal))));
  for (const std::size_t attribute : kNamedAttributes) {
    if (emitter_->attributes[attribute].name == name) return get(attribute);
  }
  if (std::optional<Expr> declared = declaredVariable(asked)) return declared;
  if (name == "worldPosition") return worldPosition();
  if (name == "worldVelocity") return worldVelocity();
  if (name == "runRandom") return apply(Op::Random, {seedOfRun(), word(static_cast<std::uint32_t>(hashText(name)))});
  return std::nullopt;
}

std::optional<Expr> ParticleBuilder::declaredVariable(std::string_view name) {
  if (pixel) return pixel->declaredVariable(name);
  if (const auto own = emitter_->findCustomAttribute(name); own && file_ == &emitter_->effect) return get(*own);

  const std::vector<NamedBlock>& parameters = file_->desc.parameters;
  const auto found = std::ranges::find(parameters, name, &NamedBlock::name);
  if (found == parameters.end()) return std::nullopt;
  const auto index = static_cast<std::uint32_t>(found - parameters.begin());
  if (found->block.type == "gradient") return gradientParameter(*this, name);
  if (found->block.type == "point") return pointParameter(index);
  return file_->outer ? linkedParameter(*this, index) : parameter(index);
}

Expr ParticleBuilder::parameter(std::uint32_t index) {
  CompiledEffect& effect = emitter_->effect.compiled;
  const auto read = [&](std::uint32_t slot, Interval limits) {
    switch (effect.parameters[index].fallback.type) {
      case ParameterValue::Type::Float: return graph_->uniform(slot, limits);
      case ParameterValue::Type::Vec3: return uniformVector(slot, limits);
      default: return vec({uniformVector(slot, limits), graph_->uniform(slot + 3, limits)});
    }
  };
  const Expr latest = read(uniforms::kParameters + 4 * index, effect.parameterLimits[index]);
  if (!parameterDelay) return latest;
  if (std::ranges::count(effect.sweptParameters, index) == 0) effect.sweptParameters.push_back(index);
  const std::uint32_t slot = *effect.sweepSlot + sweep::kParameters + sweep::kParameterSlots * index;
  return latest + read(slot + sweep::kLag, Interval::anyFinite()) -
         read(slot + sweep::kRate, Interval::anyFinite()) * (*parameterDelay / emitter_->effect.timeScale);
}

std::vector<std::string> ParticleBuilder::variableNames() const {
  std::vector<std::string> names = {"age",   "life",          "time",          "dt",
                                    "speed", "worldPosition", "worldVelocity", "runRandom"};
  if (pixel) names.insert(names.end(), {"uv", "view", "pixelPosition", "cameraDistance", "particleColor"});
  for (const std::size_t attribute : kNamedAttributes) names.push_back(emitter_->attributes[attribute].name);
  for (const NamedBlock& own : emitter_->desc.attributes) names.push_back(own.name);
  for (const NamedBlock& parameter : file_->desc.parameters) names.push_back(parameter.name);
  return names;
}

std::optional<ParticleBuilder::Writable> ParticleBuilder::findWritable(std::string_view name) const {
  if (const auto own = emitter_->findCustomAttribute(name)) return Writable{*own};
  name = withoutUnhiddenPrefix(name);
  if (name == "worldPosition") return Writable{attributes::kPosition, true};
  if (name == "worldVelocity") return Writable{attributes::kVelocity, true};
  for (std::size_t attribute = 0; attribute <= attributes::kCharge; ++attribute) {
    if (emitter_->attributes[attribute].name == name) return Writable{attribute};
  }
  return std::nullopt;
}

std::optional<ParticleBuilder::Writable> ParticleBuilder::findAttributeToSet(std::string_view name,
                                                                             const std::string& pointer) const {
  if (const std::optional<Writable> found = findWritable(name)) return found;
  std::vector<std::string> names = variableNames();
  std::erase_if(names, [&](const std::string& each) { return !findWritable(each); });
  error(pointer, '"' + std::string(name) + "\" is not an attribute that can be set" + suggestion(name, names));
  return std::nullopt;
}

Expr ParticleBuilder::life() {
  if (moment_ == Moment::Birth) return 0;
  if (moment_ != Moment::Schedule) return clamp(age_ / get(attributes::kLifetime), 0, 1);
  return hasDuration() ? clamp(time_ / static_cast<float>(emitter_->duration()), 0, 1) : 0;
}

bool ParticleBuilder::hasDuration() const { return isOfEmitter_ && emitter_->compiled.duration != kNever; }

void ParticleBuilder::moveTo(Moment moment, const Expr& age, const Expr& time, const Expr& dt) {
  moment_ = moment;
  age_ = age;
  time_ = time;
  dt_ = dt;
  remembered.clear();
}

Expr ParticleBuilder::turn(std::uint32_t period) {
  return moment_ == Moment::Birth ? turnAtBirth(*this, period)
                                  : mod(get(attributes::kIndex), static_cast<float>(period));
}

void ParticleBuilder::limitSpeed(const BlockView& block) {
  const auto lower = [&](std::optional<Expr>& limit, ParticleBuilder& when) {
    const Expr most = lengthFromEffect(when.value(block, "speed"));
    limit = min(most, limit.value_or(most));
  };
  ParticleBuilder atEnd = *this;
  atEnd.moveTo(moment_, age_ + dt_ * 0.5F, time_ + dt_ * 0.5F, dt_);
  lower(forces.speedLimit, *this);
  lower(forces.speedLimitAtEnd, atEnd);
}

void ParticleBuilder::accelerate(const Expr& acceleration) {
  // Over part of a step, a force that differs by particle moves it too little to see, and may cost a lot.
  if (moment_ == Moment::Extrapolate && rateOf(acceleration) == Rate::Particle) return;
  forces.acceleration = forces.acceleration + acceleration;
}

}  // namespace motes
