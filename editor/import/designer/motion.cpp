// Emission and motion, as cocos2d-x plays a plist and Starling a pex.
#include <algorithm>

#include "import/core/text.h"
#include "import/designer/settings.h"

namespace motes::foreign::designer {
namespace {

constexpr double kShortestPexLife = 0.01, kMostPexParticles = 16383;

/// Rounding a rate or a duration down would lose the last birth.
double roundedUp(double number) { return rounded(number) >= number ? number : number * (1 + 1e-5); }

/// From the file's directions to those of Motes.
struct Sense {
  double y = 1;       ///< -1 mirrors it top to bottom.
  double travel = 1;  ///< -1 sends every particle backwards.
};

class Converter {
 public:
  Converter(const Settings& settings, Conversion& conversion)
      : settings_(settings),
        unit_(conversion.usePixels()),
        emitter_(conversion,
                 settings.text("configName").empty() ? stemOf(conversion.path) : settings.text("configName")) {}

  void run() {
    const double mode = std::trunc(settings_.number("emitterType"));
    if (mode != 0 && mode != 1)
      throw ImportError("emitterType must be 0 (gravity) or 1 (radius), not " + numberText(mode));
    emit();
    const Sense sense = senseOf(mode == 1);
    Term rotation = varied("rotationStart") * -1;
    const Term endRotation = varied("rotationEnd") * -1;
    if (mode == 1) {
      circle(sense);
    } else {
      fly(sense);
    }
    const bool spins = !rotation.number() || rotation.number() != endRotation.number();
    if (spins && !launchHeading_) rotation = emitter_.share("startRotation", rotation);
    emitter_.setInitial({"rotation", launchHeading_.value_or(rotation)});
    if (spins) emitter_.addModule("spin", {{"speed", perLife(emitter_.share("endRotation", endRotation) - rotation)}});
    convertAppearance(settings_, emitter_);
  }

 private:
  [[nodiscard]] Term varied(const std::string& key, const std::string& variance = {}) const {
    return around(settings_.number(key), settings_.number(variance.empty() ? key + "Variance" : variance));
  }

  /// The steady rate that makes this change in a particle's life.
  [[nodiscard]] Term perLife(const Term& change) const {
    if (change.is(0) || lifetime_.is(0)) return 0;
    if (const auto seconds = lifetime_.number()) return change / *seconds;
    return formula(lifetime_.bounds().first > 0 ? "{} / lifetime" : "{} / max(lifetime, 0.001)", {change});
  }

  [[nodiscard]] Sense senseOf(bool circles) const {
    const double flip = emitter_.conversion.options.flipY ? -1 : 1;
    if (settings_.isPex()) {
      if (settings_.number("yCoordFlipped") != 1) return {.y = -flip};
      emitter_.warn("players disagree on a yCoordFlipped of 1; it is taken as y up. Flip y to move it as in Starling");
      return {.y = flip};
    }
    const double given = settings_.number("yCoordFlipped", 1);
    if (given != 1) {
      emitter_.warn("players disagree on a yCoordFlipped of " + numberText(given) +
                    (given == -1 ? "; it moves as in cocos2d-x" : "; it is taken as 1") +
                    ". Flip y if that is upside down");
    }
    if (given != -1) return {.y = flip};
    return circles ? Sense{.y = -flip} : Sense{.y = flip, .travel = -1};
  }

  /// None for an endless effect.
  [[nodiscard]] std::optional<double> duration() const {
    const double given = settings_.number("duration", settings_.isPex() ? -1 : 0);
    if (settings_.isPex()) return given < 0 ? std::nullopt : std::optional(std::max(given, kFrame / 100));
    if (given == -1) return std::nullopt;
    // cocos2d emits through the frame that passes the duration.
    return std::max(wholeFrames(given), kFrame);
  }

  void emit() {
    double most = std::trunc(settings_.number("maxParticles"));
    if (most < 0 || most > 16'777'216)
      throw ImportError("maxParticles must be from 0 to 16,777,216, not " + numberText(most));
    double life = settings_.number("particleLifespan");
    if (settings_.isPex()) {
      life = std::max(life, kShortestPexLife);
      most = std::min(most, kMostPexParticles);
      if (most == 1) emitter_.warn("Starling emits nothing with a maxParticles of 1; here one particle comes, once");
    }
    lifetime_ = atLeast(around(life, settings_.number("particleLifespanVariance")), 0);
    emitter_.set({"capacity", most});
    emitter_.setInitial({"lifetime", lifetime_});
    if (most == 0 || lifetime_.is(0)) emitter_.warn("no particle will show: maxParticles or the lifespan is 0");
    const std::optional<double> seconds = duration();
    if (seconds) emitter_.set({"duration", roundedUp(*seconds)});

    if (settings_.isPex()) {
      emitter_.addSpawner("burst", {{"count", std::min(most, 1.0)}});
      emitter_.addSpawner("rate", {{"rate", roundedUp((most - 1) / life)}});
    } else if (const double rate = settings_.number("emissionRate"); rate > 0 || life > kFrame) {
      emitter_.addSpawner("rate", {{"rate", rate > 0 ? rate : roundedUp(most / life)}});
    } else {
      // The rate is endless, or as good as: each step fills whatever room there is.
      const double steps = seconds ? std::max(std::round(*seconds / kFrame), 1.0) : 0;
      emitter_.addSpawner("burst", {{"count", most}, {"cycles", steps}, {"interval", steps == 1 ? 0 : kFrame}});
    }
  }

