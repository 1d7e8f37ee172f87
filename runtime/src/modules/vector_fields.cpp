// Modules that push or carry particles by vectors from a file.
#include "assets/vector_field.h"
#include "modules/mesh_pose.h"
#include "modules/placement.h"
#include "modules/shape_sampling.h"
#include "motes/module.h"

namespace motes {

/// One is shared by all of an effect's modules that read the same file in the same way.
struct VectorTables {
  std::array<int, 3> size;
  std::vector<Table> parts;
  std::vector<Diagnostic> errors;  ///< If there are any, the vectors are all 0.
};

namespace {

using namespace declare;

constexpr Category kForces{Family::Module, "Forces"};

const VectorTables& tablesFor(ParticleBuilder& builder, const BlockView& block, std::string_view file,
                              const std::string& manner,
                              const std::function<Result<VectorField>(const std::string&)>& load) {
  EffectContext& effect = builder.emitter().effect;
  const std::string path = effect.assetPath(block.text(file));
  std::shared_ptr<const VectorTables>& tables = effect.shared.vectorFields[manner + " of " + path];
  if (!tables) {
    Result<VectorField> loaded = load(path);
    const VectorField field = loaded ? std::move(*loaded) : VectorField();
    tables =
        std::make_shared<VectorTables>(VectorTables{field.size, tablesOf(field.vectors), loaded.error().diagnostics});
  }
  effect.warnOfAsset(block.pointerTo(file), tables->errors);
  return *tables;
}

/// Blends the cells round a position that runs from 0 to 1 through the field, from `axis` down.
Expr blendCells(ParticleBuilder& builder, const VectorTables& field, const Expr& position, bool repeats, int axis = 2,
                const Expr& row = 0) {
  if (axis < 0) return lookUp(builder, field.parts, row);
  const auto count = static_cast<float>(field.size[axis]);
  const auto at = [&](const Expr& cell) {
    return blendCells(builder, field, position, repeats, axis - 1, row * count + cell);
  };
  if (count == 1) return at(0);
  const Expr cells = (repeats ? fract(position[axis]) : clamp(position[axis], 0, 1)) * count - 0.5F;
  const Expr before = floor(cells), after = before + 1;
  const Expr low = at(select(before < 0, repeats ? count - 1 : 0, before));
  return mix(low, at(select(after < count, after, repeats ? 0 : count - 1)), cells - before);
}

/// `size` has a part for each axis that the field is bounded along, and `mirror` multiplies its vectors.
void applyField(ParticleBuilder& builder, const BlockView& block, const VectorTables& field, const Expr& size,
                const Expr& mirror = 1) {
  const Basis turn = rotationByDegrees(builder.value(block, "rotation"));
  const Expr offset = turn.transposed(fromCentre(builder, block));
  const Expr position = vectorOf(size.width(), [&](int i) { return offset[i] / size[i] + 0.5F; });
  Expr isWithin = 1;
  for (int i = 0; i < size.width() && block.text("outside") == "nothing"; ++i)
    isWithin = isWithin && abs(position[i] - 0.5F) <= 0.5F;
  const Expr sampled = blendCells(builder, field, position, block.text("outside") == "repeat") * mirror;
  const Expr vector = builder.vectorFromEffect(turn(sampled * select(isWithin, builder.value(block, "strength"), 0)));
  if (block.text("as") == "force") return builder.accelerate(vector);
  if (block.text("as") == "velocity") return builder.addDrift(vector);
  // Between steps a force that differs by particle is left out, and the drag alone would brake.
  if (builder.moment() == ParticleBuilder::Moment::Extrapolate) return;
  const Expr rate = select(isWithin, builder.value(block, "rate"), 0);
  builder.addDrag(rate);
  builder.accelerate(vector * rate);
}

BlockDecl fieldModule(std::string_view type, std::string_view help, std::vector<PropertyDecl> properties,
                      void (*apply)(ParticleBuilder&, const BlockView&)) {
  properties.insert(
      properties.end(),
      {centre(), angles("rotation", "Turns it: about X, then Y, then Z."),
       number("strength", 1, "Multiplies its vectors.").slider(-10, 10),
       choice(
           "as", {"velocity", "force", "wind"},
           "Whether a vector carries particles on top of their own velocity, accelerates them, or drags them along."),
       perSecond("rate", 4, "The difference from the wind decays as exp(-rate · t).")
           .slider(0, 20)
           .when("as", {"wind"}),
       choice("outside", {"nothing", "edge", "repeat"}, "What acts beyond its sides.")});
  return kForces.block(type, help, std::move(properties), ModuleBehaviour{Phase::Force, apply});
}

void applyVectorField(ParticleBuilder& builder, const BlockView& block) {
  const VectorTables& field = tablesFor(builder, block, "file", block.text("axes"), [&](const std::string& path) {
    return loadVectorField(path, builder.emitter().effect.files, static_cast<FieldAxes>(block.choice("axes")));
  });
  applyField(builder, block, field, builder.value(block, "size"));
}

void applyFlowMap(ParticleBuilder& builder, const BlockView& block) {
  const VectorTables& field = tablesFor(builder, block, "image", "flow", [&](const std::string& path) {
    const Result<Image> image = loadImage(path, builder.emitter().effect.files);
    return image ? Result<VectorField>(flowOf(*image)) : image.error();
  });
  applyField(builder, block, field, builder.value(block, "size"),
             vec({1, block.text("green") == "up" ? 1.F : -1.F, 1}));
}

}  // namespace

void declareVectorFields(Catalog& catalog) {
  catalog.add(fieldModule(
      "vectorField", "Moves particles by a box of vectors, such as a fluid simulation exports.",
      {text(PropertyKind::Vectors, "file", "builtin:whirl", "An FGA file.").required(),
       choice("axes", {"unreal", "zUp", "yUp"}, "The file's: left-handed with Z up, or right-handed with Z or Y up."),
       vec3("size", {4, 4, 4}, "Whole side lengths of the box that it fills.").unit("m").atLeast(1e-6).slider(0.1, 10)},
      applyVectorField));
  catalog.add(fieldModule(
      "flowMap", "Moves particles by an image, upright and facing +Z. It reaches any distance in front and behind.",
      {text(PropertyKind::Texture, "image", "builtin:noise",
            "Red is the flow to the right, and mid grey is still. Alpha multiplies it.")
           .required(),
       choice("green", {"up", "down"}, "Which way more green flows."),
       vec2("size", {4, 4}, "Its whole width and height.").unit("m").atLeast(1e-6).slider(0.1, 10)},
      applyFlowMap));
}

}  // namespace motes
