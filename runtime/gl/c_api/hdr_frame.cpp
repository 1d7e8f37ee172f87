#include "c_api/bridge.h"
#include "gl/c_api/options.h"

using namespace motes;
using namespace motes::c_api;

struct MotesGlHdrFrame {
  gl::HdrFrame frame;
};

MotesGlHdrFrame* motes_gl_hdr_frame_create(MotesGlLoader loader) {
  return loader ? guarded([&] { return new MotesGlHdrFrame{gl::HdrFrame(loader)}; }) : nullptr;
}

void motes_gl_hdr_frame_free(MotesGlHdrFrame* frame) { delete frame; }

bool motes_gl_hdr_frame_begin(MotesGlHdrFrame* frame, MotesColor background, const MotesCamera* camera, int32_t target,
                              int32_t samples) {
  const std::optional<Camera> view = cameraOf(camera);
  const auto begin = [&] {
    return frame->frame.begin(fromC(background), *view, static_cast<gl::Target>(target), samples);
  };
  return view && isUpTo(target, MOTES_GL_TARGET_LINEAR) && guarded(begin, frame);
}

MotesGlDrawOptions motes_gl_hdr_frame_capture_scene(MotesGlHdrFrame* frame) {
  return drawOptionsToC(guarded([&] { return frame->frame.captureScene(); }, frame));
}

bool motes_gl_hdr_frame_end(MotesGlHdrFrame* frame, const MotesGlPostOptions* options) {
  return completes([&] { frame->frame.end(postOptionsOf(options)); }, frame);
}
