// A material's graph as pixel values. It works on sRGB numbers, as Effekseer does, so its textures are read as data.
#include <QUrl>
#include <algorithm>
#include <cctype>
#include <set>

#include "import/core/text.h"
#include "import/effekseer/material_graph.h"
#include "import/effekseer/surface.h"

namespace motes::foreign::effekseer {
namespace {

using GraphNode = MaterialGraph::Node;

/// A longer formula gets a node of its own.
constexpr std::size_t kLongestFormula = 70;
constexpr std::size_t kMostTextures = 15;

/// What a wire carries.
struct Signal {
  Term term;
  int width = 1;
};

Signal swizzled(const Signal& signal, const std::string& parts) {
  if (parts.empty()) return {};
  if (parts == std::string_view("rgba").substr(0, signal.width)) return signal;
  return {formula("{}." + parts, {signal.term}), static_cast<int>(parts.size())};
}

/// A number fills a vector. A vector is cut short, or padded with zeros and an alpha of 1.
Term atWidth(const Signal& signal, int width) {
  if (signal.width >= width) return swizzled(signal, std::string("rgba", width)).term;
  if (signal.width == 1) return formula("vec" + std::to_string(width) + "({})", {signal.term});
  return formula(width == 3 ? "vec3({}, 0)" : signal.width == 2 ? "vec4({}, 0, 1)" : "vec4({}, 1)", {signal.term});
}

/// A node that is one formula of its inputs, all of one width. `settings` stand in for the last pins, if unwired.
struct Operation {
  std::string_view type, pattern;
  std::vector<std::string> pins;
  std::size_t settings = 0;
  int takes = 0, gives = 0;  ///< Widths. 0: that of the widest input.
};

const Operation* findOperation(std::string_view type) {
  const std::vector<std::string> one{"Value"}, two{"Value1", "Value2"};
  static const std::vector<Operation> kOperations = {
      {"Add", "{} + {}", two, 2},
      {"Subtract", "{} - {}", two, 2},
      {"Multiply", "{} * {}", two, 2},
      {"Divide", "{} / {}", two, 2},
      {"Fmod", "mod({}, {})", two, 2},
      {"Min", "min({}, {})", two, 2},
      {"Max", "max({}, {})", two, 2},
      {"Arctangent2", "atan({}, {})", two, 2},
      {"Abs", "abs({})", one},
      {"Sine", "sin({})", one},
      {"Ceil", "ceil({})", one},
      {"Floor", "floor({})", one},
      {"Frac", "fract({})", one},
      {"SquareRoot", "sqrt({})", one},
      {"OneMinus", "1 - {}", one},
      {"Normalize", "normalize({})", one},
      {"Power", "pow(max({}, 0), {})", {"Base", "Exp"}, 1},
      {"Clamp", "clamp({}, {}, {})", {"Input", "Min", "Max"}, 2},
      {"LinearInterpolate", "mix({}, {}, {})", {"Value1", "Value2", "Alpha"}, 3},
      {"Step", "step({}, {})", {"Edge", "Value"}, 2, 1},
      {"SmoothStep", "smoothstep({}, {}, {})", {"Edge1", "Edge2", "Value"}, 3, 1},
      {"DotProduct", "dot({}, {})", two, 0, 0, 1},
      {"CrossProduct", "cross(vec3({}), vec3({}))", two, 0, 3, 3},
      {"Branch", "{} ? {} : {}", {"Condition", "True", "False"}, 2},
      {"BoolAnd", "{} && {}", {"V1", "V2"}, 0, 1},
      {"BoolOr", "{} || {}", {"V1", "V2"}, 0, 1},
      {"BoolNot", "!{}", {"V"}, 0, 1},
      {"HsvToRgb", "hsv(vec3({}))", {"HSV"}, 0, 3, 3},
      {"WhiteNoise", "fract(sin(dot({}, vec2(12.9898, 78.233))) * 43758.5)", {"UV"}, 0, 2, 1},
      {"VertexNormalWS", "normal", {}, 0, 0, 3},
      {"PixelNormalWS", "normal", {}, 0, 0, 3},
      {"WorldPosition", "pixelPosition", {}, 0, 0, 3},
      {"CameraPositionWS", "pixelPosition + view * cameraDistance", {}, 0, 0, 3},
      {"ObjectScale", "scale * size", {}, 0, 0, 3},
      {"EffectScale", "1", {}},
      {"Time", "time", {}},
      {"LocalTime", "time", {}}};
  const auto found = std::ranges::find(kOperations, type, &Operation::type);
  return found == kOperations.end() ? nullptr : &*found;
}

/// A designer's name as part of a variable's.
std::string roleOf(std::string name, const std::string& otherwise) {
  std::erase_if(name, [](unsigned char c) { return c >= 128 || !std::isalnum(c); });
  name.resize(std::min<std::size_t>(name.size(), 32));
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0]))) return otherwise;
  name[0] = lowerCase(name[0]);
  // The parameters input0 to input3 may yet be declared.
  return name.starts_with("input") ? name + "Value" : name;
}

