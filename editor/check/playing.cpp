// Which trials are played, and what is said of them.
#include <algorithm>
#include <cmath>

#include "authoring/summary.h"
#include "authoring/text.h"
#include "check/blame.h"
#include "check/forecast.h"
#include "document/blocks.h"

namespace motes::check {
namespace {

using authoring::EmitterSummary;

// Costs, as authoring/cost.h counts them. A trial goes on to the larger one only until it has seen every spawner begin,
// and then two lifetimes.
constexpr double kUsualCost = 0.03, kMostCost = 0.3, kCostOfBlaming = 1;
constexpr std::chrono::seconds kTimeLimit{10};
/// Seconds of the effect's own time.
constexpr double kShortestTrial = 10, kLongestTrial = 600;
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

class Checker {
 public:
  Checker(const EffectDesc& desc, const Catalog& catalog, const Effect& effect, const IsCancelled& isCancelled)
      : desc_(desc),
        catalog_(catalog),
        effect_(effect),
        summary_(authoring::summarize(effect)),
        blaming_{kCostOfBlaming, std::chrono::steady_clock::now() + kTimeLimit, isCancelled} {}

  std::vector<Diagnostic> run() {
    if (desc_.emitters.empty() && summary_.prewarm == 0) return {};
    const Scenario plain{&catalog_, desc_};
    const Trial first = play(plain, {});
    checkPrewarm(first);
    if (first.dropsSignals())
      add("/emitters",
          "signals are dropped: a single step raises more than a game is given in one update; give their events a "
          "lower \"probability\"");
    std::vector<int> unseen;
    for (int i = 0; i < std::ssize(desc_.emitters); ++i) {
      if (hasBirths(first.emitters()[i])) {
        checkEmitter(i, first, plain);
      } else if (summary_.emitters[i].isEnabled) {
        unseen.push_back(i);
      }
    }
    if (!unseen.empty()) checkUnseen(unseen, first);
    return std::move(found_);
  }

 private:
  /// It doesn't stop early while one of the `awaited` emitters has spawners that have given nothing.
  [[nodiscard]] Trial play(const Scenario& scenario, const std::vector<int>& awaited) const {
    Trial trial(scenario, effect_);
    Allowance allowance{kMostCost, blaming_.deadline, blaming_.isCancelled};
    trial.play(allowance, [&] {
      if (trial.time() >= kLongestTrial) return true;
      if (kMostCost - allowance.cost < kUsualCost || trial.time() < kShortestTrial) return false;
      double start = 0, lifetimes = 0;
      for (const EmitterSummary& emitter : summary_.emitters) start = std::max(start, emitter.lastStart);
      for (const EmitterRecord& record : trial.emitters()) lifetimes += record.longestLifetime;
      return trial.time() > start + 2 * lifetimes && std::ranges::all_of(awaited, [&](int emitter) {
               return hasBirths(trial.emitters()[emitter]) || !summary_.emitters[emitter].hasSpawners;
             });
    });
    return trial;
  }

