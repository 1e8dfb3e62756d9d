/* A renderer that binds the includes' inputs itself draws one sheet over a rock and a print. */
#ifndef TESTS_BINDINGS_SHEET_H
#define TESTS_BINDINGS_SHEET_H

#include "ground/yard.h"

extern const dfx_overlap sheet_overlap;

/* With the ground updated, the scene drawn, and its snapshot taken. */
yard sheet_open(void);
/* For OpenGL's clip space. */
void sheet_matrix(const stage *s, mat4 world_to_clip);
void assert_gap_and_dent_in(picture shot);

#endif
