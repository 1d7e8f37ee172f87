#include "bake/bake.h"

#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>

#include "cli/playback.h"
#include "stage/headless.h"
#include "stage/view.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace motes::cli {
namespace {

using namespace std::chrono_literals;

volatile std::sig_atomic_t caughtSignal = 0;

/// Turns the signals that would end the program into a request to cancel, so that it can tidy up first.
void catchSignals() {
  const auto handle = [](int number) {
    if (std::signal(number, [](int caught) { caughtSignal = caught; }) == SIG_IGN) std::signal(number, SIG_IGN);
  };
  handle(SIGINT);
  handle(SIGTERM);
#ifdef SIGHUP
  handle(SIGHUP);
#endif
}

/// One line that is rewritten on a terminal, and a line now and then in a log. A quick bake prints none.
class ProgressLine {
 public:
  void show(const bake::Progress& progress) {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return;
    next_ = now + (isTerminal_ ? 100ms : 2000ms);
    std::fprintf(stderr, isTerminal_ ? "\r%-24s" : "%s\n", progress.text().c_str());
  }

  void clear() const {
    if (isTerminal_) std::fprintf(stderr, "\r%24s\r", "");
  }

 private:
  bool isTerminal_ = isatty(fileno(stderr)) != 0;
  std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + (isTerminal_ ? 300ms : 2000ms);
};

template <class To, class From>
std::optional<To> as(const std::optional<From>& value) {
  return value ? std::optional(static_cast<To>(*value)) : std::nullopt;
}

void readSize(const Arguments& arguments, bake::Settings& settings) {
  const auto text = arguments.text("size");
  if (!text) return;
  const std::vector<double> size = parseNumbers("size", *text, {1, bake::kMaxSide}, 'x');
  if (size.size() > 2 || size.front() != std::floor(size.front()) || size.back() != std::floor(size.back())) {
    refuseValue("size", "pixels, as in 256 or 320x180", *text);
  }
  settings.width = static_cast<int>(size[0]);
  if (size.size() == 2) settings.height = static_cast<int>(size[1]);
}

bake::Settings readSettings(const Arguments& arguments) {
  arguments.require("output");
  const std::string output = *arguments.text("output");
  const std::optional<bake::Format> format = bake::formatOf(output);
  if (!format) refuseValue("output", "a folder, or a name that ends in .png, .webp, .gif or .mp4", output);
  bake::Settings settings{
      .format = *format,
      .output = output,
      .from = arguments.number("from", kSeconds),
      .to = arguments.number("to", kSeconds),
      .framesPerSecond = arguments.number("fps", {0.1, bake::kMaxFramesPerSecond}),
      .frames = as<int>(arguments.integer("frames", {1, bake::kMaxFrames})),
      .loops = arguments.has("loop") || arguments.has("crossfade"),
      .crossfade = arguments.number("crossfade", {0.001, kSeconds.max}),
      .supersample = as<int>(arguments.integer("supersample", {1, bake::kMaxSupersample})),
      .columns = as<int>(arguments.integer("columns", {1, bake::kMaxFrames})),
      .eyes = arguments.allVec3("camera"),
      .targets = arguments.allVec3("look-at"),
      .orbit = static_cast<float>(arguments.number("orbit", {-36000, 36000}).value_or(0)),
      .orthoHeight = as<float>(arguments.number("ortho", {1e-6, 1e9})),
      .isPlain = arguments.has("plain"),
      .background = arguments.color("background"),
      .feather = as<float>(arguments.number("feather", {0, 0.5})),
      .writesFlipbook = arguments.has("flipbook"),
      .force = arguments.has("force"),
      .seed = as<std::uint32_t>(arguments.integer("seed", {0, 4294967295.0})),
  };
  readSize(arguments, settings);
  settings.quality = as<int>(arguments.integer("quality", {1, 100})).value_or(settings.quality);
  if (arguments.choice("alpha", {"straight", "premultiplied"}) == "premultiplied")
    settings.alpha = bake::Alpha::Premultiplied;
  if (const auto backdrop = arguments.choice("stage", {"dark", "light", "sky"})) {
    using enum stage::Backdrop;
    settings.stage = backdrop == "light" ? Light : backdrop == "sky" ? Sky : Dark;
  }
  if (const auto space = arguments.choice("blending", {"linear", "gamma"})) {
    settings.space = space == "linear" ? bake::Space::Linear : bake::Space::Gamma;
  }
  if (const std::string validationError = bake::validationErrorOf(settings); !validationError.empty())
    throw UsageError(validationError);
  return settings;
}

Exit run(const Arguments& arguments) {
  bake::Settings settings = readSettings(arguments);
  const std::optional<Effect> effect = loadAndReport(arguments);
  if (!effect) return Exit::BadInput;
  settings.catalog = &arguments.catalog();
  settings.parameters = readParameters(*effect, arguments);
  const auto context = stage::HeadlessContext::create();
  if (!context) {
    printProblem(context.error().message());
    return Exit::BadInput;
  }

  catchSignals();
  ProgressLine line;
  const bake::Outcome outcome =
      bake::bake(*effect, settings, stage::HeadlessContext::getProcAddress, [&](const bake::Progress& progress) {
        line.show(progress);
        return caughtSignal == 0;
      });
  line.clear();
  if (outcome.status == bake::Outcome::Status::Failed) {
    printWriteError(files::WriteError{{outcome.diagnostics}, outcome.canForce});
    return Exit::BadInput;
  }
  printDiagnostics(outcome.diagnostics);
  for (const std::string& file : outcome.files) print(file + '\n');
  if (outcome.status == bake::Outcome::Status::Cancelled) {
    printProblem("motes bake: cancelled; nothing was written");
    // Ending by the signal tells a shell's loop to stop too.
    std::signal(caughtSignal, SIG_DFL);
    std::raise(caughtSignal);
  }
  return outcome.status == bake::Outcome::Status::Done ? Exit::Done : Exit::BadInput;
}

}  // namespace

