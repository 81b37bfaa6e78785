#include "api/registry.h"

#include "puzzles/aig/type.h"
#include "puzzles/cards/type.h"
#include "puzzles/crossword/type.h"
#include "puzzles/crozzle/type.h"
#include "puzzles/formula/type.h"
#include "puzzles/rush/tile/type.h"
#include "puzzles/rush/type.h"

const struct puzzle_type *const PUZZLE_TYPES[] = {
    &CROSSWORD_TYPE, &REGEX_GAME_TYPE, &QBF_TYPE, &CNF_TYPE,  &CARDS_TYPE, &CARD_GAME_TYPE,
    &RUSH_TYPE,      &CROZZLE_TYPE,    &AIG_TYPE, &TILE_TYPE, NULL,
};

const struct puzzle_type *type_named(struct text name)
{
    const struct puzzle_type *const *type = PUZZLE_TYPES;
    while (*type && !text_is_name(name, (*type)->description.name))
        type++;
    return *type;
}

const char *type_names(struct scope *scope)
{
    struct buffer names = {.scope = scope};
    for (size_t i = 0; PUZZLE_TYPES[i]; i++)
        buffer_print(&names, "%s%s", i ? ", " : "", PUZZLE_TYPES[i]->description.name);
    return buffer_string(&names);
}

const gadgetry_description *gadgetry_describe_type(size_t index)
{
    for (size_t i = 0; PUZZLE_TYPES[i]; i++)
        if (i == index)
            return &PUZZLE_TYPES[i]->description;
    return NULL;
}
