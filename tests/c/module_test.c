#include <motes/motes_c_module.h>

#include "check.h"

// clang-format off
static const char* const uses_it = JSON({"motes": 1, "emitters": [{"name": "a",
    "spawners": [{"type": "burst", "count": 1}], "initial": {"lifetime": 9}, "modules": [{"type": "mine"}]}]});
// clang-format on

/// The first particle after a second, or one of zeros if there is none.
static MotesParticle outcome_of(MotesModule module) {
  MotesRegistry* registry = motes_registry_create();
  module.type = "mine";
  CHECK(motes_registry_add(registry, &module) && !motes_registry_add(registry, &module));
  MotesEffect* effect = load_with(uses_it, &(MotesLoadOptions){.registry = registry});
  motes_registry_free(registry);
  MotesWorld* world = motes_world_create(NULL);
  const MotesHandle instance = play_at(world, effect, 0, 0);
  motes_update(world, 1);
  MotesParticle particle = {0};
  motes_read_particles(world, instance, 0, &particle, 1);
  motes_world_free(world);
  motes_effect_free(effect);
  return particle;
}

static void push(void* user, MotesModuleBuilder* module) {
  (void)user;
  const MotesExpr wind = motes_module_property(module, "wind");
  CHECK(motes_expr_width(module, wind) == 3);
  motes_module_accelerate(module, wind);
  motes_module_accelerate_in_world(module, wind);
}

static void expire(void* user, MotesModuleBuilder* module) {
  (void)user;
  const MotesExpr limit = motes_expr_binary(module, MOTES_OP_MULTIPLY, motes_module_random(module, "limit"),
                                            motes_expr_constant(module, 0.5F));
  motes_module_kill(module, motes_expr_binary(module, MOTES_OP_GREATER, motes_module_get(module, "age"), limit));
}

static void modules_push_and_kill(void) {
  const MotesModuleProperty wind = {.name = "wind", .type = MOTES_PARAMETER_VEC3, .fallback = {3, 0, 0}};
  CHECK(
      is_near(outcome_of((MotesModule){.properties = &wind, .property_count = 1, .build = push}).velocity.x, 6, 1e-3));
  CHECK(outcome_of((MotesModule){.phase = MOTES_PHASE_CONSTRAINT, .build = expire}).lifetime == 0);
}

typedef struct Sum {
  int32_t op;
  float a, b, c, first_part;
} Sum;

static void move_to_the_result(void* user, MotesModuleBuilder* module) {
  const Sum* sum = user;
  MotesExpr a = motes_expr_constant(module, sum->a), b = motes_expr_constant(module, sum->b);
  const MotesExpr c = motes_expr_constant(module, sum->c);
  if (sum->op == MOTES_OP_CROSS || sum->op == MOTES_OP_LENGTH || sum->op == MOTES_OP_NORMALIZE ||
      sum->op == MOTES_OP_DOT) {
    const MotesExpr forwards = motes_expr_ternary(module, MOTES_OP_VEC3, a, b, c);
    b = motes_expr_binary(module, MOTES_OP_JOIN, c, motes_expr_binary(module, MOTES_OP_JOIN, b, a));
    a = forwards;
  }
  const MotesExpr result = sum->op < MOTES_OP_ADD      ? motes_expr_unary(module, sum->op, a)
                           : sum->op < MOTES_OP_SELECT ? motes_expr_binary(module, sum->op, a, b)
                                                       : motes_expr_ternary(module, sum->op, a, b, c);
  motes_module_set(module, "position", motes_expr_part(module, result, 0));
}

