shader_type spatial;

#define DFX_GROUND_CHEAP
#include "layer.gdshaderinc"
