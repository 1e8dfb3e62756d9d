// The vertices' colour, or a tint in its place.
uniform vec4 u_tint;

in vec3 v_color;
out vec4 o_color;

void main() {
    o_color = vec4(mix(v_color, u_tint.rgb, u_tint.a), 1.0);
}
