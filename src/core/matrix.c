#include "core/matrix.h"

#include <math.h>

dfx_matrix dfx_matrix_from_floats(const float values[16]) {
    dfx_matrix matrix;
    for (int i = 0; i < 16; i++) {
        matrix.m[i / 4][i % 4] = values[i];
    }
    return matrix;
}

void dfx_matrix_apply(const dfx_matrix *matrix, const double vector[4], double result[4]) {
    for (int row = 0; row < 4; row++) {
        result[row] = 0;
        for (int column = 0; column < 4; column++) {
            result[row] += matrix->m[column][row] * vector[column];
        }
    }
}

dfx_matrix dfx_matrix_multiply(const dfx_matrix *a, const dfx_matrix *b) {
    dfx_matrix product;
    for (int column = 0; column < 4; column++) {
        dfx_matrix_apply(a, b->m[column], product.m[column]);
    }
    return product;
}

static void swap_columns(dfx_matrix *matrix, int a, int b) {
    for (int row = 0; row < 4; row++) {
        double kept = matrix->m[a][row];
        matrix->m[a][row] = matrix->m[b][row];
        matrix->m[b][row] = kept;
    }
}

/* Gauss-Jordan elimination on columns, with partial pivoting. */
bool dfx_matrix_invert(const dfx_matrix *matrix, dfx_matrix *inverse) {
    dfx_matrix rest = *matrix;
    *inverse = (dfx_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    for (int i = 0; i < 4; i++) {
        int best = i;
        for (int column = i + 1; column < 4; column++) {
            best = fabs(rest.m[column][i]) > fabs(rest.m[best][i]) ? column : best;
        }
        swap_columns(&rest, i, best);
        swap_columns(inverse, i, best);
        double pivot = rest.m[i][i];
        if (!(fabs(pivot) > 1e-14)) {
            return false;
        }
        for (int row = 0; row < 4; row++) {
            rest.m[i][row] /= pivot;
            inverse->m[i][row] /= pivot;
        }
        for (int column = 0; column < 4; column++) {
            double factor = column == i ? 0 : rest.m[column][i];
            for (int row = 0; row < 4; row++) {
                rest.m[column][row] -= factor * rest.m[i][row];
                inverse->m[column][row] -= factor * inverse->m[i][row];
            }
        }
    }
    return true;
}

void dfx_identity_if_zero(float values[16]) {
    for (int i = 0; i < 16; i++) {
        if (values[i] != 0) {
            return;
        }
    }
    values[0] = values[5] = values[10] = values[15] = 1;
}

double dfx_length(const double vector[3]) {
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

bool dfx_normalize(float vector[3]) {
    double length = dfx_length((const double[]){vector[0], vector[1], vector[2]});
    if (length == 0) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        vector[i] = (float)(vector[i] / length);
    }
    return true;
}
