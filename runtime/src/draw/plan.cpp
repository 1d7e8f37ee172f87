// Cutting an extraction into tasks.
#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "base/prefetch.h"
#include "device/placement.h"
#include "draw/list_data.h"

namespace motes::draw {
namespace {

void writeBaseIndex(const Instance& instance, const EmitterState& emitter, const BaseIndex& base) {
  const ParticleStore& store = emitter.live.size() > 0 ? emitter.live : emitter.preview;
  if (store.size() > 0) instance.uniforms[base.slot] = store.at(0, base.stream);
}

using Kind = CompiledRenderer::Kind;

/// Small enough to share out evenly, and large enough that loading a program costs little.
constexpr std::uint32_t kTaskParticles = 4096;
/// Control points are read several times, so they should stay in the cache.
constexpr std::uint32_t kTaskControlPoints = 1024;
constexpr std::size_t kFetchedAhead = 8;

int passOf(const CompiledRenderer& renderer) {
  if (renderer.material.geometry == Geometry::Liquid) return kLiquidPass;
  if (renderer.material.geometry == Geometry::Decal && renderer.material.blend != Blend::Distort)
    return kDecalPass + renderer.layer;
  if (renderer.material.blend == Blend::Opaque) return kOpaquePass;
  return renderer.material.blend == Blend::Distort ? kDistortPass : renderer.layer;
}

class TaskCutter {
 public:
  /// Strands and orders of age need the whole of an instance in one task.
  TaskCutter(Work& work, const Source& source)
      : work_(work),
        limit_(source.isStrip() ? kTaskControlPoints : kTaskParticles),
        splits_(!source.isStrip() && source.renderer->order == CompiledRenderer::Order::Depth) {
    start();
  }

  /// `program` is the one for these particles at a step.
  [[gnu::always_inline]] void add(Instance& instance, const EmitterState& emitter, std::size_t program) {
    if (emitter.live.size() > 0)
      add(instance, emitter.live, program + (instance.uniforms[uniforms::kAhead] > 0 ? 1 : 0));
    if (emitter.hasPreview && emitter.preview.size() > 0) add(instance, emitter.preview, program);
  }
  void cutIfFull() {
    if (task_.particles >= limit_) cut();
  }
  void cut() {
    for (std::size_t i = 0; i < kPrograms; ++i) task_.endRange[i] = work_.ranges[i].size();
    if (task_.particles > 0) work_.tasks.push_back(task_);
    start();
  }

 private:
  void start() {
    task_ = {};
    for (std::size_t i = 0; i < kPrograms; ++i) task_.firstRange[i] = work_.ranges[i].size();
  }

  [[gnu::always_inline]] void add(Instance& instance, const ParticleStore& store, std::size_t program) {
    constexpr std::uint32_t kChunks = kTaskParticles / kChunkLanes;
    std::uint32_t first = 0;
    for (; splits_ && store.chunkCount() - first > kChunks; first += kChunks) {
      work_.ranges[program].add({&instance, &store, first, first + kChunks});
      task_.particles += kTaskParticles;
      cut();
    }
    work_.ranges[program].add({&instance, &store, first, store.chunkCount()});
    task_.particles += store.size() - first * kChunkLanes;
  }

