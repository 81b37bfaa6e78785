/* The picture of a stack of cards. */
#include <inttypes.h>

#include "framework/svg_figure.h"
#include "puzzles/boolean/assignment.h"
#include "puzzles/cards/model.h"
#include "puzzles/cards/type.h"

enum {
    WIDTH = 64,
    PITCH = 78,
    STEP = 26, /* from one position to the next */
    RIM = 16,
    NOTCH = 9,
    RADIUS = 8,
    CARDS_IN_A_ROW = 10,
    CAPTIONS = 56,
};

static const char STYLE[] = ".gadgetry .card{fill:#8fcdf0;stroke:#1c2430;stroke-width:1.5}"
                            ".gadgetry .flipped{fill:#f7d58a}"
                            ".gadgetry .unlaid{fill:#dde2e9;stroke-dasharray:5 3}"
                            ".gadgetry .stack{fill:#5b6675}"
                            ".gadgetry .hole{fill:#fff;stroke:#1c2430}"
                            ".gadgetry .open{stroke:#d55e00;stroke-width:3}"
                            ".gadgetry .spot{fill:#1c2430;opacity:.25}";

struct drawing {
    struct figure *figure;
    const struct cards *cards;
    const int8_t *values;
    size_t in_a_row;
};

/* Card `count` is the stack, seen from above. The notches fit the box's rails either way up. */
static void draw_card(const struct drawing *drawing, size_t card)
{
    struct figure *figure = drawing->figure;
    const struct cards *cards = drawing->cards;
    bool is_stack = card == cards->count;
    int64_t height = (int64_t)cards->height * STEP + (int64_t)2 * RIM;
    int64_t x = (int64_t)(card % drawing->in_a_row) * PITCH +
                (is_stack && card % drawing->in_a_row ? RIM : 0);
    int64_t y = (int64_t)(card / drawing->in_a_row) * (height + CAPTIONS);
    int value = is_stack || !drawing->values ? IS_UNSET : drawing->values[card + 1];
    const char *look = is_stack                               ? "stack"
                       : value == IS_FALSE                    ? "flipped"
                       : value == IS_UNSET && drawing->values ? "unlaid"
                                                              : "kept";
    figure_cover(figure, (struct rectangle){x, y, WIDTH, height});
    figure_print(figure, is_stack ? "<g>" : "<g data-card=\"%zu\">", card);
    int shoulder = WIDTH / 2 - NOTCH;
    figure_print(figure,
                 "<path class=\"card %s\" d=\"M%" PRId64 " %" PRId64 "h%dl%d %dl%d %dh%dv%" PRId64
                 "h%dl%d %dl%d %dh%dz\"/>\n",
                 look, x, y, shoulder, NOTCH, NOTCH, NOTCH, -NOTCH, shoulder, height, -shoulder,
                 -NOTCH, -NOTCH, -NOTCH, NOTCH, -shoulder);
    for (size_t place = 0; place < 2 * cards->height; place++) {
        bool right = place % 2;
        bool solid = is_stack ? is_covered(cards, drawing->values, right, place / 2)
                              : is_solid(cards, card, right != (value == IS_FALSE), place / 2);
        figure_print(figure,
                     "<circle class=\"%s\" cx=\"%" PRId64 "\" cy=\"%" PRId64 "\" r=\"%d\"/>\n",
                     solid      ? "spot"
                     : is_stack ? "hole open"
                                : "hole",
                     x + WIDTH / 2 + (right ? 14 : -14),
                     y + RIM + STEP / 2 + (int64_t)(place / 2) * STEP, solid ? 2 : RADIUS);
    }
    struct lettering caption = {"title", x + WIDTH / 2, y - 13, 14, ANCHOR_MIDDLE};
    figure_text(figure, caption,
                text_of(is_stack ? "stack" : scope_print(figure->scope, "%zu", card + 1)));
    if (drawing->values) {
        caption = (struct lettering){"quiet", x + WIDTH / 2, y + height + 13, 13, ANCHOR_MIDDLE};
        figure_text(figure, caption, text_of(value ? cards->choices.style->words[value > 0] : ""));
    }
    figure_print(figure, "</g>\n");
}

void draw_cards(const struct request *request, struct figure *figure)
{
    figure->style = STYLE;
    const struct cards *cards = request->puzzle;
    figure_check_size(figure, NOWHERE, 2.0 * (double)cards->height * (double)(cards->count + 1));
    struct drawing drawing = {figure, cards, values_to_draw(request, figure)};
    size_t count = cards->count + (drawing.values || cards->count == 0);
    if (cards->count == 0)
        drawing.values = values_new(request->scope, &cards->choices);
    /* Regions run across all the cards, so those stay in one row. */
    size_t rows = figure->regions.count ? 1 : (count + CARDS_IN_A_ROW) / (CARDS_IN_A_ROW + 1);
    drawing.in_a_row = (count + rows - 1) / rows;
    for (size_t card = 0; card < count; card++)
        draw_card(&drawing, card);
    figure_regions(figure, (struct lattice){{0, RIM, WIDTH, STEP}, PITCH, STEP, MARKING_BANDS});
    figure_legend(figure, MARKING_BANDS);
}
