// What the passes over a whole frame share. They go by gl_FragCoord, which glClipControl doesn't turn over.

uniform vec2 uCorner;  // Of the viewport.

ivec2 pixelInFrame() { return ivec2(gl_FragCoord.xy - uCorner); }

// Leaves all but the brightest colours alone. Each channel rolls off by itself, so orange heats through yellow, and
// a little spills into the others, so that even a pure colour ends in white.
vec3 toneMap(vec3 color) {
  const float kShoulder = 0.7, kRoom = 1.0 - kShoulder;
  color += 0.035 * max(max(color.r, max(color.g, color.b)) - 1.0, 0.0);
  vec3 over = max(color - kShoulder, 0.0);
  return min(color, kShoulder) + kRoom * (1.0 - exp(-over / kRoom));
}

// For a frame of particles over a copy of the game's scene, whose alpha is how much of that they hide.
uniform sampler2D uScene;
uniform vec3 uFogColor;  // Black for none.

// The light in a pixel that is the game's own, and so must neither bloom nor be tone mapped. What fog has laid on a
// particle counts too, or a particle that is lost in the fog would show against it.
vec3 lightOfScene(vec4 frame, vec3 scene) {
  return min(frame.rgb, mix(scene, min(scene, uFogColor), saturate(frame.a)));
}
