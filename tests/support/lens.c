#include "support/lens.h"

#include <string.h>

static lens with_defaults(const lens *given) {
    lens camera = *given;
    camera.fov = camera.fov ? camera.fov : 45;
    camera.near = camera.near ? camera.near : 0.1f;
    camera.far = camera.far ? camera.far : 1000;
    return camera;
}

static void view_of(lens *camera, mat4 view) {
    bool straight_down = camera->position[0] == camera->target[0] && camera->position[2] == camera->target[2];
    glm_lookat(camera->position, camera->target, straight_down ? (vec3){0, 0, -1} : (vec3){0, 1, 0}, view);
}

/* Half the height seen: at one unit's distance, or by an orthographic camera. */
static double half_height(const lens *camera) {
    return camera->ortho_height ? camera->ortho_height / 2 : tanf(glm_rad(camera->fov) / 2);
}

static void set_depth_row(const lens *camera, depth_kind depth, mat4 projection) {
    double near = camera->near;
    double far = camera->far;
    bool infinite = depth == DEPTH_INFINITE || depth == DEPTH_REVERSED_ZERO_TO_ONE;
    double row[4] = {0, 0, -2 / (far - near), -(far + near) / (far - near)};
    if (!camera->ortho_height) {
        row[1] = camera->oblique * near;
        row[2] = infinite ? -1 : -(far + near) / (far - near);
        row[3] = infinite ? -2 * near : -2 * far * near / (far - near);
    }
    for (int column = 0; column < 4; column++) {
        double z = depth == DEPTH_REVERSED ? -row[column] : row[column];
        projection[column][2] = depth == DEPTH_REVERSED_ZERO_TO_ONE ? (projection[column][3] - z) / 2 : z;
    }
}

void lens_describe(const lens *given, depth_kind depth, dfx_gl_frame *frame) {
    lens camera = with_defaults(given);
    const int32_t *size = frame->viewport + 2;
    mat4 view;
    mat4 projection = {{0}};
    view_of(&camera, view);
    int w_column = camera.ortho_height ? 3 : 2;
    projection[w_column][3] = camera.ortho_height ? 1 : -1;
    for (int axis = 0; axis < 2; axis++) {
        projection[axis][axis] = size[1] / (half_height(&camera) * size[axis]);
        projection[w_column][axis] = projection[w_column][3] * 2 * camera.shift[axis] / size[axis];
    }
    set_depth_row(&camera, depth, projection);
    for (int i = 0; camera.left_handed && i < 4; i++) {
        view[i][2] = -view[i][2];
        projection[2][i] = -projection[2][i];
    }
    memcpy(frame->view, view, sizeof view);
    memcpy(frame->projection, projection, sizeof projection);
    bool reversed = depth == DEPTH_REVERSED || depth == DEPTH_REVERSED_ZERO_TO_ONE;
    frame->depth_mode = reversed ? DFX_DEPTH_REVERSED : depth == DEPTH_LOG ? DFX_DEPTH_LOG : DFX_DEPTH_STANDARD;
    frame->clip_depth = depth == DEPTH_REVERSED_ZERO_TO_ONE ? DFX_CLIP_ZERO_TO_ONE : DFX_CLIP_NEGATIVE_ONE_TO_ONE;
    frame->log_depth_far = depth == DEPTH_LOG ? camera.far : 0;
}

ray lens_ray(const lens *given, int width, int height, double x, double y) {
    lens camera = with_defaults(given);
    mat4 view;
    view_of(&camera, view);
    double pixel = 2 * half_height(&camera) / height;
    double right = (x - camera.shift[0] - width / 2.0) * pixel;
    double up = (y - camera.shift[1] - height / 2.0) * pixel;
    ray made;
    for (int i = 0; i < 3; i++) {
        double aside = right * view[i][0] + up * view[i][1];
        made.origin[i] = camera.position[i] + (camera.ortho_height ? aside : 0);
        made.direction[i] = -view[i][2] + (camera.ortho_height ? 0 : aside);
    }
    return made;
}
