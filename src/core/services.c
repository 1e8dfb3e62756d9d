#include "core/services.h"

#include "core/arguments.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *dfx_version(void) {
    return DFX_VERSION;
}

dfx_result dfx_services_init(dfx_services *services, const dfx_host *host, const char *call) {
    *services = (dfx_services){.call = call};
    if (!host) {
        return DFX_OK;
    }
    dfx_host given;
    DFX_TRY(DFX_READ_STRUCT(services, &given, host, dfx_host, log));
    services->host = given;
    if (!given.allocate != !given.release) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "host has only one of allocate and release. Give both or neither.");
    }
    return DFX_OK;
}

DFX_PRINTF_LIST(3)
static void log_message(dfx_services *services, dfx_result result, const char *format, va_list arguments) {
    char message[sizeof services->message];
    size_t prefix = (size_t)snprintf(message, sizeof message, "depthfx: %s: ", services->call);
    vsnprintf(message + prefix, sizeof message - prefix, format, arguments);
    /* A mistake in a game loop would otherwise be logged every frame. */
    if (strcmp(message, services->message) == 0) {
        return;
    }
    memcpy(services->message, message, strlen(message) + 1);
    if (services->host.log) {
        services->host.log(services->host.user, result, message);
    } else {
        fprintf(stderr, "%s\n", message);
    }
}

void dfx_report(dfx_services *services, dfx_result result, const char *format, ...) {
    if (services->first_error == DFX_OK) {
        services->first_error = result;
    }
    va_list arguments;
    va_start(arguments, format);
    log_message(services, result, format, arguments);
    va_end(arguments);
}

void dfx_advise(dfx_services *services, bool *told, const char *format, ...) {
    if (!*told) {
        *told = true;
        va_list arguments;
        va_start(arguments, format);
        log_message(services, DFX_ERROR_ARGUMENT, format, arguments);
        va_end(arguments);
    }
}

void *dfx_allocate(dfx_services *services, size_t count, size_t item_size) {
    void *memory = NULL;
    size_t bytes = count * item_size;
    if (bytes > 0 && count <= SIZE_MAX / item_size) {
        memory = services->host.allocate ? services->host.allocate(services->host.user, bytes) : malloc(bytes);
    }
    if (!memory) {
        dfx_report(services, DFX_ERROR_MEMORY, "could not allocate %lu bytes. Free some memory and call again.",
                   (unsigned long)bytes);
        return NULL;
    }
    return memset(memory, 0, bytes);
}

void dfx_release(dfx_services *services, void *memory) {
    if (memory && services->host.release) {
        services->host.release(services->host.user, memory);
    } else {
        free(memory);
    }
}

void *dfx_reserve(dfx_services *services, void *items, size_t *capacity, size_t count, size_t item_size) {
    if (count <= *capacity) {
        return items;
    }
    size_t grown = count > *capacity * 2 ? count : *capacity * 2;
    void *larger = dfx_allocate(services, grown, item_size);
    if (!larger) {
        return NULL;
    }
    if (items) {
        memcpy(larger, items, *capacity * item_size);
        dfx_release(services, items);
    }
    *capacity = grown;
    return larger;
}
