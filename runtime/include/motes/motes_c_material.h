// Working a material out on the CPU, for C, by the rules of motes_c.h. Each name is that of motes/material.h. Link
// Motes::c_full.
#pragma once

#include "motes/motes_c.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MotesMaterialEvaluator MotesMaterialEvaluator;

typedef struct MotesPixelInputs {
  MotesVec2 uv;
  MotesColor tint;
  MotesVec3 position, normal, view, right, up;
  float camera_distance, frame, erosion;
  MotesVec2 uv_offset;
  float life, age, custom[4];
  uint64_t reserved[8];
} MotesPixelInputs;

typedef struct MotesPixelOutputs {
  MotesColor color;
  float fade;
  MotesVec3 emission, normal;
  float roughness, occlusion, highlight, six_way;
  MotesVec3 light_positive, light_negative, shift, offset;
  uint64_t reserved[8];
} MotesPixelOutputs;

/// The default, to change what you need in.
MOTES_API MotesPixelInputs motes_pixel_inputs(void);
/// It keeps a copy of the list's material at that index, and decodes its textures through `files`.
MOTES_API MotesMaterialEvaluator* motes_material_evaluator_create(const MotesDrawList* list, size_t material,
                                                                  const MotesFiles* files);
MOTES_API void motes_material_evaluator_free(MotesMaterialEvaluator* evaluator);
/// `stage` is a MOTES_STAGE_*.
MOTES_API bool motes_material_evaluate(MotesMaterialEvaluator* evaluator, const MotesPixelInputs* inputs, int32_t stage,
                                       MotesPixelOutputs* outputs);

#ifdef __cplusplus
}
#endif
