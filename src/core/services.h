/* An object's link to its host: allocation and error reports. */
#ifndef DFX_CORE_SERVICES_H
#define DFX_CORE_SERVICES_H

#include <depthfx/core.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define DFX_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define DFX_PRINTF_LIST(format_index) __attribute__((format(printf, format_index, 0)))
#else
#define DFX_PRINTF(format_index)
#define DFX_PRINTF_LIST(format_index)
#endif

typedef struct dfx_services {
    dfx_host host;
    const char *call;       /* the public function that is running, which every message starts with */
    dfx_result first_error; /* since the owner last cleared it */
    char message[384];
} dfx_services;

/* `host` may be NULL. Errors can be reported through `services` even when this fails. */
dfx_result dfx_services_init(dfx_services *services, const dfx_host *host, const char *call);

/* Records and logs "depthfx: CALL: ...". */
void dfx_report(dfx_services *services, dfx_result result, const char *format, ...) DFX_PRINTF(3);

/* For a mistake that fails no call: logs it as DFX_ERROR_ARGUMENT and sets `told`, unless that is set. */
void dfx_advise(dfx_services *services, bool *told, const char *format, ...) DFX_PRINTF(3);

/* dfx_report as an expression with the value `result`. */
#define DFX_FAIL(services, result, ...) (dfx_report(services, result, __VA_ARGS__), (result))

/* Returns from the calling function unless the expression is DFX_OK. */
#define DFX_TRY(expression)                                                                                            \
    do {                                                                                                               \
        dfx_result tried = (expression);                                                                               \
        if (tried != DFX_OK) {                                                                                         \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

/* Zeroed memory, or NULL with DFX_ERROR_MEMORY reported. */
void *dfx_allocate(dfx_services *services, size_t count, size_t item_size);
void dfx_release(dfx_services *services, void *memory);

/* Returns `items`, or a larger copy with room for `count` (at least 1) that replaces it. NULL leaves it as it was. */
void *dfx_reserve(dfx_services *services, void *items, size_t *capacity, size_t count, size_t item_size);

#endif
