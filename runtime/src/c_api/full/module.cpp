#include "motes/module.h"

#include <algorithm>
#include <exception>

#include "c_api/bridge.h"
#include "motes/motes_c_module.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(Phase::Appearance) == MOTES_PHASE_APPEARANCE);

namespace {

/// Ends a call that the game has made wrongly.
struct Mistake {
  const char* cause;
};

}  // namespace

struct MotesModuleBuilder {
  ModuleBuilder& builder;
  std::vector<Expr> values{};  ///< A MotesExpr counts these from 1, so that one of zeros is none.
  /// No exception may pass through the game's C, so the first waits here until its `build` has returned.
  std::exception_ptr failure{};

  [[nodiscard]] Expr valueOf(MotesExpr value) const {
    if (value.id == 0 || value.id > values.size()) throw Mistake{"a MotesExpr that its builder didn't make"};
    return values[value.id - 1];
  }
};

namespace {

std::string_view textOf(const char* text) {
  if (!text) throw Mistake{"a null name"};
  return text;
}

template <class Work>
std::invoke_result_t<Work> recorded(MotesModuleBuilder* module, const Work& work) noexcept {
  try {
    if (module && !module->failure) return work();
  } catch (...) {
    module->failure = std::current_exception();
  }
  return std::invoke_result_t<Work>();
}

template <class Calculate>
MotesExpr valueFrom(MotesModuleBuilder* module, const Calculate& calculate) {
  return recorded(module, [&] {
    module->values.push_back(calculate());
    return MotesExpr{static_cast<uint32_t>(module->values.size())};
  });
}

Expr calculate(int32_t op, const Expr& a) {
  switch (op) {
    case MOTES_OP_NEGATE: return -a;
    case MOTES_OP_NOT: return !a;
    case MOTES_OP_ABS: return abs(a);
    case MOTES_OP_SIGN: return sign(a);
    case MOTES_OP_FLOOR: return floor(a);
    case MOTES_OP_FRACT: return fract(a);
    case MOTES_OP_SQRT: return sqrt(a);
    case MOTES_OP_EXP: return exp(a);
    case MOTES_OP_LOG: return log(a);
    case MOTES_OP_SIN: return sin(a);
    case MOTES_OP_COS: return cos(a);
    case MOTES_OP_LENGTH: return length(a);
    case MOTES_OP_NORMALIZE: return normalize(a);
    case MOTES_OP_NOISE: return noise(a);
    default: throw Mistake{"one value to an operation that doesn't take one"};
  }
}

Expr calculate(int32_t op, const Expr& a, const Expr& b) {
  switch (op) {
    case MOTES_OP_ADD: return a + b;
    case MOTES_OP_SUBTRACT: return a - b;
    case MOTES_OP_MULTIPLY: return a * b;
    case MOTES_OP_DIVIDE: return a / b;
    case MOTES_OP_LESS: return a < b;
    case MOTES_OP_LESS_OR_EQUAL: return a <= b;
    case MOTES_OP_GREATER: return a > b;
    case MOTES_OP_GREATER_OR_EQUAL: return a >= b;
    case MOTES_OP_EQUAL: return equal(a, b);
    case MOTES_OP_AND: return a && b;
    case MOTES_OP_OR: return a || b;
    case MOTES_OP_MOD: return mod(a, b);
    case MOTES_OP_MIN: return min(a, b);
    case MOTES_OP_MAX: return max(a, b);
    case MOTES_OP_POW: return pow(a, b);
    case MOTES_OP_ATAN2: return atan2(a, b);
    case MOTES_OP_DOT: return dot(a, b);
    case MOTES_OP_CROSS: return cross(a, b);
    case MOTES_OP_JOIN: return vec({a, b});
    default: throw Mistake{"two values to an operation that doesn't take two"};
  }
}

Expr calculate(int32_t op, const Expr& a, const Expr& b, const Expr& c) {
  switch (op) {
    case MOTES_OP_SELECT: return select(a, b, c);
    case MOTES_OP_CLAMP: return clamp(a, b, c);
    case MOTES_OP_MIX: return mix(a, b, c);
    case MOTES_OP_SMOOTHSTEP: return smoothstep(a, b, c);
    case MOTES_OP_VEC3: return vec({a, b, c});
    default: throw Mistake{"three values to an operation that doesn't take three"};
  }
}

Registry* registryOf(MotesRegistry* registry) { return reinterpret_cast<Registry*>(registry); }

}  // namespace

