// A shooting range. Click to fire, 1 to 7 choose the spell, and Up and Down zoom. Save an effect, and it changes here.
//
//     motes-game [EFFECT.json] [--picture PICTURE.ppm]
//
// EFFECT is the seventh spell. With a picture's name it plays by itself for a moment, saves what it shows, and ends.
#include <GLFW/glfw3.h>

#include <cmath>
#include <cstdio>
#include <fstream>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>
#include <utility>

#include "range.h"
#include "scene.h"

namespace {

struct Arguments {
  std::string effect, picture;
};

void print(std::span<const motes::Diagnostic> problems) {
  for (const motes::Diagnostic& problem : problems) std::fprintf(stderr, "%s\n", problem.message().c_str());
}

/// What the cursor points at, or a place in the air.
glm::vec3 underCursor(GLFWwindow* window, const motes::Camera& camera, const Level& level) {
  double x = 0, y = 0;
  int width = 0, height = 0;
  glfwGetCursorPos(window, &x, &y);
  glfwGetWindowSize(window, &width, &height);
  const glm::vec3 eye = toGlm(camera.position());
  const glm::vec3 ahead = glm::unProject(glm::vec3(x, height - y, 0.9), glm::make_mat4(camera.view.data()),
                                         glm::make_mat4(camera.projection.data()), glm::vec4(0, 0, width, height));
  const glm::vec3 end = eye + glm::normalize(ahead - eye) * (glm::length(eye) + 16);
  return glm::mix(eye, end, level.cast(eye, end, kGun).fraction);
}

void playByItself(Range& range) {
  const auto shoot = [&](Spell spell, glm::vec3 point, int frames) {
    range.aimAt(point);
    range.fire(spell);
    for (int frame = 0; frame < frames; ++frame) range.update(1.F / 60);
  };
  const glm::vec3 target = range.level.boxes[kTarget].centre;
  shoot(Spell::Bullet, target, 160);
  shoot(Spell::IceLance, {1, 0, -7}, 25);
  shoot(Spell::Bolt, {0, 3.5F, -12}, 20);
  shoot(Spell::FireLance, target, 45);
  shoot(Spell::Bullet, {-3, 1.8F, -4.75F}, 8);
  shoot(Spell::Bolt, {-5, 1, -4.75F}, 10);
  shoot(Spell::Bullet, {-2.2F, 1.2F, -4.75F}, 2);
}

void savePicture(const std::string& path, int width, int height) {
  std::ofstream file(path, std::ios::binary);
  file << "P6 " << width << ' ' << height << " 255\n";
  std::string row(static_cast<std::size_t>(width) * 3, 0);
  for (int y = height - 1; y >= 0; --y) {
    glReadPixels(0, y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, row.data());
    file << row;
  }
  if (!file.flush()) throw std::runtime_error(path + ": can't be written");
}

void play(GLFWwindow* window, const Arguments& arguments) {
  const bool hasOwn = !arguments.effect.empty(), takesPicture = !arguments.picture.empty();
  Range range(hasOwn ? arguments.effect : EFFECTS_FOLDER "/confetti.json");
  const Scene scene;
  motes::gl::Renderer renderer(glfwGetProcAddress);
  motes::gl::DrawOptions options{.fog = {.color = {0.05F, 0.065F, 0.09F}, .start = 8, .end = 50, .isRadial = true}};
  for (const auto& [name, effect] : range.effects) {
    print(effect.warnings());
    renderer.prepare(effect, options);
    print(renderer.diagnostics());
  }
  // With the file's seed, the first one is just what the editor showed.
  if (const motes::Effect& own = range.effects["own"]; hasOwn)
    range.world.play(own, {.position = {0, 0, -3}, .seed = own.seed()});
  if (takesPicture) playByItself(range);

  Spell spell = hasOwn ? Spell::Own : Spell::Bullet;
  float zoom = hasOwn ? 4 : 1;
  bool wasPressed = false;
  motes::DrawList list;
  for (double then = glfwGetTime(); !glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE);) {
    glfwPollEvents();
    const double now = glfwGetTime();
    const auto seconds = static_cast<float>(takesPicture ? 0 : now - std::exchange(then, now));
    int width = 0, height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    if (width == 0 || height == 0) continue;

    zoom *= std::exp(static_cast<float>(glfwGetKey(window, GLFW_KEY_DOWN) - glfwGetKey(window, GLFW_KEY_UP)) * seconds);
    const motes::Vec3 eye{0, 2.6F * zoom, 5.5F * zoom};
    const auto camera = motes::Camera::perspective({.eye = eye, .target = {0, 1.8F * zoom, -5}}, 45,
                                                   static_cast<float>(width) / static_cast<float>(height));
    options.fog.start = eye.z + 3;
    options.fog.end = eye.z + 45;

    for (int key = 0; key <= static_cast<int>(Spell::Own); ++key) {
      if (glfwGetKey(window, GLFW_KEY_1 + key)) spell = static_cast<Spell>(key);
    }
    if (!takesPicture) range.aimAt(underCursor(window, camera, range.level));
    const bool isPressed = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
    if (isPressed && !wasPressed) range.fire(spell);
    wasPressed = isPressed;

    print(range.watcher.update(range.world, renderer).diagnostics);
    range.world.setViewers({&eye, 1});
    range.update(seconds);

    range.world.extract(camera, list);
    glViewport(0, 0, width, height);
    scene.draw(range.level, camera, list.lights(), options.fog);
    renderer.draw(list, options);
    if (takesPicture) {
      std::printf("Score %d\n", range.score);
      return savePicture(arguments.picture, width, height);
    }
    glfwSwapBuffers(window);
    const std::string title = "Score " + std::to_string(range.score) + ". Click fires, 1 to 7 choose, Up and Down zoom";
    glfwSetWindowTitle(window, title.c_str());
  }
}

Arguments readArguments(int count, char** words) {
  Arguments arguments;
  for (int i = 1; i < count; ++i) {
    if (words[i] == std::string_view("--picture") && i + 1 < count) {
      arguments.picture = words[++i];
    } else if (words[i][0] != '-' && arguments.effect.empty()) {
      arguments.effect = words[i];
    } else {
      throw std::runtime_error("usage: motes-game [EFFECT.json] [--picture PICTURE.ppm]");
    }
  }
  return arguments;
}

GLFWwindow* openWindow() {
  glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "%s\n", message); });
  if (!glfwInit()) throw std::runtime_error("there is no display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_SAMPLES, 4);
  GLFWwindow* window = glfwCreateWindow(1280, 720, "Motes", nullptr, nullptr);
  if (!window) throw std::runtime_error("there is no window with OpenGL 3.3");
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  // A click or a key that is over within one slow frame still counts.
  glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
  glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
  return window;
}

}  // namespace

int main(int argc, char** argv) {
  int status = 0;
  try {
    const Arguments arguments = readArguments(argc, argv);
    play(openWindow(), arguments);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    status = 1;
  }
  glfwTerminate();
  return status;
}
