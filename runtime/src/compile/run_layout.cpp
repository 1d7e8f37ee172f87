#include "compile/run_layout.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <tuple>

#include "base/hashing.h"
#include "compile/linked_files.h"
#include "compile/run_state.h"

namespace motes {
namespace {

/// The default `maxDepth` of an event that can lead back to its own emitter.
constexpr int kRecursiveDepth = 4;

/// For each emitter of a file, those whose events can lead to it, directly or not. Each is its own ancestor.
using Ancestors = std::vector<std::bitset<kMaxEmitters>>;

/// The emitter of the same file that an event spawns into or plays.
std::optional<std::size_t> emitterNamedBy(const EffectContext& file, const BlockView& event) {
  return file.findEmitter(givenText(event.block(), event.has("play") ? "play" : "emitter"));
}

Ancestors findAncestors(const EffectContext& file) {
  Ancestors all(file.desc.emitters.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i].set(i);
    for (const BlockView& event : file.enabledBlocks(file.desc.emitters[i].events, Family::Event, {})) {
      if (const auto child = emitterNamedBy(file, event)) all[*child].set(i);
    }
  }
  // Warshall's algorithm: the ancestors of an ancestor are ancestors too.
  for (std::size_t via = 0; via < all.size(); ++via) {
    for (auto& child : all) {
      if (child[via]) child |= all[via];
    }
  }
  return all;
}

bool delayVaries(const BlockView& block) { return !std::holds_alternative<Constant>(block.value("delay").form); }

FromParent fromParent(const BlockView& event, std::string_view choice, std::string_view flag) {
  const std::string& how = event.text(choice);
  if (how == "live" || how == "spawn") return FromParent::Live;
  return how == "birth" || event.flag(flag) ? FromParent::Birth : FromParent::None;
}

class Planner {
 public:
  explicit Planner(std::deque<EffectContext>& files) : files_(files) {
    for (const EffectContext& file : files) ancestors_.push_back(findAncestors(file));
  }

  RunLayout plan() {
    start(files_.front(), nullptr);
    for (EffectContext& file : files_) addChildrenOfGrids(file);
    routeNewCopies();
    // What nothing leads to is compiled all the same, so that its mistakes are found and the game can spawn into it.
    for (EffectContext& file : files_) {
      for (std::size_t emitter = 0; emitter < file.desc.emitters.size(); ++emitter) {
        const auto next = indices_.lower_bound({file.index, emitter, 0});
        if (next == indices_.end() || next->first >= Key(file.index, emitter + 1, 0)) {
          copyOf(file, emitter, nullptr);
          warnIfOnlyItPlaysItself(file, emitter);
        }
        routeNewCopies();
      }
    }
    numberEmitters();
    return std::move(layout_);
  }

 private:
  /// A file, an emitter of it, and a run counted from 1.
  using Key = std::tuple<std::size_t, std::size_t, std::size_t>;

  std::size_t copyOf(EffectContext& file, std::size_t emitter, const Run* run) {
    const auto [entry, isNew] = indices_.try_emplace({file.index, emitter, runNumbers_[run]}, layout_.copies.size());
    if (isNew) layout_.copies.push_back({&file, emitter, run});
    return entry->second;
  }

  /// For an emitter that nothing leads to.
  static void warnIfOnlyItPlaysItself(EffectContext& file, std::size_t emitter) {
    const std::string pointer = emitterPointer(emitter) + "/events";
    for (const BlockView& event : file.enabledBlocks(file.desc.emitters[emitter].events, Family::Event, pointer)) {
      if (!event.has("play") || emitterNamedBy(file, event) != emitter) continue;
      file.report(Severity::Warning, event.pointerTo("play"),
                  "what an event plays doesn't start with the effect, so nothing starts this emitter: have another "
                  "one play it too");
    }
  }

  /// Finds or adds it.
  Run& runOf(const RunKind& kind) {
    const auto known = std::ranges::find_if(layout_.runs, [&](const RunKind& each) { return each == kind; });
    if (known != layout_.runs.end()) return *known;
    Run& run = layout_.runs.emplace_back(Run{kind});
    runNumbers_[&run] = layout_.runs.size();
    for (const int trait :
         {int{kind.isCarried}, int{kind.isAttached}, int{kind.endsWithHost}, static_cast<int>(kind.axes),
          static_cast<int>(kind.stretch), static_cast<int>(kind.tint), kind.level, kind.leastDepth})
      run.key = combine(run.key, static_cast<std::uint64_t>(trait));
    std::uint64_t bit = 1;
    for (const bool trait :
         {kind.keepsOrigin, kind.keepsAxes, kind.keepsStretch, kind.keepsTint, kind.standsAtEffect}) {
      if (trait) run.key = combine(run.key, bit);
      bit *= 2;
    }
    run.key = combine(run.key, kind.link ? kind.link->key : kind.file->emitterKey(kind.emitter));
    if (kind.isAttached) run.hostTable = addTable(hostColumns(kind));
    if (kind.startsWithEffect) return run;
    if (kind.link) {
      start(files_[kind.link->index], &run);
    } else {
      startEmitter(files_[kind.file->index], kind.emitter, &run);
    }
    return run;
  }

