// One Effekseer node as it becomes an emitter. Each file of this folder converts one side of it.
#pragma once

#include <limits>
#include <map>
#include <optional>

#include "import/core/conversion.h"
#include "import/effekseer/project.h"

namespace motes::foreign::effekseer {

/// Frames a second. Speeds in a file are for each frame.
inline constexpr double kRate = 60;
inline constexpr double kNever = std::numeric_limits<double>::infinity();

/// The numbers are the file's.
enum class Drawing : std::uint8_t { None = 0, Sprite = 2, Ribbon = 3, Ring = 4, Model = 5, Track = 6 };
enum class Billboard : std::uint8_t { Screen, UprightAxis, Fixed, RolledScreen, Directional };
/// How a child takes one part of its parent's transform, or its colour.
enum class Bind : std::uint8_t { None, AtBirth, Live, Root };

/// What one import's nodes share.
struct Source {
  const Project& project;
  Conversion& conversion;
  std::map<std::string, std::optional<Texture>> textures{};  ///< By path. None for one that can't be read.
  struct Mesh {
    std::string asset;  ///< Empty for one that can't be read.
    std::size_t vertices = 0;
  };
  std::map<std::string, Mesh> meshes{};  ///< By where they come from and how they are used.
};

/// What curves run along.
struct Timeline {
  Over over = Over::Life;
  double lifeFrames = 100;   ///< On average.
  double lastFrame = 100;    ///< The latest at which a curve can be read.
  bool hasFixedLife = true;  ///< Whether `lifeFrames` holds for every particle.

  /// A key's x, for a share of the life.
  [[nodiscard]] double at(double share) const { return over == Over::Life ? share : share * lifeFrames / kRate; }
  /// What a curve by frames runs over.
  [[nodiscard]] Over clock() const { return over == Over::Time ? Over::Time : Over::Age; }
};

/// What a node's transform and colour may hold, with all that it has inherited.
struct Traits {
  bool isTurned = false, isScaled = false, isTinted = false;
  bool isSkewed = false;                             ///< Its scale may be uneven or negative.
  bool moves = false, turns = false, grows = false;  ///< Over time.
};

struct Node {
  Source& source;
  Element settings;
  EmitterDraft draft;
  const Node* parent;             ///< Null for a child of the root.
  std::vector<Element> children;  ///< Those that show or sound, or that have such descendants.

  Timeline timeline{};
  bool isMortal = true;   ///< Whether its particles can end before the effect does.
  double soonestEnd = 0;  ///< In frames of age, unless all of its children are gone before.
  bool waitsForChildren = false;
  Traits inherited{}, own{};
  bool mayMirror = false;  ///< Whether its own scale can be negative.

  Element operator[](std::string_view path) const { return settings[path]; }
  [[nodiscard]] Drawing drawing() const;
  [[nodiscard]] bool isDrawn() const;
  [[nodiscard]] Billboard billboard() const;
  /// Whether any child takes a part from it. `part` is the path of a Bind.
  [[nodiscard]] bool handsOn(std::string_view part) const;
};

inline constexpr std::string_view kBindPosition = "CommonValues/LocationEffectType",
                                  kBindRotation = "CommonValues/RotationEffectType",
                                  kBindScale = "CommonValues/ScaleEffectType",
                                  kBindColor = "RendererCommonValues/ColorInheritType";
Bind bindOf(Element node, std::string_view part);
/// The children that Effekseer plays: it drops a branch that neither shows nor sounds.
std::vector<Element> playedChildren(Element node);

void convert(std::string_view bytes, Conversion& conversion);

// generation.cpp
/// Also sets the node's timeline, so it comes first.
void addRemoval(Node& node);
void addSpawners(const Node& node);
/// In frames of the parent's age.
double latestBirth(Element node);
/// What a parent's event is `on`, to start this node's runs.
std::string startingEvent(Element node);
void addSound(const Node& node);

// transform.cpp
void addTransform(Node& node);
// fields.cpp
void addForceFields(const Node& node);
void addBoundaries(const Node& node);
// geometry.cpp
/// The particle's colour and fades, and its renderer.
void addAppearance(Node& node);

}  // namespace motes::foreign::effekseer
