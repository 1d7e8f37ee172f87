#include "compile/material_builder.h"

#include <algorithm>

#include "compile/long_play.h"
#include "compile/up_axis.h"
#include "compile/values.h"
#include "effect/gradient_parameter.h"
#include "model/json.h"
#include "model/suggest.h"
#include "program/color_math.h"
#include "program/formula_functions.h"
#include "program/growth.h"

namespace motes {
namespace {

constexpr std::size_t kMaxTextures = 16;

/// Makes the same calculations in another graph, where they may fold further. `leaf` stands in for each Op::Stream.
std::vector<Expr> rebuild(const Graph& from, std::span<const NodeId> roots, Graph& to,
                          const std::function<Expr(std::uint32_t)>& leaf) {
  const std::vector<Node>& nodes = from.nodes();
  std::vector<bool> isLive(nodes.size());
  for (const NodeId root : roots) isLive[root] = true;
  for (std::size_t id = nodes.size(); id-- > 0;) {
    if (!isLive[id]) continue;
    for (const NodeId input : nodes[id].inputs()) isLive[input] = true;
  }
  std::vector<Expr> made(nodes.size());
  const auto remake = [&](const Node& node) {
    const auto at = [&](int index) -> const Expr& { return made[node.arguments[index]]; };
    switch (node.op) {
      case Op::Constant: return exprOf({nullptr, node.immediate, std::bit_cast<float>(node.arguments[0])});
      case Op::Stream: return leaf(node.immediate);
      case Op::Uniform: return to.uniform(node.immediate, node.interval);
      case Op::Result: return at(0)[static_cast<int>(node.immediate)];
      case Op::Coarse: return at(0);  // It only marks a leaf, whose answer has coarse parts of its own.
      case Op::Table: return to.lookUp(from.tables()[node.immediate], at(0));
      default: break;
    }
    if (node.argumentCount == 1) return apply(node.op, {at(0)});
    if (node.argumentCount == 2) return apply(node.op, {at(0), at(1)});
    return node.argumentCount == 3 ? apply(node.op, {at(0), at(1), at(2)})
                                   : apply(node.op, {at(0), at(1), at(2), at(3)});
  };
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (isLive[id]) made[id] = remake(nodes[id]);
  }
  std::vector<Expr> results;
  results.reserve(roots.size());
  for (const NodeId root : roots) results.push_back(made[root]);
  return results;
}

}  // namespace

std::vector<Expr> MaterialPlan::carriedBy(ParticleBuilder& builder) const {
  if (carried.empty()) return {};
  std::vector<NodeId> roots(carried.size());
  std::ranges::transform(carried, roots.begin(), &Carried::node);
  std::vector<Expr> values = rebuild(graph, roots, builder.graph(), [&](std::uint32_t leaf) {
    return leaves[leaf].query(builder)[leaves[leaf].part];
  });
  for (Expr& value : values) value = finiteOrZero(rolledOver(value));
  return values;
}

MaterialBuilder::MaterialBuilder(ParticleBuilder& particle, const BlockView* renderer, Material& material,
                                 MaterialPlan& plan)
    : particle_(particle),
      renderer_(renderer),
      material_(material),
      plan_(plan),
      scope_(particle.emitter(), plan.graph, ParticleBuilder::Moment::Draw,
             [this](ParticleBuilder&, std::size_t attribute) {
               return ofParticle([attribute](ParticleBuilder& builder) { return builder.get(attribute); });
             }) {
  scope_.pixel = this;
  color = input(pixel_inputs::kTint);
  normal = input(pixel_inputs::kNormal);
  uv = input(pixel_inputs::kUv);
}

Expr MaterialBuilder::pixelNode(Op op, std::uint32_t immediate, std::initializer_list<Expr> arguments) {
  Graph& graph = plan_.graph;
  Node node{.op = op, .rate = Rate::Pixel, .immediate = immediate};
  for (const Expr& argument : arguments) node.arguments[node.argumentCount++] = graph.nodeOf(argument);
  const Expr whole = graph.add(node);
  if (resultCount(op) == 1) return whole;
  return vectorOf(resultCount(op), [&](int i) {
    return graph.add({Op::Result, Rate::Pixel, 1, static_cast<std::uint32_t>(i), {graph.nodeOf(whole)}});
  });
}

Expr MaterialBuilder::input(const PixelField& field) {
  return vectorOf(static_cast<int>(field.width), [&](int i) { return pixelNode(Op::Input, field.first + i); });
}

