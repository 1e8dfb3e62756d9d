/* depthfx view: a window, its keys and its pointer. */
#include "app/caption.h"
#include "app/commands.h"
#include "app/session.h"
#include "base/memory.h"
#include "demos/demos.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#define LOOK_AT_FILES 0.1 /* seconds between looks */
#define LONGEST_STEP 0.25 /* seconds that the scene runs on in one frame, however slow */

enum { USUAL_SAMPLES = 4 };

typedef struct viewer {
    session session;
    GLFWwindow *window;
    float display_scale; /* 0: the monitor's */
    double pointer_x, pointer_y;
    double frame_seconds; /* a running mean */
    bool help_hidden;
} viewer;

static void show_next_demo(session *now) {
    const demo *shown = demo_find(now->name);
    if (shown) {
        session_restart(now, demos[(shown - demos + 1) % demo_count].name);
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    viewer *app = glfwGetWindowUserPointer(window);
    frame_settings *settings = &app->session.settings;
    if (action != GLFW_PRESS) {
        return;
    }
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_5) {
        settings->effects ^= 1u << (key - GLFW_KEY_1);
    } else if (key == GLFW_KEY_0) {
        settings->effects = settings->effects ? 0 : ALL_EFFECTS;
    } else if (key == GLFW_KEY_V) {
        settings->debug_view = !settings->debug_view;
    } else if (key == GLFW_KEY_M) {
        settings->samples = settings->samples > 1 ? 1 : USUAL_SAMPLES;
    } else if (key == GLFW_KEY_SPACE) {
        app->session.paused = !app->session.paused;
    } else if (key == GLFW_KEY_R) {
        session_restart(&app->session, app->session.name);
    } else if (key == GLFW_KEY_N) {
        show_next_demo(&app->session);
    } else if (key == GLFW_KEY_H) {
        app->help_hidden = !app->help_hidden;
    } else if (key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    }
}

static void on_pointer(GLFWwindow *window, double x, double y) {
    viewer *app = glfwGetWindowUserPointer(window);
    int height = 0;
    glfwGetWindowSize(window, NULL, &height);
    const float right = (float)((x - app->pointer_x) / fmax(height, 1));
    const float down = (float)((y - app->pointer_y) / fmax(height, 1));
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT)) {
        controls_orbit(&app->session.controls, right, down);
    } else if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT)) {
        controls_pan(&app->session.controls, right, down);
    }
    app->pointer_x = x;
    app->pointer_y = y;
}

static void on_wheel(GLFWwindow *window, double sideways, double steps) {
    (void)sideways;
    viewer *app = glfwGetWindowUserPointer(window);
    controls_zoom(&app->session.controls, (float)steps);
}

static bool either_held(GLFWwindow *window, int key, int other) {
    return glfwGetKey(window, key) == GLFW_PRESS || glfwGetKey(window, other) == GLFW_PRESS;
}

