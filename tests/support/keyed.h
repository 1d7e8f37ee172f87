// One effect with all of keyed motion, for tests of what must hold for any effect.
#pragma once

#include "support/playing.h"

namespace motes::test {

/// Unevenly timed hosts that are moved and turned by curves, each with sparks that keep the pose they were born in.
inline const std::string kKeyed = emitters(
    {R"("wholeSteps": true, "spawners": [{"type": "sequence", "interval": {"min": 0.05, "max": 0.2}, "count": 12}],
        "shape": {"type": "spokes", "axis": "z", "count": 5, "order": "forward"},
        "initial": {"lifetime": 0.93, "size": 0.5, "align": "up", "orientationOrder": "zxy", "orientation": [10, 20, 30]},
        "modules": [{"type": "move", "offset": {"curve": [[0, [0, 0, 0], "cubic", 3, 0], [1, [0, 1, 0]]]}},
                    {"type": "turn", "angle": {"curve": [[0, 0], [1, 200]]}, "axis": [0, 0, 1]},
                    {"type": "killWhen", "condition": {"expr": "age > 0.71"}}],
        "events": [{"on": "birth", "play": "b", "attach": true, "parentPosition": "spawn", "parentRotation": "spawn",
                    "parentScale": "spawn"}],
        "renderers": [{"type": "mesh", "facing": "axis", "orient": "world", "lighting": 0}])",
     R"("space": "local", "spawners": [{"type": "sequence", "interval": 0.11}],
        "shape": {"type": "polar", "radius": 0.3, "turn": {"min": 0, "max": 360}},
        "initial": {"lifetime": 0.41, "size": 0.3, "align": "face", "velocity": [0, 0, 1]},
        "renderers": [{"type": "sprite", "orient": "world", "sides": [1, 2], "blend": "additive"}])"});

}  // namespace motes::test
