shader_type spatial;

#include "layer.gdshaderinc"