static void run_on(viewer *app, double seconds) {
    GLFWwindow *window = app->window;
    const int right = either_held(window, GLFW_KEY_D, GLFW_KEY_RIGHT) - either_held(window, GLFW_KEY_A, GLFW_KEY_LEFT);
    const int forward = either_held(window, GLFW_KEY_W, GLFW_KEY_UP) - either_held(window, GLFW_KEY_S, GLFW_KEY_DOWN);
    const bool running = either_held(window, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
    controls_walk(&app->session.controls, (float)right, (float)forward, running, (float)seconds);
    app->session.time += app->session.paused ? 0 : seconds;
}

static const char *on_or_off(bool on) {
    return on ? "on" : "off";
}

static void draw_help(viewer *app) {
    const frame_settings *settings = &app->session.settings;
    char *help = format_text("WASD walk,  Shift run,  drag to orbit,  right-drag to pan,  wheel to zoom\n"
                             "1 fill %s,  2 outline %s,  3 overlap %s,  4 ground %s,  5 cut-out %s,  0 all\n"
                             "V debug view,  M MSAA %s,  Space %s,  R restart,  %sH hide this,  Esc quit     %.0f fps",
                             on_or_off(settings->effects & EFFECT_FILL), on_or_off(settings->effects & EFFECT_OUTLINE),
                             on_or_off(settings->effects & EFFECT_OVERLAP),
                             on_or_off(settings->effects & EFFECT_GROUND), on_or_off(settings->effects & EFFECT_CUTOUT),
                             on_or_off(settings->samples > 1), app->session.paused ? "play" : "pause",
                             demo_find(app->session.name) ? "N next demo,  " : "", 1 / fmax(app->frame_seconds, 1e-3));
    caption_draw(&app->session.show->renderer, help, CAPTION_BOTTOM, rgba(0x101828b0));
    free(help);
}

static bool draw_window(viewer *app, problem *why) {
    session *now = &app->session;
    if (!session_draw(now, why)) {
        return false;
    }
    renderer_present(&now->show->renderer);
    if (!app->help_hidden) {
        draw_help(app);
    }
    if (now->trouble.text[0]) {
        caption_draw(&now->show->renderer, now->trouble.text, CAPTION_TOP, rgb(0xa01820));
    }
    glfwSwapBuffers(app->window);
    return true;
}

/* False: it is minimised. */
static bool measure_window(viewer *app) {
    int width = 0, height = 0;
    float monitor_scale = 1;
    glfwGetFramebufferSize(app->window, &width, &height);
    glfwGetWindowContentScale(app->window, &monitor_scale, NULL);
    if (width == 0 || height == 0 || glfwGetWindowAttrib(app->window, GLFW_ICONIFIED)) {
        return false;
    }
    frame_settings *settings = &app->session.settings;
    settings->width = width;
    settings->height = height;
    settings->display_scale = app->display_scale > 0 ? app->display_scale : glm_clamp(monitor_scale, 0.25f, 8);
    return true;
}

static bool run_window(viewer *app, problem *why) {
    double last_frame = glfwGetTime(), last_look = last_frame;
    while (!glfwWindowShouldClose(app->window)) {
        if (!measure_window(app)) {
            glfwWaitEvents();
            continue;
        }
        if (!draw_window(app, why)) {
            return false;
        }
        glfwPollEvents();
        const double now = glfwGetTime();
        run_on(app, fmin(now - last_frame, LONGEST_STEP));
        app->frame_seconds += (now - last_frame - app->frame_seconds) * fmin(2 * (now - last_frame), 1);
        last_frame = now;
        if (now - last_look >= LOOK_AT_FILES) {
            last_look = now;
            session_follow_files(&app->session);
        }
    }
    return true;
}

static bool refuse_window(problem *why) {
    const char *reason = NULL;
    glfwGetError(&reason);
    return fail(why, "cannot open a window (%s). \"depthfx render\" needs no display.", reason ? reason : "no reason");
}

static bool open_window(viewer *app, const options *chosen, problem *why) {
    if (!glfwInit()) {
        return refuse_window(why);
    }
    glfwWindowHint(GLFW_CLIENT_API, chosen->es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, chosen->es ? GLFW_EGL_CONTEXT_API : GLFW_NATIVE_CONTEXT_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, chosen->es ? 0 : 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, chosen->es ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    app->window = glfwCreateWindow(chosen->frame.width, chosen->frame.height, "depthfx", NULL, NULL);
    if (!app->window) {
        return refuse_window(why);
    }
    glfwMakeContextCurrent(app->window);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(app->window, app);
    glfwGetCursorPos(app->window, &app->pointer_x, &app->pointer_y);
    glfwSetKeyCallback(app->window, on_key);
    glfwSetCursorPosCallback(app->window, on_pointer);
    glfwSetScrollCallback(app->window, on_wheel);
    return true;
}

bool view_command(const options *chosen, problem *why) {
    viewer app = {.session = {.settings = chosen->frame, .loader = glfwGetProcAddress, .time = chosen->time},
                  .display_scale = chosen->frame.display_scale};
    const bool done = session_open(&app.session, chosen->scene, why) && open_window(&app, chosen, why) &&
                      show_start(app.session.show, app.session.loader, chosen->frame.samples, why) &&
                      run_window(&app, why);
    show_free(app.session.show);
    glfwTerminate();
    return done;
}
