#include "base/memory.h"
#include "reader/sections.h"

static void read_fill(keys *of, dfx_style *style) {
    static const char *const patterns[] = {[DFX_PATTERN_SOLID] = "solid",
                                           [DFX_PATTERN_CHECKER] = "checker",
                                           [DFX_PATTERN_STRIPES] = "stripes",
                                           [DFX_PATTERN_DOTS] = "dots"};
    const bool colored = keys_rgba(of, "color", style->fill_color);
    keys_enum(of, "pattern", patterns, COUNT_OF(patterns), &style->pattern);
    keys_number(of, "size", (range){1, 4096}, &style->pattern_size);
    if (keys_close(of) && !colored) {
        keys_refuse(of, NULL, "needs a \"color\".");
    }
}

static void read_outline(keys *of, dfx_style *style) {
    keys_number(of, "width", (range){0.5, DFX_MAX_OUTLINE_WIDTH}, &style->outline_width);
    keys_number(of, "glow", (range){0, DFX_MAX_OUTLINE_WIDTH}, &style->glow_width);
    keys_rgba(of, "color", style->outline_color);
    keys_rgba(of, "hidden_color", style->hidden_outline_color);
    keys_close(of);
}

static uint32_t read_flag(keys *of, const char *key, dfx_style_flag flag) {
    bool set = false;
    return keys_bool(of, key, &set) && set ? flag : 0;
}

static void read_style(keys *of, dfx_style *style) {
    keys section;
    style->size = sizeof *style;
    if (keys_child(of, "fill", &section)) {
        read_fill(&section, style);
    }
    if (keys_child(of, "outline", &section)) {
        read_outline(&section, style);
    }
    if (keys_number(of, "min_gap", (range){0, LENGTHS.high}, &style->min_gap)) {
        style->min_gap = fmaxf(style->min_gap, DFX_NO_GAP);
    }
    style->flags |= read_flag(of, "contrast", DFX_STYLE_CONTRAST);
    style->flags |= read_flag(of, "through_subjects", DFX_STYLE_THROUGH_SUBJECTS);
    keys_close(of);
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
    for (const cJSON *item = all.object->child; item && keys_open(&one, top->document, item); item = item->next) {
        if (cJSON_GetObjectItemCaseSensitive(all.object, item->string) != item) {
            keys_refuse(&one, NULL, "this style is given twice. Remove or rename one.");
        }
        read_style(&one, &styles[table.count]);
        APPEND(table.names, table.count, item->string);
    }
    table.styles = scene_keep(world, styles, count, sizeof *styles);
    free(styles);
    return table;
}
