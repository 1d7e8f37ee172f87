#include "bake/bake.h"

#include <algorithm>

#include "bake/frames.h"
#include "bake/writers/palette.h"
#include "bake/writers/writer.h"
#include "base/internal.h"
#include "compile/compiled_effect.h"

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

std::vector<std::string> sourcesOf(const Effect& effect) {
  std::vector<std::string> paths{effect.path()};
  for (const AssetUse& asset : Internal::compiled(effect)->assets) paths.push_back(asset.path);
  return paths;
}

Outcome writeFiles(const Effect& effect, const Settings& settings, Painter& painter, Watch& watch) {
  if (settings.format == Format::Mp4 && !canWriteMp4()) {
    throw Failure(settings.output, "writing an MP4 needs ffmpeg, which isn't installed or isn't on the PATH");
  }
  Staging staging(folderOf(settings), settings.format == Format::Sequence, sourcesOf(effect));
  const Plan plan = makePlan(effect, settings, painter, watch);
  std::vector<Diagnostic> warnings;
  const std::unique_ptr<Writer> writer = makeWriter({effect, plan, staging, watch, warnings});

  Frames frames(effect, plan, painter, watch);
  const int count = plan.timing.frames;
  for (int frame = 0; frame < count; ++frame) {
    watch.report({Progress::Phase::Drawing, frame, count});
    writer->add(frame, frames.picture(frame));
  }
  watch.report({Progress::Phase::Finishing, count, count});
  writer->finish();
  watch.poll();

  Outcome outcome{.diagnostics = frames.warnings(), .files = staging.commit()};
  outcome.diagnostics.insert(outcome.diagnostics.end(), warnings.begin(), warnings.end());
  return outcome;
}

Outcome showFrames(const Effect& effect, const Settings& settings, const Viewer& viewer, Painter& painter,
                   Watch& watch) {
  Plan plan = makePlan(effect, settings, painter, watch);
  viewer.showPlan(plan);
  Look& look = plan.look;
  if (const int longest = std::max(look.width, look.height); longest > viewer.longestSide) {
    for (int* side : {&look.width, &look.height}) *side = std::max(*side * viewer.longestSide / longest, 1);
  }
  look.supersample = std::min(look.supersample, 2);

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
    if (const std::string objection = objectionTo(settings); !objection.empty())
      throw Failure(settings.output, objection);
    Watch watch(monitor);
    Painter painter(getProcAddress);
    return work(painter, watch);
  } catch (const Cancelled&) {
    return {Outcome::Status::Cancelled};
  } catch (const Failure& failure) {
    return {Outcome::Status::Failed, failure.error.diagnostics};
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
