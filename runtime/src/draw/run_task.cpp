// From particles to records.
#include <algorithm>
#include <numeric>
#include <utility>

#include "draw/extent.h"
#include "draw/list_data.h"

namespace motes::draw {
namespace {

template <class Record>
constexpr std::size_t kFloats = sizeof(Record) / sizeof(float);

/// Turns it about its z, until its y points as nearly as it can at the eye.
void swingTowardsEye(MeshInstance& mesh, Vec3 toEye) {
  const Vec3 side = normalizeOr(cross(toEye, mesh.z), {});
  if (side == Vec3{}) return;
  const float mirror = dot(cross(mesh.x, mesh.y), mesh.z) < 0 ? -1 : 1;
  mesh.x = side * (length(mesh.x) * mirror);
  mesh.y = normalizeOr(cross(mesh.z, side), {}) * length(mesh.y);
}

/// A model stands on its y, where a ring stands on its -z.
void swingAboutY(MeshInstance& mesh, Vec3 toEye) {
  mesh.z = std::exchange(mesh.y, mesh.z) * -1;
  swingTowardsEye(mesh, toEye);
  mesh.y = std::exchange(mesh.z, mesh.y) * -1;
}

class TaskRunner {
 public:
  TaskRunner(Task& task, Interpreter& interpreter, WorkerScratch& scratch, DrawListData& list)
      : task_(task), interpreter_(interpreter), scratch_(scratch), list_(list) {}

  void sprites() {
    const Material& material = *list_.materials[task_.source->material];
    const bool byAge = task_.source->isSorted && renderer_.order != CompiledRenderer::Order::Depth;
    Sprite* sprites = records_.sprites.from(task_.firstRecord);
    SpriteDetail* details = material.hasDetail ? records_.details.from(task_.firstRecord) : nullptr;
    Birth* births = task_.source->isSorted ? list_.work.spriteBirths.from(task_.firstRecord) : nullptr;
    const Writes writes = list_.work.outgrowsCache && !births ? Writes::Streamed : Writes::Cached;
    const std::uint32_t flags = (details ? kDetailBit : 0) | (byAge ? 0 : kBirthBit);

    forEachBatch([&](const SourcedBatch& batch) {
      const std::uint32_t first = task_.records;
      // Only a page's chunks are sure to be full. Records from others overlap, which is slow round the cache.
      const std::uint32_t count = pack(0, sprites + first, batch.page.streams ? writes : Writes::Cached);
      if (details) pack(kFloats<Sprite>, details + first);
      if (births) pack(kFloats<Sprite> + (details ? kFloats<SpriteDetail> : 0), births + first);

      const auto extent = [&](std::uint32_t i) {
        return extentOf(sprites[i], details ? details + i : nullptr, material);
      };
      const LaneCounts kept = cull(batch, count, sprites, extent, details, births);
      if (!births) return;
      addItems({interpreter_.row(0), interpreter_.row(1), interpreter_.row(2),
                interpreter_.row(offsetof(Sprite, width) / sizeof(float)), std::span(kept).first(batch.size),
                (task_.firstRecord + first) | flags});
    });
    if (writes == Writes::Streamed) interpreter_.finishStreaming();
    if (byAge) orderByAge();
  }

  void meshes() {
    MeshInstance* meshes = records_.meshes.from(task_.firstRecord);
    Birth* births = task_.source->isSorted ? list_.work.meshBirths.from(task_.firstRecord) : nullptr;
    RingShape* rings = task_.source->isRing() ? records_.ringShapes.from(task_.firstRecord) : nullptr;
    const bool swings = renderer_.material.facing == Facing::Axis;
    const Matrix& view = list_.camera.view;
    const Vec3 pivot = renderer_.pivot;
    const bool isOrthographic = list_.camera.isOrthographic();
    const Vec3 eye = !swings ? Vec3{} : isOrthographic ? list_.camera.forward() * -1 : list_.camera.position();
    forEachBatch([&](const SourcedBatch& batch) {
      const std::uint32_t first = task_.records;
      const std::uint32_t count = pack(0, meshes + first);
      for (MeshInstance& mesh : std::span(meshes + first, count)) {
        if (renderer_.facesCamera) {
          for (Vec3* axis : {&mesh.x, &mesh.y, &mesh.z}) *axis = unrotate(view, *axis);
        }
        if (swings) (rings ? swingTowardsEye : swingAboutY)(mesh, isOrthographic ? eye : eye - mesh.position);
        if (pivot != Vec3{}) mesh.position = mesh.position - Axes{mesh.x, mesh.y, mesh.z}(pivot);
      }
      if (rings) pack(kFloats<MeshInstance>, rings + first);
      if (births) pack(kFloats<MeshInstance> + (rings ? kFloats<RingShape> : 0), births + first);
      cull(
          batch, count, meshes,
          [&](std::uint32_t i) { return extentOf(meshes[i], *list_.materials[task_.source->material]); }, rings,
          births);
      if (births) addItems(meshes, first, kMeshBit | kBirthBit);
    });
  }