class MaterialConverter {
 public:
  MaterialConverter(const Node& node, Block& renderer, std::string path, MaterialGraph graph)
      : node_(node), draft_(node.draft), renderer_(renderer), path_(std::move(path)), graph_(std::move(graph)) {}

  MaterialPixel convert() {
    const GraphNode& output = graph_.nodes.at(graph_.output);
    const auto has = [&](const char* pin) { return output.inputs.contains(pin); };
    Term color = has("Emissive") ? atWidth(input(output, "Emissive"), 3) : Vector(0);
    if (output.setting(0).numbers[0] == 0 && has("BaseColor")) {
      if (has("Emissive")) draft_.approximate("a lit material's emission", "it is lit with the rest");
      color = color + atWidth(input(output, "BaseColor"), 3);
      renderer_.set(Setting("lighting", 1));
      if (has("Roughness") || has("Metallic") || has("AmbientOcclusion") || has("Normal"))
        draft_.lose("a material's normal, roughness, metalness and occlusion");
    }
    if (has("Refraction")) draft_.lose("a material's refraction");
    Term alpha = has("Opacity") ? atWidth(input(output, "Opacity"), 1) : 1;
    if (has("OpacityMask")) alpha = formula("{} > 0 ? {} : 0", {atWidth(input(output, "OpacityMask"), 1), alpha});
    if (has("WorldPositionOffset")) addVertexOffset(input(output, "WorldPositionOffset"));
    return {formula("vec4({}, {})", {draft_.share("emissive", color), draft_.share("opacity", alpha)}),
            !has("Opacity")};
  }

 private:
  void addVertexOffset(const Signal& offset) {
    constexpr double kFarthest = 10;
    const Term way = draft_.share("vertexOffset", atWidth(offset, 3));
    renderer_.set(
        Setting("vertexOffset", blockOf("vertexOffset", {{"texture", ""},
                                                         {"distance", kFarthest},
                                                         {"direction", way},
                                                         {"amount", formula("length({}) / {}", {way, kFarthest})}})));
  }

  /// What a wire brings to the pin, or else `otherwise`.
  Signal input(const GraphNode& node, const std::string& pin, const Signal& otherwise = {}) {
    const auto wire = node.inputs.find(pin);
    if (wire == node.inputs.end()) return otherwise;
    const GraphNode& from = graph_.nodes.at(wire->second.node);
    const std::string& part = wire->second.pin;
    if (from.type == "ParticleTime") return {formula(part == "Seconds" ? "age" : "life")};
    if (from.type == "Light") {
      draft_.approximate("a material's Light node", "a white light from above");
      return {part == "Direction" ? normalize(kOnes) : Vector(part == "Color" ? 1 : 40 / 255.0), 3};
    }
    const Signal whole = signalOf(from);
    const bool isPart = part == "RGB" || part == "R" || part == "G" || part == "B" || part == "A";
    return isPart && whole.width == 4 ? swizzled(whole, asciiLowerCase(part)) : whole;
  }

