#include <algorithm>
#include <cstddef>
#include <cstring>

#include "c_api/bridge.h"
#include "motes/motes_c_material.h"

using namespace motes;
using namespace motes::c_api;

// Each C struct starts with the floats of the C++ one, in their order.
static_assert(offsetof(MotesPixelInputs, custom) == offsetof(PixelInputs, custom));
static_assert(offsetof(MotesPixelInputs, custom) + sizeof(MotesPixelInputs::custom) == sizeof(PixelInputs));
static_assert(offsetof(MotesPixelOutputs, offset) == offsetof(PixelOutputs, offset));
static_assert(offsetof(MotesPixelOutputs, offset) + sizeof(MotesVec3) == sizeof(PixelOutputs));

struct MotesMaterialEvaluator {
  MaterialEvaluator evaluator;
};

namespace {

template <class To, class From>
To sharedFloatsOf(const From& from) {
  To to{};
  std::memcpy(static_cast<void*>(&to), &from, std::min(sizeof to, sizeof from));
  return to;
}

}  // namespace

MotesPixelInputs motes_pixel_inputs() { return sharedFloatsOf<MotesPixelInputs>(PixelInputs{}); }

MotesMaterialEvaluator* motes_material_evaluator_create(const MotesDrawList* list, size_t material,
                                                        const MotesFiles* files) {
  if (!list || material >= list->list.materials().size()) return nullptr;
  const Material& found = *list->list.materials()[material];
  return guarded([&] { return new MotesMaterialEvaluator{MaterialEvaluator(found, readerOf(files))}; });
}

void motes_material_evaluator_free(MotesMaterialEvaluator* evaluator) { delete evaluator; }

bool motes_material_evaluate(MotesMaterialEvaluator* evaluator, const MotesPixelInputs* inputs, int32_t stage,
                             MotesPixelOutputs* outputs) {
  const auto evaluate = [&] {
    *outputs = sharedFloatsOf<MotesPixelOutputs>(
        evaluator->evaluator.evaluate(sharedFloatsOf<PixelInputs>(*inputs), static_cast<MaterialStage>(stage)));
  };
  return isUpTo(stage, MOTES_STAGE_VERTEX) && completes(evaluate, evaluator, inputs, outputs);
}
