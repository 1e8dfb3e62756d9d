// Private, and free to change: games include depthfx/overlap.glsl.
//
// Depth maths for every camera and depth convention.
//
// Stored depth is first turned into *nearness*: larger when nearer, 0 for the sky, and affine across the screen on
// any plane. One matrix, `unproject`, then takes (pixel x, pixel y, nearness) to *eye space*, which has the world's
// axes and units and the camera at its origin.
//
// `encoding` describes the depth buffer: nearness is x * stored + y; z is log2(1 + far) for logarithmic depth and
// otherwise 0; w is one step of the buffer.
#ifndef DFX_DEPTH_GLSL
#define DFX_DEPTH_GLSL

highp float dfx_nearness(highp float stored, highp vec4 encoding) {
    if (encoding.z > 0.0) {
        return stored < 1.0 ? 1.0 / max(exp2(stored * encoding.z) - 1.0, 1e-9) : 0.0;
    }
    return max(encoding.x * stored + encoding.y, 0.0); // beyond a partial depth range is sky
}

// The change of nearness that one step of the depth buffer makes at this nearness.
highp float dfx_nearness_step(highp float nearness, highp vec4 encoding) {
    if (encoding.z > 0.0) {
        // exp2 is good to a few parts in ten million, which is more than a step of a 24-bit buffer.
        return max(encoding.w * encoding.z * 0.6932, 1e-6) * nearness * (1.0 + nearness);
    }
    return max(encoding.w, nearness * 1.2e-7);
}

highp vec3 dfx_eye_position(highp mat4 unproject, highp vec2 pixel, highp float nearness) {
    highp vec4 position = unproject * vec4(pixel.x, pixel.y, nearness, 1.0);
    return position.xyz / position.w;
}

#endif
