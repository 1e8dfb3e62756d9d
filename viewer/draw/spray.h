/* Crumbs and powder that fly up wherever a field reports that a press has moved its layer. */
#ifndef VIEWER_SPRAY_H
#define VIEWER_SPRAY_H

#include "base/color.h"
#include "draw/painter.h"

typedef struct spray spray;

/* Listens to the field, which must not be pressed once the spray is freed. It goes by the stage's time. */
spray *spray_create(dfx_field *field, const stage *set);
void spray_free(spray *thrown);

/* All that is in the air, for another spray to go on with. The caller frees the copy. */
typedef struct spray_cloud spray_cloud;
spray_cloud *spray_copy_cloud(const spray *thrown);
void spray_set_cloud(spray *thrown, const spray_cloud *cloud);

/* From the painter's viewpoint, into a viewport `height` pixels high. It writes no depth. */
void spray_draw(spray *thrown, painter *brush, color albedo, int height);

#endif
