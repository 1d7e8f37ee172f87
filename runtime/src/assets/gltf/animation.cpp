#include "assets/gltf/animation.h"

#include <algorithm>
#include <limits>

#include "assets/gltf/scene.h"

namespace motes::assets::gltf {
namespace {

constexpr float kFramesPerSecond = 60;
/// Keys nearer than this are one, since a velocity measured between them would be mostly rounding.
constexpr float kShortestFrame = 1e-4F;

const Json::Array& listIn(const Json& owner, std::string_view key) {
  static const Json::Array kNone;
  const Json* list = owner.find(key);
  return list && list->array() ? *list->array() : kNone;
}

/// -1 if there is none.
int indexIn(const Json& owner, std::string_view key) {
  const Json* index = owner.find(key);
  const double* number = index ? index->number() : nullptr;
  return number && *number >= 0 && *number <= std::numeric_limits<int>::max() ? static_cast<int>(*number) : -1;
}

/// The text's index among the names, or their count.
std::size_t choiceIn(const Json& owner, std::string_view key, std::initializer_list<std::string_view> names) {
  const Json* text = owner.find(key);
  return text && text->text() ? std::ranges::find(names, *text->text()) - names.begin() : names.size();
}

std::vector<float> floatsOf(const AccessorValues& values) {
  std::vector<float> floats(values.numbers.size());
  std::ranges::transform(values.numbers, floats.begin(), toFloat);
  return floats;
}

float dotOf(std::span<const float> a, std::span<const float> b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

std::vector<float> mixed(std::vector<float> from, std::span<const float> to, float share) {
  for (std::size_t i = 0; i < from.size(); ++i) from[i] += (to[i] - from[i]) * share;
  return from;
}

std::vector<float> unit(std::vector<float> rotation) {
  const float size = std::sqrt(dotOf(rotation, rotation));
  for (float& part : rotation) part /= size;
  return size > 0 ? rotation : std::vector<float>{0, 0, 0, 1};
}

/// Halves the arc until it is all but straight. That takes only square roots, which have the same bits everywhere.
std::vector<float> slerp(std::vector<float> from, std::vector<float> to, float share) {
  if (dotOf(from, to) < 0) std::ranges::transform(to, to.begin(), std::negate());
  while (dotOf(from, to) < 0.999F) {
    const bool isEarly = share < 0.5F;
    std::vector<float> middle = unit(mixed(from, to, 0.5F));
    (isEarly ? to : from) = std::move(middle);
    share = 2 * share - (isEarly ? 0.F : 1.F);
  }
  return mixed(std::move(from), to, share);
}

}  // namespace

Animation::Animation(Document& file, std::size_t index)
    : file_(file), name_(nameOf("animation", static_cast<int>(index))) {
  const Json& animation = element(file.animations(), static_cast<int>(index), "animation");
  for (const Json& channel : listIn(animation, "channels")) addChannel(channel, listIn(animation, "samplers"));
}

void Animation::addChannel(const Json& channel, const Json::Array& samplers) {
  const Json* target = channel.find("target");
  if (!target) throw BadMesh{name_ + " has a channel with no target"};
  const int node = indexIn(*target, "node");
  const std::size_t path = choiceIn(*target, "path", {"translation", "rotation", "scale", "weights"});
  // An extension may animate anything else.
  if (node == -1 || path > static_cast<std::size_t>(Path::Weights)) return;
  element(file_.model().nodes, node, "node");

  const Json& sampler = element(samplers, indexIn(channel, "sampler"), "sampler");
  const std::size_t interpolation =
      sampler.find("interpolation") ? choiceIn(sampler, "interpolation", {"LINEAR", "STEP", "CUBICSPLINE"}) : 0;
  if (interpolation > static_cast<std::size_t>(Interpolation::CubicSpline))
    throw BadMesh{name_ + " has an unknown interpolation"};
  Channel& added =
      channels_.emplace_back(Channel{node, static_cast<Path>(path), static_cast<Interpolation>(interpolation),
                                     floatsOf(readAccessor(file_, indexIn(sampler, "input"))),
                                     floatsOf(readAccessor(file_, indexIn(sampler, "output")))});
  const auto isSound = [](float number) { return std::abs(number) < 1e15F; };
  if (!std::ranges::all_of(added.times, isSound) || !std::ranges::all_of(added.values, isSound))
    throw BadMesh{name_ + " holds a number that isn't finite"};
  if (added.times.empty() || !std::ranges::is_sorted(added.times))
    throw BadMesh{name_ + " needs keys in order of time"};
  const std::size_t values = added.times.size() * (added.interpolation == Interpolation::CubicSpline ? 3 : 1);
  added.width = added.path == Path::Weights ? added.values.size() / values : added.path == Path::Rotation ? 4 : 3;
  if (added.values.size() != values * added.width) throw BadMesh{name_ + " needs a value for each key"};
}

std::vector<Instant> Animation::frames(std::size_t most) const {
  std::map<float, bool> jumps = {{0.F, false}};
  for (const Channel& channel : channels_) {
    for (std::size_t key = 0; key < channel.times.size(); ++key) {
      if (channel.times[key] <= 0) continue;
      const auto value = [&](std::size_t i) {
        return std::span(channel.values).subspan(i * channel.width, channel.width);
      };
      jumps[channel.times[key]] |=
          key > 0 && channel.interpolation == Interpolation::Step && !std::ranges::equal(value(key), value(key - 1));
    }
  }
  std::vector<Instant> frames = {{0}};
  for (const auto& [time, isJump] : jumps) {
    const float last = frames.back().seconds;
    if (time - last < kShortestFrame && !isJump) continue;
    const float count = std::max(std::ceil((time - last) * kFramesPerSecond - 0.01F), 1.F);
    if (static_cast<float>(frames.size()) + count > static_cast<float>(most))
      throw BadMesh{name_ + " is too long: with this many joints, the limit is " + std::to_string(most) + " frames"};
    for (int i = 1; i < static_cast<int>(count); ++i)
      frames.push_back({last + (time - last) * static_cast<float>(i) / count});
    if (isJump) frames.push_back({time, true});
    frames.push_back({time});
  }
  return frames;
}

std::vector<float> Animation::Channel::at(Instant instant) const {
  const auto later = instant.isBeforeJump ? std::ranges::lower_bound(times, instant.seconds)
                                          : std::ranges::upper_bound(times, instant.seconds);
  const auto next = static_cast<std::size_t>(later - times.begin()), last = std::max<std::size_t>(next, 1) - 1;
  const bool isSpline = interpolation == Interpolation::CubicSpline;
  const auto valueOf = [&](std::size_t key) {
    const std::span<const float> value = std::span(values).subspan((isSpline ? 3 * key + 1 : key) * width, width);
    return std::vector<float>(value.begin(), value.end());
  };
  if (next == 0 || later == times.end() || interpolation == Interpolation::Step) return valueOf(last);

  const float seconds = times[next] - times[last], share = (instant.seconds - times[last]) / seconds, rest = 1 - share;
  if (!isSpline) {
    return path == Path::Rotation ? slerp(unit(valueOf(last)), unit(valueOf(next)), share)
                                  : mixed(valueOf(last), valueOf(next), share);
  }
  std::vector<float> value = mixed(valueOf(last), valueOf(next), share * share * (3 - 2 * share));
  for (std::size_t i = 0; i < width; ++i)
    value[i] +=
        (values[(3 * last + 2) * width + i] * rest - values[3 * next * width + i] * share) * share * rest * seconds;
  return value;
}

AnimatedNodes Animation::at(Instant instant) const {
  AnimatedNodes nodes;
  for (const Channel& channel : channels_) {
    file_.countWork(kWorkOfALookUp + channel.width);
    std::vector<float> value = channel.at(instant);
    if (channel.path == Path::Weights) {
      nodes.morphWeights[channel.node] = std::move(value);
      continue;
    }
    Transform& transform =
        nodes.transforms.try_emplace(channel.node, transformOf(file_.model().nodes[channel.node])).first->second;
    if (channel.path == Path::Rotation) {
      value = unit(std::move(value));
      transform.rotation = {value[0], value[1], value[2], value[3]};
    } else {
      (channel.path == Path::Scale ? transform.scale : transform.position) = loadVector(value.data());
    }
  }
  return nodes;
}

}  // namespace motes::assets::gltf
