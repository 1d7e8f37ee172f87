// Which trials are played, and what is said of them.
#include <algorithm>
#include <cmath>
#include <set>

#include "authoring/summary.h"
#include "authoring/text.h"
#include "check/blame.h"
#include "check/forecast.h"
#include "check/scenarios.h"
#include "document/blocks.h"
#include "document/events.h"

namespace motes::check {
namespace {

using authoring::EmitterSummary;

// Costs, as authoring/cost.h counts them. A trial goes on to the larger one only until it has seen every spawner begin,
// and then two lifetimes.
constexpr double kUsualCost = 0.03, kMostCost = 0.3, kCostOfBlaming = 1;
constexpr std::chrono::seconds kTimeLimit{10};
/// Seconds of the effect's own time.
constexpr double kShortestTrial = 10, kLongestTrial = 600, kLongestWait = 3600;
constexpr double kLongPrewarm = 5;

std::string secondsText(double seconds) {
  return numberText(seconds < 10 ? std::round(seconds * 100) / 100 : std::round(seconds)) + " s";
}

std::string roughDuration(double seconds) {
  const auto in = [&](double unit, const char* name) { return std::to_string(std::llround(seconds / unit)) + name; };
  if (seconds < 90) return in(1, " s");
  return seconds < 90 * 60 ? in(60, " minutes") : seconds < 48 * 3600 ? in(3600, " hours") : in(86400, " days");
}

bool hasBirths(const EmitterRecord& record) { return record.stats.spawned + record.stats.dropped > 0; }

bool killsAll(const EmitterStats& stats) {
  return stats.nonFinite + stats.alive >= stats.spawned && stats.nonFinite >= stats.alive;
}

class Checker {
 public:
  Checker(const Sources& sources, const Catalog& catalog, const Effect& effect, const IsCancelled& isCancelled)
      : sources_(sources),
        catalog_(catalog),
        effect_(effect),
        summary_(authoring::summarize(effect)),
        hasFault_(effect.emitterNames().size()),
        blaming_{kCostOfBlaming, std::chrono::steady_clock::now() + kTimeLimit, isCancelled} {}

  std::vector<Diagnostic> run() {
    if (sources_.emitterCount() == 0 && summary_.prewarm == 0) return {};
    const Scenario plain{&catalog_, sources_};
    const Trial first = play(plain, {});
    checkPrewarm(first);
    if (first.dropsSignals())
      add("/emitters",
          "signals are dropped: a single step raises more than a game is given in one update; give their events a "
          "lower \"probability\"");
    std::vector<int> unseen;
    for (int i = 0; i < sources_.emitterCount(); ++i) {
      if (hasBirths(first.emitters()[i])) {
        checkEmitter(i, first, plain);
      } else if (summary_.emitters[i].isEnabled) {
        unseen.push_back(i);
      }
    }
    checkRoomOfChildren(first);
    if (!unseen.empty()) checkUnseen(unseen, first);
    checkDormant(unseen, first);
    return std::move(found_);
  }

 private:
  /// The trial doesn't stop early while one of the `awaited` emitters has spawners that have given nothing.
  [[nodiscard]] Trial play(const Scenario& scenario, const std::vector<int>& awaited) const {
    Trial trial(scenario, effect_);
    Allowance allowance{kMostCost, blaming_.deadline, blaming_.isCancelled};
    double start = 0;
    for (const EmitterSummary& emitter : summary_.emitters) start = std::max(start, emitter.lastStart);
    trial.play(allowance, [&] {
      if (trial.time() >= kLongestTrial + (start <= kLongestWait ? start : 0)) return true;
      if (kMostCost - allowance.cost < kUsualCost || trial.time() < kShortestTrial) return false;
      double lifetimes = 0;
      for (const EmitterRecord& record : trial.emitters()) lifetimes += record.longestLifetime;
      return trial.time() > start + 2 * lifetimes && std::ranges::all_of(awaited, [&](int emitter) {
               return hasBirths(trial.emitters()[emitter]) || !summary_.emitters[emitter].hasSpawners;
             });
    });
    return trial;
  }

