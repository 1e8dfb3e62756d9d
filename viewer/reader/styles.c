#include "base/memory.h"
#include "reader/sections.h"

#include <string.h>

#define PIXELS ((range){0, DFX_MAX_OUTLINE_WIDTH})

/* Styles that name the same file share its place among the scene's. */
static bool read_pattern_texture(keys *of, scene *world, uint32_t *number) {
    const scene_picture picture = read_picture(of, "texture", world);
    if (!picture.file) {
        return false;
    }
    for (*number = 0; *number < DFX_MAX_PATTERN_TEXTURES; ++*number) {
        scene_picture *kept = &world->patterns[*number];
        if (!kept->file || strcmp(kept->file, picture.file) == 0) {
            *kept = picture;
            return true;
        }
    }
    return keys_refuse(of, "texture", "the limit is %d different ones among a scene's styles.",
                       DFX_MAX_PATTERN_TEXTURES);
}

static void read_layout(keys *of, dfx_pattern_layout *layout) {
    const cJSON *scroll = keys_item(of, "scroll");
    double speeds[2] = {0};
    bool follows = false;
    keys_number(of, "angle", COORDINATES, &layout->angle);
    keys_number(of, "spin", COORDINATES, &layout->spin);
    if (scroll && document_numbers(of->document, scroll, "[right, down]", 2, 2, COORDINATES, speeds)) {
        layout->scroll[0] = (float)speeds[0];
        layout->scroll[1] = (float)speeds[1];
    }
    layout->follows_subject = keys_bool(of, "follow", &follows) && follows;
}

/* A fill or an overlay. */
static void read_paint(keys *of, scene *world, float rgba[4], uint32_t *pattern, float *size,
                       dfx_pattern_layout *layout) {
    static const char *const patterns[] = {[DFX_PATTERN_SOLID] = "solid",
                                           [DFX_PATTERN_CHECKER] = "checker",
                                           [DFX_PATTERN_STRIPES] = "stripes",
                                           [DFX_PATTERN_DOTS] = "dots"};
    const bool colored = keys_rgba(of, "color", rgba);
    keys_enum(of, "pattern", patterns, COUNT_OF(patterns), pattern);
    keys_number(of, "size", (range){1, 4096}, size);
    read_layout(of, layout);
    if (read_pattern_texture(of, world, &layout->texture)) {
        if (keys_item(of, "pattern")) {
            keys_refuse(of, "texture", "cannot be given together with \"pattern\".");
        }
        *pattern = DFX_PATTERN_TEXTURE;
    }
    if (keys_close(of) && !colored) {
        keys_refuse(of, NULL, "needs a \"color\".");
    }
}

static void read_outline(keys *of, dfx_style *style) {
    keys_number(of, "width", (range){0.5, DFX_MAX_OUTLINE_WIDTH}, &style->outline_width);
    keys_number(of, "glow", PIXELS, &style->glow_width);
    keys_number(of, "gap", PIXELS, &style->outline_gap);
    keys_rgba(of, "color", style->outline_color);
    keys_rgba(of, "hidden_color", style->hidden_outline_color);
    const bool narrows = keys_number(of, "world_width", LENGTHS, &style->outline_world_width);
    const bool has_least = keys_number(of, "min_width", (range){0.1, DFX_MAX_OUTLINE_WIDTH}, &style->outline_min_width);
    if (keys_close(of) && has_least && !narrows) {
        keys_refuse(of, "min_width", "needs a \"world_width\".");
    }
}

static void read_inner_glow(keys *of, dfx_style *style) {
    keys_number(of, "width", (range){1, DFX_MAX_OUTLINE_WIDTH}, &style->inner_glow_width);
    const bool shows = keys_rgba(of, "color", style->inner_glow_color);
    const bool shows_hidden = keys_rgba(of, "hidden_color", style->hidden_inner_glow_color);
    if (keys_close(of) && !shows && !shows_hidden) {
        keys_refuse(of, NULL, "needs a \"color\" or a \"hidden_color\".");
    }
}

