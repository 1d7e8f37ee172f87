#include "bake/bake.h"

#include <algorithm>

#include "bake/frames.h"
#include "bake/outputs.h"
#include "bake/writers/palette.h"
#include "bake/writers/writer.h"
#include "files/inputs.h"
#include "files/staging.h"

namespace motes::bake {
namespace {

std::unique_ptr<Writer> makeWriter(const Job& job) {
  switch (job.plan.settings.format) {
    case Format::Sheet: return makeSheetWriter(job);
    case Format::Sequence: return makeSequenceWriter(job);
    case Format::WebP: return makeWebPWriter(job);
    case Format::Gif: return makeGifWriter(job);
    default: return makeMp4Writer(job);
  }
}

Outcome writeFiles(const Effect& effect, const Settings& settings, Painter& painter, Watch& watch) {
  if (settings.format == Format::Mp4 && !canWriteMp4()) {
    throw Failure(settings.output, "writing an MP4 needs ffmpeg, which isn't installed or isn't on the PATH");
  }
  const files::Policy policy{.maker = files::Maker::Bake,
                             .inputs = files::inputsOf(effect, *settings.catalog),
                             .force = settings.force,
                             .makesFolders = settings.format == Format::Sequence};
  // Planning can be slow too, so whatever names are known are tried before it.
  if (const auto error = files::checkOutputs(outputPaths(effect, settings, settings.frames.value_or(1)), policy))
    throw files::WriteError(*error);
  const Plan plan = makePlan(effect, settings, painter, watch);
  const std::vector<std::string> paths = outputPaths(effect, settings, plan.timing.frames);
  files::Staging staging(paths, policy);
  std::vector<StagedFile> staged;
  staged.reserve(paths.size());
  for (const std::string& path : paths) staged.push_back({staging.temporary(staged.size()), path});
  std::vector<Diagnostic> warnings;
  const std::unique_ptr<Writer> writer = makeWriter({effect, plan, staged, watch, warnings});

  Frames frames(effect, plan, painter, watch);
  const int count = plan.timing.frames;
  for (int frame = 0; frame < count; ++frame) {
    watch.report({Progress::Phase::Drawing, frame, count});
    writer->add(frame, frames.picture(frame));
  }
  watch.report({Progress::Phase::Finishing, count, count});
  writer->finish();
  watch.poll();
  staging.commit();

  Outcome outcome{.diagnostics = frames.warnings(), .files = paths};
  outcome.diagnostics.insert(outcome.diagnostics.end(), warnings.begin(), warnings.end());
  return outcome;
}

Outcome showFrames(const Effect& effect, const Settings& settings, const Viewer& viewer, Painter& painter,
                   Watch& watch) {
  Plan plan = makePlan(effect, settings, painter, watch);
  viewer.showPlan(plan);
  RenderOptions& render = plan.render;
  if (const int longest = std::max(render.width, render.height); longest > viewer.longestSide) {
    for (int* side : {&render.width, &render.height}) *side = std::max(*side * viewer.longestSide / longest, 1);
  }
  render.supersample = std::min(render.supersample, 2);

  Frames frames(effect, plan, painter, watch);
  const int count = plan.timing.frames, stride = (count - 1) / viewer.mostFrames + 1;
  for (int frame = 0; frame < count; frame += stride) {
    watch.report({Progress::Phase::Drawing, frame, count});
    const stage::Picture picture = frames.picture(frame);
    viewer.showFrame(frame, settings.format == Format::Gif ? toPicture(toIndexed(picture), picture.width) : picture);
  }
  return {.diagnostics = frames.warnings()};
}

Outcome attempt(const Settings& settings, const gl::GetProcAddress& getProcAddress, const Monitor& monitor,
                const std::function<Outcome(Painter&, Watch&)>& work) {
  try {
    if (const std::string validationError = validationErrorOf(settings); !validationError.empty())
      throw Failure(settings.output, validationError);
    Watch watch(monitor);
    Painter painter(getProcAddress);
    return work(painter, watch);
  } catch (const Cancelled&) {
    return {Outcome::Status::Cancelled};
  } catch (const Failure& failure) {
    return {Outcome::Status::Failed, failure.diagnostics};
  } catch (const files::WriteError& error) {
    return {.status = Outcome::Status::Failed, .diagnostics = error.diagnostics, .canForce = error.canForce};
  } catch (const std::bad_alloc&) {
    return {Outcome::Status::Failed, {{.file = settings.output, .cause = "out of memory"}}};
  }
}

}  // namespace

Outcome bake(const Effect& effect, const Settings& settings, const gl::GetProcAddress& getProcAddress,
             const Monitor& monitor) {
  return attempt(settings, getProcAddress, monitor,
                 [&](Painter& painter, Watch& watch) { return writeFiles(effect, settings, painter, watch); });
}

Outcome preview(const Effect& effect, const Settings& settings, const gl::GetProcAddress& getProcAddress,
                const Viewer& viewer, const Monitor& monitor) {
  return attempt(settings, getProcAddress, monitor,
                 [&](Painter& painter, Watch& watch) { return showFrames(effect, settings, viewer, painter, watch); });
}

}  // namespace motes::bake
