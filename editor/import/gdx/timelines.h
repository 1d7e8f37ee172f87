// libGDX's scaled values as an effect's, and the emitter's cycle that some of them follow.
#pragma once

#include "import/gdx/emitter.h"

namespace motes::foreign::gdx {

bool variesInTime(const Scaled& value);
/// With both draws at their middles, at a point of the timeline.
double typicalAt(const Scaled& value, double at);
/// The greatest that it can be.
double peakOf(const Scaled& value);

/// The timeline alone, along a life of 1 or a cycle of `seconds`.
Term timelineOf(const Scaled& value, Over over, double seconds = 1);
/// The whole value times `factor`, where `timeline` says how far it has gone from low to high.
Term valueOf(const Scaled& value, const Term& timeline, double factor, const std::string& role,
             const EmitterDraft& draft);

/// Sets the emitter's clock, capacity and spawners. Gives the seconds that a cycle's timelines take.
double convertEmission(const Emitter& emitter, const EmitterDraft& draft);
/// Motes can't draw a particle's value once for a whole cycle. This settles on the middle, and says so.
Scaled settled(Scaled value, const std::string& section, const EmitterDraft& draft);

}  // namespace motes::foreign::gdx
