#include "cli/playback.h"

#include "authoring/model.h"
#include "authoring/summary.h"
#include "authoring/text.h"

namespace motes::cli {
namespace {

ParameterValue parseParameterValue(const ParameterInfo& parameter, std::string_view text) {
  using Type = ParameterValue::Type;
  const std::string option = "param " + parameter.name;
  const Type type = parameter.fallback.type;
  const auto hex = type == Type::Color ? colorFromHex(text) : std::nullopt;
  const std::vector<double> parts = hex ? std::vector(hex->begin(), hex->end()) : parseNumbers(option, text);
  const auto part = [&](std::size_t i) { return i < parts.size() ? static_cast<float>(parts[i]) : 1.0F; };
  if (type == Type::Float) {
    if (parts.size() != 1) refuseValue(option, "one number", text);
    return part(0);
  }
  if (type == Type::Vec3 || type == Type::Point) {
    if (parts.size() != 3) refuseValue(option, "three numbers", text);
    return Vec3{part(0), part(1), part(2)};
  }
  if (parts.size() != 3 && parts.size() != 4) refuseValue(option, "three or four numbers, or '#rrggbb'", text);
  return Color{part(0), part(1), part(2), part(3)};
}

std::pair<std::string, ParameterValue> parseSetting(const Effect& effect, std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) refuseValue("param", "NAME=VALUE", text);
  const std::string_view name = text.substr(0, equals);
  if (const auto id = effect.findParameter(name)) {
    return {std::string(name),
            parseParameterValue(effect.parameters()[static_cast<std::size_t>(*id)], text.substr(equals + 1))};
  }
  std::vector<std::string_view> names;
  names.reserve(effect.parameters().size());
  for (const ParameterInfo& parameter : effect.parameters()) names.emplace_back(parameter.name);
  throw UsageError(effect.path() + " has no parameter " + inQuotes(name) + suggestion(name, names));
}

}  // namespace

std::optional<Effect> loadAndReport(const Arguments& arguments) {
  const std::string& path = arguments.files().front();
  const Result<std::string> bytes = readFile(path, kMaxFileBytes);
  const Result<Effect> effect = bytes ? loadWithCatalog(*bytes, path, arguments.catalog()) : bytes.error();
  printDiagnostics(effect ? effect->warnings() : effect.error().diagnostics);
  return effect ? std::optional(*effect) : std::nullopt;
}

std::map<std::string, ParameterValue> readParameters(const Effect& effect, const Arguments& arguments) {
  std::map<std::string, ParameterValue> values;
  for (const std::string& text : arguments.all("param")) {
    const auto [name, value] = parseSetting(effect, text);
    values[name] = value;
  }
  return values;
}

Gpu::Gpu(const Effect& effect, const Arguments& arguments, bool hasContext) {
  if (const auto choice = arguments.choice("backend", {"cpu", "gpu"}))
    choice_ = *choice == "gpu" ? Backend::Gpu : Backend::Cpu;
  if (!authoring::asksForGpu(effect, choice_)) return;
  if (!hasContext) {
    if (auto made = stage::HeadlessContext::create()) context_ = std::move(*made);
  }
  // With no context it is of no use, and says so in the world's warnings.
  compute_.emplace(hasContext || context_ ? stage::HeadlessContext::getProcAddress : gl::GetProcAddress());
}

Playback play(const Effect& effect, const Arguments& arguments, int instances, std::uint32_t seedOffset,
              const Gpu* gpu) {
  Playback playback({.threads = static_cast<int>(arguments.integer("threads", {0, 256}).value_or(0)),
                     .simd = arguments.choice("simd", {"auto", "none"}) != "none",
                     .device = gpu ? gpu->device() : nullptr});
  playback.world().setBudget({.stepsPerUpdate = Budget::kUnlimited});
  Playback::Setup setup{.backend = gpu ? gpu->choice() : Backend::Cpu};
  if (const std::optional<Vec3> given = arguments.vec3("move")) {
    setup.path = [velocity = *given](int, double time) {
      const auto along = [&](float speed) { return static_cast<float>(speed * time); };
      return Vec3{along(velocity.x), along(velocity.y), along(velocity.z)};
    };
  }
  const auto seed = static_cast<std::uint32_t>(arguments.integer("seed", {0, 4294967295.0}).value_or(effect.seed()));
  for (int i = 0; i < instances; ++i) setup.instances.push_back({seed + seedOffset + static_cast<unsigned>(i)});
  setup.parameters = readParameters(effect, arguments);
  playback.start(effect, std::move(setup));
  return playback;
}

}  // namespace motes::cli
