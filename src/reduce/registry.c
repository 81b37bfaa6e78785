#include "reduce/reduction.h"

/* Of two paths of equal length, the one through earlier rows is taken. */
const struct reduction *const REDUCTIONS[] = {
    &CNF_TO_CROSSWORD,       &CNF_TO_ONE_REGEX,
    &CNF_TO_CARDS,           &CNF_TO_RUSH,
    &CNF_TO_CIRCUIT,         &CNF_TO_COMPACT,
    &CNF_TO_COMPACT_CIRCUIT, &CNF_TO_CROZZLE,
    &QBF_TO_REGEX_GAME,      &QBF_TO_ONE_REGEX,
    &REGEX_GAME_TO_UNIFORM,  &REGEX_GAME_TO_TWO_SYMBOLS,
    &QBF_TO_CARD_GAME,       &QBF_TO_RUSH,
    &QBF_TO_COMPACT,         &AIG_TO_RUSH,
    &AIG_TO_COMPACT,         &CROSSWORD_TO_CNF,
    &CROSSWORD_TO_PLAIN,     &CARDS_TO_CNF,
    &CARDS_TO_PLAIN,         &RUSH_TO_CNF,
    &RUSH_TO_PLAIN,          &CROZZLE_TO_CNF,
    &CROZZLE_TO_PLAIN,       &CARD_GAME_TO_QBF,
    &CARD_GAME_TO_PLAIN,     &REGEX_GAME_TO_QBF,
    &REGEX_GAME_TO_PLAIN,    NULL,
};
