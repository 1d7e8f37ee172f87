// A small game that plays an effect wherever you click: motes-game effects/fireworks.json
#include <GLFW/glfw3.h>
#include <motes/gl.h>
#include <motes/motes.h>

#include <cmath>
#include <cstdio>
#include <numbers>
#include <string>

namespace {

constexpr float kFieldOfView = 45;

int fail(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  return 1;
}

/// The camera looks straight along -Z from `eye`, and effects play in the plane z = 0.
motes::Vec3 underCursor(GLFWwindow* window, motes::Vec3 eye) {
  double x = 0, y = 0;
  int width = 0, height = 0;
  glfwGetCursorPos(window, &x, &y);
  glfwGetWindowSize(window, &width, &height);
  const double metresInPixel = 2 * eye.z * std::tan(kFieldOfView * std::numbers::pi / 360) / height;
  return {eye.x + static_cast<float>((x - width / 2.0) * metresInPixel),
          eye.y - static_cast<float>((y - height / 2.0) * metresInPixel), 0};
}

void play(GLFWwindow* window, const motes::Effect& effect) {
  motes::World world({.threads = 0});
  motes::gl::Renderer renderer(glfwGetProcAddress);
  glClearColor(0.07F, 0.086F, 0.133F, 1);
  renderer.prepare(effect);
  for (const motes::Diagnostic& problem : renderer.diagnostics()) fail(problem.message());

  // With the file's seed, the first one is just what the editor showed.
  world.play(effect, {.seed = effect.seed()});
  float distance = 32;
  bool wasPressed = false;
  double lastTime = glfwGetTime();
  while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
    glfwPollEvents();
    const double now = glfwGetTime(), seconds = now - lastTime;
    lastTime = now;

    const int zoom = glfwGetKey(window, GLFW_KEY_DOWN) - glfwGetKey(window, GLFW_KEY_UP);
    distance *= static_cast<float>(std::exp(zoom * seconds));
    const motes::Vec3 eye{0, distance / 3, distance};
    const bool isPressed = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
    if (isPressed && !wasPressed) world.play(effect, {.position = underCursor(window, eye)});
    wasPressed = isPressed;
    world.update(seconds);

    int width = 0, height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    const float aspect = static_cast<float>(width) / static_cast<float>(height);
    const auto camera = motes::Camera::perspective({.eye = eye, .target = {0, eye.y, 0}}, kFieldOfView, aspect);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    // A real game draws its opaque scene here.
    renderer.draw(world, camera);
    glfwSwapBuffers(window);

    const std::string title = std::to_string(world.particleCount()) + " particles. Click to play, Up and Down to zoom";
    glfwSetWindowTitle(window, title.c_str());
  }
}

}  // namespace

int main(int argc, char** argv) {
  const auto effect = motes::loadEffect(argc > 1 ? argv[1] : "effects/fireworks.json");
  if (!effect) return fail(effect.error().message());
  for (const motes::Diagnostic& warning : effect->warnings()) fail(warning.message());

  glfwSetErrorCallback([](int, const char* message) { fail(message); });
  if (!glfwInit()) return 1;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(1280, 720, "Motes", nullptr, nullptr);
  if (window) {
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    // A click that is over within one slow frame still counts.
    glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
    play(window, *effect);
  }
  glfwTerminate();
  return window ? 0 : 1;
}
