#include "check.h"

// clang-format off
static const char* const misspelt = JSON({"motes": 1, "emitters": [{"name": "a", "shape": {"type": "spere"}}]});
static const char* const doubtful = JSON({"motes": 1, "scale": 2, "timeScale": 0.5, "colour": 1});
static const char* const linking = JSON({"motes": 1, "links": [{"name": "inner", "file": "b.json"}]});
static const char* const linked = JSON({"motes": 1, "emitters": [{"name": "sparks",
    "spawners": [{"type": "rate", "rate": 50}], "initial": {"speed": 2, "spread": 90}, "modules": [{"type": "noise"}]}]});
static const char* const styled = JSON({"motes": 1, "parameters": {
    "skin": {"type": "texture", "default": "builtin:star"},
    "heat": {"type": "gradient", "default": {"gradient": [[0, "#ff0000"], [1, "#0000ff"]]}}}});
// clang-format on

static void diagnostics_give_their_place(void) {
  MotesError* error = NULL;
  MotesDiagnostic found;
  CHECK(!motes_effect_load_from_memory(misspelt, strlen(misspelt), "a.json", NULL, &error));
  CHECK(motes_error_diagnostic(error, 0, &found) && !motes_error_diagnostic(error, 1, &found));
  CHECK(is_same(found.file, "a.json") && is_same(found.pointer, "/emitters/0/shape/type") && found.line == 0);
  CHECK(takes(error, MOTES_SEVERITY_ERROR, "sphere"));

  CHECK(!motes_effect_load_from_memory("{\n  ?", 5, "a.json", NULL, &error));
  CHECK(motes_error_diagnostic(error, 0, &found) && found.line == 2 && found.column == 3);
  CHECK(!motes_error_diagnostic(error, 0, NULL) && !motes_error_diagnostic(NULL, 0, &found));
  motes_error_free(error);

  MotesEffect* effect = load(doubtful);
  CHECK(motes_effect_warning(effect, 0, &found) && !motes_effect_warning(effect, 1, &found));
  CHECK(found.severity == MOTES_SEVERITY_WARNING && is_same(found.pointer, "/colour"));
  CHECK(motes_effect_scale(effect) == 2 && motes_effect_time_scale(effect) == 0.5);
  motes_effect_free(effect);
}

static void a_mesh_lists_its_warnings(void) {
  const char* pack[] = {"a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n", "a.mtl",
                        "newmtl m\nmap_Kd absent.png\n", NULL};
  const MotesFiles files = {(void*)pack, read_listed};
  const MotesMesh* mesh = motes_mesh_load("a.obj", &files, NULL);
  MotesDiagnostic warning;
  CHECK(motes_mesh_warning(mesh, 0, &warning) && strstr(mesh->warnings, warning.cause));
  CHECK(!motes_mesh_warning(mesh, 9, &warning));
  motes_mesh_free(mesh);
}

static uint64_t hash_after_a_second(const MotesEffect* effect, bool no_simd) {
  MotesWorldOptions options = motes_world_options();
  options.no_simd = no_simd;
  MotesWorld* world = motes_world_create(&options);
  const MotesHandle instance = play_at(world, effect, 0, 0);
  CHECK(motes_seek(world, instance, 1) && motes_particle_count(world) > 40);
  const uint64_t hash = motes_hash(world, instance);
  motes_world_free(world);
  return hash;
}

static void links_are_listed_and_play_alike_on_every_path(void) {
  const char* pack[] = {"fx/b.json", linked, NULL};
  MotesLoadOptions options = {.files = {(void*)pack, read_listed}};
  MotesEffect* first = load_with(linking, &options);
  MotesEffect* copy = motes_effect_copy(first);
  motes_effect_free(first);
  CHECK(is_same(motes_effect_linked_file(copy, 0), "fx/b.json") && !motes_effect_linked_file(copy, 1));
  CHECK(motes_effect_find_emitter(copy, "inner/sparks") == 0);

  options.no_machine_code = true;
  MotesEffect* interpreted = load_with(linking, &options);
  CHECK(hash_after_a_second(copy, false) == hash_after_a_second(interpreted, true));
  motes_effect_free(copy);
  motes_effect_free(interpreted);
}

static void parameters_give_every_kind_of_default(void) {
  MotesEffect* effect = load(styled);
  MotesParameter skin, heat;
  CHECK(motes_effect_parameter(effect, 0, &skin) && is_same(skin.texture, "builtin:star"));
  CHECK(motes_effect_parameter(effect, 1, &heat) && heat.key_count == 2);
  CHECK(heat.keys[1].x == 1 && heat.keys[1].color.b == 1 && heat.keys[1].color.r == 0);
  motes_effect_free(effect);
}

static bool read_under_an_alias(void* user, const char* path, MotesFileContents* contents) {
  (void)user;
  return motes_file_append_from_disk(contents, is_same(path, "boom") ? "effects/explosion.json" : path);
}

static void a_hook_can_fall_back_on_the_disk(void) {
  const MotesLoadOptions options = {.files = {NULL, read_under_an_alias}};
  MotesEffect* effect = motes_effect_load_with("boom", &options, NULL);
  CHECK(is_same(motes_effect_name(effect), "Explosion") && !motes_effect_load_with("absent", &options, NULL));
  motes_effect_free(effect);
}

int main(void) {
  diagnostics_give_their_place();
  a_mesh_lists_its_warnings();
  links_are_listed_and_play_alike_on_every_path();
  parameters_give_every_kind_of_default();
  a_hook_can_fall_back_on_the_disk();
}
