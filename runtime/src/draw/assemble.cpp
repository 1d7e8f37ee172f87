// From the tasks' records to ordered batches.
#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>

#include "draw/list_data.h"

namespace motes::draw {
namespace {

using Kind = DrawBatch::Kind;

/// So many are sorted in the time that a RadixSort takes to clear and sum its counts.
constexpr std::size_t kFewItems = 256;

/// Moves a task's records down over the room that culling left, and gives their new index.
template <class Record>
std::uint32_t closeUp(Buffer<Record>& records, const Task& task, std::uint32_t index) {
  const Record* first = records.from(task.firstRecord);
  if (index != task.firstRecord) std::copy(first, first + task.records, records.from(index));
  return index;
}

class Assembler {
 public:
  explicit Assembler(DrawListData& list) : list_(list), work_(list.work) {}

  void run() {
    const std::span<const Source> sources = work_.sources;
    for (auto first = sources.begin(); first != sources.end();) {
      const std::span pass(first, std::ranges::upper_bound(sources, first->pass, {}, &Source::pass));
      first += std::ssize(pass);
      addDeviceSources(pass[0].pass - 1);
      slice_ = pass[0].pass > 0 ? static_cast<std::uint32_t>(list_.dividers.size()) : 0;
      if (pass[0].isSorted) {
        addSorted(pass);
        continue;
      }
      for (const Source& source : pass) {
        for (const Task& task : work_.tasksOf(source)) addBatch(source.material, task.firstRecordInList, task.records);
      }
    }
    addDeviceSources(std::numeric_limits<int>::max());
  }

 private:
  /// Equal keys keep their order here too.
  std::span<SortItem> sortFewByDepth(std::span<const Source> pass, DepthScale scale) {
    std::array<SortKey, kFewItems + kOverread> keys, sortedKeys;
    std::array<SortItem, kFewItems> items;
    std::uint32_t count = 0;
    for (const Source& source : pass) {
      for (const Task& task : work_.tasksOf(source)) {
        for (const SortItem item : itemsOf(task)) {
          items[count] = {scale.keyOf(std::bit_cast<float>(item.key)), item.record};
          keys[count] = sortKey(items[count].key, count);
          ++count;
        }
      }
    }
    sortKeys({keys.data(), count}, sortedKeys.data(), *work_.kernels);
    const std::span sorted = roomOf(pass, count);
    for (std::uint32_t i = 0; i < count; ++i) sorted[i] = items[indexOf(sortedKeys[i])];
    return sorted;
  }

  /// A pass's tasks lie side by side, and their room is still in the cache.
  std::span<SortItem> roomOf(std::span<const Source> pass, std::size_t count) {
    return {work_.items.from(work_.tasksOf(pass[0])[0].firstItem), count};
  }

  std::span<SortItem> sortByDepth(std::span<const Source> pass, DepthScale scale) {
    RadixSort sort;
    for (const Source& source : pass) {
      for (const Task& task : work_.tasksOf(source)) {
        for (SortItem& item : itemsOf(task)) sort.count(item.key = scale.keyOf(std::bit_cast<float>(item.key)));
      }
    }
    sort.start(work_.sortScratch);
    for (const Source& source : pass) {
      for (const Task& task : work_.tasksOf(source)) sort.add(itemsOf(task));
    }
    const std::span sorted = roomOf(pass, work_.sortScratch.size());
    sort.finish(sorted.data());
    return sorted;
  }

  void addSorted(std::span<const Source> pass) {
    DepthSpan depths, ties;
    std::size_t count = 0;
    for (const Source& source : pass) {
      for (const Task& task : work_.tasksOf(source)) {
        depths.add(task.depths);
        ties.add(task.ties);
        count += task.items;
      }
    }
    if (depths.isEmpty()) return;

    const DepthScale scale(depths.nearest, depths.farthest);
    std::span<SortItem> items = count <= kFewItems ? sortFewByDepth(pass, scale) : sortByDepth(pass, scale);
    if (!ties.isEmpty()) {
      orderTies({std::ranges::lower_bound(items, scale.keyOf(ties.farthest), {}, &SortItem::key),
                 std::ranges::upper_bound(items, scale.keyOf(ties.nearest), {}, &SortItem::key)},
                work_);
    }

    const auto addBehind = [&](float depth) {
      const auto isBehind = [&](SortItem item) {
        return depth < depths.nearest || (depth <= depths.farthest && item.key <= scale.keyOf(depth));
      };
      const auto behind = static_cast<std::size_t>(std::ranges::partition_point(items, isBehind) - items.begin());
      addInOrder(pass, items.first(behind));
      items = items.subspan(behind);
    };
    const auto addDeviceSlice = [&] {
      for (const DeviceSource* next; (next = list_.device.next(pass[0].pass)) && next->slice <= slice_;) {
        addBehind(next->depth);
        addDeviceSource();
      }
    };
    for (const float divider : pass[0].pass == 0 ? std::span(list_.dividers) : std::span<float>()) {
      addDeviceSlice();
      addBehind(divider);
      ++slice_;
    }
    addDeviceSlice();
    addInOrder(pass, items);
  }

  void addDeviceSource() {
    list_.device.placeNext(static_cast<std::uint32_t>(list_.batches.size()));
    lastOfKind_ = {};
  }

  void addDeviceSources(int lastPass) {
    while (list_.device.next(lastPass)) addDeviceSource();
  }

