// A particle at one moment, as expressions. Spawners, shapes, modules and renderers all build on a ParticleBuilder.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compile/context.h"
#include "compile/frame.h"
#include "compile/homing.h"
#include "program/geometry.h"
#include "program/graph.h"

namespace motes {

class MaterialBuilder;
struct SupplyAccess;

/// What a spawner's behaviour gives.
struct Schedule {
  CompiledSpawner::Kind kind = CompiledSpawner::Kind::Rate;
  Expr amount{};                  ///< Particles a second, for each burst, or for each metre.
  std::optional<double> exact{};  ///< The amount when it is a constant, unrounded.
  double firstBurst = 0, interval = 0;
  std::int64_t cycles = 1;  ///< 0 is endless.
};

/// What a shape's behaviour gives, along the emitter's axes.
struct ShapeSample {
  Expr position = vec({0, 0, 0});
  Expr normal = vec({0, 1, 0});  ///< Of unit length.
  Expr color = 1;
  Expr velocity = vec({0, 0, 0});  ///< Of the surface there.
  /// Whether all of these are in the effect's space instead, wherever the emitter is and however it moves.
  Expr isPinned = 0;
  /// For `align`. Without them, it turns Y to the normal by the shortest way.
  std::optional<Basis> axes{};
};

/// Where a path first meets a solid. One that starts inside meets it at once, at the nearest point of the surface.
struct Hit {
  Expr happens, fraction;
  Expr point, normal;  ///< Of the plane that touches the solid there.
  Expr advance = 0;    ///< That plane's speed along its normal.
};

/// What a solid's behaviour gives. Within a `margin` of the surface, rounding could put a point on either side: a path
/// that stays there meets nothing, and the solid contains a point there.
struct Solid {
  std::function<Hit(const Expr& from, const Expr& to, float margin)> sweep{};
  std::function<Expr(const Expr& point, float margin)> contains{};
  /// The plane that touches it nearest to a point.
  std::function<Hit(const Expr& point)> nearest{};
  /// What gives it its shape: a normal, a radius or half its sides.
  Expr measures = 0;
  /// How far a point has to move to keep its distance from the surface, as the measures change from earlier ones.
  std::function<Expr(const Expr& point, const Expr& earlier)> growth{};
  /// As `sweep`, for the centre of a ball.
  std::function<Hit(const Expr& from, const Expr& to, const Expr& radius, float margin)> sweepBall{};
  bool isRound = false;            ///< Turning it changes nothing.
  std::optional<Expr> halfSize{};  ///< Of a box round it, if it has an end.
  /// Set in place of all the above for what the game provides.
  std::optional<CastTarget> cast{};
  std::shared_ptr<const SupplyAccess> field{};  ///< Set for a field that the game may supply.
};

/// A box along the axes, by its lowest and highest corners.
struct Corners {
  Expr low, high;
};

/// A solid in the emitter's space. A path through it takes the last `seconds` of the step.
struct PlacedSolid {
  /// Where the step leaves it, though `nearest` takes a point at the start of the span. It has no `sweep` or `growth`.
  Solid solid;
  /// The hit is on the solid as the step leaves it.
  std::function<Hit(const Expr& from, const Expr& to, const Expr& seconds)> sweep;
  /// What to add to that hit's `advance`, given where along its path it was.
  std::function<Expr(const Hit& hit, const Expr& where, const Expr& seconds)> advance;
  Expr skin = 0;                    ///< How far above it particles rest.
  Expr radius = 0;                  ///< Of the particle, in the effect's metres. Every hit is that of its centre.
  bool isAnimated = false;          ///< Whether it moves by itself, with time or age.
  std::optional<Corners> bounds{};  ///< In the effect's space, where the step leaves it, if it has an end.
};

/// A solid, and what meeting it does.
struct Obstacle : PlacedSolid {
  Expr bounce, friction;
  bool kills = false;
};

/// The stretch of time to advance by.
struct Span {
  Expr ageBefore, ageAfter, seconds;
  Expr ordinal;  ///< Which of the particle's steps this is, from 0 for that of its birth.
};

class ParticleBuilder {
 public:
  enum class Moment : std::uint8_t {
    Schedule,  ///< There is no particle yet: `life` runs through the emitter's duration.
    Birth,
    Step,
    Extrapolate,  ///< Part of a step, only to be drawn.
    Draw,
  };
  /// Where the parts of the particle's run come from (see run_state.h).
  enum class RunInputs : std::uint8_t {
    Stored,  ///< As the last step left them.
    Live,    ///< The same, but from its host if it has one.
    Birth,   ///< From the rows of a birth, and from its host.
  };
  /// Gives an attribute that hasn't been read or set before.
  using Source = std::function<Expr(ParticleBuilder&, std::size_t attribute)>;