  std::uint32_t addTable(std::uint32_t columns) {
    layout_.tableColumns.push_back(columns);
    return static_cast<std::uint32_t>(layout_.tableColumns.size() - 1);
  }

  /// Outside any run, clocks are the world's and need their delays as constants.
  Run* runForDelay(const BlockView& block, Run* run) { return run || !delayVaries(block) ? run : runOfEffect(); }

  Run* runOfEffect() {
    return &runOf({.file = &files_.front(), .link = &files_.front(), .startsWithEffect = true, .isCarried = true});
  }

  void startEmitter(EffectContext& file, std::size_t emitter, Run* run) {
    const EmitterDesc& desc = file.desc.emitters[emitter];
    const std::vector<BlockView> spawners = file.enabledBlocks(desc.spawners, Family::Spawner, {});
    const bool hasSpawners = !spawners.empty();
    const auto isSequence = [](const BlockView& spawner) { return spawner.declaration().type == "sequence"; };
    if (!run && std::ranges::any_of(spawners, isSequence)) run = runOfEffect();
    if (hasSpawners) run = runForDelay({file.catalog, Family::Emitter, desc.settings}, run);
    if (run && !hasSpawners) return;
    const std::size_t copy = copyOf(file, emitter, run);
    layout_.copies[copy].spawns = true;
    if (run) run->spawning.push_back(copy);
  }

  /// Starts all of a file that no event plays.
  void start(EffectContext& file, Run* run) {
    for (std::size_t emitter = 0; emitter < file.desc.emitters.size(); ++emitter) {
      if (!file.plays(file.desc.emitters[emitter].name())) startEmitter(file, emitter, run);
    }
    if (run && !file.desc.grids.empty()) {
      file.outer->report(
          Severity::Error, file.link->pointerTo("file"),
          "a file with a grid can only start with the effect: no event can play it, and its delay must be 0");
    }
    for (EffectContext* linked : file.linked) {
      if (linked && !linked->isPlayed) start(*linked, runForDelay(*linked->link, run));
    }
  }

  void addChildrenOfGrids(EffectContext& file) {
    for (const GridDesc& grid : file.desc.grids) {
      for (const Block& reaction : grid.reactions) {
        const std::optional<std::size_t> emitter = file.findEmitter(givenText(reaction, "emitter"));
        if (!emitter) continue;
        Inheritance& child = layout_.copies[copyOf(file, *emitter, nullptr)].inherits;
        child.isTarget = child.followsInstance = true;
      }
    }
  }

  void routeNewCopies() {
    for (; routed_ < layout_.copies.size() && !files_.front().failed(); ++routed_) {
      EmitterCopy& copy = layout_.copies[routed_];
      EffectContext& file = *copy.file;
      const std::string pointer = emitterPointer(copy.emitter) + "/events";
      for (const BlockView& event :
           file.enabledBlocks(file.desc.emitters[copy.emitter].events, Family::Event, pointer)) {
        copy.routes.push_back(route(copy, event));
        if (layout_.copies.size() <= kMaxEmittersInAll && copy.routes.back().hostTag < kMaxHostTags) continue;
        return file.report(Severity::Error, event.pointer(),
                           "with an emitter counted once for each kind of run that it plays in, the effect has more "
                           "than the limit of " +
                               std::to_string(kMaxEmittersInAll));
      }
    }
  }

  EventRoute route(const EmitterCopy& parent, const BlockView& event) {
    EffectContext& file = *parent.file;
    const std::optional<std::size_t> emitter = emitterNamedBy(file, event);
    EventRoute route{.isRecursive = emitter && ancestors_[file.index][parent.emitter][*emitter]};
    route.maxDepth = event.has("maxDepth") ? static_cast<int>(event.integer("maxDepth"))
                     : route.isRecursive   ? kRecursiveDepth
                                           : kAnyDepth;
    if (event.has("emitter")) {
      if (event.flag("attach")) {
        file.report(Severity::Warning, event.pointerTo("attach"),
                    R"(only a run can follow its parent: use "play" in place of "emitter")");
      }
      route.children = copyOf(file, *emitter, parent.run);
      Inheritance& child = layout_.copies[*route.children].inherits;
      const bool isLaidInWorld = (event.text("on") == "time" || event.text("on") == "distance") && !isLocal(parent);
      child = {true, child.color || event.flag("inheritColor"), child.size || event.flag("inheritSize"),
               child.normal || event.flag("inheritNormal"), child.followsInstance || !isLaidInWorld};
    }
    if (!event.has("play")) return route;
    const RunKind kind = kindPlayedBy(parent, event, emitter);
    if ((!emitter && !kind.link) || kind.leastDepth > route.maxDepth) return route;
    Run& run = runOf(kind);
    if (run.spawning.empty()) {
      file.report(Severity::Warning, event.pointerTo("play"),
                  R"(this has no spawners, so its runs are empty; to drop particles into an emitter, use "emitter")");
      return route;
    }
    if (event.flag("wait") && !run.rollTable) run.rollTable = addTable(0);
    route.run = &run;
    if (run.hostTable || event.flag("wait")) {
      route.hostTag = static_cast<std::uint32_t>(run.hosts.size() + 1);
      run.hosts.push_back(routed_);
    }
    return route;
  }

