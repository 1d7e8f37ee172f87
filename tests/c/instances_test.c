#include "check.h"
#include "effects.h"

// clang-format off
static const char* const shot = JSON({"motes": 1, "emitters": [{"name": "flash"}, {"name": "chips",
    "spawners": [{"type": "burst", "count": 1}], "initial": {"lifetime": 9, "velocity": [0, -1, 0]},
    "modules": [{"type": "collide", "shape": {"type": "world"}, "layer": 3}],
    "events": [{"on": "collision", "signal": "hit"}]}]});
static const char* const styled = JSON({"motes": 1, "emitters": [{"name": "a"}], "parameters": {
    "power": {"type": "float", "default": 1, "max": 4}, "skin": {"type": "texture"}, "heat": {"type": "gradient"}}});
// clang-format on

static const uint64_t shooter = 0x123456789ABCDEF0;

/// A floor that only the shooter's chips hit.
static void cast_at_the_floor(void* instance, const MotesRay* rays, MotesRayHit* hits, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    CHECK(rays[i].layer == 3);
    CHECK((rays[i].user_data == shooter) == (rays[i].instance.index == ((MotesHandle*)instance)->index));
    if (rays[i].user_data == shooter && rays[i].from.y >= 0 && rays[i].to.y < 0)
      hits[i] = (MotesRayHit){rays[i].from.y / (rays[i].from.y - rays[i].to.y), {0, 1, 0}};
  }
}

static void rays_and_events_say_whose_they_are(void) {
  MotesEffect* effect = load(shot);
  MotesHandle instance;
  MotesWorldOptions options = motes_world_options();
  options.rays = (MotesRays){&instance, cast_at_the_floor};
  MotesWorld* world = motes_world_create(&options);
  play_at(world, effect, 0, 0.1F);
  MotesPlayOptions play = motes_play_options();
  play.transform.position.y = 0.1F;
  play.user_data = shooter;
  instance = motes_play(world, effect, &play);
  MotesEvent event;
  MotesParticle chip;
  CHECK(motes_update(world, 0.2) && motes_read_particles(world, instance, 1, &chip, 1) == 1);
  CHECK(motes_event(world, 0, &event) && !motes_event(world, 1, &event) && event.user_data == shooter);
  CHECK(event.emitter == 1 && event.grid == -1 && event.particle == chip.id);
  CHECK(event.source_length == 5 && memcmp(event.source, "chips", 5) == 0);
  CHECK(motes_set_user_data(world, instance, 5) && motes_user_data(world, instance) == 5);
  motes_world_free(world);
  motes_effect_free(effect);
}

static void what_was_set_reads_back(void) {
  MotesEffect *effect = load(styled), *other = load(styled);
  MotesWorld* world = motes_world_create(NULL);
  const MotesHandle instance = play_at(world, effect, 2, 3);
  const MotesGradientKey keys[] = {{0, {1, 0, 0, 1}}, {1, {0, 0.5F, 0, 1}}};
  CHECK(motes_set_float(world, instance, 0, 9) && motes_set_texture(world, instance, 1, "builtin:star"));
  CHECK(motes_set_gradient(world, instance, 2, keys, 2));
  MotesParameter value;
  CHECK(motes_parameter(world, instance, 0, &value) && is_same(value.name, "power") && value.fallback[0] == 4);
  CHECK(motes_parameter(world, instance, 1, &value) && is_same(value.texture, "builtin:star"));
  CHECK(motes_parameter(world, instance, 2, &value) && value.key_count == 2 && value.keys[1].color.g == 0.5F);
  CHECK(!motes_parameter(world, instance, 3, &value) && !motes_parameter(world, instance, -1, &value));

  MotesTransform transform;
  CHECK(motes_transform(world, instance, &transform) && transform.position.y == 3 && transform.scale.x == 1);
  CHECK(!motes_is_paused(world, instance) && motes_set_paused(world, instance, true) &&
        motes_is_paused(world, instance));
  CHECK(motes_set_time_scale(world, instance, 0.5) && motes_time_scale(world, instance) == 0.5);

  size_t count = 0;
  CHECK(motes_replace(world, effect, other, &count, NULL) && count == 1);
  MotesEffect* playing = motes_instance_effect(world, instance);
  CHECK(motes_effect_equal(playing, other) && !motes_effect_equal(playing, effect));
  CHECK(motes_kill(world, instance) && !motes_instance_effect(world, instance) && motes_group(world, instance) == -1);
  CHECK(!motes_transform(world, instance, &transform) && !motes_parameter(world, instance, 0, &value));
  CHECK(is_same(motes_version(), MOTES_VERSION_STRING));
  motes_effect_free(playing);
  motes_effect_free(other);
  motes_effect_free(effect);
  motes_world_free(world);
}