  void addInOrder(std::span<const Source> pass, std::span<const SortItem> items) {
    const auto joinsFirst = [&](const Source& source) {
      return !source.isMesh() && canShareBatch(source.renderer->material, pass[0].renderer->material);
    };
    if (!items.empty() && std::ranges::all_of(pass, joinsFirst)) {
      DrawBatch* batch =
          addBatch(pass[0].material, queueSprites(items), static_cast<std::uint32_t>(items.size()), true);
      for (const Source& source : pass) batch->hasDetail = batch->hasDetail || source.renderer->material.hasDetail;
      return;
    }
    // Each stretch of one material joins a batch as a whole.
    while (!items.empty()) {
      const float material = materialOf(items[0]);
      const auto end = std::ranges::find_if(items, [&](SortItem item) { return materialOf(item) != material; });
      const std::span stretch(items.begin(), end);
      addBatch(static_cast<std::uint32_t>(material),
               (stretch[0].record & kMeshBit) == 0 ? queueSprites(stretch) : queueMeshes(stretch),
               static_cast<std::uint32_t>(stretch.size()));
      items = items.subspan(stretch.size());
    }
  }

  [[nodiscard]] float materialOf(SortItem item) const {
    const std::uint32_t index = item.record & kIndexBits;
    return (item.record & kMeshBit) == 0 ? work_.staged.sprites[index].material : work_.staged.meshes[index].material;
  }

  [[nodiscard]] std::span<SortItem> itemsOf(const Task& task) const {
    return {work_.items.from(task.firstItem), task.items};
  }

  /// Gives the index in the list that the first will have.
  std::uint32_t queueSprites(std::span<const SortItem> items) {
    const std::size_t first = work_.spriteOrder.grow(items.size());
    std::ranges::transform(items, work_.spriteOrder.from(first), &SortItem::record);
    return static_cast<std::uint32_t>(list_.sprites.size() + first);
  }

  std::uint32_t queueMeshes(std::span<const SortItem> items) {
    const std::size_t first = work_.meshOrder.grow(items.size());
    std::ranges::transform(items, work_.meshOrder.from(first), [](SortItem item) { return item.record & kIndexBits; });
    return static_cast<std::uint32_t>(list_.meshes.size() + first);
  }

  /// Extends the last batch of the kind if it can, and gives the batch. `isMixture` says that other materials are
  /// among the records.
  DrawBatch* addBatch(std::uint32_t materialIndex, std::uint32_t first, std::uint32_t count, bool isMixture = false) {
    if (count == 0) return nullptr;
    const Material& material = *list_.materials[materialIndex];
    const Kind kind = material.mesh.empty() ? Kind::Sprites : Kind::Meshes;
    const bool isAdditive = material.blend == Blend::Additive && !isMixture;
    std::pmr::vector<DrawBatch>& batches = list_.batches;
    std::optional<std::size_t>& last = lastOfKind_[static_cast<std::size_t>(kind)];
    // Light adds up in any order, so additive records may jump back over additive batches.
    const bool reaches = last && (*last + 1 == batches.size() || (isAdditive && *last >= lastNotAdditive_));
    if (!reaches || batches[*last].slice != slice_ || batches[*last].first + batches[*last].count != first ||
        !canShareBatch(material, *list_.materials[batches[*last].material])) {
      last = batches.size();
      batches.push_back({.kind = kind, .material = materialIndex, .first = first, .slice = slice_});
    }
    if (!isAdditive) lastNotAdditive_ = *last;
    DrawBatch& batch = batches[*last];
    batch.count += count;
    batch.hasDetail = batch.hasDetail || material.hasDetail;
    return &batch;
  }

  DrawListData& list_;
  Work& work_;
  std::uint32_t slice_ = 0;
  std::array<std::optional<std::size_t>, 2> lastOfKind_{};
  std::size_t lastNotAdditive_ = 0;
};

}  // namespace

bool canShareBatch(const Material& a, const Material& b) {
  if (&a == &b) return true;
  if (a.geometry != Geometry::Plain || b.geometry != Geometry::Plain) return false;
  const auto state = [](Blend blend) {
    return blend == Blend::Additive || blend == Blend::Mixed ? Blend::Alpha : blend;
  };
  return a.mesh.empty() && b.mesh.empty() && state(a.blend) == state(b.blend) && a.depthTest == b.depthTest &&
         a.shader == b.shader && a.blendsInGamma == b.blendsInGamma;
}

void closeGaps(DrawListData& list) {
  std::uint32_t sprites = 0, meshes = 0, lights = 0;
  for (const Source& source : list.work.sources) {
    if (source.isSorted || source.isStrip()) continue;
    for (Task& task : list.work.tasksOf(source)) {
      if (source.renderer->kind == CompiledRenderer::Kind::Light) {
        closeUp(list.lights, task, lights);
        lights += std::exchange(task.records, 0);
      } else if (source.isMesh()) {
        if (source.isRing()) closeUp(list.ringShapes, task, meshes);
        task.firstRecordInList = closeUp(list.meshes, task, std::exchange(meshes, meshes + task.records));
      } else {
        if (source.renderer->material.hasDetail) closeUp(list.details, task, sprites);
        task.firstRecordInList = closeUp(list.sprites, task, std::exchange(sprites, sprites + task.records));
      }
    }
  }
  list.sprites.resize(sprites);
  list.meshes.resize(meshes);
  list.lights.resize(lights);
}

void assemble(DrawListData& list) { Assembler(list).run(); }

}  // namespace motes::draw