  static bool isLocal(const EmitterCopy& copy) {
    return givenText(copy.file->desc.emitters[copy.emitter].settings, "space") == "local";
  }

  static RunKind kindPlayedBy(const EmitterCopy& parent, const BlockView& event, std::optional<std::size_t> emitter) {
    const Run* outer = parent.run;
    const auto isSet = [&](std::string_view part, std::string_view how) { return event.text(part) == how; };
    const bool keepsOrigin = event.flag("attach") && isSet("parentPosition", "spawn");
    RunKind kind{.file = parent.file,
                 .link = emitter ? nullptr : parent.file->findLinked(event.text("play")),
                 .emitter = emitter.value_or(0),
                 .isCarried = isLocal(parent) && (!outer || outer->isCarried) && !keepsOrigin,
                 .isAttached = event.flag("attach"),
                 .endsWithHost = event.flag("attach") && event.flag("endWithParent"),
                 .axes = fromParent(event, "parentRotation", "inheritNormal"),
                 .stretch = fromParent(event, "parentScale", "inheritSize"),
                 .tint = fromParent(event, "parentColor", "inheritColor"),
                 .keepsOrigin = keepsOrigin,
                 .keepsAxes = isSet("parentRotation", "spawn"),
                 .keepsStretch = isSet("parentScale", "spawn"),
                 .keepsTint = isSet("parentColor", "spawn"),
                 .standsAtEffect = event.flag("attach") && isSet("parentPosition", "effect")};
    // What it doesn't take from its parent, it shares with the effect or the run that the parent is in.
    const FromParent shared = kind.isAttached ? FromParent::Live : FromParent::Birth;
    const bool isUpright = isSet("parentRotation", "effect"), isOutermost = !outer && !parent.file->isPlaced;
    if (kind.axes == FromParent::None && !(kind.isCarried && (isOutermost || isUpright)))
      kind.axes = isLocal(parent) ? shared : FromParent::Birth;
    // With no turn to carry the scale of its ancestors, its stretch has to.
    if (isUpright && !isOutermost && isSet("parentScale", "none")) kind.stretch = std::max(kind.stretch, shared);
    if (kind.tint == FromParent::None && outer && !isSet("parentColor", "effect"))
      kind.tint = std::min(outer->tint, shared);
    if (!kind.isAttached) return kind;
    kind.level = (outer ? outer->level : 0) + 1;
    if (emitter) kind.leastDepth = (outer && outer->file == parent.file ? outer->leastDepth : 0) + 1;
    return kind;
  }

  /// Each emitter's first copy, which is the one outside runs if there is such, has the index that the game knows.
  void numberEmitters() {
    const EffectContext& last = files_.back();
    std::size_t next = last.firstEmitter + last.desc.emitters.size();
    std::optional<std::size_t> lastNamed;
    for (const auto& [key, index] : indices_) {
      EmitterCopy& copy = layout_.copies[index];
      const std::size_t named = copy.file->firstEmitter + copy.emitter;
      copy.index = static_cast<int>(std::exchange(lastNamed, named) == named ? next++ : named);
      if (copy.run && copy.spawns) copy.sourceIndex = static_cast<int>(next++);
    }
    layout_.emitterCount = next;
  }

  std::deque<EffectContext>& files_;
  std::vector<Ancestors> ancestors_;
  RunLayout layout_;
  std::map<Key, std::size_t> indices_;
  std::map<const Run*, std::size_t> runNumbers_;
  std::size_t routed_ = 0;  ///< The copies before this one have their routes.
};

}  // namespace

RunLayout layOutRuns(std::deque<EffectContext>& files) { return Planner(files).plan(); }

std::vector<std::size_t> childrenFirst(const RunLayout& layout) {
  std::vector<std::size_t> order;
  std::vector<bool> isMet(layout.copies.size());
  const auto visit = [&](const auto& self, std::size_t copy) -> void {
    if (isMet[copy]) return;
    isMet[copy] = true;
    for (const EventRoute& route : layout.copies[copy].routes) {
      if (route.children && layout.copies[*route.children].run) self(self, *route.children);
      for (const std::size_t started : route.run ? std::span(route.run->spawning) : std::span<const std::size_t>())
        self(self, started);
    }
    order.push_back(copy);
  };
  for (std::size_t copy = 0; copy < layout.copies.size(); ++copy) visit(visit, copy);
  return order;
}

}  // namespace motes
