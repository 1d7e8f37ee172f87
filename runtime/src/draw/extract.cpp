#include "draw/extract.h"

#include <algorithm>

#include "base/internal.h"
#include "draw/extent.h"
#include "draw/list_data.h"
#include "world/device_link.h"

namespace motes {
namespace {

using namespace draw;

/// Fewer records than this are done before another thread could wake.
constexpr std::size_t kWorthSharing = 6000;

template <class Job>
void share(const Jobs& jobs, std::size_t count, std::size_t records, Job job) {
  if (records >= kWorthSharing) return jobs.forEach(count, job);
  for (std::size_t i = 0; i < count; ++i) job(0, i);
}

void clear(Records& records) {
  records.sprites.clear();
  records.details.clear();
  records.ribbonPoints.clear();
  records.meshes.clear();
  records.ringShapes.clear();
}

void reset(DrawListData& list, const Camera& camera) {
  list.camera = draw::lookingDownMinusZ(camera);
  list.owners.clear();
  list.materials.clear();
  list.scaledMaterials.clear();
  list.batches.clear();
  list.lights.clear();
  list.device.clear();
  list.grids = {};
  clear(list);
  Work& work = list.work;
  clear(work.staged);
  for (auto& ranges : work.ranges) ranges.clear();
  work.sources.clear();
  work.tasks.clear();
  work.items.clear();
  work.spriteOrder.clear();
  work.meshOrder.clear();
}

/// Moves a task's ribbon points into the list, and points its segments at them. Unsorted segments go along.
void copyBands(const Task& task, DrawListData& list) {
  if (task.points == 0) return;
  const Records& staged = list.work.staged;
  std::copy_n(staged.ribbonPoints.from(task.firstPoint), task.points, list.ribbonPoints.from(task.firstPointInList));
  const std::span segments(staged.sprites.from(task.firstRecord), task.records);
  Sprite* to = task.source->isSorted ? segments.data() : list.sprites.from(task.firstRecordInList);
  const auto shift = static_cast<float>(task.firstPointInList);
  for (const Sprite& segment : segments) {
    *to = segment;
    to++->frame += shift;
  }
}

void copyStaged(const Jobs& jobs, DrawListData& list) {
  const Work& work = list.work;
  const std::size_t count = work.spriteOrder.size(), first = list.sprites.grow(count);
  const bool hasDetails = list.details.size() + work.staged.details.size() > 0;
  if (hasDetails) list.details.resize(list.sprites.size());
  share(jobs, (count + kCopiesInTask - 1) / kCopiesInTask, count, [&](int, std::size_t task) {
    const std::size_t start = task * kCopiesInTask;
    work.kernels->copySprites(
        work.spriteOrder.span().subspan(start, std::min(kCopiesInTask, count - start)),
        {work.staged.sprites.data(), work.staged.details.data()},
        {list.sprites.from(first + start), hasDetails ? list.details.from(first + start) : nullptr});
  });
  std::size_t mesh = list.meshes.grow(work.meshOrder.size());
  if (list.ringShapes.size() + work.staged.ringShapes.size() > 0) list.ringShapes.resize(list.meshes.size());
  for (const std::uint32_t record : work.meshOrder.span()) {
    if (record < work.staged.ringShapes.size()) list.ringShapes[mesh] = work.staged.ringShapes[record];
    list.meshes[mesh++] = work.staged.meshes[record];
  }
}

void prepareWorkers(int threads, Work& work) {
  std::uint32_t controlPoints = 0, grouped = 0;
  int smoothing = 0;
  for (const Task& task : work.tasks) {
    const CompiledRenderer& renderer = *task.source->renderer;
    if (task.source->isStrip()) controlPoints = std::max(controlPoints, task.particles);
    if (renderer.order != CompiledRenderer::Order::Depth) grouped = std::max(grouped, task.particles);
    smoothing = std::max(smoothing, renderer.smoothing);
  }
  while (std::ssize(work.workers) < threads) work.workers.emplace_back(work.memory);
  for (WorkerScratch& worker : work.workers) {
    worker.grouping.reserve(std::max(controlPoints, grouped));
    worker.items.resize(grouped);
    worker.ribbonBuilder.reserve(controlPoints, smoothing);
  }
}

void run(WorldState& world, int worker, Task& task, DrawListData& list) {
  runTask(task, world.dispatcher.interpreter(worker), list.work.workers[worker], list);
}

void runAtOnce(WorldState& world, DrawListData& list) {
  const std::span<Task> tasks = list.work.tasks;
  // The game's ray casts are never called from a job.
  for (Task& task : tasks) {
    if (task.source->castsRays) run(world, 0, task, list);
  }
  world.jobs.forEach(tasks.size(), [&](int worker, std::size_t i) {
    if (!tasks[i].source->castsRays) run(world, worker, tasks[i], list);
  });
  closeGaps(list);
  for (const Source& source : list.work.sources) {
    if (!source.isStrip()) continue;
    for (Task& task : list.work.tasksOf(source)) {
      task.firstPointInList = static_cast<std::uint32_t>(list.ribbonPoints.grow(task.points));
      if (!source.isSorted) task.firstRecordInList = static_cast<std::uint32_t>(list.sprites.grow(task.records));
    }
  }
  share(world.jobs, tasks.size(), list.ribbonPoints.size(), [&](int, std::size_t i) { copyBands(tasks[i], list); });
}

/// Gives the same list with nothing to move. The room that was laid out is taken again, as it is needed.
void runInTurn(WorldState& world, DrawListData& list) {
  clear(list);
  clear(list.work.staged);
  list.lights.clear();
  const auto runAll = [&](bool strips) {
    for (const Source& source : list.work.sources) {
      if (source.isStrip() != strips) continue;
      for (Task& task : list.work.tasksOf(source)) {
        takeRoom(task, list);
        task.firstRecordInList = task.firstRecord;
        run(world, 0, task, list);
        returnRoom(task, list);
      }
    }
  };
  runAll(false);
  closeGaps(list);
  runAll(true);
}

void fill(WorldState& world, DrawListData& list) {
  Work& work = list.work;
  std::size_t particles = 0;
  for (const Source& source : work.sources) {
    for (const Task& task : work.tasksOf(source)) particles += source.castsRays ? 0 : task.particles;
  }
  work.kernels = &kernelsFor(world.kernels.target);
  work.isShared = world.jobs.threads() > 1 && particles >= kWorthSharing;
  layOut(list);
  prepareWorkers(world.jobs.threads(), work);
  work.isShared ? runAtOnce(world, list) : runInTurn(world, list);
  assemble(list);
  copyStaged(world.jobs, list);
}

void fillFromWorld(WorldState& world, const Camera& camera, DrawListData& data) {
  const Frustum frustum(draw::lookingDownMinusZ(camera));
  world.sleep.cull([&](const ReachBox& box) { return frustum.sees({box.middle, box.halfSize}); });
  world.prepareToDraw();
  reset(data, camera);
  std::pmr::vector<Instance*>& instances = data.work.instances;
  for (const EffectBatch& batch : world.instances.batches()) {
    instances.clear();
    // The materials of what is out of view are listed too, so that a renderer loads their textures in time.
    const bool texturesVary = batch.effect && std::ranges::any_of(batch.effect->parameters, [](const auto& each) {
                                return each.fallback.type == ParameterValue::Type::Texture;
                              });
    for (const Handle member : batch.members) {
      Instance* instance = world.instances.find(member);
      if (instance && !instance->life.suspended && (!instance->life.unseen || instances.empty() || texturesVary))
        instances.push_back(instance);
    }
    if (instances.empty()) continue;
    data.owners.push_back(batch.effect);
    planEffect(*batch.effect, data);
  }
  fill(world, data);
  drawOnDevice(world, data, true);
  extractGrids(world, world.instances, std::nullopt, data);
}

void fillFromInstances(WorldState& world, const Camera& camera, std::span<const Handle> only, DrawListData& data) {
  reset(data, camera);
  std::pmr::vector<Instance*>& instances = data.work.instances;
  // Neighbours that play one effect are planned together.
  for (auto next = only.begin(); next != only.end();) {
    for (instances.clear(); next != only.end(); ++next) {
      Instance* instance = world.findAwake(*next);
      if (!instance || instance->life.suspended) continue;
      if (!instances.empty() && instance->effect != instances[0]->effect) break;
      world.prepareToDraw(*instance);
      instances.push_back(instance);
    }
    if (instances.empty()) break;
    planEffect(*data.owners.emplace_back(world.instances.findBatch(instances[0]->effect)->effect), data);
  }
  fill(world, data);
  drawOnDevice(world, data, true);
  extractGrids(world, world.instances, only, data);
}

}  // namespace

bool extractWorld(WorldState& world, const Camera& camera, std::optional<std::span<const Handle>> only,
                  DrawListData& list) {
  list.up = world.space.up;
  if (fitsInMemory([&] { only ? fillFromInstances(world, camera, *only, list) : fillFromWorld(world, camera, list); }))
    return true;
  reset(list, camera);
  return false;
}

std::optional<Bounds> boundsOfInstance(WorldState& world, Instance& instance) {
  if (instance.life.suspended) return instance.grids ? boundsOfGrids(world, instance) : std::nullopt;
  world.prepareToDraw(instance);
  DrawList& list = world.listForBounds ? *world.listForBounds : world.listForBounds.emplace(&world.memory);
  DrawListData& data = Internal::data(list);
  reset(data, {.culling = false});
  data.work.instances.assign(1, &instance);
  planEffect(*instance.effect, data);
  fill(world, data);

  Hull hull;
  if (instance.grids) hull.bounds = boundsOfGrids(world, instance).value_or(hull.bounds);
  if (instance.device && !instance.device->areBoundsRequested()) drawOnDevice(world, data, false);
  for (const DeviceSource& source : data.device.sources) {
    const auto reported = instance.device->reportedBounds(source.rendererIndex);
    if (reported.shown > 0) hull.add(Hull{reported.extents}.extent());
  }
  for (std::size_t i = 0; i < data.sprites.size(); ++i) {
    if (data.sprites[i].width != 0) hull.add(extentOfSprite(list, i));
  }
  for (const MeshInstance& mesh : list.meshes()) {
    const bool hasSize = mesh.x != Vec3{} || mesh.y != Vec3{};
    if (hasSize) hull.add(extentOf(mesh, *data.materials[static_cast<std::size_t>(mesh.material)]));
  }
  return hull.isEmpty() ? std::nullopt : std::optional(hull.bounds);
}

}  // namespace motes
