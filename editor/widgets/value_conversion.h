// Turning a value into another form that starts out much the same.
#pragma once

#include <vector>

#include "document/blocks.h"
#include "widgets/value_words.h"

namespace motes::editor {

/// The forms, other than references, that a value of the type can be given.
std::vector<Form> formsFor(ValueType type);

/// Typical numbers for the value, tidy and within the property's limits.
Constant constantFor(const EffectDesc& effect, const Value& value, const PropertyDecl& property);

/// Whether blocks of the family act on living particles, whose life and age a curve can follow.
bool readsParticle(Family family);

/// `form` isn't a reference. Without `isOfParticle`, curves and noise run over the emitter's time.
Value converted(const EffectDesc& effect, const Value& value, Form form, const PropertyDecl& property,
                bool isOfParticle);

/// The value with each of its constants widened or cut to the type.
Value withType(Value value, ValueType type);

/// A name for a new parameter or value that feeds a property, such as "rate" or, as "size" is taken, "sparksSize".
std::string variableNameFor(const EffectDesc& effect, Tag emitter, const std::string& property);

}  // namespace motes::editor
