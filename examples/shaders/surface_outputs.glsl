// The G-buffer that sun.frag.glsl lights.
layout(location = 0) out vec4 o_albedo; // and the share of the sky that arrives
layout(location = 1) out vec4 o_normal; // and roughness
layout(location = 2) out vec4 o_glow;   // sent on for each unit of sunlight; and the share of the sun that arrives
