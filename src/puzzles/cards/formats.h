/* The file formats of cards. docs/cards.md describes them. */
#ifndef CARDS_FORMATS_H
#define CARDS_FORMATS_H

#include "framework/puzzle_type.h"

/* A game's text form differs only in that no file is taken for it by its shape. */
extern const struct format CARDS_JSON, CARDS_TEXT, CARD_GAME_TEXT;

#endif
