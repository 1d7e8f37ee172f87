// The declarations of the slots. material_pixel.cpp says what each does.
#include "modules/material_slots.h"

#include "model/block_view.h"
#include "modules/builtin.h"

namespace motes {
namespace {

using namespace declare;
using Properties = std::vector<PropertyDecl>;

constexpr Category kSlots{Family::Slot, "Slots"};

PropertyDecl texture(std::string_view path, std::string_view help, std::string_view name = "texture") {
  return text(PropertyKind::Texture, name, path, help);
}

PropertyDecl wrap() {
  return choice("wrap", {"repeat", "clamp"}, "Beyond its edges, the texture repeats or holds their colours.");
}

PropertyDecl pixelated() { return flag("pixelated", false, "Keeps the texture's pixels square and sharp."); }

/// A slot whose texture is laid out on its own. One that `followsPicture` starts with the picture's coordinates.
BlockDecl mapped(std::string_view type, std::string_view help, Properties properties, bool followsPicture = false) {
  PropertyDecl coordinates =
      choice("coordinates", {"uv", "polar", "picture"},
             "What it lies on: the surface's own coordinates; the angle round the middle and the "
             "distance from it; or the picture's, as they scroll.");
  if (followsPicture) coordinates.defaultValue = std::string("picture");
  properties.insert(properties.end(),
                    {coordinates, vec2("uvScale", {1, 1}, "How many times it repeats across and down.").slider(0, 8),
                     vec2("uvOffset", {0, 0}, "Added to its coordinates."),
                     vec2("uvScroll", {0, 0}, "Added to them for each second.").unit("1/s").slider(-4, 4),
                     choice("wrap", {"auto", "repeat", "clamp"},
                            "Beyond its edges, it repeats or holds their colours. With `auto`, it repeats if it is "
                            "scaled, moved or polar."),
                     pixelated().optional()});
  properties.back().help += " Without it, as the renderer says.";
  BlockDecl declaration = kSlots.block(type, help, std::move(properties), {});
  declaration.isWrittenAsPath = followsPicture;
  return declaration;
}

PropertyDecl power(double defaultValue) {
  return number("power", defaultValue, "The higher, the closer it keeps to the outline.")
      .limits(0.01, 64)
      .slider(0.5, 8);
}

BlockDecl namedTexture() {
  BlockDecl declaration = kSlots.block(
      "namedTexture", "A member of a renderer's `textures`, which formulas read with `sample`.",
      {texture("builtin:noise", "The picture."),
       choice("content", {"color", "data"}, "Colours are read in linear light, and data as the file's own numbers."),
       wrap(), pixelated(),
       vec2("flipbook", {4, 4}, "Its columns and rows of frames. It shows the frame that the renderer does.")
           .fixed()
           .whole()
           .optional()
           .limits(1, 256)
           .slider(1, 16)},
      {});
  declaration.isWrittenAsPath = true;
  return declaration;
}

}  // namespace

PropertyDecl declare::slot(std::string_view name, std::string_view help) {
  return nested(name, Family::Slot, name, help).optional();
}

std::vector<PropertyDecl> declare::pixelProperties() {
  PropertyDecl textures = bindings("textures", "Further textures by name, which formulas read with `sample`.");
  textures.nested = Family::Slot;
  return {
      choice("coordinates", {"uv", "polar"},
             "With `polar`, the picture's width goes clockwise round the middle, and its height outwards."),
      choice("wrap", {"auto", "repeat", "clamp"},
             "Beyond its edges, the picture repeats or holds their colours. With `auto`, it repeats if it is scaled, "
             "moved, tiled, polar or on a mesh."),
      slot("mask", "A second texture that takes alpha away, and needn't move with the picture."),
      slot("secondLayer", "A second picture, blended with the first."),
      slot("uvDistortion", "Warps the picture."),
      slot("flowMap", "Makes the picture flow along the directions of a texture."),
      slot("motionVectors", "Moves each frame of the flipbook into the next, so that slow playback stays sharp."),
      slot("erosionEdge", "A glowing edge where it erodes."),
      slot("rim", "A glow where the surface turns away from the camera."),
      slot("falloff", "Changes alpha by the angle of view."),
      slot("highlight", "A specular highlight, where it is lit."),
      slot("sixWay", "Lights smoke from pictures of it under light from six sides."),
      slot("vertexOffset", "Moves the vertices."),
      vec2("cameraFade", {0.3, 1}, "It is gone within the first distance of the camera, and whole beyond the second.")
          .optional()
          .unit("m")
          .atLeast(0)
          .slider(0, 2),
      number(
          "refraction", 1,
          "How much the surface's own slope bends the scene, as glass does. Without it, 1 for a mesh and otherwise 0.")
          .optional()
          .when("blend", {"distort"})
          .slider(-1, 1),
      textures,
      color("pixelColor", {1, 1, 1, 1},
            "Worked out for each pixel, it replaces the colour. Its formulas also read color, uv, normal, view and "
            "sample(NAME, uv).")
          .optional(),
  };
}

void declareSlots(Catalog& catalog) {
  catalog.add(
      mapped("mask", "Its alpha times its brightness multiplies alpha.", {texture("builtin:dot", "The mask.")}));
  catalog.add(
      mapped("secondLayer", "A second picture, blended with the first before the gradient map and the tint.",
             {texture("builtin:noise", "The picture."),
              choice("blend", {"multiply", "add", "subtract", "screen", "alpha"},
                     "`multiply` also multiplies alpha, and `alpha` lays it over the first. The others keep the "
                     "first one's alpha."),
              color("tint", {1, 1, 1, 1}, "Multiplies this picture."),
              number("amount", 1, "From 0, not at all, to 1.").limits(0, 1)}));
  catalog.add(mapped(
      "uvDistortion", "Shifts the coordinates of the picture and of the second layer.",
      {texture("builtin:noise", "Red shifts them across and green up. Middle grey is no shift."),
       vec2("strength", {0.1, 0.1}, "The greatest shift, in widths and heights of the picture.").slider(-0.5, 0.5)}));
  catalog.add(mapped("flowMap", "Carries the picture along a field without end, by fading between two copies of it.",
                     {texture("builtin:haze", "Red is the flow to the right and green upwards. Middle grey is still."),
                      number("strength", 0.3, "How far it flows in a cycle, in widths of the picture.").slider(-1, 1),
                      number("speed", 1, "Cycles a second.").unit("1/s").slider(0, 4)}));
  catalog.add(kSlots.block(
      "motionVectors", "A sheet with the flipbook's grid, which says where each pixel goes next.",
      {texture("builtin:smoke-motion", "Red is the motion to the right and green downwards. Middle grey is none."),
       number("strength", 0.02, "The motion that full red stands for, in widths of a frame.").slider(-0.25, 0.25)},
      {}));
  catalog.add(mapped("erosionMap", "The order in which `erosion` eats it away.",
                     {texture("builtin:noise", "Its darkest parts go first.")}, true));
  catalog.add(kSlots.block("erosionEdge", "Colours what `erosion` is about to eat away. Lighting doesn't dim it.",
                           {color("color", {6, 1.5, 0.2, 1}, "Above 1, it blooms. Its alpha is its strength."),
                            number("width", 0.1, "On the scale of `erosion`.").limits(0.001, 1).slider(0.01, 0.5)},
                           {}));
  catalog.add(mapped(
      "normalMap", "Bumps for lighting, or directions for distortion.",
      {texture("builtin:ripple", "Green is up."), number("strength", 1, "Multiplies its slopes.").slider(0, 2)}, true));
  catalog.add(
      kSlots.block("rim", "Adds light towards the outline. A billboard counts as a ball, and a ribbon as a tube.",
                   {color("color", {1, 1, 1, 1}, "Above 1, it blooms. Its alpha is its strength."), power(3)}, {}));
  catalog.add(kSlots.block("falloff",
                           "Multiplies alpha by the angle of view: to soften a cone of light, or to hollow a shield.",
                           {number("facing", 1, "Where the surface faces the camera.").limits(0, 1),
                            number("edge", 0, "Where it is seen edge on.").limits(0, 1), power(1)},
                           {}));
  catalog.add(kSlots.block("highlight", "The glint of a wet or polished surface. A mesh has one without this.",
                           {number("strength", 4, "1 is as much as plastic reflects.").atLeast(0).slider(0, 20),
                            number("roughness", 0.4, "From 0, polished, to 1, matt.").limits(0, 1)},
                           {}));
  catalog.add(kSlots.block(
      "sixWay",
      "Two sheets with the flipbook's grid, which replace the picture's colour and keep its alpha. It is "
      "fully lit unless `lighting` is set.",
      {texture("builtin:smoke-light-a", "In red, green and blue: lit from the right, the top and the back.",
               "positive"),
       texture("builtin:smoke-light-b", "Lit from the left, the bottom and the front.", "negative"),
       color("color", {1, 1, 1, 1}, "The smoke's own. Without it, white, or soot for the built-in fire.").optional(),
       number("glowAbove", 0.08,
              "Where the picture is brighter than this it is flame, which keeps its colour and isn't "
              "lit. Without it, only the built-in fire has flames.")
           .optional()
           .limits(0.001, 1)},
      {}));
  catalog.add(mapped(
      "vertexOffset", "Moves each vertex of a mesh, or each corner and edge of anything else.",
      {texture("builtin:noise", "Its brightness multiplies the distance."),
       number("distance", 0.2, "The farthest that a vertex moves.").fixed().unit("m").limits(0, 1e6).slider(0, 2),
       number("amount", 1, "Multiplies the distance. A formula is worked out for each vertex.")
           .limits(-1, 1)
           .slider(-1, 1),
       number("middle", 0, "The brightness that moves nothing. What is darker moves the other way.").limits(0, 1),
       vec3("direction", {0, 1, 0}, "In the world, with Y up. Without it, along the normal.")
           .optional()
           .slider(-1, 1)}));
  catalog.add(namedTexture());
}

}  // namespace motes
