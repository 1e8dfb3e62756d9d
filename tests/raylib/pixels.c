#include "pixels.h"

#include <rlgl.h>
#include <stdio.h>
#include <stdlib.h>

static Image picture;
static Camera3D picture_camera;
static char warnings[4096];

void take_picture(Camera3D camera) {
    rlDrawRenderBatchActive();
    UnloadImage(picture);
    picture = LoadImageFromScreen();
    picture_camera = camera;
}

Image last_picture(void) {
    return picture;
}

Color pixel_beside(Vector3 point, int right) {
    const Vector2 place = GetWorldToScreenEx(point, picture_camera, picture.width, picture.height);
    return GetImageColor(picture, (int)floorf(place.x + 0.01f) + right, (int)place.y);
}

Color pixel_at(Vector3 point) {
    return pixel_beside(point, 0);
}

bool is_color(Color found, Color expected, int tolerance) {
    return abs(found.r - expected.r) <= tolerance && abs(found.g - expected.g) <= tolerance &&
           abs(found.b - expected.b) <= tolerance;
}

int count_pixels(Color color) {
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        count += is_color(((const Color *)picture.data)[i], color, 2);
    }
    return count;
}

void check_color(Color found, Color expected, int tolerance, const char *file, int line) {
    if (!is_color(found, expected, tolerance)) {
        print_error("The pixel is %d %d %d, not %d %d %d\n", found.r, found.g, found.b, expected.r, expected.g,
                    expected.b);
        _fail(file, line);
    }
}

__attribute__((format(printf, 2, 0))) static void keep_warning(int level, const char *format, va_list arguments) {
    if (level < LOG_WARNING) {
        return;
    }
    char line[1024];
    vsnprintf(line, sizeof line, format, arguments);
    if (strstr(line, "depthfx")) {
        const size_t used = strlen(warnings);
        snprintf(warnings + used, sizeof warnings - used, "%s\n", line);
    } else {
        puts(line);
    }
}

void catch_warnings(void) {
    SetTraceLogCallback(keep_warning);
}

const char *take_warnings(void) {
    static char taken[sizeof warnings];
    memcpy(taken, warnings, sizeof taken);
    warnings[0] = '\0';
    return taken;
}