  /// Emitters that had no births (they start late, or wait for movement or for the game) get a trial without the
  /// others. Any that has births in that trial is removed from `unseen`.
  void checkUnseen(std::vector<int>& unseen, const Trial& first) {
    Scenario scenario{&catalog_, sources_};
    bool canSpawn = false;
    std::set<const EmitterDesc*> kept;
    for (const int i : unseen) kept.insert(&sources_.emitter(i));
    for (int i = 0; i < sources_.emitterCount(); ++i) {
      const EmitterSummary& emitter = summary_.emitters[i];
      if (std::ranges::count(unseen, i) == 0) {
        if (!kept.contains(&sources_.emitter(i))) scenario.sources.emitter(i).spawners.clear();
        continue;
      }
      const bool isChild = first.emitters()[i].isChild;
      if (!emitter.hasSpawners && !isChild) scenario.spawnedByRequest.push_back(i);
      if (emitter.spawnsByDistance) scenario.moves = true;
      canSpawn = canSpawn || emitter.hasSpawners || !isChild;
    }
    if (!canSpawn) return;
    const Trial trial = play(scenario, unseen);
    for (const int i : unseen) {
      if (hasBirths(trial.emitters()[i])) {
        checkEmitter(i, trial, scenario);
      } else if (trial.hasFinished() || trial.time() >= kLongestTrial) {
        checkBarren(i, trial);
      }
    }
    std::erase_if(unseen, [&](int emitter) { return hasBirths(trial.emitters()[emitter]); });
  }

  /// Looks for faults that only the game can bring out: by its colliders, by a parameter, or by playing for hours.
  void checkDormant(const std::vector<int>& unseen, const Trial& first) {
    Scenario scenario{&catalog_, sources_};
    const std::string raised = raiseParameters(scenario.sources);
    for (const int i : unseen) {
      // Spawned by hand, a child would have a depth that it never has.
      NamesRead read(sources_.fileOf(i).desc);
      read.add(sources_.emitter(i));
      if (!first.emitters()[i].isChild || !read.contains("depth")) scenario.spawnedByRequest.push_back(i);
    }
    if (raised.empty()) {
      if (scenario.spawnedByRequest.empty()) return;
      for (int i = 0; i < sources_.emitterCount(); ++i) scenario.sources.emitter(i).spawners.clear();
    }
    const Trial trial = play(scenario, {});
    for (int i = 0; i < sources_.emitterCount(); ++i) {
      if (!hasFault_[i]) checkFaults(i, trial, scenario, raised.empty() ? "once it has births" : "with " + raised);
    }
  }

  void checkEmitter(int emitter, const Trial& trial, const Scenario& scenario) {
    checkFaults(emitter, trial, scenario);
    if (!hasFault_[emitter]) checkShowing(emitter, trial.emitters()[emitter], scenario);
    checkRoom(emitter, trial);
  }

  /// A `condition`, such as "once it has births", replaces the time in the message.
  void checkFaults(int emitter, const Trial& trial, const Scenario& scenario, const std::string& condition = {}) {
    const EmitterRecord& record = trial.emitters()[emitter];
    const Fault fault = record.first(Fault::NonFinite) ? Fault::NonFinite : Fault::Runaway;
    const std::optional<double> time = record.first(fault);
    if (!time) return;
    hasFault_[emitter] = true;
    const std::string culprit = blame({emitter, fault, *time}, scenario, effect_, blaming_);
    const std::string where =
        " in " + nameOf(emitter) + ", " + (condition.empty() ? "from " + secondsText(*time) + " on" : condition);
    if (fault == Fault::Runaway) {
      return add(emitter, culprit,
                 "unstable motion takes particles past the speed of light" + where +
                     R"(; weaken the force, or raise "stepRate")");
    }
    const EmitterStats& stats = record.stats;
    const std::string victims =
        killsAll(stats) ? "every particle"
                        : std::to_string(stats.nonFinite) + " of " + std::to_string(stats.spawned) + " particles";
    add(emitter, culprit,
        "a result that isn't finite (NaN or infinity) kills " + victims + where +
            "; look for a division by zero, the root of a negative number, or a force without bounds",
        killsAll(stats) ? Severity::Error : Severity::Warning);
  }

  [[nodiscard]] bool allowsDrops(int emitter) const {
    return *editor::propertyOf(sources_.emitter(emitter).settings, Family::Emitter, "allowDrops") == PropertyData(true);
  }

  [[nodiscard]] std::string fullText(int emitter, const std::string& when) const {
    const std::uint32_t capacity = summary_.emitters[emitter].capacity;
    return nameOf(emitter) + " fills its capacity of " + std::to_string(capacity) + when + "; " +
           (!summary_.emitters[emitter].isAtMostCapacity ? R"(raise "capacity", )" : "") +
           R"(spawn fewer, shorten their lives, or set "allowDrops" if it is meant)";
  }