Command bakeCommand() {
  return {
      .name = "bake",
      .summary = "Turns an effect into a sprite sheet, numbered frames or an animation. It needs no display.",
      .example = "effects/campfire.json --loop -o campfire.png",
      .options =
          {{"output", "FILE",
            "NAME.png is a sheet with a JSON atlas. A folder, or NAME_####.png, is a PNG for each frame. "
            "NAME.webp, NAME.gif and NAME.mp4 are animations; MP4 needs ffmpeg.",
            'o'},
           {"from", "T", "The first frame's moment, in seconds."},
           {"to", "T",
            "Where the range ends. Without these two, it is the whole effect, or a few seconds of an endless one."},
           {"fps", "N", "Frames a second. The default is 30, or 25 for a GIF."},
           {"frames", "N", "How many frames. Without --fps, they are spread over the range."},
           {"loop", "", "Makes the last frame lead seamlessly into the first."},
           {"crossfade", "S", "Makes that loop by fading the end into the start, over this many seconds."},
           {"size", "N|WxH", "Of each frame. One number is the longest side: by default 256, or 512 for an animation."},
           {"supersample", "N", "Draws N by N samples for each pixel. The default is 2."},
           {"camera", "X,Y,Z", "Where the camera is. Repeat it to make a path."},
           {"look-at", "X,Y,Z", "What it looks at. Repeat it to make a path."},
           {"ortho", "HEIGHT",
            "An orthographic view, this many metres high. Without these three, it frames the effect."},
           {"orbit", "DEGREES", "Turns the camera this far round what it looks at."},
           {"background", "'#rrggbb'", "A colour in place of transparency. An MP4's default is black."},
           {"stage", "dark|light|sky", "The editor's floor and that backdrop, in place of transparency."},
           {"alpha", "straight|premultiplied", "The default is straight. Only premultiplied holds additive light."},
           {"blending", "linear|gamma",
            "How the frames will be laid over a background. The default is gamma or, when premultiplied, as "
            "the effect blends."},
           {"plain", "", "No bloom or tone mapping."},
           {"feather", "SHARE",
            "Fades the edges out, over this share of the frame. The default is 0.08 where it "
            "frames a transparent effect, and otherwise 0."},
           {"columns", "N", "Frames in each row of a sheet. The default makes it nearly square."},
           {"flipbook", "", "Also writes NAME.flipbook.json, an effect that plays the sheet."},
           {"quality", "N", "Of a WebP or MP4, from 1 to 100. The default is 85, and a WebP of 100 is lossless."},
           kForceOption,
           kSeedOption,
           kParamOption},
      .run = run};
}

}  // namespace motes::cli
