// The GLSL by which runs reach their particles (see compile/run_state.h): payloads, and keyed tables.
#pragma once

#include <span>
#include <string>

#include "gl/compute/effect_plan.h"

namespace motes::gl {

/// A statement of `storePayload` in events.glsl, for the event with that index. Empty if its target needs no payload.
std::string printPayloadStores(std::uint32_t index, const CompiledEvent& event, const CompiledEmitter& target);
/// The body of `LOAD_PAYLOAD(words, at)`, which fills a birth's rows from births::kRun on.
std::string printPayloadLoads(const CompiledEmitter& emitter);

/// keyed_tables.glsl, and the tables that the program reads or posts in. Empty if there are none.
std::string printKeyedTables(const EffectPlan& plan, const Program& program, std::span<const Posting> postings);
/// Statements that make the postings from a program's outputs.
std::string printPostings(const EffectPlan& plan, std::span<const Posting> postings);
/// The whole kernel that empties a keyed table.
std::string emptyingText();

}  // namespace motes::gl
