#include "import/effekseer/material_graph.h"

#include <algorithm>

#include "import/effekseer/bytes.h"

namespace motes::foreign::effekseer {
namespace {

constexpr std::size_t kMostNodes = 1000;

double numberIn(const Json& object, std::string_view key, double byDefault = 0) {
  const Json* found = object.find(key);
  if (found && found->flag()) return *found->flag() ? 1 : 0;
  return found && found->number() ? std::clamp(*found->number(), -1e9, 1e9) : byDefault;
}

int idIn(const Json& object, std::string_view key) { return static_cast<int>(numberIn(object, key)); }

std::string textIn(const Json& object, std::string_view key) {
  const Json* found = object.find(key);
  return found && found->text() ? *found->text() : std::string();
}

std::span<const Json> listIn(const Json& object, std::string_view key) {
  const Json* found = object.find(key);
  return found && found->array() ? std::span(*found->array()) : std::span<const Json>();
}

Parts numbersIn(const Json& object) {
  return {numberIn(object, "Value1", numberIn(object, "Value")), numberIn(object, "Value2"), numberIn(object, "Value3"),
          numberIn(object, "Value4")};
}

MaterialGraph::Setting readSetting(const Json& json) {
  MaterialGraph::Setting setting{numbersIn(json), textIn(json, "Value")};
  for (const Json& key : listIn(json, "Colors")) {
    const auto part = [&](std::string_view name) { return numberIn(key, name) * numberIn(key, "Intensity", 1); };
    setting.gradient.colors.push_back({numberIn(key, "Position"), {part("R"), part("G"), part("B"), 1}});
  }
  for (const Json& key : listIn(json, "Alphas"))
    setting.gradient.alphas.push_back({numberIn(key, "Position"), {1, 1, 1, numberIn(key, "Alpha", 1)}});
  return setting;
}

}  // namespace

const MaterialGraph::Setting& MaterialGraph::Node::setting(std::size_t index) const {
  static const Setting kNone;
  return index < settings.size() ? settings[index] : kNone;
}

MaterialGraph readEfkmat(std::string_view bytes) {
  ByteReader reader(bytes);
  if (reader.take(4) != "EFKM") throw ImportError("it is no .efkmat");
  reader.take(sizeof(std::int32_t) + sizeof(std::uint64_t));  // Its version and its id.
  const std::optional<std::string_view> data = reader.findChunk("DATA");
  if (!data) throw ImportError("it holds no graph");
  const Result<JsonDocument> document = parseJson(data->substr(0, data->find('\0')), {});
  if (!document) throw ImportError("its graph is damaged: " + firstCause(document.error()));
  const Json& root = document->root;

  MaterialGraph graph;
  if (listIn(root, "Nodes").size() > kMostNodes) throw ImportError("it has more than the limit of 1,000 nodes");
  for (const Json& json : listIn(root, "Nodes")) {
    MaterialGraph::Node node{idIn(json, "GUID"), textIn(json, "Type")};
    for (const Json& setting : listIn(json, "Props")) node.settings.push_back(readSetting(setting));
    graph.nodes[node.id] = std::move(node);
  }
  for (const Json& json : listIn(root, "Links")) {
    const auto from = graph.nodes.find(idIn(json, "OutputGUID")), to = graph.nodes.find(idIn(json, "InputGUID"));
    if (from == graph.nodes.end() || to == graph.nodes.end()) continue;
    to->second.inputs[textIn(json, "InputPin")] = {from->first, textIn(json, "OutputPin")};
    ++from->second.uses;
  }
  const auto output = std::ranges::find(graph.nodes, "Output", [](const auto& each) { return each.second.type; });
  if (output == graph.nodes.end()) throw ImportError("its graph has no Output");
  graph.output = output->first;
  const std::span<const Json> custom = listIn(root, "CustomData");
  for (std::size_t i = 0; i < std::min(custom.size(), graph.customData.size()); ++i)
    graph.customData[i] = numbersIn(custom[i]);
  return graph;
}

}  // namespace motes::foreign::effekseer
