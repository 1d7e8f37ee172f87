// Like the player, it goes by the order of the lines, whatever their keys are called.
#include <algorithm>

#include "authoring/model.h"
#include "import/core/text.h"
#include "import/gdx/emitter.h"

namespace motes::foreign::gdx {
namespace {

constexpr double kMostPoints = 1000;

/// "- X Scale - " is "xscale". Empty for a line that is no heading.
std::string headingOf(std::string_view line) {
  if (line.size() < 3 || !line.starts_with('-') || !line.ends_with('-')) return {};
  std::string name = asciiLowerCase(line);
  std::erase_if(name, [](char c) { return c < 'a' || c > 'z'; });
  return name;
}

class Reader {
 public:
  explicit Reader(std::string_view text) : lines_(linesOf(text)) {}

  std::vector<Emitter> run() {
    std::vector<Emitter> emitters;
    while (!peek().empty()) {
      if (std::ssize(emitters) == kMaxEmitters) fail("it has more than the limit of 256 emitters");
      emitters.push_back(emitter());
    }
    return emitters;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw ImportError(cause, static_cast<int>(next_)); }

  /// The next line that isn't blank. Empty at the end.
  std::string_view peek() {
    while (next_ < lines_.size() && lines_[next_].empty()) ++next_;
    return next_ < lines_.size() ? lines_[next_] : std::string_view();
  }

  std::string_view take() {
    if (peek().empty()) fail("the file is cut short, in the section " + section_);
    return lines_[next_++];
  }

  bool comes(std::string_view key) { return equalIgnoringCase(trimmed(peek().substr(0, peek().find(':'))), key); }

  /// Whether the section has another value.
  bool continues() { return headingOf(peek()).empty() && peek().find(':') != std::string_view::npos; }

  /// Whether a flag that may be left out comes next.
  bool comesFlag(std::string_view key) {
    const std::string_view value = trimmed(peek().substr(peek().find(':') + 1));
    return comes(key) || (continues() && (equalIgnoringCase(value, "true") || equalIgnoringCase(value, "false")));
  }

  void heading(const std::string& name) {
    const std::string_view line = take();
    if (headingOf(line).empty()) fail("expected the heading \"- " + name + " -\", not " + inQuotes(line));
    section_ = name;
  }

  std::string_view text() {
    const std::string_view line = take();
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) {
      fail(peek().empty() ? "the file is cut short, in the section " + section_
                          : "the section " + section_ + " lacks a value before " + inQuotes(line));
    }
    return trimmed(line.substr(colon + 1));
  }

  bool flag() { return equalIgnoringCase(text(), "true"); }

  double number() {
    const std::string_view given = text();
    // A Java float may end in a letter.
    const std::optional<double> found = parseNumber(given.substr(0, given.find_last_not_of("fFdD") + 1));
    if (!found) fail("expected a number in the section " + section_ + ", not " + inQuotes(given));
    if (std::abs(*found) > 1e9) fail(inQuotes(given) + " is beyond the limit of ±1,000,000,000");
    return *found;
  }

  std::vector<double> numbers(double most) {
    const double count = number();
    if (count < 0 || count > most) fail("a count must be from 0 to " + numberText(most) + ", not " + numberText(count));
    std::vector<double> list(static_cast<std::size_t>(count));
    std::ranges::generate(list, [&] { return number(); });
    return list;
  }

  template <class Choice>
  Choice choice(std::initializer_list<std::string_view> names) {
    const std::string_view given = text();
    const auto* found =
        std::ranges::find_if(names, [&](std::string_view name) { return equalIgnoringCase(name, given); });
    if (found == names.end()) fail("unknown choice " + inQuotes(given) + " in the section " + section_);
    return static_cast<Choice>(found - names.begin());
  }

  Span span() { return {number(), number()}; }

  /// Some editors write `active` for a section that always is, and some leave it out of one that needn't be.
  bool isActive() { return !comesFlag("active") || flag(); }

  /// Some editors write the numbers of an inactive section too.
  bool comesNumbers() { return continues() && !comesFlag("independent"); }