static void groups_are_listed_stopped_and_killed(void) {
  MotesEffect* effect = load(RED_SQUARE);
  MotesWorld* world = motes_world_create(NULL);
  MotesPlayOptions options = motes_play_options();
  options.group = 2;
  const MotesHandle alone = motes_play(world, effect, NULL), first = motes_play(world, effect, &options);
  motes_play(world, effect, &options);
  MotesHandle listed[2] = {{0}};
  CHECK(motes_update(world, 0.1) && motes_list_instances(world, NULL, NULL, 0) == 3);
  CHECK(motes_list_instances(world, &options.group, listed, 1) == 2);
  CHECK(listed[0].index == first.index && listed[1].generation == 0 && motes_group(world, first) == 2);
  CHECK(motes_stop_group(world, 2) == 2 && motes_is_stopped(world, first) && !motes_is_stopped(world, alone));
  CHECK(motes_kill_group(world, 2) == 2 && motes_list_instances(world, NULL, listed, 2) == 1);
  motes_world_free(world);
  motes_effect_free(effect);
}

/// Object 7 is at that height, and is gone once it is under the ground.
static bool locate_the_lift(void* height, uint64_t object, MotesTransform* transform) {
  transform->position.y = *(float*)height;
  return object == 7 && transform->position.y >= 0;
}

static void instances_follow_objects_and_one_another(void) {
  MotesEffect* effect = load(RED_SQUARE);
  float height = 1;
  MotesWorldOptions options = motes_world_options();
  options.objects = (MotesObjects){&height, locate_the_lift};
  MotesWorld* world = motes_world_create(&options);
  const MotesHandle parent = play_at(world, effect, 0, 0), child = play_at(world, effect, 0, 0);
  MotesAttachOptions how = motes_attach_options();
  how.offset.position.x = 2;
  how.orphan = MOTES_ORPHAN_KILL;
  CHECK(!motes_attach_to_object(world, parent, 8, NULL) && motes_attach_to_object(world, parent, 7, &how));
  CHECK(motes_attach(world, child, parent, &how) && !motes_attach(world, parent, child, NULL));
  height = 5;
  MotesTransform transform;
  MotesAttachment attachment;
  CHECK(motes_update(world, 0.1) && motes_transform(world, child, &transform));
  CHECK(transform.position.x == 4 && transform.position.y == 5);
  CHECK(motes_attachment(world, parent, &attachment) && attachment.object == 7 && attachment.parent.generation == 0);
  CHECK(attachment.options.orphan == MOTES_ORPHAN_KILL && attachment.options.offset.position.x == 2);
  CHECK(motes_detach(world, child) && !motes_attachment(world, child, &attachment));
  how.orphan = 3;
  CHECK(!motes_attach(world, child, parent, &how));
  height = -1;
  CHECK(motes_update(world, 0.1) && !motes_is_alive(world, parent) && motes_is_alive(world, child));
  motes_world_free(world);
  motes_effect_free(effect);
}

int main(void) {
  rays_and_events_say_whose_they_are();
  what_was_set_reads_back();
  groups_are_listed_stopped_and_killed();
  instances_follow_objects_and_one_another();
}
