// For a target in linear light, or a clear one, behind which anything may come to lie.
shader_type canvas_item;

#define BLENDS_PLAINLY
#include "overlay.gdshaderinc"
