/* A furnished house that can be walked through, 8 by 6 m, with its door towards +Z. */
#ifndef VIEWER_HOUSE_H
#define VIEWER_HOUSE_H

#include "model/model.h"

/* The heights of its two floors. */
#define HOUSE_DOWNSTAIRS 0.32f
#define HOUSE_UPSTAIRS 2.8f

/* The stairs rise along the back wall, from one X to the other. */
#define STAIRS_FOOT (-1.3f)
#define STAIRS_HEAD 2.6f
#define STAIRS_Z (-2.25f)

#define HOUSE_DOOR_X 1.6f

void build_house(model *made);

#endif
