shader_type spatial;
render_mode unshaded, fog_disabled, cull_front;

#include "proxy.gdshaderinc"
