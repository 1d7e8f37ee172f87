#include "model/formula_text.h"

#include <algorithm>

#include "model/json.h"
#include "model/unicode.h"

namespace motes {
namespace {

using Kind = FormulaToken::Kind;

constexpr FormulaWord kVariables[] = {
    {"age", "float", "Seconds since the particle was born."},
    {"life", "float", "Its age as a share of its lifetime, from 0 to 1."},
    {"time", "float", "The emitter's clock: seconds since its present loop began."},
    {"index", "float", "Its place in the order of births, from 0."},
    {"depth", "float", "0 for a spawner's particle, and for a child one more than its parent's."},
    {"position", "vec3", "Where it is within the effect, in metres, wherever the instance stands."},
    {"localPosition", "vec3", "The same as `position`."},
    {"worldPosition", "vec3", "Where it is in the world, with Y up and without the game's shifts of origin."},
    {"velocity", "vec3", "How it moves, in metres a second, turned and scaled as the effect is."},
    {"worldVelocity", "vec3", "How it moves through the world, with Y up."},
    {"speed", "float", "The length of its velocity."},
    {"size", "float", "Its whole width, in metres, before the instance's scale."},
    {"color", "vec4", "Its colour in linear light, and its alpha. For a pixel, the result so far."},
    {"lifetime", "float", "How long it lives, in seconds."},
    {"rotation", "float", "Its turn in the plane of a sprite, in degrees."},
    {"orientation", "vec3", "Its turn in 3D, in degrees."},
    {"scale", "vec3", "What multiplies its size on each axis."},
    {"normal", "vec3",
     "The normal of the shape where it was born, within the effect. For a pixel, the surface's, in the world with Y "
     "up."},
    {"mass", "float", "Its mass."},
    {"charge", "float", "Its charge."},
    {"dt", "float", "The length of the step, in seconds."},
    {"runRandom", "float", "From 0 to 1, and the same for all of its emitter's particles in one run or instance."},
    {"pi", "float", "Half a turn, in radians."},
    {"uv", "vec2", "For a pixel: where it is, from (0, 0) at the top left to (1, 1), before any scrolling."},
    {"view", "vec3", "For a pixel: the unit vector to the camera, in the world with Y up."},
    {"pixelPosition", "vec3", "For a pixel: where it is in the world, with Y up."},
    {"cameraDistance", "float", "For a pixel: how far it is from the camera, in metres."},
    {"particleColor", "vec4", "For a pixel: the particle's colour, times the renderer's `tint` and `intensity`."},
};

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool isNamePart(char c) { return isLetter(c) || isDigit(c); }

/// The token at the start of `text`, which is neither empty nor led by a space.
FormulaToken firstToken(std::string_view text) {
  const auto at = [&](std::size_t i) { return i < text.size() ? text[i] : '\0'; };
  std::size_t end = 1;
  if (isLetter(at(0))) {
    while (isNamePart(at(end))) ++end;
    return {Kind::Variable, text.substr(0, end)};
  }
  if (isDigit(at(0)) || (at(0) == '.' && isDigit(at(1)))) {
    // Letters are taken too, so that "2x" is one bad number.
    const auto isExponentSign = [&] {
      return (at(end) == '+' || at(end) == '-') && (at(end - 1) == 'e' || at(end - 1) == 'E');
    };
    while (isNamePart(at(end)) || at(end) == '.' || isExponentSign()) ++end;
    return {Kind::Number, text.substr(0, end)};
  }
  for (const std::string_view pair : {"<=", ">=", "==", "!=", "&&", "||"}) {
    if (text.starts_with(pair)) end = 2;
  }
  while (isContinuationByte(at(end))) ++end;
  return {Kind::Symbol, text.substr(0, end)};
}

}  // namespace

std::span<const FormulaWord> formulaVariables() { return kVariables; }

bool isFormulaVariable(std::string_view name) {
  return std::ranges::find(kVariables, name, &FormulaWord::name) != std::end(kVariables);
}

bool isPixelVariable(std::string_view name) {
  const auto* found = std::ranges::find(kVariables, name, &FormulaWord::name);
  return found != std::end(kVariables) && found->help.starts_with("For a pixel");
}

std::string whyNotIdentifier(std::string_view name) {
  return "formulas can't use the name " + inQuotes(name) +
         ": it takes the letters A to Z, digits and underscores, with no digit first";
}

bool isIdentifier(std::string_view name) {
  return !name.empty() && isLetter(name.front()) && std::ranges::all_of(name, isNamePart);
}

std::vector<FormulaToken> tokenizeFormula(std::string_view text) {
  std::vector<FormulaToken> tokens;
  int column = 1;
  while (true) {
    const std::size_t spaces = std::min(text.find_first_not_of(" \t\r\n"), text.size());
    text.remove_prefix(spaces);
    column += static_cast<int>(spaces);
    if (text.empty()) break;
    FormulaToken token = firstToken(text);
    token.column = column;
    if (!tokens.empty()) {
      if (token.kind == Kind::Variable && tokens.back().text == ".") token.kind = Kind::Member;
      if (token.text == "(" && tokens.back().kind == Kind::Variable) tokens.back().kind = Kind::Function;
    }
    tokens.push_back(token);
    text.remove_prefix(token.text.size());
    column += static_cast<int>(characterCount(token.text));
  }
  tokens.push_back({Kind::End, text, column});
  return tokens;
}

}  // namespace motes
