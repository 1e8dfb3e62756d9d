/* JavaScript stands in for the largest of C's maths. Not for the ground, whose bits are the same everywhere. */
#include "layout.h"

#include <math.h>

IMPORT(page, sin) double page_sin(double angle);
IMPORT(page, cos) double page_cos(double angle);
IMPORT(page, fmod) double page_fmod(double value, double period);

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
double sin(double angle) {
    return page_sin(angle);
}

double cos(double angle) {
    return page_cos(angle);
}

double fmod(double value, double period) {
    return page_fmod(value, period);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
