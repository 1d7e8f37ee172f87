// Where a libGDX particle is born, how it moves and how it looks.
#include <algorithm>

#include "import/core/text.h"
#include "import/gdx/timelines.h"

namespace motes::foreign::gdx {
namespace {

/// The emitter's images as one texture.
struct Frames {
  Texture texture{};
  int count = 1, columns = 1, rows = 1;
  /// A cell's size, in widths and heights of the first image.
  Vector cell = kOnes;
  double aspect = 1;  ///< The first image's height for each width.
};

Frames framesOf(const Emitter& emitter, Conversion& conversion) {
  std::vector<std::string> paths = emitter.images;
  if (paths.empty() || emitter.spriteMode == SpriteMode::Single) paths.resize(1);
  std::vector<Picture> pictures;
  for (const std::string& path : paths) {
    std::optional<Picture> picture = conversion.tryPicture(fileNameOf(path), [&] {
      if (path.empty()) throw ImportError("the effect names none");
      Picture found = decodePicture(conversion.files.read(conversion.files.findNeighbour(path)));
      return emitter.premultiplied ? conversion.unpremultiplied(std::move(found), !emitter.additive) : found;
    });
    if (!picture && paths.size() == 1) return {};
    pictures.push_back(picture ? std::move(*picture) : Picture{resized(*loadImage(Texture{}.name), 32, 32)});
  }
  const double width = pictures[0].image.width, height = pictures[0].image.height;
  if (pictures.size() == 1) return {.texture = conversion.addTexture(paths[0], pictures[0]), .aspect = height / width};

  Frames frames{.count = static_cast<int>(pictures.size()), .aspect = height / width};
  const std::optional<Picture> packed = conversion.tryPicture(fileNameOf(paths[0]), [&] {
    std::vector<Image> images;
    for (const Picture& picture : pictures) {
      // An animation keeps the first image's scale. A random image gets the particle's size for itself.
      const Image& image = picture.image;
      const double tall = emitter.yScale.active ? height : std::ceil(image.height * width / image.width);
      const bool keeps = emitter.spriteMode == SpriteMode::Animated || (image.width == width && image.height == tall);
      images.push_back(keeps ? image : resized(image, static_cast<int>(width), static_cast<int>(tall)));
    }
    Sheet sheet = packSheet(images);
    frames.columns = sheet.columns;
    frames.rows = sheet.rows;
    return Picture{std::move(sheet.image)};
  });
  if (!packed) return {};
  frames.texture = conversion.addTexture(stemOf(paths[0]) + "-frames.png", *packed);
  frames.cell = {frames.texture.width / frames.columns / width, frames.texture.height / frames.rows / height, 1};
  return frames;
}

/// The part of a straight-keyed curve from `start` on, stretched over a whole life.
Term restOf(Term term, double start) {
  auto* curve = std::get_if<Curve>(&term.value.form);
  if (!curve) return term;
  std::vector<Key>& keys = curve->keys;
  const auto next = std::ranges::upper_bound(keys, start, {}, &Key::x);
  if (next == keys.end()) return Term(keys.back().y);
  if (next != keys.begin()) {
    const Term before(next[-1].y);
    next[-1] = {start, (before + (Term(next->y) - before) * ((start - next[-1].x) / (next->x - next[-1].x))).value};
    keys.erase(keys.begin(), next - 1);
  }
  for (Key& key : keys) key.x = (key.x - start) / (1 - start);
  return term;
}

class Converter {
 public:
  Converter(const Emitter& emitter, const EmitterDraft& draft)
      : emitter_(emitter),
        draft_(draft),
        unit_(draft.conversion.usePixels()),
        cycle_(convertEmission(emitter, draft)) {}

  void run(int layer) {
    if (emitter_.attached) draft_.set({"space", "local"});
    live();
    position();
    move();
    turn();
    draw(layer);
  }

 private:
  [[nodiscard]] Term overCycle(const Scaled& given, const std::string& section, const std::string& role,
                               double factor) const {
    const Scaled value = settled(given, section, draft_);
    return valueOf(value, timelineOf(value, Over::Time, cycle_), factor, role, draft_);
  }

  /// For a particle that is born part of the way through its life.
  [[nodiscard]] Term aged(const Term& curve) const {
    if (skippedShare_) return restOf(curve, *skippedShare_);
    return progress_ ? readAt(curve, *progress_) : curve;
  }

