// DFX_FLOATS(from, at, across) is a texel of an image that floats.gd made. `at` is a variable, as for texelFetch, and
// `across` is one step along X in its type.
#ifndef DFX_FLOATS_GDSHADERINC
#define DFX_FLOATS_GDSHADERINC

uint dfx_bits_of(vec4 texel) {
	uvec4 bytes = uvec4(round(texel * 255.0));
	return bytes.x | bytes.y << 8u | bytes.z << 16u | bytes.w << 24u;
}

float dfx_float_of(vec4 texel) {
	return uintBitsToFloat(dfx_bits_of(texel));
}

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define DFX_FLOAT(from, at, across, part) dfx_float_of(texelFetch(from, at + across * (3 * at.x + part), 0))
#define DFX_FLOATS(from, at, across) vec4(DFX_FLOAT(from, at, across, 0), DFX_FLOAT(from, at, across, 1), DFX_FLOAT(from, at, across, 2), DFX_FLOAT(from, at, across, 3))
#else
#define DFX_FLOATS(from, at, across) texelFetch(from, at, 0)
#endif

#endif
