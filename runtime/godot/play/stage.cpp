#include "play/stage.h"

#include "motes/screen.h"

namespace motes::godot {
namespace {

WorldOptions optionsOf(const StageKey& key, RayCaster caster) {
  WorldOptions options = key.pixelsPerMetre > 0 ? screenWorld(key.pixelsPerMetre) : WorldOptions{};
  if (key.hitsBodies) options.rayCaster = std::move(caster);
  return options;
}

}  // namespace

bool canCastRays(bool is2D) {
  return !projectSetting(is2D ? "physics/2d/run_on_separate_thread" : "physics/3d/run_on_separate_thread").as<bool>();
}

Stage::Stage(const StageKey& key)
    : key_(key),
      godotWorld_(Object::withId(key.world)),
      query_(
          Object::create(key.pixelsPerMetre > 0 ? "PhysicsRayQueryParameters2D"_n : "PhysicsRayQueryParameters3D"_n)),
      world_(optionsOf(key, [this](auto rays, auto hits) { castRays(rays, hits); })) {}

void Stage::castRays(std::span<const Ray> rays, std::span<RayHit> hits) {
  const auto space = godotWorld_.call<Object>("get_direct_space_state"_n);
  const bool is2D = key_.pixelsPerMetre > 0;
  const auto toGodot = [is2D](Vec3 point) { return is2D ? Variant(Vec2{point.x, point.y}) : Variant(point); };
  const auto fromGodot = [is2D](const Variant& point) {
    return is2D ? Vec3{point.as<Vec2>().x, point.as<Vec2>().y, 0} : point.as<Vec3>();
  };
  const Variant position("position"), normal("normal");
  std::uint64_t mask = 0;
  for (std::size_t i = 0; space && i < rays.size(); ++i) {
    const Vec3 from = fromGodot(toGodot(rays[i].from)), way = fromGodot(toGodot(rays[i].to)) - from;
    if (dot(way, way) == 0) continue;
    if (std::exchange(mask, rays[i].userData) != rays[i].userData) query_.call("set_collision_mask"_n, mask);
    query_.call("set_from"_n, toGodot(rays[i].from));
    query_.call("set_to"_n, toGodot(rays[i].to));
    const auto hit = space.call<Variant>("intersect_ray"_n, query_);
    if (const Variant at = hit[position]; !at.isNil())
      hits[i] = {std::clamp(dot(fromGodot(at) - from, way) / dot(way, way), 0.F, 0.99999F), fromGodot(hit[normal])};
  }
}

void Stage::show(Handle instance, std::uint32_t layers, const Anchor& anchor) {
  auto group = std::ranges::find(groups_, layers, &LayerGroup::layers);
  if (group == groups_.end()) group = groups_.insert(group, {layers});
  group->instances.push_back(instance);
  group->anchors.push_back(anchor);
}

void Stage::paint(Graphics& graphics, const Viewports& viewports) {
  if (key_.pixelsPerMetre > 0) {
    paintCanvasNodes(world_, canvasNodes_, graphics, viewports);
    canvasNodes_.clear();
    return;
  }
  if (!painter_) painter_.emplace(graphics, godotWorld_.call<Rid>("get_scenario"_n));
  std::vector<View> views;
  std::vector<Vec3> eyes;
  for (const View& view : viewports.views()) {
    if (view.world != key_.world) continue;
    views.push_back(view);
    eyes.push_back(view.pose.origin);
  }
  world_.setViewers(eyes);
  const bool isAll = std::exchange(isWhole_, true) && groups_.size() == 1;
  for (LayerGroup& group : groups_) {
    if (!isAll) {
      std::ranges::stable_sort(group.instances, {},
                               [&](Handle instance) { return std::hash<Effect>()(world_.effect(instance)); });
    }
    painter_->paint(world_, group, views, isAll);
  }
  painter_->endFrame();
  groups_.clear();
}

}  // namespace motes::godot
