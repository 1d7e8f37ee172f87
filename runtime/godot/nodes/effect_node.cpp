#include "nodes/effect_node.h"

#include <cinttypes>
#include <cstdio>
#include <random>

#include "play/parameters.h"

namespace motes::godot {
namespace {

/// Godot's notifications.
enum : std::uint16_t {
  kPredelete = 1,
  kEnterTree = 10,
  kExitTree = 11,
  kWorld2DChanged = 36,
  kEnterWorld = 41,
  kResetInterpolation = 2001
};

bool isMirrored(const Transform& transform) { return transform.scale.x < 0; }

std::uint32_t randomSeed() {
  static std::mt19937 generator(std::random_device{}());
  return generator();
}

}  // namespace

void EffectNode::bindMembers(ClassBinder& binder, bool is2D) {
  binder.property("effect", &EffectNode::setEffect, &EffectNode::effectObject, Hint::Resource, "MotesEffect");
  binder.property("emitting", &EffectNode::setEmitting, &EffectNode::isEmitting);
  binder.property("one_shot", &EffectNode::setOneShot, &EffectNode::isOneShot);
  binder.property("free_when_finished", &EffectNode::setFreeWhenFinished, &EffectNode::freesWhenFinished);
  binder.property("speed_scale", &EffectNode::setSpeedScale, &EffectNode::speedScale, Hint::Range,
                  "0,8,0.01,or_greater");
  binder.property("preprocess", &EffectNode::setPreprocess, &EffectNode::preprocess, Hint::Range,
                  "0,10,0.01,or_greater,suffix:s");
  binder.property("use_fixed_seed", &EffectNode::setUseFixedSeed, &EffectNode::hasFixedSeed);
  binder.property("seed", &EffectNode::setSeed, &EffectNode::seed, Hint::Range, "0,4294967295,1");
  binder.property("collision_mask", &EffectNode::setCollisionMask, &EffectNode::collisionMask,
                  is2D ? Hint::Physics2D : Hint::Physics3D);
  binder.method("restart", &EffectNode::restart, {"keep_seed"}, {false});
  binder.method("teleport", &EffectNode::teleport);
  binder.method("seek", &EffectNode::seek, {"seconds"});
  binder.method("emit_particles", &EffectNode::emitParticles, {"emitter", "count"});
  binder.method("set_parameter", &EffectNode::setParameter, {"name", "value"});
  binder.method("get_parameter", &EffectNode::parameter, {"name"});
  binder.method("get_time", &EffectNode::time);
  binder.method("get_particle_count", &EffectNode::particleCount);
  binder.method("get_state_hash", &EffectNode::stateHash);
  binder.method("get_problems", &EffectNode::problems);
  binder.implement("_get_configuration_warnings", &EffectNode::problems);
  binder.signal("finished");
}

EffectNode::~EffectNode() {
  // One that has never been in the tree may be freed on any thread.
  if (isDirected_ && Director::existing()) Director::existing()->remove(*this);
  removeInstance();
}

const EffectFile& EffectNode::file() const {
  static const EffectFile none;
  return resource_ ? resource_->file() : none;
}

void EffectNode::notified(int what) {
  if (what == kEnterTree || what == kExitTree) isInTree_ = what == kEnterTree;
  if (what == kEnterTree && !std::exchange(isDirected_, true))
    Director::get().add(*this, node_.call<Object>("get_tree"_n));
  if (what == kEnterTree || what == kEnterWorld || what == kWorld2DChanged) rejoin();
  if (what == kEnterTree || what == kResetInterpolation) teleport();
  if (what == kPredelete) leave();
}

std::vector<Property> EffectNode::extraProperties() const {
  const auto owner = node_.call<Object>("get_owner"_n);
  const bool isInstanced =
      owner && (!node_.call<std::string>("get_scene_file_path"_n).empty() || owner.call<Object>("get_owner"_n));
  return inputs_.properties(file(), is2D(), isInstanced);
}

bool EffectNode::setExtra(std::string_view name, const Variant& value) {
  if (!inputs_.set(file(), name, value, pixelsPerMetre())) return false;
  if (isEditor()) node_.call("update_configuration_warnings"_n);
  return true;
}

std::optional<Variant> EffectNode::extra(std::string_view name) const {
  const std::optional<Variant> value = inputs_.get(name);
  return value ? value : defaultOfExtra(name);
}

std::optional<Variant> EffectNode::defaultOfExtra(std::string_view name) const {
  return NodeInputs::defaultOf(file(), name, pixelsPerMetre());
}

void EffectNode::removeInstance() {
  if (instance_) stage_->world().kill(std::exchange(instance_, {}));
}

void EffectNode::leave() {
  removeInstance();
  stage_.reset();
  rejoin();
}

void EffectNode::findStage() {
  const StageKey key{node_.call<Object>(is2D() ? "get_world_2d"_n : "get_world_3d"_n).id(), pixelsPerMetre(),
                     collisionMask_ != 0 && canCastRays(is2D())};
  if (!stage_ || stage_->key() != key) {
    leave();
    if (key.world != InstanceId::None) stage_ = Director::get().stageFor(key);
  }
  isStageStale_ = false;
}

void EffectNode::takeNewVersion() {
  version_ = resource_->version();
  needsAllInputs_ = true;
  if (instance_) {
    // The first node to notice takes every instance of the old version over.
    const Effect playing = stage_->world().effect(instance_);
    if (playing != effect() && (!effect() || !stage_->world().replace(playing, effect()))) removeInstance();
  }
  if (!isEditor()) return;
  node_.call("call_deferred"_n, "notify_property_list_changed");
  node_.call("call_deferred"_n, "update_configuration_warnings");
}

void EffectNode::start() {
  if (hasFixedSeed_) {
    lastSeed_ = seed_;
  } else if (!std::exchange(keepsSeed_, false) || !lastSeed_) {
    lastSeed_ = randomSeed();
  }
  const std::optional<double> prewarm = !isEmitting_ ? 0 : preprocess_ > 0 ? std::optional(preprocess_) : std::nullopt;
  instance_ = stage_->world().play(effect(), {.position = transform_.position,
                                              .rotation = transform_.rotation,
                                              .scale = transform_.scale,
                                              .seed = lastSeed_,
                                              .prewarm = prewarm,
                                              .keep = true,
                                              .backend = Backend::Cpu,
                                              .userData = collisionMask_,
                                              .stopped = !isEmitting_});
  isVisible_ = needsAllInputs_ = owesFinish_ = true;
}

bool EffectNode::synchronize(bool isNeeded) {
  if (!isInTree_ || !resource_) return false;
  if (isStageStale_) findStage();
  if (version_ != resource_->version()) takeNewVersion();
  if (!stage_ || !effect() || (!instance_ && !isEmitting_ && !isNeeded)) return false;

  World& world = stage_->world();
  const Transform last = std::exchange(transform_, readTransform());
  if (!instance_) start();
  const bool isNew = std::exchange(needsAllInputs_, false);
  inputs_.apply(file(), node_, world, instance_, isNew, pixelsPerMetre());
  // Turning to face the other way is no sweep through a scale of zero.
  if (std::exchange(jumps_, false) || isMirrored(last) != isMirrored(transform_)) {
    world.teleport(instance_, transform_);
  } else if (last != transform_) {
    world.move(instance_, transform_);
  }
  if (const bool isPaused = !node_.call<bool>("can_process"_n); isPaused != world.isPaused(instance_))
    world.setPaused(instance_, isPaused);
  if (speedScale_ != world.timeScale(instance_)) world.setTimeScale(instance_, speedScale_);
  if (const bool isVisible = node_.call<bool>("is_visible_in_tree"_n);
      std::exchange(isVisible_, isVisible) != isVisible || (isNew && !isVisible)) {
    for (int emitter = 0; emitter < std::ssize(effect().emitterNames()); ++emitter)
      world.setMuted(instance_, emitter, !isVisible);
  }
  return bool(instance_);
}

bool EffectNode::prepare() {
  // Not at once on leaving, so that a node that only changes its parent keeps its particles.
  if (!isInTree_) {
    leave();
    return isDirected_ = owesFinish_ = false;
  }
  isRevived_ = false;
  if (resource_) resource_->reloadIfSaved();
  // Nothing that can't play would ever finish.
  if (!synchronize() && freesWhenFinished_ && isEmitting_ && resource_ && !effect() && !isEditor())
    node_.call("queue_free"_n);
  // It was stopped before its first frame, or between two repeats.
  if (!instance_ && !isEmitting_ && std::exchange(owesFinish_, false))
    Director::get().queueEvent(*this, {.type = Event::Type::Finished});
  return true;
}

void EffectNode::finish() {
  removeInstance();
  // The editor goes on showing a one-shot, and must not save it as spent.
  if (isEmitting_ && (!isOneShot_ || isEditor())) return;
  isEmitting_ = owesFinish_ = false;
  if (isEditor()) return;
  if (freesWhenFinished_) node_.call("queue_free"_n);
  Object(node_).call("emit_signal"_n, "finished"_n);
}

void EffectNode::handleEvent(const Event& event) {
  if (event.instance != instance_) return;
  if (event.type == Event::Type::Finished && !isRevived_) return finish();
  if (event.type != Event::Type::Signal) return;
  Object(node_).call("emit_signal"_n, "signaled"_n, Name(event.signal), toGodot(event.position),
                     toGodot(event.velocity), toGodot(event.normal));
}

void EffectNode::setEffect(const ObjectOf<"MotesEffect">& effect) {
  if (effect.pointer() == resourceObject_.pointer()) return;
  const bool hadOne = resource_ != nullptr;
  leave();
  resourceObject_ = effect;
  resource_ = of<EffectResource>(effect);
  version_ = resource_ ? resource_->version() : 0;
  if (hadOne && file().effect()) inputs_.keepOnlyThoseOf(file(), is2D());
  node_.call("notify_property_list_changed"_n);
  node_.call("update_configuration_warnings"_n);
}

void EffectNode::setEmitting(bool isEmitting) {
  if (isEmitting && !instance_) isRevived_ = true;
  if (std::exchange(isEmitting_, isEmitting) == isEmitting || !instance_) return;
  isEmitting ? stage_->world().resume(instance_) : stage_->world().stop(instance_);
}

void EffectNode::setCollisionMask(std::uint32_t mask) {
  collisionMask_ = mask;
  if (instance_) stage_->world().setUserData(instance_, mask);
  rejoin();
}

void EffectNode::restart(bool keepsSeed) {
  removeInstance();
  isEmitting_ = owesFinish_ = isRevived_ = true;
  keepsSeed_ = keepsSeed;
}

void EffectNode::seek(double seconds) {
  if (!synchronize() || !stage_->world().seek(instance_, seconds))
    reportError("seek needs a time of 0 or more, and a node that is in the scene tree and playing an effect.");
}

void EffectNode::emitParticles(const std::string& emitter, int count) {
  const std::optional<int> index = effect().findEmitter(emitter);
  if (!index) return reportError("The effect has no emitter called \"" + emitter + "\".");
  if (count < 0 || !synchronize(true) || !stage_->world().spawn(instance_, *index, count))
    reportError("emit_particles needs a count of 0 or more, and a node that is in the scene tree.");
  isRevived_ = isRevived_ || count > 0;
}

void EffectNode::setParameter(const std::string& name, const Variant& value) {
  const std::optional<ParameterId> id = effect().findParameter(name);
  if (!id) return reportError("The effect has no parameter called \"" + name + "\".");
  if (!value.isNil() && !parameterValueOf(value, effect().parameters()[static_cast<std::size_t>(*id)].fallback.type))
    return reportError("The parameter \"" + name + "\" can't take a value of that type.");
  setExtra(std::string(NodeInputs::kParameter) + name, value);
}

Variant EffectNode::parameter(const std::string& name) const {
  return extra(std::string(NodeInputs::kParameter) + name).value_or(Variant());
}

std::size_t EffectNode::particleCount() const {
  std::size_t count = 0;
  for (int emitter = 0; instance_ && emitter < std::ssize(effect().emitterNames()); ++emitter)
    count += stage_->world().stats(instance_, emitter).alive;
  return count;
}

std::string EffectNode::stateHash() const {
  if (!instance_) return {};
  std::array<char, 17> digits{};
  static_cast<void>(std::snprintf(digits.data(), digits.size(), "%016" PRIx64, stage_->world().hash(instance_)));
  return digits.data();
}

std::vector<std::string> EffectNode::problems() const {
  if (file().path().empty()) return {"Nothing plays, since Effect is empty. Drag an effect's JSON file on to it."};
  std::vector<std::string> found = file().problems();
  for (std::string& each : inputs_.problems(file(), node_, is2D())) found.push_back(std::move(each));
  if (collisionMask_ != 0 && !canCastRays(is2D()))
    found.emplace_back("Particles can't hit bodies while physics runs on a separate thread. Clear Collision Mask.");
  return found;
}

}  // namespace motes::godot