static void read_cutout(keys *of, dfx_cutout *cutout) {
    static const char *const edges[] = {
        [DFX_EDGE_DITHERED] = "dithered", [DFX_EDGE_SOFT] = "soft", [DFX_EDGE_NOISY] = "noisy"};
    cutout->size = sizeof *cutout;
    keys_number(of, "radius", LENGTHS, &cutout->radius);
    keys_enum(of, "edge", edges, COUNT_OF(edges), &cutout->edge);
    keys_number(of, "edge_width", LENGTHS, &cutout->edge_width);
    keys_rgba(of, "rim_color", cutout->rim_color);
    keys_number(of, "rim_width", LENGTHS, &cutout->rim_width);
    keys_rgba(of, "cap_color", cutout->cap_color);
    keys_number(of, "ease", (range){1e-3, 60}, &cutout->ease);
    keys_number(of, "threshold", (range){0.01, 1}, &cutout->threshold);
    if (keys_number(of, "floor_slope", (range){0, 80}, &cutout->floor_slope)) {
        cutout->floor_slope = fmaxf(cutout->floor_slope, DFX_LEVEL_FLOORS);
    }
    keys_close(of);
}

static uint32_t read_flag(keys *of, const char *key, dfx_style_flag flag) {
    bool set = false;
    return keys_bool(of, key, &set) && set ? flag : 0;
}

static void read_style(keys *of, scene *world, dfx_style *style, dfx_cutout *cutout) {
    keys section;
    style->size = sizeof *style;
    if (keys_child(of, "fill", &section)) {
        read_paint(&section, world, style->fill_color, &style->pattern, &style->pattern_size, &style->fill_layout);
    }
    if (keys_child(of, "overlay", &section)) {
        read_paint(&section, world, style->overlay_color, &style->overlay_pattern, &style->overlay_pattern_size,
                   &style->overlay_layout);
    }
    if (keys_child(of, "inner_glow", &section)) {
        read_inner_glow(&section, style);
    }
    if (keys_child(of, "cutout", &section)) {
        read_cutout(&section, cutout);
    }
    if (keys_child(of, "outline", &section)) {
        read_outline(&section, style);
    }
    if (keys_number(of, "min_gap", (range){0, LENGTHS.high}, &style->min_gap)) {
        style->min_gap = fmaxf(style->min_gap, DFX_NO_GAP);
    }
    style->flags |= read_flag(of, "contrast", DFX_STYLE_CONTRAST);
    style->flags |= read_flag(of, "through_subjects", DFX_STYLE_THROUGH_SUBJECTS);
    const bool ends = keys_number(of, "max_distance", LENGTHS, &style->max_distance);
    const bool fades = keys_number(of, "fade_distance", LENGTHS, &style->fade_distance);
    if (keys_close(of) && fades && !ends) {
        keys_refuse(of, "fade_distance", "needs a \"max_distance\".");
    }
}

style_table read_styles(keys *top, scene *world) {
    keys all, one;
    if (!keys_child(top, "styles", &all)) {
        return (style_table){0};
    }
    const int count = cJSON_GetArraySize(all.object);
    if (count > MAX_STYLES) {
        keys_refuse(top, "styles", "has %d styles, and the limit is %d.", count, MAX_STYLES);
        return (style_table){0};
    }
    style_table table = {0};
    dfx_style *styles = allocate(count, sizeof *styles);
    dfx_cutout *cutouts = allocate(count, sizeof *cutouts);
    for (const cJSON *item = all.object->child; item && keys_open(&one, top->document, item); item = item->next) {
        if (cJSON_GetObjectItemCaseSensitive(all.object, item->string) != item) {
            keys_refuse(&one, NULL, "this style is given twice. Remove or rename one.");
        }
        read_style(&one, world, &styles[table.count], &cutouts[table.count]);
        APPEND(table.names, table.count, item->string);
    }
    table.styles = scene_keep(world, styles, count, sizeof *styles);
    table.cutouts = scene_keep(world, cutouts, count, sizeof *cutouts);
    free(styles);
    free(cutouts);
    return table;
}