  ParticleBuilder(EmitterContext& emitter, Graph& graph, Moment moment, Source source);

  [[nodiscard]] EmitterContext& emitter() const { return *emitter_; }
  [[nodiscard]] Graph& graph() const { return *graph_; }
  [[nodiscard]] Moment moment() const { return moment_; }
  /// The file whose names its values use. It is the emitter's, except in the builder of a link.
  [[nodiscard]] EffectContext& file() const { return *file_; }
  [[nodiscard]] RunInputs runInputs() const { return runInputs_; }
  void readRunFrom(RunInputs inputs);

  /// A builder for values that many particles share, such as an emitter's position. `seed` gives its random numbers.
  /// With `isOfEmitter`, `life` runs through the emitter's duration.
  [[nodiscard]] ParticleBuilder withoutParticle(EffectContext& in, const Expr& seed, const Expr& time,
                                                bool isOfEmitter = false) const;
  /// The builder for the values of the link through which its file plays.
  [[nodiscard]] ParticleBuilder& link() const;
  /// The same particle, with its effect standing where it did that many of the instance's seconds earlier.
  [[nodiscard]] ParticleBuilder earlierBy(const Expr& seconds) const;
  [[nodiscard]] const Expr& lag() const { return lag_; }
  /// Where its file's effect stands in the level world, at the end of the step.
  [[nodiscard]] const Frame& frame() const;
  /// Whether `life` means anything in a Moment::Schedule.
  [[nodiscard]] bool hasDuration() const;

  /// A Fixed or Varying property, at its declared width and within its limits.
  Expr value(const BlockView& block, std::string_view name);
  /// For a vector that is given along the world's axes. Its formulas read `position`, `velocity` and `normal` along
  /// those too, so that `-velocity` brakes in either space.
  Expr valueAlongWorldAxes(const BlockView& block, std::string_view name);
  /// A property that takes any type, as that one.
  Expr value(const BlockView& block, std::string_view name, ValueType type);
  /// From 0 up to 1, drawn once for each particle. Each `name` within a block gives a number of its own.
  Expr random(const BlockView& block, std::string_view name);
  Expr random(std::uint64_t site);
  /// The same for all particles of a run or, outside runs, of an instance.
  Expr instanceRandom(const BlockView& block, std::string_view name);
  /// The word that those are drawn from.
  [[nodiscard]] Expr seedOfRun() const;
  /// The word as it is outside runs, and otherwise mixed with one part, 0 or 1, of the run's id.
  [[nodiscard]] Expr distinctForRun(const Expr& word, int part) const;
  void error(std::string pointer, std::string cause, int column = 0) const;

  /// An attribute as it is stored: one of `attributes::`, or a designer's own.
  Expr get(std::size_t attribute);
  void set(std::size_t attribute, const Expr& value);
  Expr position() { return get(attributes::kPosition); }
  Expr velocity() { return get(attributes::kVelocity); }
  /// A built-in variable of formulas or, failing that, a declared one. Positions and directions are within the effect,
  /// but for `worldPosition` and `worldVelocity`, whose names a file may take for itself.
  std::optional<Expr> variable(std::string_view name);
  /// An attribute or a parameter that the file declares.
  std::optional<Expr> declaredVariable(std::string_view name);
  [[nodiscard]] std::vector<std::string> variableNames() const;
  /// A variable that can be set.
  struct Writable {
    std::size_t attribute;
    bool isInWorld = false;
  };
  [[nodiscard]] std::optional<Writable> findWritable(std::string_view name) const;
  /// The same, but where there is none it reports an error at `pointer`.
  [[nodiscard]] std::optional<Writable> findAttributeToSet(std::string_view name, const std::string& pointer) const;
  /// Sets an attribute from a value as a formula sees it.
  void assign(Writable target, const Expr& value);

  [[nodiscard]] Expr age() const { return age_; }
  Expr life();
  [[nodiscard]] Expr time() const { return time_; }
  /// The length of this particle's step. It is shorter for the first, and may be for the last.
  [[nodiscard]] Expr dt() const { return dt_; }
  void moveTo(Moment moment, const Expr& age, const Expr& time, const Expr& dt);
  /// The birth order, modulo a period. At birth, an emitter has one period.
  Expr turn(std::uint32_t period);

