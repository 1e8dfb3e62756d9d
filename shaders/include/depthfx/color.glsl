// Private, and free to change: games include depthfx/overlap.glsl.
//
// Linear light and sRGB.
#ifndef DFX_COLOR_GLSL
#define DFX_COLOR_GLSL

highp vec3 dfx_linear_to_srgb(highp vec3 light) {
    highp vec3 curved = 1.055 * pow(max(light, vec3(0.0031308)), vec3(1.0 / 2.4)) - 0.055;
    return mix(light * 12.92, curved, step(vec3(0.0031308), light));
}

highp vec3 dfx_srgb_to_linear(highp vec3 encoded) {
    highp vec3 curved = pow((max(encoded, vec3(0.04045)) + 0.055) / 1.055, vec3(2.4));
    return mix(encoded / 12.92, curved, step(vec3(0.04045), encoded));
}

highp float dfx_luminance(highp vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

#endif
