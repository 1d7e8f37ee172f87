// F-curves. Effekseer samples their Béziers every few frames, and plays straight lines between the samples.
#include <algorithm>
#include <set>

#include "import/effekseer/values.h"

namespace motes::foreign::effekseer {
namespace {

using Point = glm::dvec2;

constexpr std::size_t kMostSamples = 2000, kMostKeys = 1000;
/// Frames between the two keys of a jump.
constexpr double kJump = 0.01;

struct BezierKey {
  Point at, left, right;
  bool isLinear;
};

double between(const BezierKey& from, const BezierKey& to, double frame) {
  const double width = to.at.x - from.at.x;
  if (frame <= from.at.x || width <= 0) return from.at.y;
  if (from.isLinear) return std::lerp(from.at.y, to.at.y, (frame - from.at.x) / width);
  Point leaving = from.right - from.at, arriving = to.left - to.at;
  // Handles that overlap are shortened until they meet.
  if (const double reach = std::abs(leaving.x) + std::abs(arriving.x); reach > width) {
    leaving *= width / reach;
    arriving *= width / reach;
  }
  const auto pointAt = [&](double t) {
    const double s = 1 - t;
    return from.at * (s * s * (1 + 2 * t)) + to.at * (t * t * (1 + 2 * s)) + (leaving * s + arriving * t) * (3 * s * t);
  };
  double low = 0, high = 1;
  for (int halving = 0; halving < 32; ++halving) {
    const double middle = (low + high) / 2;
    (pointAt(middle).x < frame ? low : high) = middle;
  }
  return pointAt(low).y;
}

Channel readChannel(Element setting, int sampling, double byDefault) {
  std::vector<BezierKey> keys;
  for (const Element key : setting.children()) {
    if (!key.name().starts_with("Key")) continue;
    keys.push_back({{key["Frame"].whole(), key["Value"].number()},
                    {key["LeftX"].number(), key["LeftY"].number()},
                    {key["RightX"].number(), key["RightY"].number()},
                    key["InterpolationType"].whole() == 1});
  }
  const auto frameOf = [](const BezierKey& key) { return key.at.x; };
  std::ranges::stable_sort(keys, {}, frameOf);
  const auto edge = [&](std::string_view name) {
    return static_cast<Channel::Edge>(std::clamp(setting[name].whole(), 0, 2));
  };
  const double low = setting["OffsetMin"].number(), high = setting["OffsetMax"].number();
  Channel channel{{}, edge("StartType"), edge("EndType"), {std::min(low, high), std::max(low, high)}};
  if (keys.empty()) keys.push_back({.at = {0, byDefault}, .left{}, .right{}, .isLinear = true});

  const double first = keys.front().at.x, last = keys.back().at.x;
  const double stride = std::max<double>({1, 1.0 * setting["Sampling"].whole(sampling), (last - first) / kMostSamples});
  for (int i = 0; first + i * stride < last; ++i) {
    const double frame = first + i * stride;
    const auto next = std::ranges::upper_bound(keys, frame, {}, frameOf);
    channel.points.emplace_back(frame, between(next[-1], *next, frame));
  }
  // A curve that repeats has already started over at its last key.
  channel.points.emplace_back(last, (channel.after == Channel::Edge::Repeat ? keys.front() : keys.back()).at.y);
  return channel;
}

/// The frames from 0 to `end` at which the channel bends. False if there are too many.
bool addBends(const Channel& channel, double end, std::set<double>& frames) {
  const double first = channel.points.front().x, length = channel.points.back().x - first;
  if (length <= 0) return true;
  const double earliest = channel.before == Channel::Edge::Hold ? 0 : std::floor(-first / length);
  const double latest = channel.after == Channel::Edge::Hold ? 0 : std::floor((end - first) / length);
  for (auto cycle = static_cast<std::int64_t>(earliest); cycle <= static_cast<std::int64_t>(latest); ++cycle) {
    const bool isReversed = cycle != 0 && (cycle < 0 ? channel.before : channel.after) == Channel::Edge::Reverse;
    const double start = first + static_cast<double>(cycle) * length;
    if (cycle != 0) frames.insert({start + kJump, start + length - kJump});
    for (const Point& point : channel.points)
      frames.insert(start + (isReversed ? length - (point.x - first) : point.x - first));
    if (frames.size() > kMostSamples * 8) return false;
  }
  return true;
}

/// Leaves out each key that lies on the line between its neighbours.
std::vector<Key> simplified(const std::vector<Key>& keys) {
  double tolerance = 0;
  for (const Key& key : keys)
    tolerance = std::max({tolerance, -Term(key.y).bounds().first, Term(key.y).bounds().second});
  tolerance *= 1e-5;
  const auto partsOf = [](const Key& key) { return std::get<Constant>(key.y.form).parts; };
  std::vector<Key> kept;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    // A curve is level beyond its ends.
    const Key &before = kept.empty() ? keys[std::min(i + 1, keys.size() - 1)] : kept.back(),
              &after = i + 1 < keys.size() ? keys[i + 1] : before;
    const double share = after.x > before.x ? (keys[i].x - before.x) / (after.x - before.x) : 0;
    bool bends = kept.empty() && i + 1 == keys.size();
    for (std::size_t part = 0; part < 4; ++part)
      bends = bends || std::abs(std::lerp(partsOf(before)[part], partsOf(after)[part], share) -
                                partsOf(keys[i])[part]) > tolerance;
    if (bends) kept.push_back(keys[i]);
  }
  return kept;
}

}  // namespace

