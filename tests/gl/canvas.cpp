#include "gl/canvas.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

namespace motes::test {
namespace {

constexpr float kPixelsInMetre = 16;

/// Adds a member to JSON members that lack its key.
void addDefault(std::string& members, const std::string& key, const std::string& value) {
  if (members.find('"' + key + '"') != std::string::npos) return;
  members += (members.empty() ? "\"" : ", \"") + key + "\": " + value;
}

FileReader readerOf(const std::map<std::string, std::string>& files) {
  return [&files](const std::string& path, std::size_t) -> Result<std::string> {
    const auto found = files.find(path);
    if (found == files.end()) return Error{{{.file = path, .cause = "no such file"}}};
    return found->second;
  };
}

}  // namespace

Rgb Shot::pixel(int column, int row) const {
  const std::uint8_t* bytes = &picture.pixels.at(std::size_t{4} * (row * picture.width + column));
  return {bytes[0], bytes[1], bytes[2]};
}

Rgb Shot::at(float x, float y) const {
  const auto place = [](float metres) { return static_cast<int>(std::floor((metres + 2) * kPixelsInMetre)); };
  return pixel(place(x), picture.height - 1 - place(y));
}

std::array<float, 4> Shot::box() const {
  std::array<float, 4> box{2, 2, -2, -2};
  constexpr float kPixel = 1 / kPixelsInMetre;
  for (int i = 0; i < picture.width * picture.height; ++i) {
    const int column = i % picture.width, row = i / picture.width;
    if (pixel(column, row) == kBlack) continue;
    const float x = static_cast<float>(column) * kPixel - 2, y = 2 - static_cast<float>(row) * kPixel;
    box = {std::min(box[0], x), std::min(box[1], y - kPixel), std::max(box[2], x + kPixel), std::max(box[3], y)};
  }
  return box;
}

int Shot::litPixels() const {
  int count = 0;
  for (int i = 0; i < picture.width * picture.height; ++i) count += pixel(i, 0) != kBlack ? 1 : 0;
  return count;
}

int Shot::differences(const Shot& other, int tolerance) const {
  const auto isClose = [tolerance](int a, int b) { return std::abs(a - b) <= tolerance; };
  int count = 0;
  for (int i = 0; i < picture.width * picture.height; ++i)
    count += std::ranges::equal(pixel(i, 0), other.pixel(i, 0), isClose) ? 0 : 1;
  return count;
}

std::string one(const std::string& renderer, const std::string& initial, const std::string& rest) {
  std::string start = initial, members = rest;
  addDefault(start, "size", "1");
  addDefault(members, "spawners", R"([{"type": "burst", "count": 1}])");
  return members + R"(, "initial": {)" + start + R"(}, "renderers": [{)" + renderer + "}]";
}

std::string square(const std::string& more) {
  std::string members = more;
  addDefault(members, "type", R"("sprite")");
  addDefault(members, "texture", R"("builtin:square")");
  return members;
}

stage::GlProfile profileUnderTest() {
  const char* name = std::getenv("MOTES_TEST_GL");
  return name && std::string_view(name) == "es" ? stage::GlProfile::Es : stage::GlProfile::Desktop;
}

stage::HeadlessContext& Canvas::context() {
  static const auto made = stage::HeadlessContext::create(profileUnderTest());
  if (!made) throw std::runtime_error(made.error().message());
  return **made;
}

const gl::Api& Canvas::api() {
  static const gl::Api loaded(context().getProcAddress);
  return loaded;
}

gl::Renderer& Canvas::renderer() {
  static gl::Renderer shared(context().getProcAddress, readerOf(files()));
  return shared;
}

std::map<std::string, std::string>& Canvas::files() {
  static std::map<std::string, std::string> contents;
  return contents;
}

void Canvas::SetUp() {
  ASSERT_TRUE(context().resize(kSide, kSide));
  ASSERT_TRUE(renderer());
  files().clear();
  renderer().reload();
}

void Canvas::TearDown() { EXPECT_EQ(api().GetError(), 0U); }

void Canvas::addImage(const std::string& path, const std::vector<std::vector<std::uint32_t>>& rows) {
  // A TGA file: true colour, uncompressed, from the top down.
  std::string bytes(18, '\0');
  bytes[2] = 2;
  bytes[12] = static_cast<char>(rows[0].size());
  bytes[13] = static_cast<char>(rows[0].size() >> 8U);
  bytes[14] = static_cast<char>(rows.size());
  bytes[15] = static_cast<char>(rows.size() >> 8U);
  bytes[16] = 32;
  bytes[17] = 0x28;
  for (const auto& row : rows) {
    for (const std::uint32_t pixel : row) {
      for (const unsigned shift : {8U, 16U, 24U, 0U}) bytes += static_cast<char>(pixel >> shift);
    }
  }
  files()[path] = bytes;
}

Effect Canvas::load(const std::vector<std::string>& emitters) const {
  std::string text = R"({"motes": 1, "emitters": [)";
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    text += (i == 0 ? R"({"name": "e)" : R"(, {"name": "e)") + std::to_string(i) + "\", " + emitters[i] + "}";
  }
  const Result<Effect> effect = loadEffectFromMemory(text + "]}", "test.json", {.files = readerOf(files())});
  if (!effect) throw std::runtime_error(effect.error().message());
  if (!effect->warnings().empty()) throw std::runtime_error(effect->warnings()[0].message());
  return *effect;
}

void Canvas::clear() const {
  const std::array color{background.r, background.g, background.b, background.a};
  const float farthest = camera.hasReversedDepth() ? 0 : 1;
  api().ClearBufferfv(gl::kColor, 0, color.data());
  api().ClearBufferfv(gl::kDepth, 0, &farthest);
}

Shot Canvas::read(const gl::DrawStats& stats) const { return {context().read(), stats}; }

Shot Canvas::shoot(World& world) {
  clear();
  return read(renderer().draw(world, camera, options));
}

Shot Canvas::shoot(const std::vector<std::string>& emitters, double seconds) {
  World world;
  world.play(load(emitters), {.seed = 1});
  world.update(seconds);
  return shoot(world);
}

}  // namespace motes::test