MotesRegistry* motes_registry_create() {
  return reinterpret_cast<MotesRegistry*>(guarded([] { return new Registry; }));
}

void motes_registry_free(MotesRegistry* registry) { delete registryOf(registry); }

bool motes_registry_add(MotesRegistry* registry, const MotesModule* module) {
  const auto add = [&] {
    if (!module->build || !isUpTo(module->phase, MOTES_PHASE_APPEARANCE)) return false;
    if (!module->properties && module->property_count > 0) return false;
    ModuleDefinition definition{
        .type = orEmpty(module->type), .help = orEmpty(module->help), .phase = static_cast<Phase>(module->phase)};
    for (const MotesModuleProperty& property : std::span(module->properties, module->property_count)) {
      if (!isUpTo(property.type, MOTES_PARAMETER_COLOR)) return false;
      ParameterValue fallback;
      fallback.type = static_cast<ParameterValue::Type>(property.type);
      std::ranges::copy(property.fallback, fallback.values);
      definition.properties.push_back({orEmpty(property.name), fallback, orEmpty(property.help)});
    }
    definition.build = [build = module->build, user = module->user](ModuleBuilder& builder) {
      MotesModuleBuilder forGame{builder};
      build(user, &forGame);
      try {
        if (forGame.failure) std::rethrow_exception(forGame.failure);
      } catch (const Mistake& mistake) {
        builder.fail(std::string("the game's module gives ") + mistake.cause);
      }
    };
    return registryOf(registry)->add(std::move(definition));
  };
  return guarded(add, registry, module);
}

MotesExpr motes_module_property(MotesModuleBuilder* module, const char* name) {
  return valueFrom(module, [&] { return module->builder.property(textOf(name)); });
}

MotesExpr motes_module_get(MotesModuleBuilder* module, const char* name) {
  return valueFrom(module, [&] { return module->builder.get(textOf(name)); });
}

MotesExpr motes_module_random(MotesModuleBuilder* module, const char* name) {
  return valueFrom(module, [&] { return module->builder.random(textOf(name)); });
}

void motes_module_accelerate(MotesModuleBuilder* module, MotesExpr acceleration) {
  recorded(module, [&] { module->builder.accelerate(module->valueOf(acceleration)); });
}

void motes_module_accelerate_in_world(MotesModuleBuilder* module, MotesExpr acceleration) {
  recorded(module, [&] { module->builder.accelerateInWorld(module->valueOf(acceleration)); });
}

void motes_module_set(MotesModuleBuilder* module, const char* attribute, MotesExpr value) {
  recorded(module, [&] { module->builder.set(textOf(attribute), module->valueOf(value)); });
}

void motes_module_kill(MotesModuleBuilder* module, MotesExpr condition) {
  recorded(module, [&] { module->builder.kill(module->valueOf(condition)); });
}

void motes_module_fail(MotesModuleBuilder* module, const char* cause) {
  recorded(module, [&] { module->builder.fail(orEmpty(cause)); });
}

MotesExpr motes_expr_constant(MotesModuleBuilder* module, float value) {
  return valueFrom(module, [&] { return Expr(value); });
}

MotesExpr motes_expr_unary(MotesModuleBuilder* module, int32_t op, MotesExpr a) {
  return valueFrom(module, [&] { return calculate(op, module->valueOf(a)); });
}

MotesExpr motes_expr_binary(MotesModuleBuilder* module, int32_t op, MotesExpr a, MotesExpr b) {
  return valueFrom(module, [&] { return calculate(op, module->valueOf(a), module->valueOf(b)); });
}

MotesExpr motes_expr_ternary(MotesModuleBuilder* module, int32_t op, MotesExpr a, MotesExpr b, MotesExpr c) {
  return valueFrom(module, [&] { return calculate(op, module->valueOf(a), module->valueOf(b), module->valueOf(c)); });
}

MotesExpr motes_expr_part(MotesModuleBuilder* module, MotesExpr vector, int32_t index) {
  return valueFrom(module, [&] { return module->valueOf(vector)[index]; });
}

int32_t motes_expr_width(MotesModuleBuilder* module, MotesExpr value) {
  return recorded(module, [&] { return module->valueOf(value).width(); });
}
