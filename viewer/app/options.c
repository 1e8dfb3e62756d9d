#include "app/options.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "demos/demos.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = DFX_MAX_VIEWPORT, MAX_PIXELS = 8192 * 8192, MAX_SAMPLES = 32, MAX_SECONDS = 86400, MAX_FPS = 1000 };
enum { SIZE = 256, TIME, FPS, NO_EFFECTS, API, DEPTH, MSAA, REPORT, DISPLAY_SCALE, DEBUG_VIEW, VERSION };

static const struct option flags[] = {
    {"output", required_argument, NULL, 'o'},      {"size", required_argument, NULL, SIZE},
    {"time", required_argument, NULL, TIME},       {"fps", required_argument, NULL, FPS},
    {"no-effects", no_argument, NULL, NO_EFFECTS}, {"api", required_argument, NULL, API},
    {"depth", required_argument, NULL, DEPTH},     {"msaa", required_argument, NULL, MSAA},
    {"report", required_argument, NULL, REPORT},   {"display-scale", required_argument, NULL, DISPLAY_SCALE},
    {"debug-view", no_argument, NULL, DEBUG_VIEW}, {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, VERSION},       {0}};

void options_print_help(void) {
    puts("Try depthfx's effects on your own models and scenes.\n"
         "\n"
         "Usage:\n"
         "  depthfx render SCENE -o OUT.png [FLAGS]   one picture, with no display; OUT%04d.png gives every frame\n"
         "  depthfx view SCENE [FLAGS]                a window, which reloads the scene when it is saved\n"
         "\n"
         "SCENE is a scene file (JSON), a model file (glTF, GLB, FBX, OBJ) or the name of a demo.\n"
         "\n"
         "Flags:\n"
         "  -o, --output OUT.png   where render writes\n"
         "  --size WxH             picture size (1280x720)\n"
         "  --time S               run the scene from 0 to S seconds (0)\n"
         "  --fps N                frames a second on the way there (60)\n"
         "  --no-effects           the same scene with the library off\n"
         "  --api gl|gles          OpenGL 3.3 core or OpenGL ES 3.0 (gl)\n"
         "  --depth standard|reversed|infinite|log\n"
         "                         how the scene's depth is stored (standard)\n"
         "  --msaa N               samples a pixel (1)\n"
         "  --report FILE          render also writes JSON: hidden fractions of subjects, dents at probes\n"
         "  --display-scale X      picture pixels for each pixel of a style (1; in a window, the monitor's)\n"
         "  --debug-view           show scene depth and the atlas as the library understood them\n"
         "  --help, --version\n"
         "\n"
         "Exit status: 0 done, 1 bad input or no usable GPU, 2 bad usage.\n"
         "\n"
         "Demos:");
    for (int i = 0; i < demo_count; i++) {
        printf("  %-22s %s\n", demos[i].name, demos[i].summary);
    }
}

static bool parse_number(const char *flag, const char *text, double low, double high, double *value, problem *why) {
    char *end = NULL;
    *value = strtod(text, &end);
    return (end != text && !*end && *value >= low && *value <= high) ||
           fail(why, "--%s takes a number from %g to %g, not \"%s\".", flag, low, high, text);
}

static bool parse_size(const char *text, frame_settings *frame, problem *why) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1) {
        return fail(why, "--size takes WIDTHxHEIGHT, such as 1280x720, not \"%s\".", text);
    }
    if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_PIXELS) {
        return fail(why, "--size %s is past the limit: %d pixels a side, and 8192x8192 in all.", text, MAX_SIDE);
    }
    frame->width = (int)width;
    frame->height = (int)height;
    return true;
}

static bool parse_depth(const char *text, frame_settings *frame, problem *why) {
    static const char *const names[] = {"standard", "reversed", "infinite", "log"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(text, names[i]) == 0) {
            frame->depth = (depth_storage)i;
            return true;
        }
    }
    return fail(why, "--depth takes standard, reversed, infinite or log, not \"%s\".", text);
}

