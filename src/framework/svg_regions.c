/* The regions of a reduced puzzle, drawn over it. */
#include <inttypes.h>
#include <string.h>

#include "framework/svg_figure.h"

enum {
    TAG_SIZE = 12,
    MAX_KINDS = 16,
    MAX_TAGGED = 300,
    MAX_TILE_TAGS = 1000,
    MAX_PATCH_CHARACTERS = 7
};

const char REGION_STYLE[] =
    ".gadgetry .region,.gadgetry .band{fill:#8a94a3;stroke:#8a94a3;pointer-events:none}"
    ".gadgetry .variable{fill:#009e73;stroke:#009e73}"
    ".gadgetry .clause{fill:#e69f00;stroke:#e69f00}"
    ".gadgetry .spine,.gadgetry .blocker,.gadgetry .memory,.gadgetry .opening"
    "{fill:#cc79a7;stroke:#cc79a7}"
    ".gadgetry .gate,.gadgetry .game{fill:#56b4e9;stroke:#56b4e9}"
    ".gadgetry .tags,.gadgetry .counting{fill:#f0e442;stroke:#b3a800}"
    ".gadgetry .bracket{fill:none;stroke:#5b6675}"
    ".gadgetry .input{fill:#009e73;stroke:#009e73;stroke-width:4;stroke-dasharray:7 3}"
    ".gadgetry .output{fill:#e69f00;stroke:#e69f00;stroke-width:5}"
    ".gadgetry .goal{fill:#d55e00;stroke:#d55e00}"
    ".gadgetry .calibration{fill:none;stroke:#1c2430;stroke-width:3;stroke-dasharray:8 5}"
    ".gadgetry .tile{fill:none;stroke:#c9d0da}";

static struct rectangle place_of(struct lattice lattice, struct area area)
{
    return (struct rectangle){lattice.first.x + area.left * lattice.across,
                              lattice.first.y + area.top * lattice.down,
                              lattice.first.width + (area.width - 1) * lattice.across,
                              lattice.first.height + (area.height - 1) * lattice.down};
}

/* A label starts with what it is about: "a, true if ..." or "BOTH:NW>S". */
static struct text tag_of(struct scope *scope, const struct region *region)
{
    if (region->clause)
        return text_of(scope_print(scope, "C%zu", region->clause));
    struct text tag = {region->label, region->label + strcspn(region->label, ",:")};
    return text_take_prefix(&tag, "variable ")
               ? text_of(scope_print(scope, "x%.*s", TEXT_ARGUMENTS(tag)))
               : tag;
}

static bool is_kind(const char *kind, const char *kinds)
{
    return text_is_among(text_of(kind), kinds);
}

/* The others cross nothing, so they can always be tinted. */
static bool has_band(const char *kind, enum marking marking)
{
    return marking == MARKING_BANDS && !is_kind(kind, "tile goal input output");
}

enum shape { SHAPE_PATCH, SHAPE_ROW, SHAPE_COLUMN };

static enum shape shape_of(const struct region *region, enum marking marking)
{
    if (has_band(region->kind, marking))
        return region->clause ? SHAPE_ROW : SHAPE_COLUMN;
    return region->area.height > region->area.width   ? SHAPE_COLUMN
           : region->area.width > region->area.height ? SHAPE_ROW
                                                      : SHAPE_PATCH;
}

struct overlay {
    struct figure *figure;
    struct lattice lattice;
    int64_t size;          /* of the tags */
    int64_t right, bottom; /* where the margins start */
};

/* A region with a band is there but unseen. Its opacity is inherited, so that any style sheet of a
 * page around the picture can light it. */