  void addDrops(int emitter, double time) {
    add(emitter, pointerOf(emitter) + "/capacity",
        "births are dropped: " + fullText(emitter, " at " + secondsText(time)));
  }

  void checkRoom(int emitter, const Trial& trial) {
    if (allowsDrops(emitter)) return;
    const EmitterRecord& record = trial.emitters()[emitter];
    if (record.firstShortLivedDrop) {
      add(emitter, pointerOf(emitter),
          "births are dropped: at " + secondsText(*record.firstShortLivedDrop) + ", more than " +
              std::to_string(summary_.emitters[emitter].mostShortLived) + " particles of " + nameOf(emitter) +
              R"( are born and die within one step; spawn fewer, or lower an event's "maxDepth")");
    }
    if (record.firstOccurrenceDrop) {
      add(emitter, repeatedEventInto(emitter),
          "births are dropped: at " + secondsText(*record.firstOccurrenceDrop) + ", an event that spawns into " +
              nameOf(emitter) + " is due more than " + std::to_string(summary_.mostOccurrences) +
              R"( times for one particle in one step; raise its "spacing" or "interval", or "stepRate")");
    }
    if (record.firstDrop) {
      addDrops(emitter, *record.firstDrop);
    } else if (aliveAt(record.lifetime, trial, emitter) > summary_.emitters[emitter].capacity) {
      const double wait = (summary_.emitters[emitter].capacity - record.alive.back()) / pilingRate(trial, emitter);
      add(emitter, pointerOf(emitter) + "/capacity",
          "births will be dropped: " + fullText(emitter, " after about " + roughDuration(trial.time() + wait)));
    }
  }

  /// The pointer of the only `time` or `distance` event that spawns into the emitter, or else of the emitter.
  [[nodiscard]] std::string repeatedEventInto(int emitter) const {
    std::vector<std::string> pointers;
    editor::forEachBlock(sources_.fileOf(emitter).desc, [&](const Block& block, const editor::BlockLocation& location) {
      if (location.family != Family::Event || editor::targetOf(block) != sources_.emitter(emitter).name()) return;
      if (givenText(block, "on") == "time") pointers.push_back(location.pointer + "/interval");
      if (givenText(block, "on") == "distance") pointers.push_back(location.pointer + "/spacing");
    });
    return pointers.size() == 1 ? pointers[0] : pointerOf(emitter);
  }

  /// A parent that hit the trial's limit spawned too few children. Thinning every spawner restores the proportions.
  void checkRoomOfChildren(const Trial& first) {
    constexpr double kMargin = 0.9;
    Scenario scenario{&catalog_, sources_};
    for (int i = 0; i < sources_.emitterCount(); ++i) {
      const EmitterRecord& record = first.emitters()[i];
      if (record.isLimited && summary_.emitters[i].hasChildren)
        scenario.share =
            std::min(scenario.share, kMargin * record.limit / std::max(std::ranges::max(record.alive), 1.0));
    }
    if (scenario.share == 1) return;
    thinSpawners(scenario.sources, scenario.share);
    const Trial trial = play(scenario, {});
    for (int i = 0; i < sources_.emitterCount(); ++i) {
      const EmitterRecord& record = trial.emitters()[i];
      if (record.isChild && record.firstDrop && !allowsDrops(i) && !isReported(i, "/capacity"))
        addDrops(i, *record.firstDrop);
    }
  }

  void checkShowing(int emitter, const EmitterRecord& record, const Scenario& scenario) {
    if (record.hasShown || !summary_.emitters[emitter].needsSizeAndAlpha) return;
    if (record.hasLived) checkDrawnValues(emitter, scenario);
    // A parameter may be what turns it on, and one that has not died may yet fade in.
    if (hasFault_[emitter] || mayParameterShow(emitter, record) || record.stats.spawned == record.stats.alive) return;
    if (record.hasLived) {
      add(emitter, pointerOf(emitter),
          "nothing of " + nameOf(emitter) + " shows: its particles' size or alpha is always 0");
    } else if (!summary_.emitters[emitter].hasEvents) {
      add(emitter, pointerOf(emitter) + (summary_.emitters[emitter].mayDieEarly ? "" : "/initial/lifetime"),
          "little or nothing of " + nameOf(emitter) + " shows: each particle dies within the step of its birth");
    }
  }

