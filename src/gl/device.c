#include "gl/device.h"

dfx_result dfx_device_init(dfx_device *device, dfx_services *services, const dfx_gl_desc *desc) {
    *device = (dfx_device){
        .backend.services = services, .services = services, .restores_state = desc->state_mode == DFX_GL_STATE_RESTORE};
    DFX_TRY(dfx_device_load(device, desc->loader));
    const dfx_gl_functions *gl = &device->gl;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &device->backend.max_image_size);
    gl->GetIntegerv(GL_MAX_DRAW_BUFFERS, &device->max_draw_buffers);
    device->max_draw_buffers = dfx_min(device->max_draw_buffers, DFX_MOST_DRAW_BUFFERS);
    gl->GenVertexArrays(1, &device->vertex_array);
    gl->GenFramebuffers(1, &device->probe);
    gl->GenSamplers(1, &device->nearest_sampler);
    gl->SamplerParameteri(device->nearest_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->SamplerParameteri(device->nearest_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return dfx_device_check_context(device);
}

dfx_result dfx_device_check_context(dfx_device *device) {
    /* A lost context answers no query. glGetError would tell too, but would take an error of the game's. */
    int answer = 0;
    device->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &answer);
    if (answer == 0) {
        return DFX_FAIL(device->services, DFX_ERROR_GPU,
                        "the context is lost, or not current. After a loss, destroy the instance and create another.");
    }
    return DFX_OK;
}

void dfx_device_release(dfx_device *device) {
    device->gl.DeleteVertexArrays(1, &device->vertex_array);
    device->gl.DeleteFramebuffers(1, &device->probe);
    device->gl.DeleteSamplers(1, &device->nearest_sampler);
}