double Channel::at(double frame) const {
  const double first = points.front().x, length = points.back().x - first;
  if (length <= 0) return points.front().y;
  double along = frame - first;
  if (along < 0 && before != Edge::Hold)
    along = before == Edge::Repeat ? length - std::fmod(-along, length) : std::fmod(-along, length);
  if (along > length && after != Edge::Hold)
    along = after == Edge::Repeat ? std::fmod(along, length) : length - std::fmod(along, length);
  const auto next = std::ranges::upper_bound(points, first + along, {}, [](const Point& point) { return point.x; });
  if (next == points.begin() || next == points.end()) return (next == points.end() ? points.back() : points.front()).y;
  return std::lerp(next[-1].y, next->y, (first + along - next[-1].x) / (next->x - next[-1].x));
}

Term FCurve::curve(const Node& node, const Timeline& timeline) const {
  constexpr double kLongestRepeat = 60 * kRate;
  const double lastFrame = std::min(timeline.lastFrame, std::max(kLongestRepeat, timeline.lifeFrames));
  const double end = !isInPercent                  ? lastFrame
                     : timeline.over == Over::Life ? 100
                                                   : lastFrame / timeline.lifeFrames * 100;
  std::set<double> frames{0, end};
  bool isWhole = true, repeats = false;
  for (const Channel& channel : channels) {
    isWhole = addBends(channel, end, frames) && isWhole;
    repeats = repeats || (channel.after != Channel::Edge::Hold && channel.points.size() > 1);
  }
  std::vector<Key> keys;
  for (const double frame : frames) {
    if (frame < 0 || (frame > end && (repeats || timeline.lastFrame <= lastFrame))) continue;
    Parts parts{};
    for (std::size_t i = 0; i < channels.size(); ++i) parts[i] = channels[i].at(frame);
    keys.push_back({isInPercent ? timeline.at(frame / 100) : frame / kRate,
                    constantOf(parts, static_cast<int>(channels.size())).value});
  }
  keys = simplified(keys);
  if (!isWhole || keys.size() > kMostKeys || (repeats && timeline.lastFrame > lastFrame))
    node.draft.approximate("an F-curve that repeats for long", "it stops after a minute or 1,000 keys");
  keys.resize(std::min(keys.size(), kMostKeys));
  return curveOf(std::move(keys), isInPercent ? timeline.over : timeline.clock());
}

Term FCurve::offset() const {
  Parts low{}, high{};
  for (std::size_t i = 0; i < channels.size(); ++i)
    std::tie(low[i], high[i]) = std::pair(channels[i].offset.low, channels[i].offset.high);
  const auto width = static_cast<int>(channels.size());
  // A range of four parts would be drawn along a line, as a colour is.
  if (width == 4 && low != high) return formula("random({}, {})", {constantOf(low, 4), constantOf(high, 4)});
  return rangeOf(low, high, width);
}

FCurve readFCurve(const Node& node, Element setting, std::string_view channels, double byDefault) {
  const bool isOld = node.source.project.version < toolVersion(1500);
  FCurve curve{.channels{}, .isInPercent = !isOld && setting["Keys/Timeline"].whole(1) == 1};
  for (const char name : channels)
    curve.channels.push_back(readChannel(setting["Keys"][std::string(1, name)], isOld ? 5 : 10, byDefault));
  return curve;
}

}  // namespace motes::foreign::effekseer