  Signal signalOf(const GraphNode& node) {
    if (const auto known = signals_.find(node.id); known != signals_.end()) return known->second;
    if (!open_.insert(node.id).second) throw ImportError("its graph has a loop");
    if (std::ssize(open_) > kMaxNesting) throw ImportError("its graph is deeper than the limit of 64 nodes");
    Signal signal = evaluate(node);
    open_.erase(node.id);
    const auto* text = signal.term.as<Formula>();
    if (text && !isIdentifier(text->text) && (node.uses > 1 || text->text.size() > kLongestFormula))
      signal.term = draft_.share(roleOf(node.type, "node"), signal.term);
    return signals_[node.id] = signal;
  }

  Signal operate(const GraphNode& node, const Operation& operation) {
    std::vector<Signal> inputs;
    const std::size_t firstSetting = operation.pins.size() - operation.settings;
    for (std::size_t i = 0; i < operation.pins.size(); ++i) {
      // Step had no settings at first.
      const double given = i < firstSetting ? 0
                           : node.settings.empty() && node.type == "Step" && i == 0
                               ? 0.5
                               : node.setting(i - firstSetting).numbers[0];
      inputs.push_back(input(node, operation.pins[i], {given}));
    }
    int width = operation.takes;
    for (const Signal& each : inputs) width = operation.takes == 0 ? std::max(width, each.width) : width;
    std::array<Term, 3> terms;
    std::ranges::transform(inputs, terms.begin(),
                           [&](const Signal& each) { return each.width == 1 ? each.term : atWidth(each, width); });
    const std::string_view pattern = operation.pattern;
    const Term result = inputs.empty()       ? formula(pattern)
                        : inputs.size() == 1 ? formula(pattern, {terms[0]})
                        : inputs.size() == 2 ? formula(pattern, {terms[0], terms[1]})
                                             : formula(pattern, {terms[0], terms[1], terms[2]});
    const int widest = inputs.empty() ? 1 : std::min(std::ranges::max(inputs, {}, &Signal::width).width, width);
    return {result, operation.gives > 0 ? operation.gives : widest};
  }

  Signal evaluate(const GraphNode& node) {
    const std::string& type = node.type;
    if (const Operation* operation = findOperation(type)) return operate(node, *operation);
    const int width = type.empty() ? 0 : type.back() - '0';
    if (type.starts_with("Constant") && width >= 1 && width <= 4)
      return {constantOf(node.setting(0).numbers, width), width};
    if (type.starts_with("Parameter") && width >= 1 && width <= 4) return parameter(node, width);
    if (type == "CustomData1" || type == "CustomData2") return swizzled(customData(width - 1), partsChosen(node));
    if (type == "ComponentMask") return masked(input(node, "Value"), partsChosen(node));
    if (type == "AppendVector") return appended(input(node, "Value1"), input(node, "Value2"));
    if (type == "VertexColor") return {formula("toSrgb(particleColor)"), 4};
    if (type == "TextureCoordinate") return coordinates(node.setting(0).numbers[0]);
    if (type == "SampleTexture") return sampleTexture(node);
    if (type == "SampleGradient") return sampleGradient(node);
    if (type == "Compare") {
      constexpr std::array<std::string_view, 6> kPatterns = {"{} < {}",  "{} <= {}", "{} > {}",
                                                             "{} >= {}", "{} == {}", "{} != {}"};
      const auto side = [&](const char* pin, std::size_t index) {
        return atWidth(input(node, pin, {node.setting(index).numbers[0]}), 1);
      };
      return {formula(kPatterns[static_cast<std::size_t>(std::clamp(node.setting(2).numbers[0], 0.0, 5.0))],
                      {side("A", 0), side("B", 1)})};
    }
    return evaluateRecipe(node);
  }