  [[nodiscard]] bool mayParameterShow(int emitter, const EmitterRecord& record) const {
    const EffectDesc& desc = sources_.fileOf(emitter).desc;
    const auto mayShow = [&](EmitterDesc parts) {
      parts.spawners.clear();
      return readsParameters(parts, desc);
    };
    return record.isChild ? std::ranges::any_of(desc.emitters, mayShow) : mayShow(sources_.emitter(emitter));
  }

  /// For an emitter of which nothing shows.
  void checkDrawnValues(int emitter, Scenario scenario) {
    storeDrawnValues(scenario.sources.emitter(emitter));
    if (scenario.sources.emitter(emitter) == sources_.emitter(emitter)) return;
    const Trial trial = play(scenario, {});
    const EmitterRecord& record = trial.emitters()[emitter];
    const std::optional<double> time = record.first(Fault::NonFinite);
    if (!time || !killsAll(record.stats)) return;
    hasFault_[emitter] = true;
    add(emitter, blame({emitter, Fault::NonFinite, *time}, scenario, effect_, blaming_),
        "nothing of " + nameOf(emitter) +
            " shows: a size or colour that isn't finite (NaN or infinity) is drawn as 0; look for a division by zero, "
            "or the root of a negative number",
        Severity::Error);
  }

  void checkBarren(int emitter, const Trial& trial) {
    // The compiler has warned of a burst that has no cycles, and a distance depends on the game.
    const EmitterSummary& summary = summary_.emitters[emitter];
    if (readsParameters({.spawners = sources_.emitter(emitter).spawners}, sources_.fileOf(emitter).desc) ||
        trial.emitters()[emitter].isChild || summary.lastStart > trial.time() || !summary.spawnsByTime)
      return;
    add(emitter, pointerOf(emitter) + "/spawners",
        "the spawners of " + nameOf(emitter) + " give birth to nothing" +
            (trial.hasFinished() ? "" : " in " + roughDuration(trial.time())));
  }

  void checkPrewarm(const Trial& trial) {
    const double prewarm = summary_.prewarm;
    if (prewarm == 0) return;
    if (trial.hasFinished() && trial.time() <= prewarm) {
      return add("/prewarm", "nothing shows: the effect is over after " + secondsText(trial.time()) +
                                 ", within its prewarm of " + secondsText(prewarm));
    }
    const PrewarmCost cost = costOfPrewarm(trial);
    if (cost.seconds < kLongPrewarm) return;
    add("/prewarm", "the prewarm takes roughly " + roughDuration(cost.seconds) +
                        " of a processor's time at each play, for " + std::to_string(std::llround(cost.steps)) +
                        " steps that can't be skipped; shorten it");
  }

  [[nodiscard]] std::string nameOf(int emitter) const { return inQuotes(effect_.emitterNames()[emitter]); }
  [[nodiscard]] std::string pointerOf(int emitter) const { return sources_.pointerOf(emitter); }

  [[nodiscard]] bool isReported(int emitter, const char* property) const {
    return std::ranges::any_of(found_, [&](const Diagnostic& each) {
      return each.file == sources_.fileOf(emitter).path && each.pointer == pointerOf(emitter) + property;
    });
  }

  /// `pointer` is within the emitter's file.
  void add(int emitter, std::string pointer, std::string cause, Severity severity = Severity::Warning) {
    add(std::move(pointer), std::move(cause), severity);
    found_.back().file = sources_.fileOf(emitter).path;
  }

  void add(std::string pointer, std::string cause, Severity severity = Severity::Warning) {
    found_.push_back(
        {.severity = severity, .file = effect_.path(), .pointer = std::move(pointer), .cause = std::move(cause)});
  }

  const Sources& sources_;
  const Catalog& catalog_;
  const Effect& effect_;
  authoring::EffectSummary summary_;
  std::vector<bool> hasFault_;  ///< For each emitter: whether one has been reported.
  Allowance blaming_;
  std::vector<Diagnostic> found_;
};

}  // namespace

std::vector<Diagnostic> checkByPlaying(const EffectDesc& desc, const Catalog& catalog, const Effect& effect,
                                       const IsCancelled& isCancelled) {
  const std::optional<Sources> sources = Sources::read(desc, catalog, effect);
  return sources ? Checker(*sources, catalog, effect, isCancelled).run() : std::vector<Diagnostic>();
}

}  // namespace motes::check
