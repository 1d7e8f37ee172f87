#include "cpu/guards.h"

#include <algorithm>
#include <utility>

namespace motes {
namespace {

using RegionId = std::uint32_t;
constexpr RegionId kAlways = 0, kUnknown = ~0U;
/// Fewer operations than this cost less than testing for them.
constexpr std::ptrdiff_t kWorthGuarding = 10;

/// The statements that are needed only where a condition holds, and those of all the regions round it.
struct Region {
  RegionId parent = kAlways;
  ValueId condition = 0;
  int depth = 0;
  RegionId ofInstance = kAlways;  ///< The same without the conditions that differ between particles.
  RegionId firstChild = kAlways, nextSibling = kAlways;
  std::vector<ValueId> waiting{};  ///< For a Select to need them.
};

class Orderer {
 public:
  explicit Orderer(const Program& program)
      : program_(program), regionOf_(program.statements.size(), kUnknown), opens_(regionOf_.size(), kAlways) {}

  StatementOrder run() && {
    findRegions();
    StatementOrder order;
    order.prologue = orderSection(true);
    order.body = orderSection(false);
    return order;
  }

 private:
  RegionId within(RegionId parent, ValueId condition) {
    for (RegionId outer = parent; outer != kAlways; outer = regions_[outer].parent) {
      if (regions_[outer].condition == condition) return parent;
    }
    for (RegionId child = regions_[parent].firstChild; child != kAlways; child = regions_[child].nextSibling) {
      if (regions_[child].condition == condition) return child;
    }
    const auto added = static_cast<RegionId>(regions_.size());
    const RegionId outer = regions_[parent].ofInstance, sibling = std::exchange(regions_[parent].firstChild, added);
    regions_.push_back({parent, condition, regions_[parent].depth + 1, outer, kAlways, sibling});
    if (!isHoisted(program_, condition)) return added;
    const RegionId ofInstance = outer == parent ? added : within(outer, condition);
    regions_[added].ofInstance = ofInstance;
    return added;
  }

  [[nodiscard]] RegionId aroundBoth(RegionId a, RegionId b) const {
    while (a != b) {
      RegionId& deeper = regions_[a].depth > regions_[b].depth ? a : b;
      deeper = regions_[deeper].parent;
    }
    return a;
  }

  void noteUse(ValueId id, RegionId user) {
    if (isHoisted(program_, id)) user = regions_[user].ofInstance;
    regionOf_[id] = regionOf_[id] == kUnknown ? user : aroundBoth(regionOf_[id], user);
  }

  /// Each value belongs to the innermost region that holds all its uses.
  void findRegions() {
    constexpr int kDeepest = 8;
    for (const StreamStore& store : program_.stores) noteUse(store.value, kAlways);
    for (const ValueId output : program_.outputs) noteUse(output, kAlways);
    for (auto id = static_cast<ValueId>(regionOf_.size()); id-- > 0;) {
      const Statement& statement = program_.statements[id];
      const std::span<const ValueId> arguments = program_.argumentsOf(id);
      const RegionId own = regionOf_[id];
      const bool guards = statement.op == Op::Select && regions_[own].depth < kDeepest &&
                          (statement.immediate == kSeldom || program_.statements[arguments[0]].rate == Rate::Instance);
      const RegionId inner = guards ? within(own, arguments[0]) : own;
      if (inner != own) opens_[id] = inner;
      for (std::size_t i = 0; i < arguments.size(); ++i) noteUse(arguments[i], i == 1 ? inner : own);
    }
  }

  std::vector<OrderEntry> orderSection(bool isPrologue) {
    for (ValueId id = 0; id < regionOf_.size(); ++id) {
      if (isHoisted(program_, id) == isPrologue) regions_[kAlways].waiting.push_back(id);
    }
    order_.reserve(regions_[kAlways].waiting.size());
    placeWaiting(kAlways, true);
    return std::exchange(order_, {});
  }

  /// Places a region's waiting statements in one run. Those of the regions within it go on waiting for their Selects,
  /// unless `isLast`: a prologue's may be in the body.
  void placeWaiting(RegionId region, bool isLast) {
    std::vector<ValueId> waiting = std::exchange(regions_[region].waiting, {});
    const std::size_t start = order_.size();
    // Loads of uniforms come first, so that they don't cut the arithmetic into short runs, and neighbours load
    // together.
    std::erase_if(waiting, [&](ValueId id) {
      const bool isLoad = program_.statements[id].op == Op::Uniform && regionOf_[id] == region;
      if (isLoad) order_.push_back({id});
      return isLoad;
    });
    std::ranges::sort(std::span(order_).subspan(start), {},
                      [&](OrderEntry load) { return program_.statements[load.value].immediate; });
    for (const ValueId id : waiting) {
      if (RegionId inner = regionOf_[id]; inner != region) {
        while (regions_[inner].parent != region) inner = regions_[inner].parent;
        regions_[inner].waiting.push_back(id);
        continue;
      }
      if (opens_[id] != kAlways && !regions_[opens_[id]].waiting.empty()) placeWaiting(opens_[id], false);
      order_.push_back({id});
    }
    for (RegionId child = regions_[region].firstChild; isLast && child != kAlways; child = regions_[child].nextSibling)
      placeWaiting(child, true);
    if (region != kAlways) guardFrom(start, regions_[region].condition);
  }

  void guardFrom(std::size_t start, ValueId condition) {
    const std::span<const OrderEntry> run = std::span(order_).subspan(start);
    std::ptrdiff_t cost = 0;
    for (const OrderEntry& entry : run) {
      const Op op = program_.statements[entry.value].op;
      const bool isLarge = op >= Op::Cast || (op >= Op::SinCos && op <= Op::Curl);
      if (entry.guarded == 0) cost += isLarge ? kWorthGuarding : op >= Op::Add || op == Op::Uniform ? 1 : 0;
    }
    if (cost < kWorthGuarding) return;
    order_.insert(order_.begin() + static_cast<std::ptrdiff_t>(start),
                  {condition, static_cast<std::uint32_t>(run.size())});
  }

  const Program& program_;
  std::vector<Region> regions_{1};
  std::vector<RegionId> regionOf_;
  std::vector<RegionId> opens_;  ///< For a Select: the region of its first choice, if that has one of its own.
  std::vector<OrderEntry> order_;
};

}  // namespace

StatementOrder orderStatements(const Program& program) { return Orderer(program).run(); }

}  // namespace motes
