// An effect's parameters as Godot's properties and values.
#pragma once

#include "engine/class_binder.h"
#include "motes/effect.h"

namespace motes::godot {

/// In 2D a point is a Vector2.
Property describeParameter(const Effect& effect, ParameterId parameter, bool is2D);

/// The file's default. That of a gradient or a texture is nil. `pixelsPerMetre` is 0 in 3D.
Variant defaultOf(const ParameterInfo& parameter, float pixelsPerMetre);

/// None if the value is of no use for that type.
std::optional<ParameterValue> parameterValueOf(const Variant& value, ParameterValue::Type type);

}  // namespace motes::godot
