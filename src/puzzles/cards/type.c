#include "puzzles/cards/type.h"

#include "puzzles/boolean/boolean.h"

static const struct rules CARDS_RULES = {
    .move_help = "  keep, flip         lay the next card as it is, or turned over\n"
                 "  keep 3, flip 3     lay card 3 that way\n"
                 "  clear 3            take card 3 off the stack\n",
    CHOICES_ALONE,
};

static const struct rules CARD_GAME_RULES = {
    .move_help =
        "  keep, flip         lay the next card as it is, or turned over; k and f will do\n",
    CHOICES_IN_TURN,
    .players = {"cover", "spoil"},
};

static const struct format *const CARDS_FORMATS[] = {&CARDS_JSON, &CARDS_TEXT, NULL};
static const struct format *const CARD_GAME_FORMATS[] = {&CARDS_JSON, &CARD_GAME_TEXT, NULL};

const struct puzzle_type CARDS_TYPE = {
    .description = {"cards", "json, text", "Keep or flip each card so that the stack has no hole"},
    .formats = CARDS_FORMATS,
    .commands = CHOICES_COMMANDS,
    .solution = &CHOICES_SOLUTION,
    .rules = &CARDS_RULES,
    .identify = identify_cards,
    .generate = generate_cards,
    .draw = draw_cards,
    .uses = {{"size", IN(GENERATE)}},
};

const struct puzzle_type CARD_GAME_TYPE = {
    .description = {"card-game", "json, text",
                    "Two players lay the cards in turn; the first wants no hole"},
    .formats = CARD_GAME_FORMATS,
    .rules = &CARD_GAME_RULES,
    .identify = identify_cards,
    .generate = generate_card_game,
    .draw = draw_cards,
    .uses = {{"size", IN(GENERATE)}, {"from", IN(SOLVE)}},
};
