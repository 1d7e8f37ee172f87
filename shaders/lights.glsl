// The sun, the sky and the point lights, in the camera's space.

uniform vec3 uToSun, uSun, uAmbient;
uniform int uLightCount;
uniform vec4 uLightPositions[kMaxLights];  // With the radius.
uniform vec4 uLightColors[kMaxLights];
