#include "document/pixel_nodes.h"

#include <QLocale>
#include <QStringList>
#include <algorithm>
#include <cmath>
#include <map>

#include "document/additions.h"
#include "document/estimates.h"
#include "document/named_textures.h"

namespace motes::editor {
namespace {

using TokenKind = FormulaToken::Kind;

bool isPlaceholder(const FormulaToken& token) {
  return token.kind == TokenKind::Variable && token.text.size() == 1 && token.text[0] >= 'A' && token.text[0] <= 'T';
}

/// Where the term that starts at `at` ends: a number, a name, a call or a bracket. It gives `at` if there is none.
std::size_t endOfTerm(const std::vector<FormulaToken>& tokens, std::size_t at) {
  if (tokens[at].text == "-") return tokens[at + 1].kind == TokenKind::Number ? at + 2 : at;
  if (tokens[at].kind == TokenKind::Number || tokens[at].kind == TokenKind::Variable) return at + 1;
  const std::size_t open = tokens[at].kind == TokenKind::Function ? at + 1 : at;
  if (tokens[open].text != "(") return at;
  int depth = 0;
  for (std::size_t next = open; next < tokens.size(); ++next) {
    if (tokens[next].text == "(") ++depth;
    if (tokens[next].text == ")" && --depth == 0) return next + 1;
  }
  return at;
}

/// The text that stands for each of the pattern's letters, if the formula has its shape.
std::optional<std::map<char, std::string>> match(const char* pattern, const std::vector<FormulaToken>& tokens) {
  std::map<char, std::string> terms;
  std::size_t at = 0;
  for (const FormulaToken& wanted : tokenizeFormula(pattern)) {
    if (!isPlaceholder(wanted)) {
      if (tokens[at++].text != wanted.text) return std::nullopt;
      continue;
    }
    const std::size_t end = endOfTerm(tokens, at);
    if (end == at) return std::nullopt;
    const std::string_view last = tokens[end - 1].text;
    const std::string text(&tokens[at].text.front(), &last.back() + 1);
    if (terms.emplace(wanted.text[0], text).first->second != text) return std::nullopt;
    at = end;
  }
  return terms;
}

std::optional<Constant> constantIn(const std::string& term) {
  const bool isVector = term.size() > 6 && term.starts_with("vec") && term[4] == '(';
  const QStringList parts = QString::fromStdString(isVector ? term.substr(5, term.size() - 6) : term).split(',');
  Constant constant{.width = isVector ? term[3] - '0' : 1};
  if (constant.width > 4 || parts.size() != constant.width) return std::nullopt;
  for (int part = 0; part < constant.width; ++part) {
    bool isNumber = false;
    constant.parts[part] = parts[part].toDouble(&isNumber);
    if (!isNumber || !std::isfinite(constant.parts[part])) return std::nullopt;
  }
  return constant;
}

Value valueOfTerm(const EffectDesc& effect, const std::string& term) {
  if (findValue(effect, term)) return {ValueRef{term}};
  if (findParameter(effect, term)) return {ParameterRef{term}};
  if (const std::optional<Constant> constant = constantIn(term)) return {*constant};
  return {Formula{term.starts_with('(') ? term.substr(1, term.size() - 2) : term}};
}

/// Empty for a form that a formula can't hold.
std::string termOf(const Value& value) {
  if (const auto* named = std::get_if<ValueRef>(&value.form)) return named->name;
  if (const auto* parameter = std::get_if<ParameterRef>(&value.form)) return parameter->name;
  if (const auto* formula = std::get_if<Formula>(&value.form))
    return isFormulaVariable(formula->text) ? formula->text : '(' + formula->text + ')';
  const auto* constant = std::get_if<Constant>(&value.form);
  if (!constant) return {};
  QStringList parts;
  for (int part = 0; part < constant->width; ++part)
    parts << QString::number(constant->parts[part], 'g', QLocale::FloatingPointShortest);
  return (constant->width == 1 ? parts[0] : QString("vec%1(%2)").arg(constant->width).arg(parts.join(", ")))
      .toStdString();
}

Value startingGradient() {
  return {Curve{.keys = {{0, {Constant{{0.3, 0, 0, 0}, 4}}},
                         {0.5, {Constant{{1, 0.2, 0, 1}, 4}}},
                         {1, {Constant{{1, 1, 1, 1}, 4}}}},
                .gradient = true}};
}

}  // namespace

std::span<const PixelRecipe> pixelRecipes() {
  constexpr PixelRecipe::Input kCoordinates{"Coordinates", "uv"}, kColor{"Colour", "color"};
  static const std::vector<PixelRecipe> kRecipes{
      {"Texture",
       "image",
       "The colour of a picture, which you choose in the inspector.",
       "sample(T, A)",
       {kCoordinates}},
      {"UV", "coordinates", "Where the pixel is: (0, 0) at the top left, to (1, 1).", "uv"},
      {"Scroll",
       "scroll",
       "Tiles coordinates, and moves them as time passes.",
       "vec2(A) * B + C * D",
       {kCoordinates, {"Tiling", "vec2(1, 1)"}, {"Speed", "vec2(1, 0)"}, {"Clock", "age"}}},
      {"Polar",
       "polar",
       "Coordinates that go clockwise round the middle, and outwards.",
       "vec2(fract(atan(vec2(A).x - 0.5, 0.5 - vec2(A).y) / (2 * pi)), 2 * length(A - 0.5))",
       {kCoordinates}},
      {"Colour so far", "soFar", "The renderer's picture, after its slots and the particle's colour.", "color"},
      {"Particle colour", "particleTint", "The particle's colour, without the picture.", "particleColor"},
      {"Life", "progress", "From 0 at the particle's birth to 1 at its death.", "life"},
      {"Rim (Fresnel)",
       "rim",
       "0 where the surface faces the camera, and 1 at its outline.",
       "pow(max(1 - abs(dot(normal, view)), 0), A)",
       {{"Power", "2"}}},
      {"Split: red or U", "red", "The first channel of a colour, or of coordinates.", "(A).x", {kColor}},
      {"Split: green or V", "green", "The second channel of a colour, or of coordinates.", "(A).y", {kColor}},
      {"Split: blue", "blue", "The third channel of a colour.", "(A).z", {kColor}},
      {"Split: alpha", "alpha", "The fourth channel of a colour.", "(A).w", {kColor}},
      {"Multiply alpha",
       "masked",
       "Makes a colour see-through where a number is low, to mask or dissolve it.",
       "A * vec4(1, 1, 1, B)",
       {kColor, {"Alpha", "1"}}},
      {"Mix",
       "blend",
       "Goes from one colour or number to another.",
       "mix(B, C, A)",
       {{"Amount", "0.5"}, {"At 0", "vec4(1, 0.1, 0, 1)"}, {"At 1", "vec4(1, 1, 1, 1)"}}},
      {"Step", "cut", "0 below an edge, and 1 from it on.", "step(B, A)", {{"Value", "1"}, {"Edge", "0.5"}}},
      {"Smooth step",
       "softCut",
       "Rises smoothly from 0 to 1 between two edges.",
       "smoothstep(B, C, A)",
       {{"Value", "0.5"}, {"Low edge", "0.3"}, {"High edge", "0.7"}}},
      {"Look up",
       "lookUp",
       "Runs a gradient or a curve over a number, such as a picture's alpha.",
       "sample(B, A)",
       {{"Value", "0.5"}, {"Gradient", nullptr}}},
      {"Remap",
       "remap",
       "Stretches one range of numbers onto another. It starts by inverting.",
       "mix(D, E, (A - B) / (C - B))",
       {{"Value", "0.5"}, {"From low", "0"}, {"From high", "1"}, {"To low", "1"}, {"To high", "0"}}},
  };
  return kRecipes;
}

Value PixelNode::formula() const {
  std::string text;
  const char* copied = recipe->pattern;
  for (const FormulaToken& token : tokenizeFormula(recipe->pattern)) {
    if (!isPlaceholder(token)) continue;
    text.append(copied, &token.text.front()).append(token.text == "T" ? texture : termOf(inputs[token.text[0] - 'A']));
    copied = token.text.data() + 1;
  }
  return {Formula{text + copied}};
}

PixelNode newPixelNode(const EffectDesc& effect, const PixelRecipe& recipe) {
  PixelNode node{&recipe};
  for (const PixelRecipe::Input& input : recipe.inputs)
    node.inputs.push_back(input.initial ? valueOfTerm(effect, input.initial) : startingGradient());
  if (std::string_view(recipe.pattern).starts_with("sample(T")) node.texture = uniqueTextureName(effect, "map");
  return node;
}

std::optional<PixelNode> pixelNodeOf(const EffectDesc& effect, const Value& value) {
  const auto* formula = std::get_if<Formula>(&value.form);
  // The effect's own names hide the built-in ones.
  if (!formula || findValue(effect, formula->text) || findParameter(effect, formula->text)) return std::nullopt;
  const std::vector<FormulaToken> tokens = tokenizeFormula(formula->text);
  for (const PixelRecipe& recipe : pixelRecipes()) {
    const auto terms = match(recipe.pattern, tokens);
    if (!terms) continue;
    PixelNode node{&recipe};
    bool fits = true;
    for (const auto& [letter, term] : *terms) {
      const NamedBlock* parameter = findParameter(effect, term);
      const bool isCurve = findValue(effect, term) || (parameter && parameter->block.type == "gradient");
      if (letter == 'T') {
        fits = fits && isIdentifier(term) && term != "texture" && !parameter && (!isCurve || findTexture(effect, term));
        node.texture = term;
      } else {
        fits = fits && (isCurve || recipe.inputs[node.inputs.size()].initial);
        node.inputs.push_back(valueOfTerm(effect, term));
      }
    }
    if (fits) return node;
  }
  return std::nullopt;
}

void makeNodesOfInputs(EffectDesc& effect, const std::string& name, PixelNode& node) {
  for (std::size_t i = 0; i < node.inputs.size(); ++i) {
    Value& input = node.inputs[i];
    const bool isPlain = std::holds_alternative<Constant>(input.form) || std::holds_alternative<Formula>(input.form);
    if (isPlain && !node.recipe->inputs[i].initial) input = {Curve{{{0, input}}}};
    if (termOf(input).empty()) input = {ValueRef{addValue(effect, name + "Input", input)}};
  }
}

bool setPixelInput(EffectDesc& effect, const std::string& name, int index, const Value& input) {
  const Value* named = findValue(effect, name);
  std::optional<PixelNode> node = named ? pixelNodeOf(effect, *named) : std::nullopt;
  if (!node || index < 0 || index >= std::ssize(node->inputs)) return false;
  node->inputs[index] = input;
  makeNodesOfInputs(effect, name, *node);
  findValue(effect, name)->form = node->formula().form;
  return true;
}

std::set<std::string> pixelValues(const EffectDesc& effect) {
  NamesRead shown(effect);
  for (const EmitterDesc& emitter : effect.emitters) {
    for (const Block& renderer : emitter.renderers) {
      if (const Property* color = renderer.find("pixelColor")) shown.add(Block{.properties = {*color}});
    }
  }
  std::map<std::string, std::vector<std::string>> users;
  std::vector<std::string> waiting;
  for (const NamedValue& named : effect.values) {
    bool isOfPixel = named.value == Value{Formula{"color"}} || !sampledNames(named.value).empty();
    for (const std::string& used : namesIn(named.value)) {
      users[used].push_back(named.name);
      isOfPixel = isOfPixel || (isPixelVariable(used) && !findValue(effect, used) && !findParameter(effect, used));
    }
    if (isOfPixel) waiting.push_back(named.name);
  }
  std::set<std::string> names;
  while (!waiting.empty()) {
    const auto [name, isNew] = names.insert(waiting.back());
    waiting.pop_back();
    if (isNew) waiting.insert(waiting.end(), users[*name].begin(), users[*name].end());
  }
  for (const NamedValue& named : effect.values) {
    if (shown.contains(named.name)) names.insert(named.name);
  }
  return names;
}

}  // namespace motes::editor
