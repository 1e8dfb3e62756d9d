#include "gl/readback.h"

#include <string.h>

/* Chromium warns on the console each time that a buffer's storage is used for a second read. */
#ifdef __EMSCRIPTEN__
enum { RENEWS_BUFFERS = 1 };
#else
enum { RENEWS_BUFFERS = 0 };
#endif

static dfx_result report_failure(dfx_device *device) {
    return DFX_FAIL(device->services, DFX_ERROR_GPU,
                    "a read from the GPU failed. Free GPU memory; if the context was lost, create a new instance.");
}

dfx_result dfx_readback_start(dfx_device *device, dfx_readback *readback, const dfx_texture *texture, dfx_rect region) {
    const dfx_gl_functions *gl = &device->gl;
    const dfx_gl_format *layout = dfx_gl_format_of(texture->format);
    if (readback->fence) {
        gl->DeleteSync(readback->fence);
    }
    if (!readback->buffer) {
        gl->GenBuffers(1, &readback->buffer);
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    readback->bytes = (size_t)dfx_rect_area(region) * layout->bytes;
    if (readback->bytes > readback->capacity || RENEWS_BUFFERS) {
        gl->BufferData(GL_PIXEL_PACK_BUFFER, (ptrdiff_t)readback->bytes, NULL, GL_STREAM_READ);
        device->bytes = device->bytes - readback->capacity + readback->bytes;
        readback->capacity = readback->bytes;
    }
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, texture->framebuffer);
    gl->ReadPixels(region.x0, region.y0, region.x1 - region.x0, region.y1 - region.y0, layout->channels, layout->type,
                   NULL);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    readback->fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    return readback->fence ? DFX_OK : report_failure(device);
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

dfx_result dfx_readback_collect(dfx_device *device, dfx_readback *readback, bool wait, void *pixels) {
    const dfx_gl_functions *gl = &device->gl;
    if (wait) {
        gl->Finish();
    }
    uint32_t status = poll_fence(gl, readback->fence);
    /* WebGL signals no fence before the page's next task, but its read waits by itself. */
    if (status == GL_TIMEOUT_EXPIRED && !wait) {
        return DFX_NOT_READY;
    }
    gl->DeleteSync(readback->fence);
    readback->fence = NULL;

    int games_buffer = 0;
    if (device->restores_state) {
        gl->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &games_buffer);
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    bool copied = status != GL_WAIT_FAILED && copy_bound_buffer(gl, readback->bytes, pixels);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (uint32_t)games_buffer);
    if (!copied) {
        dfx_readback_release(device, readback); /* the buffer may never have got its storage */
        return report_failure(device);
    }
    return DFX_OK;
}

void dfx_readback_release(dfx_device *device, dfx_readback *readback) {
    if (readback->fence) {
        device->gl.DeleteSync(readback->fence);
    }
    device->gl.DeleteBuffers(1, &readback->buffer);
    device->bytes -= readback->capacity;
    *readback = (dfx_readback){0};
}
