// From a reaction in the grid kGrid to particles and signals, as in src/world/grid/grids.cpp.

struct Reaction {
  uvec2 id;
  vec3 face;  // In the effect.
};

Reaction reactionAt(uint tick, ivec3 cell, int axis) {
  // The key is no constant, because Mesa 22 folds umulExtended of two constants wrongly.
  uvec2 key = WIDE(memory, kGrid.clock + 2u);
  uvec2 id = combine(combine(combine(key, uvec2(tick, 0)), uvec2(indexOfCell(kGrid, cell), 0)), uvec2(axis, 0));
  vec3 face = vec3(cell) + 0.5 + 0.5 * vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
  return Reaction(id, cornerOf(kGrid) + face * cellSizeOf(kGrid));
}

Motion motionOf(Reaction reaction, bool isLocal) {
  return Motion(isLocal ? reaction.face : uTo.position.xyz + axesOf(uTo) * reaction.face, vec3(0), vec3(0));
}

void signalReaction(uint raiser, Reaction reaction) {
  if (uRaisesSignals) signal(GRID_AS_EMITTER, raiser, reaction.id, uvec2(0), motionOf(reaction, false), 0.0);
}

void spawnByReaction(Queue queue, uint count, bool isLocal, Reaction reaction) {
  enqueue(queue, Children(reaction.id, count, 0.0, motionOf(reaction, isLocal), vec4(1), 1.0, 0.0, uvec2(0)));
}
