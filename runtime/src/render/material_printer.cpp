// A material's programs as shader text. It uses no preprocessor, arrays or implicit conversions, so that GLSL 3.30,
// GLSL ES 3.00 and Godot's language all take it.
#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "base/hashing.h"
#include "ir/material_program.h"
#include "model/json.h"
#include "motes/draw_list.h"
#include "render/shader_text.h"

namespace motes {
namespace {

// `perlin` is cpu/noise-inl.h's, as a loop. Godot can't optimise a shader that indexes a vector by a variable.
constexpr std::string_view kFunctions = R"glsl(
PixelOutputs defaultOutputs(PixelInputs pixel) {
  return PixelOutputs(vec4(1.0), 1.0, vec3(0.0), pixel.normal, 1.0, 1.0, 0.0, 0.0, vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
}

float within(float a, float low, float high) { return a > low ? min(a, high) : low; }
float quotient(float a, float b) { return a / b; }
float root(float a) { return sqrt(max(a, 0.0)); }
vec2 sinCos(float a) { return vec2(sin(a), cos(a)); }
float exponential(float a) { return exp(a); }
float logarithm(float a) { return a > 0.0 ? log(a) : -1e30; }
float arcTangent(float y, float x) { return x == 0.0 && y == 0.0 ? 0.0 : atan(y, x); }

float componentOf(vec4 row, int index) { return index < 2 ? (index == 0 ? row.x : row.y) : (index == 2 ? row.z : row.w); }
float numberAt(int index) { return componentOf(materialNumbers(index / 4), index % 4); }

vec4 gradientAt(int row, float x) {
  float at = within(x, 0.0, 1.0) * float(kGradientMapSize - 1);
  int below = min(int(at), kGradientMapSize - 2);
  return mix(materialNumbers(row + below), materialNumbers(row + below + 1), at - float(below));
}

float perlin(vec3 position) {
  vec3 cell = floor(clamp(position, -1e9, 1e9));
  vec3 t = position - cell;
  vec3 ease = t * t * t * (10.0 + t * (6.0 * t - 15.0));
  float sum = 0.0;
  for (int i = 0; i < 8; i++) {
    vec3 corner = vec3(float(i & 1), float((i >> 1) & 1), float(i >> 2));
    uvec3 steps = uvec3(ivec3(cell + corner)) * kNoiseStrides;
    uint bits = 0x27d4eb2fu + steps.x + steps.y + steps.z;
    bits = (bits ^ (bits >> 16u)) * kMixFirst;
    bits = (bits ^ (bits >> 15u)) * kMixSecond;
    bits = bits ^ (bits >> 16u);
    vec3 weight = mix(1.0 - ease, ease, corner);
    sum += dot(vec3(ivec3(uvec3(bits, bits << 10u, bits << 20u))), t - corner) * weight.x * weight.y * weight.z;
  }
  return clamp(sum * (1.5 / 2147483648.0), -1.0, 1.0);
}
)glsl";

std::string typeOf(std::uint32_t width) { return width == 1 ? "float" : "vec" + std::to_string(width); }

std::string structOf(std::string_view name, std::span<const PixelField> fields) {
  std::string text = "struct " + std::string(name) + " {\n";
  for (const PixelField& field : fields)
    text.append("  ").append(typeOf(field.width)).append(" ").append(field.name).append(";\n");
  return text + "};\n";
}

/// Such as "uv.y".
std::string memberAt(std::span<const PixelField> fields, std::uint32_t index) {
  const auto field =
      std::ranges::find_if(fields, [&](const PixelField& each) { return index < each.first + each.width; });
  std::string text(field->name);
  return field->width == 1 ? text : text + '.' + "xyzw"[index - field->first];
}

std::string literal(float number) {
  std::string text = numberText(std::isnan(number) ? 0 : std::clamp(number, -3e38F, 3e38F));
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return number < 0 ? '(' + text + ')' : text;
}

std::string patternOf(const Statement& statement) {
  switch (statement.op) {
    case Op::Noise: return "perlin(vec3($0, $1, $2))";
    case Op::Table: return "numberAt(" + std::to_string(statement.immediate) + " + int(within($0, 0.0, $1)))";
    case Op::Sample: return "materialTexture(" + std::to_string(statement.immediate) + ", vec2($0, $1), $2)";
    case Op::Gradient: return "gradientAt(" + std::to_string(statement.immediate / 4) + ", $0)";
    default: return std::string(render::plainPattern(statement.op));
  }
}

class Printer {
 public:
  explicit Printer(const Program& program) : program_(program) {}

  std::string body() && {
    for (ValueId id = 0; id < program_.statements.size(); ++id) values_.push_back(print(id));
    for (const auto& [output, value] : program_.stores)
      assign("result." + memberAt(pixel_outputs::kAll, output), values_[value]);
    return std::move(text_);
  }

 private:
  void assign(const std::string& target, const std::string& value) { text_ += "  " + target + " = " + value + ";\n"; }

  std::string print(ValueId id) {
    const Statement& statement = program_.statements[id];
    const std::span<const ValueId> arguments = program_.argumentsOf(id);
    if (statement.op == Op::Constant) return literal(std::bit_cast<float>(statement.immediate));
    if (statement.op == Op::Input) return "pixel." + memberAt(pixel_inputs::kAll, statement.immediate);
    if (statement.op == Op::Result) return values_[arguments[0]] + '.' + "xyzw"[statement.immediate];
    if (statement.op == Op::Number) {
      const std::string row = std::to_string(statement.immediate / 4);
      if (fetchedRows_.insert(statement.immediate / 4).second) assign("vec4 n" + row, "materialNumbers(" + row + ')');
      return 'n' + row + '.' + "xyzw"[statement.immediate % 4];
    }
    std::string name = 'v' + std::to_string(id);
    assign(
        typeOf(resultCount(statement.op)) + ' ' + name,
        render::fillPattern(patternOf(statement), [&](std::size_t index, bool) { return values_[arguments[index]]; }));
    return name;
  }

  const Program& program_;
  std::vector<std::string> values_;
  std::set<std::uint32_t> fetchedRows_;
  std::string text_;
};

}  // namespace

std::uint64_t programId(const Material& material) { return material.program ? material.program->id : 0; }

std::string_view materialPrelude() {
  const auto word = [](std::uint32_t bits) { return std::to_string(bits) + 'u'; };
  static const std::string text =
      structOf("PixelInputs", pixel_inputs::kAll) + structOf("PixelOutputs", pixel_outputs::kAll) +
      "const int kGradientMapSize = " + std::to_string(kGradientMapSize) +
      ";\nconst uint kMixFirst = " + word(kMixFirst) + ";\nconst uint kMixSecond = " + word(kMixSecond) +
      ";\nconst uvec3 kNoiseStrides = uvec3(" + word(kNoiseStrides[0]) + ", " + word(kNoiseStrides[1]) + ", " +
      word(kNoiseStrides[2]) + ");\n" + std::string(kFunctions);
  return text;
}

std::string printMaterial(const Material& material, MaterialStage stage, std::string_view name) {
  if (!material.program || material.program->of(stage).stores.empty()) return {};
  return "void " + std::string(name) + "(PixelInputs pixel, inout PixelOutputs result) {\n" +
         Printer(material.program->of(stage)).body() + "}\n";
}

}  // namespace motes
