// Puts instances where the game says, and takes along those that are attached to them.
#pragma once

#include "world/instance_table.h"
#include "world/sleep.h"

namespace motes {

class ArchiveReader;
class ArchiveWriter;

/// Attachments are kept here by handle, and not in the instances, so that those without one pay nothing.
class Hierarchy {
 public:
  enum class Arrival { Travels, Jumps };

  Hierarchy(WorldContext& world, InstanceTable& instances, Sleep& sleep, ObjectLocator locator)
      : world_(world), instances_(instances), sleep_(sleep), locator_(std::move(locator)), links_(&world.memory) {}

  struct Link {
    Handle child{};
    Attachment to{};
  };
  /// Each attached instance, found by its own slot or by its parent.
  struct Links {
    explicit Links(std::pmr::memory_resource* memory) : bySlot(memory), byParent(memory), toVisit(memory) {}
    /// In place of any link that the child's slot has. It changes nothing if it throws.
    void add(const Link& link);
    void remove(std::uint32_t slot);
    /// Null if it has none.
    [[nodiscard]] const Link* find(Handle child) const;
    /// Whether the first is the second, or follows it by way of any others.
    [[nodiscard]] bool follows(Handle instance, Handle ancestor) const;

    std::pmr::vector<Link> bySlot;
    std::pmr::vector<std::pair<Handle, Handle>> byParent;  ///< A parent and its child, in order.
    std::pmr::vector<std::pair<Handle, Arrival>> toVisit;  ///< Scratch, with room for them all.
  };

  /// As World::move and World::teleport. `pose` is without the file's scale and the world's units.
  void place(Instance& instance, const Pose& pose, Arrival arrival);
  /// What `place` was last given.
  [[nodiscard]] Pose poseOf(const Instance& instance) const;

  bool attach(Instance& child, const Attachment& to);
  bool detach(Handle child);
  /// Null if it isn't attached.
  [[nodiscard]] const Attachment* find(Handle child) const {
    const Link* link = links_.bySlot.empty() ? nullptr : links_.find(child);
    return link ? &link->to : nullptr;
  }
  [[nodiscard]] bool hasChildren(Handle parent) const { return !childrenOf(parent).empty(); }
  [[nodiscard]] bool isEmpty() const { return links_.bySlot.empty(); }

  /// Before an update: asks where the game's objects are.
  void follow();
  /// After instances have ended: deals with their orphans, and forgets their own links.
  void releaseOrphans();

  void write(ArchiveWriter& out) const;
  /// For the instances of a snapshot, by slot. It may throw.
  [[nodiscard]] Links read(ArchiveReader& in, std::span<const Instance> instances) const;
  [[nodiscard]] Links noLinks() const { return Links(&world_.memory); }
  /// Once those instances are the world's.
  void adopt(Links& links);

 private:
  [[nodiscard]] std::span<const std::pair<Handle, Handle>> childrenOf(Handle parent) const;
  [[nodiscard]] float scaleOf(const Instance& instance) const {
    return instance.effect->scale * world_.space.unitsPerMetre;
  }
  /// None if the parent is gone, or at a transform that is refused.
  [[nodiscard]] std::optional<Pose> poseOfParent(const Attachment& to, bool& isGone) const;
  [[nodiscard]] std::optional<Pose> offsetOf(const AttachOptions& options) const;
  [[nodiscard]] Pose poseWithin(const Pose& parent, const AttachOptions& options) const;
  /// Returns how it did arrive.
  Arrival placeAlone(Instance& instance, const Pose& pose, Arrival arrival);
  void orphan(Link link);

  WorldContext& world_;
  InstanceTable& instances_;
  Sleep& sleep_;
  ObjectLocator locator_;
  Links links_;
};

}  // namespace motes
