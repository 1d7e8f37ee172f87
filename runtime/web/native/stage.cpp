// The exports behind page/stage.ts: the editor's stage, so that a shared page shows what the editor showed.
#include "bridge.h"
#include "stage/view.h"
#include "webgl.h"

namespace motes::web {

MOTES_EXPORT stage::View* stageCreate() { return new stage::View(findWebGlFunction, fetchedFiles(FileUse::Drawing)); }
MOTES_EXPORT void stageDispose(const stage::View* view) { delete view; }

MOTES_EXPORT void stageDraw(stage::View* view, const DrawList* list, stage::Backdrop backdrop, bool ground,
                            float height) {
  view->draw(*list, {.backdrop = backdrop, .ground = ground, .groundHeight = height});
}

}  // namespace motes::web
