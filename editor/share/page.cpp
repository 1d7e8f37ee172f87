#include "share/page.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>
#include <array>
#include <cmath>

#include "authoring/assets.h"
#include "authoring/summary.h"
#include "authoring/text.h"
#include "files/staging.h"

namespace motes::share {
namespace {

constexpr std::size_t kMaxPlayerBytes = std::size_t{64} << 20;
/// In the order in which they stand in the player.
constexpr std::array<std::string_view, 3> kBlanks{"{{title}}", "{{effects}}", "{{stamp}}"};

std::string base64(const std::string& bytes) {
  return QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).toBase64().toStdString();
}

Json viewOf(const stage::Framing& framing) {
  const Viewpoint square = framing.viewpoint(1);
  const glm::vec3 back = glm::normalize(toGlm(square.eye) - toGlm(square.target));
  Json distances = Json::Array{};
  for (const float aspect : {2.0F, 1.0F, 0.5F})
    distances.append(glm::distance(toGlm(framing.viewpoint(aspect).eye), toGlm(square.target)));
  return Json::Object{{"target", Json::Array{square.target.x, square.target.y, square.target.z}},
                      {"pitch", std::asin(back.y)},
                      {"distances", std::move(distances)},
                      {"groundHeight", framing.groundHeight()}};
}

Json parametersOf(const files::Bundle& bundle) {
  Json list = Json::Array{};
  for (const NamedBlock& named : bundle.effect.parameters) {
    const BlockView block(*bundle.catalog, Family::Parameter, named.block);
    Json parameter = Json::Object{{"name", named.name}, {"help", block.has("help") ? block.text("help") : ""}};
    for (const char* end : {"min", "max"}) {
      if (block.has(end)) parameter.add(end, block.number(end));
    }
    list.append(std::move(parameter));
  }
  return list;
}

/// As runtime/web/page/data.ts declares it.
Json toJson(const Exhibit& exhibit) {
  const files::Bundle& bundle = exhibit.bundle;
  Json files = Json::Array{};
  files.append(Json::Array{exhibit.fileName, base64(writeEffect(bundle.effect, *bundle.catalog))});
  for (const files::Bundle::Asset& asset : bundle.assets) files.append(Json::Array{asset.path, base64(asset.bytes)});
  Json json = Json::Object{{"title", exhibit.title},
                           {"path", exhibit.fileName},
                           {"parameters", parametersOf(bundle)},
                           {"view", viewOf(exhibit.framing)},
                           {"prewarm", authoring::summarizeAsPlayed(exhibit.effect).prewarm},
                           {"bestMoment", exhibit.bestMoment}};
  json.add("files", std::move(files));
  if (exhibit.duration) json.add("duration", *exhibit.duration);
  if (!exhibit.thumbnail.empty()) json.add("thumbnail", base64(exhibit.thumbnail));
  return json;
}

std::string fill(std::string_view player, std::span<const Exhibit> exhibits, const std::string& title) {
  Json effects = Json::Array{};
  for (const Exhibit& exhibit : exhibits) effects.append(toJson(exhibit));
  // Within a script element, only a less-than sign can start markup.
  const QByteArray data = QByteArray::fromStdString(printJson(Json::Object{{"title", title}, {"effects", effects}}));
  const std::array<std::string, kBlanks.size()> fillings{
      QString::fromStdString(title).remove('\r').toHtmlEscaped().toStdString(),
      QByteArray(data).replace('<', "\\u003c").toStdString(), files::blankStamp(files::Maker::Share)};
  // In one pass, so that no text of the user's is taken for a blank.
  std::string page;
  for (std::size_t i = 0; i < kBlanks.size(); ++i) {
    const std::size_t at = player.find(kBlanks[i]);
    page.append(player.substr(0, at)).append(fillings[i]);
    player.remove_prefix(at + kBlanks[i].size());
  }
  return files::fillStamp(page.append(player), files::Maker::Share);
}

QString findPlayer() {
  if (QString given = qEnvironmentVariable("MOTES_PLAYER"); !given.isEmpty()) return given;
  const QDir programs(QCoreApplication::applicationDirPath());
  for (const char* relative : {"../share/motes/web/player.html", MOTES_PLAYER_FROM_PROGRAMS}) {
    if (programs.exists(relative)) return QDir::cleanPath(programs.filePath(relative));
  }
  return QStandardPaths::locate(QStandardPaths::GenericDataLocation, "motes/web/player.html");
}

}  // namespace

Result<std::string> readPlayer() {
  const std::string path = findPlayer().toStdString();
  const std::string remedy =
      ". Run `./run web` in the source folder to build it, or install a package of Motes, which includes it";
  Result<std::string> player = readFile(path, kMaxPlayerBytes);
  if (!player) return fileError(path.empty() ? "player.html" : path, "the web runtime is missing" + remedy);
  std::size_t at = 0;
  for (const std::string_view blank : kBlanks) at = player->find(blank, at);
  if (at == std::string::npos) return fileError(path, "this isn't the web runtime's player" + remedy);
  return player;
}

std::optional<files::WriteError> writePage(const std::string& player, std::span<const Exhibit> exhibits,
                                           const std::string& title, const std::string& path,
                                           std::vector<std::string> inputs, bool force) {
  std::size_t bytes = 0;
  for (const Exhibit& exhibit : exhibits) {
    for (const files::Bundle::Asset& asset : exhibit.bundle.assets) {
      inputs.push_back(asset.source);
      bytes += asset.bytes.size();
    }
  }
  if (bytes > kMaxPageFileBytes) {
    return files::WriteError{fileError(path, "the textures and meshes take " + std::to_string(bytes >> 20U) +
                                                 " MiB, and a page can hold " +
                                                 std::to_string(kMaxPageFileBytes >> 20U))};
  }
  return files::write({{path, fill(player, exhibits, title)}},
                      {.maker = files::Maker::Share, .inputs = std::move(inputs), .force = force});
}

}  // namespace motes::share
