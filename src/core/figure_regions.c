/* The regions of a reduced puzzle, drawn over it. */
#include <inttypes.h>
#include <string.h>

#include "core/figure.h"

enum { TAG_SIZE = 12, MAX_KINDS = 16, MAX_TAGGED = 300, MAX_NAMED_TILES = 2000 };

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

/* Below a column, beside a row, or else in the region's corner. */
static void draw_tag(struct figure *figure, const struct region *region, struct rectangle place,
                     struct rectangle whole, int64_t size)
{
    struct text tag = tag_of(figure->scope, region);
    bool is_column = region->area.height > region->area.width;
    size = MAX(MIN(size, (is_column ? place.width : place.height) * 3 / 4), 1);
    struct lettering lettering = {"quiet", place.x + 2, place.y + size * 2 / 3, size};
    if (is_column) {
        bool fits = text_columns(tag) * size * 2 / 3 <= place.width;
        lettering = (struct lettering){
            "quiet", place.x + place.width / 2,           whole.y + whole.height + size,
            size,    fits ? ANCHOR_MIDDLE : ANCHOR_START, fits ? 0 : 90};
    } else if (region->area.width > region->area.height) {
        lettering.x = whole.x + whole.width + size / 2;
        lettering.y = place.y + place.height / 2;
    }
    figure_text(figure, lettering, tag);
}

static void draw_legend(struct figure *figure, const char *const *kinds, size_t count, int64_t size)
{
    int64_t x = figure->left, y = figure->bottom + size, right = MAX(figure->right, x + 25 * size);
    for (size_t i = 0; i < count; i++) {
        int64_t width = size * (3 + (int64_t)strlen(kinds[i]) * 2 / 3);
        if (x + width > right) {
            x = figure->left;
            y += 2 * size;
        }
        figure_rectangle(figure, scope_print(figure->scope, "region %s", kinds[i]),
                         (struct rectangle){x, y, size * 3 / 2, size * 3 / 2}, 0);
        figure_text(figure, (struct lettering){"quiet", x + 2 * size, y + size * 3 / 4, size},
                    text_of(kinds[i]));
        x += width;
    }
}

void figure_regions(struct figure *figure, struct lattice lattice)
{
    const region_array *regions = &figure->regions;
    int64_t zoom = figure_zoom(figure);
    struct rectangle whole = {figure->left, figure->top, figure->right - figure->left,
                              figure->bottom - figure->top};
    const char *kinds[MAX_KINDS];
    size_t kind_count = 0, tagged = 0;
    if (regions->count == 0)
        return;
    figure_print(figure, "<g stroke-width=\"%" PRId64 "\">\n", zoom);
    for (const struct region *region = regions->items; region < regions->items + regions->count;
         region++) {
        struct rectangle place = place_of(lattice, region->area);
        figure_print(figure, "<g><title>");
        figure_escape(&figure->body, text_of(region->label));
        figure_print(figure, "</title>");
        figure_rectangle(
            figure,
            region->variable ? scope_print(figure->scope, "region %s\" data-variable=\"%d",
                                           region->kind, region->variable)
            : region->clause ? scope_print(figure->scope, "region %s\" data-clause=\"%zu",
                                           region->kind, region->clause - 1)
                             : scope_print(figure->scope, "region %s", region->kind),
            place, 0);
        figure_print(figure, "</g>\n");
        if (strcmp(region->kind, "tile") == 0
                ? regions->count <= MAX_NAMED_TILES
                : (region->clause || strcmp(region->kind, "variable") == 0) &&
                      tagged++ < MAX_TAGGED)
            draw_tag(figure, region, place, whole, TAG_SIZE * zoom);
        size_t known = 0;
        while (known < kind_count && strcmp(kinds[known], region->kind) != 0)
            known++;
        if (known == kind_count && kind_count < MAX_KINDS)
            kinds[kind_count++] = region->kind;
    }
    draw_legend(figure, kinds, kind_count, TAG_SIZE * zoom);
    figure_print(figure, "</g>\n");
}
