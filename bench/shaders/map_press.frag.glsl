// The usual method's first pass: refills the whole height map, and lowers it to the actors.
uniform sampler2D u_actors;
uniform sampler2D u_terrain;
uniform sampler2D u_heights;
out vec4 o_height;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float clearance = texelFetch(u_actors, texel, 0).r - texelFetch(u_terrain, texel, 0).r;
    o_height = vec4(min(texelFetch(u_heights, texel, 0).r + 0.0007, clearance * (0.5 / 0.12)));
}
