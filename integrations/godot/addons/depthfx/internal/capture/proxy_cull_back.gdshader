shader_type spatial;
render_mode unshaded, fog_disabled, cull_back;

#include "proxy.gdshaderinc"
