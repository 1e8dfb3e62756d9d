/* The command line. */
#ifndef VIEWER_OPTIONS_H
#define VIEWER_OPTIONS_H

#include "draw/renderer.h"

typedef enum command { COMMAND_RENDER, COMMAND_VIEW, COMMAND_HELP, COMMAND_VERSION } command;

typedef struct options {
    command command;
    const char *scene;
    const char *output;
    const char *report;
    double time;
    double fps;
    bool es;
    frame_settings frame;
} options;

/* False: bad usage. */
bool options_parse(options *chosen, int count, char **arguments, problem *why);
void options_print_help(void);

#endif
