/* Column-major 4x4 matrices and directions, worked in double precision so that far planes and far cameras lose nothing.
 */
#ifndef DFX_CORE_MATRIX_H
#define DFX_CORE_MATRIX_H

#include <stdbool.h>

typedef struct dfx_matrix {
    double m[4][4]; /* [column][row] */
} dfx_matrix;

dfx_matrix dfx_matrix_from_floats(const float values[16]);
dfx_matrix dfx_matrix_multiply(const dfx_matrix *a, const dfx_matrix *b);
void dfx_matrix_apply(const dfx_matrix *matrix, const double vector[4], double result[4]);
/* False when it is singular. */
bool dfx_matrix_invert(const dfx_matrix *matrix, dfx_matrix *inverse);

/* The default of a matrix in a public struct. */
void dfx_identity_if_zero(float values[16]);

/* In place of hypot, which ties a binary to glibc 2.35. Products of two floats neither overflow nor vanish in it. */
double dfx_length(const double vector[3]);

/* Gives a finite vector length 1. False: it is all zero, and stays so. */
bool dfx_normalize(float vector[3]);

#endif
