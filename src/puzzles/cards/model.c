#include "puzzles/cards/model.h"

enum { CARDS_IN_A_BAND = 12, CARD_PITCH = 6 };

void write_card(struct buffer *out, const struct cards *cards, size_t card)
{
    for (int right = 0; right < 2; right++) {
        buffer_add_string(out, right ? "/" : "");
        for (size_t position = 0; position < cards->height; position++)
            buffer_add_character(out, is_solid(cards, card, right, position) ? '#' : 'o');
    }
}

static void write_name(struct buffer *out, const struct choices *choices, int variable)
{
    (void)choices;
    buffer_print(out, "card %d", variable);
}

static void write_demand(struct buffer *out, const struct choices *choices, size_t clause)
{
    (void)choices;
    buffer_print(out, "position %zu on the %s", clause / 2 + 1, clause % 2 ? "right" : "left");
}

/* As the card lies; one that is not laid yet is shown as it was dealt. */
static bool shows_solid(const struct cards *cards, const int8_t *values, size_t card, bool right,
                        size_t position)
{
    return is_solid(cards, card, right != (values[card + 1] == IS_FALSE), position);
}

bool is_covered(const struct cards *cards, const int8_t *values, bool right, size_t position)
{
    for (size_t card = 0; card < cards->count; card++)
        if (values[card + 1] && shows_solid(cards, values, card, right, position))
            return true;
    return false;
}

static struct fault fault_of(struct scope *scope, const struct choices *choices,
                             const int8_t *values)
{
    const struct cards *cards = (const struct cards *)choices;
    for (size_t card = 0; card < cards->count; card++)
        if (!values[card + 1])
            return (struct fault){
                FAULT_INCOMPLETE,
                scope_print(scope, "card %zu is neither kept nor flipped", card + 1)};
    for (size_t hole = 0; hole < 2 * cards->height; hole++) {
        if (!is_covered(cards, values, hole % 2, hole / 2)) {
            struct buffer fault = {.scope = scope};
            write_demand(&fault, choices, hole);
            return (struct fault){
                FAULT_UNSATISFIED,
                scope_print(scope, "%s is a hole on every card", buffer_string(&fault))};
        }
    }
    return NO_FAULT;
}

static void end_line(struct buffer *out)
{
    while (ARRAY_LAST(out->bytes) == ' ')
        out->bytes.count--;
    buffer_add_string(out, "\n");
}

/* Column `count` is the stack seen from above. */
static void draw_band(struct buffer *out, const struct cards *cards, const int8_t *values,
                      size_t first, size_t end)
{
    buffer_add_string(out, "  ");
    for (size_t card = first; card < end; card++)
        buffer_print(out, card < cards->count ? "#%-*zu" : "  stack", CARD_PITCH - 1, card + 1);
    end_line(out);
    buffer_add_string(out, "  ");
    for (size_t card = first; card < MIN(end, cards->count); card++)
        buffer_print(out, "%-*s", CARD_PITCH,
                     values[card + 1] ? cards->choices.style->words[values[card + 1] > 0] : "?");
    end_line(out);
    for (size_t position = 0; position < cards->height; position++) {
        buffer_add_string(out, "  ");
        for (size_t card = first; card < end; card++) {
            char marks[2];
            for (int right = 0; right < 2; right++)
                marks[right] =
                    (card < cards->count ? shows_solid(cards, values, card, right, position)
                                         : is_covered(cards, values, right, position))
                        ? '#'
                        : 'o';
            buffer_print(out, "%s|%c %c| ", card < cards->count ? "" : "  ", marks[0], marks[1]);
        }
        end_line(out);
    }
}

static void draw(struct buffer *out, const struct choices *choices, const int8_t *values,
                 bool in_play)
{
    const struct cards *cards = (const struct cards *)choices;
    size_t columns = cards->count + in_play;
    for (size_t first = 0; first < columns; first += CARDS_IN_A_BAND) {
        buffer_add_string(out, first ? "\n" : "");
        draw_band(out, cards, values, first, MIN(first + CARDS_IN_A_BAND, columns));
    }
}

struct cards *cards_finish(struct scope *scope, struct cards *cards, bool is_game)
{
    static const struct choice_style style = {
        .words = {"flip", "keep"},
        .aliases = {"f flipped", "k kept"},
        .states = {"flipped", "kept as it is"},
        .noun = "card",
        .write_name = write_name,
        .write_demand = write_demand,
        .fault = fault_of,
        .draw = draw,
    };
    struct formula *formula = formula_new(scope);
    formula->shown = formula->cnf.variable_count = (int)cards->count;
    literal_array clause = {0};
    for (size_t hole = 0; hole < 2 * cards->height; hole++) {
        clause.count = 0;
        scope_tick(scope, cards->count);
        for (size_t card = 0; card < cards->count; card++) {
            if (is_solid(cards, card, hole % 2, hole / 2))
                ARRAY_PUSH(scope, clause, (int)card + 1);
            if (is_solid(cards, card, !(hole % 2), hole / 2))
                ARRAY_PUSH(scope, clause, -(int)card - 1);
        }
        cnf_add_clause(&formula->cnf, clause.items, clause.count);
    }
    for (int variable = 1; is_game && variable <= formula->shown; variable++)
        ARRAY_PUSH(scope, formula->prefix, variable % 2 ? variable : -variable);
    cards->choices = (struct choices){&style, formula, .is_mirrored = true};
    return cards;
}
