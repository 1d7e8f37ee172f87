// What the tests in C share. Each is a program that stops at its first failure.
#pragma once

#include <motes/motes_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, __FILE__, __LINE__, #condition)
/// JSON without escapes.
#define JSON(...) #__VA_ARGS__

static inline void check(bool holds, const char* file, int line, const char* condition) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
  exit(1);
}

static inline bool is_near(double a, double b, double within) { return a - b <= within && b - a <= within; }
static inline bool is_same(const char* a, const char* b) { return a && strcmp(a, b) == 0; }

static inline MotesEffect* load_with(const char* text, const MotesLoadOptions* options) {
  MotesError* error = NULL;
  MotesEffect* effect = motes_effect_load_from_memory_with(text, strlen(text), "fx/a.json", options, &error);
  if (!effect) fprintf(stderr, "%s\n", motes_error_message(error));
  CHECK(effect && !error);
  return effect;
}

static inline MotesEffect* load(const char* text) { return load_with(text, NULL); }

static inline MotesHandle play_at(MotesWorld* world, const MotesEffect* effect, float x, float y) {
  MotesPlayOptions options = motes_play_options();
  options.transform.position = (MotesVec3){x, y, 0};
  options.has_seed = true;
  return motes_play(world, effect, &options);
}

static inline MotesParticle first_particle(MotesWorld* world, MotesHandle instance) {
  MotesParticle particle;
  CHECK(motes_read_particles(world, instance, 0, &particle, 1) > 0);
  return particle;
}

/// Frees the error, and says whether its first diagnostic has that severity and those words in its cause.
static inline bool takes(MotesError* error, int32_t severity, const char* words) {
  MotesDiagnostic first;
  const bool matches =
      motes_error_diagnostic(error, 0, &first) && first.severity == severity && strstr(first.cause, words);
  if (!matches && error) fprintf(stderr, "%s\n", motes_error_message(error));
  motes_error_free(error);
  return matches;
}

/// A file hook whose `user` is a list of names and texts, which ends with null.
static inline bool read_listed(void* user, const char* path, MotesFileContents* contents) {
  for (const char* const* file = (const char* const*)user; *file; file += 2) {
    if (is_same(file[0], path)) return motes_file_append(contents, file[1], strlen(file[1]));
  }
  return false;
}
