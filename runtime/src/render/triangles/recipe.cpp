#include "render/triangles/recipe.h"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/hashing.h"
#include "base/vector_math.h"
#include "effect/material_assets.h"
#include "render/transfer_curve.h"
#include "world/pose.h"

namespace motes::render {
namespace {

namespace in = pixel_inputs;

/// Pictures for each frame of a flipbook that blends them, and for each unit of anything else.
constexpr float kStepsInFrame = 4, kStepsInUnit = 32;
constexpr float kFarAway = 1e6F;
constexpr std::size_t kTrials = PixelRunner::kMostPixels;

std::uint64_t withFloat(std::uint64_t hash, float number) {
  return combine(hash, std::bit_cast<std::uint32_t>(number));
}

glm::vec4 premultiplied(const PixelOutputs& pixel) {
  // Six-way smoke is shaded as the default sun and sky would, and its vertices add only the strength of the light.
  const float shade = pixel.sixWay > 0 ? dot(pixel.lightPositive, {0.245F, 0.665F, 0.055F}) +
                                             dot(pixel.lightNegative, {0.055F, 0.055F, 0.205F})
                                       : 1;
  const Vec3 light = Vec3{pixel.color.r, pixel.color.g, pixel.color.b} * shade + pixel.emission;
  const auto bounded = [](float part) { return part > 0 ? std::min(part, 1e4F) : 0; };
  return glm::vec4(bounded(light.x), bounded(light.y), bounded(light.z), 1) * saturate(pixel.color.a * pixel.fade);
}

/// Keeps what lies inside the line of half alpha, with an edge that is one texel wide.
void cutOut(std::span<glm::vec4> texels, std::size_t width, std::vector<float>& alphas) {
  alphas.resize(texels.size());
  std::ranges::transform(texels, alphas.begin(), [](const glm::vec4& texel) { return texel.a; });
  for (std::size_t i = 0; i < texels.size(); ++i) {
    const auto slope = [&](std::size_t step) {
      return std::abs(alphas[i + step < alphas.size() ? i + step : i] - alphas[i >= step ? i - step : i]) / 2;
    };
    texels[i] *=
        saturate((alphas[i] - 0.4999F) / (slope(1) + slope(width) + 1e-5F) + 0.5F) / std::max(alphas[i], 1e-5F);
  }
}

PixelInputs trialPixel(std::size_t index) {
  PixelInputs pixel{.cameraDistance = kFarAway};
  const auto draw = [&](std::uint32_t input) { floatsOf(pixel)[input] = unitOf(combine(index, input)); };
  for (const PixelField& field : {in::kUv, in::kFrame, in::kErosion, in::kUvOffset, in::kLife, in::kAge, in::kCustom}) {
    for (std::uint32_t part = 0; part < field.width; ++part) draw(field.first + part);
  }
  pixel.erosion /= 2;
  return pixel;
}

}  // namespace

std::uint64_t recipeKey(const Material& material) {
  std::uint64_t key = combine(combine(programId(material), hashText(material.mesh)), hashText(material.pointer));
  key = combine(key, hashText(material.file));
  for (const MaterialTexture& each : material.textures) {
    key = combine(key, hashText(each.path));
    for (const int setting : {each.columns, each.rows, each.frames,
                              each.isData + 2 * each.repeats + 4 * each.pixelated + 8 * each.blendFrames})
      key = combine(key, setting);
  }
  for (const float number : material.numbers) key = withFloat(key, number);
  for (const int setting : {static_cast<int>(material.blend), static_cast<int>(material.facing),
                            static_cast<int>(material.geometry), material.blendsInGamma + 2 * material.hasDetail})
    key = combine(key, setting);
  return withFloat(withFloat(key, material.uvScale.x), material.uvScale.y);
}

void MaterialBaker::start() { outputs_.fill({}); }

std::span<const PixelOutputs> MaterialBaker::run(const Material& material, std::size_t count, MaterialStage stage) {
  runner.run(material, samplers, stage, std::span(inputs_).first(count), outputs_);
  return std::span(outputs_).first(count);
}

Recipe::Recipe(const Material& material, AssetStore& assets, MaterialBaker& baker)
    : uvScale(material.uvScale),
      whole_(material),
      baked_(material),
      key_(recipeKey(material)),
      white_(&assets.white()) {
  if (!material.mesh.empty()) {
    mesh = &assets.mesh(material);
    draw::reportAssetProblems(material, material.pointer + "/mesh", mesh->problems, problems);
  }
  for (const MaterialTexture& texture : material.textures) {
    StoredImage& image = assets.image(material, texture);
    images_.push_back(&image.levels);
    image.levels.sampler(texture, {1, 1});  // Makes the smaller copies now, and not in a later frame.
    draw::reportAssetProblems(material, texture.pointer, image.problems, problems);
  }
  isBroken = std::ranges::count(problems, Severity::Error, &Diagnostic::severity) > 0;
  isOpaque = material.blend == Blend::Opaque;
  isSolid = isOpaque && material.geometry != Geometry::Decal;
  keepsAlpha = material.blend == Blend::Multiply;
  hidesScene = isOpaque || material.blend == Blend::Alpha;
  if (material.blendsInGamma || material.blend == Blend::Multiply) encoding = Encoding::Gamma;
  if (!material.blendsInGamma && material.blend == Blend::Subtract) encoding = Encoding::Linear;

  loadSamplers(whole_, baker);
  for (std::size_t i = 0; i < kTrials; ++i) baker.inputs()[i] = trialPixel(i);
  for (const PixelOutputs& surface : baker.run(whole_, kTrials)) {
    roughness += surface.roughness / kTrials;
    highlight += surface.highlight / kTrials;
    hasHoles = hasHoles || premultiplied(surface).a < 1;
  }

  const InputUse wholeUse(whole_);
  readsVertices = !isBroken && wholeUse.needsVertices();
  if (readsVertices || isBroken) baked_.program.reset();
  if (readsVertices && !wholeUse.readsPicture()) {
    images_[0] = white_;
    baked_.textures[0] = whole_.textures[0] = {};
  }
  const InputUse use(baked_);
  readsNormal_ = use.reads(in::kNormal);
  isShaded = use.gives(pixel_outputs::kSixWay);
  fadesWithDistance = use.reads(in::kCameraDistance);
  findWhatVerticesCanCarry(baker);
  findVariables(use, baker);

  for (std::size_t i = 0; i < (baked_.program ? images_.size() : 1); ++i) {
    // The other textures may be tiled, and a pixelated or cut-out one must be magnified to stay crisp.
    const float gain = material.textures[i].pixelated ? kFarAway : i > 0 || (isOpaque && hasHoles) ? 2 : 1;
    const Vec2 tiling = movesUv ? Vec2{1, 1} : Vec2{std::abs(uvScale.x), std::abs(uvScale.y)};
    detail_ = {std::max(detail_.x, gain * std::max(tiling.x, 1.F) * static_cast<float>(baker.samplers[i].width())),
               std::max(detail_.y, gain * std::max(tiling.y, 1.F) * static_cast<float>(baker.samplers[i].height()))};
  }
  if (use.drawsFromUv() || material.geometry == Geometry::Liquid) detail_ = {kFarAway, kFarAway};
}

void Recipe::loadSamplers(const Material& material, MaterialBaker& baker) const {
  baker.start();
  baker.samplers.clear();
  for (std::size_t i = 0; i < images_.size(); ++i) baker.samplers.push_back(images_[i]->sampler(material.textures[i]));
}

template <class First, class Second>
bool Recipe::agree(MaterialBaker& baker, First first, Second second, glm::vec4 factor) const {
  const auto resultsOf = [&](auto change) {
    for (std::size_t i = 0; i < kTrials; ++i) change(baker.inputs()[i] = trialPixel(i));
    std::array<glm::vec4, kTrials> results{};
    std::ranges::transform(baker.run(baked_, kTrials), results.begin(), premultiplied);
    return results;
  };
  return std::ranges::equal(resultsOf(first), resultsOf(second), [&](glm::vec4 a, glm::vec4 b) {
    return glm::distance(a * factor, b) <= 0.004F * (1 + glm::length(b));
  });
}

// A program may be any formula, so these are found by trying it.
void Recipe::findWhatVerticesCanCarry(MaterialBaker& baker) {
  loadSamplers(baked_, baker);
  const auto same = [](PixelInputs&) {};
  const auto tinted = [](Color tint) { return [tint](PixelInputs& pixel) { pixel.tint = tint; }; };
  tintsColor = agree(baker, same, tinted({3, 0.5F, 0.1F, 1}), {3, 0.5F, 0.1F, 1});
  tintsAlpha = (!isOpaque || readsVertices) && agree(baker, same, tinted({1, 1, 1, 0.3F}), glm::vec4(0.3F));

  const MaterialTexture& picture = baked_.textures[0];
  const auto shifted = [&](PixelInputs& pixel) {
    pixel.uv = {pixel.uv.x + (pixel.uvOffset.x + (picture.repeats ? 1 : 0)) / uvScale.x,
                pixel.uv.y + (pixel.uvOffset.y + (picture.repeats ? 1 : 0)) / uvScale.y};
    pixel.uvOffset = {};
  };
  const bool canMove = std::isnormal(uvScale.x) && std::isnormal(uvScale.y) && baked_.geometry != Geometry::Liquid;
  movesUv = canMove && InputUse(baked_).reads(in::kUvOffset) && agree(baker, same, shifted);
  // A program that doesn't scroll may carry something else in `uvOffset`.
  if (!movesUv && canMove && !baked_.program) movesUv = true;
  repeats = picture.repeats || (!movesUv && !baked_.mesh.empty());
}

void Recipe::findVariables(const InputUse& use, MaterialBaker& baker) {
  for (std::uint32_t part = 0; part < 4; ++part) {
    const bool isAlpha = part == 3;
    if (isAlpha ? !tintsAlpha : !tintsColor)
      variables_.push_back({in::kTint.first + part, isAlpha ? kStepsInUnit : 0, false});
  }
  // The record's own values come last in PixelInputs.
  for (std::uint32_t input = in::kFrame.first; input < sizeof(PixelInputs) / sizeof(float); ++input) {
    if (!use.reads(input) || (movesUv && input - in::kUvOffset.first < in::kUvOffset.width)) continue;
    if (input == in::kFrame.first) {
      variables_.push_back({input, baked_.blendFrames ? kStepsInFrame : 1, false});
      continue;
    }
    const auto plus = [input](float units) { return [=](PixelInputs& pixel) { floatsOf(pixel)[input] += units; }; };
    const bool wraps = agree(baker, plus(0), plus(1)) && agree(baker, plus(0), plus(-7));
    variables_.push_back({input, wraps ? 2 * kStepsInUnit : kStepsInUnit, wraps});
  }
}

std::uint64_t Recipe::round(PixelInputs& particle, float smoothness) const {
  std::uint64_t key = key_;
  for (const auto& [input, steps, wraps] : variables_) {
    float& value = floatsOf(particle)[input];
    if (wraps) value -= std::floor(value);
    if (steps == 1) {
      value = std::floor(value);  // A flipbook that doesn't blend shows a frame until the next begins.
    } else if (steps > 0) {
      const float fewer = std::max(steps * smoothness, 2.F);
      value = std::floor(value * fewer + 0.5F) / fewer;
    } else {
      value = std::bit_cast<float>((std::bit_cast<std::uint32_t>(std::max(value, 1e-3F)) + 0x80000U) & ~0xfffffU);
    }
    key = withFloat(key, value);
  }
  return key;
}

std::pair<int, int> Recipe::sizeFor(Vec2 pixels, int most) const {
  // A flipbook that blends needs many pictures, and is soft enough for a little blur not to show.
  const bool isBillowing = baked_.blendFrames && baked_.frames > 1 && !baked_.pixelated;
  if (isBillowing && std::max(pixels.x, pixels.y) < 2 * std::min(pixels.x, pixels.y))
    pixels.x = pixels.y = 0.5F * (pixels.x + pixels.y);
  // Whatever changes may be baked on every frame.
  const auto limit = static_cast<float>(baked_.program && !variables_.empty() ? most / 2 : most);
  const auto side = [&](float wanted, float detail) {
    if (isBillowing && wanted > 32) wanted = std::max(32.F, 0.5F * wanted);
    wanted = std::min({wanted * (baked_.pixelated ? 1 : 0.8F), detail, limit});
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(wanted > 2 ? wanted : 2)));
  };
  return {side(pixels.x, detail_.x), side(pixels.y, detail_.y)};
}

