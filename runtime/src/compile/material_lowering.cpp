// Splits a material's graph three ways: what the draw program carries in each record, what becomes the material's
// numbers, and what is left to work out for each pixel.
#include <algorithm>

#include "base/hashing.h"
#include "compile/material_builder.h"
#include "compile/values.h"
#include "effect/gradient_parameter.h"
#include "program/lower.h"
#include "program/min_cut.h"

namespace motes {
namespace {

/// Longer programs take a driver minutes to compile.
constexpr std::size_t kMaxStatements = 8192;

bool worksOnPixels(Op op) { return op >= Op::Add && op <= Op::Noise; }

std::uint64_t hashOf(const Program& program, std::uint64_t hash) {
  for (const Statement& each : program.statements)
    hash = combine(combine(hash, static_cast<std::uint64_t>(each.op)), each.immediate);
  for (const ValueId argument : program.arguments) hash = combine(hash, argument);
  for (const StreamStore& store : program.stores) hash = combine(combine(hash, store.stream), store.value);
  return hash;
}

}  // namespace

class MaterialLowering {
 public:
  explicit MaterialLowering(MaterialBuilder& builder)
      : builder_(builder),
        plan_(builder.plan_),
        nodes_(plan_.graph.nodes()),
        inputOf_(nodes_.size()),
        isSpilled_(nodes_.size()) {
    builder.isFromFile_.resize(nodes_.size(), false);
    // Every record with room for anything holds `life`.
    if (const auto life = builder.variables_.find("life");
        life != builder.variables_.end() && !constantOf(life->second))
      inputOf_[partOf(life->second).word] = pixel_inputs::kLife.first;
  }

  /// Chooses what the records carry. Failing that, the values of parameters go into a material for each instance.
  bool split(std::span<const std::uint32_t> spare, std::size_t preferred) {
    std::optional<std::vector<NodeId>> cut = findCut(spare.size(), preferred);
    if (!cut) {
      isSpilled_ = builder_.findSettings(plan_.graph);
      cut = findCut(spare.size(), preferred);
    }
    if (!cut) return false;
    for (std::size_t i = 0; i < cut->size(); ++i) {
      inputOf_[(*cut)[i]] = spare[i];
      plan_.carried.push_back({spare[i], (*cut)[i]});
    }
    return true;
  }

  Program emit(MaterialStage stage) {
    program_ = {};
    std::vector<bool> isLive(nodes_.size());
    for (const MaterialBuilder::Store& store : builder_.stores_)
      isLive[store.node] = isLive[store.node] || store.stage == stage;
    for (std::size_t id = nodes_.size(); id-- > 0;) {
      if (!isLive[id] || inputOf_[id] || isSpilled_[id]) continue;
      for (const NodeId input : nodes_[id].inputs()) isLive[input] = true;
    }
    valueOf_.assign(nodes_.size(), 0);
    for (NodeId id = 0; id < nodes_.size(); ++id) {
      if (isLive[id] && nodes_[id].op != Op::Constant) valueOf_[id] = emitNode(id);
    }
    for (const MaterialBuilder::Store& store : builder_.stores_) {
      if (store.stage == stage) program_.stores.push_back({store.output, argument(store.node, false)});
    }
    return std::move(program_);
  }

  /// What the spilled numbers are made from.
  [[nodiscard]] const std::vector<Expr>& spilled() const { return spilled_; }

 private:
  [[nodiscard]] bool isFree(NodeId id) const { return nodes_[id].op == Op::Constant || inputOf_[id] || isSpilled_[id]; }

  /// The values of the particle that pixels read directly.
  [[nodiscard]] std::vector<NodeId> frontier() const {
    std::vector<bool> isLive(nodes_.size());
    for (const MaterialBuilder::Store& store : builder_.stores_) isLive[store.node] = true;
    std::vector<NodeId> found;
    for (auto id = static_cast<NodeId>(nodes_.size()); id-- > 0;) {
      if (!isLive[id] || isFree(id)) continue;
      if (nodes_[id].rate != Rate::Pixel) {
        found.push_back(id);
      } else {
        for (const NodeId input : nodes_[id].inputs()) isLive[input] = true;
      }
    }
    std::ranges::reverse(found);
    return found;
  }

  /// If the frontier is too wide, pixels repeat some of the particle's work: four scrolling textures need only its age.
  [[nodiscard]] std::optional<std::vector<NodeId>> findCut(std::size_t room, std::size_t preferred) const {
    std::vector<NodeId> wanted = frontier();
    if (wanted.size() <= preferred) return wanted;
    std::vector<CutRole> roles;
    roles.reserve(nodes_.size());
    for (NodeId id = 0; id < nodes_.size(); ++id) {
      const Node& node = nodes_[id];
      // Only a draw program can take whole periods out of a value that grows.
      const bool readsGrowth =
          std::ranges::any_of(node.inputs(), [&](NodeId input) { return nodes_[input].growth != Growth::None; });
      const bool moves = node.op == Op::Result ? roles[node.arguments[0]] != CutRole::Source
                                               : (worksOnPixels(node.op) || node.op == Op::Table) && !readsGrowth;
      roles.push_back(isFree(id) || node.rate == Rate::Pixel ? CutRole::Free
                      : moves                                ? CutRole::Movable
                                                             : CutRole::Source);
    }
    return minCut(nodes_, roles, wanted, room);
  }

