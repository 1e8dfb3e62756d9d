#include "gl/readback.h"

#include <string.h>

/* Chromium warns on the console each time that a buffer's storage is used for a second read. */
#ifdef __EMSCRIPTEN__
enum { RENEWS_BUFFERS = 1 };
#else
enum { RENEWS_BUFFERS = 0 };
#endif

/* What stands behind a dfx_readback. */
typedef struct pixel_buffer {
    uint32_t name;
    size_t capacity, bytes;
    void *fence; /* not NULL while a read is on its way */
} pixel_buffer;

static dfx_result report_failure(dfx_device *device) {
    return DFX_FAIL(device->services, DFX_ERROR_GPU,
                    "a read from the GPU failed. Free GPU memory; if the context was lost, create a new instance.");
}

dfx_result dfx_pixel_buffer_read(dfx_device *device, const dfx_read *read) {
    dfx_readback *readback = read->readback;
    readback->object = readback->object ? readback->object : dfx_allocate(device->services, 1, sizeof(pixel_buffer));
    pixel_buffer *buffer = readback->object;
    if (!buffer) {
        return DFX_ERROR_MEMORY;
    }
    const dfx_texture *texture = read->image->object;
    const dfx_rect region = read->region;
    const dfx_gl_functions *gl = &device->gl;
    const dfx_gl_format *layout = dfx_gl_format_of(read->image->desc.format);
    if (buffer->fence) {
        gl->DeleteSync(buffer->fence);
    }
    if (!buffer->name) {
        gl->GenBuffers(1, &buffer->name);
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, buffer->name);
    buffer->bytes = (size_t)dfx_rect_area(region) * layout->bytes;
    if (buffer->bytes > buffer->capacity || RENEWS_BUFFERS) {
        gl->BufferData(GL_PIXEL_PACK_BUFFER, (ptrdiff_t)buffer->bytes, NULL, GL_STREAM_READ);
        device->backend.bytes = device->backend.bytes - buffer->capacity + buffer->bytes;
        buffer->capacity = buffer->bytes;
    }
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, texture->framebuffer);
    gl->ReadPixels(region.x0, region.y0, region.x1 - region.x0, region.y1 - region.y0, layout->channels, layout->type,
                   NULL);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    buffer->fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    readback->is_pending = buffer->fence != NULL;
    return buffer->fence ? DFX_OK : report_failure(device);
}

/* Answers as glClientWaitSync does, at once. */
static uint32_t poll_fence(const dfx_gl_functions *gl, void *fence) {
#ifdef __EMSCRIPTEN__
    int status = 0;
    gl->GetSynciv(fence, GL_SYNC_STATUS, 1, NULL, &status);
    return status == GL_SIGNALED ? GL_ALREADY_SIGNALED : status == GL_UNSIGNALED ? GL_TIMEOUT_EXPIRED : GL_WAIT_FAILED;
#else
    return gl->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
#endif
}

static bool copy_bound_buffer(const dfx_gl_functions *gl, size_t bytes, void *pixels) {
#ifdef __EMSCRIPTEN__
    (void)gl;
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (ptrdiff_t)bytes, pixels);
    return true;
#else
    const void *mapped = gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (ptrdiff_t)bytes, GL_MAP_READ_BIT);
    if (!mapped) {
        return false;
    }
    memcpy(pixels, mapped, bytes);
    return gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
#endif
}

dfx_result dfx_pixel_buffer_collect(dfx_device *device, dfx_readback *readback, bool wait, void *pixels) {
    pixel_buffer *buffer = readback->object;
    const dfx_gl_functions *gl = &device->gl;
    if (wait) {
        gl->Finish();
    }
    uint32_t status = poll_fence(gl, buffer->fence);
    /* WebGL signals no fence before the page's next task, but its read waits by itself. */
    if (status == GL_TIMEOUT_EXPIRED && !wait) {
        return DFX_NOT_READY;
    }
    gl->DeleteSync(buffer->fence);
    buffer->fence = NULL;
    readback->is_pending = false;

    int games_buffer = 0;
    if (dfx_restores_state(device)) {
        gl->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &games_buffer);
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, buffer->name);
    bool copied = status != GL_WAIT_FAILED && copy_bound_buffer(gl, buffer->bytes, pixels);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (uint32_t)games_buffer);
    if (!copied) {
        dfx_readback_release(&device->backend, readback); /* the buffer may never have got its storage */
        return report_failure(device);
    }
    return DFX_OK;
}

void dfx_pixel_buffer_release(dfx_device *device, dfx_readback *readback) {
    pixel_buffer *buffer = readback->object;
    if (buffer->fence) {
        device->gl.DeleteSync(buffer->fence);
    }
    device->gl.DeleteBuffers(1, &buffer->name);
    device->backend.bytes -= buffer->capacity;
    dfx_release(device->services, buffer);
}
