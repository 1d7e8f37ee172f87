// A character or a level, already posed.

uniform mat3 uViewRotation;
uniform vec3 uEye;
uniform mat4 uProjection;
uniform vec4 uPlacement[4];  // The columns of a matrix that scales evenly.

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;
layout(location = 3) in vec4 aColor;

out vec3 vPosition, vNormal;
out vec2 vUv;
out vec4 vColor;

void main() {
  mat4 placement = mat4(uPlacement[0], uPlacement[1], uPlacement[2], uPlacement[3]);
  vPosition = (placement * vec4(aPosition, 1)).xyz;
  vNormal = normalizeOr(mat3(placement) * aNormal, vec3(0));
  vUv = aUv;
  vColor = aColor;
  gl_Position = uProjection * vec4(uViewRotation * (vPosition - uEye), 1);
}
