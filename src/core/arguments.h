/* Checks of what the game passes in. Each reports its own error, naming the field. */
#ifndef DFX_CORE_ARGUMENTS_H
#define DFX_CORE_ARGUMENTS_H

#include "core/services.h"

#define DFX_END_OF(type, field)                                                                                        \
    (offsetof(type, field) + sizeof(((type *)0)->field)) // NOLINT(bugprone-sizeof-expression)

/* The largest half float, and so the brightest colour. */
#define DFX_MAX_COLOR 65504.0f

/* Copies a size-prefixed struct of any released version; fields that the caller's version lacks become zero.
 * `last_field` is the last of the first released version, and so never changes. */
#define DFX_READ_STRUCT(services, copy, given, type, last_field)                                                       \
    dfx_read_struct(services, copy, given, #type, DFX_END_OF(type, last_field), sizeof(type))

/* Fills in as much of the caller's struct as its size says that it has. */
#define DFX_WRITE_STRUCT(services, given, value, type, last_field)                                                     \
    dfx_write_struct(services, given, value, #type, DFX_END_OF(type, last_field), sizeof(type))

dfx_result dfx_read_struct(dfx_services *services, void *copy, const void *given, const char *type, size_t oldest_size,
                           size_t size);
dfx_result dfx_write_struct(dfx_services *services, void *given, const void *value, const char *type,
                            size_t oldest_size, size_t size);

dfx_result dfx_check_finite(dfx_services *services, const char *field, const float *values, int count);
/* Both ends are allowed, and NaN is not. */
dfx_result dfx_check_range(dfx_services *services, const char *field, double value, double low, double high);
/* Linear RGB from 0 to DFX_MAX_COLOR, and alpha from 0 to 1. */
dfx_result dfx_check_color(dfx_services *services, const char *field, const float color[4]);
/* For a value of `enum_name` from 0 to `last`, or its bits up to the mask `last`. */
dfx_result dfx_check_enum(dfx_services *services, const char *field, uint32_t value, uint32_t last,
                          const char *enum_name);

#endif