static bool parse_flag(options *chosen, int flag, const char *value, problem *why) {
    double number = 0;
    switch (flag) {
    case 'o':
        chosen->output = value;
        return true;
    case REPORT:
        chosen->report = value;
        return true;
    case SIZE:
        return parse_size(value, &chosen->frame, why);
    case TIME:
        return parse_number("time", value, 0, MAX_SECONDS, &chosen->time, why);
    case FPS:
        return parse_number("fps", value, 0.01, MAX_FPS, &chosen->fps, why);
    case API:
        chosen->es = strcmp(value, "gles") == 0;
        return chosen->es || strcmp(value, "gl") == 0 || fail(why, "--api takes gl or gles, not \"%s\".", value);
    case DEPTH:
        return parse_depth(value, &chosen->frame, why);
    case MSAA:
        if (!parse_number("msaa", value, 1, MAX_SAMPLES, &number, why)) {
            return false;
        }
        chosen->frame.samples = (int)number;
        return chosen->frame.samples == number || fail(why, "--msaa takes a whole number, not \"%s\".", value);
    case DISPLAY_SCALE:
        if (!parse_number("display-scale", value, 0.25, 8, &number, why)) {
            return false;
        }
        chosen->frame.display_scale = (float)number;
        return true;
    case NO_EFFECTS:
        chosen->frame.effects = 0;
        return true;
    default:
        chosen->frame.debug_view = true;
        return true;
    }
}

static bool refuse_flag(const char *given, problem *why) {
    const char *names[COUNT_OF(flags) - 1];
    for (int i = 0; i < COUNT_OF(names); i++) {
        names[i] = flags[i].name;
    }
    if (optopt >= SIZE || optopt == 'h') {
        return fail(why, "%.*s takes no value.", (int)strcspn(given, "="), given);
    }
    if (optopt > 0) {
        return fail(why, "unknown flag -%c. Long flags take two dashes.", optopt);
    }
    return fail(why, "unknown flag %s. The nearest known one is --%s.", given,
                names[nearest_word(given + strspn(given, "-"), names, COUNT_OF(names))]);
}

static bool parse_words(options *chosen, int count, char **words, problem *why) {
    if (count == 0) {
        return fail(why, "give a command: render or view.");
    }
    if (strcmp(words[0], "render") != 0 && strcmp(words[0], "view") != 0) {
        return fail(why, "unknown command \"%s\". The commands are render and view.", words[0]);
    }
    if (count != 2) {
        return fail(why, "%s takes one scene: a scene file, a model file or a demo's name.", words[0]);
    }
    chosen->scene = words[1];
    chosen->command = strcmp(words[0], "view") == 0 ? COMMAND_VIEW : COMMAND_RENDER;
    if (chosen->command == COMMAND_VIEW) {
        return (!chosen->output && !chosen->report) || fail(why, "view writes no files: -o and --report are render's.");
    }
    if (!chosen->output || !*chosen->output) {
        return fail(why, "render needs -o OUT.png.");
    }
    if (strchr(path_name(chosen->output), '.') && !path_has_extension(chosen->output, ".png")) {
        return fail(why, "-o %s: pictures are PNG, so end the name in .png.", chosen->output);
    }
    return true;
}

bool options_parse(options *chosen, int count, char **arguments, problem *why) {
    *chosen = (options){.fps = 60, .frame = {.width = 1280, .height = 720, .samples = 1, .effects = ALL_EFFECTS}};
    for (int flag; (flag = getopt_long(count, arguments, ":o:h", flags, NULL)) != -1;) {
        if (flag == 'h' || flag == VERSION) {
            chosen->command = flag == 'h' ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
        if (flag == ':') {
            return fail(why, "%s needs a value.", arguments[optind - 1]);
        }
        if (flag == '?' ? !refuse_flag(arguments[optind - 1], why) : !parse_flag(chosen, flag, optarg, why)) {
            return false;
        }
    }
    return parse_words(chosen, count - optind, arguments + optind, why);
}
