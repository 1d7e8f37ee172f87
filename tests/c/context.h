// An OpenGL context with no display.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include "check.h"

enum { SIDE = 64 };

/// It draws into a framebuffer of SIDE by SIDE pixels.
static inline void open_context(void) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  CHECK(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  CHECK(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
  GLuint framebuffer = 0, color = 0;
  glGenRenderbuffers(1, &color);
  glBindRenderbuffer(GL_RENDERBUFFER, color);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
  glViewport(0, 0, SIDE, SIDE);
}

/// Gives the middle pixel as 0xRRGGBB, and clears the framebuffer to black.
static inline uint32_t take_pixel(void) {
  uint8_t pixel[4];
  glReadPixels(SIDE / 2, SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
  glClear(GL_COLOR_BUFFER_BIT);
  CHECK(glGetError() == GL_NO_ERROR);
  return (uint32_t)pixel[0] << 16U | (uint32_t)pixel[1] << 8U | pixel[2];
}
