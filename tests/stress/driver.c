#include "stress/driver.h"

#include "gl/functions.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OBJECTS = 1024 };

typedef enum object_kind { BUFFER, FRAMEBUFFER, SAMPLER, TEXTURE, VERTEX_ARRAY, PROGRAM, SHADER, FENCE } object_kind;

typedef struct object {
    object_kind kind;
    uint32_t name;
    void *fence;
} object;

driver_state driver;
static dfx_gl_loader loader;
static dfx_gl_functions real;
static dfx_gl_functions watched; /* `real`, with the functions below in place of some */
static object objects[MOST_OBJECTS];

/* ---- Objects */

static void hold(object made) {
    if (driver.objects == MOST_OBJECTS) {
        abort();
    }
    objects[driver.objects++] = made;
}

static void let_go(object deleted) {
    for (int i = 0; i < driver.objects; i++) {
        if (objects[i].kind == deleted.kind && objects[i].name == deleted.name && objects[i].fence == deleted.fence) {
            objects[i] = objects[--driver.objects];
            return;
        }
    }
    driver.stray_deletes += deleted.name || deleted.fence;
}

#define WATCH_NAMES(kind, plural)                                                                                      \
    static void watched_Gen##plural(int count, uint32_t *names) {                                                      \
        real.Gen##plural(count, names);                                                                                \
        for (int i = 0; i < count; i++) {                                                                              \
            hold((object){kind, names[i]});                                                                            \
        }                                                                                                              \
    }                                                                                                                  \
    static void watched_Delete##plural(int count, const uint32_t *names) {                                             \
        real.Delete##plural(count, names);                                                                             \
        for (int i = 0; i < count; i++) {                                                                              \
            let_go((object){kind, names[i]});                                                                          \
        }                                                                                                              \
    }
WATCH_NAMES(BUFFER, Buffers)
WATCH_NAMES(FRAMEBUFFER, Framebuffers)
WATCH_NAMES(SAMPLER, Samplers)
WATCH_NAMES(TEXTURE, Textures)
WATCH_NAMES(VERTEX_ARRAY, VertexArrays)

static void watched_DeleteProgram(uint32_t name) {
    real.DeleteProgram(name);
    let_go((object){PROGRAM, name});
}

static void watched_DeleteShader(uint32_t name) {
    real.DeleteShader(name);
    let_go((object){SHADER, name});
}

static void watched_DeleteSync(void *fence) {
    real.DeleteSync(fence);
    let_go((object){FENCE, .fence = fence});
}

static uint32_t watched_CreateProgram(void) {
    const uint32_t name = real.CreateProgram();
    hold((object){PROGRAM, name});
    return name;
}

static uint32_t watched_CreateShader(uint32_t stage) {
    const uint32_t name = real.CreateShader(stage);
    hold((object){SHADER, name});
    return name;
}

static void *watched_FenceSync(uint32_t condition, uint32_t flags) {
    void *fence = real.FenceSync(condition, flags);
    hold((object){FENCE, .fence = fence});
    return fence;
}

static void delete_object(object held) {
    void (*const by_list[])(int, const uint32_t *) = {watched_DeleteBuffers, watched_DeleteFramebuffers,
                                                      watched_DeleteSamplers, watched_DeleteTextures,
                                                      watched_DeleteVertexArrays};
    if (held.kind == FENCE) {
        watched_DeleteSync(held.fence);
    } else if (held.kind >= PROGRAM) {
        (held.kind == PROGRAM ? watched_DeleteProgram : watched_DeleteShader)(held.name);
    } else {
        by_list[held.kind](1, &held.name);
    }
}

/* ---- Waits */

static uint32_t watched_ClientWaitSync(void *fence, uint32_t flags, uint64_t timeout) {
    driver.stalls += timeout > 0;
    return driver.is_behind ? GL_TIMEOUT_EXPIRED : real.ClientWaitSync(fence, flags, timeout);
}

