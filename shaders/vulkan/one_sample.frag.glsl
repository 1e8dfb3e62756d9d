// Copies multisampled scene depth. A mean of the samples would lie on no surface.
uniform sampler2DMS u_depth;
uniform ivec4 u_pass[1]; // x: the sample
out float o_depth;

void main() {
    o_depth = texelFetch(u_depth, ivec2(gl_FragCoord.xy), u_pass[0].x).r;
}
