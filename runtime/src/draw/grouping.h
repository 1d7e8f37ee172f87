// Gathering loose particles into groups, each in an order of its own: a strand's control points, or an instance's
// sprites.
#pragma once

#include <cstdint>
#include <span>

#include "draw/buffer.h"
#include "draw/key_sort.h"

namespace motes::draw {

/// Each thread has its own.
class Grouping {
 public:
  explicit Grouping(std::pmr::memory_resource* memory)
      : table_(memory), groups_(memory), members_(memory), keys_(memory), sorted_(memory), groupOrder_(memory) {}

  /// After this, nothing allocates for up to this many members.
  void reserve(std::size_t members);

  struct Member {
    std::uint64_t name;  ///< Of its group.
    float order;
  };
  /// Adds `memberAt(i)` for each i below `count`. Members are numbered from 0 as they come.
  template <class MemberAt>
  void add(std::uint32_t count, MemberAt memberAt) {
    // Copies, which the compiler knows that no store can change.
    std::uint32_t* const table = table_.data();
    Group* const groups = groups_.data();
    Placed* const members = members_.from(memberCount_);
    const auto mask = static_cast<std::uint32_t>(table_.size() - 1);
    std::uint32_t groupCount = groupCount_;
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto [name, order] = memberAt(i);
      std::uint32_t slot = wordOf(name), group = 0;
      for (;; slot += static_cast<std::uint32_t>(name * 0x9e3779b97f4a7c15U >> 40U) | 1U) {
        slot &= mask;
        group = table[slot];
        if (group == kNoGroup) {
          table[slot] = group = groupCount++;
          groups[group] = {name, slot, 0};
          break;
        }
        if (groups[group].name == name) break;
      }
      ++groups[group].end;
      members[i] = {group, rankOf(order)};
    }
    groupCount_ = groupCount;
    memberCount_ += count;
  }

  /// Calls `visit(std::span<const SortKey>)` with each group's members, from the lowest order, and then forgets them.
  /// With `isSteady`, the groups' order depends on their names alone. Each span is followed by kOverread valid keys.
  template <class Visit>
  void drain(bool isSteady, const Kernels& kernels, Visit visit) {
    std::uint32_t start = 0;
    for (const SortKey group : sort(isSteady, kernels)) {
      const std::uint32_t end = groups_[indexOf(group)].end;
      visit(std::span<const SortKey>(sorted_.from(start), end - start));
      start = end;
    }
  }

 private:
  static constexpr std::uint32_t kNoGroup = ~0U;

  struct Group {
    std::uint64_t name;
    std::uint32_t slot;
    std::uint32_t end;  ///< In `sorted_`. Until then, its count of members.
  };
  struct Placed {
    std::uint32_t group, rank;
  };

  /// One half of a name counts up within an instance, so an instance's groups mostly get neighbouring words.
  static std::uint32_t wordOf(std::uint64_t name) { return static_cast<std::uint32_t>(name + (name >> 32U)); }
  /// Fills `sorted_`, empties the table, and gives the groups in order.
  std::span<const SortKey> sort(bool isSteady, const Kernels& kernels);

  Buffer<std::uint32_t> table_;
  Buffer<Group> groups_;
  Buffer<Placed> members_;
  Buffer<SortKey> keys_, sorted_, groupOrder_;
  std::uint32_t groupCount_ = 0, memberCount_ = 0;
};

}  // namespace motes::draw
