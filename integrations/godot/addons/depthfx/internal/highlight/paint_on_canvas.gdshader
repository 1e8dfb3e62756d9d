shader_type canvas_item;
render_mode unshaded, skip_vertex_transform;

#define ON_CANVAS
#include "paint.gdshaderinc"