  void strips() {
    ControlPoint* next = scratch_.ribbonBuilder.controlPoints();
    forEachBatch([&](const SourcedBatch&) {
      const std::span added(next, pack(0, next));
      RibbonBuilder::addToStrands(added, renderer_, scratch_.grouping);
      next += added.size();
    });
    const Source& source = *task_.source;
    RibbonPoint* const points = list_.pointsOfTasks().from(task_.firstPoint);
    Sprite* const segments = records_.sprites.from(task_.firstRecord);
    BandOutput output{points, segments, static_cast<float>(list_.work.isShared ? 0 : task_.firstPoint)};
    scratch_.ribbonBuilder.build(
        scratch_.grouping,
        {renderer_, list_.camera, static_cast<float>(source.material), source.scale, source.isSorted},
        *list_.work.kernels, output);
    task_.records = static_cast<std::uint32_t>(output.segment - segments);
    task_.points = static_cast<std::uint32_t>(output.point - points);
    if (source.isSorted) addItems(segments, 0, 0);
  }

  void lights() {
    Light* lights = list_.lights.from(task_.firstRecord);
    forEachBatch([&](const SourcedBatch&) {
      Light* first = lights + task_.records;
      for (const Light& light : std::span(first, pack(0, first))) {
        const float radius = light.radius;
        if (radius > 0 && frustum_.sees({light.position, {radius, radius, radius}})) lights[task_.records++] = light;
      }
    });
  }

 private:
  template <class Visit>
  void forEachBatch(Visit visit) {
    const std::array<const Executable*, kPrograms> programs{&renderer_.program.atStep, &renderer_.program.betweenSteps,
                                                            &renderer_.pointProgram.atStep,
                                                            &renderer_.pointProgram.betweenSteps};
    for (std::size_t i = 0; i < kPrograms; ++i) {
      const auto ranges =
          list_.work.ranges[i].span().subspan(task_.firstRange[i], task_.endRange[i] - task_.firstRange[i]);
      motes::forEachBatch(interpreter_, *programs[i], ranges, visit);
    }
  }

  /// Writes the batch's records, and gives their count.
  template <class Record>
  std::uint32_t pack(std::size_t firstOutput, Record* records, Writes writes = Writes::Cached) const {
    auto* floats = reinterpret_cast<float*>(records);
    return static_cast<std::uint32_t>((interpreter_.pack(firstOutput, kFloats<Record>, floats, writes) - floats) /
                                      kFloats<Record>);
  }

