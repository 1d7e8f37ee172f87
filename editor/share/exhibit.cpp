#include "share/exhibit.h"

#include <webp/encode.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <set>

#include "authoring/assets.h"
#include "authoring/summary.h"
#include "files/paths.h"
#include "motes/assets.h"
#include "stage/best_moment.h"
#include "stage/headless.h"
#include "stage/playback.h"
#include "stage/view.h"

namespace motes::share {
namespace {

using Clock = std::chrono::steady_clock;

/// A heavier effect is framed by what it has shown by then.
constexpr std::chrono::seconds kLongestSurvey{4};
/// An effect that lasts longer is shown as an endless one is.
constexpr double kLongestDuration = 120;

/// As the page plays it.
stage::Playback play(const Effect& effect) {
  stage::Playback playback({});
  playback.start(effect, {.instances = {{effect.seed()}}, .prewarm = authoring::summarizeAsPlayed(effect).prewarm});
  return playback;
}

void survey(Exhibit& exhibit) {
  stage::Playback playback = play(exhibit.effect);
  const Clock::time_point deadline = Clock::now() + kLongestSurvey;
  const auto reach = [&](double time) {
    while (playback.time() < time && !playback.finishedAt() && Clock::now() < deadline)
      playback.advanceTo(std::min(playback.time() + 0.1, time));
    return playback.time() >= time;
  };
  stage::BestMoment best;
  for (const double time : stage::kFramingTimes) {
    const bool isReached = reach(time);
    exhibit.framing.add(playback.world());
    if (!isReached) break;
    best.add(time, playback.world().particleCount(), !exhibit.effect.grids().empty());
  }
  exhibit.bestMoment = best.time();
  if (authoring::summarizeAsPlayed(exhibit.effect).spawnDuration && exhibit.effect.grids().empty())
    reach(kLongestDuration);
  exhibit.duration = playback.finishedAt();
}

/// An effect can name any file where nothing reads it, as in a block that is switched off. Of those, only pictures go.
void dropUnreadFiles(Exhibit& exhibit, std::set<std::string> kept) {
  for (const files::Bundle::Asset& asset : exhibit.bundle.assets) {
    if (!kept.contains(asset.path) && loadImage(asset.path, exhibit.reader())) kept.insert(asset.path);
  }
  std::erase_if(exhibit.bundle.assets, [&](const files::Bundle::Asset& asset) { return !kept.contains(asset.path); });
}

std::string encodeWebp(const stage::Picture& picture) {
  constexpr float kQuality = 85;
  std::uint8_t* bytes = nullptr;
  const std::size_t size =
      WebPEncodeRGBA(picture.pixels.data(), picture.width, picture.height, 4 * picture.width, kQuality, &bytes);
  const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> owner(bytes, WebPFree);
  return {bytes, bytes + size};
}

}  // namespace

FileReader Exhibit::reader() const {
  return [this](const std::string& path, std::size_t /*maxBytes*/) -> Result<std::string> {
    const auto found = std::ranges::find(bundle.assets, path, &files::Bundle::Asset::path);
    if (found == bundle.assets.end()) return fileError(path, "no such file");
    return found->bytes;
  };
}

Result<Exhibit> makeExhibit(files::Bundle bundle, const std::string& source) {
  const std::filesystem::path path = files::pathFromUtf8(source.empty() ? "effect.json" : source);
  Exhibit exhibit{files::utf8(path.stem()), files::utf8(path.filename()), std::move(bundle)};
  const std::string text = writeEffect(exhibit.bundle.effect, *exhibit.bundle.catalog);
  std::set<std::string> read;
  const FileReader noting = [&](const std::string& file, std::size_t maxBytes) {
    read.insert(file);
    return exhibit.reader()(file, maxBytes);
  };
  Result<Effect> effect = loadEffectFromMemory(text, exhibit.fileName, {.files = noting});
  if (!effect) return effect.error();
  exhibit.effect = std::move(*effect);
  std::vector<Diagnostic> problems = checkAssets(exhibit.effect, noting);
  if (std::ranges::count(problems, Severity::Error, &Diagnostic::severity) > 0) return Error{std::move(problems)};
  const BlockView settings(*exhibit.bundle.catalog, Family::Effect, exhibit.bundle.effect.settings);
  if (settings.has("name") && !settings.text("name").empty()) exhibit.title = settings.text("name");
  dropUnreadFiles(exhibit, std::move(read));
  survey(exhibit);
  return exhibit;
}

void drawThumbnails(std::vector<Exhibit>& exhibits) {
  constexpr int kWidth = 256, kHeight = 192;
  constexpr float kAspect = static_cast<float>(kWidth) / kHeight;
  const auto context = stage::HeadlessContext::create();
  if (!context || !(*context)->resize(kWidth, kHeight)) return;
  FileReader files;
  stage::View view(stage::HeadlessContext::getProcAddress,
                   [&](const std::string& path, std::size_t maxBytes) { return files(path, maxBytes); });
  for (Exhibit& exhibit : exhibits) {
    files = exhibit.reader();
    // Another effect may have had another file of that name.
    for (const files::Bundle::Asset& asset : exhibit.bundle.assets) view.reload(asset.path);
    stage::Playback playback = play(exhibit.effect);
    playback.advanceTo(exhibit.bestMoment);
    stage::Framing framing;
    framing.add(playback.world());
    view.draw(playback.world(), Camera::perspective(framing.viewpoint(kAspect), stage::kFieldOfView, kAspect),
              {.ground = false});
    exhibit.thumbnail = encodeWebp((*context)->read());
  }
}

}  // namespace motes::share
