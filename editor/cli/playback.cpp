#include "cli/playback.h"

#include <algorithm>

#include "base/internal.h"
#include "device/placement.h"
#include "model/color.h"
#include "model/json.h"
#include "model/suggest.h"

namespace motes::cli {
namespace {

struct Setting {
  ParameterId parameter;
  ParameterValue value;
};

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
  if (type == Type::Vec3) {
    if (parts.size() != 3) refuseValue(option, "three numbers", text);
    return Vec3{part(0), part(1), part(2)};
  }
  if (parts.size() != 3 && parts.size() != 4) refuseValue(option, "three or four numbers, or '#rrggbb'", text);
  return Color{part(0), part(1), part(2), part(3)};
}

Setting parseSetting(const Effect& effect, std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) refuseValue("param", "NAME=VALUE", text);
  const std::string_view name = text.substr(0, equals);
  if (const auto id = effect.findParameter(name)) {
    return {*id, parseParameterValue(effect.parameters()[static_cast<std::size_t>(*id)], text.substr(equals + 1))};
  }
  std::vector<std::string_view> names;
  names.reserve(effect.parameters().size());
  for (const ParameterInfo& parameter : effect.parameters()) names.emplace_back(parameter.name);
  throw UsageError(effect.path() + " has no parameter " + inQuotes(name) + suggestion(name, names));
}

WorldOptions worldOptions(const Arguments& arguments, const Gpu* gpu) {
  return {.threads = static_cast<int>(arguments.integer("threads", {0, 256}).value_or(0)),
          .simd = arguments.choice("simd", {"auto", "none"}) != "none",
          .device = gpu ? gpu->device() : nullptr};
}

}  // namespace

std::optional<Effect> loadAndReport(const std::string& path) {
  const Result<Effect> effect = loadEffect(path);
  printDiagnostics(effect ? effect->warnings() : effect.error().diagnostics);
  return effect ? std::optional(*effect) : std::nullopt;
}

std::map<std::string, ParameterValue> readParameters(const Effect& effect, const Arguments& arguments) {
  std::map<std::string, ParameterValue> values;
  for (const std::string& text : arguments.all("param")) {
    const Setting setting = parseSetting(effect, text);
    values[effect.parameters()[static_cast<std::size_t>(setting.parameter)].name] = setting.value;
  }
  return values;
}

Gpu::Gpu(const Effect& effect, const Arguments& arguments, bool hasContext) {
  if (const auto choice = arguments.choice("backend", {"cpu", "gpu"}))
    choice_ = *choice == "gpu" ? Backend::Gpu : Backend::Cpu;
  if (!asksForGpu(*Internal::compiled(effect), choice_)) return;
  if (!hasContext) {
    if (auto made = stage::HeadlessContext::create()) context_ = std::move(*made);
  }
  // With no context it is of no use, and says so in the world's warnings.
  compute_.emplace(hasContext || context_ ? stage::HeadlessContext::getProcAddress : gl::GetProcAddress());
}

Playback::Playback(const Effect& effect, const Arguments& arguments, int instances, std::uint32_t seedOffset,
                   const Gpu* gpu)
    : world_(worldOptions(arguments, gpu)), velocity_(arguments.vec3("move")) {
  auto seed = static_cast<std::uint32_t>(arguments.integer("seed", {0, 4294967295.0}).value_or(effect.seed()));
  seed += seedOffset;
  std::vector<Setting> settings;
  settings.reserve(arguments.all("param").size());
  for (const std::string& text : arguments.all("param")) settings.push_back(parseSetting(effect, text));

  world_.setBudget({.stepsPerUpdate = Budget::kUnlimited});
  instances_.reserve(static_cast<std::size_t>(instances));
  for (int i = 0; i < instances; ++i) {
    instances_.push_back(
        world_.play(effect, {.seed = seed++, .keep = true, .backend = gpu ? gpu->choice() : Backend::Cpu}));
    for (const Setting& setting : settings) world_.setParameter(instances_.back(), setting.parameter, setting.value);
  }
}

void Playback::advance(double seconds) { playFrame(seconds, time_ + seconds); }

void Playback::advanceTo(double seconds, double framesPerSecond, const std::function<void()>& afterFrame) {
  const double start = time_;
  std::int64_t frame = 0;
  do {
    // Differences of the frames' ends add up to the whole, where equal frames would drift.
    const double end = std::max(time_, std::min(start + static_cast<double>(++frame) / framesPerSecond, seconds));
    playFrame(end - time_, end);
    if (afterFrame) afterFrame();
  } while (time_ < seconds);
}

void Playback::playFrame(double seconds, double end) {
  time_ = end;
  if (velocity_) {
    const auto along = [&](float speed) { return static_cast<float>(speed * end); };
    const Vec3 position{along(velocity_->x), along(velocity_->y), along(velocity_->z)};
    for (const Handle instance : instances_) world_.move(instance, {.position = position});
  }
  world_.update(seconds);
}

}  // namespace motes::cli
