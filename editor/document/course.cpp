#include "document/course.h"

#include <QHashFunctions>

#include "base/hashing.h"
#include "base/internal.h"
#include "compile/compiled_effect.h"
#include "compile/fingerprint.h"
#include "grid/compiled_grid.h"
#include "modules/builtin.h"
#include "motes/module.h"

namespace motes::editor {
namespace {

bool isAppearance(const Block& module) {
  const BlockDecl* declaration = builtinCatalog().find(Family::Module, module.type);
  return std::get<ModuleBehaviour>(declaration->behaviour).phase == Phase::Appearance;
}

void removeLooks(EffectDesc& effect) {
  effect.settings.erase("blending");
  for (EmitterDesc& emitter : effect.emitters) {
    std::erase_if(emitter.modules, isAppearance);
    // A trail's points are particles.
    std::erase_if(emitter.renderers, [](const Block& renderer) { return renderer.type != "trail"; });
  }
  for (GridDesc& grid : effect.grids) {
    for (Block& material : grid.materials) {
      material.erase("glow");
      material.erase("variation");
      // An image chooses materials by their colours.
      if (!grid.settings.find("image")) material.erase("color");
    }
  }
}

class Digest {
 public:
  void add(std::uint64_t number) { value_ = combine(value_, number); }

  void add(const Program& program) {
    for (const auto* instructions : {&program.prologue, &program.body}) {
      add(instructions->size());
      for (const Instruction& each : *instructions) add(combine(static_cast<std::uint64_t>(each.op), each.immediate));
    }
    for (const auto* operands : {&program.shared, &program.operands, &program.outputs}) {
      add(operands->size());
      for (const Operand& each : *operands) add(combine(static_cast<std::uint64_t>(each.space), each.offset));
    }
    add(qHashBits(program.constants.data(), program.constants.size() * sizeof(Lanes)));
    for (const Table& table : program.tables) add(qHashBits(table->data(), table->size() * sizeof(float)));
  }

  /// Looks can reach the course, as when a child inherits a colour. They then show in what runs on a step.
  void add(const CompiledEmitter& emitter) {
    for (const StateField& field : emitter.fields) {
      add(hashText(field.name));
      add(combine(field.stream.value_or(~0U), field.constant));
    }
    add(emitter.spawn);
    add(emitter.update);
    for (const SolverPass& pass : emitter.passes) add(pass.gather);
  }

  /// A draw list keeps a grid's cubes for as long as the fingerprint holds, and which of them show depends on this.
  void add(const CompiledGrid& grid) {
    for (const CellLook& look : grid.looks) add(look.isTranslucent ? 1 : 0);
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace

Effect knownByCourse(const Effect& effect, EffectDesc desc, unsigned assetVersion) {
  auto copy = std::make_shared<CompiledEffect>(*Internal::compiled(effect));
  removeLooks(desc);
  Digest digest;
  digest.add(fingerprintOf(desc));
  digest.add(combine(hashText(copy->path), assetVersion));
  for (const CompiledEmitter& emitter : copy->emitters) digest.add(emitter);
  for (const auto& grid : copy->grids) digest.add(*grid);
  copy->fingerprint = digest.value();
  return Internal::effect(std::move(copy));
}

}  // namespace motes::editor
