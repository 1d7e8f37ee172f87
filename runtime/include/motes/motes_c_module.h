// Modules of the game's own, for C, by the rules of motes_c.h. Each name is that of motes/module.h or motes/expr.h.
// Link Motes::c_full.
#pragma once

#include "motes/motes_c.h"

#ifdef __cplusplus
extern "C" {
#endif

/// It is valid only during `build`. A mistake in using it is an error in the effect that is being loaded.
typedef struct MotesModuleBuilder MotesModuleBuilder;

/// A calculation of one to four numbers for each particle. It is valid as long as the builder that made it.
typedef struct MotesExpr {
  uint32_t id;
} MotesExpr;

enum { MOTES_PHASE_FORCE, MOTES_PHASE_CONSTRAINT, MOTES_PHASE_APPEARANCE };

typedef struct MotesModuleProperty {
  const char* name;
  int32_t type;  ///< MOTES_PARAMETER_FLOAT, _VEC3 or _COLOR.
  float fallback[4];
  const char* help;  ///< May be null.
  uint64_t reserved[4];
} MotesModuleProperty;

typedef struct MotesModule {
  const char* type;
  const char* help;  ///< May be null.
  const MotesModuleProperty* properties;
  size_t property_count;
  int32_t phase;  ///< MOTES_PHASE_*
  void* user;     ///< It must outlive the registry.
  /// Called several times as an effect loads, and never as it plays. It must do the same each time.
  void (*build)(void* user, MotesModuleBuilder* module);
  uint64_t reserved[4];
} MotesModule;

/// For MotesLoadOptions::registry. It starts with the built-in modules.
MOTES_API MotesRegistry* motes_registry_create(void);
MOTES_API void motes_registry_free(MotesRegistry* registry);
/// The module is copied.
MOTES_API bool motes_registry_add(MotesRegistry* registry, const MotesModule* module);

MOTES_API MotesExpr motes_module_property(MotesModuleBuilder* module, const char* name);
MOTES_API MotesExpr motes_module_get(MotesModuleBuilder* module, const char* name);
MOTES_API MotesExpr motes_module_random(MotesModuleBuilder* module, const char* name);
MOTES_API void motes_module_accelerate(MotesModuleBuilder* module, MotesExpr acceleration);
MOTES_API void motes_module_accelerate_in_world(MotesModuleBuilder* module, MotesExpr acceleration);
MOTES_API void motes_module_set(MotesModuleBuilder* module, const char* attribute, MotesExpr value);
MOTES_API void motes_module_kill(MotesModuleBuilder* module, MotesExpr condition);
MOTES_API void motes_module_fail(MotesModuleBuilder* module, const char* cause);

/// The operations of motes_expr_unary.
enum {
  MOTES_OP_NEGATE = 100,
  MOTES_OP_NOT,
  MOTES_OP_ABS,
  MOTES_OP_SIGN,
  MOTES_OP_FLOOR,
  MOTES_OP_FRACT,
  MOTES_OP_SQRT,
  MOTES_OP_EXP,
  MOTES_OP_LOG,
  MOTES_OP_SIN,
  MOTES_OP_COS,
  MOTES_OP_LENGTH,
  MOTES_OP_NORMALIZE,
  MOTES_OP_NOISE,
};

/// Those of motes_expr_binary.
enum {
  MOTES_OP_ADD = 200,
  MOTES_OP_SUBTRACT,
  MOTES_OP_MULTIPLY,
  MOTES_OP_DIVIDE,
  MOTES_OP_LESS,
  MOTES_OP_LESS_OR_EQUAL,
  MOTES_OP_GREATER,
  MOTES_OP_GREATER_OR_EQUAL,
  MOTES_OP_EQUAL,
  MOTES_OP_AND,
  MOTES_OP_OR,
  MOTES_OP_MOD,
  MOTES_OP_MIN,
  MOTES_OP_MAX,
  MOTES_OP_POW,
  MOTES_OP_ATAN2,
  MOTES_OP_DOT,
  MOTES_OP_CROSS,
  MOTES_OP_JOIN,  ///< Into one vector, as `vec` does.
};

/// Those of motes_expr_ternary.
enum { MOTES_OP_SELECT = 300, MOTES_OP_CLAMP, MOTES_OP_MIX, MOTES_OP_SMOOTHSTEP, MOTES_OP_VEC3 };

MOTES_API MotesExpr motes_expr_constant(MotesModuleBuilder* module, float value);
MOTES_API MotesExpr motes_expr_unary(MotesModuleBuilder* module, int32_t op, MotesExpr a);
MOTES_API MotesExpr motes_expr_binary(MotesModuleBuilder* module, int32_t op, MotesExpr a, MotesExpr b);
MOTES_API MotesExpr motes_expr_ternary(MotesModuleBuilder* module, int32_t op, MotesExpr a, MotesExpr b, MotesExpr c);
/// One part of a vector, from 0.
MOTES_API MotesExpr motes_expr_part(MotesModuleBuilder* module, MotesExpr vector, int32_t index);
MOTES_API int32_t motes_expr_width(MotesModuleBuilder* module, MotesExpr value);

#ifdef __cplusplus
}
#endif
