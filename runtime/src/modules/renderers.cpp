#include <algorithm>

#include "model/block_view.h"
#include "modules/builtin.h"
#include "modules/material_slots.h"
#include "modules/renderers.h"

namespace motes {
namespace {

using namespace declare;
using Properties = std::vector<PropertyDecl>;

constexpr Category kRenderers{Family::Renderer, "Renderers"};

Properties join(std::initializer_list<Properties> groups) {
  Properties all;
  for (const Properties& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

PropertyDecl map(std::string_view name, std::string_view help) {
  return text(PropertyKind::Texture, name, "builtin:noise", help).optional();
}

PropertyDecl tint() {
  return color("tint", {1, 1, 1, 1}, "Multiplies the particle's colour, for this renderer alone.");
}

/// With `opaque`, that is the default.
Properties blending(bool opaque) {
  PropertyDecl blend = choice("blend", {"alpha", "additive", "mixed", "subtract", "multiply", "opaque", "distort"},
                              "How it joins what is behind. `mixed` is between alpha and additive, `opaque` is cut "
                              "out at half alpha, and `distort` bends the scene.");
  if (opaque) blend.defaultValue = std::string("opaque");
  return {
      blend,
      number("additive", 0.5, "From 0, alpha, to 1, additive.").when("blend", {"mixed"}).limits(0, 1),
      number("distortion", 0.15,
             "How far the scene seems to shift: down the slope of the texture's alpha, or along the normal map.")
          .when("blend", {"distort"})
          .fixed()
          .unit("m")
          .slider(-1, 1),
      tint(),
      number("intensity", 1, "Multiplies red, green and blue. Above 1, it glows.").atLeast(0).slider(0, 10),
      metres("soft", 0, "Fades it out over this distance in front of the scene, to hide where the two cut.")
          .fixed()
          .slider(0, 2),
  };
}

Properties flipbook() {
  return {
      vec2("flipbook", {4, 4},
           "The texture's columns and rows of frames. Without it, a built-in texture's own, or one.")
          .fixed()
          .whole()
          .optional()
          .limits(1, 256)
          .slider(1, 16),
      integer("frames", 16, "How many of the flipbook's frames are used. Without it, all.")
          .optional()
          .limits(1, 65536)
          .slider(1, 64),
      choice("animate", {"life", "rate", "none"},
             "Plays the flipbook over the particle's life, loops it at a frame rate, or holds the start frame."),
      number("cycles", 1, "How many times it plays in a life.").when("animate", {"life"}).atLeast(0).slider(0, 8),
      perSecond("frameRate", 30, "Frames a second.").when("animate", {"rate"}).slider(0, 60),
      number("startFrame", 0, "The first frame shown, from 0.").atLeast(0).slider(0, 63),
      flag("randomStart", false, "Each particle starts on a frame of its own."),
      flag("blendFrames", true, "Fades from each frame into the next.").when("animate", {"life", "rate"}),
  };
}

Properties surface() {
  return {
      vec2("uvScale", {1, 1}, "How many times the texture repeats across and down.").fixed().slider(0, 8),
      vec2("uvOffset", {0, 0}, "Added to the texture's coordinates, which run from 0 to 1."),
      vec2("uvScroll", {0, 0}, "Added to them for each second.").unit("1/s").slider(-4, 4),
      flag("pixelated", false, "Keeps the texture's pixels square and sharp."),
      number("erosion", 0, "Eats it away from the faintest parts of the texture: 0 is whole and 1 is gone.")
          .limits(0, 1),
      number("erosionSoftness", 0.15, "How wide the eroding edge is.").fixed().limits(0, 1),
      slot("erosionMap", "Its darkest parts erode first, in place of the texture's faintest."),
      color("gradientMap", {1, 1, 1, 1},
            "A gradient that replaces the texture's colours: its start for black and its end for white.")
          .optional(),
  };
}

Properties lit(double lighting) {
  return {
      number("lighting", lighting, "From 0, unlit, to 1, lit by the sun, the sky and point lights.")
          .fixed()
          .limits(0, 1),
      slot("normalMap", "Bumps for lighting, or directions for distortion. Green is up."),
  };
}

Properties ordering() {
  return {
      integer("layer", 0, "A higher layer is drawn over a lower one, whatever their distances.")
          .limits(-100, 100)
          .slider(-5, 5),
      number("sortBias", 0, "Sorts it as if it were this much nearer.").fixed().unit("m").slider(-2, 2),
      flag("depthTest", true, "Off, the scene never hides it."),
  };
}

PropertyDecl order() {
  return choice("order", {"depth", "newestOnTop", "oldestOnTop"},
                "Which of its own particles covers which. At equal depths, as in a flat effect, the newest is on top.");
}

Properties shading() {
  const Properties snippet{
      text(PropertyKind::Code, "shader", "color.rgb *= 1.0;",
           "GLSL statements that change `color` for each pixel. They can read uv, life, age, custom, tint, position "
           "and normal, and call sampleTexture(uv) and noise(place).")
          .optional(),
      anyValue("custom", "Up to four numbers for each particle, which the shader reads as `custom`.").optional(),
  };
  return join({pixelProperties(), snippet});
}

PropertyDecl scale() {
  return number("scale", 1, "Multiplies the particle's size, for this renderer alone.").atLeast(0).slider(0, 4);
}

Properties strip() {
  return {
      text(PropertyKind::Texture, "texture", "builtin:beam", "The picture. Its left edge is at the newest end."),
      choice("facing", {"camera", "axis"}, "Turns its face to the camera, or spans an axis, as a blade's sweep does."),
      vec3("axis", {0, 1, 0}, "The direction of its width, in the effect.").when("facing", {"axis"}).slider(-1, 1),
      number("pivot", 0, "The line that runs through the particles, in widths from the middle.")
          .when("facing", {"axis"})
          .fixed()
          .slider(-0.5, 0.5),
      orientChoice(),
      vec3("taper", {1, 1, 1}, "The shares of its width that it has at its newest end, its middle and its oldest end.")
          .when("mapping", {"stretch"})
          .optional()
          .limits(0, 1),
      choice("picture", {"along", "across", "mirrored"},
             "Which way the picture's width runs. `across` has its top at the oldest end, and `mirrored` is that "
             "seen from behind."),
      integer("smoothing", 2, "Points added on a curve between each two.").limits(0, 16).slider(0, 8),
      number("maxGap", 5, "Breaks it between two points that are farther apart. A teleport breaks it anyway.")
          .fixed()
          .optional()
          .unit("m")
          .atLeast(0.001)
          .slider(0.1, 20),
      choice("mapping", {"stretch", "tile", "fixed"},
             "Fits the texture once along the whole length, or repeats it: from the newest end with `tile`, or with "
             "`fixed` where it was laid, as a tyre track."),
      number("tileLength", 1, "The length of one repeat.")
          .when("mapping", {"tile", "fixed"})
          .fixed()
          .unit("m")
          .atLeast(0.001)
          .slider(0.1, 10),
  };
}

std::optional<ValidationError> checkMaterial(const BlockView& renderer) {
  if (renderer.has("cameraFade")) {
    const auto* range = std::get_if<Constant>(&renderer.value("cameraFade").form);
    if (range && range->width == 2 && range->parts[0] > range->parts[1])
      return ValidationError{"cameraFade", "the near distance is beyond the far one"};
  }
  if (renderer.has("frames") && renderer.has("flipbook")) {
    const auto grid = renderer.parts("flipbook");
    if (static_cast<double>(renderer.integer("frames")) > grid[0] * grid[1]) {
      return ValidationError{"frames", "there are more frames than the flipbook's columns and rows hold"};
    }
  }
  return std::nullopt;
}

BlockDecl sprite() {
  const Properties own{
      text(PropertyKind::Texture, "texture", "builtin:dot", "The picture."),
      choice("facing", {"camera", "velocity", "axis", "plane", "eye"},
             "Faces the camera, stretches along its velocity, turns about an axis, or lies in a plane. `eye` faces the "
             "viewer but stays upright when the camera rolls, for VR."),
      number("stretch", 0.05, "Longer by the distance that it travels in this time.")
          .when("facing", {"velocity"})
          .unit("s")
          .atLeast(0)
          .slider(0, 0.3),
      vec3("axis", {0, 1, 0}, "Where its top points, in the effect.").when("facing", {"axis"}).slider(-1, 1),
      vec3("normal", {0, 1, 0}, "Where its face points, in the effect, before the particle's orientation turns it.")
          .when("facing", {"plane"})
          .slider(-1, 1),
      orientChoice(),
      scale(),
      vec2("sides", {1, 1}, "Multiplies its width and height, for this renderer alone.").slider(0, 4),
      vec2("pivot", {0, 0}, "The point that sits on the particle, in widths and heights from the middle.")
          .fixed()
          .slider(-0.5, 0.5),
      number("cameraOffset", 0, "Moves it towards the camera, without changing how large it looks.")
          .fixed()
          .unit("m")
          .slider(-1, 1),
      number("minPixels", 0, "The least width and height on screen, so that far sparks don't flicker.")
          .fixed()
          .unit("px")
          .limits(0, 256)
          .slider(0, 8),
  };
  return kRenderers.block("sprite", "A flat picture for each particle.",
                          join({own, blending(false), flipbook(), surface(), lit(0), {order()}, ordering(), shading()}),
                          planSprite, checkMaterial);
}

BlockDecl trail() {
  const Properties own{
      number("lifetime", 0.4, "How long each point of it lasts.").unit("s").limits(0, 1e6).slider(0, 3),
      seconds("interval", 0.033, "The time between its points.").atLeast(0.001).slider(0.01, 0.2),
      choice("space", {"world", "local"},
             "In the world, it stays behind when the instance moves. A local one follows."),
      number("width", 1, "Multiplies the particle's size.").atLeast(0).slider(0, 4),
  };
  return kRenderers.block(
      "trail", "A band behind each particle, which outlives it. In its values, life runs from the head to the tail.",
      join({own, strip(), blending(false), flipbook(), surface(), lit(0), ordering(), shading()}), planTrail,
      checkMaterial);
}

BlockDecl ribbon() {
  const Properties own{
      number("width", 1, "Multiplies each particle's size.").atLeast(0).slider(0, 4),
      integer("strands", 1, "Deals the particles out to this many ribbons, in turn.").limits(1, 1024).slider(1, 8),
      metres("spacing", 0.1,
             "The distance from one birth to the next, which sizes fixed tiles. Without it, that of the emitter's "
             "distance spawner, or 0.1.")
          .when("mapping", {"fixed"})
          .fixed()
          .optional()
          .limits(0, 1000)
          .slider(0.01, 2),
  };
  return kRenderers.block("ribbon",
                          "One band through the emitter's particles, in their order of birth, or one along each chain.",
                          join({own, strip(), blending(false), flipbook(), surface(), lit(0), ordering(), shading()}),
                          planRibbon, checkMaterial);
}

BlockDecl tube() {
  BlockDecl declaration = ribbon();
  declaration.type = "tube";
  declaration.help = "A ribbon that is opaque and lit as if it were round, for ropes and tentacles.";
  for (PropertyDecl& property : declaration.properties) {
    if (property.name == "texture") property.defaultValue = std::string("builtin:square");
    if (property.name == "normalMap")
      property.defaultValue = Block{.type = "normalMap", .properties = {{"texture", std::string("builtin:round")}}};
    if (property.name == "blend") property.defaultValue = std::string("opaque");
    if (property.name == "lighting") property.defaultValue = Value{Constant{{1}}};
  }
  return declaration;
}

BlockDecl mesh() {
  const Properties own{
      text(PropertyKind::Mesh, "mesh", "builtin:cube",
           "The model. One unit of it is as long as the particle's size. Unless `blend` and `lighting` are set, it is "
           "translucent or unlit as its file says."),
      text(PropertyKind::Texture, "texture", "builtin:square", "The picture. Without one, the model's own.").optional(),
      choice("facing", {"effect", "velocity", "camera", "axis"},
             "Before the particle's orientation turns it: keeps the effect's axes, points its Y along the velocity, "
             "or points its Z at the camera. With `axis` it swings about its Y towards the camera."),
      orientChoice(),
      scale(),
      vec3("pivot", {0, 0, 0}, "The point of the model that sits on the particle.").fixed().slider(-0.5, 0.5),
      flag("doubleSided", true, "Draws the backs of its triangles too."),
  };
  const Properties maps{
      number("roughness", 0.7, "From 0, polished, to 1, matt.").fixed().limits(0, 1),
      map("roughnessMap", "Its green multiplies the roughness."),
      map("occlusionMap", "Its red multiplies the light from the sky."),
  };
  return kRenderers.block("mesh", "A model for each particle.",
                          join({own, blending(true), lit(1), maps, flipbook(), surface(), ordering(), shading()}),
                          planMesh, checkMaterial);
}

BlockDecl light() {
  return kRenderers.block(
      "light", "A point light of each particle's colour, for the game's scene and for lit particles.",
      {
          metres("radius", 4, "How far it reaches.").slider(0, 20),
          number("intensity", 1, "Multiplies the colour, as the particle's alpha does.").atLeast(0).slider(0, 20),
          tint(),
          vec3("offset", {0, 0, 0}, "From the particle, along the effect's axes.").unit("m").slider(-2, 2),
      },
      planLight);
}

}  // namespace

BlockDecl rendererLikeSprite(std::string_view type, std::string_view help, const std::vector<PropertyDecl>& own,
                             RendererBehaviour behaviour) {
  BlockDecl declaration = sprite();
  Properties& all = declaration.properties;
  all.erase(all.begin(), std::ranges::find(all, "blend", &PropertyDecl::name));
  std::erase_if(all, [](const PropertyDecl& property) { return property.name == "order"; });
  return kRenderers.block(type, help, join({own, {scale()}, all}), std::move(behaviour), declaration.check);
}

PropertyDecl& propertyToAdjust(BlockDecl& declaration, std::string_view name) {
  return *std::ranges::find(declaration.properties, name, &PropertyDecl::name);
}

void declareRenderers(Catalog& catalog) {
  for (const auto declaration : {sprite, trail, ribbon, tube, mesh, ringRenderer, decalRenderer, liquidRenderer, light})
    catalog.add(declaration());
}

}  // namespace motes