  void fly(Sense sense) {
    const Vector spawn{std::abs(settings_.number("sourcePositionVariancex")),
                       std::abs(settings_.number("sourcePositionVariancey")), 0};
    if (spawn != Vector{}) emitter_.desc().shape = blockOf("box", {{"size", spawn * (2 * unit_)}});

    const Term angle = emitter_.share("launchAngle", varied("angle") * sense.y);
    Term speed = varied("speed") * unit_;
    if (!settings_.isPex() && settings_.number("rotationIsDir") != 0) {
      const auto [slowest, fastest] = speed.bounds();
      if (slowest < 0 && fastest > 0) speed = emitter_.share("launchSpeed", speed);
      launchHeading_ = slowest >= 0   ? angle
                       : fastest <= 0 ? angle + 180
                                      : formula("{} + ({} < 0 ? 180 : 0)", {angle, speed});
    }
    emitter_.setInitial({"speed", speed * sense.travel});
    if (!speed.is(0)) emitter_.setInitial({"direction", headingAt(angle)});

    const double pull = unit_ * sense.travel;
    const Vector gravity{settings_.number("gravityx"), settings_.number("gravityy") * sense.y, 0};
    emitter_.addModule("gravity", {{"acceleration", gravity * pull}});
    const Term radial = varied("radialAcceleration", "radialAccelVariance") * pull;
    const Term tangential = varied("tangentialAcceleration", "tangentialAccelVariance") * (pull * sense.y);
    if (radial.is(0) && tangential.is(0)) return;
    // They act from where the emitter stood at the particle's birth, however far it has moved since. So each particle
    // keeps its own way from there, as it will be in the middle of the next step, where forces are worked out.
    const Term flown = emitter_.remember("flown", formula("localPosition + velocity * dt / 2"), "vec3");
    emitter_.desc().modules.push_back(blockOf("radial", {{"radial", radial},
                                                         {"tangential", tangential},
                                                         {"position", formula("localPosition") - flown},
                                                         {"axis", kAxisZ}}));
    emitter_.addAssignment("flown", flown + formula("velocity * dt"));
  }

  void circle(Sense sense) {
    const bool truncates = !settings_.isPex() && !settings_.text("configName").empty();
    const auto read = [&](const std::string& key) {
      return around(truncates ? std::trunc(settings_.number(key)) : settings_.number(key),
                    settings_.number(key + "Variance"));
    };
    const Term start = emitter_.share("startRadius", read("maxRadius") * unit_);
    const bool keepsRadius = !settings_.isPex() && settings_.number("minRadius") == -1;
    const Term end = keepsRadius ? start : emitter_.share("endRadius", read("minRadius") * unit_);
    const Term turnRate = read("rotatePerSecond") * sense.y;
    // An angle of 0 starts on the left.
    const Term startAngle = emitter_.share("startAngle", varied("angle") * sense.y + 180);
    emitter_.setInitial({"offset", headingAt(startAngle) * start});

    // A velocity, where `orbit` would swing particles round wherever the instance has since gone.
    const Term turn = emitter_.share("turnRate", turnRate);
    const Term angle = emitter_.share("orbitAngle", startAngle + turn * formula("age"));
    const Term radius = start.value == end.value ? start : formula("mix({}, {}, life)", {start, end});
    const Term outward = keepsRadius ? Term(0) : perLife(end - start);
    const Term sideways = turn.is(0) || radius.is(0) ? Term(0) : formula("radians({}) * {}", {turn, radius});
    emitter_.addModule("velocity", {{"value", headingAt(angle) * outward + headingAt(angle + 90) * sideways}});
    if (settings_.isPex()) emitter_.set({"space", "local"});

    // Steps of at most 12° keep the radius within 0.2%.
    const double fastest = std::max(-turnRate.bounds().first, turnRate.bounds().second);
    emitter_.conversion.result.effect.settings.set(
        Setting("stepRate", 60 * std::clamp(std::ceil(fastest / 720), 1.0, 8.0)));
  }

  const Settings& settings_;
  double unit_;
  EmitterDraft emitter_;
  Term lifetime_;
  std::optional<Term> launchHeading_;
};

}  // namespace

void convert(const Settings& settings, Conversion& conversion) { Converter(settings, conversion).run(); }

}  // namespace motes::foreign::designer
