shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled;

#include "paint.gdshaderinc"