  /// The nodes that stand for several steps.
  Signal evaluateRecipe(const GraphNode& node) {
    const std::string& type = node.type;
    const auto pin = [&](const char* name, int width, const Term& otherwise) {
      return atWidth(input(node, name, {otherwise, width}), width);
    };
    const auto given = [&](std::size_t index, int width) { return constantOf(node.setting(index).numbers, width); };
    const auto uvPin = [&](double index) {
      return node.inputs.contains("UV") ? pin("UV", 2, 0) : coordinates(index).term;
    };
    if (type == "Panner")
      return {formula("{} + {} * {}", {uvPin(node.setting(1).numbers[0]), pin("Speed", 2, given(0, 2)),
                                       pin("Time", 1, formula("time"))}),
              2};
    if (type == "Fresnel")
      return {formula("mix(pow(max(1 - abs(dot(view, normal)), 0), {}), 1, {})",
                      {pin("Exponent", 1, given(0, 1)), pin("BaseReflectFraction", 1, given(1, 1))})};
    if (type == "Rotator") {
      const Term centre = draft_.share("centre", pin("RotationCenter", 2, pairOf(0.5, 0.5)));
      const Term arm = draft_.share("arm", formula("{} - {}", {uvPin(0), centre}));
      const Term angle = draft_.share("angle", formula("2 * pi * {}", {pin("RotationAngle", 1, 0)}));
      return {formula("{} + {} * cos({}) + vec2(-{}.y, {}.x) * sin({})", {centre, arm, angle, arm, arm, angle}), 2};
    }
    if (type == "PolarCoords") {
      const Term arm = draft_.share("arm", formula("{} * 2 - 1", {coordinates(0).term}));
      const Term polar =
          draft_.share("polar", formula("vec2(fract(atan({}.y, {}.x) / (2 * pi)), length({})) * {} + {}",
                                        {arm, arm, arm, pin("Tile", 2, given(0, 2)), pin("Offset", 2, given(1, 2))}));
      return {formula("vec2({}.x, pow(max({}.y, 0), {}))", {polar, polar, pin("PitchV", 1, given(2, 1))}), 2};
    }
    if (type == "RgbToHsv") return toHsv(draft_.share("rgb", formula("vec3({})", {pin("RGB", 3, Vector(0))})));
    if (type == "SimpleNoise" || type == "CellularNoise") {
      draft_.approximate("a material's " + type, "another smooth noise");
      return {formula("noise({} * {}) * 0.5 + 0.5", {pin("UV", 2, pairOf(0, 0)), pin("Scale", 1, 1)})};
    }
    if (type == "DepthFade") {
      draft_.approximate("a material's DepthFade", "it fades the whole pixel");
      renderer_.set(Setting("soft", node.inputs.contains("FadeDistance") ? 1 : node.setting(0).numbers[0]));
    } else {
      draft_.lose("the material node " + inQuotes(type));
    }
    return {1};
  }

  [[nodiscard]] Signal toHsv(const Term& rgb) const {
    const Term high = draft_.share("brightest", formula("max(max({}.r, {}.g), {}.b)", {rgb, rgb, rgb}));
    const Term span =
        draft_.share("chroma", formula("max({} - min(min({}.r, {}.g), {}.b), 1e-6)", {high, rgb, rgb, rgb}));
    const Term sixths = draft_.share("hues", formula("({}.gbr - {}.brg) / {} + vec3(0, 2, 4)", {rgb, rgb, span}));
    return {formula("vec3(fract(({} == {}.r ? {}.x : {} == {}.g ? {}.y : {}.z) / 6), {} / max({}, 1e-3), {})",
                    {high, rgb, sixths, high, rgb, sixths, sixths, span, high, high}),
            3};
  }

  static std::string partsChosen(const GraphNode& node) {
    std::string parts;
    for (std::size_t i = 0; i < 4; ++i) {
      if (node.setting(i).numbers[0] > 0) parts += "rgba"[i];
    }
    return parts;
  }