  [[nodiscard]] Term overLife(const Scaled& value, const std::string& role, double factor) const {
    const Term timeline = variesInTime(value) ? aged(timelineOf(value, Over::Life))
                                              : Term(value.timeline.empty() ? 0 : value.timeline[0].scaling);
    return valueOf(value, timeline, factor, role, draft_);
  }

  void live() {
    const Term life = overCycle(emitter_.life, "Life", "life", kMillisecond);
    if (peakOf(emitter_.lifeOffset) < 1) return draft_.setInitial({"lifetime", life});
    const Term whole = draft_.share("wholeLife", life);
    const Term offset = overCycle(emitter_.lifeOffset, "Life Offset", "lifeOffset", kMillisecond);
    skipped_ = draft_.remember(
        "skippedAge", whole.number() && offset.number()
                          ? Term(std::max(std::min(*offset.number(), *whole.number() - kMillisecond), 0.0))
                          : formula("max(min({}, {} - 0.001), 0)", {draft_.share("lifeOffset", offset), whole}));
    draft_.setInitial({"lifetime", whole - skipped_});
    if (skipped_.number() && whole.number() > 0) skippedShare_ = *skipped_.number() / *whole.number();
    progress_ = draft_.share("progress", formula("(age + {}) / (lifetime + {})", {skipped_, skipped_}));
  }

  void position() {
    const auto [left, right] = std::minmax(emitter_.xOffset.low.min, emitter_.xOffset.low.max);
    const auto [bottom, top] = std::minmax(emitter_.yOffset.low.min, emitter_.yOffset.low.max);
    offset_ = between(Vector{left, bottom, 0} * unit_, Vector{right, top, 0} * unit_);
    if (emitter_.shape == Shape::Point) return;
    const Term width = draft_.share("spawnWidth", overCycle(emitter_.width, "Spawn Width", "spawnWidth", unit_));
    const Term height = draft_.share("spawnHeight", overCycle(emitter_.height, "Spawn Height", "spawnHeight", unit_));
    const Term size = width.number() && height.number() ? Term(Vector{*width.number(), *height.number(), 0})
                                                        : formula("vec3({}, {}, 0)", {width, height});
    if (size.is(0)) return;
    if (emitter_.shape == Shape::Square) {
      draft_.desc().shape = blockOf("box", {{"size", size.bounds().first < 0 ? formula("abs({})", {size}) : size}});
    } else if (emitter_.shape == Shape::Line) {
      offset_ = offset_ + size * formula("random()");
    } else if (!width.is(0) && !height.is(0)) {
      const Side side = emitter_.edges ? emitter_.side : Side::Both;
      const Term angle = draft_.share("spawnAngle", side == Side::Both  ? between(0, 360)
                                                    : side == Side::Top ? between(-179, 0)
                                                                        : between(0, 179));
      offset_ = offset_ + headingAt(angle) * (size / 2) * (emitter_.edges ? Term(1) : formula("sqrt(random())"));
      if (emitter_.edges && emitter_.angle.timeline.size() < 2) outward_ = angle;
    }
  }

  void move() {
    // One that stays where it is keeps its Angle for `aligned`, even on an edge.
    angle_ = outward_ && emitter_.velocity.active ? *outward_
                                                  : draft_.share("heading", overLife(emitter_.angle, "angle", 1));
    // The player skips all movement, wind and gravity too, unless Velocity is active.
    if (!emitter_.velocity.active) return draft_.setInitial({"offset", offset_});
    const auto drawn = [&](const Scaled& value, const std::string& role) {
      const Term term = overLife(value, role, unit_);
      return skipped_.is(0) ? term : draft_.share(role, term);
    };
    const Term speed = drawn(emitter_.velocity, "travel"), wind = drawn(emitter_.wind, "wind");
    const Term gravity = drawn(emitter_.gravity, "gravity");
    if (variesInTime(emitter_.velocity) || variesInTime(emitter_.angle)) {
      const Term pace = angle_.number() ? speed : draft_.share("travel", speed);
      draft_.addModule("velocity", {{"value", headingAt(angle_) * pace}});
    } else if (!speed.is(0)) {
      draft_.setInitial({"speed", speed});
      draft_.setInitial({"direction", headingAt(angle_)});
    }
    draft_.addModule("velocity", {{"value", wind * kAxisX}});
    draft_.addModule("velocity", {{"value", gravity * kAxisY}});
    // The skipped age passes in one step, at the velocity of its end.
    const Term jump =
        skipped_.is(0) ? Term(0) : (headingAt(angle_) * speed + wind * kAxisX + gravity * kAxisY) * skipped_;
    draft_.setInitial({"offset", offset_ + jump});
  }