Vec2 Recipe::surfaceUv(Vec2 inPicture) const {
  if (!repeats) inPicture = {saturate(inPicture.x), saturate(inPicture.y)};
  return movesUv ? Vec2{inPicture.x / uvScale.x, inPicture.y / uvScale.y} : inPicture;
}

void Recipe::chooseLevels(const PixelInputs& rounded, Vec2 step, MaterialBaker& baker) const {
  loadSamplers(baked_, baker);
  if (!baked_.program) {
    if (!movesUv) step = {step.x * std::abs(uvScale.x), step.y * std::abs(uvScale.y)};
    baker.samplers[0] = images_[0]->sampler(baked_.textures[0], step);
    return;
  }
  // Three neighbouring texels tell how fast each texture's coordinates move. They are clear of a polar seam and pole.
  const Vec2 at{0.3F, 0.35F};
  std::ranges::fill(baker.inputs().first(3), rounded);
  baker.inputs()[0].uv = surfaceUv(at);
  baker.inputs()[1].uv = surfaceUv({at.x + step.x / 8, at.y});
  baker.inputs()[2].uv = surfaceUv({at.x, at.y + step.y / 8});
  baker.run(baked_, 3);
  const Program& program = baked_.program->of(MaterialStage::Pixel);
  for (ValueId id = 0; id < program.statements.size(); ++id) {
    if (program.statements[id].op != Op::Sample) continue;
    const auto stepOf = [&](ValueId coordinate) {
      const auto moved = [&](std::size_t pixel) {
        return baker.runner.valueOf(coordinate, pixel) - baker.runner.valueOf(coordinate, 0);
      };
      return 8 * std::hypot(moved(1), moved(2));
    };
    const std::uint32_t texture = program.statements[id].immediate;
    baker.samplers[texture] = images_[texture]->sampler(
        baked_.textures[texture], {stepOf(program.argumentsOf(id)[0]), stepOf(program.argumentsOf(id)[1])});
  }
}

