shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled;

#include "proxy.gdshaderinc"
