#include "authoring/swatch.h"

#include <algorithm>
#include <cmath>

#include "compile/compiler.h"
#include "model/color.h"
#include "model/names_read.h"
#include "motes/draw_list.h"
#include "motes/world.h"

namespace motes::authoring {
namespace {

Block spriteFor(const EffectDesc& effect, const Catalog& catalog, const Block* renderer) {
  Block sprite{.type = "sprite", .properties = {{"texture", std::string("builtin:square")}}};
  if (renderer) {
    for (const char* name :
         {"texture", "flipbook", "uvScale", "uvOffset", "uvScroll", "coordinates", "wrap", "pixelated", "gradientMap",
          "mask", "secondLayer", "uvDistortion", "flowMap", "textures"}) {
      const PropertyDecl* declared = catalog.find(Family::Renderer, renderer->type)->find(name);
      if (const Property* given = renderer->find(name)) {
        sprite.set(*given);
      } else if (declared && declared->kind == PropertyKind::Texture && declared->defaultValue) {
        sprite.set({name, *declared->defaultValue});
      }
    }
    return sprite;
  }
  Block textures;
  for (const EmitterDesc& emitter : effect.emitters) {
    for (const Block& each : emitter.renderers) {
      const Property* given = each.find("textures");
      if (!given) continue;
      for (const Property& entry : std::get<Block>(given->data).properties) textures.set(entry);
    }
  }
  sprite.set({"textures", std::move(textures)});
  return sprite;
}

/// One particle that shows the value.
Result<Effect> compileSwatch(const Value& value, const EffectDesc& effect, const Catalog& catalog,
                             const SwatchOptions& options) {
  EmitterDesc emitter{.settings = {.properties = {{"name", std::string("swatch")}}},
                      .spawners = {{.type = "burst", .properties = {{"count", Value{Constant{{1}}}}}}},
                      .renderers = {spriteFor(effect, catalog, options.renderer)}};
  for (const EmitterDesc& each : effect.emitters) {
    for (const NamedBlock& own : each.attributes) {
      if (std::ranges::count(emitter.attributes, own.name, &NamedBlock::name) == 0)
        emitter.attributes.push_back({own.name, {.type = own.block.type}});
    }
  }
  EffectDesc desc{.parameters = effect.parameters, .values = effect.values, .emitters = {std::move(emitter)}};
  const auto compileWith = [&](Value color) {
    desc.emitters[0].renderers[0].set({"pixelColor", std::move(color)});
    return compileEffect(desc, catalog, options.path, options.files, {}, {.machineCode = false});
  };
  // A mistake in a value that this one doesn't read is no reason to show nothing.
  Block holder{.properties = {{"value", value}}};
  NamesRead read(effect);
  read.add(holder);
  read.add(desc.emitters[0].renderers[0]);
  std::erase_if(desc.values, [&](const NamedValue& named) { return !read.contains(named.name); });

  desc.values.push_back({"swatchValue_", value});
  Result<Effect> compiled = compileWith({ValueRef{"swatchValue_"}});
  if (compiled) return compiled;
  Result<Effect> asPair = compileWith({Formula{"vec3(swatchValue_, 0)"}});
  return asPair ? asPair : compiled;
}

std::uint8_t byteOf(double share) { return static_cast<std::uint8_t>(std::lround(255 * share)); }
double saturate(float number) { return number > 0 ? std::min(number, 1.F) : 0; }

}  // namespace

Result<Image> swatchOf(const Value& value, const EffectDesc& effect, const Catalog& catalog,
                       const SwatchOptions& options) {
  const Result<Effect> compiled = compileSwatch(value, effect, catalog, options);
  if (!compiled) return compiled.error();
  World world({.threads = 1});
  world.seek(world.play(*compiled, {.seed = 0}), std::clamp(options.life, 0.F, 0.999F));
  world.update(0);
  DrawList list;
  world.extract(Camera::orthographic({}, 1, 1), list);
  if (list.sprites().empty()) return Error{{{.file = options.path, .cause = "there is no memory for a swatch"}}};

  const Sprite& sprite = list.sprites()[0];
  const Material& material = *list.materials()[static_cast<std::size_t>(sprite.material)];
  PixelInputs inputs{.tint = sprite.color, .cameraDistance = 5, .frame = sprite.frame};
  if (material.hasDetail) {
    const SpriteDetail& detail = list.details()[0];
    inputs.erosion = detail.erosion;
    inputs.uvOffset = detail.surface.uvOffset;
    inputs.life = detail.surface.life;
    inputs.age = detail.surface.age;
    std::ranges::copy(detail.surface.custom, inputs.custom);
  }
  MaterialEvaluator evaluator(material, options.files);
  Image image{options.side, options.side};
  for (int row = 0; row < options.side; ++row) {
    for (int column = 0; column < options.side; ++column) {
      const auto side = static_cast<float>(options.side);
      inputs.uv = {(static_cast<float>(column) + 0.5F) / side, (static_cast<float>(row) + 0.5F) / side};
      const float x = 2 * inputs.uv.x - 1, y = 1 - 2 * inputs.uv.y, outside = std::max(std::hypot(x, y), 1.F);
      inputs.normal = {x / outside, y / outside, std::sqrt(std::max(1 - x * x - y * y, 0.F))};
      inputs.position = {x / 2, y / 2, 0};
      const Color color = evaluator.evaluate(inputs).color;
      for (const float part : {color.r, color.g, color.b})
        image.pixels.push_back(byteOf(srgbFromLinear(saturate(part))));
      image.pixels.push_back(byteOf(saturate(color.a)));
    }
  }
  return image;
}

}  // namespace motes::authoring