void Recipe::bake(const PixelInputs& rounded, int width, int height, MaterialBaker& baker,
                  std::span<glm::vec4> texels) const {
  // It is seen from the front of the effect.
  const WorldSpace space{.up = baker.up};
  PixelInputs particle{
      .view = space.vectorOut({0, 0, 1}), .up = space.vectorOut({0, 1, 0}), .cameraDistance = kFarAway};
  for (const Variable& variable : variables_) floatsOf(particle)[variable.input] = floatsOf(rounded)[variable.input];
  const Vec2 step{1 / static_cast<float>(width), 1 / static_cast<float>(height)};
  chooseLevels(particle, step, baker);
  std::ranges::fill(baker.inputs().first(std::min(texels.size(), PixelRunner::kMostPixels)), particle);

  const bool isLiquid = baked_.geometry == Geometry::Liquid;
  std::span rest = texels;
  for (int x = -1, y = -1; !rest.empty();) {
    const std::span inputs = baker.inputs().first(std::min(rest.size(), PixelRunner::kMostPixels));
    for (PixelInputs& pixel : inputs) {
      pixel.uv = surfaceUv({(x + 0.5F) * step.x, (y + 0.5F) * step.y});
      if (readsNormal_)
        pixel.normal = normalize(particle.view +
                                 (particle.right * (pixel.uv.x - 0.5F) + particle.up * (0.5F - pixel.uv.y)) * 2.5F);
      if (++x > width) x = -1, ++y;
    }
    const std::span<const PixelOutputs> outputs = baker.run(baked_, inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      glm::vec4& texel = rest[i] = premultiplied(outputs[i]);
      if (isBroken)
        texel = glm::vec4(1, 0, 1, 0) * std::max({texel.r, texel.g, texel.b, 0.05F * texel.a}) +
                glm::vec4(0, 0, 0, texel.a);
      // A trace in every channel gives the tone mapping somewhere to spill, though the picture is of a pure colour.
      texel += glm::vec4(1e-4F, 1e-4F, 1e-4F, 0) * std::max({texel.r, texel.g, texel.b});
      if (isLiquid) texel *= saturate(4 - 8 * std::hypot(inputs[i].uv.x - 0.5F, inputs[i].uv.y - 0.5F));
    }
    rest = rest.subspan(inputs.size());
  }
  if (isOpaque) cutOut(texels, width + 2, baker.alphas);
}

void Recipe::loadForVertices(MaterialStage stage, MaterialBaker& baker) const {
  loadSamplers(whole_, baker);
  if (stage == MaterialStage::Pixel) baker.samplers[0] = white_->sampler({});
}

float Recipe::fadeAt(float distance, PixelInputs particle, MaterialBaker& baker) const {
  particle.uv = {0.5F, 0.5F};
  particle.erosion = 0;
  std::ranges::fill(baker.inputs().first(2), particle);
  baker.inputs()[0].cameraDistance = distance;
  baker.inputs()[1].cameraDistance = kFarAway;
  loadForVertices(MaterialStage::Pixel, baker);
  const std::span<const PixelOutputs> outputs = baker.run(whole_, 2);
  const float far = premultiplied(outputs[1]).a;
  return far > 0 ? saturate(premultiplied(outputs[0]).a / far) : 1;
}

}  // namespace motes::render