static void each_operation_gives_its_result(void) {
  Sum sums[] = {
      {MOTES_OP_NEGATE, 2, 0, 0, -2},       {MOTES_OP_NOT, 0, 0, 0, 1},
      {MOTES_OP_ABS, -2, 0, 0, 2},          {MOTES_OP_SIGN, -2, 0, 0, -1},
      {MOTES_OP_FLOOR, 2.5F, 0, 0, 2},      {MOTES_OP_FRACT, 2.25F, 0, 0, 0.25F},
      {MOTES_OP_SQRT, 9, 0, 0, 3},          {MOTES_OP_EXP, 1, 0, 0, 2.7183F},
      {MOTES_OP_LOG, 2, 0, 0, 0.6931F},     {MOTES_OP_SIN, 1, 0, 0, 0.8415F},
      {MOTES_OP_COS, 1, 0, 0, 0.5403F},     {MOTES_OP_LENGTH, 2, 3, 6, 7},
      {MOTES_OP_NORMALIZE, 3, 4, 0, 0.6F},  {MOTES_OP_ADD, 5, 2, 0, 7},
      {MOTES_OP_SUBTRACT, 5, 2, 0, 3},      {MOTES_OP_MULTIPLY, 5, 2, 0, 10},
      {MOTES_OP_DIVIDE, 5, 2, 0, 2.5F},     {MOTES_OP_LESS, 2, 2, 0, 0},
      {MOTES_OP_LESS_OR_EQUAL, 1, 2, 0, 1}, {MOTES_OP_GREATER, 3, 2, 0, 1},
      {MOTES_OP_EQUAL, 2, 2, 0, 1},         {MOTES_OP_GREATER_OR_EQUAL, 2, 2, 0, 1},
      {MOTES_OP_AND, 1, 0, 0, 0},           {MOTES_OP_OR, 1, 0, 0, 1},
      {MOTES_OP_MOD, 7, 4, 0, 3},           {MOTES_OP_MIN, 5, 2, 0, 2},
      {MOTES_OP_MAX, 2, 5, 0, 5},           {MOTES_OP_POW, 2, 3, 0, 8},
      {MOTES_OP_ATAN2, 1, 0, 0, 1.5708F},   {MOTES_OP_DOT, 1, 2, 3, 10},
      {MOTES_OP_CROSS, 1, 2, 3, -4},        {MOTES_OP_SELECT, 0, 4, 5, 5},
      {MOTES_OP_CLAMP, 9, 1, 4, 4},         {MOTES_OP_MIX, 2, 6, 0.25F, 3},
      {MOTES_OP_SMOOTHSTEP, 0, 4, 2, 0.5F},
  };
  for (Sum* sum = sums; sum < sums + sizeof sums / sizeof *sums; ++sum) {
    const MotesModule module = {.phase = MOTES_PHASE_CONSTRAINT, .user = sum, .build = move_to_the_result};
    const float found = outcome_of(module).position.x;
    if (!is_near(found, sum->first_part, 1e-3)) fprintf(stderr, "operation %d gave %g\n", sum->op, found);
    CHECK(is_near(found, sum->first_part, 1e-3));
  }
}

static void blunder(void* user, MotesModuleBuilder* module) {
  const MotesExpr one = motes_expr_constant(module, 1);
  if (is_same(user, "didn't make")) motes_module_accelerate(module, (MotesExpr){99});
  if (is_same(user, "doesn't take one")) motes_expr_unary(module, MOTES_OP_ADD, one);
  if (is_same(user, "null name")) motes_module_get(module, NULL);
  if (is_same(user, "doesn't have")) motes_module_get(module, "flavour");
  if (is_same(user, "no water")) motes_module_fail(module, user);
}

static void mistakes_are_errors_in_the_effect(void) {
  char* const causes[] = {"didn't make", "doesn't take one", "null name", "doesn't have", "no water"};
  for (size_t i = 0; i < sizeof causes / sizeof *causes; ++i) {
    MotesRegistry* registry = motes_registry_create();
    CHECK(!motes_registry_add(registry, &(MotesModule){.type = "mine"}));
    CHECK(!motes_registry_add(registry, &(MotesModule){.type = "mine", .phase = 3, .build = blunder}));
    CHECK(motes_registry_add(registry, &(MotesModule){.type = "mine", .user = causes[i], .build = blunder}));
    const MotesLoadOptions options = {.registry = registry};
    MotesError* error = NULL;
    CHECK(!motes_effect_load_from_memory_with(uses_it, strlen(uses_it), "a.json", &options, &error));
    CHECK(strstr(motes_error_message(error), "/emitters/0/modules/0") && takes(error, MOTES_SEVERITY_ERROR, causes[i]));
    motes_registry_free(registry);
  }
}

int main(void) {
  modules_push_and_kill();
  each_operation_gives_its_result();
  mistakes_are_errors_in_the_effect();
}