Expr MaterialBuilder::value(const BlockView& block, std::string_view name, const std::optional<Expr>& curveInput) {
  scope_.remembered.clear();
  scope_.curveInput = curveInput;
  isFromFile_.resize(plan_.graph.nodes().size(), false);
  const Expr result = scope_.value(block, name);
  isFromFile_.resize(plan_.graph.nodes().size(), true);
  return number(result);
}

Expr MaterialBuilder::number(const Expr& value) {
  return vectorOf(value.width(), [&](int i) {
    const std::optional<float> constant = constantOf(value[i]);
    if (!constant) return value[i];
    material_.numbers.push_back(*constantOf(finiteOrZero(*constant)));
    return pixelNode(Op::Number, static_cast<std::uint32_t>(material_.numbers.size() - 1));
  });
}

std::vector<bool> MaterialBuilder::findSettings(const Graph& graph) const {
  const CompiledEffect& compiled = effect().compiled;
  const auto isSettingSlot = [&](std::uint32_t slot) {
    for (std::size_t i = 0; i < compiled.parameters.size(); ++i) {
      const bool isGradient = compiled.parameters[i].fallback.type == ParameterValue::Type::Gradient;
      if (isGradient && slot - compiled.gradientSlots[i] < kGradientSlots) return true;
    }
    return slot == uniforms::kZUp || slot - uniforms::kParameters < 4 * compiled.parameters.size();
  };
  std::vector<bool> isSetting;
  isSetting.reserve(graph.nodes().size());
  for (const Node& node : graph.nodes()) {
    isSetting.push_back(node.op == Op::Uniform
                            ? isSettingSlot(node.immediate)
                            : node.rate <= Rate::Instance &&
                                  std::ranges::all_of(node.inputs(), [&](NodeId id) { return isSetting[id]; }));
  }
  return isSetting;
}

Expr MaterialBuilder::ofParticle(const ParticleQuery& query) {
  const Expr answer = query(particle_);
  Graph& source = particle_.graph();
  const std::vector<bool> isSetting = rateOf(answer) == Rate::Constant ? std::vector<bool>() : findSettings(source);
  return vectorOf(answer.width(), [&](int i) {
    if (constantOf(answer[i])) return answer[i];
    if (const NodeId node = source.nodeOf(answer[i]); isSetting[node])
      return rebuild(source, {&node, 1}, plan_.graph, {})[0];
    plan_.leaves.push_back({query, i});
    const Expr leaf = plan_.graph.stream(static_cast<std::uint32_t>(plan_.leaves.size() - 1), {});
    return growthOf(answer[i]) == Growth::None ? leaf : asCoarse(leaf, growthOf(answer[i]));
  });
}

Expr MaterialBuilder::remembered(const std::string& name, const ParticleQuery& query) {
  const auto known = variables_.find(name);
  return known != variables_.end() ? known->second : variables_[name] = ofParticle(query);
}

Expr MaterialBuilder::toLevel(const Expr& vector) { return toLevelAxes(vector, plan_.graph.uniform(uniforms::kZUp)); }

std::optional<Expr> MaterialBuilder::variable(std::string_view name) {
  if (name == "uv") return uv;
  if (name == "color") return color;
  if (name == "particleColor") return input(pixel_inputs::kTint);
  if (name == "normal") return toLevel(normal);
  if (name == "view") return toLevel(input(pixel_inputs::kView));
  if (name == "pixelPosition") return toLevel(input(pixel_inputs::kPosition));
  if (name == "cameraDistance") return input(pixel_inputs::kCameraDistance);
  if (!particle_.variable(name)) return std::nullopt;
  return remembered(std::string(name), [name = std::string(name)](ParticleBuilder& builder) {
    return builder.variable(name).value_or(0);
  });
}

std::optional<Expr> MaterialBuilder::declaredVariable(std::string_view name) {
  if (isParameter(effect(), name, "gradient")) return gradientParameter(scope_, name);
  if (!particle_.declaredVariable(name)) return std::nullopt;
  return remembered("own " + std::string(name), [name = std::string(name)](ParticleBuilder& builder) {
    return builder.declaredVariable(name).value_or(0);
  });
}

Expr MaterialBuilder::random(std::uint64_t site) {
  return remembered(std::to_string(site), [site](ParticleBuilder& builder) { return builder.random(site); });
}

std::uint32_t MaterialBuilder::addTexture(const TextureSource& source, MaterialTexture sampling, bool takesGrid) {
  const auto index = static_cast<std::uint32_t>(material_.textures.size());
  if (index == kMaxTextures)
    particle_.error(sampling.pointer, "a material reads at most " + std::to_string(kMaxTextures) + " textures");
  if (source.parameter)
    variation_.textures.push_back({index, static_cast<std::uint32_t>(*source.parameter), takesGrid});
  material_.textures.push_back(std::move(sampling));
  MaterialVariation::setTexture(material_, {.index = index, .takesGrid = takesGrid && index > 0}, source.path);
  return index;
}