  ValueId add(Op op, std::uint32_t immediate, std::span<const ValueId> arguments = {}) {
    plan_.readsDetail = plan_.readsDetail || (op == Op::Input && immediate >= pixel_inputs::kErosion.first);
    program_.statements.push_back({op, Rate::Pixel, static_cast<std::uint8_t>(arguments.size()), immediate,
                                   static_cast<std::uint32_t>(program_.arguments.size())});
    program_.arguments.insert(program_.arguments.end(), arguments.begin(), arguments.end());
    return static_cast<ValueId>(program_.statements.size() - 1);
  }

  std::uint32_t addNumbers(std::span<const float> values) {
    std::vector<float>& numbers = builder_.material_.numbers;
    numbers.insert(numbers.end(), values.begin(), values.end());
    return static_cast<std::uint32_t>(numbers.size() - values.size());
  }

  /// A designer's constant gets a number for each use, so that two which happen to be equal don't change the program.
  ValueId argument(NodeId id, bool isDesigners) {
    if (nodes_[id].op != Op::Constant) return valueOf_[id];
    const auto constant = std::bit_cast<float>(nodes_[id].immediate);
    return isDesigners ? add(Op::Number, addNumbers({&constant, 1})) : add(Op::Constant, nodes_[id].immediate);
  }

  ValueId emitNode(NodeId id) {
    if (const std::optional<std::uint32_t> input = inputOf_[id]) return add(Op::Input, *input);
    if (isSpilled_[id]) {
      spilled_.push_back(plan_.graph.exprOfNode(id));
      return add(Op::Number, builder_.variation_.targets.emplace_back(addNumbers(std::array{0.F})));
    }
    Node node = nodes_[id];
    // The graph orders the two by age, which depends on whether an equal constant came before.
    if ((node.op == Op::Add || node.op == Op::Multiply) && nodes_[node.arguments[0]].op == Op::Constant)
      std::swap(node.arguments[0], node.arguments[1]);
    std::vector<ValueId> arguments;
    for (const NodeId input : node.inputs())
      arguments.push_back(argument(input, builder_.isFromFile_[id] || node.rate != Rate::Pixel));
    if (node.op != Op::Table) return add(node.op, node.immediate, arguments);

    const std::vector<float>& table = *plan_.graph.tables()[node.immediate];
    arguments.push_back(add(Op::Constant, std::bit_cast<std::uint32_t>(static_cast<float>(table.size() - 1))));
    const auto [known, isNew] = tables_.try_emplace(node.immediate);
    if (isNew) known->second = addNumbers(table);
    return add(Op::Table, known->second, arguments);
  }

  MaterialBuilder& builder_;
  MaterialPlan& plan_;
  const std::vector<Node>& nodes_;
  std::vector<std::optional<std::uint32_t>> inputOf_;  ///< For each node that a record holds.
  std::vector<bool> isSpilled_;
  std::vector<Expr> spilled_;
  std::map<std::uint32_t, std::uint32_t> tables_;  ///< Where each of the graph's starts among the numbers.
  Program program_;
  std::vector<ValueId> valueOf_;
};

void MaterialBuilder::finish(CompiledRenderer& renderer, std::span<const std::uint32_t> spare, std::size_t preferred) {
  if (stores_.empty()) material_.numbers.clear();
  if (!stores_.empty() && !effect().failed()) {
    MaterialLowering lowering(*this);
    if (!lowering.split(spare, preferred)) {
      return particle_.error(
          material_.pointer,
          "its pixels need more numbers from each particle than the " + std::to_string(spare.size()) +
              " that there is room for; read fewer attributes and ranges there, or scroll fewer textures");
    }
    auto program = std::make_shared<MaterialProgram>();
    program->stages = {lowering.emit(MaterialStage::Pixel), lowering.emit(MaterialStage::Vertex)};
    if (program->stages[0].statements.size() + program->stages[1].statements.size() > kMaxStatements ||
        plan_.graph.nodes().size() > kMaxGraphNodes) {
      return particle_.error(material_.pointer, "too complex: it needs more than " + std::to_string(kMaxStatements) +
                                                    " operations for each pixel");
    }
    program->id = hashOf(program->stages[1], hashOf(program->stages[0], 0)) | 1U;
    material_.program = std::move(program);
    material_.numbers.resize((material_.numbers.size() + 3) / 4 * 4);
    if (!lowering.spilled().empty()) {
      variation_.numbers = lower(plan_.graph, Layout::Chunks, {}, lowering.spilled());
      std::vector<ScalarValue> scratch(variation_.numbers.statements.size());
      std::vector<float> defaults(effect().compiled.uniformCount);
      writeDefaultParameters(effect().compiled, defaults.data());
      variation_.setNumbers(material_, defaults.data(), scratch);
    }
  }
  if (!variation_.textures.empty() || !variation_.targets.empty())
    renderer.variation = std::make_shared<MaterialVariation>(std::move(variation_));
}

}  // namespace motes
