#include "cli/playback.h"

#include <algorithm>

#include "authoring/model.h"
#include "authoring/summary.h"
#include "authoring/text.h"
#include "motes/assets.h"

namespace motes::cli {
namespace {

/// Colours such as "#000000,#ff8000,#ffffff", evenly spaced, or each with its place, as in "0.25:#ff8000".
Gradient parseGradient(const std::string& option, std::string_view text) {
  const auto refuse = [&] {
    refuseValue(option, "up to 8 colours in order, such as '#000000,0.3:#ff8000,#ffffff'", text);
  };
  const auto last = static_cast<float>(std::max<std::ptrdiff_t>(std::ranges::count(text, ','), 1));
  Gradient gradient;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view key = text.substr(start, text.find(',', start) - start);
    start += key.size() + 1;
    const std::size_t colon = key.find(':');
    const auto color = colorFromHex(key.substr(colon + 1));
    if (!color) refuse();
    const auto part = [parts = color.value_or(std::array<double, 4>{})](int index) {
      return static_cast<float>(parts[index]);
    };
    const float x = colon == std::string_view::npos
                        ? static_cast<float>(gradient.keys.size()) / last
                        : static_cast<float>(parseNumbers(option, key.substr(0, colon)).at(0));
    gradient.keys.push_back({x, {part(0), part(1), part(2), part(3)}});
  }
  if (gradient.keys.size() > kMaxGradientKeys || !std::ranges::is_sorted(gradient.keys, {}, &Gradient::Key::x))
    refuse();
  return gradient;
}

ParameterValue parseParameterValue(const ParameterInfo& parameter, std::string_view text) {
  using Type = ParameterValue::Type;
  const std::string option = "param " + parameter.name;
  const Type type = parameter.fallback.type;
  if (type == Type::Gradient) return parseGradient(option, text);
  if (type == Type::Texture) {
    if (const Result<Image> image = loadImage(std::string(text)); !image) throw UsageError(image.error().message());
    return TexturePath{std::string(text)};
  }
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
