#include "highlight/dither.h"

#include "dither_shaders.h"

stage *open_with_holes(stage_desc desc) {
    stage *s = stage_open(&desc);
    stage_delete_program(s->program);
    s->program = stage_program("", dither_shaders[1].text, dither_shaders[0].text);
    return s;
}

solid with_holes(solid shape, holes pattern, float kept) {
    shape.color[0] = -(float)pattern;
    shape.color[1] = -kept;
    return shape;
}
