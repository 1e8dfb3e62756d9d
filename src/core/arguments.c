#include "core/arguments.h"

#include <math.h>
#include <string.h>

static dfx_result read_size(dfx_services *services, const void *given, const char *type, size_t oldest_size,
                            size_t size, uint32_t *given_size) {
    if (!given) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "the %s is NULL. Pass the address of one.", type);
    }
    memcpy(given_size, given, sizeof *given_size);
    if (*given_size < oldest_size || *given_size > size) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "%s.size is %u. Set it to sizeof(%s), with headers no newer than the library (%s).", type,
                        (unsigned)*given_size, type, DFX_VERSION);
    }
    return DFX_OK;
}

dfx_result dfx_read_struct(dfx_services *services, void *copy, const void *given, const char *type, size_t oldest_size,
                           size_t size) {
    uint32_t given_size = 0;
    memset(copy, 0, size);
    DFX_TRY(read_size(services, given, type, oldest_size, size, &given_size));
    memcpy(copy, given, given_size);
    return DFX_OK;
}

dfx_result dfx_write_struct(dfx_services *services, void *given, const void *value, const char *type,
                            size_t oldest_size, size_t size) {
    uint32_t given_size = 0;
    DFX_TRY(read_size(services, given, type, oldest_size, size, &given_size));
    memcpy(given, value, given_size);
    memcpy(given, &given_size, sizeof given_size);
    return DFX_OK;
}

dfx_result dfx_check_finite(dfx_services *services, const char *field, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "%s[%d] is %g. Pass finite numbers.", field, i,
                            (double)values[i]);
        }
    }
    return DFX_OK;
}

dfx_result dfx_check_range(dfx_services *services, const char *field, double value, double low, double high) {
    if (value >= low && value <= high) {
        return DFX_OK;
    }
    return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "%s is %g. Pass a value from %g to %g.", field, value, low, high);
}

dfx_result dfx_check_color(dfx_services *services, const char *field, const float color[4]) {
    for (int i = 0; i < 4; i++) {
        if (!(color[i] >= 0 && color[i] <= (i < 3 ? DFX_MAX_COLOR : 1.0f))) {
            return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                            "%s[%d] is %g. Pass linear RGB from 0 (1 is white) and alpha from 0 to 1.", field, i,
                            (double)color[i]);
        }
    }
    return DFX_OK;
}

dfx_result dfx_check_enum(dfx_services *services, const char *field, uint32_t value, uint32_t last,
                          const char *enum_name) {
    if (value <= last) {
        return DFX_OK;
    }
    return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "%s is %u. Use the values of %s.", field, (unsigned)value, enum_name);
}
