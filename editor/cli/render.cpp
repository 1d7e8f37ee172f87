#include <algorithm>
#include <cmath>
#include <tuple>

#include "cli/playback.h"
#include "files/inputs.h"
#include "files/paths.h"
#include "files/png_encoder.h"
#include "files/staging.h"
#include "stage/framing.h"
#include "stage/view.h"

namespace motes::cli {
namespace {

constexpr int kMaxSide = 8192;

/// The frames, side by side in rows.
struct Sheet {
  std::vector<double> times;
  int frameWidth, frameHeight, columns, rows;

  [[nodiscard]] float aspect() const { return static_cast<float>(frameWidth) / static_cast<float>(frameHeight); }
};

Sheet readSheet(const Arguments& arguments) {
  std::vector<double> times = *arguments.numbers("time", kSeconds);
  if (!std::ranges::is_sorted(times)) refuseValue("time", "times in rising order", *arguments.text("time"));
  const auto count = static_cast<int>(times.size());
  const std::string text = arguments.text("size").value_or(count == 1 ? "1280x720" : "400x400");
  const std::vector<double> size = parseNumbers("size", text, {1, kMaxSide}, 'x');
  if (size.size() != 2 || size[0] != std::floor(size[0]) || size[1] != std::floor(size[1])) {
    refuseValue("size", "a width and a height in pixels, such as 1280x720", text);
  }
  const int columns = std::min(static_cast<int>(arguments.integer("columns", {1, kMaxSide}).value_or(count)), count);
  const int rows = (count + columns - 1) / columns;
  if (size[0] * columns > 2 * kMaxSide || size[1] * rows > 2 * kMaxSide) {
    throw UsageError("the frames make a picture of more than 16384 pixels a side; change --size or --columns");
  }
  return {std::move(times), static_cast<int>(size[0]), static_cast<int>(size[1]), columns, rows};
}

stage::ViewOptions readViewOptions(const Arguments& arguments) {
  for (const char* option : {"backdrop", "figure"}) arguments.forbidTogether("plain", option);
  arguments.forbidTogether("background", "backdrop");
  stage::ViewOptions options = arguments.has("plain") ? stage::ViewOptions::plain({0, 0, 0, 1}) : stage::ViewOptions{};
  if (const auto color = arguments.color("background")) {
    options.backdrop = stage::Backdrop::Color;
    options.color = *color;
  }
  if (const auto backdrop = arguments.text("backdrop"); backdrop && backdrop != "dark") {
    using enum stage::Backdrop;
    options.backdrop = backdrop == "light" ? Light : backdrop == "sky" ? Sky : Image;
    options.image = *backdrop;
  }
  if (arguments.has("no-ground")) options.ground = false;
  options.figure = arguments.has("figure");
  if (const auto view = arguments.choice("view", {"wireframe", "overdraw"})) {
    options.debugView = view == "wireframe" ? gl::DebugView::Wireframe : gl::DebugView::Overdraw;
  }
  if (const auto look = arguments.choice("look", {"full", "direct", "minimal"}); look && look != "full") {
    options.look = look == "direct" ? gl::Look::Direct : gl::Look::Minimal;
  }
  return options;
}

Camera chooseCamera(const Arguments& arguments, const stage::Framing& framing, float aspect) {
  const Viewpoint viewpoint = framing.viewpoint(aspect);
  const Vec3 target = arguments.vec3("look-at").value_or(viewpoint.target);
  const Vec3 eye =
      arguments.vec3("camera").value_or(toMotes(toGlm(viewpoint.eye) + (toGlm(target) - toGlm(viewpoint.target))));
  if (eye == target) throw UsageError("--camera is at the very place that it looks at");
  const std::optional<float> orthoHeight(arguments.number("ortho", {1e-6, 1e9}));
  return stage::cameraFor(eye, target, glm::distance(toGlm(eye), toGlm(target)), orthoHeight, aspect);
}

/// The GPU's counts, bounds and lights come late, and a single picture needs those of its own moment.
void catchUpWithGpu(Playback& playback) {
  std::ignore = playback.world().bounds(playback.instance());
  playback.world().synchronize();
}

/// Plays the effect from its start, and calls `visit(world, frame)` at each of the sheet's times. False after an
/// error, which it has printed.
template <class Visit>
bool playThrough(const Effect& effect, const Arguments& arguments, const Sheet& sheet, const Gpu* gpu, Visit visit) {
  Playback playback = play(effect, arguments, 1, 0, gpu);
  if (reportProblems(playback)) return false;
  for (std::size_t frame = 0; frame < sheet.times.size(); ++frame) {
    // For an instance that stands still, one long frame gives the same bits, at the cost of one lifetime.
    if (arguments.has("move")) {
      playback.advanceTo(sheet.times[frame]);
    } else {
      playback.advance(std::max(sheet.times[frame] - playback.time(), 0.0));
    }
    if (gpu && gpu->hasRun()) catchUpWithGpu(playback);
    visit(playback.world(), static_cast<int>(frame));
  }
  return !reportProblems(playback);
}

void paste(const stage::Picture& frame, int left, int top, stage::Picture& whole) {
  for (std::ptrdiff_t y = 0; y < frame.height; ++y) {
    std::copy_n(frame.pixels.begin() + y * frame.width * 4, frame.width * 4,
                whole.pixels.begin() + ((top + y) * whole.width + left) * 4);
  }
}

Exit render(const Arguments& arguments) {
  arguments.require("time");
  arguments.require("output");
  const std::string output = *arguments.text("output");
  if (!files::hasExtension(output, ".png")) refuseValue("output", "a name that ends in .png", output);
  const Sheet sheet = readSheet(arguments);
  stage::ViewOptions options = readViewOptions(arguments);
  const std::optional<Effect> effect = loadAndReport(arguments);
  if (!effect) return Exit::BadInput;
  files::Policy policy{.maker = files::Maker::Render,
                       .inputs = files::inputsOf(*effect, arguments.catalog()),
                       .force = arguments.has("force")};
  if (options.backdrop == stage::Backdrop::Image) policy.inputs.push_back(options.image);
  if (printWriteError(files::checkOutputs({output}, policy))) return Exit::BadInput;

  stage::Framing framing;
  if (options.ground || !arguments.has("camera") || !arguments.has("look-at")) {
    playThrough(*effect, arguments, sheet, nullptr, [&](World& world, int) { framing.add(world); });
  }
  const Camera camera = chooseCamera(arguments, framing, sheet.aspect());
  options.groundHeight = framing.groundHeight();

  const auto context = stage::HeadlessContext::create();
  if (!context || !(*context)->resize(sheet.frameWidth, sheet.frameHeight)) {
    printProblem(context ? "motes render: the driver can't draw a picture of this size" : context.error().message());
    return Exit::BadInput;
  }
  stage::View view(stage::HeadlessContext::getProcAddress);
  stage::Picture whole{sheet.frameWidth * sheet.columns, sheet.frameHeight * sheet.rows, {}};
  whole.pixels.resize(std::size_t{4} * whole.width * whole.height);
  const Gpu gpu(*effect, arguments, true);
  const bool hasPlayed = playThrough(*effect, arguments, sheet, &gpu, [&](World& world, int frame) {
    view.draw(world, camera, options);
    paste((*context)->read(), frame % sheet.columns * sheet.frameWidth, frame / sheet.columns * sheet.frameHeight,
          whole);
  });
  if (!hasPlayed) return Exit::BadInput;

  // What is wrong within the effect is drawn as a placeholder. It is `motes check` that fails for a bad asset.
  std::vector<Diagnostic> problems = view.diagnostics();
  for (Diagnostic& problem : problems) {
    if (!problem.pointer.empty()) problem.severity = Severity::Warning;
  }
  if (printDiagnostics(problems)) return Exit::BadInput;
  const std::string png = files::encodePng(whole.pixels, whole.width, whole.height, files::PngChannels::Rgb);
  return printWriteError(files::write({{output, png}}, policy)) ? Exit::BadInput : Exit::Done;
}

}  // namespace

Command renderCommand() {
  return {.name = "render",
          .summary = "Draws a frame of an effect, or several side by side, to a PNG file. It needs no display.",
          .example = "effects/fireworks.json --time 2 -o fireworks.png",
          .options = {{"time", "T[,T...]", "The moment to draw, in seconds. Several make a contact sheet."},
                      {"output", "OUT.png", "The picture to write.", 'o'},
                      {"size", "WxH", "Of each frame. The default is 1280x720, or 400x400 on a contact sheet."},
                      {"columns", "N", "Frames in each row of a contact sheet. The default is all of them."},
                      {"camera", "X,Y,Z", "Where the camera is. It sees 45 degrees from bottom to top."},
                      {"look-at", "X,Y,Z", "What it looks at. Without these two, it frames the effect."},
                      {"ortho", "HEIGHT", "An orthographic view, of this many metres from bottom to top."},
                      {"background", "'#rrggbb'", "A plain colour behind the effect."},
                      {"backdrop", "dark|light|sky|IMAGE", "The stage's surroundings. The default is dark."},
                      {"no-ground", "", "Leaves out the floor."},
                      {"figure", "", "Adds a person, for scale."},
                      {"plain", "", "No stage, bloom or tone mapping."},
                      {"look", "full|direct|minimal", "What a game gets if it chooses that look. The default is full."},
                      {"view", "wireframe|overdraw", "Shows the triangles, or how many layers cover each pixel."},
                      kForceOption,
                      kSeedOption,
                      kParamOption,
                      kMoveOption,
                      kThreadsOption,
                      kBackendOption},
          .run = render};
}

}  // namespace motes::cli
