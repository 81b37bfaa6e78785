/* Each tile is a square, with a wire from its middle to each port and an icon on top. A lit wire is
 * thicker as well as coloured, so that it shows in grey too. */
#include "reduce/constructions/rush/schematic.h"

#include <inttypes.h>
#include <string.h>

#include "framework/svg_figure.h"
#include "puzzles/rush/referee.h"

enum { SQUARE = 56, HALF = SQUARE / 2, HOP = 9, MAX_NAME_COLUMNS = 14, MAX_LABEL_COLUMNS = 44 };

static const char STYLE[] =
    ".gadgetry .wire{fill:none;stroke:#8792a2;stroke-width:3;stroke-linecap:round}"
    ".gadgetry .wire.lit{stroke:#e07b00;stroke-width:7}"
    ".gadgetry .icon{fill:#fff;stroke:#1c2430;stroke-width:2.5}"
    ".gadgetry .icon.value{fill:#dcecf7}"
    ".gadgetry .icon.lit{fill:#ffd699}"
    ".gadgetry .joint{fill:#5b6675}"
    ".gadgetry .joint.lit{fill:#e07b00}"
    ".gadgetry .goal{fill:#c62828}"
    ".gadgetry text.on-goal{fill:#fff;font-weight:bold}";

struct point {
    int64_t x, y;
};

static struct point middle_of(const struct floorplan *floorplan, size_t place)
{
    return (struct point){(int64_t)(place % floorplan->width) * SQUARE + HALF,
                          (int64_t)(place / floorplan->width) * SQUARE + HALF};
}

/* By place. */
static uint8_t *views_after(struct scope *scope, const struct floorplan *floorplan,
                            const struct board *board, const move_array *moves)
{
    uint8_t *views = NEW(scope, uint8_t, goal_place(floorplan) + 1);
    int8_t *shifts = NEW(scope, int8_t, board->car_count), own[MAX_TILE_CARS];
    struct referee referee = referee_make(scope, board);
    for (const struct move *move = moves->items;
         move && move < moves->items + moves->count && move->car != board->target &&
         !referee_move(&referee, *move);
         move++)
        shifts[move->car] = (int8_t)(shifts[move->car] + move->distance);
    for (size_t place = 0; place <= goal_place(floorplan); place++) {
        const struct tile *tile = floorplan->tiles[place];
        if (tile->kind == TILE_FILL)
            continue;
        for (uint32_t car = 0; car < tile->cars.count; car++)
            own[car] = shifts[floorplan_car(floorplan, board, place, car)];
        views[place] = (uint8_t)tile_view_at(tile, own);
        scope_tick(scope, 50 * tile->cars.count);
    }
    return views;
}

/* The wires that are lit, or those that are not, as one path. At a crossing the one that runs
 * across hops over the other. */
static void draw_wires(struct figure *figure, const struct floorplan *floorplan,
                       const uint8_t *views, bool lit)
{
    figure_print(figure, "<path class=\"wire%s\" d=\"", lit ? " lit" : "");
    for (size_t place = 0; place <= goal_place(floorplan); place++) {
        const struct tile *tile = floorplan->tiles[place];
        struct point middle = middle_of(floorplan, place);
        unsigned sides = tile->inputs[0] | tile->inputs[1] | tile->outputs[0] | tile->outputs[1];
        sides &= lit ? views[place] : ~(unsigned)views[place];
        for (enum flag side = NORTH; side <= EAST; side <<= 1) {
            int down = (side == SOUTH) - (side == NORTH), across = (side == EAST) - (side == WEST);
            int hop = tile->kind == TILE_CROSS ? across * HOP : 0;
            if (!(sides & side))
                continue;
            figure_print(figure, "M%" PRId64 " %" PRId64 "l%d %d",
                         middle.x + (int64_t)across * HALF, middle.y + (int64_t)down * HALF,
                         hop - across * HALF, -down * HALF);
            if (hop)
                figure_print(figure, "q0 %d %d %d", -HOP, -hop, -HOP);
        }
    }
    figure_print(figure, "\"/>\n");
}

static void draw_word(struct figure *figure, const char *look, struct point at, int64_t size,
                      struct text word)
{
    figure_text(figure, (struct lettering){look, at.x, at.y, size, ANCHOR_MIDDLE}, word);
}

static struct text shortened(struct scope *scope, struct text text, int64_t columns)
{
    struct text rest = text;
    uint32_t character;
    while (text_columns((struct text){text.start, rest.start}) < columns - 1 &&
           text_take_character(&rest, &character))
        continue;
    if (text_character_count(rest) <= 1)
        return text;
    return text_of(scope_print(scope, "%.*s\u2026", (int)(rest.start - text.start), text.start));
}

/* The usual outlines, which point the way that the output goes. */
static void draw_gate(struct figure *figure, const struct tile *tile, struct point at, bool is_lit)
{
    enum flag way = tile->outputs[0];
    bool is_and = tile->kind == TILE_BOTH;
    figure_print(figure,
                 "<path class=\"icon%s\" transform=\"translate(%" PRId64 " %" PRId64
                 ")rotate(%d)\" d=\"%s\"/>\n",
                 is_lit ? " lit" : "", at.x, at.y,
                 way == EAST    ? 0
                 : way == SOUTH ? 90
                 : way == WEST  ? 180
                                : 270,
                 is_and ? "M-19-21H2a21 21 0 0 1 0 42H-19z"
                        : "M-23-20Q10-22 25 0 10 22-23 20-11 0-23-20z");
    draw_word(figure, "letter", at, 15, text_of(is_and ? "AND" : "OR"));
}

