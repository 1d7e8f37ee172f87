// When a node's instances are born and removed.
//
// Effekseer works in whole frames: what is due within one is born at its end, and a life of L frames is drawn L + 1
// times. So every emitter has `wholeSteps`, times of birth are rounded down, and lifetimes up.
#include <algorithm>

#include "import/core/text.h"
#include "import/effekseer/values.h"

namespace motes::foreign::effekseer {
namespace {

constexpr double kShortestInterval = 1e-5, kLongestSeconds = 1e6, kMostBirths = 1 << 24;
/// In frames: a burst spawner allows no less.
constexpr double kClosestBursts = 0.0061;
constexpr int kOnParentRemoved = 2, kOnParentCollided = 3;

/// Seconds that survive rounding to six digits, and are no later than the frame.
double secondsBy(double frames) {
  const double seconds = std::min(frames / kRate, kLongestSeconds);
  if (seconds < 1e-7) return 0;
  const double digit = std::pow(10, std::floor(std::log10(seconds)) - 5);
  return std::floor(seconds / digit + 1e-6) * digit;
}

/// The next millisecond after the frame.
double secondsAfter(double frames) {
  return std::min(std::floor(frames / kRate * 1000 + 1.05) / 1000, kLongestSeconds);
}

Bounds atLeast(Bounds bounds, double least) { return {std::max(bounds.low, least), std::max(bounds.high, least)}; }

/// Which of the four triggers a setting names.
std::optional<int> triggerIn(Element setting) {
  return setting.whole() % 256 == 1 ? std::optional(setting.whole() / 256 % 4) : std::nullopt;
}

/// In frames.
struct Generation {
  explicit Generation(Element node)
      : settings(node["CommonValues/Generation"]),
        most(node["CommonValues/MaxGeneration"]),
        count(most["Infinite"].flag() ? kNever : std::clamp<double>(most.whole(1), 1, kMostBirths)),
        interval(atLeast(settings["GenerationTime"].bounds(1), kShortestInterval)),
        offset(settings["GenerationTimeOffset"].bounds()) {}

  [[nodiscard]] Bounds lastBirth() const {
    return atLeast({offset.low + (count - 1) * interval.low, offset.high + (count - 1) * interval.high}, 0);
  }
  [[nodiscard]] bool isByTrigger() const { return settings["Timing"].whole() == 1; }
  /// Whether the game has a say in it.
  [[nodiscard]] bool isOpen() const {
    return isByTrigger() || settings["ToStartGeneration"].whole() != 0 || hasEquation(most) ||
           hasEquation(settings["GenerationTime"]) || hasEquation(settings["GenerationTimeOffset"]);
  }

  Element settings, most;
  double count;
  Bounds interval, offset;
};

struct Removal {
  explicit Removal(Element node)
      : life(atLeast(node["CommonValues/Life"].bounds(100), 1)),
        byLife(node["CommonValues/Removal/WhenLifeIsExtinct"].flag(true)),
        byChildren(node["CommonValues/Removal/WhenAllChildrenAreRemoved"].flag()),
        fade(node["RendererCommonValues/FadeOutType"].whole() == 2
                 ? node["RendererCommonValues/FadeOut/Frame"].number(1)
                 : 0) {}

