/* Building meshes in code from simple solids. Each is one unit across and centred, until its transform places it. */
#ifndef VIEWER_SCULPT_H
#define VIEWER_SCULPT_H

#include "model/model.h"

/* Adds to one mesh. Change the colour, dye and sway between solids. */
typedef struct sculptor {
    model *model;
    int mesh;
    color color;
    float dye;
    float sway;
} sculptor;

/* Begins a new mesh of the model, white and not dyed. */
sculptor sculpt_mesh(model *made, model_material material);

/* Returns its index. */
uint32_t sculpt_vertex(sculptor *tool, vec3s position, vec3s normal);
model_vertex *sculpt_last_vertex(sculptor *tool);
void sculpt_triangle(sculptor *tool, uint32_t a, uint32_t b, uint32_t c);

/* Flat and convex, counter-clockwise from the front. */
void sculpt_polygon(sculptor *tool, mat4s transform, const vec3s *corners, int count);

/* Joins the mesh's last rows x columns vertices, which run left to right in rows from the bottom. */
void sculpt_grid(sculptor *tool, int rows, int columns);

/* Rings round the origin, ring N at a radius of scale * (e^(growth * N) - 1), so that detail is finest in the middle.
 */
typedef struct disc {
    int rings, spokes;
    float scale, growth;
} disc;

/* A disc of land. `add_vertex` adds the one over each of its points. */
void sculpt_land(sculptor *tool, disc layout, void (*add_vertex)(sculptor *tool, float x, float z));

/* `bevel` is in the units after the transform; 0 gives sharp edges. */
void sculpt_box(sculptor *tool, mat4s transform, float bevel);

/* `stretch` pulls the halves apart along Y into a capsule. `sides` is a multiple of 4. */
void sculpt_ball(sculptor *tool, mat4s transform, int sides, float stretch);

/* A round, capped rod, or a cone. */
void sculpt_rod(sculptor *tool, vec3s from, vec3s to, float from_radius, float to_radius, int sides);

#endif
