#include "gl/compute/effect_kernels.h"

#include <algorithm>

#include "base/vector_math.h"
#include "compute_shaders.h"
#include "draw/ribbon_builder.h"
#include "gl/compute/run_text.h"
#include "model/diagnostics.h"

namespace motes::gl {
namespace {

using Kind = CompiledRenderer::Kind;

std::string boolText(bool truth) { return truth ? "true" : "false"; }

template <class Record>
constexpr std::uint32_t kRowsOf = sizeof(Record) / layout::kRowBytes;

void describe(const CompiledRenderer& renderer, KernelText& text) {
  const Material& material = renderer.material;
  text.define("VERTEX_OFFSET", floatText(material.vertexOffset));
  text.defineBool("NEWEST_INDEX_LAST", renderer.order == CompiledRenderer::Order::NewestOnTop);
  if (renderer.kind == Kind::Sprite) {
    text.define("SPRITE")
        .defineWord("OWN_ROWS", kRowsOf<Sprite> + (material.hasDetail ? kRowsOf<SpriteDetail> : 0))
        .defineIf(material.facing == Facing::Plane, "IN_PLANE")
        .defineIf(material.facing == Facing::Velocity, "STRETCHES")
        .defineIf(material.geometry == Geometry::Decal, "IS_DECAL")
        .define("DECAL_DEPTH", floatText(material.decal.depth))
        .defineVector("PIVOT", {material.pivot.x, material.pivot.y, 0})
        .define("CAMERA_OFFSET", floatText(std::abs(material.cameraOffset)));
  } else if (renderer.kind == Kind::Mesh) {
    const auto [low, high] = material.meshBounds;
    text.define("MESH")
        .defineWord("OWN_ROWS", kRowsOf<MeshInstance> + (material.geometry == Geometry::Ring ? kRowsOf<RingShape> : 0))
        .defineIf(material.facing == Facing::Axis, "SWINGS")
        .defineIf(material.facing == Facing::Axis && material.geometry != Geometry::Ring, "STANDS_ON_Y")
        .defineIf(renderer.facesCamera, "FACES_CAMERA")
        .defineVector("PIVOT", renderer.pivot)
        .defineVector("MESH_MIDDLE", (low + high) * 0.5F)
        .defineVector("MESH_REACH", (high - low) * 0.5F);
  } else if (renderer.kind == Kind::Light) {
    text.define("LIGHT");
  } else {
    text.define("CONTROL_POINT")
        .defineBool("HAS_FIXED_TILES", renderer.hasFixedTiles)
        .defineWord("OWN_ROWS", kRowsOf<draw::ControlPoint>)
        .define("DEAD_CONTROL_POINT", floatText(kDeadControlPoint));
  }
}

}  // namespace

EffectKernels::EffectKernels(Context& owner, const CompiledEffect& effect, const Placement& placed)
    : context(owner),
      placement(placed),
      plan(effect, placed, owner.largestStorage),
      tables(owner),
      emitters(effect.emitters.size()),
      gridMemory(effect) {
  if (plan.shareSlot(emitters.size()) > layout::kMostSlots) {
    problems.push_back({.file = effect.path,
                        .cause = "too many parameters, emitters and renderers for the GPU, which takes " +
                                 std::to_string(layout::kMostSlots) + " numbers for an instance"});
    return;
  }
  if (placement.grids) compileGridKernels();
  if (!plan.keyedTables.empty()) emptyKeyedTable = compile(emptyingText(), "");
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    if (!plan.emitters[i].isPlaced) continue;
    const CompiledEmitter& emitter = effect.emitters[i];
    emitters[i].spawn = compile(spawnText(i), emitter);
    for (const SolverPass& pass : emitter.passes) emitters[i].passes.emplace_back(*this, i, pass);
    emitters[i].update = compile(updateText(i, false), emitter);
    if (std::ranges::any_of(emitter.events, [](const CompiledEvent& event) { return event.target >= 0; }))
      emitters[i].lookAhead = compile(updateText(i, true), emitter);
    if (emitter.rollCall) emitters[i].rollCall = compile(rollCallText(i, *emitter.rollCall), emitter);
    for (const CompiledRenderer& renderer : emitter.renderers) {
      const auto both = [&](std::size_t from, const DrawProgram& program) {
        return DrawKernels{compile(drawText(from, renderer, program.atStep.source), emitter),
                           compile(drawText(from, renderer, program.betweenSteps.source), emitter)};
      };
      emitters[i].renderers.push_back(
          {both(i, renderer.program),
           renderer.kind == Kind::Trail ? both(renderer.pointEmitter, renderer.pointProgram) : DrawKernels{}});
    }
  }
}

KernelRef EffectKernels::compile(const std::string& text, const CompiledEmitter& emitter) {
  return compile(text, emitter.pointer, emitter.file);
}

KernelRef EffectKernels::compile(const std::string& text, const std::string& pointer, const std::string& file) {
  KernelRef kernel = context.kernel(text);
  if (!kernel->error.empty()) {
    addOnce({.file = file.empty() ? plan.effect.path : file,
             .pointer = pointer,
             .cause = "the driver rejects its shader: " + kernel->error},
            problems);
  }
  return kernel;
}