static void draw_icon(struct figure *figure, const struct tile *tile, struct point at,
                      unsigned view)
{
    if (tile->kind == TILE_BOTH || tile->kind == TILE_EITHER) {
        draw_gate(figure, tile, at, view & tile->outputs[0]);
    } else if (tile->kind == TILE_FAN || tile->kind == TILE_END) {
        figure_rectangle(figure, view & tile->inputs[0] ? "joint lit" : "joint",
                         (struct rectangle){at.x - 7, at.y - 7, 14, 14},
                         tile->kind == TILE_FAN ? 7 : 0);
    } else if (tile->kind == TILE_ONE) {
        figure_rectangle(figure, "icon", (struct rectangle){at.x - 14, at.y - 14, 28, 28}, 14);
        draw_word(figure, "letter", at, 18, text_of("1"));
    } else if (tile->kind == TILE_GOAL) {
        figure_rectangle(figure, "goal", (struct rectangle){at.x - 30, at.y - 16, 60, 32}, 9);
        draw_word(figure, "on-goal", at, 17, text_of("EXIT"));
    }
}

/* It has the squares on either side to itself. */
static void draw_source(struct figure *figure, const struct tile *tile, struct point at,
                        const char *name, const char *value)
{
    struct text word = shortened(figure->scope, text_of(name), MAX_NAME_COLUMNS);
    word = text_of(scope_print(figure->scope, "%.*s%s", (int)text_size(word), word.start, value));
    int64_t size = 20;
    while (columns_width(text_columns(word), size) > SQUARE + HALF && size > 9)
        size--;
    int64_t width = MAX(columns_width(text_columns(word), size) + 10, 44);
    bool is_latch = tile->kind == TILE_LATCH;
    figure_rectangle(figure, "icon value",
                     (struct rectangle){at.x - width / 2, at.y - 21, width, 42}, is_latch ? 2 : 16);
    if (is_latch)
        draw_word(figure, "quiet", (struct point){at.x, at.y + 13}, 10, text_of("LATCH"));
    draw_word(figure, "letter", (struct point){at.x, at.y - (is_latch ? 6 : 0)}, size, word);
    draw_word(figure, "quiet", (struct point){at.x - SQUARE - 11, at.y - 11}, 15, text_of("1"));
    draw_word(figure, "quiet", (struct point){at.x + SQUARE + 11, at.y - 11}, 15, text_of("0"));
}

/* In the right margin. Several clauses may share a row of tiles. */
static void label_clauses(struct figure *figure, const struct floorplan *floorplan)
{
    int pitch = tile_pitch(floorplan->set.family);
    int64_t *ends = NEW(figure->scope, int64_t, floorplan->height);
    for (size_t i = 0; i < figure->regions.count; i++) {
        const struct region *region = &figure->regions.items[i];
        if (!region->clause)
            continue;
        const char *formula = strchr(region->label, '(');
        int64_t y = (region->area.top + region->area.height - 1) / pitch;
        struct text words =
            shortened(figure->scope, text_of(formula ? formula : region->label), MAX_LABEL_COLUMNS);
        figure_text(figure,
                    (struct lettering){"", (int64_t)floorplan->width * SQUARE + 12 + ends[y],
                                       y * SQUARE + HALF, 18},
                    words);
        ends[y] += columns_width(text_columns(words) + 1, 18);
    }
}

void schematic_draw(struct figure *figure, const struct link *link,
                    const struct floorplan *floorplan, const move_array *moves,
                    source_namer *source_name)
{
    size_t count = goal_place(floorplan) + 1;
    figure_check_size(figure, source_locate(link->blame->source, link->blame->start),
                      3.0 * (double)count);
    const uint8_t *views = moves ? views_after(figure->scope, floorplan, link->target.puzzle, moves)
                                 : NEW(figure->scope, uint8_t, count);
    figure->style = STYLE;
    figure_cover(figure, (struct rectangle){0, 0, (int64_t)floorplan->width * SQUARE,
                                            (int64_t)floorplan->height * SQUARE});
    draw_wires(figure, floorplan, views, false);
    if (moves)
        draw_wires(figure, floorplan, views, true);
    for (size_t place = 0; place < count; place++)
        draw_icon(figure, floorplan->tiles[place], middle_of(floorplan, place), views[place]);
    for (size_t source = 0; source < floorplan->net.sources.count; source++) {
        uint32_t place = floorplan->source_places[source];
        if (place != NO_ID)
            draw_source(figure, floorplan->tiles[place], middle_of(floorplan, place),
                        source_name(link, source),
                        !moves                 ? ""
                        : views[place] & VALUE ? "=1"
                                               : "=0");
    }
    label_clauses(figure, floorplan);
    figure->regions.count = 0;
    figure_paragraph(
        figure, "quiet",
        text_of(moves ? "The thick wires are open. A dot is a branch, and a hop a crossing."
                      : "A dot is a branch, and a hop a crossing."));
}
