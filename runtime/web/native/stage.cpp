// The exports behind page/stage.ts: the editor's stage, so that a shared page shows what the editor showed.
#include "bridge.h"
#include "stage/view.h"
#include "webgl.h"

namespace motes::web {

MOTES_EXPORT(stageCreate)()->stage::View* { return new stage::View(findWebGlFunction, fetchedFiles(FileUse::Drawing)); }
MOTES_EXPORT(stageDispose)(const stage::View* view)->void { delete view; }

MOTES_EXPORT(stageDraw)(stage::View* view, const DrawList* list, stage::Backdrop backdrop, bool ground, float height)
    ->void {
  view->draw(*list, {.backdrop = backdrop, .ground = ground, .groundHeight = height});
}

}  // namespace motes::web
