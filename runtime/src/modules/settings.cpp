// The keys of an effect, an emitter, its initial state and its events, and of links, parameters and attributes.
#include <algorithm>

#include "model/block_view.h"
#include "modules/builtin.h"
#include "motes/effect.h"

namespace motes {
namespace {

using namespace declare;

PropertyDecl delay(std::string_view help) {
  return number("delay", 0, help).unit("s").limits(0, kLongestTime).slider(0, 5);
}

PropertyDecl hueShift(std::string_view help) { return number("hueShift", 0, help).unit("°").slider(-180, 180); }

BlockDecl effect() {
  return {
      .family = Family::Effect,
      .help = "A particle effect.",
      .properties = {
          text(PropertyKind::Text, "name", "", "What the effect is called."),
          text(PropertyKind::Text, "help", "", "What it is for. The Add menu shows it for a custom module."),
          integer("seed", 0, "The editor and the command draw random numbers from this.")
              .limits(0, 4294967295.0)
              .slider(0, 100),
          integer("stepRate", 60, "Simulation steps a second. Drawing is smooth at any rate.")
              .unit("1/s")
              .limits(1, 1000)
              .slider(10, 240),
          seconds("prewarm", 0, "Time already played at the start.").slider(0, 10),
          number("scale", 1, "Multiplies every length, as the instance's scale does.")
              .fixed()
              .limits(0.001, 1000)
              .slider(0.1, 4),
          number("timeScale", 1, "How fast it plays. It multiplies the instance's.")
              .fixed()
              .limits(0.01, 100)
              .slider(0.1, 4),
          choice("blending", {"linear", "gamma"},
                 "Particles blend as light does, or as the sRGB numbers of most 2D engines do. With gamma, "
                 "colours clip at white and nothing blooms."),
          choice("filtering", {"linear", "gamma"},
                 "Where pictures from files shrink, their texels are averaged as light, or as the file's own numbers, "
                 "which dims fine detail as most other tools do."),
          hueShift("Turns every colour round the colour wheel, and keeps its brightness: textures and lights too."),
      }};
}

std::optional<ValidationError> checkEmitter(const BlockView& emitter) {
  if (emitter.text("name").empty()) return ValidationError{"name", "an emitter's name can't be empty"};
  if (emitter.has("lod") && emitter.parts("lod")[0] > emitter.parts("lod")[1]) {
    return ValidationError{"lod", "the near distance is beyond the far one"};
  }
  return std::nullopt;
}

BlockDecl emitter() {
  return {
      .family = Family::Emitter,
      .help = "A source of particles that behave alike.",
      .properties =
          {
              text(PropertyKind::Text, "name", "emitter", "Unique within the effect. Events use it.").required(),
              text(PropertyKind::Text, "id", "", "Keys its random numbers. Without one, the name does.").optional(),
              flag("enabled", true, "Off, it is kept in the file but nothing is born into it."),
              vec3("position", {0, 0, 0}, "Its place within the effect. A curve runs over its duration, or over time.")
                  .unit("m"),
              angles("rotation", "Turns its shape and starting velocities: about X, then Y, then Z."),
              choice("space", {"world", "local"},
                     "In the world, particles stay behind when the instance moves. Local ones follow it."),
              integer("capacity", 100000,
                      "The most particles alive at once: a birth with no room is dropped. Without one, as many as its "
                      "spawners, events and lifetimes ask for.")
                  .optional()
                  .limits(0, 16777216)
                  .slider(1, 100000),
              flag("allowDrops", false,
                   "The capacity is meant to hold births back, so checks don't warn when it does."),
              delay("How long its spawners wait. It may follow a parameter, and a range is drawn for each run."),
              seconds("duration", 1, "How long its spawners run. Without one, for ever.")
                  .optional()
                  .atLeast(0.0001)
                  .slider(0.1, 10),
              flag("loop", false, "Starts the spawners over at the end of the duration."),
              flag("wholeSteps", false,
                   "Those born within a step set out together at its end, as in a tool that works frame by frame. In "
                   "an attached run, its spawners finish the step in which the parent dies."),
              choice("backend", {"cpu", "gpu"},
                     "The GPU suits a few huge emitters, and reserves the whole capacity. Emitters joined by events "
                     "go there together."),
              choice("quality", {"low", "medium", "high"}, "The lowest quality tier of the game in which it plays."),
              lod("Births thin out from the first distance to the viewer, and stop at the second. Without it, "
                  "they never do."),
          },
      .check = checkEmitter};
}

BlockDecl initial() {
  return {
      .family = Family::Initial,
      .help = "What a particle is born with. Its velocity is the sum of all that is given here.",
      .properties = {
          number("lifetime", 1, "How long it lives.").unit("s").atLeast(0).slider(0, 10),
          flag("forever", false,
               "It outlives its lifetime, over which its curves still run, until the game stops the instance or the "
               "particle that its run is attached to dies."),
          metres("size", 0.1, "Its whole width.").slider(0, 2),
          vec3("scale", {1, 1, 1}, "Multiplies its size on each axis.").slider(0, 4),
          color("color", {1, 1, 1, 1}, "Its colour. Above 1, it glows."),
          vec3("offset", {0, 0, 0}, "Added to the place that the shape gives, along the emitter's axes.").unit("m"),
          number("speed", 0, "Along a direction drawn within the spread.").unit("m/s").slider(0, 20),
          vec3("direction", {0, 1, 0}, "The middle of the spread.").slider(-1, 1),
          number("spread", 0, "The widest angle from the direction. At 180 it is any direction.")
              .unit("°")
              .limits(0, 180)
              .slider(0, 180),
          vec3("velocity", {0, 0, 0}, "Along the emitter's axes.").unit("m/s"),
          number("normalSpeed", 0, "Along the normal of the shape, where it is born.").unit("m/s").slider(-10, 10),
          number("inheritVelocity", 0,
                 "The share that it takes of the velocity of the emitter, or of its parent, and of a moving mesh."),
          number("rotation", 0, "Its turn in the plane of a sprite, anticlockwise.").unit("°").slider(-180, 180),
          angles("orientation", "Its turn in 3D, for meshes and flat sprites: about X, then Y, then Z."),
          choice("orientationOrder", {"xyz", "zxy"},
                 "The order of its three turns: `zxy` is roll, pitch and then yaw."),
          choice("align", {"none", "up", "face"},
                 "Turns it by the shape, where it is born: its up or its face goes along the normal. Its offset, "
                 "velocity, orientation and `move` turn with it."),
          number("mass", 1, "For forces between particles, and for formulas.").atLeast(1e-9).slider(0.1, 10),
          number("charge", 0, "For forces between particles, and for formulas.").slider(-1, 1),
      }};
}

std::optional<ValidationError> checkEvent(const BlockView& event) {
  const bool plays = event.has("play");
  if (!plays && !event.has("emitter") && !event.has("signal") && !event.has("material")) {
    return ValidationError{"", R"(an event needs an "emitter" to spawn into, something to "play", a "signal" for the )"
                               R"(game, or a "material" to leave in a grid)"};
  }
  if (plays && event.has("emitter"))
    return ValidationError{"play",
                           R"(an event either spawns into an "emitter" or has a "play"; use two events for both)"};
  if (event.flag("wait") && (!plays || event.text("on") == "death"))
    return ValidationError{"wait", R"(only a living parent can wait, and only for what it has to "play")"};
  for (const char* part : {"parentRotation", "parentScale", "parentColor"}) {
    if (plays && (event.text(part) == "live" || event.text(part) == "spawn") && !event.flag("attach"))
      return ValidationError{part, R"(only a run with "attach" can follow its parent live)"};
  }
  return std::nullopt;
}

PropertyDecl fromParent(std::string_view name, std::string_view help) {
  return choice(name, {"none", "birth", "live", "spawn", "effect"},
                std::string(help) +
                    ": as that is when the run starts or, attached, as it changes, or as it was when each particle "
                    "spawned. With `effect`, the run takes none from any ancestor either.");
}

BlockDecl event() {
  return {
      .family = Family::Event,
      .category = "Events",
      .help = "Spawns particles, plays an emitter or a link, or tells the game, when something happens to a particle.",
      .properties =
          {
              choice("on", {"death", "birth", "collision", "time", "distance", "arrive"}, "What raises it.").required(),
              number("interval", 0.1, "The time between occurrences, along a particle's life.")
                  .when("on", {"time"})
                  .unit("s")
                  .atLeast(0.001),
              number("spacing", 0.5, "The distance between occurrences, along a particle's path.")
                  .when("on", {"distance"})
                  .unit("m")
                  .atLeast(0.001)
                  .slider(0.05, 5),
              text(PropertyKind::Emitter, "emitter", "", "The emitter of the children. It may be this one.").optional(),
              text(
                  PropertyKind::Playable, "play", "",
                  "Starts a run of this emitter or link, from its beginning and on a clock of its own. It then doesn't "
                  "start with the effect.")
                  .optional(),
              flag("attach", false, "The run follows the parent, and its spawners stop when the parent dies."),
              flag("endWithParent", false, "The run's particles die with the parent.").when("attach", {"true"}),
              choice("parentPosition", {"live", "spawn", "effect"},
                     "The run's local particles follow the parent, or each stays where the parent was when it spawned, "
                     "or the run stands at the effect's origin.")
                  .when("attach", {"true"}),
              fromParent("parentRotation", "Turns the run by the parent's orientation and rotation"),
              fromParent("parentScale", "Scales the run by the parent's size and scale"),
              fromParent("parentColor", "Multiplies the run's colours by the parent's"),
              flag("wait", false,
                   "The parent outlives its lifetime until the runs that this event started have ended."),
              number("count", 1, "Children or runs for each occurrence.").whole().limits(0, 16777216).slider(0, 200),
              number("probability", 1, "The chance that an occurrence fires.").limits(0, 1),
              integer("maxDepth", 4,
                      "It fires only for a parent with fewer ancestors than this. Without one, 4 if its children can "
                      "lead back to this emitter, and otherwise any number.")
                  .optional()
                  .limits(0, 1000)
                  .slider(1, 8),
              flag("inheritColor", false, "Multiplies the children's colour by the parent's, as drawn."),
              flag("inheritSize", false, "Multiplies the children's size by the parent's, as drawn."),
              flag("inheritNormal", false,
                   "Turns the children's up to the contact normal or, with no contact, the parent's heading."),
              text(PropertyKind::Text, "signal", "", "Sends the game an event of this name.").optional(),
              text(PropertyKind::Material, "material", "sand", "Leaves a cell of this in a grid, where it happens.")
                  .optional(),
              text(PropertyKind::Grid, "grid", "", "Which grid gets the cell. Without one, the first.").optional(),
          },
      .check = checkEvent};
}

std::optional<ValidationError> checkLink(const BlockView& link) {
  if (link.text("name").empty()) return ValidationError{"name", "a link's name can't be empty"};
  if (link.text("file").empty()) return ValidationError{"file", "a link needs the path of an effect file"};
  return std::nullopt;
}

BlockDecl link() {
  return {
      .family = Family::Link,
      .help = "Another effect file that plays within this one: with the effect, or when an event plays it.",
      .properties =
          {
              text(PropertyKind::Text, "name", "link", "Unique among the emitters and links. Events use it.")
                  .required(),
              text(PropertyKind::Text, "id", "",
                   "Keys its random numbers. Without one, the name does. With an empty one, its emitters draw what "
                   "they would in this file.")
                  .optional(),
              flag("enabled", true, "Off, it is kept in the file but plays nothing."),
              text(PropertyKind::File, "file", "", "The effect, relative to this file.").required(),
              vec3("position", {0, 0, 0}, "Its place within the effect, or from the particle that plays it.").unit("m"),
              angles("rotation", "About X, then Y, then Z."),
              vec3("scale", {1, 1, 1}, "Multiplies all its lengths. One number scales each axis alike.")
                  .limits(-1e6, 1e6)
                  .slider(0, 4),
              delay("How long it waits. It may follow a parameter, and a range is drawn for each run."),
              number("timeScale", 1, "How fast it plays.").fixed().limits(0.01, 100).slider(0.1, 4),
              hueShift("Added to the linked effect's own hue shift."),
              bindings("parameters",
                       "Values for the linked file's parameters, by name. They may read this file's "
                       "parameters and named values, and a range is drawn for each run."),
          },
      .check = checkLink};
}

void declareVariables(Catalog& catalog, std::string_view type, const PropertyDecl& value) {
  BlockDecl parameter{.family = Family::Parameter,
                      .type = std::string(type),
                      .help = "A value that the game sets for each instance.",
                      .properties = {value, text(PropertyKind::Text, "help", "", "What it is for.")}};
  parameter.properties[0].fixed();
  if (value.type == ValueType::Float) {
    parameter.properties.push_back(number("min", 0, "The least that it can be set to.").fixed().optional());
    parameter.properties.push_back(number("max", 1, "The most that it can be set to.").fixed().optional());
  }
  catalog.add(std::move(parameter));

  PropertyDecl start = value;
  start.name = "initial";
  start.help = "Its value at birth.";
  catalog.add({.family = Family::Attribute,
               .type = std::string(type),
               .help = "A value of your own that each particle carries. Formulas read it and `set` modules change it.",
               .properties = {start}});
}

std::optional<ValidationError> checkGradientParameter(const BlockView& parameter) {
  const auto isPlain = [](const Key& key) {
    return std::holds_alternative<Constant>(key.y.form) && key.ease == Ease::Linear;
  };
  const Value& value = parameter.value("default");
  const auto* curve = std::get_if<Curve>(&value.form);
  if (curve ? curve->keys.size() <= kMaxGradientKeys && std::ranges::all_of(curve->keys, isPlain)
            : isPlain({.y = value}))
    return std::nullopt;
  return ValidationError{
      "default", "expected a gradient of up to " + std::to_string(kMaxGradientKeys) + " plain colours, with no easing"};
}

std::optional<ValidationError> checkTextureParameter(const BlockView& parameter) {
  if (!parameter.text("default").empty()) return std::nullopt;
  return ValidationError{"default", "expected a texture's path, or builtin:NAME"};
}

void declareLookParameters(Catalog& catalog, std::string_view help) {
  const PropertyDecl purpose = text(PropertyKind::Text, "help", "", "What it is for.");
  PropertyDecl gradient = color("default", {}, help);
  gradient.defaultValue = Value{Curve{
      .keys = {{0, {Constant{{0, 0, 0, 1}, 4, true}}}, {1, {Constant{{1, 1, 1, 1}, 4, true}}}}, .gradient = true}};
  catalog.add({.family = Family::Parameter,
               .type = "gradient",
               .help = "Up to 8 colours that the game sets for each instance: a colour over life, or a gradient map.",
               .properties = {gradient, purpose},
               .check = checkGradientParameter});
  catalog.add({.family = Family::Parameter,
               .type = "texture",
               .help = "A texture that the game sets for each instance.",
               .properties = {text(PropertyKind::Texture, "default", "builtin:dot", help), purpose},
               .check = checkTextureParameter});
}

}  // namespace

void declareSettings(Catalog& catalog) {
  for (const auto declaration : {effect, emitter, initial, event, link}) catalog.add(declaration());
  constexpr std::string_view kHelp = "Its value until the game sets it.";
  declareVariables(catalog, "float", number("default", 0, kHelp));
  declareVariables(catalog, "vec3", vec3("default", {0, 0, 0}, kHelp));
  declareVariables(catalog, "color", color("default", {1, 1, 1, 1}, kHelp));
  catalog.add(
      {.family = Family::Parameter,
       .type = "point",
       .help = "A place in the world that the game sets for each instance. Values read it within the effect, "
               "as they read `position`.",
       .properties = {
           vec3("default", {0, 0, 0}, "Where it is until the game sets it: in the world, with Y up.").fixed().unit("m"),
           text(PropertyKind::Text, "help", "", "What it is for.")}});
  declareLookParameters(catalog, kHelp);
}

}  // namespace motes
