// How a distorting mesh bends the scene by its shape.

#ifdef DISTORT
// The part of the normal that lies across the line of sight: nothing where a surface faces the eye, and a unit vector
// at its rim. Looking the opposite way makes a ball magnify, as one of glass does. A sprite has no shape to bend by.
vec3 refraction(vec3 normal) {
#ifdef MESH
  vec3 toEye = towardsEye(vPosition);
  return normal - toEye * dot(normal, toEye);
#else
  return vec3(0);
#endif
}
#endif