  /// Keeps or drops each instance's part of a batch as a whole. For one in view, its first particle usually settles it.
  /// Gives the counts of the chunks, with 0 for those that were dropped.
  template <class Record, class ExtentOf, class... Parallel>
  LaneCounts cull(const SourcedBatch& batch, std::uint32_t count, Record* records, ExtentOf extentAt,
                  Parallel*... parallel) {
    const auto isSeen = [&](int firstChunk, std::uint32_t first, std::uint32_t end) {
      // Asked of the interpreter, since the record may not be in the cache.
      if (frustum_.contains(interpreter_.outputVector(0, firstChunk * kChunkLanes))) return true;
      Hull hull;
      for (std::uint32_t i = first; i < end; ++i) hull.add(extentAt(i));
      return frustum_.sees(hull.extent());
    };
    if (!list_.camera.culling || (!batch.isMixed() && frustum_.contains(interpreter_.outputVector(0, 0)))) {
      task_.records += count;
      return batch.counts;
    }
    LaneCounts kept = batch.counts;
    std::uint32_t first = task_.records, end = first;
    for (int chunk = 0, firstChunk = 0; chunk < batch.size; ++chunk) {
      end += batch.counts[chunk];
      if (chunk + 1 < batch.size &&
          &batch.instanceOf((chunk + 1) * kChunkLanes) == &batch.instanceOf(chunk * kChunkLanes))
        continue;
      if (isSeen(firstChunk, first, end)) {
        const auto closeGap = [&](auto* all) {
          if (all && first != task_.records) std::copy(all + first, all + end, all + task_.records);
        };
        closeGap(records);
        (closeGap(parallel), ...);
        task_.records += end - first;
      } else {
        std::fill(kept.begin() + firstChunk, kept.begin() + chunk + 1, 0);
      }
      first = end;
      firstChunk = chunk + 1;
    }
    return kept;
  }

  void addItems(const DepthRows& rows) {
    const FoundDepths found =
        list_.work.kernels->findDepths(rows, list_.camera.view, renderer_.sortBias * task_.source->scale,
                                       list_.work.items.from(task_.firstItem + task_.items));
    task_.items += found.items;
    task_.depths.add(found.all);
    if ((rows.firstRecord & kBirthBit) != 0) task_.ties.add(found.ties);
  }

  /// For the task's records from `first` on, whose positions no program has given.
  template <class Record>
  void addItems(const Record* records, std::uint32_t first, std::uint32_t flags) {
    std::array<float, kBatchLanes> x, y, z, widths;
    widths.fill(1);
    for (std::uint32_t count = 0; first < task_.records; first += count) {
      count = std::min<std::uint32_t>(task_.records - first, kBatchLanes);
      for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 position = records[first + i].position;
        x[i] = position.x, y[i] = position.y, z[i] = position.z;
      }
      const LaneCounts counts = countsOfRow(static_cast<int>(count));
      addItems({x.data(), y.data(), z.data(), widths.data(), counts, (task_.firstRecord + first) | flags});
    }
  }

  /// Gives all of an instance's sprites one depth, so that the sort keeps them in the order that they get here.
  void orderByAge() {
    const std::span items(list_.work.items.from(task_.firstItem), task_.items);
    const float sign = renderer_.order == CompiledRenderer::Order::NewestOnTop ? 1 : -1;
    const Work& work = list_.work;
    scratch_.grouping.add(task_.items, [&](std::uint32_t i) {
      const Birth& birth = work.birthOf(items[i]);
      return Grouping::Member{birth.instance, birth.rank * sign};
    });
    const SortItem* const unordered = scratch_.items.data();
    std::ranges::copy(items, scratch_.items.data());
    SortItem* next = items.data();
    scratch_.grouping.drain(true, *work.kernels, [&](std::span<const SortKey> own) {
      DepthSpan depths;
      for (const SortKey key : own) {
        const auto depth = std::bit_cast<float>(unordered[indexOf(key)].key);
        depths.add({depth, depth});
      }
      const auto middle = std::bit_cast<std::uint32_t>(std::midpoint(depths.nearest, depths.farthest));
      for (const SortKey key : own) *next++ = {middle, unordered[indexOf(key)].record};
    });
  }

  Task& task_;
  const CompiledRenderer& renderer_ = *task_.source->renderer;
  Interpreter& interpreter_;
  WorkerScratch& scratch_;
  DrawListData& list_;
  Records& records_ = list_.recordsOf(*task_.source);
  Frustum frustum_{list_.camera};
};

}  // namespace

void runTask(Task& task, Interpreter& interpreter, WorkerScratch& scratch, DrawListData& list) {
  // A copy, since neighbouring tasks share cache lines.
  Task own = task;
  TaskRunner runner(own, interpreter, scratch, list);
  switch (task.source->renderer->kind) {
    case CompiledRenderer::Kind::Sprite: runner.sprites(); break;
    case CompiledRenderer::Kind::Mesh: runner.meshes(); break;
    case CompiledRenderer::Kind::Light: runner.lights(); break;
    default: runner.strips();
  }
  task = own;
}

}  // namespace motes::draw