  void turn() const {
    const bool moves = emitter_.velocity.active, steers = emitter_.angle.timeline.size() > 1;
    const bool spins = emitter_.rotation.timeline.size() > 1;
    const bool aligns = emitter_.aligned && (steers ? moves && spins : moves || (emitter_.rotation.active && !spins));
    const Term rotation = overLife(emitter_.rotation, "rotation", 1) + (aligns ? angle_ : Term(0));
    if (variesInTime(emitter_.rotation) || (aligns && variesInTime(emitter_.angle))) {
      draft_.addAssignment("rotation", rotation);
    } else {
      draft_.setInitial({"rotation", rotation});
    }
  }

  void resize(const Frames& frames) const {
    Term width = overLife(emitter_.xScale, "width", unit_);
    if (!emitter_.yScale.active) {
      draft_.setInitial({"scale", frames.cell * Vector{1, frames.aspect, 1}});
    } else if (const Term height = overLife(emitter_.yScale, "height", unit_);
               width.number().value_or(0) > 0 && height.number()) {
      draft_.setInitial({"scale", frames.cell * Vector{1, *height.number() / *width.number(), 1}});
    } else {
      width = draft_.share("width", width);
      draft_.setInitial({"scale", frames.cell});
      draft_.addFactor("scale", formula("vec3(1, {} / abs({}), 1)", {draft_.share("height", height), width}));
    }
    // A negative width mirrors the picture, which a size can't.
    const Scaled& given = emitter_.xScale;
    if (std::min({given.low.min, given.low.max, given.high.min, given.high.max}) < 0 && width.bounds().first < 0) {
      width = draft_.share("width", width);
      draft_.addFactor("scale", formula(emitter_.yScale.active ? "vec3(sign({}), 1, 1)" : "sign({})", {width}));
      width = formula("abs({})", {width});
    }
    draft_.setSize(width, peakOf(given) * unit_);
  }

  void draw(int layer) const {
    const Frames frames = framesOf(emitter_, draft_.conversion);
    resize(frames);
    const Term tint = gradientOf(emitter_.tint);
    if (tint.as<Constant>()) {
      draft_.setInitial({"color", tint});
    } else {
      draft_.addFactor("color", aged(tint));
    }
    const Term opacity = overLife(emitter_.transparency, "opacity", 1);
    draft_.addFactor("alpha", peakOf(emitter_.transparency) > 1 + 1e-6 ? clamped(opacity, 0, 1) : opacity);

    Block sprite = blockOf(
        "sprite",
        {{"texture", frames.texture.name}, {"blend", emitter_.additive ? "additive" : "alpha"}, {"layer", layer}});
    if (frames.count > 1) {
      const bool isRandom = emitter_.spriteMode == SpriteMode::Random;
      sprite.set(Setting("flipbook", pairOf(frames.columns, frames.rows)));
      sprite.set(Setting("frames", frames.count));
      sprite.set(isRandom ? Setting("randomStart", true) : Setting("blendFrames", false));
      if (isRandom || progress_) sprite.set(Setting("animate", "none"));
      if (!isRandom && progress_)
        sprite.set(Setting("startFrame", clamped(*progress_ * frames.count, 0, frames.count - 1)));
    }
    draft_.desc().renderers.push_back(std::move(sprite));
  }

  const Emitter& emitter_;
  const EmitterDraft& draft_;
  double unit_, cycle_;
  Term skipped_, offset_, angle_;
  std::optional<double> skippedShare_;  ///< Of a life, if it is the same for all.
  std::optional<Term> progress_, outward_;
};

}  // namespace

void convert(const std::vector<Emitter>& emitters, Conversion& conversion) {
  conversion.hasManyEmitters = emitters.size() > 1;
  std::vector<EmitterDraft> drafts;
  drafts.reserve(emitters.size());
  for (const Emitter& emitter : emitters) drafts.emplace_back(conversion, emitter.name);
  int layer = 0;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    // Each is drawn over the one before, but light adds up in any order.
    if (i > 0 && !(emitters[i].additive && emitters[i - 1].additive)) ++layer;
    Converter(emitters[i], drafts[i]).run(layer);
  }
  const bool looksMetric = std::ranges::all_of(emitters, [](const Emitter& each) { return peakOf(each.xScale) < 2; });
  if (looksMetric && conversion.options.scale == ImportOptions{}.scale) {
    conversion.warn("its particles are under 2 units wide; if those units are metres, import it with a scale of 1");
  }
}

}  // namespace motes::foreign::gdx
