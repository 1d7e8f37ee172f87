// Plays an effect for three seconds through the C API, and prints what a game would hear and draw.
#include <motes/motes_c.h>
#include <stdio.h>

static void report_events(const MotesWorld* world) {
  MotesEvent event;
  for (size_t i = 0; motes_event(world, i, &event); ++i) {
    if (event.type == MOTES_EVENT_SIGNAL) {
      printf("signal %.*s at a height of %.1f m\n", (int)event.signal_length, event.signal, event.position.y);
    } else if (event.type == MOTES_EVENT_FINISHED) {
      printf("finished\n");
    }
  }
}

// A renderer would make one draw call for each batch.
static void report_batches(const MotesDrawList* list) {
  const MotesDrawData data = motes_draw_list_data(list);
  for (size_t i = 0; i < data.batch_count; ++i) {
    const MotesBatch batch = data.batches[i];
    MotesMaterial material;
    if (!motes_draw_list_material(list, batch.material, &material)) continue;
    if (batch.kind == MOTES_BATCH_SPRITES) {
      printf("  %u sprites, of %s and others\n", (unsigned)batch.count, material.texture);
    } else {
      printf("  %u meshes of %s\n", (unsigned)batch.count, material.mesh);
    }
  }
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "Usage: %s EFFECT.json\n", argv[0]);
    return 2;
  }
  MotesError* error = NULL;
  MotesEffect* effect = motes_effect_load(argv[1], NULL, &error);
  if (!effect) {
    fprintf(stderr, "%s\n", motes_error_message(error));
    motes_error_free(error);
    return 1;
  }

  MotesWorld* world = motes_world_create(NULL);
  MotesDrawList* list = motes_draw_list_create(NULL);
  MotesPlayOptions options = motes_play_options();
  options.transform.position.y = 1;
  motes_play(world, effect, &options);

  const MotesCamera camera = motes_camera_perspective((MotesVec3){0, 8, 30}, (MotesVec3){0, 8, 0}, 45, 16.0F / 9);
  for (int frame = 1; frame <= 180; ++frame) {
    motes_update(world, 1.0 / 60);
    report_events(world);
    motes_extract(world, &camera, list);
    if (frame % 60 == 0) {
      printf("%d s: %zu particles\n", frame / 60, motes_particle_count(world));
      report_batches(list);
    }
  }

  motes_draw_list_free(list);
  motes_world_free(world);
  motes_effect_free(effect);
  return 0;
}
