// Godot scenes from a few lines of properties.
#pragma once

#include "import/support.h"

namespace motes::test {

inline const std::string kScene = "[gd_scene format=3]\n";
/// One particle at the start, which lives 2 s.
inline const std::string kOne = "amount = 1\nlifetime = 2.0\none_shot = true\n";
inline const std::string kThousand = "amount = 1000\nlifetime = 2.0\nexplosiveness = 1.0\n";
inline const std::string kWeightless = "gravity = Vector3(0, 0, 0)\n";
inline const std::string kPlanar = kWeightless + "particle_flag_disable_z = true\nspread = 0.0\n";

inline std::string resource(const std::string& type, const std::string& id, const std::string& properties) {
  return "[sub_resource type=\"" + type + "\" id=\"" + id + "\"]\n" + properties + '\n';
}
inline std::string node(const std::string& name, const std::string& type, const std::string& parent,
                        const std::string& properties) {
  return "[node name=\"" + name + "\" type=\"" + type + (parent.empty() ? "" : "\" parent=\"" + parent) + "\"]\n" +
         properties + '\n';
}
inline std::string both(const std::string& family, double value) {
  return family + "_min = " + std::to_string(value) + '\n' + family + "_max = " + std::to_string(value) + '\n';
}
inline std::string cpu2d(const std::string& properties, const std::string& resources = "") {
  return kScene + resources +
         node("Dust", "CPUParticles2D", "", "gravity = Vector2(0, 0)\nspread = 0.0\n" + properties);
}
inline std::string gpu(const std::string& dimensions, const std::string& properties, const std::string& process,
                       const std::string& resources = "") {
  return kScene + resources + resource("ParticleProcessMaterial", "p", process) +
         node("Dust", "GPUParticles" + dimensions, "", "process_material = SubResource(\"p\")\n" + properties);
}

/// From 0 to 1 with level ends, as "ease"; and straight, as "rise", with a texture of that as "riseTexture".
inline const std::string kCurves =
    resource("Curve", "ease", "_data = [Vector2(0, 0), 0.0, 0.0, 0, 0, Vector2(1, 1), 0.0, 0.0, 0, 0]") +
    resource("Curve", "rise", "_data = [Vector2(0, 0), 0.0, 1.0, 0, 1, Vector2(1, 1), 1.0, 0.0, 1, 0]") +
    resource("CurveTexture", "riseTexture", "curve = SubResource(\"rise\")");

/// A curve from one height to another, with a texture of it as NAMETexture.
inline std::string straightCurve(const std::string& name, double from, double to) {
  const std::string slope = std::to_string(to - from);
  return resource("Curve", name,
                  "_data = [Vector2(0, " + std::to_string(from) + "), 0.0, " + slope + ", 0, 0, Vector2(1, " +
                      std::to_string(to) + "), " + slope + ", 0.0, 0, 0]") +
         resource("CurveTexture", name + "Texture", "curve = SubResource(\"" + name + "\")");
}
inline std::string uses(const std::string& key, const std::string& id) {
  return key + " = SubResource(\"" + id + "\")\n";
}

using Godot = Import;

}  // namespace motes::test
