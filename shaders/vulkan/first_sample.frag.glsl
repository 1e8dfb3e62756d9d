// Copies multisampled scene depth. A mean of the samples would lie on no surface.
uniform sampler2DMS u_depth;
out float o_depth;

void main() {
    o_depth = texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r;
}