  // Between the effect's space, in which a file gives positions, and the emitter's (see effect/inputs.h). "Level" space
  // has the world's axes, but with Y up whichever axis the game has up.
  Expr pointFromEffect(const Expr& point) const;
  Expr vectorFromEffect(const Expr& vector) const;
  Expr normalFromEffect(const Expr& normal) const;
  Expr pointToEffect(const Expr& point) const;
  Expr vectorToEffect(const Expr& vector) const;
  /// A length or a speed with no direction, which takes the mean of the scale.
  Expr lengthFromEffect(const Expr& length) const;
  /// A vector that keeps its direction in the world however the instance turns, and grows with its scale.
  Expr vectorFromLevel(const Expr& vector) const;
  /// A vector of the Y-up world, as long in the world whatever the instance's scale.
  Expr unscaledFromLevel(const Expr& vector) const;
  /// A `point` parameter in the level world, from the anchor. At a birth, or with a `parameterDelay`, it is where the
  /// instance has since carried the spot that it was then at.
  Expr pointParameterInLevel(std::uint32_t index);
  // Between the emitter's space and the game's world.
  Expr pointToWorld(const Expr& point) const;
  Expr vectorToWorld(const Expr& vector) const;
  Expr vectorFromWorld(const Expr& vector) const;
  Expr normalFromWorld(const Expr& normal) const;
  /// From the axes of a Y-up world to the game's.
  Expr levelToWorld(const Expr& vector) const;
  /// The mean size of the instance's scale.
  [[nodiscard]] Expr instanceScale() const;
  /// -1 for a mirrored instance, and otherwise 1.
  [[nodiscard]] Expr handedness() const;
  /// How fast the effect travels through the level world, in its file's seconds.
  [[nodiscard]] Expr travel() const;
  /// How the effect, and any solid placed in it, moves through the emitter's space.
  [[nodiscard]] Expr velocityOfEffect() const;
  [[nodiscard]] Expr uniformVector(std::uint32_t slot, Interval interval = Interval::anyFinite()) const;
  [[nodiscard]] Basis uniformBasis(std::uint32_t slot) const;

  // For Phase::Force, in the emitter's space.
  void accelerate(const Expr& acceleration);
  void addDrag(const Expr& rate) { forces.drag = forces.drag + rate; }
  /// A velocity that carries the particle without becoming its own.
  void addDrift(const Expr& velocity) { forces.drift = forces.drift + velocity; }
  /// Holds the particle's own speed, all through the step, to that module's `speed`.
  void limitSpeed(const BlockView& block);
  /// For Phase::Constraint.
  void kill(const Expr& condition) { killed = killed || condition; }

  struct Forces {
    Expr acceleration = vec({0, 0, 0}), drag = 0, drift = vec({0, 0, 0});
    std::optional<Expr> speedLimit{}, speedLimitAtEnd{};  ///< At the middle of the step, and at its end.
    std::optional<Homing> homing{};
  } forces;
  std::vector<Obstacle> obstacles;
  Expr killed = 0;
  /// For Phase::Appearance: a turn on top of the particle's `orientation`.
  std::optional<Basis> turnAboutAxis;
  /// For Phase::Constraint: where the particle was at the start of the step, and how it moved.
  Expr stepStart, startVelocity;
  /// The velocity that forces have added in this step, as far as setting the velocity hasn't taken it back.
  Expr velocityFromForces = vec({0, 0, 0});
  /// The stretch of time that the particle is being advanced through.
  Span span;
  /// If set, parameters are as they were that many seconds before the end of the span.
  std::optional<Expr> parameterDelay;
  /// If set, values are a pixel's, and this gives their variables and random numbers.
  MaterialBuilder* pixel = nullptr;
  /// If set, curves and gradients run along this, whatever they say.
  std::optional<Expr> curveInput;

  /// Named values already worked out, until the particle or the moment changes.
  struct Remembered {
    std::size_t value;
    ValueType type;
    Expr result;
  };
  std::vector<Remembered> remembered;
  /// For the value that a link gives to a `point`. Otherwise a point is read within the effect, as `position` is.
  bool readsPointsInWorld = false;
  /// In the builder of a link: the linked file's parameters, as far as they have been worked out.
  std::vector<std::optional<Expr>> boundParameters;
  /// How deep in nested and named values the compiler now is.
  int nesting = 0;

 private:
  [[nodiscard]] Expr worldToLevel(const Expr& vector) const;
  [[nodiscard]] Expr alongReadAxes(const Expr& inEffect) const;
  Expr positionInEffect();
  Expr worldPosition();
  Expr worldVelocity();
  Expr parameter(std::uint32_t index);
  Expr pointParameter(std::uint32_t index);
  void assignVelocity(const Expr& velocity);
  [[nodiscard]] Expr seed() const;

  EmitterContext* emitter_;
  EffectContext* file_;
  RunInputs runInputs_ = RunInputs::Stored;
  Expr lag_ = 0;
  std::optional<Expr> sharedSeed_;
  bool isOfEmitter_ = true;
  // Made when first asked for. Copies share them.
  mutable std::shared_ptr<const Frame> frame_;
  mutable std::shared_ptr<ParticleBuilder> link_;
  Graph* graph_;
  bool readsWorldAxes_ = false;
  Moment moment_;
  Source source_;
  std::vector<std::optional<Expr>> values_;
  Expr age_, time_, dt_;
};

}  // namespace motes
