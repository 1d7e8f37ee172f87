#include "draw/grouping.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace motes::draw {

void Grouping::reserve(std::size_t members) {
  // A task that ran out of memory may have left some behind.
  for (std::uint32_t i = 0; i < groupCount_; ++i) table_[groups_[i].slot] = kNoGroup;
  groupCount_ = memberCount_ = 0;
  groups_.resize(members);
  members_.resize(members);
  keys_.resize(members + kOverread);
  sorted_.resize(members + kOverread);
  groupOrder_.resize(members);
  if (table_.size() >= 2 * members) return;
  table_.resize(std::bit_ceil(3 * members));
  std::ranges::fill(table_.span(), kNoGroup);
}

std::span<const SortKey> Grouping::sort(bool isSteady, const Kernels& kernels) {
  const std::span order(groupOrder_.data(), std::exchange(groupCount_, 0));
  const std::span members(members_.data(), std::exchange(memberCount_, 0));
  SortKey* const keys = keys_.data();
  Group* const groups = groups_.data();
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    table_[groups[i].slot] = kNoGroup;
    (isSteady ? keys : order.data())[i] = sortKey(wordOf(groups[i].name), i);
  }
  if (isSteady) sortKeys({keys, order.size()}, order.data(), kernels);

  std::uint32_t start = 0;
  for (const SortKey group : order) start += std::exchange(groups[indexOf(group)].end, start);
  for (std::uint32_t i = 0; i < members.size(); ++i) keys[groups[members[i].group].end++] = sortKey(members[i].rank, i);
  start = 0;
  for (const SortKey group : order) {
    const std::uint32_t end = groups[indexOf(group)].end;
    sortKeys({keys + start, end - start}, sorted_.from(start), kernels);
    start = end;
  }
  std::fill_n(sorted_.from(start), kOverread, 0);
  return order;
}

}  // namespace motes::draw
