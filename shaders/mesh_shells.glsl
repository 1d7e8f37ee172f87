// A see-through mesh is drawn in shells, from the far one to the near one, as that many instances of each record:
// see render::kShells.

#ifdef MESH
uniform int uShells;
flat VARYING vec2 vShell;  // Which this is, and the z of the mesh's middle.

#ifdef VERTEX
uniform vec3 uMeshMiddle;

void passShell(vec3 origin, mat3 axes) { vShell = vec2(gl_InstanceID % uShells, (origin + axes * uMeshMiddle).z); }
#else
// With a `margin`, the two halves of the mesh overlap by that many metres.
bool isInOtherShell(bool isBack, float margin) {
  int shell = int(vShell.x);
  float nearer = vPosition.z - vShell.y;
  return uShells > 1 && (isBack != (shell % 2 == 0) || (shell >= 2 ? nearer < -margin : nearer >= margin));
}

// Saves shading what is sure to be dropped. Pixels beside those that stay go on, since derivatives need them.
void skipOtherShells(bool isBack) {
  if (isInOtherShell(isBack, 1.01 * fwidth(vPosition.z))) discard;
}
#endif
#endif