static void draw_mark(const struct overlay *overlay, const struct region *region)
{
    struct figure *figure = overlay->figure;
    figure_print(figure, "<g %s><title>",
                 has_band(region->kind, overlay->lattice.marking)
                     ? "fill-opacity=\"0\" stroke-opacity=\"0\""
                     : "fill-opacity=\".16\"");
    figure_escape(&figure->body, text_of(region->label));
    figure_print(figure, "</title>");
    figure_rectangle(figure,
                     region->variable ? scope_print(figure->scope, "region %s\" data-variable=\"%d",
                                                    region->kind, region->variable)
                     : region->clause ? scope_print(figure->scope, "region %s\" data-clause=\"%zu",
                                                    region->kind, region->clause - 1)
                                      : scope_print(figure->scope, "region %s", region->kind),
                     place_of(overlay->lattice, region->area), 0);
    figure_print(figure, "</g>\n");
}

/* A little shorter than the region, so that it stands apart from its neighbours. */
static void draw_band(const struct overlay *overlay, const struct region *region)
{
    struct rectangle place = place_of(overlay->lattice, region->area);
    bool is_row = shape_of(region, overlay->lattice.marking) == SHAPE_ROW;
    int64_t gap = overlay->size / 3, thickness = overlay->size / 2,
            inset = MIN(overlay->size / 4, (is_row ? place.height : place.width) / 4);
    figure_rectangle(overlay->figure, scope_print(overlay->figure->scope, "band %s", region->kind),
                     is_row ? (struct rectangle){overlay->right + gap, place.y + inset, thickness,
                                                 place.height - 2 * inset}
                            : (struct rectangle){place.x + inset, overlay->bottom + gap,
                                                 place.width - 2 * inset, thickness},
                     0);
}

static struct text shortened(struct scope *scope, struct text tag)
{
    if (text_character_count(tag) <= MAX_PATCH_CHARACTERS)
        return tag;
    struct buffer start = {.scope = scope};
    uint32_t character;
    for (int i = 1; i < MAX_PATCH_CHARACTERS && text_take_character(&tag, &character); i++)
        buffer_add_character(&start, character);
    buffer_add_string(&start, "\u2026");
    return buffer_text(&start);
}

/* In the corner. A tile's name stops short of the port in the middle of its side. */
static void draw_patch_tag(const struct overlay *overlay, const struct region *region)
{
    struct scope *scope = overlay->figure->scope;
    struct text tag = shortened(scope, tag_of(scope, region));
    struct rectangle place = place_of(overlay->lattice, region->area);
    int64_t room = place.width * (is_kind(region->kind, "tile") ? 4 : 9) / 10;
    int64_t size = MIN(MIN(overlay->size, place.height / 4),
                       room * 100 / columns_width(MAX(text_columns(tag), 1), 100));
    figure_text(overlay->figure,
                (struct lettering){"quiet", place.x + size / 4, place.y + size * 2 / 3, size}, tag);
}

/* Below a column, or beside a row. */
static void draw_tag(const struct overlay *overlay, const struct region *region)
{
    enum shape shape = shape_of(region, overlay->lattice.marking);
    if (shape == SHAPE_PATCH) {
        draw_patch_tag(overlay, region);
        return;
    }
    struct text tag = tag_of(overlay->figure->scope, region);
    struct rectangle place = place_of(overlay->lattice, region->area);
    int64_t size = MIN(overlay->size, (shape == SHAPE_ROW ? place.height : place.width) * 3 / 4);
    int64_t gap = overlay->size * (overlay->lattice.marking == MARKING_BANDS ? 3 : 1) / 2;
    struct lettering lettering = {"quiet", overlay->right + gap, place.y + place.height / 2, size};
    if (shape == SHAPE_COLUMN) {
        bool fits = columns_width(text_columns(tag) + 1, size) <= place.width;
        lettering.x = place.x + place.width / 2;
        lettering.y = overlay->bottom + gap + (fits ? size / 3 : 0);
        lettering.anchor = fits ? ANCHOR_MIDDLE : ANCHOR_START;
        lettering.angle = fits ? 0 : 90;
    }
    figure_text(overlay->figure, lettering, tag);
}