  Span range(const std::string& name) {
    heading(name);
    const bool active = isActive();
    const Span found = active || comesNumbers() ? span() : Span{};
    return active ? found : Span{};
  }

  Scaled scaled(const std::string& name) {
    heading(name);
    Scaled value{.active = isActive()};
    if (value.active || comesNumbers()) {
      value.low = span();
      value.high = span();
      value.relative = flag();
      const std::vector<double> scalings = numbers(kMostPoints), times = numbers(kMostPoints);
      if (scalings.size() < times.size()) fail("the section " + name + " has fewer scalings than timeline points");
      for (std::size_t i = 0; i < times.size(); ++i) value.timeline.push_back({times[i], scalings[i]});
    }
    if (comesFlag("independent")) value.independent = flag();
    return value.active ? value : Scaled{};
  }

  std::vector<ColorStop> tint() {
    heading("Tint");
    isActive();
    const std::vector<double> parts = numbers(3 * kMostPoints), times = numbers(kMostPoints);
    if (parts.size() < 3 * times.size()) fail("the section Tint has fewer colours than timeline points");
    std::vector<ColorStop> stops;
    stops.reserve(times.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
      stops.push_back({times[i], {parts[3 * i], parts[3 * i + 1], parts[3 * i + 2], 1}});
    }
    std::ranges::stable_sort(stops, {}, &ColorStop::at);
    return stops;
  }

  void options(Emitter& emitter) {
    heading("Options");
    emitter.attached = flag();
    emitter.continuous = flag();
    emitter.aligned = flag();
    emitter.additive = flag();
    flag();  // `behind` is only a hint to the game.
    if (comesFlag("premultipliedAlpha")) emitter.premultiplied = flag();
    if (continues()) emitter.spriteMode = choice<SpriteMode>({"single", "random", "animated"});
  }

  std::vector<std::string> images() {
    heading("Image Paths");
    if (next_ == lines_.size()) fail("the file is cut short, before the image's path");
    const auto namesEmitter = [&] { return next_ + 1 < lines_.size() && headingOf(lines_[next_ + 1]) == "delay"; };
    std::vector<std::string> paths;
    while (next_ < lines_.size() && !lines_[next_].empty() && !namesEmitter()) {
      if (paths.size() == 256) fail("an emitter has more than the limit of 256 images");
      paths.emplace_back(lines_[next_++]);
    }
    return paths;
  }

  Emitter emitter() {
    Emitter result;
    section_ = "Delay";
    if (headingOf(peek()) != "delay") result.name = take();
    result.delay = range("Delay");
    result.duration = range("Duration");
    result.count = range("Count");
    result.emission = scaled("Emission");
    result.life = scaled("Life");
    result.lifeOffset = scaled("Life Offset");
    result.xOffset = scaled("X Offset");
    result.yOffset = scaled("Y Offset");
    heading("Spawn Shape");
    result.shape = choice<Shape>({"point", "line", "square", "ellipse"});
    if (comesFlag("edges")) result.edges = flag();
    if (continues()) result.side = choice<Side>({"both", "top", "bottom"});
    result.width = scaled("Spawn Width");
    result.height = scaled("Spawn Height");
    result.xScale = scaled("Scale");
    if (headingOf(peek()) == "yscale") result.yScale = scaled("Y Scale");
    result.velocity = scaled("Velocity");
    result.angle = scaled("Angle");
    result.rotation = scaled("Rotation");
    result.wind = scaled("Wind");
    result.gravity = scaled("Gravity");
    result.tint = tint();
    result.transparency = scaled("Transparency");
    result.transparency.relative = false;
    options(result);
    result.images = images();
    return result;
  }

  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
  std::string section_;
};

}  // namespace

bool isEffect(std::string_view text) {
  std::vector<std::string_view> lines = linesOf(text);
  std::erase(lines, std::string_view());
  lines.resize(2);
  return headingOf(lines[0]) == "delay" || headingOf(lines[1]) == "delay";
}

std::vector<Emitter> readEmitters(std::string_view text) { return Reader(text).run(); }

}  // namespace motes::foreign::gdx