std::uint32_t MaterialBuilder::addTexture(const BlockView& block, std::string_view property, MaterialTexture sampling,
                                          bool takesGrid) {
  sampling.pointer = block.pointerTo(property);
  return addTexture(textureOf(effect(), block, property), std::move(sampling), takesGrid);
}

Expr MaterialBuilder::sample(std::uint32_t texture, const Expr& at, const Expr& frame) {
  const Expr texel = pixelNode(Op::Sample, texture, {at[0], at[1], frame});
  // A picture is stored as data only to be filtered in gamma.
  return texture == 0 && renderer_ && material_.textures[0].isData ? vec({toLinear(rgbOf(texel)), texel[3]}) : texel;
}

Expr MaterialBuilder::gradient(std::span<const Color> colors, const Expr& x) {
  std::vector<float>& numbers = material_.numbers;
  numbers.resize((numbers.size() + 3) / 4 * 4);
  const auto first = static_cast<std::uint32_t>(numbers.size());
  for (const Color& each : colors) numbers.insert(numbers.end(), {each.r, each.g, each.b, each.a});
  return pixelNode(Op::Gradient, first, {x});
}

std::variant<Expr, std::string> MaterialBuilder::sampleByName(std::string_view name, const Expr& at) {
  if (isParameter(effect(), name, "gradient")) {
    if (at.width() != 1) return "a gradient is sampled at a number, not " + describeWidth(at.width());
    const std::optional<Expr> outer = std::exchange(scope_.curveInput, at);
    const Expr result = gradientParameter(scope_, name);
    scope_.curveInput = outer;
    return result;
  }
  const std::vector<NamedValue>& values = effect().desc.values;
  const auto value = std::ranges::find(values, name, &NamedValue::name);
  const bool isCurve = value != values.end() && std::holds_alternative<Curve>(value->value.form);
  if (value != values.end() && at.width() == 1) {
    if (!isCurve) return inQuotes(name) + " is neither a curve nor a gradient";
    // Samples aren't remembered, so a chain of them could take exponentially long.
    if (isInSampledCurve_) return "the keys of a curve that is sampled can't sample another";
    isInSampledCurve_ = true;
    const Expr result = compileNamedCurve(scope_, static_cast<std::size_t>(value - values.begin()), at);
    isInSampledCurve_ = false;
    return result;
  }
  const std::span<const Property> entries = renderer_ ? renderer_->bindings("textures") : std::span<const Property>();
  if (isCurve && renderer_ && name != "texture" && std::ranges::count(entries, name, &Property::name) == 0)
    return "a curve or a gradient is sampled at a number, not " + describeWidth(at.width());
  if (at.width() != 2) return "a texture is sampled at a vec2, not " + describeWidth(at.width());
  if (!renderer_) return sample(0, at);

  auto known = namedTextures_.find(name);
  if (known == namedTextures_.end()) {
    std::uint32_t index = 0;
    if (const auto entry = std::ranges::find(entries, name, &Property::name); entry != entries.end()) {
      index = addNamedTexture(renderer_->entry("textures", *entry));
    } else if (isParameter(effect(), name, "texture")) {
      index = addTexture(textureParameter(effect(), name),
                         {.pointer = "/parameters/" + std::string(name) + "/default", .repeats = true}, true);
    } else if (name != "texture") {
      std::vector<std::string> names{"texture"};
      for (const Property& each : entries) names.push_back(each.name);
      for (const NamedBlock& each : effect().desc.parameters) {
        if (each.block.type == "texture" || each.block.type == "gradient") names.push_back(each.name);
      }
      const std::string nearest = suggestion(name, names);
      return "unknown texture " + inQuotes(name) +
             (nearest.empty() ? "; add it to the \"textures\" of " + renderer_->pointer() : nearest);
    }
    known = namedTextures_.emplace(name, index).first;
  }
  return sample(known->second, at, input(pixel_inputs::kFrame));
}

void MaterialBuilder::write(const PixelField& output, const Expr& value, MaterialStage stage) {
  for (std::uint32_t i = 0; i < output.width; ++i)
    stores_.push_back({stage, output.first + i, plan_.graph.nodeOf(value[static_cast<int>(i)])});
}

void checkAsPixelValue(ParticleBuilder& builder, std::size_t namedValue) {
  Material material;
  MaterialPlan plan;
  MaterialBuilder pixel(builder, nullptr, material, plan);
  compileNamedValue(pixel.scope(), namedValue, ValueType::Any);
}

}  // namespace motes
