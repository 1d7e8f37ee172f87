// A material's pixel, on the CPU.
#include "motes/assets.h"
#include "motes/draw_list.h"
#include "render/pixel_runner.h"

namespace motes {
namespace {

Image imageOf(const Material& material, const MaterialTexture& texture, const FileReader& files) {
  if (!texture.path.empty()) {
    Result<Image> image = loadImage(texture.path, files);
    return image ? std::move(*image) : placeholderImage();
  }
  if (!material.mesh.empty()) {
    Result<Mesh> mesh = loadMesh(material.mesh, files);
    if (std::optional<Image> own = mesh ? std::move((*mesh).baseColor) : std::nullopt) return std::move(*own);
  }
  return {1, 1, {255, 255, 255, 255}};
}

}  // namespace

struct MaterialEvaluator::State {
  Material material;
  std::vector<Image> images{};
  std::vector<render::Sampler> samplers{};
  render::PixelRunner runner{};
};

MaterialEvaluator::MaterialEvaluator(const Material& material, const FileReader& files) : state_(new State{material}) {
  state_->images.reserve(material.textures.size());  // The samplers point into it.
  for (const MaterialTexture& texture : material.textures)
    state_->samplers.emplace_back(texture, state_->images.emplace_back(imageOf(material, texture, files)));
}

MaterialEvaluator::~MaterialEvaluator() = default;
MaterialEvaluator::MaterialEvaluator(MaterialEvaluator&&) noexcept = default;
MaterialEvaluator& MaterialEvaluator::operator=(MaterialEvaluator&&) noexcept = default;

PixelOutputs MaterialEvaluator::evaluate(const PixelInputs& inputs, MaterialStage stage) {
  PixelOutputs result{.normal = inputs.normal};
  state_->runner.run(state_->material, state_->samplers, stage, {&inputs, 1}, {&result, 1});
  return result;
}

}  // namespace motes
