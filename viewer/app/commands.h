/* The viewer's commands. False: bad input, or no usable GPU. */
#ifndef VIEWER_COMMANDS_H
#define VIEWER_COMMANDS_H

#include "app/options.h"

bool render_command(const options *chosen, problem *why);
bool view_command(const options *chosen, problem *why);

#endif