  Bounds life;
  bool byLife, byChildren;
  double fade;  ///< Frames for which it stays once removed.
};

/// The last frame of a node's age on which any of its children is alive or still to come, at the soonest and latest.
Bounds endOfChildren(Element node) {
  Bounds end;
  for (const Element child : playedChildren(node)) {
    const Generation generation(child);
    const Removal removal(child);
    if (generation.isOpen() || hasEquation(child["CommonValues/Life"])) return {end.low, kNever};
    const Bounds held = removal.byChildren ? endOfChildren(child) : Bounds{kNever, kNever};
    for (const auto side : {&Bounds::low, &Bounds::high}) {
      const double life =
          std::min(removal.byLife ? std::floor(removal.life.*side) : kNever, held.*side + 1) + removal.fade;
      end.*side = std::max(end.*side, std::ceil(generation.lastBirth().*side) + life);
    }
  }
  return end;
}

void addBursts(const EmitterDraft& draft, const Generation& generation) {
  const double interval = generation.interval.low;
  double left = generation.count, next = 0;
  if (const double offset = generation.offset.middle(); generation.offset.high <= 0 && offset < 0) {
    const double early = std::min(left, std::floor(-offset / interval + 1e-6) + 1);
    draft.addSpawner("burst", {{"count", early}});
    left -= early;
    next = offset + early * interval;
  }
  if (left == 0) return;
  // A delay that isn't a whole frame moves the frame in which each birth falls.
  const double phase = std::max(generation.offset.low, 0.0);
  const auto frameOf = [&](double birth) { return std::ceil(phase + next + birth * interval - 1e-7); };
  if (left == 1 || frameOf(0) == frameOf(left - 1) || (!generation.offset.isFixed() && interval < kClosestBursts))
    return draft.addSpawner("burst", {{"count", left}, {"time", secondsBy(next)}});
  if (interval < kClosestBursts || (left > 2 && generation.offset.isFixed() && frameOf(1) == frameOf(left - 1))) {
    draft.addSpawner("burst", {{"count", 1}, {"time", secondsBy(next)}});
    return draft.addSpawner("burst", {{"count", left - 1}, {"time", secondsBy(frameOf(1) - phase)}});
  }
  draft.addSpawner("burst", {{"count", 1},
                             {"time", secondsBy(next)},
                             {"cycles", left == kNever ? 0 : left},
                             {"interval", secondsBy(interval)}});
}

void addSequence(const Node& node, const Generation& generation) {
  const EmitterDraft& draft = node.draft;
  const Element interval = generation.settings["GenerationTime"];
  Term count = std::min(generation.count, kMostBirths);
  if (hasEquation(generation.most)) count = formula("floor({})", {readFixed(node, generation.most, 1, {1})});
  if (const auto start = triggerIn(generation.settings["ToStartGeneration"])) {
    count = count * triggerParameter(node.source, *start);
    if (generation.offset.high > 0)
      draft.approximate("a generation offset after a trigger", "it counts from the parent's birth");
  }
  if (const auto stop = triggerIn(generation.settings["ToStopGeneration"]))
    count = count * (1 - triggerParameter(node.source, *stop));

  if (generation.offset.middle() < 0) {
    const double early =
        std::min(generation.count, std::floor(-generation.offset.middle() / generation.interval.middle()));
    if (early > 0 && count.number()) {
      draft.addSpawner("burst", {{"count", std::min(early, kMostBirths)}});
      if (generation.count < kNever) count = count - early;
    }
  }
  if (count.is(0)) return;
  Block spawner =
      blockOf("sequence", {{"interval", hasEquation(interval) ? readRandom(node, interval, 1, {1}) / kRate
                                                              : between(secondsBy(generation.interval.low),
                                                                        secondsBy(generation.interval.high))}});
  if (!count.is(kMostBirths)) spawner.set(Setting("count", count));
  draft.desc().spawners.push_back(std::move(spawner));
  if (!generation.isOpen() && generation.count < kNever)
    draft.set({"duration", secondsAfter(generation.count * generation.interval.high)});
}

/// 1.8 can give a number of instances each time that something happens.
void addTriggeredBirths(const Node& node, const Generation& generation) {
  const Term count = clamped(readRandom(node, generation.settings["TriggerCount"], 1, {1}), 0, generation.count);
  const std::optional<int> trigger = triggerIn(generation.settings["Trigger"]);
  if (!trigger) {
    if (generation.settings["Trigger"].whole() != 0) node.draft.addSpawner("burst", {{"count", count}});
    return;
  }
  node.draft.approximate("generation at each trigger", "it happens once");
  node.draft.desc().spawners.push_back(
      blockOf("sequence",
              {{"interval", 1e-6}, {"count", formula("{} * {}", {count, triggerParameter(node.source, *trigger)})}}));
}

}  // namespace

void addRemoval(Node& node) {
  const EmitterDraft& draft = node.draft;
  const Removal removal(node.settings);
  const Element life = node["CommonValues/Life"];
  const bool parentIsMortal = node.parent && node.parent->isMortal;
  const bool endsWithParent = parentIsMortal && node["CommonValues/Removal/WhenParentIsRemoved"].flag();
  const Bounds children = removal.byChildren ? endOfChildren(node.settings) : Bounds{kNever, kNever};
  node.timeline = {Over::Life, removal.life.middle(), hasEquation(life) ? kNever : removal.life.high,
                   removal.life.isFixed() && !hasEquation(life)};
  Term lifetime = hasEquation(life) ? (readRandom(node, life, 1, {100}) + 0.02) / kRate
                                    : between(secondsAfter(removal.life.low), secondsAfter(removal.life.high));
  // Where the lifetime is not the node's Life, curves go by age.
  const auto lastFor = [&](const Term& seconds, double lastFrame) {
    lifetime = seconds;
    node.timeline.over = Over::Age;
    node.timeline.lastFrame = lastFrame;
    if (!node.timeline.hasFixedLife && node.isDrawn())
      draft.approximate("a random Life that isn't when the instance ends", "curves take its middle");
  };

  if (removal.byLife) {
    if (removal.fade > 0) lastFor(lifetime + removal.fade / kRate, node.timeline.lastFrame + removal.fade);
    if (children.high + 1 < removal.life.high) {
      draft.addModule("killWhen", {{"condition", formula("age > {}", {secondsAfter(children.high + 1)})}});
      if (node.isDrawn() && !children.isFixed())
        draft.approximate("removal with the last child", "it stays for as long as one could live");
    }
  } else if (children.high < kNever && (children.isFixed() || !node.isDrawn())) {
    lastFor(secondsAfter(children.high + 1 + removal.fade), children.high + 1 + removal.fade);
  } else if (children.low < kNever) {
    node.waitsForChildren = true;
    lastFor(secondsAfter(children.low), children.high);
  } else if (parentIsMortal && !endsWithParent) {
    lastFor(kLongestSeconds, kNever);
    node.isMortal = false;
  } else {
    draft.setInitial({"forever", true});
    node.timeline.lastFrame = kNever;
    node.isMortal = endsWithParent;
  }
  draft.setInitial({"lifetime", lifetime});

  const Element trigger = node["CommonValues/Removal/TriggerToRemove"];
  if (const std::optional<int> index = triggerIn(trigger)) {
    draft.addModule("killWhen", {{"condition", triggerParameter(node.source, *index)}});
    node.isMortal = true;
  }
  const bool canEndAnyTime = endsWithParent || trigger.whole() != 0 || node["KillRulesValues/Type"].whole() != 0;
  node.soonestEnd = canEndAnyTime || hasEquation(life) ? 0 : removal.byLife ? removal.life.low : kNever;
  if (node["KillRulesValues/Type"].whole() != 0) node.isMortal = true;
  if (trigger.whole() == kOnParentCollided) draft.lose("removal when the parent collides");
  if (removal.fade > 0 && canEndAnyTime) draft.lose("the fade after removal by a parent, a trigger or a kill rule");
}

void addSpawners(const Node& node) {
  const Generation generation(node.settings);
  node.draft.set({"wholeSteps", true});
  if (generation.isByTrigger()) return addTriggeredBirths(node, generation);
  const Element offset = generation.settings["GenerationTimeOffset"];
  const Bounds delay = atLeast(generation.offset, 0);
  node.draft.set({"delay", hasEquation(offset) ? readRandom(node, offset) / kRate
                                               : between(secondsBy(delay.low), secondsBy(delay.high))});
  if (generation.offset.low < 0 && !generation.offset.isFixed() && generation.count > 1)
    node.draft.approximate("a random generation offset below 0", "its middle");
  if (generation.settings["ToStopGeneration"].whole() == kOnParentCollided)
    node.draft.lose("stopping when the parent collides");

  const bool isUneven = !generation.interval.isFixed() && generation.count > 1;
  const bool isSteered = hasEquation(generation.most) || hasEquation(generation.settings["GenerationTime"]) ||
                         triggerIn(generation.settings["ToStartGeneration"]) ||
                         triggerIn(generation.settings["ToStopGeneration"]);
  const bool isTooFastForBursts =
      generation.interval.low < kClosestBursts && generation.count * generation.interval.low > 1;
  if (isUneven || isSteered || isTooFastForBursts) return addSequence(node, generation);
  addBursts(node.draft, generation);
}

double latestBirth(Element node) {
  const Generation generation(node);
  return generation.isOpen() ? kNever : generation.lastBirth().high;
}

std::string startingEvent(Element node) {
  const Generation generation(node);
  const int trigger = generation.settings[generation.isByTrigger() ? "Trigger" : "ToStartGeneration"].whole();
  return trigger == kOnParentRemoved ? "death" : trigger == kOnParentCollided ? "collision" : "birth";
}

void addSound(const Node& node) {
  if (node["SoundValues/Type"].whole() != 1) return;
  const Element sound = node["SoundValues/Sound"];
  const std::string name = stemOf(sound["Wave"].text());
  if (name.empty()) return;
  Block event = blockOf("", {{"on", "birth"}, {"signal", name}});
  if (const Bounds delay = atLeast(sound["Delay"].bounds(), 0); delay.high > 0) {
    const Term wait = node.draft.share(
        "soundDelay", between(secondsBy(std::max(delay.low, 0.1)), secondsBy(std::max(delay.high, 0.1))));
    event.set(Setting("on", "time"));
    event.set(Setting("interval", wait));
    event.set(Setting("probability", formula("age < {}", {wait * 1.5 + kFrame / 2})));
  }
  node.draft.desc().events.push_back(std::move(event));
  node.draft.approximate("the sound " + inQuotes(fileNameOf(sound["Wave"].text())),
                         "the signal " + inQuotes(name) + " asks the game to play it, with no volume, pitch or pan");
}

}  // namespace motes::foreign::effekseer
