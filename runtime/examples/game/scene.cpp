#include "scene.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <string>

// In place of a loader such as glad.
#define LOAD_GL(name, type) static const auto name = reinterpret_cast<type>(glfwGetProcAddress(#name))

namespace {

constexpr const char* kVertexShader = R"(#version 330 core
uniform mat4 model, viewProjection;
out vec3 position;
void main() {
  // Each instance is one face of a cube.
  vec3 corner = vec3(gl_VertexID % 2, gl_VertexID / 2, gl_InstanceID % 2) - 0.5;
  for (int turn = 0; turn < gl_InstanceID / 2; ++turn) corner = corner.yzx;
  position = (model * vec4(corner, 1)).xyz;
  gl_Position = viewProjection * vec4(position, 1);
})";

constexpr const char* kFragmentShader = R"(#version 330 core
uniform vec4 color, eye, fogColor, fogRange, lightPlaces[8], lightColors[8];
in vec3 position;
out vec4 pixel;
void main() {
  vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
  vec3 light = vec3(0.15, 0.17, 0.22) + 0.35 * max(dot(normal, normalize(vec3(0.45, 0.8, 0.4))), 0);
  for (int i = 0; i < 8; ++i) {
    vec3 way = lightPlaces[i].xyz - position;
    float share = max(1 - length(way) / max(lightPlaces[i].w, 0.001), 0);
    light += lightColors[i].rgb * share * share * max(dot(normal, normalize(way)), 0);
  }
  float haze = clamp((distance(position, eye.xyz) - fogRange.x) / (fogRange.y - fogRange.x), 0, 1);
  pixel = vec4(pow(mix(color.rgb * light, fogColor.rgb, haze), vec3(1 / 2.2)), 1);
})";

}  // namespace

Scene::Scene() {
  LOAD_GL(glCreateProgram, PFNGLCREATEPROGRAMPROC);
  LOAD_GL(glCreateShader, PFNGLCREATESHADERPROC);
  LOAD_GL(glShaderSource, PFNGLSHADERSOURCEPROC);
  LOAD_GL(glCompileShader, PFNGLCOMPILESHADERPROC);
  LOAD_GL(glAttachShader, PFNGLATTACHSHADERPROC);
  LOAD_GL(glLinkProgram, PFNGLLINKPROGRAMPROC);
  LOAD_GL(glGenVertexArrays, PFNGLGENVERTEXARRAYSPROC);
  program_ = glCreateProgram();
  for (const auto& [stage, source] :
       {std::pair{GL_VERTEX_SHADER, kVertexShader}, {GL_FRAGMENT_SHADER, kFragmentShader}}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program_, shader);
  }
  glLinkProgram(program_);
  glGenVertexArrays(1, &vertexArray_);
}

void Scene::draw(const Level& level, const motes::Camera& camera, std::span<const motes::Light> lights,
                 const motes::gl::Fog& fog) const {
  LOAD_GL(glUseProgram, PFNGLUSEPROGRAMPROC);
  LOAD_GL(glBindVertexArray, PFNGLBINDVERTEXARRAYPROC);
  LOAD_GL(glGetUniformLocation, PFNGLGETUNIFORMLOCATIONPROC);
  LOAD_GL(glUniform4fv, PFNGLUNIFORM4FVPROC);
  LOAD_GL(glUniformMatrix4fv, PFNGLUNIFORMMATRIX4FVPROC);
  LOAD_GL(glDrawArraysInstanced, PFNGLDRAWARRAYSINSTANCEDPROC);
  const auto set = [&](const std::string& name, glm::vec4 value) {
    glUniform4fv(glGetUniformLocation(program_, name.c_str()), 1, glm::value_ptr(value));
  };
  const auto setMatrix = [&](const char* name, const glm::mat4& value) {
    glUniformMatrix4fv(glGetUniformLocation(program_, name), 1, GL_FALSE, glm::value_ptr(value));
  };

  const glm::vec4 sky = glm::pow(toGlm(fog.color), glm::vec4(1 / 2.2F));
  glClearColor(sky.r, sky.g, sky.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glUseProgram(program_);
  glBindVertexArray(vertexArray_);
  setMatrix("viewProjection", glm::make_mat4(camera.projection.data()) * glm::make_mat4(camera.view.data()));
  set("eye", {toGlm(camera.position()), 1});
  set("fogColor", toGlm(fog.color));
  set("fogRange", {fog.start, fog.end, 0, 0});
  for (std::size_t i = 0; i < 8; ++i) {
    const motes::Light light = i < lights.size() ? lights[i] : motes::Light{};
    set("lightPlaces[" + std::to_string(i) + "]", {toGlm(light.position), light.radius});
    set("lightColors[" + std::to_string(i) + "]", toGlm(light.color) * light.color.a);
  }
  for (const Box& box : level.boxes) {
    setMatrix("model",
              motes::toGlm({motes::fromGlm(box.centre), motes::fromGlm(box.rotation), motes::fromGlm(box.size)}));
    set("color", {box.color, 1});
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 6);
  }
}