/* A stage of a game is named beside the rows that Rose writes in it, past any clause's tag. */
static void draw_stage_name(const struct overlay *overlay, const struct region *region)
{
    struct rectangle place = place_of(overlay->lattice, region->area);
    if (place.x + place.width < overlay->right)
        return;
    int64_t size = overlay->size, x = overlay->right + 7 * size / 2;
    figure_print(overlay->figure,
                 "<path class=\"bracket\" d=\"M%" PRId64 " %" PRId64 "h%" PRId64 "v%" PRId64
                 "h%" PRId64 "\"/>\n",
                 x, place.y + size / 3, size / 2, place.height - 2 * size / 3, -size / 2);
    figure_text(overlay->figure,
                (struct lettering){"title", x + size, place.y + place.height / 2, size * 4 / 3},
                tag_of(overlay->figure->scope, region));
}

/* Several clauses may be decided in one row, which has room for one tag. */
static bool has_own_row(const struct region *region, const struct region *first)
{
    for (const struct region *other = first; region->clause && other < region; other++)
        if (other->clause && other->area.top == region->area.top &&
            other->area.height == region->area.height && other->area.width >= other->area.height)
            return false;
    return true;
}

/* Wires speak for themselves. */
static bool is_working_tile(struct scope *scope, const struct region *region)
{
    return is_kind(region->kind, "tile") && !text_is_among(tag_of(scope, region), "wire turn");
}

void figure_regions(struct figure *figure, struct lattice lattice)
{
    const region_array *regions = &figure->regions;
    int64_t zoom = figure_zoom(figure);
    struct overlay overlay = {figure, lattice, TAG_SIZE * zoom, figure->right, figure->bottom};
    size_t tagged = 0, tiles = 0;
    if (regions->count == 0)
        return;
    for (size_t i = 0; i < regions->count; i++)
        tiles += is_working_tile(figure->scope, &regions->items[i]);
    figure_print(figure, "<g stroke-width=\"%" PRId64 "\">\n", zoom);
    for (const struct region *region = regions->items; region < regions->items + regions->count;
         region++) {
        draw_mark(&overlay, region);
        if (has_band(region->kind, lattice.marking))
            draw_band(&overlay, region);
        if (is_kind(region->kind, "opening counting game"))
            draw_stage_name(&overlay, region);
        if (is_working_tile(figure->scope, region)
                ? tiles <= MAX_TILE_TAGS
                : (region->clause || is_kind(region->kind, "variable")) && tagged++ < MAX_TAGGED &&
                      has_own_row(region, regions->items))
            draw_tag(&overlay, region);
    }
    figure_print(figure, "</g>\n");
}

static size_t list_kinds(const region_array *regions, const char *kinds[MAX_KINDS])
{
    size_t count = 0;
    for (size_t i = 0; i < regions->count && count < MAX_KINDS; i++) {
        size_t known = 0;
        while (known < count && strcmp(kinds[known], regions->items[i].kind) != 0)
            known++;
        if (known == count)
            kinds[count++] = regions->items[i].kind;
    }
    return count;
}

void figure_legend(struct figure *figure, enum marking marking)
{
    const char *kinds[MAX_KINDS];
    size_t count = list_kinds(&figure->regions, kinds);
    int64_t zoom = figure_zoom(figure), size = TAG_SIZE * zoom;
    int64_t x = figure->left, y = figure->bottom + size, right = MAX(figure->right, x + 24 * size);
    for (size_t i = 0; i < count; i++) {
        int64_t width = 2 * size + columns_width((int64_t)strlen(kinds[i]), size);
        if (x + width > right) {
            x = figure->left;
            y += 2 * size;
        }
        bool is_band = has_band(kinds[i], marking);
        figure_rectangle(figure,
                         scope_print(figure->scope,
                                     "band %s\" stroke-width=\"%" PRId64 "\" fill-opacity=\"%s",
                                     kinds[i], zoom, is_band ? "1" : ".16"),
                         (struct rectangle){x, y + (is_band ? size / 2 : 0), size * 3 / 2,
                                            is_band ? size / 2 : size * 3 / 2},
                         0);
        figure_text(figure, (struct lettering){"quiet", x + 2 * size, y + size * 3 / 4, size},
                    text_of(kinds[i]));
        x += width + size;
    }
}
