#include "world/hierarchy.h"

#include <algorithm>

#include "base/out_of_memory.h"
#include "world/archive.h"

namespace motes {
namespace {

std::uint32_t slotOf(const Hierarchy::Link& link) { return link.child.index; }

template <class Archive, class Saved>
void transferLink(Archive& archive, Saved& link) {
  auto& [parent, object, options] = link.to;
  auto& [position, rotation, scale] = options.offset;
  archive(link.child.index, link.child.generation, parent.index, parent.generation, object, options.positionOnly,
          options.orphan, position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w, scale.x,
          scale.y, scale.z);
}

}  // namespace

void Hierarchy::Links::add(const Link& link) {
  reserveAmply(bySlot, bySlot.size() + 1);
  reserveAmply(byParent, bySlot.size() + 1);
  reserveAmply(toVisit, bySlot.size() + 1);
  remove(slotOf(link));
  bySlot.insert(std::ranges::lower_bound(bySlot, slotOf(link), {}, slotOf), link);
  const std::pair family(link.to.parent, link.child);
  if (link.to.parent) byParent.insert(std::ranges::lower_bound(byParent, family), family);
}

void Hierarchy::Links::remove(std::uint32_t slot) {
  const auto link = std::ranges::lower_bound(bySlot, slot, {}, slotOf);
  if (link == bySlot.end() || slotOf(*link) != slot) return;
  if (link->to.parent) byParent.erase(std::ranges::lower_bound(byParent, std::pair(link->to.parent, link->child)));
  bySlot.erase(link);
}

const Hierarchy::Link* Hierarchy::Links::find(Handle child) const {
  const auto link = std::ranges::lower_bound(bySlot, child.index, {}, slotOf);
  return link != bySlot.end() && link->child == child ? &*link : nullptr;
}

bool Hierarchy::Links::follows(Handle instance, Handle ancestor) const {
  while (instance && instance != ancestor) {
    const Link* link = find(instance);
    instance = link ? link->to.parent : Handle{};
  }
  return static_cast<bool>(instance);
}

std::span<const std::pair<Handle, Handle>> Hierarchy::childrenOf(Handle parent) const {
  return std::ranges::equal_range(links_.byParent, parent, {}, &std::pair<Handle, Handle>::first);
}

Pose Hierarchy::poseOf(const Instance& instance) const {
  Pose pose = instance.path.target;
  for (float* part : {&pose.scale.x, &pose.scale.y, &pose.scale.z}) *part /= scaleOf(instance);
  return pose;
}

std::optional<Pose> Hierarchy::offsetOf(const AttachOptions& options) const {
  if (options.orphan < AttachOptions::Orphan::Stop || options.orphan > AttachOptions::Orphan::PlayOn)
    return std::nullopt;
  return WorldSpace{.up = world_.space.up}.poseIn(options.offset);
}

Pose Hierarchy::poseWithin(const Pose& parent, const AttachOptions& options) const {
  return compose(options.positionOnly ? Pose{parent.position} : parent, *offsetOf(options));
}

std::optional<Pose> Hierarchy::poseOfParent(const Attachment& to, bool& isGone) const {
  if (to.parent) {
    const Instance* parent = instances_.find(to.parent);
    isGone = !parent;
    return parent ? std::optional(poseOf(*parent)) : std::nullopt;
  }
  const std::optional<Transform> object = locator_ ? locator_(to.object) : std::nullopt;
  isGone = !object;
  return object ? world_.space.poseIn(*object) : std::nullopt;
}

Hierarchy::Arrival Hierarchy::placeAlone(Instance& instance, const Pose& pose, Arrival arrival) {
  Path& path = instance.path;
  const Pose target = scaled(pose, scaleOf(instance));
  instance.previewIsCurrent = false;
  if (arrival == Arrival::Jumps || path.resumed) {
    if (path.resumed || path.moving || target != path.target || target != path.atStop) sleep_.disturb(instance);
    instance.jump(target);
    return Arrival::Jumps;
  }
  if (target != path.target) {
    sleep_.disturb(instance);
    path.target = target;
    path.moving = true;
  }
  return Arrival::Travels;
}

void Hierarchy::place(Instance& instance, const Pose& pose, Arrival arrival) {
  arrival = placeAlone(instance, pose, arrival);
  if (links_.byParent.empty()) return;
  // With no recursion, since a chain may be of any length.
  links_.toVisit.emplace_back(instance.handle, arrival);
  while (!links_.toVisit.empty()) {
    const auto [parent, parentsArrival] = links_.toVisit.back();
    links_.toVisit.pop_back();
    for (const auto& family : childrenOf(parent)) {
      Instance* child = instances_.find(family.second);
      if (!child) continue;
      const Pose within = poseWithin(poseOf(*instances_.find(parent)), find(child->handle)->options);
      links_.toVisit.emplace_back(child->handle, placeAlone(*child, within, parentsArrival));
    }
  }
}

bool Hierarchy::attach(Instance& child, const Attachment& to) {
  if (!offsetOf(to.options) || links_.follows(to.parent, child.handle)) return false;
  bool isGone = false;
  const std::optional<Pose> parent = poseOfParent(to, isGone);
  if (!parent || !fitsInMemory([&] { links_.add({child.handle, to}); })) return false;
  place(child, poseWithin(*parent, to.options), Arrival::Jumps);
  return true;
}

bool Hierarchy::detach(Handle child) {
  const bool isAttached = instances_.find(child) && find(child);
  if (isAttached) links_.remove(child.index);
  return isAttached;
}

void Hierarchy::follow() {
  bool anyEnded = false;
  // Backwards, since an orphan's link is removed.
  for (std::size_t i = links_.bySlot.size(); i-- > 0;) {
    const Link& link = links_.bySlot[i];
    Instance* child = instances_.find(link.child);
    if (!child) continue;
    bool isGone = false;
    if (const std::optional<Pose> parent = poseOfParent(link.to, isGone)) {
      // An instance has taken its children along already, unless one of the two has since been restored.
      const Pose pose = poseWithin(*parent, link.to.options);
      if (scaled(pose, scaleOf(*child)) != child->path.target)
        place(*child, pose, link.to.parent ? Arrival::Jumps : Arrival::Travels);
    } else if (isGone) {
      orphan(link);
      anyEnded = true;
    }
  }
  if (anyEnded) releaseOrphans();
}

void Hierarchy::orphan(Link link) {
  links_.remove(link.child.index);
  Instance* child = instances_.find(link.child);
  if (!child) return;
  if (link.to.options.orphan == AttachOptions::Orphan::Kill) {
    instances_.destroy(*child);
  } else if (link.to.options.orphan == AttachOptions::Orphan::Stop) {
    sleep_.disturb(*child);
    child->stop(world_.pool);
  }
}

void Hierarchy::releaseOrphans() {
  // An orphan that is killed leaves orphans of its own.
  for (std::size_t before = SIZE_MAX; std::exchange(before, instances_.count()) != instances_.count();) {
    for (std::size_t i = links_.bySlot.size(); i-- > 0;) {
      const Link& link = links_.bySlot[i];
      if (!instances_.find(link.child) || (link.to.parent && !instances_.find(link.to.parent))) orphan(link);
    }
  }
}

void Hierarchy::write(ArchiveWriter& out) const {
  const auto isAlive = [this](const Link& link) { return instances_.find(link.child) != nullptr; };
  out(static_cast<std::uint32_t>(std::ranges::count_if(links_.bySlot, isAlive)));
  for (const Link& link : links_.bySlot) {
    if (isAlive(link)) transferLink(out, link);
  }
}

Hierarchy::Links Hierarchy::read(ArchiveReader& in, std::span<const Instance> instances) const {
  Links links = noLinks();
  for (std::uint32_t left = in.count(sizeof(Transform)); left > 0; --left) {
    Link link;
    transferLink(in, link);
    if (!in.require(slotOf(link) < instances.size() && instances[slotOf(link)].handle == link.child &&
                    offsetOf(link.to.options) && !links.follows(link.to.parent, link.child))) {
      break;
    }
    links.add(link);
  }
  return links;
}

void Hierarchy::adopt(Links& links) {
  links_.bySlot.swap(links.bySlot);
  links_.byParent.swap(links.byParent);
  links_.toVisit.swap(links.toVisit);
  // A parent may have been left out with its effect.
  releaseOrphans();
}

}  // namespace motes
