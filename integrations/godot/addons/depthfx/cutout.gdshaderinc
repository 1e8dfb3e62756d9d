// Lets holes open in a shader of your own, on meshes that a DepthFXCuttable covers. End fragment() with one line:
//
//     #include "res://addons/depthfx/cutout.gdshaderinc"
//     void fragment() {
//         ALBEDO = vec3(0.5);
//         DFX_CUT;
//     }
//
// The line does nothing in your shader itself. While a hole is near, the add-on draws with a copy in which it cuts.
#ifndef DFX_CUT
#define DFX_CUT ALBEDO = ALBEDO
#endif
