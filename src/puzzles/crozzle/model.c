#include "puzzles/crozzle/model.h"

#include <utf8proc.h>

int64_t default_value(uint32_t letter)
{
    return letter == 26 ? 64 : 2 << (letter - 1) / 6;
}

struct crozzle *crozzle_new(struct scope *scope)
{
    struct crozzle *puzzle = NEW(scope, struct crozzle, 1);
    *puzzle = (struct crozzle){DEFAULT_HEIGHT, DEFAULT_WIDTH,       DEFAULT_POINTS, 1,
                               NO_GOAL,        .words.scope = scope};
    for (uint32_t letter = 1; letter <= 26; letter++)
        puzzle->letters[puzzle->letter_count = letter] =
            (struct letter){'A' + letter - 1, default_value(letter)};
    return puzzle;
}

static uint32_t upper_case(uint32_t character)
{
    return (uint32_t)utf8proc_toupper((utf8proc_int32_t)character);
}

uint8_t letter_of(const struct crozzle *puzzle, uint32_t character)
{
    if (is_ascii_letter(character))
        return (uint8_t)(character % 32);
    for (uint32_t letter = 27; letter <= puzzle->letter_count; letter++)
        if (puzzle->letters[letter].character == upper_case(character))
            return (uint8_t)letter;
    return 0;
}

bool crozzle_set_value(struct crozzle *puzzle, uint32_t character, int64_t value)
{
    uint32_t letter = letter_of(puzzle, character);
    if (!letter && puzzle->letter_count == MAX_LETTERS)
        return false;
    puzzle->letters[letter ? letter : ++puzzle->letter_count] =
        (struct letter){upper_case(character), value};
    return true;
}

void write_word(struct buffer *out, const struct crozzle *puzzle, struct word word)
{
    for (int32_t i = 0; i < word.length; i++)
        buffer_add_character(out, puzzle->letters[word.letters[i]].character);
}

struct box box_around(const struct crozzle *puzzle, placement_array placements)
{
    struct box box = box_of(puzzle, placements.items[0]);
    for (size_t i = 1; i < placements.count; i++)
        box = box_union(box, box_of(puzzle, placements.items[i]));
    return box;
}
