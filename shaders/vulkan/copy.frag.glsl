// Copies scene depth.
uniform sampler2D u_depth;
out float o_depth;

void main() {
    o_depth = texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r;
}
