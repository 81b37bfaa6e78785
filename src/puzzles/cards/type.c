#include "puzzles/cards/type.h"

#include "puzzles/boolean/boolean.h"
#include "puzzles/cards/draw.h"
#include "puzzles/cards/formats.h"
#include "puzzles/cards/generate.h"

static const struct rules CARDS_RULES = {
    "  keep, flip         lay the next card as it is, or turned over\n"
    "  keep 3, flip 3     lay card 3 that way\n"
    "  clear 3            take card 3 off the stack\n",
    CHOICES_ALONE,
};

static const struct rules CARD_GAME_RULES = {
    "  keep, flip         lay the next card as it is, or turned over; k and f will do\n",
    CHOICES_IN_TURN,
    .players = {"cover", "spoil"},
};

static const struct format *const CARDS_FORMATS[] = {&CARDS_JSON, &CARDS_TEXT, NULL};
static const struct format *const CARD_GAME_FORMATS[] = {&CARDS_JSON, &CARD_GAME_TEXT, NULL};

const struct puzzle_type CARDS_TYPE = {
    {"cards", "json, text", "Keep or flip each card so that the stack has no hole"},
    CARDS_FORMATS,
    CHOICES_COMMANDS,
    &CHOICES_SOLUTION,
    &CARDS_RULES,
    generate_cards,
    draw_cards,
    .options = {{"size", IN(GENERATE)}},
};

const struct puzzle_type CARD_GAME_TYPE = {
    {"card-game", "json, text", "Two players lay the cards in turn; the first wants no hole"},
    CARD_GAME_FORMATS,
    .rules = &CARD_GAME_RULES,
    generate_card_game,
    draw_cards,
    .options = {{"size", IN(GENERATE)}, {"from", IN(SOLVE)}},
};
