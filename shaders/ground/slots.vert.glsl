// A quad for each slot of a crowd's sheet. See dfx_slot_quad in src/ground/crowd_sheet.h.
uniform vec4 u_quads[128];
uniform ivec4 u_pass[4];  // the viewport's size
flat out ivec4 v_corners; // the quad's, and the slot's

void main() {
    vec4 to = u_quads[2 * gl_InstanceID];
    vec2 corner = vec2((gl_VertexID & 1) == 0 ? to.x : to.z, gl_VertexID < 2 ? to.y : to.w);
    v_corners = ivec4(to.xy, u_quads[2 * gl_InstanceID + 1].xy);
    gl_Position = vec4(2.0 * corner / vec2(u_pass[0].xy) - 1.0, 0.5, 1.0);
}