static void watched_ReadPixels(int x, int y, int width, int height, uint32_t format, uint32_t type, void *pixels) {
    int buffer = 0;
    real.GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &buffer);
    driver.stalls += buffer == 0;
    real.ReadPixels(x, y, width, height, format, type, pixels);
}

/* ---- Every call */

static bool starts_with(const char *name, const char *start) {
    return strncmp(name, start, strlen(start)) == 0;
}

static bool allocates(const char *name) {
    return starts_with(name, "TexImage") || starts_with(name, "TexStorage") || starts_with(name, "BufferData") ||
           starts_with(name, "Create") || starts_with(name, "Link");
}

/* Browsers keep uniform locations on the page's side. */
static bool asks(const char *name) {
    return (starts_with(name, "Get") && !starts_with(name, "GetUniformLocation")) || starts_with(name, "Is") ||
           starts_with(name, "Check");
}

/* False: the call is to do nothing. */
static bool admit(const char *name) {
    driver.calls++;
    if (driver.lose_at && driver.calls >= driver.lose_at) {
        return false;
    }
    const bool maps = starts_with(name, "Map");
    driver.draws += starts_with(name, "DrawArrays") || starts_with(name, "Blit");
    driver.stalls += starts_with(name, "Finish") || (maps && driver.is_behind);
    driver.allocations += allocates(name);
    if (asks(name)) {
        driver.questions++;
        driver.last_question = name;
    }
    const bool may_fail = allocates(name) || maps || starts_with(name, "Fence");
    return !may_fail || ++driver.requests != driver.fail_at;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define COMMAND(name, parameters, arguments)                                                                           \
    static void wrapped_##name parameters {                                                                            \
        if (admit(#name)) {                                                                                            \
            watched.name arguments;                                                                                    \
        }                                                                                                              \
    }
#define FUNCTION(type, name, parameters, arguments)                                                                    \
    static type wrapped_##name parameters {                                                                            \
        return admit(#name) ? watched.name arguments : 0;                                                              \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#include "wrapped_gl.h"

typedef struct entry {
    const char *name;
    size_t offset;
    dfx_gl_function wrapper;
} entry;

#define ENTRY(type, name, parameters) {"gl" #name, offsetof(dfx_gl_functions, name), (dfx_gl_function)wrapped_##name},
static const entry entries[] = {DFX_GL_COMMON_FUNCTIONS(ENTRY) DFX_GL_DESKTOP_FUNCTIONS(ENTRY) DFX_GL_4_FUNCTIONS(ENTRY)
                                    DFX_GL_LEVEL_FUNCTIONS(ENTRY) DFX_GL_CLIP_FUNCTIONS(ENTRY)
                                        DFX_GL_ES_FUNCTIONS(ENTRY) DFX_GL_READ_FUNCTIONS(ENTRY){0}};

#define WATCH(name) watched.name = watched_##name

static void load_real_functions(void) {
    for (const entry *function = entries; function->name; function++) {
        const dfx_gl_function address = loader(function->name);
        memcpy((char *)&real + function->offset, &address, sizeof address);
    }
    watched = real;
    WATCH(GenBuffers), WATCH(DeleteBuffers);
    WATCH(GenFramebuffers), WATCH(DeleteFramebuffers);
    WATCH(GenSamplers), WATCH(DeleteSamplers);
    WATCH(GenTextures), WATCH(DeleteTextures);
    WATCH(GenVertexArrays), WATCH(DeleteVertexArrays);
    WATCH(CreateProgram), WATCH(DeleteProgram);
    WATCH(CreateShader), WATCH(DeleteShader);
    WATCH(FenceSync), WATCH(DeleteSync);
    WATCH(ClientWaitSync), WATCH(ReadPixels);
}

void driver_reset(dfx_gl_loader real_loader) {
    while (driver.objects > 0) {
        delete_object(objects[driver.objects - 1]);
    }
    driver = (driver_state){0};
    loader = real_loader;
    load_real_functions();
}

dfx_gl_function driver_load(const char *name) {
    for (const entry *function = entries; function->name; function++) {
        if (strcmp(function->name, name) == 0) {
            return function->wrapper;
        }
    }
    return loader(name);
}
