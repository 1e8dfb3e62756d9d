// For a target in sRGB. Godot copies all of it for this: on Mobile its copy of a part comes out wrong.
shader_type canvas_item;

#include "overlay.gdshaderinc"