KernelText EffectKernels::start(std::size_t emitter, const Program& program, std::span<const Posting> postings) const {
  KernelText text;
  text.defineWord("EMITTER", static_cast<std::uint32_t>(emitter))
      .defineWord("STREAMS", plan.effect.emitters[emitter].streamCount)
      .defineIf(context.fuses, "FUSED")
      .add(shaders::instance_glsl)
      .add(shaders::operations_glsl)
      .add(printMathFunctions(program))
      .add(printKeyedTables(plan, program, postings));
  if (casts(program, CastTarget::InstanceColliders)) text.add(shaders::colliders_glsl).add(shaders::sweeps_inl_h);
  const bool leavesCells = std::ranges::any_of(plan.effect.emitters[emitter].events,
                                               [](const CompiledEvent& event) { return event.grid >= 0; });
  if (leavesCells || casts(program, CastTarget::Cells))
    text.defineIf(leavesCells, "LEAVES_CELLS").add(gridMemory.text());
  return text;
}

std::string EffectKernels::queueText(std::size_t emitter) const {
  const EmitterPlan& target = plan.emitters[emitter];
  return "Queue(" + wordText(static_cast<std::uint32_t>(emitter)) + ", " + wordText(target.queue) + ", " +
         wordText(target.queueRoom) + ", " + wordText(target.runWords) + ", " + wordText(plan.shareSlot(emitter)) + ')';
}

std::string EffectKernels::eventsText(std::size_t emitter, const Program& program, bool looksAhead) const {
  const CompiledEmitter& parent = plan.effect.emitters[emitter];
  std::string calls, payloads;
  for (std::uint32_t i = 0; i < parent.events.size(); ++i) {
    const CompiledEvent& event = parent.events[i];
    const bool hasChildren = event.target >= 0, isSignal = !event.signal.empty() && !looksAhead;
    if (!canOccur(program, i)) continue;
    const std::size_t target = hasChildren ? event.target : emitter;
    calls += "  raise(Event(" + wideText(event.key) + ", " + wordText(i) + ", " + boolText(hasChildren) + ", " +
             boolText(isSignal) + ", " + boolText(event.inheritsNormal) + ", " + boolText(event.isLocal) + ", " +
             boolText(event.targetIsLocal) + ", " + queueText(target) + ", " + std::to_string(event.grid) + ", " +
             wordText(static_cast<std::uint32_t>(event.material)) + ", " + boolText(event.passesTiles) + "), " +
             wordText(outcome::kEvents + i * occurrence::kOutputs) + ");\n";
    if (hasChildren) payloads += printPayloadStores(i, event, plan.effect.emitters[target]);
  }
  return "#define SIGNALS " + wordText(plan.effect.raisesSignals ? plan.signals : 0) +
         (calls.empty() ? "\n" : "\n#define HAS_EVENTS\n") + shaders::events_glsl +
         "\nvoid storePayload(uint event, uint at) {\n" + payloads + "}\n\nvoid raiseEvents() {\n" + calls +
         printPostings(plan, parent.postings) + '}';
}

KernelText EffectKernels::updateText(std::size_t emitter, bool looksAhead) {
  const CompiledEmitter& compiled = plan.effect.emitters[emitter];
  const Program& program = (looksAhead ? compiled.lookAhead : compiled.update).source;
  return start(emitter, program, compiled.postings)
      .defineIf(looksAhead, "LOOKS_AHEAD")
      .defineWord("MARK_STREAM", plan.emitters[emitter].markStream)
      .add(printProgram(program, tableSet))
      .add(eventsText(emitter, program, looksAhead))
      .add(shaders::update_comp);
}

KernelText EffectKernels::rollCallText(std::size_t emitter, const RollCall& rollCall) {
  const std::span postings(&rollCall.posting, 1);
  return start(emitter, rollCall.program.source, postings)
      .add(printProgram(rollCall.program.source, tableSet))
      .add("void answer() {\n" + printPostings(plan, postings) + '}')
      .add(shaders::roll_call_comp);
}

KernelText EffectKernels::spawnText(std::size_t emitter) {
  const CompiledEmitter& compiled = plan.effect.emitters[emitter];
  std::string rows =
      "uint rows[" + wordText(births::kCount + compiled.streamCount) + "];\n\nvoid storeRows(uint index) {\n";
  for (std::uint32_t stream = 0; stream < compiled.streamCount; ++stream)
    rows += "  PARTICLE(index, " + wordText(stream) + ") = rows[" + wordText(births::kCount + stream) + "];\n";
  return start(emitter, compiled.spawn.source, compiled.postings)
      .defineWord("RUN_WORDS", plan.emitters[emitter].runWords)
      .define("LOAD_PAYLOAD(words, at)", printPayloadLoads(compiled))
      .defineBool("IS_LOCAL", compiled.local)
      .defineBool("IS_TARGET", plan.emitters[emitter].queueRoom > 0)
      .defineWord("TURN_PERIOD", compiled.turnPeriod)
      .defineVector("EMITTER_POSITION", compiled.position)
      .add(rows + '}')
      .add(printProgram(compiled.spawn.source, tableSet))
      .add(eventsText(emitter, compiled.spawn.source, false))
      .add(shaders::runs_glsl)
      .add(shaders::doubles_glsl)
      .add(shaders::spawn_comp);
}

KernelText EffectKernels::drawText(std::size_t emitter, const CompiledRenderer& renderer, const Program& program) {
  KernelText text = start(emitter, program);
  describe(renderer, text);
  if (const std::optional<BaseIndex>& base = renderer.baseIndex) {
    // The CPU can't see the first particle to fill this uniform in.
    text.add("#undef UNIFORM")
        .define("UNIFORM(slot)", "((slot) == " + wordText(base->slot) + " ? PARTICLE(0u, " + wordText(base->stream) +
                                     ") : GIVEN_UNIFORM(slot))");
  }
  if (renderer.kind == Kind::Light) text.defineWord("LIGHTS", plan.lights);
  return text.add(printProgram(program, tableSet))
      .add(shaders::records_glsl)
      .add(shaders::bounds_glsl)
      .add(shaders::draw_comp);
}

}  // namespace motes::gl