  /// Those that start late, or wait for the instance to move or for the game, get a trial without the others.
  void checkUnseen(const std::vector<int>& unseen, const Trial& first) {
    Scenario scenario{&catalog_, desc_};
    bool canSpawn = false;
    for (int i = 0; i < std::ssize(desc_.emitters); ++i) {
      const EmitterSummary& emitter = summary_.emitters[i];
      if (std::ranges::count(unseen, i) == 0) {
        scenario.desc.emitters[i].spawners.clear();
        continue;
      }
      const bool isChild = first.emitters()[i].isChild;
      if (!emitter.hasSpawners && !isChild) scenario.spawnedByHand.push_back(i);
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
  }

  void checkEmitter(int emitter, const Trial& trial, const Scenario& scenario) {
    const EmitterRecord& record = trial.emitters()[emitter];
    const auto culprit = [&](Fault fault) {
      return blame({emitter, fault, *record.first(fault)}, scenario, effect_, blaming_);
    };
    const auto where = [&](Fault fault) {
      return " in " + nameOf(emitter) + ", from " + secondsText(*record.first(fault)) + " on";
    };
    if (record.first(Fault::NonFinite)) {
      const EmitterStats& stats = record.stats;
      const bool killsAll = stats.nonFinite + stats.alive >= stats.spawned && stats.nonFinite >= stats.alive;
      const std::string victims =
          killsAll ? "every particle"
                   : std::to_string(stats.nonFinite) + " of " + std::to_string(stats.spawned) + " particles";
      add(culprit(Fault::NonFinite),
          "a result that isn't finite (NaN or infinity) kills " + victims + where(Fault::NonFinite) +
              "; look for a division by zero, the root of a negative number, or a force without bounds",
          killsAll ? Severity::Error : Severity::Warning);
    } else if (record.first(Fault::Runaway)) {
      add(culprit(Fault::Runaway), "unstable motion takes particles past the speed of light" + where(Fault::Runaway) +
                                       R"(; weaken the force, or raise "stepRate")");
    } else {
      checkShowing(emitter, record);
    }
    checkRoom(emitter, trial);
  }

  void checkRoom(int emitter, const Trial& trial) {
    const Block& settings = desc_.emitters[emitter].settings;
    if (*editor::propertyOf(settings, Family::Emitter, "allowDrops") == PropertyData(true)) return;
    const EmitterRecord& record = trial.emitters()[emitter];
    const std::uint32_t capacity = summary_.emitters[emitter].capacity;
    const std::string full = nameOf(emitter) + " fills its capacity of " + std::to_string(capacity);
    const std::string advice = std::string("; ") +
                               (!summary_.emitters[emitter].isAtMostCapacity ? R"(raise "capacity", )" : "") +
                               R"(spawn fewer, shorten their lives, or set "allowDrops" if it is meant)";
    if (record.firstDrop) {
      add(pointerOf(emitter) + "/capacity",
          "births are dropped: " + full + " at " + secondsText(*record.firstDrop) + advice);
    } else if (aliveAt(record.lifetime, trial, emitter) > capacity) {
      const double wait = (capacity - record.alive.back()) / pilingRate(trial, emitter);
      add(pointerOf(emitter) + "/capacity",
          "births will be dropped: " + full + " after about " + roughDuration(trial.time() + wait) + advice);
    }
  }

  void checkShowing(int emitter, const EmitterRecord& record) {
    const EmitterSummary& summary = summary_.emitters[emitter];
    // A parameter may be what turns it on, and one that has not died may yet fade in.
    if (record.hasShown || !effect_.parameters().empty() || record.stats.spawned == record.stats.alive ||
        !summary.needsSizeAndAlpha) {
      return;
    }
    if (record.hasLived) {
      add(pointerOf(emitter), "nothing of " + nameOf(emitter) + " shows: its particles' size or alpha is always 0");
    } else if (!summary.hasEvents) {
      add(pointerOf(emitter) + (summary.mayDieEarly ? "" : "/initial/lifetime"),
          "little or nothing of " + nameOf(emitter) + " shows: each particle dies within the step of its birth");
    }
  }

  void checkBarren(int emitter, const Trial& trial) {
    // The compiler has warned of a burst that has no cycles, and a distance depends on the game.
    const EmitterSummary& summary = summary_.emitters[emitter];
    if (!effect_.parameters().empty() || trial.emitters()[emitter].isChild || summary.lastStart > trial.time() ||
        !summary.spawnsByTime)
      return;
    add(pointerOf(emitter) + "/spawners", "the spawners of " + nameOf(emitter) + " give birth to nothing" +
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
  static std::string pointerOf(int emitter) { return "/emitters/" + std::to_string(emitter); }

  void add(std::string pointer, std::string cause, Severity severity = Severity::Warning) {
    found_.push_back(
        {.severity = severity, .file = effect_.path(), .pointer = std::move(pointer), .cause = std::move(cause)});
  }

  const EffectDesc& desc_;
  const Catalog& catalog_;
  const Effect& effect_;
  authoring::EffectSummary summary_;
  Allowance blaming_;
  std::vector<Diagnostic> found_;
};

}  // namespace

std::vector<Diagnostic> checkByPlaying(const EffectDesc& desc, const Catalog& catalog, const Effect& effect,
                                       const IsCancelled& isCancelled) {
  return Checker(desc, catalog, effect, isCancelled).run();
}

}  // namespace motes::check