  Work& work_;
  std::uint32_t limit_;
  bool splits_;
  Task task_;
};

/// Whether the picture depends on the order within a pass.
bool needsSorting(std::span<const Source> pass, bool hasDividers) {
  if (pass[0].pass == kOpaquePass || pass[0].pass == kDistortPass || pass[0].pass == kLiquidPass) return false;
  if (pass[0].pass == 0 && hasDividers) return true;
  const Blend blend = pass[0].renderer->material.blend;
  const auto differs = [blend](const Source& source) { return source.renderer->material.blend != blend; };
  return blend == Blend::Alpha || blend == Blend::Mixed || std::ranges::any_of(pass, differs);
}

void orderSources(std::span<Source> sources, bool hasDividers) {
  std::ranges::sort(sources, {}, [](const Source& source) { return std::pair(source.pass, source.firstTask); });
  for (auto first = sources.begin(); first != sources.end();) {
    const std::span pass(first, std::ranges::upper_bound(sources, first->pass, {}, &Source::pass));
    first += std::ssize(pass);
    const bool isSorted = needsSorting(pass, hasDividers);
    for (Source& source : pass) source.isSorted = isSorted;
    if (isSorted) continue;
    // Sources that can share a draw call become neighbours.
    std::ranges::sort(pass, {}, [](const Source& source) {
      const Material& material = source.renderer->material;
      return std::tuple(source.isStrip(), source.isMesh(), std::string_view(material.shader), material.depthTest,
                        source.firstTask);
    });
  }
}

/// One renderer of an emitter. `index` is its index among all of the effect's.
struct EmitterRenderer {
  const CompiledRenderer& renderer;
  std::uint32_t emitter, index;
  bool castsRays;
};

/// For the instances that are drawn at that scale or, with none, for them all. A `variant` narrows those to some that
/// share a copy of the material.
void planSource(const EmitterRenderer& drawn, std::optional<float> scale,
                std::span<const MaterialVariants::Member> variant, DrawListData& list) {
  Work& work = list.work;
  const CompiledRenderer& renderer = drawn.renderer;
  const bool isLight = renderer.kind == Kind::Light;
  const float lengthScale = scale ? *scale * renderer.linkScale : 1;
  if (!variant.empty()) {
    Material& copy = list.scaledMaterials.copyAt(renderer.material, lengthScale);
    work.variants.apply(*renderer.variation, *work.instances[variant[0].index], copy);
    list.materials.push_back(&copy);
  } else if (!isLight) {
    const Material* material = list.scaledMaterials.at(renderer.material, lengthScale);
    if (list.materials.empty() || list.materials.back() != material) list.materials.push_back(material);
  }
  Source source{.renderer = &renderer,
                .material = isLight ? 0 : static_cast<std::uint32_t>(list.materials.size() - 1),
                .pass = isLight ? kOpaquePass : passOf(renderer),
                .firstTask = work.tasks.size(),
                .endTask = 0,
                .scale = lengthScale,
                .castsRays = drawn.castsRays};
  TaskCutter cutter(work, source);
  // Copies, which the compiler knows that no store can change.
  const std::span<Instance* const> instances = work.instances;
  const std::uint32_t emitter = drawn.emitter, materialSlot = renderer.materialSlot;
  const auto material = static_cast<float>(source.material);
  for (std::size_t next = 0; next < (variant.empty() ? instances.size() : variant.size()); ++next) {
    const std::size_t i = variant.empty() ? next : variant[next].index;
    if (i + 2 * kFetchedAhead < instances.size()) {
      prefetch(&instances[i + 2 * kFetchedAhead]->emitters);
      const Instance& coming = *instances[i + kFetchedAhead];
      prefetch(coming.emitters + emitter);
      prefetch(coming.uniforms + materialSlot);
    }
    if (scale && work.scales.of(i) != *scale) continue;
    Instance* instance = instances[i];
    const EmitterState& state = instance->emitters[emitter];
    if (state.muted || state.unseen || instance->life.unseen) continue;
    // It seldom changes, and a line that is only read needn't go back to memory.
    if (!isLight && instance->uniforms[materialSlot] != material) instance->uniforms[materialSlot] = material;
    if (state.onDevice) {
      list.device.add(*instance, drawn.emitter, drawn.index, source);
      continue;
    }
    if (renderer.baseIndex) writeBaseIndex(*instance, state, *renderer.baseIndex);
    cutter.add(*instance, state, 0);
    if (renderer.kind == Kind::Trail) cutter.add(*instance, instance->emitters[renderer.pointEmitter], 2);
    cutter.cutIfFull();
  }
  cutter.cut();
  source.endTask = work.tasks.size();
  if (source.endTask > source.firstTask) work.sources.push_back(source);
}

void planSource(const EmitterRenderer& drawn, std::optional<float> scale, DrawListData& list) {
  if (!drawn.renderer.variation) return planSource(drawn, scale, {}, list);
  using Member = MaterialVariants::Member;
  const auto hasScale = [&](const Member& member) { return !scale || list.work.scales.of(member.index) == *scale; };
  for (std::span rest = list.work.variants.group(*drawn.renderer.variation, list.work.instances); !rest.empty();) {
    const std::span variant(rest.begin(), std::ranges::upper_bound(rest, rest[0].key, {}, &Member::key));
    if (std::ranges::any_of(variant, hasScale)) planSource(drawn, scale, variant, list);
    rest = rest.subspan(variant.size());
  }
}

/// Adds room for all that a task could write, and gives where it starts.
template <class Record>
std::uint32_t take(Buffer<Record>& records, const Task& task) {
  const std::size_t each = task.source->isStrip() ? RibbonBuilder::roomForControlPoint(*task.source->renderer) : 1;
  return static_cast<std::uint32_t>(records.grow(task.particles * each));
}

}  // namespace

void planEffect(const CompiledEffect& effect, DrawListData& list) {
  Work& work = list.work;
  for (Instance* instance : work.instances) {
    if (instance->device) list.device.instances.push_back(instance);
  }
  bool isClassified = false;
  std::uint32_t renderers = 0;
  for (std::uint32_t emitter = 0; emitter < effect.emitters.size(); ++emitter) {
    for (const CompiledRenderer& renderer : effect.emitters[emitter].renderers) {
      const EmitterRenderer drawn{
          renderer, emitter, renderers++,
          effect.castsRays && casts(renderer.program.betweenSteps.source, CastTarget::GameWorld)};
      if (!hasLengths(renderer)) {
        planSource(drawn, std::nullopt, list);
        continue;
      }
      if (!std::exchange(isClassified, true)) work.scales.classify(work.instances);
      for (const float scale : work.scales.distinct()) planSource(drawn, scale, list);
    }
  }
}

void takeRoom(Task& task, DrawListData& list) {
  const Source& source = *task.source;
  const CompiledRenderer& renderer = *source.renderer;
  Records& records = list.recordsOf(source);
  task.firstRecord = renderer.kind == Kind::Light ? take(list.lights, task)
                     : source.isMesh()            ? take(records.meshes, task)
                                                  : take(records.sprites, task);
  if (source.isStrip()) task.firstPoint = take(list.pointsOfTasks(), task);
  if (renderer.material.hasDetail) records.details.resize(records.sprites.size());
  if (source.isRing()) records.ringShapes.resize(records.meshes.size());
}

void returnRoom(const Task& task, DrawListData& list) {
  const Source& source = *task.source;
  Records& records = list.recordsOf(source);
  const std::size_t end = task.firstRecord + task.records;
  source.renderer->kind == Kind::Light ? list.lights.resize(end)
  : source.isMesh()                    ? records.meshes.resize(end)
                                       : records.sprites.resize(end);
  if (source.isStrip()) list.pointsOfTasks().resize(task.firstPoint + task.points);
}

void layOut(DrawListData& list) {
  Work& work = list.work;
  orderSources(work.sources, !list.dividers.empty());
  orderDeviceSources(list);
  for (const Source& source : work.sources) {
    for (Task& task : work.tasksOf(source)) {
      task.source = &source;
      takeRoom(task, list);
      if (!source.isSorted) continue;
      task.firstItem = take(work.items, task);
      work.items.grow(kOverread);
    }
  }
  work.outgrowsCache = list.sprites.span().size_bytes() > kLargestCached;
  // Emptied first, so that growing copies nothing.
  work.spriteBirths.clear();
  work.meshBirths.clear();
  work.spriteBirths.grow(work.staged.sprites.size());
  work.meshBirths.grow(work.staged.meshes.size());
}

}  // namespace motes::draw