  static Signal masked(const Signal& signal, const std::string& parts) {
    const bool hasAll = parts.empty() || std::cmp_less(std::string_view("rgba").find(parts.back()), signal.width);
    return swizzled(hasAll ? signal : Signal{atWidth(signal, 4), 4}, parts);
  }

  static Signal appended(const Signal& first, const Signal& second) {
    if (first.width == 4) return first;
    const int width = std::min(first.width + second.width, 4);
    return {formula("vec" + std::to_string(width) + "({}, {})", {first.term, atWidth(second, width - first.width)}),
            width};
  }

  /// The effect's own value for a parameter. Its key is the parameter's name, its name in the shader, and its type.
  [[nodiscard]] Element overrideOf(const GraphNode& node, std::string_view group) const {
    for (const Element entry : common_["MaterialFile"][group].children()) {
      const QString key = QString::fromStdString(entry["Key"].text());
      const QStringList words =
          key.contains("__TYPE__") ? QStringList{key.section("__TYPE__", 0, 0)} : key.split(' ').mid(0, 2);
      const auto decoded = [](QString word) {
        return QUrl::fromPercentEncoding(word.replace('+', ' ').toUtf8()).toStdString();
      };
      const std::string inShader = decoded(words.back());
      const bool hasId = inShader.starts_with("efk_");
      if (hasId ? inShader.ends_with('_' + std::to_string(node.id)) : inShader == node.setting(0).text)
        return entry["Value"];
    }
    return {};
  }

  /// A value node, even for a constant, since it is there to be tuned.
  [[nodiscard]] Signal parameter(const GraphNode& node, int width) const {
    const Term value =
        readFixed(node_, overrideOf(node, "Float" + std::to_string(width)), width, node.setting(2).numbers);
    return {draft_.name(roleOf(node.setting(0).text, "parameter"), value), width};
  }

  Signal customData(int index) {
    std::optional<Signal>& known = customData_[index];
    if (known) return *known;
    const std::string number = std::to_string(index + 1), role = "custom" + number;
    const Element data = common_["CustomData" + number];
    const Timeline timeline = surfaceTimeline(node_);
    const auto pair = [&](const Term& term) { return formula("vec4({}, 0, 0)", {draft_.share(role, term)}); };
    Term value = constantOf({}, 4);
    switch (data["CustomData"].whole()) {
      case 20: value = pair(readFixed(node_, data["Fixed"], 2)); break;
      case 21: value = pair(readRandom(node_, data["Random"], 2)); break;
      case 22: value = pair(readEasing(node_, timeline, role, data["Easing"], 2)); break;
      case 23: value = pair(readFCurve(node_, data["FCurve"], "XY").term(node_, timeline)); break;
      case 40: value = readFixed(node_, data["Fixed4"], 4, graph_.customData[index]); break;
      case 53:
        value =
            formula("{} / 255",
                    {draft_.share(role, readFCurve(node_, data["FCurveColor"], "RGBA", 255).term(node_, timeline))});
        break;
      case 60: {
        const auto dynamic = [&](int i) { return inputParameter(node_.source, i); };
        value = formula("vec4({}, {}, {}, {})", {dynamic(0), dynamic(1), dynamic(2), dynamic(3)});
        break;
      }
      default: break;
    }
    return *(known = Signal{value, 4});
  }

  /// `node` holds a texture: as an object, as a parameter, or as a sampler's own setting.
  std::optional<Texture> textureOf(const GraphNode& node) {
    const bool isParameter = node.type == "TextureObjectParameter";
    const std::string chosen = isParameter ? overrideOf(node, "Texture").text() : std::string();
    if (!chosen.empty()) return loadTexture(node_.source, chosen, node_.source.conversion.files.source());
    return loadTexture(node_.source, std::string(trimmed(node.setting(isParameter ? 2 : 0).text)), path_);
  }

  [[nodiscard]] const GraphNode& holderOf(const GraphNode& sampler, const std::string& pin) const {
    const auto wire = sampler.inputs.find(pin);
    return wire == sampler.inputs.end() ? sampler : graph_.nodes.at(wire->second.node);
  }

