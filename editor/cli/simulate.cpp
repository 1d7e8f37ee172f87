#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "authoring/text.h"
#include "cli/playback.h"

namespace motes::cli {
namespace {

/// The shortest text that reads back as the same float.
std::string floatText(float number) {
  if (!std::isfinite(number)) return "null";
  char digits[32];
  return {digits, std::to_chars(digits, std::end(digits), number).ptr};
}

std::string listText(std::initializer_list<float> parts) {
  std::string text;
  for (const float part : parts) text.append(text.empty() ? "[" : ", ").append(floatText(part));
  return text + ']';
}

// Not a Json tree, which for a million particles would take gigabytes.
std::string particleText(const Particle& p) {
  return R"({"id": )" + std::to_string(p.id) + R"(, "age": )" + floatText(p.age) + R"(, "lifetime": )" +
         floatText(p.lifetime) + R"(, "position": )" + listText({p.position.x, p.position.y, p.position.z}) +
         R"(, "velocity": )" + listText({p.velocity.x, p.velocity.y, p.velocity.z}) + R"(, "size": )" +
         floatText(p.size) + R"(, "color": )" + listText({p.color.r, p.color.g, p.color.b, p.color.a}) + '}';
}

void printParticles(Playback& playback, int emitter, std::string_view separator) {
  std::vector<Particle> particles;
  playback.world().readParticles(playback.instance(), emitter, particles);
  std::ranges::sort(particles, {}, &Particle::id);
  for (const Particle& particle : particles) {
    if (&particle != particles.data()) print(separator);
    print("\n    " + particleText(particle));
  }
}

std::string hashText(Playback& playback) {
  char digits[16];
  const std::string text(digits,
                         std::to_chars(digits, std::end(digits), playback.world().hash(playback.instance()), 16).ptr);
  return std::string(16 - text.size(), '0') + text;
}

std::vector<std::size_t> cellCounts(Playback& playback, int grid) {
  std::vector<std::size_t> counts;
  playback.world().countCells(playback.instance(), grid, counts);
  return counts;
}

/// Prints `"sand": [[x, y, z], ...]` for each material that has a cell.
void printCells(Playback& playback, int grid, const GridInfo& info, std::string_view separator) {
  const auto [width, height, depth] = info.size;
  std::vector<CellMaterial> cells;
  playback.world().readCells(playback.instance(), grid, {}, {width - 1, height - 1, depth - 1}, cells);
  std::string_view before;
  for (std::size_t material = 1; material < info.materials.size(); ++material) {
    bool isFirst = true;
    for (int i = 0; i < std::ssize(cells); ++i) {
      if (static_cast<std::size_t>(cells[i]) != material) continue;
      if (isFirst) print(std::string(before) + "\n    " + printJson(info.materials[material]) + ": [");
      print((isFirst ? "[" : ", [") + std::to_string(i % width) + ", " + std::to_string(i / width % height) + ", " +
            std::to_string(i / width / height) + ']');
      isFirst = false;
      before = separator;
    }
    if (!isFirst) print("]");
  }
}

void printGridsAsJson(Playback& playback, const Effect& effect, bool withCells) {
  for (int grid = 0; const GridInfo& info : effect.grids()) {
    print((grid > 0 ? ",\n  " : "\n  ") + (R"({"name": )" + printJson(info.name)) + R"(, "counts": {)");
    const std::vector<std::size_t> counts = cellCounts(playback, grid);
    for (std::size_t i = 1; i < counts.size(); ++i) {
      print((i > 1 ? ", " : "") + printJson(info.materials[i]) + ": " + std::to_string(counts[i]));
    }
    if (withCells) {
      print(R"(}, "cells": {)");
      printCells(playback, grid, info, ",");
    }
    print("}}");
    ++grid;
  }
}

void printGridsAsText(Playback& playback, const Effect& effect, bool withCells) {
  for (int grid = 0; const GridInfo& info : effect.grids()) {
    const std::vector<std::size_t> counts = cellCounts(playback, grid);
    std::string text;
    for (std::size_t i = 1; i < counts.size(); ++i) {
      if (counts[i] > 0) text += (text.empty() ? "" : ", ") + std::to_string(counts[i]) + ' ' + info.materials[i];
    }
    print("  " + info.name + ": " + (text.empty() ? "no cells" : text));
    if (withCells) printCells(playback, grid, info, "");
    print("\n");
    ++grid;
  }
}

void printAsJson(Playback& playback, const Effect& effect, double time, bool withParticles) {
  print(R"({"time": )" + numberText(time) + R"(, "hash": ")" + hashText(playback) + "\",\n \"emitters\": [");
  for (int emitter = 0; const std::string& name : effect.emitterNames()) {
    const EmitterStats stats = playback.world().stats(playback.instance(), emitter);
    print(emitter > 0 ? ",\n  " : "\n  ");
    print(R"({"name": )" + printJson(name) + R"(, "alive": )" + std::to_string(stats.alive) + R"(, "spawned": )" +
          std::to_string(stats.spawned) + R"(, "dropped": )" + std::to_string(stats.dropped) + R"(, "nonFinite": )" +
          std::to_string(stats.nonFinite));
    if (withParticles) {
      print(R"(, "particles": [)");
      printParticles(playback, emitter, ",");
      print("]");
    }
    print("}");
    ++emitter;
  }
  print("],\n \"grids\": [");
  printGridsAsJson(playback, effect, withParticles);
  print("]}\n");
}

void printAsText(Playback& playback, const Effect& effect, double time, bool withParticles) {
  print("time " + numberText(time) + " s, hash " + hashText(playback) + '\n');
  for (int emitter = 0; const std::string& name : effect.emitterNames()) {
    const EmitterStats stats = playback.world().stats(playback.instance(), emitter);
    print("  " + name + ": " + std::to_string(stats.alive) + " alive, " + std::to_string(stats.spawned) + " spawned, " +
          std::to_string(stats.dropped) + " dropped");
    if (stats.nonFinite > 0) print(", " + std::to_string(stats.nonFinite) + " died of a state that wasn't finite");
    if (withParticles) printParticles(playback, emitter, "");
    print("\n");
    ++emitter;
  }
  printGridsAsText(playback, effect, withParticles);
}

Exit simulate(const Arguments& arguments) {
  arguments.forbidTogether("deltas", "time");
  arguments.forbidTogether("deltas", "fps");
  if (!arguments.has("deltas")) arguments.require("time");
  const auto deltas = arguments.numbers("deltas", kSeconds);
  const auto stops = arguments.numbers("seek", kSeconds);
  const double time =
      deltas ? std::accumulate(deltas->begin(), deltas->end(), 0.0) : *arguments.number("time", kSeconds);
  const double framesPerSecond = arguments.number("fps", {1e-6, 1e6}).value_or(60);

  const std::optional<Effect> effect = loadAndReport(arguments);
  if (!effect) return Exit::BadInput;
  const Gpu gpu(*effect, arguments);
  Playback playback = play(*effect, arguments, 1, 0, &gpu);
  if (reportProblems(playback)) return Exit::BadInput;
  if (stops) {
    for (const double stop : *stops) playback.world().seek(playback.instance(), stop);
    if (arguments.has("move")) {
      // A seek plays the instance where it stands, so one that moves must travel from the start.
      playback.world().restart(playback.instance());
      playback.advanceTo(time, framesPerSecond);
    } else {
      playback.world().seek(playback.instance(), time);
    }
  } else if (deltas) {
    for (const double delta : *deltas) playback.advance(delta);
  } else {
    playback.advanceTo(time, framesPerSecond);
  }
  playback.world().synchronize();
  (arguments.has("json") ? printAsJson : printAsText)(playback, *effect, time, arguments.has("particles"));
  return Exit::Done;
}

}  // namespace

Command simulateCommand() {
  return {.name = "simulate",
          .summary = "Plays one instance from the origin, and prints its state after the last whole step.",
          .example = "effects/fireworks.json --time 2.5 --json",
          .options = {{"time", "T", "How many seconds to play. Either this or --deltas is required."},
                      {"fps", "N", "Frames a second. The default is 60, and any rate gives the same state."},
                      {"deltas", "A,B,...", "Plays frames of these lengths, in seconds."},
                      {"seek", "A,B,...", "Seeks to each of these times and then to the end, in place of playing."},
                      kSeedOption,
                      kParamOption,
                      kMoveOption,
                      kThreadsOption,
                      kSimdOption,
                      kBackendOption,
                      {"particles", "", "Also prints every particle and cell."},
                      kJsonOption},
          .run = simulate};
}

}  // namespace motes::cli
