// What MotesEffect3D and MotesEffect2D have in common. runtime/godot/doc describes the members that Godot sees.
#pragma once

#include "nodes/effect_resource.h"
#include "nodes/node_inputs.h"
#include "play/director.h"

namespace motes::godot {

/// The node holds what is wanted, and its instance is brought in line once a frame. So an instance starts where its
/// node is at the end of the frame, whatever the order in which a script sets things.
class EffectNode : public Extension, public Player {
 public:
  explicit EffectNode(GDExtensionObjectPtr owner) : Extension(owner), node_(self()) {}
  ~EffectNode() override;

 protected:
  /// `Vector` is the type of a position.
  template <class Vector>
  static void bindShared(ClassBinder& binder) {
    bindMembers(binder, std::is_same_v<Vector, Vec2>);
    binder.signal("signaled", {describe<StringName>("name"), describe<Vector>("position"), describe<Vector>("velocity"),
                               describe<Vector>("normal")});
  }

  /// 0 in 3D.
  [[nodiscard]] virtual float pixelsPerMetre() const = 0;
  [[nodiscard]] virtual Transform readTransform() const = 0;
  [[nodiscard]] const Object& node() const { return node_; }
  [[nodiscard]] const Effect& effect() const { return file().effect(); }
  [[nodiscard]] const Transform& transform() const { return transform_; }
  [[nodiscard]] bool isShown() const { return instance_ && isVisible_; }
  [[nodiscard]] Stage& ownStage() const { return *stage_; }
  /// Its StageKey may have changed.
  void rejoin() { isStageStale_ = true; }

  void leave() override;
  [[nodiscard]] const Stage* stage() const override { return stage_.get(); }
  [[nodiscard]] Handle instance() const override { return instance_; }

 private:
  static void bindMembers(ClassBinder& binder, bool is2D);

  void notified(int what) override;
  [[nodiscard]] std::vector<Property> extraProperties() const override;
  bool setExtra(std::string_view name, const Variant& value) override;
  [[nodiscard]] std::optional<Variant> extra(std::string_view name) const override;
  [[nodiscard]] std::optional<Variant> defaultOfExtra(std::string_view name) const override;

  bool prepare() override;
  void handleEvent(const Event& event) override;

  [[nodiscard]] const EffectFile& file() const;
  [[nodiscard]] bool is2D() const { return pixelsPerMetre() > 0; }
  [[nodiscard]] Variant toGodot(Vec3 vector) const {
    return is2D() ? Variant(Vec2{vector.x, vector.y}) : Variant(vector);
  }
  /// Gives the node an instance if it should have one, or if `isNeeded`. False if it has none.
  bool synchronize(bool isNeeded = false);
  void findStage();
  void takeNewVersion();
  void start();
  void removeInstance();
  void finish();

  void setEffect(const ObjectOf<"MotesEffect">& effect);
  [[nodiscard]] ObjectOf<"MotesEffect"> effectObject() const { return resourceObject_; }
  void setEmitting(bool isEmitting);
  [[nodiscard]] bool isEmitting() const { return isEmitting_; }
  void setOneShot(bool isOneShot) { isOneShot_ = isOneShot; }
  [[nodiscard]] bool isOneShot() const { return isOneShot_; }
  void setFreeWhenFinished(bool frees) { freesWhenFinished_ = frees; }
  [[nodiscard]] bool freesWhenFinished() const { return freesWhenFinished_; }
  void setSpeedScale(double scale) { speedScale_ = scale > 0 ? std::min(scale, 1e6) : 0; }
  [[nodiscard]] double speedScale() const { return speedScale_; }
  void setPreprocess(double seconds) { preprocess_ = seconds > 0 ? std::min(seconds, 1e6) : 0; }
  [[nodiscard]] double preprocess() const { return preprocess_; }
  void setUseFixedSeed(bool isFixed) { hasFixedSeed_ = isFixed; }
  [[nodiscard]] bool hasFixedSeed() const { return hasFixedSeed_; }
  void setSeed(std::uint32_t seed) { seed_ = seed; }
  [[nodiscard]] std::uint32_t seed() const { return seed_; }
  void setCollisionMask(std::uint32_t mask);
  [[nodiscard]] std::uint32_t collisionMask() const { return collisionMask_; }

  void restart(bool keepsSeed);
  void teleport() { jumps_ = true; }
  void seek(double seconds);
  void emitParticles(const std::string& emitter, int count);
  void setParameter(const std::string& name, const Variant& value);
  [[nodiscard]] Variant parameter(const std::string& name) const;
  [[nodiscard]] double time() const { return instance_ ? stage_->world().time(instance_) : 0; }
  [[nodiscard]] std::size_t particleCount() const;
  [[nodiscard]] std::string stateHash() const;
  [[nodiscard]] std::vector<std::string> problems() const;

  Object node_;
  ObjectOf<"MotesEffect"> resourceObject_;
  EffectResource* resource_ = nullptr;
  NodeInputs inputs_;
  bool isEmitting_ = true, isOneShot_ = false, freesWhenFinished_ = false, hasFixedSeed_ = false;
  double speedScale_ = 1, preprocess_ = 0;
  std::uint32_t seed_ = 0, collisionMask_ = 1;

  std::shared_ptr<Stage> stage_;
  Handle instance_{};
  Transform transform_{};
  std::optional<std::uint32_t> lastSeed_;
  int version_ = 0;  ///< Of the resource, as last seen.
  bool isInTree_ = false, isDirected_ = false, isStageStale_ = true, isVisible_ = true;
  bool jumps_ = false, keepsSeed_ = false, needsAllInputs_ = false;
  bool owesFinish_ = false;  ///< It has been started, so `finished` is to come even if it has no instance just now.
  bool isRevived_ = false;   ///< Since the last update, which outdates a Finished that is still to be heard.
};

}  // namespace motes::godot
