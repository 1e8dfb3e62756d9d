/* The JSON of --report. */
#ifndef VIEWER_REPORT_H
#define VIEWER_REPORT_H

#include "app/outputs.h"
#include "draw/renderer.h"

/* Whether every subject can be measured, and told apart by its name. */
bool report_check(const stage *set, problem *why);

/* Of the frame just drawn, which must have been measured. Waits for the GPU. */
bool report_write(renderer *drawer, outputs *files, const char *file, problem *why);

#endif