  /// The node's UV settings are in the pixels of one of the material's textures, counted by their priority.
  std::optional<Texture> textureForUv() {
    std::set<std::pair<double, int>> holders;
    for (const auto& [id, node] : graph_.nodes) {
      if (node.type != "SampleTexture" || node.uses == 0) continue;
      const GraphNode& holder = holderOf(node, "Texture");
      holders.emplace(holder.type == "TextureObjectParameter" ? holder.setting(1).numbers[0] : 1, holder.id);
    }
    const int index = common_["UVTextureReferenceTarget"].whole(1) - 1;
    if (index < 0 || index >= std::ssize(holders)) return std::nullopt;
    return textureOf(graph_.nodes.at(std::next(holders.begin(), index)->second));
  }

  /// The first set follows the node's UV settings, and the second doesn't.
  Signal coordinates(double index) {
    if (index != 0 || common_["UV"].whole() == 0) return {formula("uv"), 2};
    if (!uv_) uv_ = draft_.share("uv", readUv(node_, common_, textureForUv()).coordinates(node_));
    return {*uv_, 2};
  }

  Signal sampleTexture(const GraphNode& node) {
    const GraphNode& holder = holderOf(node, "Texture");
    const std::optional<Texture> texture = textureOf(holder);
    if (!texture) return {constantOf({1, 1, 1, 1}, 4), 4};
    const std::string role =
        roleOf(holder.type == "TextureObjectParameter" ? holder.setting(0).text : stemOf(texture->name), "picture");
    const std::string name = addNamedTexture(renderer_, role, texture->name, node.setting(1).numbers[0] == 1);
    if (std::get<Block>(renderer_.find("textures")->data).properties.size() > kMostTextures)
      throw ImportError("it has more than the limit of 15 textures");
    const Term uv = node.inputs.contains("UV") ? atWidth(input(node, "UV"), 2) : coordinates(0).term;
    return {draft_.share(role, formula("sample(" + name + ", {})", {uv})), 4};
  }

  Signal sampleGradient(const GraphNode& node) {
    const GraphNode& holder = holderOf(node, "Gradient");
    const bool isParameter = holder.type == "GradientParameter";
    const Element chosen = isParameter ? overrideOf(holder, "Gradient") : Element();
    std::vector<Key> keys;
    for (const ColorStop& stop : (chosen ? readGradient(chosen) : holder.setting(isParameter ? 2 : 0).gradient).stops())
      keys.push_back({stop.at, constantOf(stop.color, 4).value});
    const Term gradient = draft_.name(roleOf(isParameter ? holder.setting(0).text : "", "gradient"),
                                      Term(Value{Curve{keys, Over::Life, true}}));
    return {formula("sample({}, {})", {gradient, atWidth(input(node, "Alpha"), 1)}), 4};
  }

  const Node& node_;
  const EmitterDraft& draft_;
  Block& renderer_;
  std::string path_;
  MaterialGraph graph_;
  Element common_ = node_["RendererCommonValues"];
  std::map<int, Signal> signals_;
  std::set<int> open_;  ///< The nodes that are being worked out.
  std::array<std::optional<Signal>, 2> customData_;
  std::optional<Term> uv_;
};

}  // namespace

std::optional<MaterialPixel> applyMaterial(const Node& node, Block& renderer) {
  const std::string path = node["RendererCommonValues/MaterialFile/Path"].text();
  if (path.empty()) return std::nullopt;
  try {
    SourceFiles& files = node.source.conversion.files;
    const std::string found = files.findRelative(path, files.source());
    Block changed = renderer;
    MaterialPixel pixel = MaterialConverter(node, changed, found, readEfkmat(files.read(found))).convert();
    renderer = std::move(changed);
    return pixel;
  } catch (const ImportError& error) {
    node.draft.lose("the material " + inQuotes(path) + ": " + error.what());
    return std::nullopt;
  }
}

}  // namespace motes::foreign::effekseer
