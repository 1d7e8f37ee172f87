#include "range.h"

#include <cmath>
#include <stdexcept>

using motes::fromGlm, motes::toGlm;

namespace {

constexpr float kBarrel = 0.45F, kBoltSpeed = 14;
constexpr float kHandHeight = 1.4F;                   ///< A lance starts this far above its effect's origin.
constexpr glm::vec3 kForward{1, 0, 0}, kUp{0, 1, 0};  // Of the library's effects.

motes::WorldOptions joinedTo(const Level& level) {
  const auto castRays = [&level](std::span<const motes::Ray> rays, std::span<motes::RayHit> hits) {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      // The user data is the shooter, whose own particles pass through it.
      const Hit hit = level.cast(toGlm(rays[i].from), toGlm(rays[i].to), rays[i].userData);
      hits[i] = {hit.fraction, fromGlm(hit.normal)};
    }
  };
  const auto locate = [&level](motes::ObjectId object) {
    const Box& box = level.boxes[static_cast<std::size_t>(object)];
    return motes::Transform{fromGlm(box.centre), fromGlm(box.rotation)};
  };
  return {.threads = 0, .rayCaster = castRays, .locator = locate};
}

/// Stands an effect on a surface, a little clear of it, so that its particles' rays start outside.
motes::PlayOptions standing(glm::vec3 point, glm::vec3 normal) {
  return {.position = fromGlm(point + normal * 0.002F), .rotation = fromGlm(glm::quat(kUp, normal))};
}

}  // namespace

Range::Range(const std::string& ownEffect) : world(joinedTo(level)) {
  for (const std::string name : {"muzzle-flash", "bullet-impact", "projectile-trail", "explosion", "ice-lance",
                                 "fire-lance", "lightning", "hailstorm", "torch"})
    load(name, EFFECTS_FOLDER "/" + name + ".json");
  load("own", ownEffect);
  world.play(effects["torch"], {.position = {-6, 2.25F, -4.65F}});
}

void Range::load(const std::string& name, const std::string& path) {
  const auto effect = motes::loadEffect(path);
  if (!effect) throw std::runtime_error(effect.error().message());
  effects[name] = *effect;
  watcher.watch(*effect);
}

void Range::aimAt(glm::vec3 point) {
  aim_ = point;
  Box& gun = level.boxes[kGun];
  const glm::vec3 way = glm::normalize(point - gun.centre);
  gun.rotation = glm::quat(glm::vec3(0, std::atan2(-way.z, way.x), std::asin(way.y)));
}

void Range::fire(Spell spell) {
  const Box& gun = level.boxes[kGun];
  const glm::vec3 way = gun.rotation * kForward, muzzle = gun.centre + way * kBarrel, beyond = aim_ + way * 0.1F;
  const Hit hit = level.cast(muzzle, beyond, kGun);
  const glm::vec3 end = glm::mix(muzzle, beyond, hit.fraction);
  const motes::PlayOptions atEnd = standing(end, hit.box == kNobody ? kUp : hit.normal);
  const motes::PlayOptions belowEnd = standing({end.x, 0, end.z}, kUp);
  const auto playOnGun = [&](const char* name, const motes::AttachOptions& options) {
    const motes::Handle handle = world.play(effects[name], {.userData = kGun});
    world.attach(handle, motes::ObjectId{kGun}, options);
    return handle;
  };

  switch (spell) {
    case Spell::Bullet:
      playOnGun("muzzle-flash", {.offset = {.position = {kBarrel, 0, 0}}});
      if (hit.box != kNobody)
        world.setParameter(world.play(effects["bullet-impact"], atEnd), "surfaceColor",
                           fromGlm(glm::vec4(level.boxes[hit.box].color, 1)));
      break;
    case Spell::Bolt:
      bolts_.push_back(
          {world.play(effects["projectile-trail"], {.position = fromGlm(muzzle), .rotation = fromGlm(gun.rotation)}),
           muzzle, way * kBoltSpeed, glm::distance(muzzle, beyond) / kBoltSpeed});
      break;
    case Spell::IceLance:
    case Spell::FireLance:
      world.setParameter(
          playOnGun(spell == Spell::IceLance ? "ice-lance" : "fire-lance",
                    {.offset = {.position = fromGlm(way * kBarrel - kUp * kHandHeight)}, .positionOnly = true}),
          "target", atEnd.position);
      break;
    case Spell::Lightning: world.play(effects["lightning"], belowEnd); break;
    case Spell::Hailstorm: world.play(effects["hailstorm"], belowEnd); break;
    case Spell::Own: world.play(effects["own"], atEnd); break;
  }
}

void Range::fly(Bolt& bolt, float seconds) {
  const glm::vec3 next = bolt.position + bolt.velocity * std::min(seconds, bolt.fuse);
  const Hit hit = level.cast(bolt.position, next, kGun);
  bolt.position = glm::mix(bolt.position, next, hit.fraction);
  bolt.fuse = hit.box == kNobody ? bolt.fuse - seconds : 0;
  world.move(bolt.trail, {fromGlm(bolt.position), fromGlm(glm::quat(kForward, glm::normalize(bolt.velocity)))});
  if (bolt.fuse > 0) return;
  world.stop(bolt.trail);
  motes::PlayOptions blast = standing(bolt.position, hit.box == kNobody ? kUp : hit.normal);
  blast.scale = {0.5F, 0.5F, 0.5F};
  world.play(effects["explosion"], blast);
}

void Range::update(float seconds) {
  time_ += seconds;
  level.boxes[kGun].centre.x = level.boxes[kCarriage].centre.x = 1.5F * std::sin(0.8F * time_);
  for (Bolt& bolt : bolts_) fly(bolt, seconds);
  std::erase_if(bolts_, [](const Bolt& bolt) { return bolt.fuse <= 0; });
  world.update(seconds);

  // A real game plays its sounds here too.
  for (const motes::Event& event : world.events()) {
    const bool isBlow = event.signal == "impact" || event.signal == "blast" || event.signal == "hit";
    if (isBlow && glm::distance(toGlm(event.position), level.boxes[kTarget].centre) < 1) ++score;
  }
}
